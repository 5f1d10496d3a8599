"""A grid of walls, and the markers that stand on its floor."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import index
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeviz.engine.arrays import Mask, Position, Sets
from mazeviz.engine.errors import BadInput

MAX_SQUARES = 4096  # a side, in a file
MAX_MARKERS = 10_000
MAX_COST = 255

Costs = NDArray[np.uint8]


def check_size(width: int, height: int) -> None:
    if not 0 < min(width, height) <= max(width, height) <= MAX_SQUARES:
        raise BadInput(f"a maze has 1 to {MAX_SQUARES:,} squares a side, not {max(width, height):,}")


def checked_grid(name: str, rows: ArrayLike, holding: str) -> NDArray[np.generic]:
    """`rows` as a two-dimensional array of numbers. `name` and `holding` are for the message if they are not one."""
    try:
        grid = np.asarray(rows)
    except ValueError as error:
        raise BadInput(f"the rows of {name} must be of one length") from error
    if grid.ndim != 2 or not grid.size or grid.dtype.kind not in "biuf":
        raise BadInput(f"{name} must be rows of {holding}, not {grid.dtype} in the shape {grid.shape}")
    return grid


def _grid_like(walls: Mask, name: str, rows: ArrayLike, holding: str) -> NDArray[np.generic]:
    grid = checked_grid(name, rows, holding)
    if grid.shape != walls.shape:
        raise BadInput(f"{name} must have the shape of the walls, {walls.shape}, not {grid.shape}")
    return grid


def _checked_costs(walls: Mask, rows: ArrayLike) -> Costs:
    costs: NDArray[Any] = _grid_like(walls, "costs", rows, "whole numbers")
    wrong = (costs < 1) | (costs > MAX_COST)
    if costs.dtype.kind == "f":
        wrong |= costs != np.floor(costs)
    if wrong.any():
        y, x = np.argwhere(wrong)[0]
        raise BadInput(f"a cost is a whole number from 1 to {MAX_COST}, but the square {x},{y} has {costs[y, x]}")
    return costs.astype(np.uint8, copy=False)


@dataclass(frozen=True, eq=False)
class Maze:
    """`walls[y, x]` is true for a wall. Beyond the grid is wall. `cells` are as growth left them.

    `costs[y, x]`, from 1 to 255, is what a step onto a square costs; without `costs`, every step costs 1.
    `outside[y, x]` is true for the wall squares round a shaped maze, which are drawn as background.
    """

    walls: Mask
    cells: Sets | None = None
    start: Position | None = None
    goals: tuple[Position, ...] = ()
    treasures: tuple[Position, ...] = ()
    hazards: tuple[Position, ...] = ()
    costs: Costs | None = None
    outside: Mask | None = None

    def __post_init__(self) -> None:
        walls = checked_grid("walls", self.walls, "true and false").astype(bool, copy=False)
        object.__setattr__(self, "walls", walls)
        if self.costs is not None:
            object.__setattr__(self, "costs", _checked_costs(walls, self.costs))
        if self.outside is not None:
            outside = _grid_like(walls, "outside", self.outside, "true and false").astype(bool, copy=False)
            object.__setattr__(self, "outside", outside & walls)  # a square that was made floor is inside
        if self.start is not None:
            object.__setattr__(self, "start", self.on_floor("start", [self.start])[0])
        for name in ("goals", "treasures", "hazards"):
            object.__setattr__(self, name, self.on_floor(name[:-1], getattr(self, name)))

    @property
    def size(self) -> tuple[int, int]:
        """Width and height in squares."""
        return self.walls.shape[1], self.walls.shape[0]

    @property
    def default_start(self) -> Position:
        return self.nearest_floor((0, 0))

    @property
    def default_goal(self) -> Position:
        return self.nearest_floor((self.size[0] - 1, self.size[1] - 1))

    def holds(self, position: Position) -> bool:
        return 0 <= position[0] < self.size[0] and 0 <= position[1] < self.size[1]

    def is_floor(self, position: Position) -> bool:
        return self.holds(position) and not self.walls[position[1], position[0]]

    def on_floor(self, name: str, positions: Iterable[Position]) -> tuple[Position, ...]:
        """These positions, each once, after a check that all are floor."""
        try:
            checked = tuple(dict.fromkeys((index(x), index(y)) for x, y in positions))
        except (TypeError, ValueError) as error:
            raise BadInput(f"each {name} must be two whole numbers, x and y, not {positions!r:.60}") from error
        for x, y in checked:
            if not self.holds((x, y)):
                width, height = self.size
                raise BadInput(f"the {name} {x},{y} is outside the maze of {width}x{height} squares")
            if self.walls[y, x]:
                raise BadInput(f"the {name} {x},{y} is on a wall")
        return checked

    def nearest_floor(self, position: Position) -> Position:
        """The floor square fewest moves away, ignoring walls; among equals, the first in reading order."""
        x, y = np.clip(position, 0, np.subtract(self.size, 1)).tolist()
        reach = 2
        while True:
            left, top = max(x - reach, 0), max(y - reach, 0)
            ys, xs = np.nonzero(~self.walls[top : y + reach + 1, left : x + reach + 1])
            moves = abs(xs + left - x) + abs(ys + top - y)
            if moves.size and moves.min() <= reach:
                best = moves.argmin()
                return int(xs[best]) + left, int(ys[best]) + top
            if reach > sum(self.size):
                raise BadInput("the maze has no floor")
            reach *= 2
