"""Paint that may hide a wall, or be one."""

from dataclasses import replace

import numpy as np

from mazeviz.files.image.outline import are_walls
from mazeviz.files.image.sides import lines_outside
from mazeviz.files.image.squares import PART, TRACE, Squares, beside
from mazeviz.files.plausibility import gap_count, holds_border
from mazeviz.files.regions import Box


def with_paint_judged(squares: Squares) -> Squares:
    """Paint is a route or a marker, unless it is where a wall would be. In one of two gaps, it marks an end."""
    painted, touched = ((squares.paint > share) & ~squares.walls for share in (PART, TRACE))
    if not touched.any():
        return squares
    posts, rooms, inner = (np.zeros_like(painted) for _ in range(3))
    posts[::2, ::2] = rooms[1::2, 1::2] = inner[1:-1, 1:-1] = True
    doubtful = squares.doubtful.copy()
    if (squares.walls | painted | doubtful)[posts].all() and not squares.walls[rooms].any():
        are_ends = np.count_nonzero(painted) == 2
        doubtful |= painted & (posts | ~(rooms | beside(rooms & touched) | are_ends))
    if gap_count(squares.walls) <= 2:
        doubtful &= inner | posts | ~painted
    elif holds_border(squares.walls | touched) and gap_count(squares.walls | touched) <= 2:
        doubtful |= touched & ~inner
    return replace(squares, doubtful=doubtful)


def runs_on_in_paint(squares: Squares, box: Box) -> bool:
    """Whether walls of another colour carry the maze on beyond a side of this box."""
    return any(map(are_walls, lines_outside(squares.paint > PART, box)))
