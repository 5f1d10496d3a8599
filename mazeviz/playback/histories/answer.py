"""What a search comes to: its route, and what else can be asked about it."""

from collections.abc import Generator, Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Floats, Ints, Position
from mazeviz.engine.search.routes import estimating, sharing
from mazeviz.engine.search.solving import Solution, conclude
from mazeviz.engine.search.task import Task
from mazeviz.engine.search.tree import Tree
from mazeviz.playback.histories.history import History, Study


def rows(squares: Iterable[Position]) -> Ints:
    return np.fromiter(chain.from_iterable(squares), int).reshape(-1, 2)


class Shares(NamedTuple):
    grid: Floats  # [y, x]: the share of all shortest routes that pass each square
    squares: Ints  # rows of x, y for those with any, the faintest first


class Answer(History):
    """The `solution` comes first, and the `count` of routes later. Above 2^53, it is rounded to about nine digits."""

    def __init__(self, task: Task, tree: Tree) -> None:
        self.task, self.tree = task, tree
        self.solution: Solution | None = None
        self.route = rows([])
        self.count: int | None = None

    def record(self) -> Generator[object, None, None]:
        solution = yield from conclude(self.task, self.tree)
        self.route = solution.squares
        self.shares = Study(lambda: shares_of(solution))
        self.solution = solution
        self.count = yield from estimating(solution)
        self.done = True


def shares_of(solution: Solution) -> Generator[object, None, Shares]:
    grid, places = yield from sharing(solution)
    shares = grid[grid > 0]  # in reading order, as the places are
    yield None
    places = places[shares.argsort(kind="stable")]
    yield None
    return Shares(grid, solution.tree.squares(places))
