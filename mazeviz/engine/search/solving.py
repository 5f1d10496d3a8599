"""The search: spread a tree from the start, then trace the route that a rule asks for."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from numbers import Number
from typing import Literal, cast

import numpy as np

from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.engine.search.collect import MOST_TREASURES, best_order
from mazeviz.engine.search.tree import Tree
from mazeviz.engine.steps import run

RULES = ("shortest", "safe", "collect")
Goals = Position | Sequence[Position]


@dataclass(slots=True)
class SearchStep:
    """The tree gained the layer at `distance` ("expand"), or the route gained a `square` ("trace").

    Between the two, `collect` measures the ways between treasures, one "plan" step for each layer.
    """

    kind: Literal["expand", "plan", "trace"]
    tree: Tree
    distance: int
    square: Position | None = None


@dataclass(frozen=True)
class Solution:
    """The `route` has the start first, and is None if there is none.

    Under `collect`, `legs` has the move at which it takes each treasure, and `missed` those out of reach.
    """

    rule: str
    tree: Tree
    goals: tuple[Position, ...]
    route: list[Position] | None
    legs: tuple[int, ...] = ()
    missed: tuple[Position, ...] = ()

    @property
    def length(self) -> int | None:
        return None if self.route is None else len(self.route) - 1


def search(
    maze: Maze, start: Position | None = None, goal: Goals | None = None, rule: str = "shortest"
) -> Generator[SearchStep, None, Solution]:
    """Yield each layer, then each square of the route from the goal back, and return the solution.

    `goal` is one position or several. Without a start or goal, the maze's own or its defaults serve.
    """
    solution = yield from find(maze, start, goal, rule)
    route = solution.route or []
    for distance in reversed(range(len(route))):
        yield SearchStep("trace", solution.tree, distance, route[distance])
    return solution


def solve(maze: Maze, start: Position | None = None, goal: Goals | None = None, rule: str = "shortest") -> Solution:
    """The solution that `search` ends with.

    >>> solve(Maze([[0, 1], [0, 0]]), (0, 0), (1, 1)).route
    [(0, 0), (0, 1), (1, 1)]
    """
    return run(find(maze, start, goal, rule))


def find(maze: Maze, start: Position | None, goal: Goals | None, rule: str) -> Generator[SearchStep, None, Solution]:
    start, goals = ends(maze, start, goal)
    check_rule(rule, len(maze.treasures))
    treasures = maze.treasures if rule == "collect" else ()
    tree = Tree(maze, start, () if rule == "shortest" else maze.hazards)
    for distance in spread_to(tree, goals, treasures):
        yield SearchStep("expand", tree, distance)

    found = tuple(treasure for treasure in treasures if tree.distance(treasure) is not None)
    missed = tuple(treasure for treasure in treasures if treasure not in found)
    if (end := nearest(tree, goals)) is None:
        return Solution(rule, tree, goals, None, missed=missed)
    route = (yield from walk_past(maze, tree, found, goals)) if found else list(tree.way_home(end))[::-1]
    return Solution(rule, tree, goals, route, tuple(sorted(map(route.index, found))), missed)


def ends(maze: Maze, start: Position | None, goal: Goals | None) -> tuple[Position, tuple[Position, ...]]:
    if start is None:
        start = maze.start or maze.default_start
    if goal is None or not len(goal):
        goal = maze.goals or maze.default_goal
    goals = cast(Sequence[Position], [goal] if isinstance(goal[0], Number) else goal)
    return maze.on_floor("start", [start])[0], maze.on_floor("goal", goals)


def check_rule(rule: str, treasures: int) -> None:
    if rule not in RULES:
        raise BadInput(f"the route rule must be one of {', '.join(RULES)}, not {rule!r}")
    if rule == "collect" and treasures > MOST_TREASURES:
        raise BadInput(f"collect takes at most {MOST_TREASURES} treasures, not {treasures}")


def spread_to(tree: Tree, goals: Sequence[Position], treasures: Sequence[Position]) -> Iterator[int]:
    """Yield each layer's distance until the tree holds a goal and all the treasures, or cannot grow."""
    places, wanted = tree.places(goals), tree.places(treasures)
    as_set, as_array = set(places), np.array(places)
    arrived = False
    for distance, layer in enumerate(tree.spread()):
        yield distance
        if isinstance(layer, list):
            arrived = arrived or not as_set.isdisjoint(layer)
        elif np.count_nonzero(tree.reached.take(as_array)):
            arrived = True
        if arrived and tree.reached[wanted].all():
            return


def nearest(tree: Tree, goals: Sequence[Position]) -> Position | None:
    """The goal that joined the queue first, which is the nearest and, among equals, the best."""
    distances = [distance for goal in goals if (distance := tree.distance(goal)) is not None]
    if not distances:
        return None
    layer = tree.layer(min(distances))
    return tree.position(layer[np.isin(layer, tree.places(goals))][0])


def walk_past(
    maze: Maze, first: Tree, treasures: Sequence[Position], goals: Sequence[Position]
) -> Generator[SearchStep, None, list[Position]]:
    """The shortest walk from the start past every treasure to a goal."""

    def ways_from(tree: Tree) -> list[list[Position]]:
        targets = [*treasures, cast(Position, nearest(tree, goals))]
        return [list(tree.way_home(target))[::-1] for target in targets]

    ways = []
    for treasure in treasures:
        tree = Tree(Maze(maze.walls), treasure, maze.hazards)
        for distance in spread_to(tree, goals, treasures):
            yield SearchStep("plan", first, distance)
        ways.append(ways_from(tree))
    ways.append(ways_from(first))
    route, here = [first.start], -1
    for there in [*best_order(np.array([[len(way) for way in row] for row in ways])), -1]:
        route += ways[here][there][1:]
        here = there
    return route
