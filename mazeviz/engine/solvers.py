"""The table of solvers, and the task that one is given. A row is a solver in the library, the CLI and the window."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from numbers import Number
from typing import Self, cast

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.best_first import Priority, best_first
from mazeviz.engine.bfs import first_goal, layers_to, marker_penalties
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.engine.search_tree import Tree, trace
from mazeviz.engine.steps import Pausing

RULES = ("shortest", "safe", "collect")
MAX_TREASURES = 12  # under `collect`, where the work doubles with each one
Goals = Position | Sequence[Position]
QUEUE, STACK, PRIORITY_QUEUE = "queue", "stack", "priority queue"


@dataclass(frozen=True)
class Solver:
    """Whoever searches. It records its expansions and their parents in a tree, and then gives a route.

    That is enough to play and draw a search. The window also shows whatever a solver tells of its workings.
    """

    title: str
    about: str  # for a newcomer
    frontier: str = ""  # its data structure, if the order in which it takes squares is known
    priority: Priority | None = None  # if it ranks squares by one
    uses_costs: bool = False
    optimal: bool = False  # whether its route is always a cheapest one or, if it ignores costs, a shortest one

    def __str__(self) -> str:
        return self.title

    def spread(self, task: "Task", tree: Tree, goals: Sequence[Position]) -> Iterator[object]:
        """Add each square to the tree as it is expanded, until one of these goals is there. Yields now and then."""
        raise NotImplementedError

    def route(self, task: "Task", tree: Tree) -> Pausing[tuple[int, Ints]]:
        """How many of the tree's squares the task needed, and the indices of the route, or none."""
        raise NotImplementedError

    @property
    def by_layers(self) -> bool:
        """Whether each batch of its tree is all the squares with one cost so far."""
        return False

    @property
    def is_breadth_first(self) -> bool:
        return self.by_layers and not self.uses_costs

    def explain(self, task: "Task", square: Position, cost_so_far: int) -> str:
        """A sentence on a square's priority."""
        return ""


@dataclass(frozen=True, kw_only=True)
class BuiltInSolver(Solver):
    """Best-first search by its `priority`; or with none, a search by layers, which without goals goes everywhere."""

    takes: str  # which square of the frontier

    def spread(self, task: "Task", tree: Tree, goals: Sequence[Position]) -> Iterator[object]:
        if self.priority:
            return best_first(tree, goals, self.priority)
        penalties = marker_penalties(tree, task.maze) if self.is_breadth_first else None
        return layers_to(tree, goals, task.wanted, penalties)

    def route(self, task: "Task", tree: Tree) -> Pausing[tuple[int, Ints]]:
        if self.priority:
            arrived = tree.size and tree.position(tree.order[tree.size - 1]) in task.goals
            turn = tree.size - 1 if arrived else None
        else:
            turn = first_goal(tree, task.goals)
        if turn is None:
            return tree.size, np.empty(0, np.int32)
        indices = yield from trace(tree.came_from_bytes, tree.to_parent, tree.root, int(tree.order[turn]))
        return turn + 1, indices

    @property
    def by_layers(self) -> bool:
        return self.priority is None

    def explain(self, task: "Task", square: Position, cost_so_far: int) -> str:
        priority, guess = self.priority, task.heuristic(square)
        if not priority or not priority.h:
            return f"Its priority is its cost so far, {cost_so_far:,}." if task.weighted else ""
        if not priority.g:
            return f"Its priority is the {guess:,} left with no walls."
        total = priority.spelt_out(cost_so_far, guess)
        return f"Its priority is {total}: the cost so far, and the steps left with no walls."


SOLVERS = {
    "bfs": BuiltInSolver(
        "Breadth-first",
        "It spreads evenly, so it reaches every square in the fewest steps.",
        QUEUE,
        takes="the oldest",
        optimal=True,
    ),
    "dfs": BuiltInSolver(
        "Depth-first",
        "It follows one way as far as it can, and turns back only at a dead end.",
        STACK,
        Priority(g=0, h=0),
        takes="the newest",
    ),
    "astar": BuiltInSolver(
        "A*",
        "It adds the cost so far to a guess at the rest, so it leans towards the goal.",
        PRIORITY_QUEUE,
        Priority(g=1, h=1),
        takes="the least cost + guess",
        uses_costs=True,
        optimal=True,
    ),
    "greedy": BuiltInSolver(
        "Greedy",
        "It heads for the goal as the crow flies, and forgets how far it has come.",
        PRIORITY_QUEUE,
        Priority(g=0, h=1),
        takes="the least guess",
    ),
    "dijkstra": BuiltInSolver(
        "Dijkstra",
        "It always goes on from the cheapest square so far, so costly ground slows it down.",
        PRIORITY_QUEUE,
        takes="the least cost so far",
        uses_costs=True,
        optimal=True,
    ),
}


SolverChoice = str | Solver  # a key of `SOLVERS`, or a solver that is not in the table. `str` of either is its name.


def solver_of(choice: SolverChoice) -> Solver:
    if isinstance(choice, Solver):
        return choice
    if choice not in SOLVERS:
        raise BadInput(f"the solver must be one of {', '.join(SOLVERS)}, not {choice!r}")
    return SOLVERS[choice]


def is_script_name(name: str) -> bool:
    """Whether this names a solver that the user wrote, and not a built-in one."""
    return name.lower().endswith(".py")


def default_solver(*, has_costs: bool, rule: str = "shortest") -> str:
    return "dijkstra" if has_costs and rule != "collect" else "bfs"


def counts_routes(rule: str, solver: SolverChoice) -> bool:
    """Only breadth-first search sees all shortest routes, and a walk past treasures is not one of them."""
    return solver_of(solver).is_breadth_first and rule != "collect"


def check_rule(rule: str, solver: SolverChoice, treasures: int) -> None:
    if rule not in RULES:
        raise BadInput(f"the route rule must be one of {', '.join(RULES)}, not {rule!r}")
    if not solver_of(solver).is_breadth_first and rule == "collect":
        raise BadInput(f"collect needs the solver bfs, not {solver}")
    if rule == "collect" and treasures > MAX_TREASURES:
        raise BadInput(f"collect takes at most {MAX_TREASURES} treasures, not {treasures}")


@dataclass(frozen=True)
class Task:
    """What a search is asked to do. `algorithm` is the `Solver` that `solver` stands for."""

    maze: Maze
    start: Position
    goals: tuple[Position, ...]
    rule: str = "shortest"
    solver: SolverChoice = "bfs"

    @classmethod
    def of(
        cls,
        maze: Maze,
        start: Position | None = None,
        goal: Goals | None = None,
        rule: str = "shortest",
        solver: SolverChoice | None = None,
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
        return solver_of(self.solver)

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

    def spread(self, tree: Tree, goals: Sequence[Position]) -> Iterator[object]:
        return self.algorithm.spread(self, tree, goals)

    def new_tree(self) -> Tree:
        return Tree(self.maze.walls, self.start, self.blocked, self.maze.costs if self.weighted else None)
