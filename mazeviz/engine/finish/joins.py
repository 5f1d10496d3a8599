"""Joins: add wall squares until no wall stands free, and cut no region of floor in two."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from mazeviz.engine.arrays import Ints, Mask
from mazeviz.engine.finish.islands import Islands
from mazeviz.engine.finish.parts import Mend, Survey, in_steps, labelled
from mazeviz.engine.finish.pauses import Pausing
from mazeviz.engine.finish.rings import BRIDGE, STRAIGHT_BRIDGE, STUB

BORDER = 1  # its piece


def add_joins(walls: Mask, seed: int) -> Iterator[Survey | Mend | None]:
    """Join every free wall to the border, directly or through others. Changes `walls`."""
    pieces, count = yield from labelled(walls, corners=True)
    parts = pieces - walls  # the border's piece is not a loose part
    islands, reach = Islands(walls, pieces, count, seed), 1
    while (loose := islands.loose()).any():
        lots = yield from islands.floor_near(loose, reach)
        if not (yield from draw_together(islands, loose, lots)):
            reach += 1
    squares, needs = yield from from_the_border(islands)
    yield from in_steps(Survey("islands", parts, needs), squares)


def draw_together(islands: Islands, loose: Mask, lots: list[Ints]) -> Pausing[int]:
    """Fill some of these squares, in the first of three ways that works. Gives how many."""
    filled = 0
    for shape, lot in product((STRAIGHT_BRIDGE, BRIDGE), lots):
        filled += yield from islands.bridge(lot, shape)
    if not filled:  # the gaps that are left are wider than a square, so each island puts out a stub
        wanting = np.isin(np.arange(loose.size), islands.group[loose])
        for lot in lots:
            filled += yield from islands.stub(lot, wanting)
    if not filled:  # every square round the island guards a dead end, so fill those in, nearest first
        for lot in lots:
            filled += islands.fill((yield from islands.gaps(lot, STUB)))
    return filled


def from_the_border(islands: Islands) -> Pausing[tuple[Ints, Ints]]:
    """The filled squares, ordered so that each rests on attached wall, and how many each island needs."""
    from scipy.sparse import csgraph, csr_array

    # A graph whose nodes are the pieces and then the filled squares, each linked to whatever it touches.
    squares, first_square = np.sort(np.concatenate(islands.filled)), islands.count + 1
    nodes = first_square + len(squares)
    islands.pieces.put(squares, np.arange(first_square, nodes))
    touched = islands.pieces.take(squares[:, None] + islands.ring)
    yield
    links_so_far = np.concatenate([np.zeros(first_square + 1, int), (touched > 0).sum(axis=1).cumsum()])
    graph = csr_array((np.ones(links_so_far[-1]), touched[touched > 0], links_so_far.astype(np.int32)), (nodes, nodes))
    yield
    graph = graph + graph.T
    yield
    order, parents = csgraph.breadth_first_order(graph, BORDER)
    order = order[order >= first_square]
    yield
    turn = np.zeros(nodes, np.intp)
    turn[order] = np.arange(1, len(order) + 1)
    return squares[order - first_square], np.concatenate([[0], turn[parents[BORDER + 1 : first_square]]])
