"""What makes a plausible maze, and where its ends are if it marks none. The text and picture readers share this."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazeviz.engine.arrays import Mask, Position
from mazeviz.engine.maze import Maze
from mazeviz.files.regions import neighbours, places, regions

MAX_OPEN = 1 / 3  # a border with a larger share of floor is open ground, not a wall with gaps in it
CLOSED = 0.8  # the share of the border that an outer wall holds, gaps and all
WHOLE = 0.92  # the share that it holds if it has many gaps
CORNERS = np.ix_([0, -1], [0, -1])  # indexes the four corners of a grid


def gaps(side: Mask) -> list[int]:
    """The middle of each run of floor."""
    edges = np.flatnonzero(np.diff(side, prepend=True, append=True))
    return [int(first + last - 1) // 2 for first, last in edges.reshape(-1, 2)]


def border(grid: NDArray[Any]) -> NDArray[Any]:
    """The outermost squares, clockwise from the top left."""
    return np.concatenate([grid[0], grid[1:, -1], grid[-1, -2::-1], grid[-2:0:-1, 0]])


def holds_border(squares: Mask) -> bool:
    return min(squares.shape) > 2 and bool(border(squares).mean() >= CLOSED)


def gap_count(walls: Mask) -> int:
    ring = border(walls)
    return len(gaps(np.roll(ring, -ring.argmax())))


def border_gaps(walls: Mask) -> list[list[Position]]:
    """The squares of each gap, all in reading order. A gap may turn a corner."""
    ring = border(walls)
    if min(walls.shape) < 3 or 1 - ring.mean() > MAX_OPEN:
        return []
    ys, xs = (border(axis).tolist() for axis in np.broadcast_arrays(*np.indices(walls.shape, sparse=True)))
    runs: list[list[Position]] = [[]]
    for at in np.roll(np.arange(len(ring)), -ring.argmax()):  # from a wall, so that no gap is cut in two
        if not ring[at]:
            runs[-1].append((xs[at], ys[at]))
        elif runs[-1]:
            runs.append([])
    found = [sorted(run, key=reading_order) for run in runs if run]
    return sorted(found, key=lambda gap: reading_order(gap[0]))


def reading_order(square: Position) -> tuple[int, int]:
    return square[1], square[0]


def doorstep(gap: list[Position], walls: Mask) -> Position:
    """The square that stands for a gap: its middle, or the corner of the maze that it takes in."""
    height, width = walls.shape
    corners = [(x, y) for x, y in gap if x in (0, width - 1) and y in (0, height - 1)]
    return corners[0] if len(corners) == 1 else gap[(len(gap) - 1) // 2]


def beside(outside: Mask) -> Mask:
    """The squares next to the outside, which goes on beyond the rectangle."""
    return neighbours(np.pad(outside, 1, constant_values=True))[1:-1, 1:-1] > 0


def free_gaps(maze: Maze, outside: Mask | None = None) -> list[Position]:
    """A square for each gap in the outer wall that holds no end; none if a whole side is open.

    `outside` are the wall squares beyond an outline that is no rectangle.
    """
    if outside is not None and outside.any():
        found = places(regions(beside(outside) & ~maze.walls)[0])
    else:
        found = border_gaps(maze.walls)
    if any(len(gap) >= min(maze.size) - 1 for gap in found):
        return []
    marked = {maze.start, *maze.goals}
    return [doorstep(gap, maze.walls) for gap in found if marked.isdisjoint(gap)]


def has_route(maze: Maze) -> bool:
    """Whether the start is joined to a goal, with the defaults for ends that are not marked."""
    labels, _ = regions(~maze.walls)
    x, y = maze.start or maze.default_start
    return any(labels[goal[::-1]] == labels[y, x] for goal in maze.goals or [maze.default_goal])


def with_gaps(maze: Maze, free: list[Position]) -> Maze:
    """The gaps are the ends that are not marked, if there is just one for each."""
    if not free or len(free) != (not maze.start) + (not maze.goals):
        return maze
    return replace(maze, start=maze.start or free[0], goals=maze.goals or (free[-1],))


def entrances(walls: Mask) -> tuple[Position | None, Position | None]:
    """The start and goal of a picture: the only two gaps in its border, or else those in its top and bottom rows."""
    if len(found := free_gaps(Maze(walls))) == 2:
        return found[0], found[1]
    height, width = walls.shape
    top, bottom = ([(x, y) for x in gaps(walls[y]) if walls[y].mean() > 0.5] for y in (0, height - 1))
    # Where a side is open, its floor runs into the corners without being an entrance.
    top, bottom = ([gap for gap in row if 0 < gap[0] < width - 1] or row for row in (top, bottom))
    return top[0] if len(top) == 1 else None, bottom[0] if len(bottom) == 1 else None


def is_closed(walls: Mask) -> bool:
    return holds_border(walls) and bool(border(walls).mean() >= WHOLE or gap_count(walls) <= 2)


def narrow_share(floor: Mask) -> float:
    """The share of the floor that is in no open patch of 2×2."""
    patches = np.pad(floor[1:, 1:] & floor[1:, :-1] & floor[:-1, 1:] & floor[:-1, :-1], 1)
    wide = patches[1:, 1:] | patches[1:, :-1] | patches[:-1, 1:] | patches[:-1, :-1]
    return 1 - int(np.count_nonzero(wide)) / max(int(np.count_nonzero(floor)), 1)
