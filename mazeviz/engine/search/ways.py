"""Counting along the layers: the ways to a square are the sum of the ways to its neighbours one layer before."""

import operator
from collections.abc import Callable, Iterator
from math import exp, log1p
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazeviz.engine.arrays import Ints
from mazeviz.engine.search.breadth import THIN, Layer
from mazeviz.engine.search.tree import BATCH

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
    """The layers are given by `depth`. One `route` through them, in the order of travel, shows the direction."""

    depth: Ints
    offsets: list[int]
    route: Ints
    sums: Sums

    def starting(self, origins: list[int]) -> Iterator[tuple[Layer, Counts]]:
        """Each layer's places with their counts. A corridor that all ways share comes whole, with one count."""
        places: Layer = origins
        counts: Counts = [self.sums.one] * len(origins)
        yield places, counts
        moves, depths, route = 0, self.depth.data, self.route.data
        forks, first = b"", 0  # for a part of the route, from the move `first` on
        while moves < len(route) - 1:
            if len(places) == 1:
                if moves >= first + len(forks):
                    forks, first = self.forks(self.route[moves : moves + BATCH]), moves
                if (fork := first + forks.index(True, moves - first)) > moves:
                    yield self.route[moves + 1 : fork + 1], counts
                    places, moves = [route[fork]], fork
                    continue
            moves += 1
            onward = self.thin_layer if len(places) < THIN else self.wide_layer
            places, counts = onward(places, counts, depths[route[moves]])
            yield places, counts

    def forks(self, part: Ints) -> bytes:
        """For each square of a part of the route, whether there may be several ways on from it."""
        onward = self.depth.take(part[1:])
        ways_on = np.sum([self.depth.take(part[:-1] + offset) == onward for offset in self.offsets], axis=0)
        return np.append(ways_on > 1, True).tobytes()

    def thin_layer(self, places: Layer, counts: Counts, depth: int) -> tuple[Layer, Counts]:
        depths, add = self.depth.data, self.sums.add
        ways: dict[int, Any] = {}
        for place, count in zip(places, counts, strict=True):
            for offset in self.offsets:
                if depths[near := place + offset] == depth:
                    ways[near] = add(ways[near], count) if near in ways else count
        return list(ways), list(ways.values())

    def wide_layer(self, places: Layer, counts: Counts, depth: int) -> tuple[Layer, Counts]:
        near = np.add.outer(self.offsets, places)
        found = self.depth.take(near.T).T  # a square's four neighbours together, to spare the cache
        asks = np.flatnonzero(found == depth)
        asks = asks.take(near.take(asks).argsort(kind="stable"))  # quick, since each move's places are in order
        asked = near.take(asks)
        offered: NDArray[Any] = np.asarray(counts, self.sums.dtype).take(asks, mode="wrap")
        firsts = np.flatnonzero(np.diff(asked, prepend=0))
        return asked.take(firsts), self.sums.add_arrays.reduceat(offered, firsts)
