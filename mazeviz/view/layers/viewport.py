"""The part of the maze in view, as a grid to work out colours on. Its size follows the screen's, never the maze's."""

from collections.abc import Hashable
from functools import reduce
from math import ceil, log2, sqrt
from typing import Any

import numpy as np
import pygame
from pygame import Rect, Surface

from mazeviz.engine.arrays import Floats, Ints, Mask
from mazeviz.view.camera import BRISK, Camera
from mazeviz.view.graphics.colour import Pixels, with_alpha
from mazeviz.view.graphics.pixels import is_translucent, lay_over, paste, surface_of, tinted

SHADES = 17  # from all floor to all wall
SQUARES_FROM, STROKES_FROM = 2, 3.5  # pixels a square
MAX_MOVING_ENTRIES = 220_000  # that can be worked out afresh for every frame of a quick move
MIN_SPILL = 0.02  # of a pixel: too little to blend


class Viewport:
    """One entry for each square. `xs` and `ys` are the squares of its columns and rows.

    The arrays of the endless maze are rings, so its viewport `wraps` round their edges.
    """

    side = 1  # of the block of squares that an entry stands for

    def __init__(self, camera: Camera, *, wraps: bool) -> None:
        self.camera, self.wraps = camera, wraps
        self.crop = camera.crop()
        if self.crop:  # a wall's shape depends on its neighbours, even those just out of view
            self.crop = self.crop.inflate(2, 2).clip(0, 0, *camera.size)
        self.xs: Ints = np.arange(self.crop.left, self.crop.right)
        self.ys: Ints = np.arange(self.crop.top, self.crop.bottom)
        self.key: Hashable = tuple(self.crop)  # equal for viewports that sample alike

    @property
    def border(self) -> int:
        """How many squares lie before the first cell."""
        return 0 if self.wraps else 1

    def sample(self, grid: Ints | Mask | Floats, side: int = 1, inset: int = 0) -> Ints:
        """From a grid with a value for each block of `side` squares, which begins `inset` squares in."""
        return sampled(grid, (self.xs - inset) // side, (self.ys - inset) // side, wraps=self.wraps)

    def sample_cells(self, grid: Ints | Mask) -> Ints:
        """From a grid with a value for each cell. The border has the values of the cells beside it."""
        return self.sample(grid, 2, self.border)

    def shades(self, walls: Mask) -> Ints:
        return self.sample(walls) * np.uint8(SHADES - 1)

    def paint(self, surface: Surface, colours: Pixels, *tints: Pixels | None) -> None:
        """Draw each entry as a plain block of its colour, with the tints over it in turn."""
        stretch(surface, self.camera, self.crop, reduce(tinted, tints, colours))


class PixelViewport(Viewport):
    """For squares too small for an entry each. An entry is one pixel, or a few while the camera moves."""

    def __init__(self, camera: Camera, *, wraps: bool) -> None:
        self.camera, self.crop, self.wraps = camera, camera.crop(), wraps
        self.rect = rect = camera.maze_area
        limit = MAX_MOVING_ENTRIES if camera.rate >= BRISK else 2 * MAX_MOVING_ENTRIES  # a slow move shows more
        self.pixels = ceil(sqrt(rect.w * rect.h / limit)) if camera.moving and rect else 1  # a side, of an entry
        self.span = self.pixels / camera.scale  # of an entry, in squares
        self.side = 1 << max(ceil(log2(self.span) - 1e-9), 0)
        left, top = camera.origin
        self.lefts = (np.arange(rect.left, rect.right, self.pixels) - left) / camera.scale
        self.tops = (np.arange(rect.top, rect.bottom, self.pixels) - top) / camera.scale
        self.xs, self.ys = ((starts + self.span / 2).astype(int) for starts in (self.lefts, self.tops))
        self.key = tuple(rect), camera.origin, camera.scale, self.pixels

    def shades(self, walls: Mask) -> Ints:
        """Where an entry lies on the edge between squares, each square counts by the quarters that it covers."""
        if self.span == 1:
            return super().shades(walls)
        (xs, across), (ys, down) = (
            (starts.astype(int), np.rint(4 * ((starts % 1 - 1) / self.span + 1).clip(0, 1)).astype(np.uint8))
            for starts in (self.lefts, self.tops)
        )
        rows = np.arange(ys[0], ys[-1] + 2)
        left, right = (sampled(walls, xs + beside, rows, wraps=self.wraps) for beside in (0, 1))
        columns = left * (4 - across) + right * across
        shades: Ints = columns[ys - ys[0]] * (4 - down)[:, None] + columns[ys - ys[0] + 1] * down[:, None]
        return shades

    def paint(self, surface: Surface, colours: Pixels, *tints: Pixels | None) -> None:
        if self.pixels > 1:
            pygame.transform.scale(surface_of(colours, *tints), self.rect.size, surface.subsurface(self.rect))
            return
        paste(surface, colours, self.rect.topleft)
        for tint in tints:
            if tint is not None:
                lay_over(surface, tint, self.rect.topleft, skips=not is_translucent(tint))


def viewport_for(camera: Camera, *, wraps: bool = False) -> Viewport | None:
    """None if nothing of the maze is in view."""
    by_square = camera.scale >= (STROKES_FROM if camera.moving and camera.rate >= BRISK else SQUARES_FROM)
    viewport = (Viewport if by_square else PixelViewport)(camera, wraps=wraps)
    return viewport if viewport.xs.size and viewport.ys.size else None


def sampled(grid: Ints | Mask | Floats, xs: Ints, ys: Ints, *, wraps: bool) -> Ints:
    """The grid at these rising columns and rows. Beyond its edge, the grid wraps round or the edge repeats."""
    if not wraps:
        xs, ys = np.minimum(np.maximum(xs, 0), grid.shape[1] - 1), np.minimum(np.maximum(ys, 0), len(grid) - 1)
    left, right, top, bottom = int(xs[0]), int(xs[-1]) + 1, int(ys[0]), int(ys[-1]) + 1
    # Picking columns is the slow step. So rows are left out before it, and repeated after it.
    skips_rows = bottom - top > ys.size
    repeats_rows = not skips_rows and not is_range(ys)
    rows = [ys % len(grid)] if skips_rows else runs(top, bottom, len(grid))
    columns = runs(left, right, grid.shape[1])
    part: Ints = joined([joined([grid[down, across] for across in columns], axis=1) for down in rows], axis=0)
    if not is_range(xs):
        part = part.take(xs - left, axis=1, mode="wrap")
    return part[ys - top] if repeats_rows else part


def is_range(rising: Ints) -> bool:
    """Whether these indices have no gap and no repeat."""
    return bool(rising[-1] - rising[0] + 1 == rising.size and (rising[1:] != rising[:-1]).all())


def joined(pieces: list[Any], axis: int) -> Any:
    """One piece is not copied."""
    return np.concatenate(pieces, axis) if len(pieces) > 1 else pieces[0]


def runs(first: int, end: int, size: int) -> list[slice]:
    """A range of a ring, in one or two pieces.

    >>> runs(18, 23, 10)
    [slice(8, 10, None), slice(0, 3, None)]
    """
    first, end = first % size, first % size + end - first
    return [slice(first, end)] if end <= size else [slice(first, size), slice(0, end - size)]


def stretch(surface: Surface, camera: Camera, crop: Rect, colours: Pixels) -> None:
    """Draw each square of `crop` as a block of its colour."""
    area, (left, top) = surface.get_clip(), camera.origin
    xs = (left + np.arange(crop.left, crop.right + 1.0) * camera.scale).clip(area.left, area.right)
    ys = (top + np.arange(crop.top, crop.bottom + 1.0) * camera.scale).clip(area.top, area.bottom)
    if round(xs[-1]) > round(xs[0]) and round(ys[-1]) > round(ys[0]):
        paste(surface, along(along(colours, xs, axis=1), ys, axis=0), (round(xs[0]), round(ys[0])))


def along(colours: Pixels, edges: Floats, axis: int) -> Pixels:
    """Stretch one way, so that strip n runs from pixel edges[n] to edges[n + 1]."""
    first, last = round(edges[0]), round(edges[-1])
    strips = (edges[1:-1].searchsorted(np.arange(first, last) + 0.5)).astype(np.intp)
    inner = edges[1:-1]
    spill = inner % 1  # of each strip, into the pixel that it ends in
    split = np.flatnonzero((spill > MIN_SPILL) & (spill < 1 - MIN_SPILL) & (inner >= first) & (inner < last))
    if split.size:
        earlier = with_alpha(colours.take(split, axis), spill[split][:, None] if axis == 0 else spill[split])
        blends = tinted(colours.take(split + 1, axis), earlier)
        strips[inner[split].astype(int) - first] = colours.shape[axis] + np.arange(split.size)
        colours = np.concatenate([colours, blends], axis)
    return colours.take(strips, axis, mode="wrap")
