"""A search from end to end: spread a tree from the start, then find the route that a rule asks for."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.bfs import first_goal, layers_needed
from mazeviz.engine.collect import walk_past
from mazeviz.engine.corridors import corridor_search, is_in_corridors
from mazeviz.engine.maze import Maze
from mazeviz.engine.search_tree import Tree, squares_at
from mazeviz.engine.solvers import Goals, Task
from mazeviz.engine.steps import run


@dataclass(slots=True)
class SearchStep:
    """The tree gained a layer or a `square` ("expand"), or the route gained a square ("trace"), `distance` moves out.

    Between the two, `collect` measures the ways between treasures, one "plan" step for each layer.
    """

    kind: Literal["expand", "plan", "trace"]
    distance: int
    square: Position | None = None


@dataclass(frozen=True, eq=False)
class Solution:
    """`indices` is the route on the tree's grid, and empty if there is none. `expanded` counts the squares taken.

    Under `collect`, `legs` has the move at which the route takes each treasure, and `missed` those out of reach.
    """

    task: Task
    kept_tree: Tree | None
    expanded: int
    indices: Ints
    legs: tuple[int, ...] = ()
    missed: tuple[Position, ...] = ()

    @cached_property
    def tree(self) -> Tree:
        """If the search kept none, it is grown on first use."""
        return self.kept_tree or run(find(self.task)).tree

    @property
    def length(self) -> int | None:
        """The route's moves."""
        return len(self.indices) - 1 if len(self.indices) else None

    @cached_property
    def cost(self) -> int | None:
        """The sum of the costs of the squares that the route enters. Without costs, it equals `length`."""
        if self.length is None or self.task.maze.costs is None:
            return self.length
        return self.task.cost_of(self.squares)

    @cached_property
    def squares(self) -> Ints:
        """The route as rows of x, y."""
        return squares_at(self.indices, stride=self.task.maze.size[0] + 2)

    @cached_property
    def route(self) -> list[Position] | None:
        """With the start first, or None. It is made on first use, and takes nine times the memory of `squares`."""
        numbers = np.arange(max(self.task.maze.size), dtype=object)  # shared, which is faster than a new int for each
        return list(zip(*numbers.take(self.squares.T), strict=True)) or None


def solve(
    maze: Maze,
    start: Position | None = None,
    goal: Goals | None = None,
    rule: str = "shortest",
    solver: str | None = None,
) -> Solution:
    """Find a route. `goal` is one position or several. Without a start or goal, the maze's own or its defaults serve.

    The default solver is `dijkstra` if the maze has costs and the rule is not `collect`, and otherwise `bfs`.

    >>> solve(Maze([[0, 1], [0, 0]]), (0, 0), (1, 1)).route
    [(0, 0), (0, 1), (1, 1)]
    >>> solve(Maze([[0, 0], [0, 0]], costs=[[1, 9], [3, 1]])).cost
    4
    """
    task = Task.of(maze, start, goal, rule, solver)
    tree = task.new_tree()
    is_plain_queue = task.algorithm.is_breadth_first and not maze.treasures and not maze.hazards
    for _ in task.spread(tree, task.goals):
        if is_plain_queue and is_in_corridors(tree) and first_goal(tree, task.goals) is None:
            return Solution(task, None, *corridor_search(tree, task.goals))
    return run(conclude(task, tree))


def search(
    maze: Maze,
    start: Position | None = None,
    goal: Goals | None = None,
    rule: str = "shortest",
    solver: str | None = None,
) -> Generator[SearchStep, None, Solution]:
    """`solve`, step by step: each layer of `bfs` or square of another solver, then the route from the goal back."""
    task = Task.of(maze, start, goal, rule, solver)
    tree = task.new_tree()
    yield from (layer_steps if task.algorithm.is_breadth_first else square_steps)(task, tree)
    plan = conclude(task, tree)
    try:
        while True:
            yield from (SearchStep("plan", distance) for distance in next(plan) or ())
    except StopIteration as end:
        solution: Solution = end.value
    route = solution.route or []
    for distance in reversed(range(len(route))):
        yield SearchStep("trace", distance, route[distance])
    return solution


def layer_steps(task: Task, tree: Tree) -> Iterator[SearchStep]:
    yielded = 0
    for _ in task.spread(tree, task.goals):
        needed = layers_needed(tree, task.goals, task.wanted)
        yield from (SearchStep("expand", distance) for distance in range(yielded, needed))
        yielded = needed


def square_steps(task: Task, tree: Tree) -> Iterator[SearchStep]:
    moves, goals = np.full(tree.came_from.size, -1, np.int32).data, set(task.goals)  # the root is its own parent
    for batch in task.spread(tree, task.goals):
        indices = np.asarray(batch, np.intp)
        for index, parent in zip(indices.tolist(), tree.parents(indices).tolist(), strict=True):
            moves[index] = moves[parent] + 1
            yield SearchStep("expand", moves[index], square := tree.position(index))
            if square in goals:
                return


def find(task: Task, tree: Tree | None = None) -> Generator[object, None, Solution]:
    """`solve`, with pauses. To watch the tree grow, pass in `task.new_tree()`."""
    tree = tree or task.new_tree()
    yield from task.spread(tree, task.goals)
    return (yield from conclude(task, tree))


def conclude(task: Task, tree: Tree) -> Generator[range | None, None, Solution]:
    """The solution, from a tree that has spread at least as far as the task needs."""
    found = tuple(treasure for treasure in task.wanted if tree.cost_to(treasure) is not None)
    missed = tuple(treasure for treasure in task.wanted if treasure not in found)
    expanded, indices = yield from task.algorithm.route(task, tree)
    if not found or not len(indices):
        return Solution(task, tree, expanded, indices, missed=missed)
    indices = yield from walk_past(task, tree, found)
    legs = sorted(int((indices == treasure).argmax()) for treasure in tree.indices(found))
    return Solution(task, tree, expanded, indices, tuple(legs), missed)
