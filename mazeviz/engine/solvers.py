"""The table of solvers, and the task that one is given. A row is a solver in the library, the CLI and the window."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Number
from typing import Self, cast

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.best_first import Priority
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.engine.search_tree import Tree

RULES = ("shortest", "safe", "collect")
MAX_TREASURES = 12  # under `collect`, where the work doubles with each one
Goals = Position | Sequence[Position]
QUEUE, STACK, PRIORITY_QUEUE = "queue", "stack", "priority queue"


@dataclass(frozen=True)
class Solver:
    """`frontier` names its data structure, and `takes` the square that it takes from there next."""

    title: str
    frontier: str
    takes: str
    about: str  # for a newcomer
    priority: Priority | None = None  # None for a search by layers
    uses_costs: bool = False
    optimal: bool = False  # whether its route is always a cheapest one or, if it ignores costs, a shortest one

    @property
    def is_breadth_first(self) -> bool:
        return self.priority is None and not self.uses_costs


SOLVERS = {
    "bfs": Solver(
        "Breadth-first",
        QUEUE,
        "the oldest",
        "It spreads evenly, so it reaches every square in the fewest steps.",
        optimal=True,
    ),
    "dfs": Solver(
        "Depth-first",
        STACK,
        "the newest",
        "It follows one way as far as it can, and turns back only at a dead end.",
        Priority(g=0, h=0),
    ),
    "astar": Solver(
        "A*",
        PRIORITY_QUEUE,
        "the least cost + guess",
        "It adds the cost so far to a guess at the rest, so it leans towards the goal.",
        Priority(g=1, h=1),
        uses_costs=True,
        optimal=True,
    ),
    "greedy": Solver(
        "Greedy",
        PRIORITY_QUEUE,
        "the least guess",
        "It heads for the goal as the crow flies, and forgets how far it has come.",
        Priority(g=0, h=1),
    ),
    "dijkstra": Solver(
        "Dijkstra",
        PRIORITY_QUEUE,
        "the least cost so far",
        "It always goes on from the cheapest square so far, so costly ground slows it down.",
        uses_costs=True,
        optimal=True,
    ),
}


def default_solver(*, has_costs: bool, rule: str = "shortest") -> str:
    return "dijkstra" if has_costs and rule != "collect" else "bfs"


def counts_routes(rule: str, solver: str) -> bool:
    """Only breadth-first search sees all shortest routes, and a walk past treasures is not one of them."""
    return SOLVERS[solver].is_breadth_first and rule != "collect"


def check_rule(rule: str, solver: str, treasures: int) -> None:
    if rule not in RULES:
        raise BadInput(f"the route rule must be one of {', '.join(RULES)}, not {rule!r}")
    if solver not in SOLVERS:
        raise BadInput(f"the solver must be one of {', '.join(SOLVERS)}, not {solver!r}")
    if rule == "collect" and not SOLVERS[solver].is_breadth_first:
        raise BadInput(f"collect needs the solver bfs, not {solver}")
    if rule == "collect" and treasures > MAX_TREASURES:
        raise BadInput(f"collect takes at most {MAX_TREASURES} treasures, not {treasures}")


@dataclass(frozen=True)
class Task:
    """What a search is asked to do. `solver` is a key of `SOLVERS`, and `algorithm` is its row."""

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
        solver: str | None = None,
    ) -> Self:
        """A checked task. The maze's own ends, or else the defaults, stand in for whatever is not given."""
        if start is None:
            start = maze.start or maze.default_start
        if goal is None or not len(goal):
            goal = maze.goals or maze.default_goal
        if solver is None:
            solver = default_solver(has_costs=maze.costs is not None, rule=rule)
        goals = cast(Sequence[Position], [goal] if isinstance(goal[0], Number) else goal)
        check_rule(rule, solver, len(maze.treasures))
        return cls(maze, maze.on_floor("start", [start])[0], maze.on_floor("goal", goals), rule, solver)

    @property
    def algorithm(self) -> Solver:
        return SOLVERS[self.solver]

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

    @property
    def weighted(self) -> bool:
        """Whether the search adds up costs. If not, its cost so far is the number of moves."""
        return self.algorithm.uses_costs and self.maze.costs is not None

    def heuristic(self, square: Position) -> int:
        """The moves to the nearest goal if there were no walls."""
        return min(abs(x - square[0]) + abs(y - square[1]) for x, y in self.goals)

    def cost_of(self, path: Ints) -> int:
        """The cost of a path given as rows of x, y, whether or not the solver heeds costs. The first square is free."""
        costs = self.maze.costs
        return len(path) - 1 if costs is None else int(costs[path[1:, 1], path[1:, 0]].sum())

    def new_tree(self) -> Tree:
        return Tree(self.maze.walls, self.start, self.blocked, self.maze.costs if self.weighted else None)
