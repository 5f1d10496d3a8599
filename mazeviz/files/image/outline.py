"""Finds the outer wall of a maze among all the squares of a picture: inside its frame, and apart from its title."""

from itertools import product

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.files.image.boxes import margins_of
from mazeviz.files.image.sides import MAX_GAPS, MOSTLY, is_enclosed, lines_outside, sides_of
from mazeviz.files.plausibility import border, gaps
from mazeviz.files.regions import Box, regions

MAX_ARROWS = 2  # at one side
FEW_LINES = 3  # are tried on each side from the inside, and as many from the outside
MAX_STUBS = 0.18  # squares, for each of the outer wall


def walled_box(walls: Mask, middle: Box) -> Box | None:
    """The smallest box round the middle that has an outer wall and little beyond it, with any passages round that."""
    rows, columns = middle
    sides = [*outer_lines(walls[:, columns], rows), *outer_lines(walls[rows].T, columns)]
    boxes = [(slice(top, bottom + 1), slice(left, right + 1)) for top, bottom, left, right in product(*sides)]
    walled = [box for box in sorted(boxes, key=lambda box: walls[box].size) if is_enclosed(walls[box])]
    clear = [box for box in walled if has_only_stubs(walls, box)]
    return next((box for box in reversed(clear) if box == clear[0] or carries_on(walls, clear[0], box)), None)


def outer_lines(walls: Mask, span: slice) -> tuple[list[int], list[int]]:
    """The rows before and after the span, nearest first, that are wall but for a few gaps, with little beyond them."""
    shares, breaks = walls.mean(axis=1), np.count_nonzero(walls[:, 1:] < walls[:, :-1], axis=1)
    is_wall = (shares > 0.5) & (breaks <= MAX_GAPS)
    is_clear = np.pad(shares < 1 - MOSTLY, 1, constant_values=True)
    before = np.flatnonzero((is_wall & is_clear[:-2])[: span.start + 1])[::-1]
    after = span.stop - 1 + np.flatnonzero((is_wall & is_clear[2:])[span.stop - 1 :])
    return first_and_last(before.tolist()), first_and_last(after.tolist())


def first_and_last(lines: list[int]) -> list[int]:
    return lines[:FEW_LINES] + lines[FEW_LINES:][-FEW_LINES:]


def has_only_stubs(walls: Mask, box: Box) -> bool:
    """Whether the walls that run on beyond the box are as little as arrows, clip art or the ticks of a plot are."""
    nearest = lines_outside(walls, box)
    if not any(line.any() for line in nearest):
        return True
    if any(line[0] and line[-1] for line in nearest):  # two sides run on, to an open one
        return False
    labels, _ = regions(walls)
    rim = border(labels[box])
    stubs = np.isin(labels, rim[rim > 0])
    stubs[box] = False
    rows, columns = box
    has_wall = max(stubs[:, columns].mean(axis=1).max(), stubs[rows].mean(axis=0).max()) > 0.5
    return not has_wall and bool(stubs.sum() <= MAX_STUBS * len(rim))


def are_walls(line: Mask) -> bool:
    return len(gaps(~line)) > MAX_ARROWS


def carries_on(walls: Mask, inner: Box, outer: Box) -> bool:
    """Whether passages and walls take turns from one box out to the other. A frame is closed, and stands clear."""
    steps = margins_of(inner, walls) - margins_of(outer, walls)
    leads_out = any(count and not side.all() for count, side in zip(steps.flat, sides_of(walls[inner]), strict=True))
    if (steps < 0).any() or (steps % 2).any() or not leads_out or not is_enclosed(walls[outer], 2):
        return False
    for side, count in enumerate(steps.flat):
        shares = [lines_outside(walls, inner, step)[side].mean() for step in range(1, count + 1)]
        if max(shares[::2], default=0) > 0.5 or min(shares[1::2], default=1) < 0.5:
            return False
    part = walls[outer]
    is_frame = (steps == 2).all() and border(part).all() and not border(part[1:-1, 1:-1]).any()
    return not is_frame
