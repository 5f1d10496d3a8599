"""The show: everything that the user chose. It never changes, so undo is a list of shows."""

import random
from dataclasses import dataclass, field, replace

import numpy as np

from mazeviz.engine.arrays import Mask, Position
from mazeviz.engine.growth.field import adjust
from mazeviz.engine.growth.rounds import first_tile
from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import Settings
from mazeviz.playback.story import STORY, Stop


def fresh_seed() -> int:
    """Short enough to read out. A first tile with no wall towards the field would make a dull opening."""
    while True:
        seed = random.randrange(1, 10_000)
        if np.count_nonzero(adjust(np.pad(first_tile(Settings(seed=seed))[None], (0, 1)))) > 1:
            return seed


@dataclass(frozen=True)
class Show:
    """A maze grows from `settings`, or else is just `base`, from a file called `name`.

    `flipped` are the squares that the user turned from wall to floor or back.
    """

    settings: Settings | None = None
    base: Maze | None = None
    name: str = ""
    flipped: frozenset[Position] = frozenset()
    start: Position | None = None
    goals: tuple[Position, ...] = ()
    treasures: tuple[Position, ...] = ()
    hazards: tuple[Position, ...] = ()
    rule: str = "shortest"
    stops: tuple[Stop, ...] = field(default=STORY, repr=False)

    @classmethod
    def of(cls, maze: Maze, name: str) -> "Show":
        return cls(None, maze, name, frozenset(), maze.start, maze.goals, maze.treasures, maze.hazards)

    @property
    def label(self) -> str:
        return f"seed {self.settings.seed}" if self.settings else self.name

    @property
    def source(self) -> object:
        """Equal for shows that are work on the same maze."""
        return replace(self.settings, picks=()) if self.settings else self.base

    @property
    def size(self) -> tuple[int, int]:
        """In squares."""
        if self.settings:
            return 2 * self.settings.width + 2, 2 * self.settings.height + 2
        assert self.base
        return self.base.size

    @property
    def untouched(self) -> "Show":
        """The show as it was before the user did anything."""
        if self.settings:
            return Show(replace(self.settings, picks=()), self.base, rule=self.rule)
        assert self.base
        return replace(Show.of(self.base, self.name), rule=self.rule)

    def walls(self, base: Maze) -> Mask:
        if not self.flipped:
            return base.walls
        walls = base.walls.copy()
        x, y = np.array(list(self.flipped)).T
        walls[y, x] ^= True
        return walls

    def maze(self, walls: Mask | None = None) -> Maze:
        """The markers on these walls, or on the show's own edited base."""
        if walls is None:
            assert self.base
            walls = self.walls(self.base)
        start = self.start or Maze(walls).default_start
        return Maze(walls, None, start, self.goals, self.treasures, self.hazards)
