"""The show: everything that the user chose. It never changes, so undo is a list of shows."""

import random
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np

from mazeviz.engine.arrays import Mask, Picture, Position
from mazeviz.engine.growth.field import adjust
from mazeviz.engine.growth.rounds import first_tile
from mazeviz.engine.maze import Maze
from mazeviz.engine.search.task import counts_routes
from mazeviz.engine.settings import Settings
from mazeviz.playback.story import STORY, Stop


def fresh_seed() -> int:
    """Short enough to read out. A first tile with no wall towards the field would make a dull opening."""
    while True:
        seed = random.randrange(1, 10_000)
        if np.count_nonzero(adjust(np.pad(first_tile(Settings(seed=seed))[None], (0, 1)))) > 1:
            return seed


class Edit(NamedTuple):
    """These squares are wall, or else floor, whatever the maze has there."""

    wall: bool
    squares: tuple[Position, ...]


@dataclass(frozen=True)
class Show:
    """A maze grows from the settings in `origin`, or else `origin` is the maze itself, from a file called `name`."""

    origin: Settings | Maze
    name: str = ""
    edits: tuple[Edit, ...] = ()
    start: Position | None = None
    goals: tuple[Position, ...] = ()
    treasures: tuple[Position, ...] = ()
    hazards: tuple[Position, ...] = ()
    rule: str = "shortest"
    solver: str = "bfs"
    compare: str = ""
    stops: tuple[Stop, ...] = field(default=STORY, repr=False)
    picture: Picture | None = field(default=None, compare=False, repr=False)  # that the maze was read from

    @classmethod
    def of(cls, maze: Maze, name: str, picture: Picture | None = None) -> Self:
        return cls(maze, name, (), maze.start, maze.goals, maze.treasures, maze.hazards, picture=picture)

    @property
    def settings(self) -> Settings | None:
        return self.origin if isinstance(self.origin, Settings) else None

    @property
    def label(self) -> str:
        return f"seed {self.settings.seed}" if self.settings else self.name

    @property
    def size(self) -> tuple[int, int]:
        """In squares."""
        if isinstance(self.origin, Maze):
            return self.origin.size
        return 2 * self.origin.width + 2, 2 * self.origin.height + 2

    @property
    def counts_routes(self) -> bool:
        return counts_routes(self.rule, self.solver)

    @property
    def handiwork(self) -> tuple[tuple[object, ...], ...]:
        """What takes more than a click to make again, kind by kind."""
        picks = self.settings.picks if self.settings else ()
        stops = tuple(stop for stop in self.stops if stop not in STORY)
        return picks, self.edits, self.treasures, self.hazards, self.goals if self.goals[1:] else (), stops

    def lacks(self, other: "Show") -> bool:
        """Whether some of the other show's handiwork is not in this one."""
        pairs = zip(self.handiwork, other.handiwork, strict=True)
        return any(ours[: len(theirs)] != theirs and not set(ours) >= set(theirs) for ours, theirs in pairs)

    def walls(self, base: Maze) -> Mask:
        """The finished maze's, with the edits."""
        if not self.edits:
            return base.walls
        walls = base.walls.copy()
        for edit in self.edits:
            x, y = zip(*edit.squares, strict=True)
            walls[y, x] = edit.wall
        if walls.all():  # a pick has covered the only floor that the edits had left
            walls[base.default_start[::-1]] = False
        return walls

    def fitted(self, walls: Mask) -> Self:
        """Without the markers that these walls cover, as they may after a pick."""

        def on_floor(squares: tuple[Position, ...]) -> tuple[Position, ...]:
            return tuple((x, y) for x, y in squares if not walls[y, x])

        start = self.start if self.start and on_floor((self.start,)) else None
        goals, treasures, hazards = map(on_floor, (self.goals, self.treasures, self.hazards))
        return replace(self, start=start, goals=goals, treasures=treasures, hazards=hazards)

    def maze(self, walls: Mask) -> Maze:
        """The markers on these walls."""
        start = self.start or Maze(walls).default_start
        return Maze(walls, None, start, self.goals, self.treasures, self.hazards)
