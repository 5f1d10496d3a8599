"""Proposes grids for a maze in lines that has too few rooms for its edges to show a period."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from math import ceil

import numpy as np

from mazeviz.engine.arrays import Mask, Picture
from mazeviz.files.image.colours import FULL, ColourPair
from mazeviz.files.image.cropping import bounds, within
from mazeviz.files.image.pitch import BOLD_LINE, FAINT_LINE, MAX_OBLONG, GridAxis, PixelGrid, even_lines
from mazeviz.files.regions import Slices, boxes, regions

ROOMS = range(2, 8)  # a side
MAX_SIDE = 2048  # pixels that are looked at; so few rooms in a larger picture have lines thick enough to show
MAX_PIECES = 4  # two gaps cut an outer wall in two, and a frame and a title bar may be larger than either part
MAX_SPECKS = 2000  # pieces of ink: more are noise, and slow to sort
MIN_OUTER_WALL = 0.4  # of the longest line: a gap may take half of an outer wall
MAX_THICKNESS = 0.44  # of a period: thicker lines may be blocks
MIN_POSTS = 0.7  # the share of the inner posts that walls reach; with less, it is a map of open ground
MIN_NARROW = 0.5  # the share of the floor in corridors, below which a room may have been read as several squares
MAX_STRAY = 0.03  # the share of the ink that may lie in rooms


def few_room_grids(pixels: Picture, colours: ColourPair) -> Iterator[PixelGrid]:
    """A grid for each box in the picture that holds only the lines of a few rooms, largest first."""
    step = ceil(max(pixels.shape) / MAX_SIDE)
    levels, paint = colours.measure(pixels[::step, ::step])
    either_ink = (levels, colours), (FULL - levels, colours.swapped())
    for least, (ink_levels, pair) in product((FAINT_LINE, BOLD_LINE), either_ink):
        ink = (ink_levels > least) & ~paint
        for box in likely_boxes(ink):
            if axes := even_rooms(ink[box]):
                down, across = (
                    GridAxis(step * (side.start + axis.middles), step * axis.sizes)
                    for side, axis in zip(box, axes, strict=True)
                )
                yield PixelGrid(down, across, pair, has_lines=True, is_traced=True)


def likely_boxes(ink: Mask) -> list[Slices]:
    """Round each one or two of the longest pieces of ink, without the arrows that point into gaps."""

    def span(box: Slices) -> int:
        return int(sum(side.stop - side.start for side in box))

    labels, sizes = regions(ink, corners=True)
    if len(sizes) > MAX_SPECKS:
        return []
    found = []
    longest = sorted(boxes(labels), key=span, reverse=True)[:MAX_PIECES]
    for one, other in combinations_with_replacement(longest, 2):
        ys, xs = (slice(min(a.start, b.start), max(a.stop, b.stop)) for a, b in zip(one, other, strict=True))
        lengths = ink[ys, xs].sum(axis=1), ink[ys, xs].sum(axis=0)
        is_long_row, is_long_column = (each >= MIN_OUTER_WALL * each.max() for each in lengths)
        if (box := within((ys, xs), bounds(np.outer(is_long_row, is_long_column)))) not in found:
            found.append(box)
    return sorted(found, key=span, reverse=True)


def even_rooms(ink: Mask) -> tuple[GridAxis, GridAxis] | None:
    """The rows and columns of the fewest rooms that have the ink for their walls, if any do."""
    height, width = ink.shape
    outline = sum(int(np.count_nonzero(np.diff(ink, axis=axis, prepend=False, append=False))) for axis in (0, 1))
    if not 0 < outline / 2 < ROOMS.stop * (height + width):  # longer than all the walls of so few rooms
        return None
    thickness = 2 * int(np.count_nonzero(ink)) / outline
    fitting = []
    for down, across in product(ROOMS, ROOMS):
        short, long = sorted([(height - thickness) / down, (width - thickness) / across])
        if thickness < MAX_THICKNESS * short and long < MAX_OBLONG * short:
            axes = even_lines(0, height, down, thickness), even_lines(0, width, across, thickness)
            if is_maze_on(ink, *axes):
                # An axis may have no inner wall to count its rooms by, so square rooms are preferred.
                fitting.append((down * across * (long / short) ** 2, axes))
    return min(fitting, key=lambda ranked: ranked[0])[1] if fitting else None


def is_maze_on(ink: Mask, rows: GridAxis, columns: GridAxis) -> bool:
    """Whether the ink leaves the rooms empty, reaches most of the posts between them, and stops only at posts."""
    level, upright = on_lines(rows, len(ink)), on_lines(columns, len(ink.T))
    along_level, along_upright = (
        np.array([each[line].any(axis=0) for line in lines]) for each, lines in ((ink, level), (ink.T, upright))
    )
    if (along_level[1:-1] @ upright[1:-1].T).mean() < MIN_POSTS:
        return False
    for along, axis in (along_level, columns), (along_upright, rows):
        near, far = ((axis.middles[1::2] + side * axis.sizes[1::2]).astype(int) for side in (-0.3, 0.3))
        if (along[:, near] != along[:, far]).any():
            return False
    in_rooms = ink[~level.any(axis=0)][:, ~upright.any(axis=0)]
    return bool(np.count_nonzero(in_rooms) < MAX_STRAY * np.count_nonzero(ink))


def on_lines(axis: GridAxis, length: int) -> Mask:
    """Whether each pixel lies on each line, give or take its rounding, as [line, pixel]."""
    distances = abs(np.subtract.outer(axis.middles[::2], np.arange(length) + 0.5))
    return np.asarray(distances < 0.6 * axis.sizes[0] + 0.7)
