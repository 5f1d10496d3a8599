"""A grid of walls, and the markers that stand on its floor."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import index

import numpy as np

from mazeviz.engine.arrays import Mask, Position, Sets
from mazeviz.engine.errors import BadInput

MAX_SQUARES = 4096  # a side, in a file
MAX_MARKERS = 10_000


def check_size(width: int, height: int) -> None:
    if not 0 < min(width, height) <= max(width, height) <= MAX_SQUARES:
        raise BadInput(f"a maze has 1 to {MAX_SQUARES:,} squares a side, not {max(width, height):,}")


@dataclass(frozen=True, eq=False)
class Maze:
    """`walls[y, x]` is true for a wall. Outside the grid is wall. `cells` are as growth left them."""

    walls: Mask
    cells: Sets | None = None
    start: Position | None = None
    goals: tuple[Position, ...] = ()
    treasures: tuple[Position, ...] = ()
    hazards: tuple[Position, ...] = ()

    def __post_init__(self) -> None:
        try:
            walls = np.asarray(self.walls)
        except ValueError as error:
            raise BadInput("the rows of walls must be of one length") from error
        if walls.ndim != 2 or not walls.size or walls.dtype.kind not in "biuf":
            raise BadInput(f"walls must be rows of true and false, not {walls.dtype} in the shape {walls.shape}")
        object.__setattr__(self, "walls", walls.astype(bool, copy=False))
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
