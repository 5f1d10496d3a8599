"""What a search comes to: the route, the number of routes, and the other views of its tree."""

from collections.abc import Generator, Iterable
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Floats, Ints, Position
from mazeviz.engine.routes import estimating, sharing, shortest_routes
from mazeviz.engine.self_avoiding_walks import unshared_layers
from mazeviz.engine.solve import Solution, conclude, find
from mazeviz.engine.solvers import Task
from mazeviz.model.jobs import Computation, LazyResult
from mazeviz.model.tracks.search_history import SearchHistory
from mazeviz.model.tracks.tree_diagram import unfolded

MAX_BRANCHES = 100_000  # of the tree without a visited set


def rows(squares: Iterable[Position]) -> Ints:
    return np.fromiter(chain.from_iterable(squares), int).reshape(-1, 2)


class Shares(NamedTuple):
    grid: Floats  # [y, x]: the share of all shortest routes that pass each square
    squares: Ints  # rows of x, y for those with any, the faintest first, to within 1%


class Answer(Computation):
    """The `solution` comes first, and the `count` of routes later. Above 2^53, only about nine digits hold.

    With the solution come the other views of the search, each of which is worked out only if it is shown.
    """

    def __init__(self, task: Task, history: SearchHistory, size: int, steps: int) -> None:
        """`size` and `steps` are those of the tree when the search ended."""
        self.task, self.history, self.size = task, history, size
        self.solution: Solution | None = None
        self.count: int | None = None
        self.routes: list[Ints] = []  # the shortest ones that have been listed so far
        self.branch_counts = LazyResult(partial(unshared_layers, task, MAX_BRANCHES, steps - 1))

    def compute(self) -> Generator[object, None, None]:
        solution = yield from conclude(self.task, self.history.tree)
        goal = int(solution.indices[-1]) if len(solution.indices) else None
        self.route = solution.squares
        self.shares = LazyResult(partial(shares_of, solution))
        self.diagram = LazyResult(partial(unfolded, self.history, self.size, goal))
        self._unlisted = shortest_routes(solution) if self.task.counts_routes else iter(())
        self.solution = solution
        self.count = yield from estimating(solution)
        self.done = True

    def list_routes(self, count: int) -> None:
        self.routes += map(rows, islice(self._unlisted, max(count - len(self.routes), 0)))


def shares_of(solution: Solution) -> Generator[object, None, Shares]:
    grid, indices = yield from sharing(solution)
    shares = grid[grid > 0]  # in reading order, as the indices are
    yield None
    levels = (shares.view(np.uint32) >> 16).astype(np.uint16)  # a float's top bits, which sort much faster
    del shares
    indices = indices.take(levels.argsort(kind="stable"))
    yield None
    return Shares(grid, solution.tree.squares(indices))


def route_cost(task: Task) -> Generator[object, None, int | None]:
    return (yield from find(task)).cost
