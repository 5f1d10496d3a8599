"""The four sides of a box of squares, always as top, bottom, left and right."""

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.files.plausibility import border, gap_count
from mazeviz.files.regions import Box

MAX_GAPS = 4  # in an outer wall
WIDEST_GAP = 3  # squares, on average
MOSTLY, NEARLY_CLOSED = 0.6, 0.8  # of a side


def sides_of(mask: Mask) -> tuple[Mask, ...]:
    return mask[0], mask[-1], mask[:, 0], mask[:, -1]


def lines_outside(mask: Mask, box: Box, steps: int = 1) -> list[Mask]:
    """Along the sides of a box, so many steps out. Beyond the grid, they are empty."""
    rows, columns = box
    places = (mask[:, columns], rows), (mask[rows].T, columns)
    return [
        lines[at] if 0 <= at < len(lines) else np.zeros_like(lines[0])
        for lines, span in places
        for at in (span.start - steps, span.stop - 1 + steps)
    ]


def is_enclosed(walls: Mask, most_gaps: int = MAX_GAPS) -> bool:
    if min(walls.shape) < 3 or any(side.mean() <= 0.5 for side in sides_of(walls)):
        return False
    count = gap_count(walls)
    return count <= most_gaps and bool(np.count_nonzero(~border(walls)) <= WIDEST_GAP * count)


def has_open_side(walls: Mask) -> bool:
    """Whether three sides are wall, and run right up to the fourth."""
    sides = sides_of(walls)
    corners = np.count_nonzero([sides[0][[0, -1]], sides[1][[0, -1]]])
    return bool(sum(side.mean() > NEARLY_CLOSED for side in sides) == 3 and corners > 2)
