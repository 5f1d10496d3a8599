"""From the dark pixels of a picture to the squares of its maze."""

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, Position


def squares_of(dark: Mask) -> Mask:
    """Cut off a plain margin, light or dark, and shrink what is left to one pixel a square."""
    drawn, margins = trimmed(dark)
    scale = scale_of(drawn)
    if not drawn.all():
        room, frame = trimmed(~drawn)
        inner_scale = scale_of(room)
        inner = ~room[::inner_scale, ::inner_scale]
        # In a dark margin, the two entrances are notches that reach out beyond all other floor.
        notched = len(inner) > 2 and inner.shape[1] > 1 and ((~inner[[0, -1]]).sum(axis=1) == 1).all()
        if frame.all() and (notched or (frame % inner_scale).any()):
            return np.pad(inner, [(not notched,) * 2, (1, 1)], constant_values=True)

    # A light strip one square wide, on a side that has no wall of its own, is that side's floor.
    walls = drawn[::scale, ::scale]
    open_sides = np.array([[len(gaps(side)) > 1 for side in pair] for pair in (walls[[0, -1]], walls.T[[0, -1]])])
    return np.pad(walls, ((margins == scale) & open_sides & (not margins.all())).astype(int))


def trimmed(mask: Mask) -> tuple[Mask, Ints]:
    """The smallest part that holds all that is true, and the margins [[top, bottom], [left, right]]."""
    margins = np.array([[line.argmax(), np.flip(line).argmax()] for line in (mask.any(axis=1), mask.any(axis=0))])
    (top, bottom), (left, right) = margins
    return mask[top : len(mask) - bottom, left : mask.shape[1] - right], margins


def scale_of(mask: Mask) -> int:
    """The largest whole number by which this could have been scaled up."""
    rows = np.flatnonzero((mask[1:] != mask[:-1]).any(axis=1)) + 1
    columns = np.flatnonzero((mask[:, 1:] != mask[:, :-1]).any(axis=0)) + 1
    return int(np.gcd.reduce([*rows, *columns, *mask.shape])) if rows.size or columns.size else 1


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
