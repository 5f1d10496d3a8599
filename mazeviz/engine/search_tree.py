"""The tree that a solver grows from the start. It only ever gains squares, so it is its own history."""

from array import array
from collections import defaultdict
from collections.abc import Generator, Sequence
from typing import Any

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, Position
from mazeviz.engine.maze import Costs
from mazeviz.engine.steps import run

MOVES = ((1, 0), (0, 1), (-1, 0), (0, -1))
FREE, EAST, SOUTH, WEST, NORTH, ROOT, BLOCKED = range(7)  # the values of `came_from`
UNREACHED = -1  # in `cost_so_far`
BATCH = 4096  # squares between the pauses of a plain loop


class Tree:
    """A square's `index` is its position in the flattened grid, which has a frame of wall round it.

    `came_from[index]` is the move that reached a square. `cost_so_far[index]` is the sum of `costs` on the way there,
    which without `costs` is the number of moves. `order` lists the indices as they joined, in batches of which the
    nth ends at `ends[n]`. For a search by layers, a batch is a layer.
    """

    def __init__(
        self, walls: Mask, start: Position, blocked: Sequence[Position] = (), costs: Costs | None = None
    ) -> None:
        self.start = start
        self.stride: int = walls.shape[1] + 2
        self.root = self.index(start)
        self.offsets = [dx + dy * self.stride for dx, dy in MOVES]
        # For each value of `came_from`, what to add to an index to get its parent's. The root is its own parent.
        self.to_parent: Ints = -np.array([0, *self.offsets, 0, 0])
        # The same memory twice, since a plain loop reads a bytearray fastest.
        self.came_from_bytes = bytearray([BLOCKED]) * (self.stride * (len(walls) + 2))
        self.came_from = np.frombuffer(self.came_from_bytes, np.uint8)
        np.multiply(walls, np.uint8(BLOCKED), out=self.grid(self.came_from))
        self.came_from[self.indices(blocked)] = BLOCKED
        self.costs = None if costs is None else np.pad(costs, 1, constant_values=1).ravel()
        may_overflow = costs is not None and int(costs.max()) * costs.size >= 2**31
        self.cost_so_far: Ints = np.full(self.came_from.size, UNREACHED, np.int64 if may_overflow else np.int32)
        self.order = np.empty(self.came_from.size, np.int32)
        self.ends: list[int] = []

    @property
    def size(self) -> int:
        return self.ends[-1] if self.ends else 0

    def index(self, position: Position) -> int:
        return (position[1] + 1) * self.stride + position[0] + 1

    def indices(self, positions: Sequence[Position]) -> list[int]:
        return [self.index(position) for position in positions]

    def position(self, index: int) -> Position:
        y, x = divmod(int(index), self.stride)
        return x - 1, y - 1

    def squares(self, indices: Ints) -> Ints:
        return squares_at(indices, self.stride)

    def grid(self, flat: Ints) -> Ints:
        """One of the flat arrays, seen as [y, x] without the frame."""
        return flat.reshape(-1, self.stride)[1:-1, 1:-1]

    def before(self, batch: int) -> int:
        """How many squares joined before this batch."""
        return self.ends[batch - 1] if batch else 0

    def layer(self, number: int) -> Ints:
        return self.order[self.before(number) : self.ends[number]]

    def cost_to(self, position: Position) -> int | None:
        """A square's `cost_so_far`, or None if the tree does not hold the square."""
        cost = int(self.cost_so_far[self.index(position)])
        return cost if cost >= 0 else None

    def parents(self, indices: Ints) -> Ints:
        parents: Ints = indices + self.to_parent.take(self.came_from.take(indices))
        return parents

    def path_to(self, position: Position) -> Ints:
        """The indices from the start to a square of the tree."""
        return run(trace(self.came_from_bytes, self.to_parent, self.root, self.index(position)))


def squares_at(indices: Ints, stride: int) -> Ints:
    """The indices of a framed grid as rows of x, y."""
    squares = np.empty((*np.shape(indices), 2), np.asarray(indices).dtype)
    np.divmod(indices, stride, out=(squares[..., 1], squares[..., 0]))
    squares -= 1
    return squares


def indices_at(squares: Ints, stride: int) -> Ints:
    """Rows of x, y as the indices of a framed grid."""
    indices: Ints = (squares[:, 1] + 1) * stride + squares[:, 0] + 1
    return indices


def add_to_buckets(buckets: defaultdict[int, Any], lowest: int, entries: Ints, rises: Ints) -> None:
    """Append each entry to `buckets[lowest + its rise]`, in order. Rises sort fastest in 8 or 16 bits.

    >>> add_to_buckets(buckets := defaultdict(list), 5, np.array([10, 20, 30]), np.array([2, 0, 2]))
    >>> dict(buckets)
    {5: [20], 7: [10, 30]}
    """
    by_rise, first = array("q", entries[rises.argsort(kind="stable")].astype(np.int64, copy=False).tobytes()), 0
    for priority, count in enumerate(np.bincount(rises).tolist(), lowest):
        if count:
            buckets[priority] += by_rise[first : first + count]
            first += count


def trace(came_from: bytearray, to_parent: Ints, ancestor: int, index: int) -> Generator[None, None, Ints]:
    """The indices from `ancestor` down to `index`, found by following parents. It needs no more of the tree.

    A user's search may grow from several roots, so the path begins at whichever root it meets first.
    """
    path, steps = array("i"), to_parent.tolist()
    while True:
        for _ in range(BATCH):
            path.append(index)
            if index == ancestor or not (step := steps[came_from[index]]):
                path.reverse()
                return np.frombuffer(path, np.int32)
            index += step
        yield
