"""Reasons to doubt that some squares are the walls, even though they make the better maze."""

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.files.plausibility import border, gap_count, holds_border, joins_ends, narrow_share
from mazeviz.files.regions import main_share, positions_in, regions
from mazeviz.files.text.routes import is_route

SMALL = 5  # squares a side
MOSTLY = 2 / 3


def shows_too_little(walls: Mask, ends: Mask) -> bool:
    """Whether their shape is too slight a reason to go against what the symbols suggest."""
    is_small = min(walls.shape) <= SMALL
    return (is_small and leads_nowhere(walls, ends)) or (not ends.any() and may_be_ground(walls))


def may_be_negative(walls: Mask, ends: Mask) -> bool:
    """Whether the floor leads nowhere, and the walls would do as floor: they are wide open, or all one piece.

    The negative of a maze with no outer wall is like this, since each of its walls touches the edge just once.
    """
    if not leads_nowhere(walls, ends):
        return False
    is_open_ground = bool(walls.mean() > MOSTLY) and narrow_share(walls) < 0.5
    return is_open_ground or (gap_count(walls | ends) > 2 and main_share(walls | ends) == 1)


def leads_nowhere(walls: Mask, ends: Mask) -> bool:
    """Whether no way joins the marked ends or, without them, any two of the gaps in the border."""
    labels, _ = regions(~walls)
    if np.count_nonzero(ends) > 1:
        return not joins_ends(labels, ends)
    ring = border(labels)
    region_of_each_gap = ring[(ring != 0) & (ring != np.roll(ring, 1))]
    return len(np.unique(region_of_each_gap)) == len(region_of_each_gap) > 0


def may_be_ground(squares: Mask) -> bool:
    """Whether they run round little else. A lone passage through solid rock looks just like a wall on open ground."""
    return holds_border(squares) and bool(squares[1:-1, 1:-1].mean() > MOSTLY)


def may_be_paths(walls: Mask, ends: Mask) -> bool:
    """Whether the supposed walls enclose nothing and lead from end to end: either alone, or all in one piece."""
    if np.count_nonzero(ends) != 2 or holds_border(walls | ends):
        return False
    labels, sizes = regions(walls | ends)
    if not joins_ends(labels, ends):
        return False
    if border(walls).mean() > 0.5:
        return is_route(walls, ends, positions_in(ends))
    return len(sizes) == 1 or not joins_ends(regions(~walls)[0], ends)
