"""The symbols of a grid that are neither wall, floor nor a known marker."""

from dataclasses import replace

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.engine.maze import Maze
from mazeviz.engine.solve import solve
from mazeviz.files.plausibility import border, holds_border
from mazeviz.files.regions import neighbours, positions_in
from mazeviz.files.text.markers import Markers
from mazeviz.files.text.routes import is_route
from mazeviz.files.text.sheet import Sheet, first
from mazeviz.files.text.symbols import named

IN_THE_WAY = "the route depends on whether it can be crossed, so write it as wall or as floor"
RIVALS = "ABDEFGS"  # one of a kind may be a real end, or a door
MAX_THINGS = 0.3  # as a share of the floor: more may be a second kind of wall
MAX_KINDS = 8  # more are the tiles of a game, or a code


def with_extras(maze: Maze, sheet: Sheet, extras: set[str], markers: Markers, notes: list[str]) -> Maze:
    """They are a drawn route, the two ends, or things that lie on the floor. In `maze` they are floor."""
    squares = sheet.mask(extras)
    names = " ".join(map(named, sorted(extras)[:MAX_KINDS]))
    ends = (maze.start or maze.default_start, *(maze.goals or [maze.default_goal]))
    if not names.isprintable():
        raise sheet.unknown(squares)
    if np.count_nonzero(squares) == sum(squares[y, x] for x, y in set(ends)):
        notes.append(f"took {names} for a mark on the start or the goal")
    elif is_route(squares, sheet.mask(markers.symbols), ends):
        notes.append(f"took {names} for a route drawn on the floor")
    elif are_twins(squares, maze):
        start, goal = positions_in(squares)
        notes.append(f"took {names} for the ends, in reading order")
        return replace(maze, start=start, goals=(goal,))
    elif not look_like_things(sheet, extras, maze, markers):
        raise sheet.unknown(squares)
    elif not leave_no_doubt(squares, maze):
        raise sheet.fault(first(squares), f"unknown character {{}}; {IN_THE_WAY}")
    else:
        notes.append(f"took {names} for things that lie on the floor")
    return maze


def are_twins(squares: Mask, maze: Maze) -> bool:
    """Two like marks, apart from each other, in a walled maze that has no other ends."""
    lacks_ends = not maze.start and not maze.goals and holds_border(maze.walls | squares)
    return lacks_ends and np.count_nonzero(squares) == 2 and not neighbours(squares)[squares].any()


def look_like_things(sheet: Sheet, extras: set[str], maze: Maze, markers: Markers) -> bool:
    """As opposed to other ends, portals, words or another kind of wall."""
    squares, counts = sheet.mask(extras), {symbol: sheet.counts[symbol] for symbol in extras}
    lone = [symbol for symbol in extras if counts[symbol] == 1]
    are_scores = len(lone) > 2 and all(map(str.isdigit, lone)) and not markers.start + markers.goal
    may_be_ends = set(lone) & set(RIVALS) or not (markers.are_known or are_scores if lone else markers.are_likely)
    are_portals = set(counts.values()) == {2}
    has_word = (squares[:, 1:] & squares[:, :-1] & (sheet.codes[:, 1:] != sheet.codes[:, :-1])).any()
    mend_the_border = holds_border(maze.walls | squares) and np.count_nonzero(border(squares)) > 2
    are_many = len(extras) > MAX_KINDS or squares[~maze.walls].mean() > MAX_THINGS
    return not (may_be_ends or are_portals or has_word or mend_the_border or are_many)


def leave_no_doubt(squares: Mask, maze: Maze) -> bool:
    """Whether they either make no difference to the route's length, or cannot be got round."""
    start, goals = maze.start or maze.default_start, maze.goals or (maze.default_goal,)
    walled = maze.walls | squares
    for x, y in (start, *goals):
        walled[y, x] = False
    maze = replace(maze, start=start, goals=goals)
    return solve(replace(maze, walls=walled)).length in (None, solve(maze).length)
