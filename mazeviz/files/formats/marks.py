"""The route and markers of a maze, for the formats that have one value for each square."""

from collections.abc import Iterable, Sequence

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.maze import Maze


def mark(grid: Ints, maze: Maze, route: Sequence[Position], values: Iterable[int]) -> None:
    """`values` are for the route, treasures, hazards, goals and start. Later ones cover earlier ones."""
    start = [maze.start] if maze.start else []
    for value, squares in zip(values, (route, maze.treasures, maze.hazards, maze.goals, start), strict=True):
        x, y = np.array(squares, int).reshape(-1, 2).T
        grid[y, x] = value
