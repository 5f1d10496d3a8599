"""The outer wall of a drawing, which need not be a rectangle."""

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.files.entrances import border, with_gaps
from mazeviz.files.text.shapes import neighbours, pieces_of

MOST_GAPS = 4  # or, in a large maze, one room in five along the border
CORNERS = np.ix_([0, -1], [0, -1])


def beyond_outline(walls: Mask, unmarked_posts: Mask) -> Mask:
    """The squares round the posts that are not drawn, touch no wall, and reach a corner of the rectangle."""
    beyond = np.zeros_like(walls)
    bare = unmarked_posts & (neighbours(walls)[::2, ::2] == 0)
    if bare[CORNERS].any():
        pieces = pieces_of(bare)
        beyond[::2, ::2] = bare & np.isin(pieces, pieces[CORNERS])
        beyond |= neighbours(beyond) > 0  # the doorways round those posts
        beyond[1::2, 1::2] = neighbours(beyond)[1::2, 1::2] > 0  # and the rooms
        leads_in = (neighbours(beyond) > 0) & ~beyond & ~walls
        if leads_in.any() and np.count_nonzero(~border(walls)[1::2]) == 2:
            beyond[:] = False  # it is a corner room with both gaps
    return beyond


def check_closed(walls: Mask) -> None:
    sides = border(walls)[1::2]
    if np.count_nonzero(~sides) > max(MOST_GAPS, len(sides) / 5):
        raise BadInput("much of its outer wall is missing; a drawing needs one all round, with a few gaps at most")
    if walls[2:-1:2, 1::2].all() and walls[1::2, 2:-1:2].all():
        raise BadInput("its lines leave no way from any room to another, so it is a table or a frame, not a maze")


def with_outline_gaps(maze: Maze, beyond: Mask) -> Maze:
    """Like gaps in the border, gaps in an outline stand in for the ends that are not marked."""
    at_edge = neighbours(np.pad(beyond, 1, constant_values=True))[1:-1, 1:-1] > 0
    gaps = [(x, y) for y, x in np.argwhere(at_edge & ~maze.walls).tolist()]
    return with_gaps(maze, [gap for gap in gaps if gap != maze.start and gap not in maze.goals])
