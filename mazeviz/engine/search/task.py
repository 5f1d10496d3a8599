"""What a search is asked to do."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Number
from typing import Self, cast

from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.engine.search.ranked import Rank
from mazeviz.engine.search.solvers import SOLVERS
from mazeviz.engine.search.tree import Tree

RULES = ("shortest", "safe", "collect")
MAX_TREASURES = 12  # under `collect`, where the work doubles with each one
Goals = Position | Sequence[Position]


@dataclass(frozen=True)
class Task:
    maze: Maze
    start: Position
    goals: tuple[Position, ...]
    rule: str = "shortest"
    solver: str = "bfs"

    @classmethod
    def of(
        cls,
        maze: Maze,
        start: Position | None = None,
        goal: Goals | None = None,
        rule: str = "shortest",
        solver: str = "bfs",
    ) -> Self:
        """Checked, with the maze's own ends or its defaults for those not given."""
        if start is None:
            start = maze.start or maze.default_start
        if goal is None or not len(goal):
            goal = maze.goals or maze.default_goal
        goals = cast(Sequence[Position], [goal] if isinstance(goal[0], Number) else goal)
        check_rule(rule, solver, len(maze.treasures))
        return cls(maze, maze.on_floor("start", [start])[0], maze.on_floor("goal", goals), rule, solver)

    @property
    def rank(self) -> Rank | None:
        return SOLVERS[self.solver].rank

    @property
    def blocked(self) -> tuple[Position, ...]:
        """The squares that count as walls under this rule."""
        return () if self.rule == "shortest" else self.maze.hazards

    @property
    def wanted(self) -> tuple[Position, ...]:
        """The squares that the route must pass."""
        return self.maze.treasures if self.rule == "collect" else ()

    @property
    def counts_routes(self) -> bool:
        return counts_routes(self.rule, self.solver)

    def moves_left(self, square: Position) -> int:
        """To the nearest goal, if there were no walls."""
        return min(abs(x - square[0]) + abs(y - square[1]) for x, y in self.goals)

    def plant(self) -> Tree:
        return Tree(self.maze.walls, self.start, self.blocked)


def counts_routes(rule: str, solver: str) -> bool:
    """Only breadth-first search sees all shortest routes, and a walk past treasures is not one of them."""
    return not SOLVERS[solver].rank and rule != "collect"


def check_rule(rule: str, solver: str, treasures: int) -> None:
    if rule not in RULES:
        raise BadInput(f"the route rule must be one of {', '.join(RULES)}, not {rule!r}")
    if solver not in SOLVERS:
        raise BadInput(f"the solver must be one of {', '.join(SOLVERS)}, not {solver!r}")
    if rule == "collect" and SOLVERS[solver].rank:
        raise BadInput(f"collect needs the solver bfs, not {solver}")
    if rule == "collect" and treasures > MAX_TREASURES:
        raise BadInput(f"collect takes at most {MAX_TREASURES} treasures, not {treasures}")
