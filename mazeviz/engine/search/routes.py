"""All the shortest routes: counted along the layers, and listed only on demand."""

from collections.abc import Generator, Iterator
from math import exp, log

import numpy as np

from mazeviz.engine.arrays import Floats, Ints, Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.search.breadth import Layer
from mazeviz.engine.search.solving import Solution
from mazeviz.engine.search.tree import Tree
from mazeviz.engine.search.ways import EXACT, LOGS, Counts, Sums, Ways
from mazeviz.engine.steps import run

EXACT_BITS = 54  # an estimate is exact up to 2^53, with room for the error of its logarithm
FAINTEST = 1e-30  # of shares, so that none rounds to nothing


def count_routes(solution: Solution) -> int | None:
    """The exact number of routes as short as this one. None under `collect`, and for solvers other than `bfs`."""
    return run(counting(solution))


def counting(solution: Solution) -> Generator[float, None, int | None]:
    """`count_routes`, with pauses at which it yields how much is done, from 0 to 1."""
    if not solution.task.counts_routes:
        return None
    return 0 if solution.length is None else int((yield from total(solution, EXACT)))


def estimating(solution: Solution) -> Generator[float, None, int | None]:
    """`counting`, but quick at any size: above 2^53, only the first nine digits or so are right."""
    if solution.task.counts_routes and solution.length is not None:
        logarithm = yield from total(solution, LOGS)
        if (spare_bits := int(logarithm / log(2)) - EXACT_BITS) >= 0:
            return round(exp(logarithm - spare_bits * log(2))) << spare_bits
    return (yield from counting(solution))


def total(solution: Solution, sums: Sums) -> Generator[float, None, float]:
    count, depths = sums.one, solution.tree.depth.data
    for places, counts in ways_to_goal(solution, sums):
        count = counts[0]  # the last layer is the start alone
        yield 1 - depths[places[0]] / len(solution.places)
    return count


def shortest_routes(solution: Solution) -> Iterator[list[Position]]:
    """Each shortest route once, with the start first. The first is the solution's own.

    >>> from mazeviz import Maze, solve
    >>> list(shortest_routes(solve(Maze([[0, 0], [0, 0]]))))
    [[(0, 0), (1, 0), (1, 1)], [(0, 0), (0, 1), (1, 1)]]
    """
    if not solution.task.counts_routes:
        raise BadInput("listing the shortest routes needs the solver bfs, and the rule shortest or safe")
    return (route for goal in nearest_goals(solution) for route in routes_to(solution.tree, goal))


def routes_to(tree: Tree, goal: Position) -> Iterator[list[Position]]:
    """Every neighbour one layer nearer leads home, so no choice is ever a dead end."""
    depths, came, to_parent = tree.depth.data, tree.came.data, tree.to_parent.tolist()
    way: list[Position] = []  # from the goal back
    forks = [(0, tree.place(goal))]  # the choices not yet tried, each with the length of the way before it
    while forks:
        shared, place = forks.pop()
        del way[shared:]
        while True:
            way.append(tree.position(place))
            if depths[place] == 1:
                break
            parent = place + to_parent[came[place]]
            others = (place + offset for offset in tree.offsets if place + offset != parent)
            forks += [(len(way), near) for near in others if depths[near] == depths[parent]]
            place = parent
        yield way[::-1]


def sharing(solution: Solution) -> Generator[None, None, tuple[Floats, Ints]]:
    """For each square, as [y, x], the share of all shortest routes through it; and the places with any."""
    tree = solution.tree
    shares = np.zeros(tree.depth.size, np.float32)
    if solution.length is not None:
        onward = np.zeros(tree.depth.size)  # the logarithm of the ways on to a goal
        on_routes = np.zeros(tree.depth.size, np.int32)  # the depths of only the squares that have any
        for places, logs in ways_to_goal(solution, LOGS):
            onward[places], on_routes[places] = logs, tree.depth.take(places)
            yield
        root = tree.place(tree.start)
        for places, logs in Ways(on_routes, tree.offsets, solution.places, LOGS).starting([root]):
            shares[places] = np.exp(np.maximum(onward.take(places) + logs - onward[root], log(FAINTEST)))
            yield
        del onward, on_routes
    return shares.reshape(-1, tree.stride)[1:-1, 1:-1], np.flatnonzero(shares).astype(np.int32)


def nearest_goals(solution: Solution) -> list[Position]:
    """The one that the route ends on, then any others as near."""
    if solution.length is None:
        return []
    as_near = (goal for goal in solution.task.goals if solution.tree.distance(goal) == solution.length)
    return list(dict.fromkeys([solution.tree.position(solution.places[-1]), *as_near]))


def ways_to_goal(solution: Solution, sums: Sums) -> Iterator[tuple[Layer, Counts]]:
    tree = solution.tree
    return Ways(tree.depth, tree.offsets, solution.places[::-1], sums).starting(tree.places(nearest_goals(solution)))
