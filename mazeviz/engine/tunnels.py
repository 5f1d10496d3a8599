"""Tunnels: the shortest paths that link separate parts of a grid, however far apart they lie.

Doors dig them through thick walls, and joins follow them across open floor. Squares are indices into the flat grid.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, stable_argsort
from mazeviz.engine.chance import draw
from mazeviz.engine.components import spanning_forest
from mazeviz.engine.steps import Pausing

NO_PART = -1
BETWEEN_PAUSES = 2000  # turns of a loop: a few milliseconds


class Tunnel(NamedTuple):
    """The `squares` that lead from a `part` to one that is nearer to part 0."""

    part: int
    squares: list[int]


def shortest_tunnels(parts: Ints, passable: Mask, seed: int) -> Pausing[list[Tunnel]]:
    """A minimum spanning tree of tunnels through passable squares, in order outwards from part 0.

    `parts` numbers its squares from 0, and is NO_PART elsewhere. No square on the grid's edge is passable.
    Each passable square is given to its nearest part. A tunnel of the tree passes from the squares of one part
    straight to those of the other, so only such crossings need to be compared.
    """
    owners, distances, previous = yield from nearest_parts(parts, passable)
    ones, others = ranked_crossings(np.array(owners), np.array(distances), np.array(previous), parts.shape[1], seed)
    count = int(parts.max()) + 1
    chosen, _ = yield from spanning_forest(np.take(owners, ones), np.take(owners, others), count)
    chosen.sort()

    crossings: list[list[tuple[int, int]]] = [[] for _ in range(count)]  # for each part: its own square, and the next
    for one, other in zip(ones[chosen].tolist(), others[chosen].tolist(), strict=True):
        crossings[owners[one]].append((one, other))
        crossings[owners[other]].append((other, one))

    def way_back(square: int) -> Iterator[int]:
        while distances[square]:
            yield square
            square = previous[square]

    tunnels, queue, reached = [], [0], {0}
    for turn, part in enumerate(queue):
        for own, beyond in crossings[part]:
            if owners[beyond] not in reached:
                reached.add(owners[beyond])
                queue.append(owners[beyond])
                to_crossing = reversed([*way_back(beyond)])
                tunnels.append(Tunnel(owners[beyond], [*to_crossing, *way_back(own)]))
        if turn % BETWEEN_PAUSES == 0:
            yield
    return tunnels


def nearest_parts(parts: Ints, passable: Mask) -> Pausing[tuple[list[int], list[int], list[int]]]:
    """Breadth-first search from all parts at once: each square's nearest part, its distance, and the square before."""
    width = parts.shape[1]
    owners, distances, previous = parts.ravel().tolist(), [0] * parts.size, list(range(parts.size))
    unvisited = passable.ravel().tolist() + [False] * width  # with a row to look at beyond the top and the bottom
    queue = np.flatnonzero(parts != NO_PART).tolist()
    for turn, square in enumerate(queue):
        for neighbour in (square + 1, square + width, square - 1, square - width):
            if unvisited[neighbour]:
                unvisited[neighbour] = False
                owners[neighbour] = owners[square]
                distances[neighbour] = distances[square] + 1
                previous[neighbour] = square
                queue.append(neighbour)
        if turn % BETWEEN_PAUSES == 0:
            yield
    return owners, distances, previous


def ranked_crossings(owners: Ints, distances: Ints, previous: Ints, width: int, seed: int) -> tuple[Ints, Ints]:
    """The pairs of neighbours with different owners, best first: by length, then straight before bent, then by draw."""
    owned = owners != NO_PART
    across, down = (
        np.flatnonzero((owners[:-step] != owners[step:]) & owned[:-step] & owned[step:]) for step in (1, width)
    )
    ones, others = np.concatenate([across, down]), np.concatenate([across + 1, down + width])
    bends = np.zeros(ones.size, np.int64)
    for own, beyond in (ones, others), (others, ones):
        bends += (distances[own] > 0) & (own - previous[own] != beyond - own)
    ranks = 3 * (distances[ones] + distances[others]) + bends
    y, x = np.divmod(ones, width)
    order = stable_argsort(draw(seed, "tunnel", x, y))
    order = order[stable_argsort(ranks[order])]
    return ones[order], others[order]
