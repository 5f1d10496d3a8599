"""The outer wall of a maze, which need not be a rectangle."""

from dataclasses import replace

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.files.plausibility import CLOSED, border, border_gaps, doorstep, with_gaps
from mazeviz.files.regions import largest_region, neighbours, places, regions

MAX_GAPS = 4  # or, in a large maze, one room in five along the border
SHORTEST_OUTLINE = 25  # in squares: a shorter one may be chance
FEWEST_PASSAGES = 0.2  # the share of the inside that the largest piece of floor takes up
CORNER_GAP = 2  # the squares of a gap that takes in a corner
CORNERS = np.ix_([0, -1], [0, -1])


def beyond_outline(walls: Mask, unmarked_posts: Mask) -> Mask:
    """The squares round the posts that are not drawn, touch no wall, and reach a corner of the rectangle."""
    beyond = np.zeros_like(walls)
    bare = unmarked_posts & (neighbours(walls)[::2, ::2] == 0)
    if bare[CORNERS].any():
        pieces, _ = regions(bare)
        beyond[::2, ::2] = bare & np.isin(pieces, pieces[CORNERS])
        beyond |= neighbours(beyond) > 0  # the doorways round those posts
        beyond[1::2, 1::2] = neighbours(beyond)[1::2, 1::2] > 0  # and the rooms
        leads_in = (neighbours(beyond) > 0) & ~beyond & ~walls
        if leads_in.any() and np.count_nonzero(~border(walls)[1::2]) == 2:
            beyond[:] = False  # it is a corner room with both gaps
    return beyond


def round_outline(walls: Mask, blanks: Mask) -> Mask:
    """The blanks of a grid that see out both across and along it, if a nearly closed wall parts them from a maze."""
    nothing = np.zeros_like(walls)
    if walls[CORNERS].all():
        return nothing
    exposed = in_the_open(walls)
    outline, passages = walls[beside(exposed) & ~exposed], ~exposed & ~walls
    if len(outline) < SHORTEST_OUTLINE or outline.mean() < CLOSED or largest_region(exposed) <= CORNER_GAP:
        return nothing
    holds_maze = largest_region(passages) >= FEWEST_PASSAGES * int(np.count_nonzero(~exposed))
    has_marker_outside = (exposed & ~blanks & (neighbours(passages) == 0)).any()  # other than in front of a gap
    return exposed & blanks if holds_maze and not has_marker_outside else nothing


def in_the_open(walls: Mask) -> Mask:
    return sees_out(walls) & sees_out(walls.T).T


def sees_out(walls: Mask) -> Mask:
    """The squares that lack a wall to their left, or to their right."""
    return ~(np.logical_or.accumulate(walls, axis=1) & np.logical_or.accumulate(walls[:, ::-1], axis=1)[:, ::-1])


def beside(outside: Mask) -> Mask:
    """The squares next to the outside, which goes on beyond the rectangle."""
    return neighbours(np.pad(outside, 1, constant_values=True))[1:-1, 1:-1] > 0


def check_closed(walls: Mask) -> None:
    sides = border(walls)[1::2]
    if np.count_nonzero(~sides) > max(MAX_GAPS, len(sides) / 5):
        raise BadInput("much of its outer wall is missing; a drawing needs one all round, with a few gaps at most")
    if walls[2:-1:2, 1::2].all() and walls[1::2, 2:-1:2].all():
        raise BadInput("its lines leave no way from any room to another, so it is a table or a frame, not a maze")


def with_outline_gaps(maze: Maze, beyond: Mask) -> Maze:
    """Gaps in the outline stand in for the ends that are not marked. From a marked start, each gap is a way out."""
    gaps = places(regions(beside(beyond) & ~maze.walls)[0]) if beyond.any() else border_gaps(maze.walls)
    if any(len(gap) >= min(maze.size) - 1 for gap in gaps):  # an open side
        return maze
    marked = {maze.start, *maze.goals}
    free = [doorstep(gap, maze.walls) for gap in gaps if marked.isdisjoint(gap)]
    if maze.start and not maze.goals and len(free) <= MAX_GAPS:
        return replace(maze, goals=tuple(free))
    return with_gaps(maze, free)
