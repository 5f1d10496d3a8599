"""A chapter: everything that the user chose for one maze. It never changes, so an edit makes a new one."""

import random
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from mazeviz.engine.arrays import Mask, Picture, Position
from mazeviz.engine.endless import FARTHEST_CELL, Endless
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_SQUARES, Costs, Maze, check_size
from mazeviz.engine.sample import Sample, name_of
from mazeviz.engine.settings import Pick, Settings, within
from mazeviz.engine.shape import Shape
from mazeviz.engine.solvers import SolverChoice, counts_routes
from mazeviz.engine.terrain import terrain
from mazeviz.engine.tile_rule import adjust, first_tile
from mazeviz.engine.weights import EVEN, WEIGHT_NAMES, Weights, format_weights
from mazeviz.model.stop import Stop
from mazeviz.model.walk import Walk

if TYPE_CHECKING:  # it is slow to import, and most shows have no use for it
    from mazeviz.usercode.script import Script
    from mazeviz.usercode.solver import UserSolver

REACH = 2 * FARTHEST_CELL  # squares from the origin, each way


@dataclass(frozen=True)
class Plane:
    seed: int
    depth: int = 2
    at: Position = (0, 0)  # the course begins on the floor nearest to this
    weights: Weights = EVEN

    def __post_init__(self) -> None:
        for name, value in zip("xy", self.at, strict=True):
            within(f"a position's {name}", value, -REACH, REACH)
        object.__setattr__(self, "weights", self.world.weights)  # Endless checks the other fields

    @property
    def world(self) -> Endless:
        return Endless(self.seed, self.depth, self.weights)


def within_reach(square: Position) -> Position:
    """The nearest square at which a course or a search on the plane may begin."""
    return min(max(square[0], -REACH), REACH), min(max(square[1], -REACH), REACH)


def parse_position(text: str) -> Position:
    """As somebody typed it.

    >>> parse_position("120, -40"), parse_position("5 7")
    ((120, -40), (5, 7))
    """
    if not (
        found := re.fullmatch(
            r"\s*\(?([+-]?[0-9]{1,20})\s*[,; ]\s*([+-]?[0-9]{1,20})\)?\s*", text.replace("\N{MINUS SIGN}", "-")
        )
    ):
        raise BadInput(f"a position is two whole numbers, such as 120,-40, not {text!r:.40}")
    return int(found[1]), int(found[2])


def fresh_seed() -> int:
    """A random seed, short enough to read out. A first tile with no wall towards the field would be a dull start."""
    while True:
        seed = random.randrange(1, 10_000)
        if np.count_nonzero(adjust(np.pad(first_tile(Settings(seed=seed))[None], (0, 1)))) > 1:
            return seed


class WallEdit(NamedTuple):
    """These squares are wall, or else floor, whatever the maze has there."""

    wall: bool
    squares: tuple[Position, ...]


class CostEdit(NamedTuple):
    """These squares were painted with one cost."""

    cost: int
    squares: tuple[Position, ...]


class CostSources(NamedTuple):
    """All that the costs of a chapter depend on. Later sources lie over earlier ones."""

    size: tuple[int, int]
    file_maze: Maze | None  # if its file gave costs
    terrain_seed: int | None
    painted: tuple[CostEdit, ...]


@lru_cache(2)  # every board of a comparison asks, after every edit
def costs_of(sources: CostSources) -> Costs | None:
    """The cost of each square, or None if every square costs 1."""
    if not sources.file_maze and sources.terrain_seed is None and not sources.painted:
        return None
    costs = np.ones(sources.size[::-1], np.uint8)
    if sources.file_maze:
        costs[:] = sources.file_maze.costs
    if sources.terrain_seed is not None:
        np.maximum(costs, terrain(sources.terrain_seed, sources.size), out=costs)
    for edit in sources.painted:
        x, y = zip(*edit.squares, strict=True)
        costs[y, x] = edit.cost
    return costs if costs.max() > 1 else None


class UserEdits(NamedTuple):
    """What takes more than a click to make again."""

    picks: tuple[Pick, ...]
    edits: tuple[WallEdit, ...]
    treasures: tuple[Position, ...]
    hazards: tuple[Position, ...]
    goals: tuple[Position, ...]
    stops: tuple[Stop, ...]
    titles: tuple[str, ...]
    painted: tuple[CostEdit, ...]
    file_mazes: tuple[Maze, ...]  # a pasted one exists nowhere else
    shapes: tuple[Shape, ...]
    weights: tuple[Weights, ...]  # that were set by hand
    samples: tuple[Sample, ...]  # that were drawn, or read from a file
    scripts: tuple["Script", ...]  # that came with a saved show, and have no file


@dataclass(frozen=True)
class Chapter:
    """`origin` is the settings that a maze grows from, the endless plane, or the maze of a file called `name`.

    A maze that grows in a shape has its words, or its picture's file, as its `name`.
    """

    origin: Settings | Maze | Plane
    name: str = ""
    edits: tuple[WallEdit, ...] = ()
    start: Position | None = None
    goals: tuple[Position, ...] = ()
    treasures: tuple[Position, ...] = ()
    hazards: tuple[Position, ...] = ()
    rule: str = "shortest"
    solver: str = "bfs"  # a key of `SOLVERS`, or the name of one of `user_solvers`
    title: str = ""  # as a chapter
    compare: str = ""  # what is compared, if anything
    terrain_seed: int | None = None  # lays patches of mud and water
    painted: tuple[CostEdit, ...] = ()
    takes_default_goal: bool = False  # while it has no goals of its own
    user_solvers: tuple["UserSolver", ...] = field(default=(), repr=False)  # that it, its race or its stops may name
    stops: tuple[Stop, ...] = field(default=(), repr=False)
    walk: Walk | None = field(default=None, compare=False, repr=False)
    picture: Picture | None = field(default=None, compare=False, repr=False)  # that the maze was read from
    source: object = field(default=None, compare=False, repr=False)  # its file's data, for the preview; never saved

    @classmethod
    def of(cls, maze: Maze, name: str, picture: Picture | None = None) -> Self:
        return cls(maze, name, (), maze.start, maze.goals, maze.treasures, maze.hazards, picture=picture)

    @classmethod
    def blank(cls, width: int, height: int) -> Self:
        """A board of floor alone, in squares, with its ends on the middle row."""
        check_size(width, height)
        inset, row = min(1, (width - 1) // 3), (height - 1) // 2
        start, goal = ((inset, row), (width - 1 - inset, row)) if width > 1 else ((0, 0), (0, height - 1))
        return cls(Maze(np.zeros((height, width), bool)), f"blank {width}x{height}", start=start, goals=(goal,))

    @property
    def settings(self) -> Settings | None:
        return self.origin if isinstance(self.origin, Settings) else None

    @property
    def plane(self) -> Plane | None:
        return self.origin if isinstance(self.origin, Plane) else None

    @property
    def grown(self) -> Settings | Plane | None:
        """What its maze grows from, if it grows."""
        return None if isinstance(self.origin, Maze) else self.origin

    def settings_after(self, earlier: Settings) -> Settings:
        """The settings for the next maze: this chapter's own, and `earlier` ones where it has none."""
        if plane := self.plane:
            return earlier.with_sample(None, seed=plane.seed, depth=plane.depth, weights=plane.weights)
        settings = self.settings or earlier
        return replace(settings, picks=()) if settings.picks else settings

    @property
    def dimensions(self) -> str:
        if self.settings:
            return f"{self.settings.width}×{self.settings.height}"
        return "endless" if self.plane else "{}×{} squares".format(*self.size)

    @property
    def file_stem(self) -> str:
        if self.settings and self.name:
            return self.name.lower()
        return Path(self.name).stem if self.name else f"endless {self.label}" if self.plane else self.label

    @property
    def full_label(self) -> str:
        """The label, after the names of the shape and the sample if there are any."""
        if not self.settings:
            return self.label
        sample = (name_of(self.settings.sample) or "your sample") if self.settings.sample else ""
        return ", ".join(filter(None, (self.name, sample, self.label)))

    @property
    def label(self) -> str:
        if isinstance(self.origin, Maze) or (self.plane and self.name):
            return self.name
        return f"seed {self.origin.seed}"

    @property
    def size(self) -> tuple[int, int]:
        """In squares. Of the endless maze, only so much is ever at hand."""
        if isinstance(self.origin, Plane):
            return MAX_SQUARES, MAX_SQUARES
        if isinstance(self.origin, Maze):
            return self.origin.size
        return 2 * self.origin.width + 2, 2 * self.origin.height + 2

    def nearest(self, square: Position) -> Position:
        """The square itself if the maze has it, or else the nearest that it has."""
        if self.plane:
            return within_reach(square)
        return min(max(square[0], 0), self.size[0] - 1), min(max(square[1], 0), self.size[1] - 1)

    @property
    def has_goal(self) -> bool:
        """A comparison takes the default one until the user picks another."""
        return bool(self.goals or self.compare or self.takes_default_goal)

    @property
    def lacks_goal(self) -> bool:
        """Whether a search of it would need the default goal, which the endless maze has not."""
        return not (self.goals or self.plane)

    @property
    def user_solver(self) -> "UserSolver | None":
        """The chapter's solver, if the user wrote it."""
        return next((each for each in self.user_solvers if each.title == self.solver), None)

    @property
    def solver_choice(self) -> SolverChoice:
        """The chapter's solver, in the form that a `Task` takes."""
        return self.user_solver or self.solver

    @property
    def counts_routes(self) -> bool:
        return counts_routes(self.rule, self.solver_choice) and not self.compare

    @property
    def is_blank(self) -> bool:
        """Whether it began as a blank board."""
        return isinstance(self.origin, Maze) and self.origin.costs is None and not self.origin.walls.any()

    @property
    def marker_count(self) -> int:
        return len(self.goals) + len(self.treasures) + len(self.hazards)

    @property
    def own_sample(self) -> Sample | None:
        """The one that its maze grows from, unless that is built in."""
        sample = self.settings.sample if self.settings else None
        return sample if sample and not name_of(sample) else None

    @property
    def user_edits(self) -> UserEdits:
        weights = self.grown.weights if self.grown else EVEN
        return UserEdits(
            picks=self.settings.picks if self.settings else (),
            edits=self.edits,
            treasures=self.treasures,
            hazards=self.hazards,
            goals=self.goals if len(self.goals) > 1 else (),
            stops=self.stops,
            titles=(self.title,) if self.title else (),
            painted=self.painted,
            file_mazes=(self.origin,) if isinstance(self.origin, Maze) else (),
            shapes=(self.settings.shape,) if self.settings and self.settings.shape else (),
            weights=() if format_weights(weights) in WEIGHT_NAMES else (weights,),
            samples=(self.own_sample,) if self.own_sample else (),
            scripts=tuple(solver.script for solver in self.user_solvers if not solver.script.path),
        )

    def drops_work_of(self, other: "Chapter") -> bool:
        """Whether the other chapter has a walk or some edits that this one has not."""
        if other.walk and not self.walk:
            return True
        pairs = zip(self.user_edits, other.user_edits, strict=True)
        return any(ours[: len(theirs)] != theirs and Counter(theirs) - Counter(ours) for ours, theirs in pairs)

    def without_growth(self, maze: Maze) -> Self:
        """With a saved maze in place of settings that no longer grow it."""
        return replace(self, origin=maze, name=self.label, compare="")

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
        """On walls that may cover its markers, as after a pick: the ends move to floor, and other markers go."""
        ends = [*filter(None, [self.start]), *self.goals]
        moved = self.snapped(walls) if any(walls[y, x] for x, y in ends) else self
        taken = {moved.start, *moved.goals} - set(ends)

        def uncovered(squares: tuple[Position, ...]) -> tuple[Position, ...]:
            return tuple((x, y) for x, y in squares if not walls[y, x] and (x, y) not in taken)

        return replace(moved, treasures=uncovered(self.treasures), hazards=uncovered(self.hazards))

    def snapped(self, walls: Mask) -> Self:
        """With its ends on the nearest floor of another maze."""
        nearest = Maze(walls).nearest_floor
        return replace(
            self, start=self.start and nearest(self.start), goals=tuple(dict.fromkeys(map(nearest, self.goals)))
        )

    @property
    def costs_key(self) -> CostSources:
        file_maze = self.origin if isinstance(self.origin, Maze) and self.origin.costs is not None else None
        return CostSources(self.size, file_maze, self.terrain_seed, self.painted)

    @property
    def costs(self) -> Costs | None:
        return costs_of(self.costs_key)

    def maze(self, walls: Mask, outside: Mask | None = None) -> Maze:
        """The chapter's markers and costs on these walls."""
        start = self.start or Maze(walls).default_start
        return Maze(walls, None, start, self.goals, self.treasures, self.hazards, self.costs, outside)
