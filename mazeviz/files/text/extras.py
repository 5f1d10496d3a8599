"""The symbols of a grid that are neither wall, floor nor a known marker."""

from dataclasses import replace

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.engine.maze import Maze
from mazeviz.engine.search.solving import solve
from mazeviz.files.entrances import reading_order
from mazeviz.files.text.markers import Markers
from mazeviz.files.text.shapes import is_route
from mazeviz.files.text.sheet import Sheet

RIVALS = set("ABDEFGS")  # which may be the real ends, or doors
MOST_THINGS = 0.2  # as a share of the floor: more may be a second kind of wall


def with_extras(maze: Maze, sheet: Sheet, extras: set[str], markers: Markers, notes: list[str]) -> Maze:
    """They are a drawn route, the two ends, or things that lie on the floor. In `maze` they are floor."""
    squares, counts = sheet.mask(extras), [sheet.counts[symbol] for symbol in extras]
    names = " ".join(sorted(extras)[:8])
    ends = (maze.start or maze.default_start, *(maze.goals or [maze.default_goal]))
    is_numbered = any(map(str.isdigit, markers.symbols))  # where any other number may as well be an end
    if is_route(squares, sheet.mask(markers.symbols), ends):
        notes.append(f"took {names} for a route drawn on the floor")
    elif counts == [1, 1] and names.isprintable() and not maze.start and not maze.goals:
        start, goal = sorted((sheet.positions(symbol)[0] for symbol in extras), key=reading_order)
        notes.append(f"took {names} for the ends, in reading order")
        return replace(maze, start=start, goals=(goal,))
    elif np.count_nonzero(squares) == sum(squares[y, x] for x, y in set(ends)):
        notes.append(f"took {names} for a mark on the start or the goal")
    elif not is_numbered and look_like_things(sheet, extras) and leave_no_doubt(squares, maze):
        notes.append(f"took {names} for things that lie on the floor")
    else:
        raise sheet.unknown(squares)
    return maze


def look_like_things(sheet: Sheet, extras: set[str]) -> bool:
    """As opposed to other ends, portals, words or tabs."""
    squares = sheet.mask(extras)
    has_word = (squares[:, 1:] & squares[:, :-1] & (sheet.codes[:, 1:] != sheet.codes[:, :-1])).any()
    are_pairs = all(sheet.counts[symbol] == 2 for symbol in extras)
    return not (extras & RIVALS or are_pairs or has_word) and all(map(str.isprintable, extras))


def leave_no_doubt(squares: Mask, maze: Maze) -> bool:
    """Whether they are few, and either make no difference to the route's length or cannot be got round."""
    if not (maze.start and maze.goals) or squares[~maze.walls].mean() > MOST_THINGS:
        return False
    if any(squares[y, x] for x, y in (maze.start, *maze.goals)):
        return False
    return solve(replace(maze, walls=maze.walls | squares)).length in (None, solve(maze).length)
