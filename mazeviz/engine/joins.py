"""Joins: add wall squares until no wall stands free, and cut no region of floor in two.

The *ring* of a floor square is the eight squares round it, as a byte with one bit for each wall. If a ring's walls
form one arc, filling the square only thickens a wall: it is a stub. If they form two arcs, filling the square cuts
the floor in two exactly when both arcs already belong to the same wall; otherwise it is a join.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, stable_argsort
from mazeviz.engine.chance import draw
from mazeviz.engine.components import (
    Columns,
    Components,
    WallEdits,
    first_occurrences,
    in_batches,
    labelled,
    spanning_forest,
)
from mazeviz.engine.steps import Pausing, in_bands
from mazeviz.engine.tunnels import NO_PART, shortest_tunnels

BORDER = 1  # the number of the piece of wall that has the border
OPEN_GROUND = 5  # squares a side: a block of floor that is wider than tiles leave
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
JOIN = ARCS == 2
# A join looks grown when it runs straight from one wall to the wall opposite.
STRAIGHT_JOIN = JOIN & [_is_straight(ring) for ring in range(256)]


@dataclass(frozen=True)
class Gaps(Columns):
    """Floor squares that could be filled, with the pieces of wall at their first and last arc."""

    square: Ints  # an index into the flat walls
    first: Ints
    last: Ints


class Islands:
    """The walls, with `pieces` that number them as they were before any join."""

    def __init__(self, walls: Mask, pieces: Ints, count: int, seed: int) -> None:
        self.walls, self.pieces, self.count, self.seed = walls, pieces, count, seed
        self.width = walls.shape[1]
        self.group: Ints = np.arange(count + 1)  # equal for pieces that are joined
        self.ring = np.array([dx + dy * self.width for dx, dy in RING])
        self.has_open_ground = has_open_ground(walls)
        self.filled: list[Ints] = [np.empty(0, np.intp)]

    def loose(self) -> Mask:
        """For each piece, whether it is apart from the largest group, which the others reach out to."""
        loose: Mask = self.group != np.bincount(self.group[1:]).argmax()
        loose[0] = False
        return loose

    def floor_near(self, loose: Mask, reach: int) -> Pausing[list[Ints]]:
        """The floor near loose pieces, in batches."""
        near = np.concatenate((yield from in_bands(loose.take, self.pieces))).reshape(self.walls.shape)
        for _ in range(reach):
            squares = np.flatnonzero(near)
            yield from in_bands(lambda band: near.put(band + self.ring[:, None], True, mode="clip"), squares)
        near &= ~self.walls
        return (yield from four_batches(near))

    def floor_between(self) -> Pausing[list[Ints]]:
        """The floor along the shortest lines that would link all the groups, in batches."""
        numbers = np.unique(self.group[1:], return_inverse=True)[1]
        parts = np.append(NO_PART, numbers).take(self.pieces)
        lines = np.zeros_like(self.walls)
        for tunnel in (yield from shortest_tunnels(parts, ~self.walls, self.seed)):
            lines.put(tunnel.squares, True)
        return (yield from four_batches(lines))

    def gaps(self, squares: Ints, wanted: Mask) -> Pausing[Gaps]:
        """The floor squares among these whose ring is of the wanted kind."""

        def among(squares: Ints) -> Gaps:
            rings = np.zeros(squares.size, np.uint8)
            for bit, offset in enumerate(self.ring):
                rings += self.walls.take(squares + offset) * np.uint8(1 << bit)
            fits = wanted.take(rings) & ~self.walls.take(squares)
            squares, rings = squares.compress(fits), rings.compress(fits)
            first, last = (self.pieces.take(squares + self.ring[arc].take(rings)) for arc in (FIRST_ARC, LAST_ARC))
            return Gaps(squares, first, last)

        return Gaps.concatenated((yield from in_bands(among, squares)))

    def shuffled(self, gaps: Gaps) -> Gaps:
        y, x = np.divmod(gaps.square, self.width)
        return gaps.take(stable_argsort(draw(self.seed, "join", x, y)))

    def fill(self, gaps: Gaps) -> int:
        self.walls.put(gaps.square, True)
        self.pieces.put(gaps.square, gaps.first)
        self.filled.append(gaps.square)
        return gaps.square.size

    def join(self, squares: Ints, wanted: Mask) -> Pausing[int]:
        """Fill a spanning forest of the gaps between two groups. Returns the count of filled squares."""
        gaps = yield from self.gaps(squares, wanted)
        gaps = self.shuffled(gaps.where(self.group[gaps.first] != self.group[gaps.last]))
        yield
        groups = int(self.group.max()) + 1
        chosen, merged = yield from spanning_forest(self.group[gaps.first], self.group[gaps.last], groups)
        self.group = merged[self.group]
        return self.fill(gaps.take(chosen))

    def stub(self, squares: Ints, needs_stub: Mask) -> Pausing[int]:
        """Thicken each group that `needs_stub` by one square, and clear its flag. Returns how many it filled."""
        gaps = yield from self.gaps(squares, STUB)
        gaps = self.shuffled(gaps.where(needs_stub[self.group[gaps.first]]))
        groups, best = first_occurrences(self.group[gaps.first], needs_stub.size)
        needs_stub[groups] = False
        return self.fill(gaps.take(best))


def has_open_ground(walls: Mask) -> bool:
    """Whether there is a block of floor OPEN_GROUND squares a side."""
    blocked = walls
    for _ in range(OPEN_GROUND - 1):
        blocked = blocked[1:] | blocked[:-1]
        blocked = blocked[:, 1:] | blocked[:, :-1]
    return not blocked.all()


def four_batches(squares: Mask) -> Pausing[list[Ints]]:
    """The squares, split so that no two of a batch touch or affect each other."""
    batches: list[Ints] = []
    for top, left in np.ndindex(2, 2):
        yield
        batch = np.zeros_like(squares)
        batch[top::2, left::2] = squares[top::2, left::2]
        batches.append(np.flatnonzero(batch))
    return batches


def add_joins(walls: Mask, inside: Mask, seed: int) -> Iterator[Components | WallEdits | None]:
    """Join every free wall to the border, directly or through others. Changes `walls`."""
    pieces, count = yield from labelled(walls, corners=True)
    # The border's piece is not a loose part, and nor is the background within a hole of a shape.
    parts = pieces - BORDER
    parts *= walls & inside
    islands, reach = Islands(walls, pieces, count, seed), 1
    while (loose := islands.loose()).any():
        batches = yield from islands.floor_near(loose, reach)
        if not (yield from join_some(islands, loose, batches)):
            reach += 1
    squares, needs = yield from order_from_border(islands)
    yield from in_batches(Components("islands", parts, needs), squares)


def join_some(islands: Islands, loose: Mask, batches: list[Ints]) -> Pausing[int]:
    """Fill some of these squares, in the first of four ways that works. Returns their count."""
    filled = 0
    for kind, batch in product((STRAIGHT_JOIN, JOIN), batches):
        filled += yield from islands.join(batch, kind)
    if not filled and islands.has_open_ground:  # stubs at random would swell into blots before they met a wall
        filled = yield from join_along_lines(islands)
    if not filled:  # the gaps that are left are wider than a square, so each island puts out a stub
        needs_stub = np.isin(np.arange(loose.size), islands.group[loose])
        for batch in batches:
            filled += yield from islands.stub(batch, needs_stub)
    if not filled:  # every square round the island guards a dead end, so fill those in, nearest first
        for batch in batches:
            filled += islands.fill((yield from islands.gaps(batch, STUB)))
    return filled


def join_along_lines(islands: Islands) -> Pausing[int]:
    """Grow walls from both ends of the shortest lines between groups, until they meet. Returns the count filled."""
    batches, total = (yield from islands.floor_between()), 0
    while True:
        filled = 0
        for batch in batches:
            filled += yield from islands.join(batch, JOIN)
            filled += islands.fill((yield from islands.gaps(batch, STUB)))
        if not filled:
            return total
        total += filled


def order_from_border(islands: Islands) -> Pausing[tuple[Ints, Ints]]:
    """The filled squares, ordered so that each rests on attached wall, and the `needs` of each island."""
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
