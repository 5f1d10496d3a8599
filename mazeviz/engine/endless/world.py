"""The endless maze as the library offers it."""

from dataclasses import dataclass
from functools import lru_cache

from mazeviz.engine.arrays import Mask, Position, Sets
from mazeviz.engine.endless.box import Box
from mazeviz.engine.endless.chunks import CHUNK, MARGIN, chunks_round, with_doors
from mazeviz.engine.endless.ground import Ground, ground_of
from mazeviz.engine.endless.plane import grown, schedule
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_SQUARES, Maze
from mazeviz.engine.search.solving import solve
from mazeviz.engine.settings import LIMITS, within
from mazeviz.engine.steps import run

FARTHEST_CELL = 10**9  # from the origin, each way. A draw tells places apart up to 2**31 squares.
FARTHEST_SQUARE = 2 * FARTHEST_CELL + 1
MAX_APART = 1000  # moves between the ends of a route, if there were no walls
SMALL = (2 * CHUNK) ** 2  # cells: the chunks round a walker


@dataclass(frozen=True)
class Journey:
    """A shortest `route` over the plane, with the start first."""

    route: list[Position]

    @property
    def length(self) -> int:
        return len(self.route) - 1


@dataclass(frozen=True)
class Endless:
    """A maze with no edge, whose floor is one region. Square (2x + i, 2y + j) belongs to cell (x, y).

    >>> Endless(seed=7).walls(-3, 1_000_000, 6, 4).shape
    (4, 6)
    """

    seed: int = 0
    depth: int = 2

    def __post_init__(self) -> None:
        for name in ("seed", "depth"):
            object.__setattr__(self, name, within(name, getattr(self, name), *LIMITS[name]))

    @property
    def steps(self) -> int:
        """How many sweeps and collapses decide the whole plane."""
        return len(schedule(self.depth)) * (self.depth + 1)

    def cells(self, x: int, y: int, width: int, height: int) -> Sets:
        """The tiles [y, x] of a window given in cells, each as a set of one."""
        return grown(_cell_window(x, y, width, height), self.seed, self.depth)

    def ground(self, x: int, y: int, width: int, height: int) -> Ground:
        """How a window given in cells came to be."""
        return run(ground_of(_cell_window(x, y, width, height), self.seed, self.depth))

    def walls(self, x: int, y: int, width: int, height: int) -> Mask:
        """The walls [y, x] of a window given in squares, with the doors open."""
        return self._walls(Box(*_square("window's corner", (x, y)), *_size(width, height, MAX_SQUARES, "squares")))

    def nearest_floor(self, position: Position) -> Position:
        """The floor square fewest moves away, ignoring walls; among equals, the first in reading order."""
        near = Box(*_square("position", position), 1, 1).widened(1)  # every wall square has floor beside it
        x, y = Maze(self._walls(near)).nearest_floor((1, 1))
        return near.x + x, near.y + y

    def solve(self, start: Position, goal: Position) -> Journey:
        """A shortest route between two floor squares."""
        start, goal = self._on_floor("start", start), self._on_floor("goal", goal)
        across, down = abs(start[0] - goal[0]), abs(start[1] - goal[1])
        if (apart := across + down) > MAX_APART:
            raise BadInput(f"the start and the goal can be at most {MAX_APART:,} squares apart, not {apart:,}")
        ends = Box(min(start[0], goal[0]), min(start[1], goal[1]), across + 1, down + 1)
        margin = 16 + apart // 4  # enough for most routes
        while True:
            box = ends.widened(margin)
            here, there = ((x - box.x, y - box.y) for x, y in (start, goal))
            route = solve(Maze(self._walls(box)), here, there).route
            # A route that left the box would spend two moves on each square of the margin.
            needed = 2 * margin if route is None else (len(route) - 1 - apart) // 2
            if route is not None and needed <= margin:
                return Journey([(x + box.x, y + box.y) for x, y in route])
            margin = needed

    def _on_floor(self, name: str, position: Position) -> Position:
        x, y = _square(name, position)
        if self._walls(Box(x, y, 1, 1)).item():
            raise BadInput(f"the {name} {x},{y} is on a wall")
        return x, y

    def _walls(self, squares: Box) -> Mask:
        chunks = chunks_round(squares.in_blocks(2))
        walls_of = _recent_walls if chunks.width * chunks.height <= SMALL else _fresh_walls
        return walls_of(chunks, self.seed, self.depth)[squares.inside(chunks.scaled(2))].copy()


def _fresh_walls(chunks: Box, seed: int, depth: int) -> Mask:
    return with_doors(grown(chunks.widened(MARGIN), seed, depth), chunks, seed)


_recent_walls = lru_cache(maxsize=16)(_fresh_walls)  # so that asking square by square does not grow a chunk each time


def _square(name: str, position: Position) -> Position:
    try:
        x, y = position
    except (TypeError, ValueError) as error:
        raise BadInput(f"the {name} must be two whole numbers, x and y, not {position!r:.60}") from error
    reach = -2 * FARTHEST_CELL, FARTHEST_SQUARE
    return within(f"x of the {name}", x, *reach), within(f"y of the {name}", y, *reach)


def _size(width: int, height: int, most: int, unit: str) -> tuple[int, int]:
    return within(f"the width in {unit}", width, 1, most), within(f"the height in {unit}", height, 1, most)


def _cell_window(x: int, y: int, width: int, height: int) -> Box:
    reach = -FARTHEST_CELL, FARTHEST_CELL
    corner = within("x in cells", x, *reach), within("y in cells", y, *reach)
    return Box(*corner, *_size(width, height, MAX_SQUARES // 2, "cells"))
