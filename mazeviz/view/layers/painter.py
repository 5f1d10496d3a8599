"""Paints the maze close up: walls as rounded strokes, over a picture of the floor.

The unit of work is a patch, which lies between the middles of four squares, and a stamp holds its pixels. The last
picture is kept, and only the patches whose squares have changed are painted again: in boxes where they lie close, and
else one by one.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from math import ceil
from typing import NamedTuple, Self

import numpy as np
import pygame
from pygame import Rect, Surface

from mazeviz.engine.arrays import Ints, Mask
from mazeviz.view.camera import BRISK
from mazeviz.view.graphics.colour import Pixels, mix, ramp
from mazeviz.view.graphics.pixels import (
    blank,
    lay_over,
    least_nearby,
    paste,
    paste_all,
    pixels_of,
    slices_of,
    surface_of,
    tinted,
    with_frame,
)
from mazeviz.view.graphics.render_cache import Same
from mazeviz.view.graphics.theme import Theme
from mazeviz.view.layers.board_context import BoardContext
from mazeviz.view.layers.terrain import PATTERNS_FROM, cost_pattern
from mazeviz.view.layers.viewport import STROKES_FROM
from mazeviz.view.layers.walls import SOLID, WALL_WIDTH, Opacity, Pen, WallAtlas, corner_bits, dot_stamps

THIN_FROM = 6  # pixels a square. Further out, walls thicken towards the blocks of the far view.
BLENDS_FROM = 9  # pixels a square. Further out, nobody would see one square's colour blend into the next.
INK_BLEND = 0.7  # of the way from one square to the next, so that a dot keeps a colour of its own
INK_STEP, FLOOR_STEP = 4, 5  # pixels of one colour in a blend
MAX_WALL_WIDTH = 0.85  # of a square
BAND = 240  # rows of pixels that are painted at a time
STRIP = 400_000  # pixels of scattered patches that are painted at a time
SCATTERED_COST = 2.5  # of painting a patch by itself, in patches of a box
MAX_STEPS = 24  # in a blend from one square to the next


class PatchAxis(NamedTuple):
    """For each column (or row) of pixels: the patch that it crosses, and its column (or row) in that patch's stamp."""

    start: int  # the first pixel, in the picture
    patches: Ints
    offsets: Ints
    has_whole_patches: bool = False

    @staticmethod
    @lru_cache(8)
    def of(first: int, end: int, scale: float) -> "PatchAxis":
        """For the squares from `first` up to `end`.

        A square that is a pixel narrower than its stamp loses its last pixel, which is the middle of a patch. So all
        walls are equally thick at any scale.
        """
        side, edges = ceil(scale), np.rint(np.arange(first, end + 1) * scale).astype(np.intp)
        squares = np.arange(end - first).repeat(np.diff(edges))
        within = np.arange(edges[0], edges[-1]) - edges.take(squares)
        patches, offsets = np.divmod((squares + 1) * side + within - side // 2, side)
        return PatchAxis(0, patches, offsets)

    @staticmethod
    def every_other(count: int, side: int) -> "PatchAxis":
        """For so many patches side by side, each of which has corner squares of its own."""
        patches, offsets = np.arange(0, 2 * count, 2).repeat(side), np.tile(np.arange(side), count)
        return PatchAxis(0, patches, offsets, has_whole_patches=True)

    def part(self, first: int, end: int) -> "PatchAxis":
        """The pixels of these patches."""
        start, stop = self.patches.searchsorted([first, end]).tolist()
        return PatchAxis(start, self.patches[start:stop] - first, self.offsets[start:stop])

    def indices(self, steps: "Steps") -> Ints:
        return self.patches * steps.number + steps.by_offset.take(self.offsets)


class Steps(NamedTuple):
    """How a picture with this `number` of entries a patch is stretched: the entry for each pixel across a patch."""

    number: int
    by_offset: Ints

    @staticmethod
    def nearest(side: int) -> "Steps":
        return Steps(1, (np.arange(side) >= side - side // 2).astype(np.intp))

    @staticmethod
    @lru_cache(8)
    def strips(side: int) -> "Steps":
        """One square, the grid line, and the next square."""
        width = max(side // 24, 1)
        line = side - side // 2 - width // 2
        return Steps(3, np.digitize(np.arange(side), [line, line + width]))

    @staticmethod
    @lru_cache(8)
    def blend(side: int, width: float, step: int) -> "Steps":
        """From one square's colour to the next, across the middle `width` of a patch, `step` pixels at a time."""
        count, along = min(side // step + 1, MAX_STEPS), (np.arange(side) + side // 2 + 0.5) / side - 0.5
        return Steps(count, (((along - 0.5) / width + 0.5) * count + 0.5).clip(0, count).astype(np.intp))


def square_starts(axis: PatchAxis, squares: Ints, side: int) -> Ints:
    """The first pixel of each of these squares, which may lie before or after the axis."""
    places, wanted = axis.patches * side + axis.offsets, squares * side - side // 2
    nearest = places.searchsorted(wanted).clip(max=places.size - 1)
    starts: Ints = axis.start + nearest + wanted - places[nearest]
    return starts


def stamped(stamps: Opacity, indices: Ints, rows: Ints, offsets: Ints) -> Opacity:
    """Stamps of [y, stamp, x] side by side. Each row of the result is one row of pixels in one row of `indices`."""
    by_offset = stamps.take(indices, axis=1, mode="clip").reshape(len(stamps), len(indices), -1)
    return by_offset[offsets, rows]


def stretched(colours: Pixels, columns: PatchAxis, rows: PatchAxis, steps: Steps) -> Pixels:
    wide = colours.take(columns.indices(steps), axis=1, mode="clip")
    return wide.take(rows.indices(steps), axis=0, mode="clip")


def blended(colours: Pixels, steps: int) -> Pixels:
    """From each square's colour to the next one's in `steps` steps, across and down."""
    if steps == 1:
        return colours
    height, width = colours.shape
    padded = with_frame(colours, 0)[1:, 1:]  # smoothscale stops one step short of the last row and column
    return pixels_of(pygame.transform.smoothscale(surface_of(padded), (width * steps, height * steps)))


def unshared(colours: Pixels, steps: Steps, patches: tuple[int, ...]) -> tuple[Pixels, Steps]:
    """A blend's last entry is the next patch's first. This gives each patch its own, so that one can be changed."""
    within = np.arange(steps.by_offset[-1] + 1)
    for axis in 1, 0:
        colours = colours.take(np.add.outer(steps.number * np.arange(patches[axis]), within).ravel(), axis)
    return colours, Steps(within.size, steps.by_offset)


def in_strips(floor: Pixels, line: int, strength: float) -> Pixels:
    """Three strips for each patch, each way: half of one square, the grid line, and half of the next square."""
    for axis in 1, 0:
        floor = floor.take((np.arange(3 * floor.shape[axis] - 3) + 1) // 3, axis)
    if strength:
        floor[1::3] = mix(floor[1::3], line, strength)
        floor[:, 1::3] = mix(floor[:, 1::3], line, strength)
    return floor


@dataclass(frozen=True, eq=False)
class SquareStyles:
    """What each square of the viewport shows, as arrays of [y, x]. The painter keeps them, so never write to them."""

    solidity: Ints  # from 0 for floor to SOLID
    ink: Pixels  # of its wall or its dot
    floor: Pixels
    outside: Mask
    dots: Ints  # from 0 for none to FULL_DOT
    costs: Ints  # whose pattern it shows
    grid: float = 0  # how strong the lines between the squares are
    softness: float = 0  # over how much of a square one floor colour blends into the next
    patterns: float = 0  # how strongly the patterns of costs show

    @property
    def style(self) -> tuple[float, ...]:
        return self.grid, self.softness, self.patterns

    def tinted(self, floor: Pixels | None = None, ink: Pixels | None = None) -> Self:
        return replace(self, floor=tinted(self.floor, floor), ink=tinted(self.ink, ink))

    def beyond_floor(self) -> Mask:
        """The outside, and the outer wall."""
        beyond: Mask = ~least_nearby(~self.outside) & (self.outside | (self.solidity > 0))
        return beyond

    def arrays(self) -> dict[str, Ints]:
        return {name: value for name, value in vars(self).items() if isinstance(value, np.ndarray)}

    def part(self, rect: Rect) -> "SquareStyles":
        return replace(self, **{name: array[slices_of(rect)] for name, array in self.arrays().items()})  # type: ignore[arg-type]

    def corners_of(self, ys: Ints, xs: Ints) -> "SquareStyles":
        """The four corners of each of these patches, side by side in two rows."""
        width = self.ink.shape[1]
        top_lefts = ys * width + xs
        indices = np.add.outer((0, width), np.stack([top_lefts, top_lefts + 1], axis=1).ravel())
        return replace(self, **{name: array.take(indices) for name, array in self.arrays().items()})

    def framed(self, rect: Rect) -> "SquareStyles":
        """The squares of `rect` and those round it, so that patches cover its edge too. Any more are outside."""
        with_neighbours = rect.inflate(2, 2)
        if with_neighbours == Rect((0, 0), self.ink.shape[::-1]):
            return self
        arrays = {name: with_frame(array, int(name == "outside")) for name, array in self.arrays().items()}
        for edge, inner in (0, 1), (-1, -2):  # so that a wall on the edge keeps its colour to its rim
            arrays["ink"][edge], arrays["ink"][:, edge] = arrays["ink"][inner], arrays["ink"][:, inner]
        return replace(self, **arrays).part(with_neighbours.move(1, 1))  # type: ignore[arg-type]


@dataclass
class Painter:
    """A picture of the maze at one scale. It covers whole squares, so that it can be scrolled when the view moves."""

    size: tuple[int, int]  # of the picture
    theme: Theme
    scale: float
    crop: Rect = field(default_factory=lambda: Rect(0, 0, 0, 0))  # the squares in the picture
    shown: SquareStyles | None = None

    @cached_property
    def whole_patches(self) -> Surface:
        """The picture with a margin, since the patches on its edges are half outside it."""
        return blank((self.size[0] + self.pen.side, self.size[1] + self.pen.side))

    @cached_property
    def picture(self) -> Surface:
        margin = ceil(self.pen.side / 2)
        return self.whole_patches.subsurface((margin, margin), self.size)

    @cached_property
    def pen(self) -> Pen:
        side = ceil(self.scale)
        width = WALL_WIDTH + (MAX_WALL_WIDTH - WALL_WIDTH) * (1 - ramp(side, STROKES_FROM - 1, THIN_FROM))
        return Pen(side, width / 2)

    @cached_property
    def atlas(self) -> WallAtlas:
        return WallAtlas(self.pen)

    def is_plain(self, squares: SquareStyles) -> bool:
        """Whether each square's floor can be one flat colour."""
        return self.pen.side < BLENDS_FROM and not squares.grid

    def show(self, squares: SquareStyles, crop: Rect) -> None:
        """`squares` are those of `crop` and a frame round it."""
        if self.is_plain(squares):  # the outer wall hides nearly all of its own squares
            background = np.uint32(self.theme.background)
            squares = replace(squares, floor=np.where(squares.beyond_floor(), background, squares.floor))
        stale = corner_bits(self.changed(squares, crop)) > 0
        if self.shown and crop.topleft != self.crop.topleft:
            dx = round(self.crop.x * self.scale) - round(crop.x * self.scale)
            dy = round(self.crop.y * self.scale) - round(crop.y * self.scale)
            self.picture.scroll(dx, dy)
        self.shown, self.crop = squares, crop
        if not stale.any():
            return
        boxes = list(boxes_round(stale, max(BAND // self.pen.side, 1)))
        is_sparse = SCATTERED_COST * np.count_nonzero(stale) < sum(box.w * box.h for box in boxes)
        if is_sparse and self.scale == self.pen.side and not squares.patterns:
            self.paint_scattered(squares, stale)
            return
        columns, rows = PatchAxis.of(crop.left, crop.right, self.scale), PatchAxis.of(crop.top, crop.bottom, self.scale)
        for patches in boxes:
            across, down = columns.part(patches.left, patches.right), rows.part(patches.top, patches.bottom)
            if across.patches.size and down.patches.size:
                corners = squares.part(Rect(patches.topleft, (patches.w + 1, patches.h + 1)))
                self.paint(self.picture, corners, across, down)

    def changed(self, squares: SquareStyles, crop: Rect) -> Mask:
        """Which of the squares differ from those in the picture, or are missing from it."""
        changed, common = np.ones(squares.ink.shape, bool), crop.clip(self.crop)
        if not self.shown or self.shown.style != squares.style or not common:
            return changed
        if crop == self.crop:
            common = common.inflate(2, 2)
        old, new = (slices_of(common.move(1 - rect.x, 1 - rect.y)) for rect in (self.crop, crop))
        changed[new] = False
        for before, after in zip(self.shown.arrays().values(), squares.arrays().values(), strict=True):
            if before is not after or old != new:
                changed[new] |= before[old] != after[new]
        return changed

    def paint_scattered(self, squares: SquareStyles, stale: Mask) -> None:
        """Paint the stale patches side by side in a strip, and copy each to its place."""
        side, width, indices = self.pen.side, stale.shape[1], np.flatnonzero(stale)
        for batch in np.array_split(indices, min(ceil(indices.size * side**2 / STRIP), indices.size)):
            ys, xs = np.divmod(batch, width)
            strip, corners = blank((batch.size * side, side)), squares.corners_of(ys, xs)
            self.paint(strip, corners, PatchAxis.every_other(batch.size, side), PatchAxis.every_other(1, side))
            patches = pixels_of(strip).reshape(side, batch.size, side).swapaxes(0, 1)
            paste_all(self.whole_patches, patches, xs * side, ys * side, side)

    def paint(self, surface: Surface, squares: SquareStyles, columns: PatchAxis, rows: PatchAxis) -> None:
        corner = columns.start, rows.start
        paste(surface, self.floor(squares, columns, rows), corner)
        if squares.patterns and self.pen.side >= PATTERNS_FROM:
            self.draw_patterns(squares, columns, rows)
        side = self.pen.side
        steps = Steps.blend(side, INK_BLEND, INK_STEP) if side >= BLENDS_FROM else Steps.nearest(side)
        ink = stretched(blended(squares.ink, steps.number), columns, rows, steps)
        ink.view(np.uint8)[:, 3::4] = self.opacity(squares.solidity, squares.dots, columns, rows)
        lay_over(surface, ink, corner)

    def opacity(self, solidity: Ints, dots: Ints | None, columns: PatchAxis, rows: PatchAxis) -> Opacity:
        side, half = self.pen.side, self.pen.side // 2
        indices = self.atlas.indices(solidity)
        opacity = stamped(self.atlas.stamps, indices, rows.patches, rows.offsets)
        if dots is not None and dots.any():  # their stamps cover squares, so they lie half a patch up and left
            below, offsets = np.divmod(rows.offsets + half, side)
            dotted = stamped(dot_stamps(self.pen), dots, rows.patches + below, offsets)
            np.maximum(opacity, dotted[:, half : half - side], out=opacity)
        if columns.has_whole_patches:  # which are much quicker to pick than their pixels
            by_patch = opacity.reshape(len(opacity), -1, side)
            return by_patch.take(columns.patches[::side], axis=1).reshape(len(opacity), -1)
        xs = columns.patches * side + columns.offsets
        return opacity[:, xs[0] : xs[-1] + 1] if xs[-1] - xs[0] < xs.size else opacity.take(xs, axis=1, mode="clip")

    def floor(self, squares: SquareStyles, columns: PatchAxis, rows: PatchAxis) -> Pixels:
        side, background = self.pen.side, np.uint32(self.theme.background)
        if self.is_plain(squares):
            return stretched(squares.floor, columns, rows, Steps.nearest(side))
        if squares.softness and side >= BLENDS_FROM:
            steps = Steps.blend(side, squares.softness, FLOOR_STEP)
            colours = blended(squares.floor, steps.number)
        else:
            steps = Steps.strips(side)
            colours = in_strips(np.where(squares.outside, background, squares.floor), self.theme.grid, squares.grid)
        if squares.outside.any():  # the floor ends in the middle of the outer wall
            has_floor = corner_bits((squares.solidity == 0) & ~squares.outside)
            y, x = np.nonzero((corner_bits(squares.outside) > 0) & (has_floor == 0))
            colours, steps = unshared(colours, steps, has_floor.shape)
            colours.reshape(len(has_floor), steps.number, -1, steps.number)[y, :, x] = background
        return stretched(colours, columns, rows, steps)

    def draw_patterns(self, squares: SquareStyles, columns: PatchAxis, rows: PatchAxis) -> None:
        y, x = np.nonzero(squares.costs > 1)
        if not y.size:
            return
        side, costs = self.pen.side, squares.costs[y, x].tolist()
        patterns = {cost: cost_pattern(cost, side, self.theme, squares.patterns) for cost in set(costs)}
        lefts, tops = (square_starts(axis, at, side).tolist() for axis, at in ((columns, x), (rows, y)))
        self.picture.set_clip((columns.start, rows.start, columns.patches.size, rows.patches.size))
        self.picture.fblits(zip(map(patterns.__getitem__, costs), zip(lefts, tops, strict=True), strict=True))
        self.picture.set_clip(None)


def boxes_round(stale: Mask, height: int) -> Iterator[Rect]:
    """In each band of rows, a box round each group of true entries. Groups are at least `height` apart."""
    for top in range(0, len(stale), height):
        band = stale[top : top + height]
        xs = np.flatnonzero(band.any(axis=0))
        gaps = np.flatnonzero(xs[1:] - xs[:-1] > height)
        for first, end in pairwise([0, *(gaps + 1).tolist(), xs.size]) if xs.size else ():
            left, right = xs[first], xs[end - 1] + 1
            ys = np.flatnonzero(band[:, left:right].any(axis=1))
            yield Rect(left, top + ys[0], right - left, ys[-1] + 1 - ys[0])


def paint_squares(context: BoardContext, squares: SquareStyles) -> None:
    """Draw the viewport's squares on the board."""
    canvas, camera, scale = context.canvas, context.camera, context.paint_scale

    def new_painter() -> Painter:
        # A square on each side may be only partly in view.
        width, height = (
            ceil(min(pixels + 2 * scale, count * scale)) + 2
            for pixels, count in zip(camera.area.size, camera.size, strict=True)
        )
        return Painter((width, height), canvas.theme, scale)

    version = camera.area.size, camera.size, canvas.theme, scale
    painter = canvas.cache.get(("painter", context.is_map, context.scene.index), version, new_painter)
    # The viewport's margin is out of view, so it serves only as the frame.
    crop, with_margin = camera.crop(), context.viewport.crop
    contents = tuple(map(Same, squares.arrays().values())), squares.style, tuple(crop)
    framed = context.cached("framed", contents, lambda: squares.framed(crop.move(-with_margin.x, -with_margin.y)))
    painter.show(framed, crop)
    draw_painted(context, painter.picture, crop)


def paint_plain_walls(context: BoardContext, walls: Mask, colour: int, floor: Pixels, version: Hashable) -> None:
    """Draw walls of one colour over a floor that keeps changing. They are painted again only for a new `version`."""
    crop, scale = context.viewport.crop, context.paint_scale
    columns, rows = PatchAxis.of(crop.left, crop.right, scale), PatchAxis.of(crop.top, crop.bottom, scale)

    def strokes() -> Pixels:
        solidity = with_frame(walls * np.uint8(SOLID), 0)
        opacity = Painter((0, 0), context.canvas.theme, scale).opacity(solidity, None, columns, rows)
        tint = np.full(opacity.shape, colour, np.uint32)
        tint.view(np.uint8)[:, 3::4] = opacity
        return tint

    under = stretched(with_frame(floor, 0), columns, rows, Steps.nearest(ceil(scale)))
    draw_painted(context, surface_of(under, context.cached("plain walls", (version, scale, colour), strokes)), crop)


def draw_painted(context: BoardContext, picture: Surface, crop: Rect) -> None:
    """Put a picture of the squares of `crop` on the board. During a zoom, it is stretched from the paint scale."""
    surface, camera, scale = context.canvas.surface, context.camera, context.paint_scale
    area = camera.rect(*crop)
    inner = Rect((0, 0), camera.size).inflate(-2 * context.style.margin, -2 * context.style.margin)
    if not (visible := camera.rect(*crop.clip(inner)).clip(camera.area)):
        return
    part = visible.move(-area.x, -area.y)
    if scale == camera.scale:
        surface.blit(picture, visible, part)
        return
    part = Rect([round(length * scale / camera.scale) for length in part])
    if part := part.clip(0, 0, crop.w * scale, crop.h * scale):
        resize = pygame.transform.scale if camera.rate >= BRISK else pygame.transform.smoothscale
        resize(picture.subsurface(part), visible.size, surface.subsurface(visible))
