"""Two ways from a grid to pixels. Each costs what the screen has, however large the maze is."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from math import ceil, log2

import numpy as np
from pygame import Rect, Surface

from mazeviz.engine.arrays import Ints, Mask
from mazeviz.view.paint.camera import Camera
from mazeviz.view.paint.colour import Pixels, mix
from mazeviz.view.paint.pixels import paste, smoothed

NEAR = 5  # from this many pixels a square, there is room for lines and gaps
SHADES = 17  # from all floor to all wall


def stretch(surface: Surface, camera: Camera, crop: Rect, colours: Pixels, cuts: Sequence[tuple[int, int]]) -> None:
    """Draw the squares of `crop` as crisp blocks of colour.

    Squares come in groups, and each group is cut into the same strips across and down.
    A cut is (squares, pixels) from the start of the group, and the last one ends it.
    """
    squares, pixels = np.array(cuts).T

    def edges(first: int, last: int, origin: int, low: int, high: int) -> Ints:
        groups = np.arange(first, last, squares[-1])[:, None]
        inner = np.append(round(first * camera.scale), np.rint((groups + squares) * camera.scale) + pixels)
        clipped: Ints = (inner.astype(int) + origin).clip(low, high)
        return clipped

    area, (left, top) = camera.area, camera.origin
    xs = edges(crop.left, crop.right, left, area.left, area.right)
    ys = edges(crop.top, crop.bottom, top, area.top, area.bottom)
    if xs[-1] > xs[0] and ys[-1] > ys[0]:
        columns, rows = (np.arange(len(ends) - 1).repeat(np.diff(ends)) for ends in (xs, ys))
        paste(surface, colours.take(columns, axis=1, mode="wrap").take(rows, axis=0), (xs[0], ys[0]))


@dataclass(frozen=True)
class Blocks:
    """The part of the maze in view, as blocks of `side` squares that each get at least a pixel."""

    side: int
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def seen_by(cls, camera: Camera) -> "Blocks":
        side, crop = 1 << max(ceil(-log2(camera.scale) - 1e-9), 0), camera.crop()
        return cls(side, crop.left // side, crop.top // side, -(-crop.right // side), -(-crop.bottom // side))

    def sample(self, grid: Ints | Mask, *, cells: bool = False, shift: int = 0) -> Ints:
        """One square of each block, or the cell that holds it."""
        middle = self.side // 2 | (self.side > 1)  # odd, like the top-left square of a tile
        ys, xs = (np.arange(*span) * self.side + middle + shift for span in self.spans)
        if cells:
            ys, xs = (ys - 1) // 2, (xs - 1) // 2
        return np.asarray(grid[ys.clip(0, len(grid) - 1)].take(xs, axis=1, mode="clip"))

    def highest(self, grid: Ints) -> Ints:
        """The higher of two diagonal squares of each block. Every tile has floor on its diagonal."""
        return self.sample(grid) if self.side == 1 else np.maximum(self.sample(grid), self.sample(grid, shift=1))

    @property
    def spans(self) -> tuple[tuple[int, int], tuple[int, int]]:
        return (self.top, self.bottom), (self.left, self.right)


class Plates:
    """The far view. A plate holds, for each block, a row of a colour table and its true share of wall.

    Time changes only the table, so a frame is one look-up for each block.
    """

    def __init__(self) -> None:
        self.plates: dict[Hashable, tuple[Hashable, Ints]] = {}
        self.pyramids: list[tuple[Mask, list[Ints]]] = []

    def shades(self, walls: Mask, blocks: Blocks) -> Ints:
        crop = tuple(slice(*span) for span in blocks.spans)
        if blocks.side == 1:
            return walls[crop] * np.uint8(SHADES - 1)
        levels = next((levels for known, levels in self.pyramids if known is walls), None)
        if levels is None:
            levels = [halved(walls.view(np.uint8)) * np.uint8(60)]
            self.pyramids = [(walls, levels), *self.pyramids[:2]]
        while len(levels) < (level := blocks.side.bit_length() - 1):
            levels.append((halved(levels[-1].astype(np.uint16)) + 2 >> 2).astype(np.uint8))
        return (levels[level - 1][crop] + 7) // 15

    def draw(
        self,
        surface: Surface,
        camera: Camera,
        slot: Hashable,
        version: Hashable,
        engrave: Callable[[Blocks], tuple[Ints, Ints]],
        floors: Pixels,
        walls: Pixels,
    ) -> None:
        """`engrave` gives the rows and shades; it runs only if the view or `version` of this slot is new."""
        blocks = Blocks.seen_by(camera)
        if slot not in self.plates or self.plates[slot][0] != (blocks, version):
            rows, shades = engrave(blocks)
            self.plates[slot] = (blocks, version), (rows * SHADES + shades).astype(np.intp)
        # Long runs of rows are alike, so shade each run once.
        fresh = np.append(True, (floors[1:] != floors[:-1]) | (walls[1:] != walls[:-1]))
        table = mix(floors[fresh, None], walls[fresh, None], np.linspace(0, 1, SHADES))
        image = table.take(fresh.cumsum() - 1, axis=0).take(self.plates[slot][1], mode="clip")

        place = camera.rect(*(blocks.side * n for n in (blocks.left, blocks.top, *image.shape[::-1])))
        if (whole := int(camera.scale)) > 1:
            image = image.repeat(whole, axis=1).repeat(whole, axis=0)
        paste(surface, image if image.shape[::-1] == place.size else smoothed(image, place.size), place.topleft)


def halved(grid: Ints) -> Ints:
    """The sum of each 2×2 block. An odd last row or column counts twice."""
    if grid.shape[0] % 2 or grid.shape[1] % 2:
        grid = np.pad(grid, [(0, side % 2) for side in grid.shape], "edge")
    rows = grid[::2] + grid[1::2]
    return rows[:, ::2] + rows[:, 1::2]
