"""From arrays with an entry for each square to arrays of pixels, by way of patches.

A patch lies between the middles of four squares, and a stamp holds its pixels.
"""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np
import pygame

from mazeviz.engine.arrays import Ints
from mazeviz.view.graphics.colour import Pixels, mix
from mazeviz.view.graphics.pixels import pixels_of, surface_of, with_frame
from mazeviz.view.layers.walls import Opacity

MAX_STEPS = 24  # in a blend from one square to the next


class PatchAxis(NamedTuple):
    """For each column (or row) of pixels: the patch that it crosses, and its column (or row) in that patch's stamp."""

    start: int  # the first pixel, in the picture
    patches: Ints
    offsets: Ints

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
        return PatchAxis(0, *np.divmod((squares + 1) * side + within - side // 2, side))

    @staticmethod
    def every_other(count: int, side: int) -> "PatchAxis":
        """For so many patches side by side, each of which has corner squares of its own."""
        return PatchAxis(0, np.arange(0, 2 * count, 2).repeat(side), np.tile(np.arange(side), count))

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
