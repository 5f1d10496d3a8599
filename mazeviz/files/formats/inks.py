"""The colours and marks of the exports. The picture reader knows our own pictures by them."""

from collections.abc import Iterable, Sequence

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.maze import Maze
from mazeviz.engine.terrain import MUD, WATER

# All but the walls are light, so that any reader that splits dark from light finds the same floor.
PAPER = "#ffffff"  # floor, or the background of a shaped maze
SHAPE_FLOOR = "#fff0cf"
BLOCK_WALL = "#000000"
STROKE_WALL = "#1f2c4c"
RULE = "#d3d7e0"
MARKS = {"route": "#ffb020", "treasure": "#ffe94d", "hazard": "#ff7a7a", "goal": "#5cb8ff", "start": "#4cd97b"}

HIGH_COST = 10  # this cost and all above it share a colour
COSTS = {
    2: "#d9e6a8", MUD: "#dbb68c", 4: "#f5c6d6", 5: "#a9c48f", 6: "#d8b4f0", 7: "#9fe3d4", 8: "#a9a6e8",
    WATER: "#b4d8fa", HIGH_COST: "#a8a8a8",
}  # fmt: skip
PATTERN = "#6f7585"

GROUNDS = (PAPER, SHAPE_FLOOR, *COSTS.values())  # from 2 on, the index is the cost
MAX_BORDER_FLOOR = 0.2  # a board with a larger share of floor along its edges is open


def grounds(maze: Maze) -> Ints:
    """For each square, the index of its colour in GROUNDS. Walls stand on plain floor."""
    ground = np.zeros(maze.walls.shape, np.uint8)
    if maze.outside is not None and maze.outside.any():
        ground[~maze.outside] = GROUNDS.index(SHAPE_FLOOR)
    if maze.costs is not None:
        np.copyto(ground, np.minimum(maze.costs, HIGH_COST), where=(maze.costs > 1) & ~maze.walls)
    return ground


def is_ruled(maze: Maze) -> bool:
    """An open board shows its grid, since it has too few walls to count squares by."""
    walls = maze.walls
    edges = np.concatenate([walls[0], walls[-1], walls[:, 0], walls[:, -1]])
    return bool(1 - edges.mean() > MAX_BORDER_FLOOR)


def mark(grid: Ints, maze: Maze, route: Sequence[Position], values: Iterable[int]) -> None:
    """`values` are for the route, treasures, hazards, goals and start. Later ones cover earlier ones."""
    start = [maze.start] if maze.start else []
    for value, squares in zip(values, (route, maze.treasures, maze.hazards, maze.goals, start), strict=True):
        x, y = np.array(squares, int).reshape(-1, 2).T
        grid[y, x] = value
