"""Joins: add wall squares until no wall stands free, while the floor stays one region.

Look at the ring of eight squares round a floor square. If its walls form one arc, filling the square
only thickens a wall. If they form two arcs, filling it cuts the floor in two exactly when both arcs
already belong to the same wall. So any forest of two-arc squares is safe.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from mazeviz.engine.arrays import Ints, Mask
from mazeviz.engine.chance import draw, ranking
from mazeviz.engine.finish.parts import Mend, Survey, in_steps, labelled

RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))  # clockwise from above


def _arc_starts(ring: int) -> list[int]:
    wall = [bool(ring >> at & 1) for at in range(8)]
    # The walls on either side of an open corner touch each other.
    solid = [wall[at] or (at % 2 == 1 and wall[at - 1] and wall[at - 7]) for at in range(8)]
    return [at for at in range(8) if solid[at] and not solid[at - 1]]


ARCS = np.array([len(_arc_starts(ring)) for ring in range(256)], np.uint8)
STARTS = np.array([(_arc_starts(ring) * 2 + [0, 0])[:2] for ring in range(256)]).T
# A join looks grown when it runs straight from one wall to the wall opposite.
STRAIGHT = np.array([ring & 0x55 in (0x11, 0x44) for ring in range(256)])


class Islands:
    """The walls, numbered by the piece that they were in before any join. The border's piece is 1."""

    def __init__(self, walls: Mask, seed: int) -> None:
        self.walls, self.seed, self.width = walls, seed, walls.shape[1]
        self.pieces, self.count = labelled(walls, corners=True)
        self.group: Ints = np.arange(self.count + 1)  # equal for pieces that are joined
        self.ring = np.array([dx + dy * self.width for dx, dy in RING])
        self.added: list[Ints] = [np.empty(0, np.intp)]

    def loose(self) -> Mask:
        """For each piece, whether it is apart from the largest group, which the others reach out to."""
        loose: Mask = self.group != np.bincount(self.group[1:]).argmax()
        loose[0] = False
        return loose

    def floor_near(self, squares: Ints, reach: int) -> Ints:
        near = np.zeros(self.walls.size, bool)
        for _ in range(reach):
            for offset in self.ring:
                near.put(squares + offset, True, mode="clip")
            squares = np.flatnonzero(near)
        return squares.compress(~self.walls.take(squares))

    def apart(self, squares: Ints) -> list[Ints]:
        """These squares in four lots. No two in a lot touch, so a lot can be judged all at once."""
        rows = squares // self.width
        lot = (rows % 2 * 2 + (squares - rows * self.width) % 2).astype(np.uint8)
        return [squares.compress(lot == each) for each in range(4)]

    def offers(self, squares: Ints, arcs: int, *, straight: bool = False) -> Ints:
        """Those of the squares that are floor with so many arcs, with the pieces at either end."""
        ring = np.zeros(squares.size, np.uint8)
        for bit, offset in enumerate(self.ring):
            ring += self.walls.take(squares + offset) * np.uint8(1 << bit)
        fits = ((arcs == ARCS) & (STRAIGHT | (not straight))).take(ring) & ~self.walls.take(squares)
        squares, ring = squares.compress(fits), ring.compress(fits)
        return np.stack([squares, *self.pieces.take(squares + self.ring[STARTS[:, ring]])])

    def shuffled(self, offers: Ints) -> Ints:
        y, x = np.divmod(offers[0], self.width)
        return offers.take(ranking(draw(self.seed, "join", x, y)), axis=1)

    def add(self, offers: Ints) -> int:
        self.walls.put(offers[0], True)
        self.pieces.put(offers[0], offers[1])
        self.added.append(offers[0])
        return len(offers[0])

    def join(self, squares: Ints, *, straight: bool) -> int:
        """Fill a spanning forest of the squares that lie between two groups."""
        from scipy.sparse import coo_array, csgraph

        offers = self.offers(squares, 2, straight=straight)
        offers = self.shuffled(offers.compress(self.group[offers[1]] != self.group[offers[2]], axis=1))
        low, high = np.sort(self.group[offers[1:]], axis=0)
        _, first = np.unique(low.astype(np.int64) * len(self.group) + high, return_index=True)
        # All weights differ, so the forest does not depend on how SciPy breaks ties.
        ends = low[first].astype(np.int32), high[first].astype(np.int32)
        forest = csgraph.minimum_spanning_tree(coo_array((first + 1.0, ends), (self.group.max() + 1,) * 2))
        self.group = csgraph.connected_components(forest, directed=False)[1][self.group]
        return self.add(offers[:, np.sort(forest.data).astype(np.intp) - 1])

    def thicken(self, squares: Ints, done: Mask | None) -> int:
        """Fill squares that touch one wall only: one for each group not `done`, or else all of them."""
        offers = self.shuffled(self.offers(squares, 1))
        if done is not None:
            offers = offers.compress(~done[self.group[offers[1]]], axis=1)
            groups, first = np.unique(self.group[offers[1]], return_index=True)
            done[groups] = True
            offers = offers[:, np.sort(first)]
        return self.add(offers)


def add_joins(walls: Mask, seed: int) -> Iterator[Survey | Mend]:
    """Join every free wall to the border, directly or through others. Changes `walls`."""
    islands = Islands(walls, seed)
    parts = np.maximum(islands.pieces - 1, 0)
    reach = 1
    while (loose := islands.loose()).any():
        lots = islands.apart(islands.floor_near(np.flatnonzero(loose[islands.pieces]), reach))
        if sum(islands.join(lot, straight=how) for how, lot in product((True, False), lots)):
            continue
        # The gaps that are left are wider than a square, so each island puts out a stub.
        done = np.ones(len(loose), bool)
        done[islands.group[loose]] = False
        if not sum(islands.thicken(lot, done) for lot in lots):
            # Every square round the island guards a dead end. Fill those in, nearest first.
            reach += not sum(islands.thicken(lot, None) for lot in lots)
    squares, needs = from_the_border(islands)
    yield from in_steps(Survey("islands", parts, needs), squares)


def from_the_border(islands: Islands) -> tuple[Ints, Ints]:
    """The added squares, ordered so that each rests on attached wall, and how many each island needs."""
    from scipy.sparse import csgraph, csr_array

    # A graph of the pieces, then the added squares, each linked to whatever it touches.
    squares, first = np.sort(np.concatenate(islands.added)), islands.count + 1
    nodes = first + len(squares)
    islands.pieces.put(squares, np.arange(first, nodes))
    touched = islands.pieces.take(squares[:, None] + islands.ring)
    rows = np.concatenate([np.zeros(first + 1, int), (touched > 0).sum(axis=1).cumsum()]).astype(np.int32)
    graph = csr_array((np.ones(rows[-1]), touched[touched > 0], rows), (nodes, nodes))
    order, parents = csgraph.breadth_first_order(graph + graph.T, 1)
    order = order[order >= first]
    placed = np.zeros(nodes, np.intp)
    placed[order] = np.arange(1, len(order) + 1)
    return squares[order - first], np.concatenate([[0], placed[parents[2:first]]])
