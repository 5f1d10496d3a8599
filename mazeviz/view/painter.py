"""Paints the maze close up: walls as rounded strokes, over a picture of the floor.

The unit of work is a patch, which lies between the middles of four squares. The last picture is kept, and only the
patches whose squares have changed are painted again.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import ceil
from typing import Any, NamedTuple, Self

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from mazeviz.engine.arrays import Floats, Ints, Mask
from mazeviz.view.board_context import BoardContext
from mazeviz.view.colour import Pixels, mix, ramp
from mazeviz.view.pixels import blank, lay_over, paste, pixels_of, surface_of, tinted, window
from mazeviz.view.terrain import PATTERNS_FROM, cost_pattern
from mazeviz.view.theme import Theme
from mazeviz.view.viewport import STROKES_FROM
from mazeviz.view.walls import WALL_WIDTH, Opacity, Pen, corner_bits, dot_stamps, wall_stamps

THIN_FROM = 6  # pixels a square. Further out, walls thicken towards the blocks of the far view.
BLENDS_FROM = 9  # pixels a square. Further out, nobody would see one square's colour blend into the next.
INK_BLEND = 0.7  # of the way from one square to the next, so that a dot keeps a colour of its own
BAND = 200  # rows of pixels that are painted at a time


@dataclass(frozen=True, eq=False)
class Squares:
    """What each square of the viewport shows, as arrays of [y, x]."""

    solidity: Ints  # from 0 for floor to SOLID
    ink: Pixels  # of its wall or its dot
    floor: Pixels
    outside: Mask
    dots: Ints  # from 0 for none to FULL_DOT
    costs: Ints  # whose pattern it shows
    grid: float  # how strong the lines between the squares are
    softness: float = 0  # over how much of a square one floor colour blends into the next
    detail: float = 0  # how strongly the grid and the patterns show

    @property
    def style(self) -> tuple[float, ...]:
        return self.grid, self.softness, self.detail

    def tinted(self, floor: Pixels | None = None, ink: Pixels | None = None) -> Self:
        return replace(self, floor=tinted(self.floor, floor), ink=tinted(self.ink, ink))

    def arrays(self) -> dict[str, Ints]:
        return {name: value for name, value in vars(self).items() if isinstance(value, np.ndarray)}

    def part(self, rect: Rect) -> "Squares":
        return replace(self, **{name: array[window(rect)] for name, array in self.arrays().items()})  # type: ignore[arg-type]

    def framed(self) -> "Squares":
        """With a frame of outside squares, so that patches cover the squares on the edge too."""
        arrays = {name: with_frame(array, int(name == "outside")) for name, array in self.arrays().items()}
        for edge, inner in (0, 1), (-1, -2):  # so that a wall on the edge keeps its colour to its rim
            arrays["ink"][edge], arrays["ink"][:, edge] = arrays["ink"][inner], arrays["ink"][:, inner]
        return replace(self, **arrays)  # type: ignore[arg-type]


def with_frame(array: NDArray[Any], value: int) -> NDArray[Any]:
    framed = np.full((array.shape[0] + 2, array.shape[1] + 2), value, array.dtype)
    framed[1:-1, 1:-1] = array
    return framed


class Axis(NamedTuple):
    """For each column (or row) of pixels: the patch that it crosses, and its column (or row) in that patch's stamp."""

    start: int  # the first pixel, in the picture
    patches: Ints
    offsets: Ints

    @classmethod
    def of(cls, pixels: Ints, squares: Ints, scale: float) -> Self:
        """`pixels` count from the maze's edge. A square that is a pixel narrower than its stamp loses its last pixel,
        which is the middle of a patch. So all walls are equally thick at any scale."""
        side, edges = ceil(scale), np.rint(squares * scale).astype(np.intp)
        index = edges.searchsorted(pixels, "right") - 1
        return cls(0, *np.divmod((index + 1) * side + pixels - edges[index] - side // 2, side))

    def part(self, first: int, end: int) -> "Axis":
        """The pixels of these patches."""
        start, stop = self.patches.searchsorted([first, end]).tolist()
        return Axis(start, self.patches[start:stop] - first, self.offsets[start:stop])

    def indices(self, by_offset: Ints, steps: int) -> Ints:
        """Into a picture that has `steps` entries a patch."""
        return self.patches * steps + by_offset.take(self.offsets)


@dataclass
class Painter:
    """One view of the maze, and the squares that its picture shows now."""

    picture: Surface
    theme: Theme
    pen: Pen
    columns: Axis
    rows: Axis
    shown: Squares | None = field(default=None, init=False)

    def show(self, squares: Squares) -> None:
        for patches in self.changed_patches(squares):
            columns, rows = self.columns.part(patches.left, patches.right), self.rows.part(patches.top, patches.bottom)
            if columns.patches.size and rows.patches.size:
                self.paint(squares.part(Rect(patches.topleft, (patches.w + 1, patches.h + 1))), columns, rows)
        self.shown = squares

    def changed_patches(self, squares: Squares) -> Iterator[Rect]:
        """In each band, the box round the patches that have a changed corner."""
        changed = np.ones(squares.ink.shape, bool)
        if (old := self.shown) and old.style == squares.style:
            pairs = zip(old.arrays().values(), squares.arrays().values(), strict=True)
            changed = np.logical_or.reduce([before != after for before, after in pairs])
        stale, height = corner_bits(changed), max(BAND // self.pen.side, 1)
        for top in range(0, len(stale), height):
            band = stale[top : top + height]
            if (xs := np.flatnonzero(band.any(axis=0))).size:
                yield Rect(xs[0], top, xs[-1] + 1 - xs[0], len(band))

    def paint(self, squares: Squares, columns: Axis, rows: Axis) -> None:
        corner = columns.start, rows.start
        paste(self.picture, self.floor(squares, columns, rows), corner)
        if squares.detail and self.pen.side >= PATTERNS_FROM:
            self.draw_patterns(squares, columns, rows)
        by_offset, steps = self.blend_steps(INK_BLEND)
        ink = stretched(blended(squares.ink, steps), columns, rows, by_offset, steps)
        ink.view(np.uint8)[:, 3::4] = self.opacity(squares, columns, rows)
        lay_over(self.picture, ink, corner)

    def opacity(self, squares: Squares, columns: Axis, rows: Axis) -> Opacity:
        side, half = self.pen.side, self.pen.side // 2
        stamps, indices = wall_stamps(self.pen, squares.solidity)
        opacity = stamped(stamps, indices, rows.patches, rows.offsets)
        if squares.dots.any():  # their stamps cover squares, so they lie half a patch further up and left
            below, offsets = np.divmod(rows.offsets + half, side)
            dots = stamped(dot_stamps(self.pen), squares.dots, rows.patches + below, offsets)
            np.maximum(opacity, dots[:, half : half - side], out=opacity)
        xs = columns.patches * side + columns.offsets
        return opacity[:, xs[0] : xs[-1] + 1] if xs[-1] - xs[0] < xs.size else opacity.take(xs, axis=1, mode="clip")

    def floor(self, squares: Squares, columns: Axis, rows: Axis) -> Pixels:
        side = self.pen.side
        if squares.softness and side >= BLENDS_FROM:
            by_offset, steps = self.blend_steps(squares.softness)
            by_offset, colours = by_offset.clip(max=steps - 1), blended(squares.floor, steps)
        else:
            line, middle = max(side // 24, 1), side - side // 2
            by_offset, steps = np.digitize(np.arange(side), [middle - line // 2, middle - line // 2 + line]), 3
            floor = np.where(squares.outside, np.uint32(self.theme.background), squares.floor)
            colours = in_strips(floor, self.theme.grid, squares.detail * squares.grid)
        # The floor ends in the middle of the outer wall.
        has_floor = corner_bits((squares.solidity == 0) & ~squares.outside)
        y, x = np.nonzero((corner_bits(squares.outside) > 0) & (has_floor == 0))
        colours.reshape(-1, steps, colours.shape[1] // steps, steps)[y, :, x] = self.theme.background
        return stretched(colours, columns, rows, by_offset, steps)

    def blend_steps(self, width: float) -> tuple[Ints, int]:
        """For a blend across the middle `width` of a patch: each pixel's step, and the number of steps."""
        side = self.pen.side
        along: Floats = (np.arange(side) + side // 2 + 0.5) / side - 0.5
        if side < BLENDS_FROM:
            return (along >= 0.5).astype(np.intp), 1
        steps = min(side // 3, 24)
        return (((along - 0.5) / width + 0.5) * steps + 0.5).clip(0, steps).astype(np.intp), steps

    def draw_patterns(self, squares: Squares, columns: Axis, rows: Axis) -> None:
        y, x = np.nonzero(squares.costs > 1)
        if not y.size:
            return
        side, costs = self.pen.side, squares.costs[y, x].tolist()
        patterns = {cost: cost_pattern(cost, side, self.theme, squares.detail) for cost in set(costs)}
        lefts, tops = (square_starts(axis, at, side).tolist() for axis, at in ((columns, x), (rows, y)))
        self.picture.set_clip((columns.start, rows.start, columns.patches.size, rows.patches.size))
        self.picture.fblits(zip(map(patterns.__getitem__, costs), zip(lefts, tops, strict=True), strict=True))
        self.picture.set_clip(None)


def square_starts(axis: Axis, squares: Ints, side: int) -> Ints:
    """The first pixel of each of these squares, which may lie before or after the axis."""
    places, wanted = axis.patches * side + axis.offsets, squares * side - side // 2
    nearest = places.searchsorted(wanted).clip(max=places.size - 1)
    starts: Ints = axis.start + nearest + wanted - places[nearest]
    return starts


def stamped(stamps: Opacity, indices: Ints, rows: Ints, offsets: Ints) -> Opacity:
    """Stamps of [y, stamp, x] side by side. Each row of the result is one row of pixels in one row of `indices`."""
    by_offset = stamps.take(indices, axis=1, mode="clip").reshape(len(stamps), len(indices), -1)
    return by_offset[offsets, rows]


def stretched(colours: Pixels, columns: Axis, rows: Axis, by_offset: Ints, steps: int) -> Pixels:
    wide = colours.take(columns.indices(by_offset, steps), axis=1, mode="clip")
    return wide.take(rows.indices(by_offset, steps), axis=0, mode="clip")


def blended(colours: Pixels, steps: int) -> Pixels:
    """From each square's colour to the next one's in `steps` steps, across and down."""
    if steps == 1:
        return colours
    height, width = colours.shape
    padded = with_frame(colours, 0)[1:, 1:]  # smoothscale stops one step short of the last row and column
    return pixels_of(pygame.transform.smoothscale(surface_of(padded), (width * steps, height * steps)))


def in_strips(floor: Pixels, line: int, strength: float) -> Pixels:
    """Three strips for each patch, each way: half of one square, the grid line, and half of the next square."""
    for axis in 1, 0:
        floor = floor.take((np.arange(3 * floor.shape[axis] - 3) + 1) // 3, axis)
    if strength:
        floor[1::3] = mix(floor[1::3], line, strength)
        floor[:, 1::3] = mix(floor[:, 1::3], line, strength)
    return floor


def pen_for(scale: float) -> Pen:
    width = WALL_WIDTH + (0.85 - WALL_WIDTH) * (1 - ramp(ceil(scale), STROKES_FROM - 1, THIN_FROM))
    return Pen(ceil(scale), width / 2)


def paint_squares(context: BoardContext, squares: Squares) -> None:
    """Draw the viewport's squares on the board."""
    canvas, camera, viewport = context.canvas, context.camera, context.viewport
    area, (left, top) = camera.rect(*viewport.crop).clip(camera.area), camera.origin
    if not area:
        return

    def new_painter() -> Painter:
        columns = Axis.of(np.arange(area.left, area.right) - left, viewport.xs, camera.scale)
        rows = Axis.of(np.arange(area.top, area.bottom) - top, viewport.ys, camera.scale)
        return Painter(blank(area.size), canvas.theme, pen_for(camera.scale), columns, rows)

    view = area.size, area.x - left, area.y - top, camera.scale, canvas.theme
    painter = context.cached("painter", view, new_painter)
    painter.show(squares.framed())
    canvas.surface.blit(painter.picture, area)
