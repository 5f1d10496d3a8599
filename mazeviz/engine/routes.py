"""All the shortest routes: counted along the layers, and listed only on demand.

The ways to a square are the sum of the ways to its neighbours one layer before.
"""

import operator
from collections.abc import Callable, Generator, Iterator
from math import exp, log, log1p
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazeviz.engine.arrays import Floats, Ints, Position
from mazeviz.engine.bfs import THIN, Layer
from mazeviz.engine.errors import BadInput
from mazeviz.engine.search_tree import BATCH, UNREACHED, Tree
from mazeviz.engine.solve import Solution
from mazeviz.engine.steps import BAND, Pausing, run

EXACT_BITS = 54  # an estimate is exact up to 2^53, with room for the error of its logarithm
MIN_SHARE = 1e-30  # so that none rounds to nothing

Counts = list[Any] | NDArray[Any]


class Sums(NamedTuple):
    """How counts are held, and how two numbers or two arrays of them are added."""

    one: float
    dtype: type
    add: Callable[[Any, Any], Any]
    add_arrays: np.ufunc


def add_logs(one: float, other: float) -> float:
    return max(one, other) + log1p(exp(-abs(one - other)))


EXACT = Sums(1, object, operator.add, np.add)
LOGS = Sums(0.0, float, add_logs, np.logaddexp)  # counts in one layer can differ by more than the range of floats


class Ways(NamedTuple):
    """The layers are given by `distance`. One `route` through them, in the order of travel, shows the direction."""

    distance: Ints
    offsets: list[int]
    route: Ints
    sums: Sums

    def starting(self, origins: list[int]) -> Iterator[tuple[Layer, Counts]]:
        """Each layer's indices with their counts. A corridor that all ways share comes whole, with one count."""
        indices: Layer = origins
        counts: Counts = [self.sums.one] * len(origins)
        yield indices, counts
        moves, distances, route = 0, self.distance.data, self.route.data
        forks, first = b"", 0  # for a part of the route, from the move `first` on
        while moves < len(route) - 1:
            if len(indices) == 1:
                if moves >= first + len(forks):
                    forks, first = self.forks(self.route[moves : moves + BATCH]), moves
                if (fork := first + forks.index(True, moves - first)) > moves:
                    yield self.route[moves + 1 : fork + 1], counts
                    indices, moves = [route[fork]], fork
                    continue
            moves += 1
            onward = self.thin_layer if len(indices) < THIN else self.wide_layer
            indices, counts = onward(indices, counts, distances[route[moves]])
            yield indices, counts

    def forks(self, part: Ints) -> bytes:
        """For each square of a part of the route, whether there may be several ways on from it."""
        onward = self.distance.take(part[1:])
        ways_on = np.sum([self.distance.take(part[:-1] + offset) == onward for offset in self.offsets], axis=0)
        return np.append(ways_on > 1, True).tobytes()

    def thin_layer(self, indices: Layer, counts: Counts, distance: int) -> tuple[Layer, Counts]:
        distances, add = self.distance.data, self.sums.add
        ways: dict[int, Any] = {}
        for index, count in zip(indices, counts, strict=True):
            for offset in self.offsets:
                if distances[near := index + offset] == distance:
                    ways[near] = add(ways[near], count) if near in ways else count
        return list(ways), list(ways.values())

    def wide_layer(self, indices: Layer, counts: Counts, distance: int) -> tuple[Layer, Counts]:
        near = np.add.outer(self.offsets, indices)
        found = self.distance.take(near.T).T  # a square's four neighbours together, to spare the cache
        offers = np.flatnonzero(found == distance)
        offers = offers.take(near.take(offers).argsort(kind="stable"))  # quick, since each move's indices are in order
        offered = near.take(offers)
        arriving: NDArray[Any] = np.asarray(counts, self.sums.dtype).take(offers, mode="wrap")
        firsts = np.concatenate([[True], offered[1:] != offered[:-1]]).nonzero()[0]
        return offered.take(firsts), self.sums.add_arrays.reduceat(arriving, firsts)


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
    count, distances = sums.one, solution.tree.cost_so_far.data
    for indices, counts in ways_to_goal(solution, sums):
        count = counts[0]  # the last layer is the start alone
        yield 1 - distances[indices[0]] / len(solution.indices)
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
    distances, came_from, to_parent = tree.cost_so_far.data, tree.came_from.data, tree.to_parent.tolist()
    way: list[Position] = []  # from the goal back
    forks = [(0, tree.index(goal))]  # the choices not yet tried, each with the length of the way before it
    while forks:
        shared, index = forks.pop()
        del way[shared:]
        while True:
            way.append(tree.position(index))
            if index == tree.root:
                break
            parent = index + to_parent[came_from[index]]
            others = (index + offset for offset in tree.offsets if index + offset != parent)
            forks += [(len(way), near) for near in others if distances[near] == distances[parent]]
            index = parent
        yield way[::-1]


def sharing(solution: Solution) -> Generator[None, None, tuple[Floats, Ints]]:
    """For each square, as [y, x], the share of all shortest routes through it; and the indices with any."""
    tree, size = solution.tree, solution.tree.cost_so_far.size
    shares, on_routes = np.zeros(size, np.float32), [np.empty(0, np.int32)]
    if solution.length is not None:
        through = yield from routes_through(solution)
        for first in range(0, size, BAND):
            indices = first + np.flatnonzero(through[first : first + BAND])
            shares[indices] = np.exp(np.maximum(through.take(indices) - through[tree.root], log(MIN_SHARE)))
            on_routes.append(indices.astype(np.int32))
            yield
        del through
    return shares.reshape(-1, tree.stride)[1:-1, 1:-1], np.concatenate(on_routes)


def routes_through(solution: Solution) -> Pausing[Floats]:
    """By index: 1 plus the logarithm of the number of shortest routes through a square, or 0 if there are none.

    That number is the square's ways on to a goal times its ways from the start, so the two logarithms add.
    """
    tree = solution.tree
    through = np.zeros(tree.cost_so_far.size)
    for indices, logs in ways_to_goal(solution, LOGS):
        through[indices] = np.add(logs, 1)
        yield
    distances = np.empty_like(tree.cost_so_far)  # of only those squares, so that the ways from the start keep to them
    for first in range(0, through.size, BAND):
        band = slice(first, first + BAND)
        distances[band] = np.where(through[band], tree.cost_so_far[band], UNREACHED)
        yield
    for indices, logs in Ways(distances, tree.offsets, solution.indices, LOGS).starting([tree.root]):
        np.add.at(through, indices, logs)
        yield
    return through


def nearest_goals(solution: Solution) -> list[Position]:
    """The one that the route ends on, then any others as near."""
    if solution.length is None:
        return []
    as_near = (goal for goal in solution.task.goals if solution.tree.cost_to(goal) == solution.length)
    return list(dict.fromkeys([solution.tree.position(solution.indices[-1]), *as_near]))


def ways_to_goal(solution: Solution, sums: Sums) -> Iterator[tuple[Layer, Counts]]:
    tree = solution.tree
    back = Ways(tree.cost_so_far, tree.offsets, solution.indices[::-1], sums)
    return back.starting(tree.indices(nearest_goals(solution)))
