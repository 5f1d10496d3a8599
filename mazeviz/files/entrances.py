"""The ends of a maze that marks none: the gaps in its border."""

import numpy as np

from mazeviz.engine.arrays import Mask, Position


def gaps(side: Mask) -> list[int]:
    """The middle of each run of floor."""
    edges = np.flatnonzero(np.diff(side, prepend=True, append=True))
    return [int(first + last - 1) // 2 for first, last in edges.reshape(-1, 2)]


def entrances(walls: Mask) -> tuple[Position | None, Position | None]:
    """The start and goal: the gaps in the top and bottom rows, or else the only two in the border."""
    height, width = walls.shape
    top, bottom = ([(x, y) for x in gaps(walls[y])] for y in (0, height - 1))
    left, right = ([(x, y) for y in gaps(walls[:, x])] for x in (0, width - 1))
    if len(both := top + left + right + bottom) == 2:
        return both[0], both[1]
    # Where a side is open, its floor runs into the corners without being an entrance.
    top, bottom = ([gap for gap in row if 0 < gap[0] < width - 1] or row for row in (top, bottom))
    return top[0] if len(top) == 1 else None, bottom[0] if len(bottom) == 1 else None
