"""Joins: add wall squares until no wall stands free."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from mazeviz.engine.arrays import Ints, Mask
from mazeviz.engine.chance import draw, ranking
from mazeviz.engine.components import Columns, Components, WallEdits, firsts, in_steps, labelled, spanning_forest
from mazeviz.engine.steps import Pausing, in_bands

RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))  # clockwise from above


def _walls(ring: int) -> list[bool]:
    return [bool(ring >> at & 1) for at in range(8)]


def _arc_starts(ring: int) -> list[int]:
    """Where each arc of wall begins. The walls on either side of an open corner touch each other."""
    wall = _walls(ring)
    solid = [wall[at] or (0 not in RING[at] and wall[at - 1] and wall[(at + 1) % 8]) for at in range(8)]
    return [at for at in range(8) if solid[at] and not solid[at - 1]]


def _is_straight(ring: int) -> bool:
    above, right, below, left = _walls(ring)[::2]
    return above == below != left == right


_STARTS = [_arc_starts(ring) for ring in range(256)]
ARCS = np.array([len(starts) for starts in _STARTS], np.uint8)
FIRST_ARC = np.array([min(starts, default=0) for starts in _STARTS])
LAST_ARC = np.array([max(starts, default=0) for starts in _STARTS])

STUB = ARCS == 1
BRIDGE = ARCS == 2
# A join looks grown when it runs straight from one wall to the wall opposite.
STRAIGHT_BRIDGE = BRIDGE & [_is_straight(ring) for ring in range(256)]


@dataclass(frozen=True)
class Gaps(Columns):
    """Floor squares that could be filled, with the pieces of wall at their first and last arc."""

    square: Ints  # an index into the flat walls
    first: Ints
    last: Ints


class Islands:
    """The walls, with `pieces` that number them as they were before any join. The border's piece is 1."""

    def __init__(self, walls: Mask, pieces: Ints, count: int, seed: int) -> None:
        self.walls, self.pieces, self.count, self.seed = walls, pieces, count, seed
        self.width = walls.shape[1]
        self.group: Ints = np.arange(count + 1)  # equal for pieces that are joined
        self.ring = np.array([dx + dy * self.width for dx, dy in RING])
        self.filled: list[Ints] = [np.empty(0, np.intp)]

    def loose(self) -> Mask:
        """For each piece, whether it is apart from the largest group, which the others reach out to."""
        loose: Mask = self.group != np.bincount(self.group[1:]).argmax()
        loose[0] = False
        return loose

    def floor_near(self, loose: Mask, reach: int) -> Pausing[list[Ints]]:
        """The floor near these pieces, in four lots. No two squares in a lot touch, so a lot is judged all at once."""
        near = np.concatenate((yield from in_bands(loose.take, self.pieces))).reshape(self.walls.shape)
        for _ in range(reach):
            squares = np.flatnonzero(near)
            yield from in_bands(lambda band: near.put(band + self.ring[:, None], True, mode="clip"), squares)
        near &= ~self.walls
        lots: list[Ints] = []
        for top, left in np.ndindex(2, 2):
            yield
            lot = np.zeros_like(near)
            lot[top::2, left::2] = near[top::2, left::2]
            lots.append(np.flatnonzero(lot))
        return lots

    def gaps(self, squares: Ints, shape: Mask) -> Pausing[Gaps]:
        """Those of the squares that are floor, with a ring of this shape."""

        def among(squares: Ints) -> Gaps:
            rings = np.zeros(squares.size, np.uint8)
            for bit, offset in enumerate(self.ring):
                rings += self.walls.take(squares + offset) * np.uint8(1 << bit)
            fits = shape.take(rings) & ~self.walls.take(squares)
            squares, rings = squares.compress(fits), rings.compress(fits)
            first, last = (self.pieces.take(squares + self.ring[arc].take(rings)) for arc in (FIRST_ARC, LAST_ARC))
            return Gaps(squares, first, last)

        return Gaps.gathered((yield from in_bands(among, squares)))

    def shuffled(self, gaps: Gaps) -> Gaps:
        y, x = np.divmod(gaps.square, self.width)
        return gaps.take(ranking(draw(self.seed, "join", x, y)))

    def fill(self, gaps: Gaps) -> int:
        self.walls.put(gaps.square, True)
        self.pieces.put(gaps.square, gaps.first)
        self.filled.append(gaps.square)
        return gaps.square.size

    def bridge(self, squares: Ints, shape: Mask) -> Pausing[int]:
        """Fill a spanning forest of the gaps between two groups. Gives how many they were."""
        gaps = yield from self.gaps(squares, shape)
        gaps = self.shuffled(gaps.where(self.group[gaps.first] != self.group[gaps.last]))
        yield
        groups = int(self.group.max()) + 1
        chosen, merged = yield from spanning_forest(self.group[gaps.first], self.group[gaps.last], groups)
        self.group = merged[self.group]
        return self.fill(gaps.take(chosen))

    def stub(self, squares: Ints, wanting: Mask) -> Pausing[int]:
        """Thicken by one square each group that is `wanting` that, and strike it off. Gives how many they were."""
        gaps = yield from self.gaps(squares, STUB)
        gaps = self.shuffled(gaps.where(wanting[self.group[gaps.first]]))
        groups, best = firsts(self.group[gaps.first], wanting.size)
        wanting[groups] = False
        return self.fill(gaps.take(best))


BORDER = 1  # its piece


def add_joins(walls: Mask, seed: int) -> Iterator[Components | WallEdits | None]:
    """Join every free wall to the border, directly or through others. Changes `walls`."""
    pieces, count = yield from labelled(walls, corners=True)
    parts = pieces - walls  # the border's piece is not a loose part
    islands, reach = Islands(walls, pieces, count, seed), 1
    while (loose := islands.loose()).any():
        lots = yield from islands.floor_near(loose, reach)
        if not (yield from draw_together(islands, loose, lots)):
            reach += 1
    squares, needs = yield from from_the_border(islands)
    yield from in_steps(Components("islands", parts, needs), squares)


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
