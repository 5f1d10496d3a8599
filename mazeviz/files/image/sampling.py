"""Measures each square of a grid: how much of it is ink, paper and paint."""

from dataclasses import dataclass, fields

import numpy as np

from mazeviz.engine.arrays import Floats, Ints, Mask, Picture
from mazeviz.files.image.colours import FULL, Levels
from mazeviz.files.image.pitch import GridAxis, PixelGrid
from mazeviz.files.regions import Slices, neighbours

MAX_POINTS = 15  # along each side of a square
MAX_SAMPLES = 2048  # along each side of the picture
INNER = 0.38  # of a square's size from its middle: beyond that, its edge may blur
PLAIN = 90  # a level this near to a colour is that colour
FLAT = 64  # levels that differ by less are one grey
STRONG = 215  # a level that is ink wherever it is


@dataclass(frozen=True)
class Coverage:
    """Per cent of each square, as [y, x]. What lies between the colours counts as paint only if it fills the square."""

    ink: Levels
    paper: Levels
    paint: Levels
    level: Levels  # not in per cent: the level at its middle, or how far its line stands out

    def __getitem__(self, box: Slices) -> "Coverage":
        return Coverage(*(getattr(self, field.name)[box] for field in fields(self)))

    @property
    def is_ink(self) -> Mask:
        return np.asarray(self.ink // 2 > np.maximum(self.paper, self.paint))

    def swapped(self) -> "Coverage":
        return Coverage(self.paper, self.ink, self.paint, FULL - self.level)


def sample_squares(pixels: Picture, grid: PixelGrid) -> Coverage:
    ys, xs = points(grid.rows, grid.has_lines), points(grid.columns, grid.has_lines)
    shape = (*ys.shape, *xs.shape)  # [point down, y, point across, x]
    levels, paint = (each.reshape(shape) for each in grid.colours.measure(pixels_at(pixels, ys, xs)))
    middle = levels[len(ys) // 2, :, len(xs) // 2]
    is_flat = levels.max(axis=(0, 2)) - levels.min(axis=(0, 2)) < FLAT
    is_between = is_flat & (middle > FLAT) & (middle < FULL - FLAT)
    is_other = paint | is_between[:, None]
    shares = (levels > FULL - PLAIN) & ~is_other, (levels < PLAIN) & ~is_other, is_other
    ink, paper, other = (per_cent(share, (0, 2)) for share in shares)
    squares = Coverage(ink, paper, other, middle.copy())
    if grid.has_lines:
        measure_lines(squares, levels, paint, grid.line_level)
        turned = Coverage(*(getattr(squares, field.name).T for field in fields(squares)))
        measure_lines(turned, levels.transpose(2, 3, 0, 1), paint.transpose(2, 3, 0, 1), grid.line_level)
        measure_posts(squares)
    return squares


def points(axis: GridAxis, has_lines: bool) -> Floats:
    """Where to look, as [point, square]. On a line the points reach beyond it, in case it strays."""
    reach = np.minimum(INNER * axis.sizes, axis.sizes / 2 - 1.5).clip(0)
    if has_lines:
        reach[::2] = np.minimum(axis.pitch / 5, 2 * axis.sizes[::2]).clip(1 if axis.pitch > 2 else 0)
    count = min(2 * round(reach.max()) + 1, MAX_POINTS, max(MAX_SAMPLES // len(axis), 1))
    count -= 1 - count % 2
    return axis.middles + np.outer(np.linspace(-1, 1, count) if count > 1 else 0, reach)


def pixels_at(pixels: Picture, ys: Floats, xs: Floats) -> Picture:
    """The pixels where these rows and columns cross. Beyond the picture, its edge repeats."""
    rows, columns = (
        each.ravel().clip(0, size - 1).astype(int) for each, size in zip((ys, xs), pixels.shape, strict=False)
    )
    return np.asarray(pixels[rows].take(columns, axis=1))


def per_cent(mask: Mask, axes: int | tuple[int, int]) -> Levels:
    """Rounded up, so that a small dot counts."""
    counts = mask.sum(axis=axes, dtype=np.uint16)
    total = mask.size // max(counts.size, 1) or 1
    return np.asarray((counts * 100 + total - 1) // total, np.uint8)


def measure_lines(squares: Coverage, levels: Ints, paint: Mask, line_level: int) -> None:
    """Measures the horizontal lines again: the share of each one's length at which a line stands out from its rooms."""
    lines = np.s_[:, ::2, :, 1::2]
    middle = len(levels) // 2

    def beside(values: Ints | Mask) -> Ints:
        rooms = np.pad(values[middle, 1::2, :, 1::2], [(1, 1), (0, 0), (0, 0)])
        return np.maximum(rooms[:-1], rooms[1:]).astype(np.int16)

    unpainted = levels * ~paint
    peak = np.where(beside(unpainted) > STRONG, unpainted[lines][middle], unpainted[lines].max(axis=0))
    over_paint = (levels[lines].max(axis=0) - beside(levels)) * beside(paint)  # paint may run into a line
    contrast = np.where(peak > STRONG, FULL, np.maximum(peak - beside(unpainted), over_paint)).clip(0)
    ink = contrast > line_level
    painted = paint[lines][middle] & ~ink
    least = contrast.min(axis=1)
    is_borderline = (least > 0.65 * line_level) & (least <= line_level)
    squares.ink[::2, 1::2] = np.where(is_borderline, 50, per_cent(ink, 1))
    squares.paint[::2, 1::2] = per_cent(painted, 1)
    squares.paper[::2, 1::2] = per_cent(~ink & ~painted, 1)
    squares.level[::2, 1::2] = least


def measure_posts(squares: Coverage) -> None:
    """A post, where lines cross, is ink if any line reaches it."""
    posts = np.s_[::2, ::2]
    reached = neighbours(squares.is_ink)[posts] > 0
    squares.paint[posts] = np.where(reached, squares.paint[posts] // 3, squares.paint[posts])  # a mark, at most
    squares.ink[posts] = np.where(reached, 100, 0)
    squares.paper[posts] = np.where(reached, 0, 100 - squares.paint[posts])
    squares.level[posts] = np.where(reached, FULL, 0)
