"""A search from end to end: spread a tree from the start, then find the route that a rule asks for."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.maze import Maze
from mazeviz.engine.search.breadth import Layer, first_in_queue, layers_needed, layers_to, marker_costs
from mazeviz.engine.search.collect import walk_past
from mazeviz.engine.search.ranked import batches
from mazeviz.engine.search.task import Goals, Task
from mazeviz.engine.search.tree import Tree, trace
from mazeviz.engine.steps import run


@dataclass(slots=True)
class SearchStep:
    """The tree gained a layer or a `square` ("expand"), or the route gained a square ("trace"), at `distance`.

    Between the two, `collect` measures the ways between treasures, one "plan" step for each layer.
    """

    kind: Literal["expand", "plan", "trace"]
    distance: int
    square: Position | None = None


@dataclass(frozen=True, eq=False)
class Solution:
    """`places` is the route on the tree's grid, and empty if there is none. `expanded` counts the squares taken.

    Under `collect`, `legs` has the move at which it takes each treasure, and `missed` those out of reach.
    """

    task: Task
    tree: Tree
    expanded: int
    places: Ints
    legs: tuple[int, ...] = ()
    missed: tuple[Position, ...] = ()

    @property
    def length(self) -> int | None:
        return len(self.places) - 1 if len(self.places) else None

    @cached_property
    def squares(self) -> Ints:
        """The route as rows of x, y."""
        return self.tree.squares(self.places)

    @cached_property
    def route(self) -> list[Position] | None:
        """With the start first, or None. It is made on first use, and takes 15 times the memory of `squares`."""
        return list(zip(*self.squares.T.tolist(), strict=True)) or None


def search(
    maze: Maze, start: Position | None = None, goal: Goals | None = None, rule: str = "shortest", solver: str = "bfs"
) -> Generator[SearchStep, None, Solution]:
    """Yield each layer or square of the tree, then each square of the route from the goal back.

    `goal` is one position or several. Without a start or goal, the maze's own or its defaults serve.
    """
    task = Task.of(maze, start, goal, rule, solver)
    tree = task.plant()
    told = 0
    for batch in spread(task, tree, task.goals):
        if task.rank:
            yield from (SearchStep("expand", int(tree.depth[place]) - 1, tree.position(place)) for place in batch)
        else:
            needed = layers_needed(tree, task.goals, task.wanted)
            yield from (SearchStep("expand", distance) for distance in range(told, needed))
            told = needed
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


def solve(
    maze: Maze, start: Position | None = None, goal: Goals | None = None, rule: str = "shortest", solver: str = "bfs"
) -> Solution:
    """The solution that `search` ends with.

    >>> solve(Maze([[0, 1], [0, 0]]), (0, 0), (1, 1)).route
    [(0, 0), (0, 1), (1, 1)]
    """
    task = Task.of(maze, start, goal, rule, solver)
    return run(find(task, task.plant()))


def find(task: Task, tree: Tree) -> Generator[object, None, Solution]:
    """`solve`, with pauses."""
    yield from spread(task, tree, task.goals)
    return (yield from conclude(task, tree))


def spread(task: Task, tree: Tree, goals: Sequence[Position]) -> Iterator[Layer]:
    """Grow the tree in batches, as far as one of these goals needs. With none, breadth-first search goes everywhere."""
    if task.rank:
        return batches(tree, goals, task.rank)
    return layers_to(tree, goals, task.wanted, marker_costs(tree, task.maze))


def conclude(task: Task, tree: Tree) -> Generator[range | None, None, Solution]:
    """The solution, from a tree that has spread at least as far as the task needs."""
    found = tuple(treasure for treasure in task.wanted if tree.distance(treasure) is not None)
    missed = tuple(treasure for treasure in task.wanted if treasure not in found)
    if task.rank:
        arrived = tree.size and tree.position(tree.order[tree.size - 1]) in task.goals
        turn = tree.size - 1 if arrived else None
    else:
        turn = first_in_queue(tree, task.goals)
    if turn is None:
        return Solution(task, tree, tree.size, np.empty(0, np.int32), missed=missed)
    if found:
        places = yield from walk_past(task, tree, found)
    else:
        goal = int(tree.order[turn])
        places = yield from trace(tree.came_bytes, tree.to_parent, goal, int(tree.depth[goal]) - 1)
    legs = sorted(int((places == treasure).argmax()) for treasure in tree.places(found))
    return Solution(task, tree, turn + 1, places, tuple(legs), missed)
