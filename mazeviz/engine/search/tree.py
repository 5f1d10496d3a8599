"""The tree that a solver grows from the start. It only ever gains squares, so it is its own history."""

from collections.abc import Generator, Iterator, Sequence
from functools import cached_property

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, Position

MOVES = ((1, 0), (0, 1), (-1, 0), (0, -1))
FREE, EAST, SOUTH, WEST, NORTH, ROOT, BLOCKED = range(7)  # in `came`
BATCH = 4096  # squares between the pauses of a plain loop


class Tree:
    """A square's place is its index in the flattened grid, which has a frame of wall round it.

    `came[place]` is the move that reached it, and `depth[place]` its distance plus one, or 0.
    `order` lists the places as they joined, in batches of which the nth ends at `ends[n]`.
    For breadth-first search, `order` is the queue and a batch is a layer.
    """

    def __init__(self, walls: Mask, start: Position, blocked: Sequence[Position] = ()) -> None:
        self.start = start
        self.stride: int = walls.shape[1] + 2
        self.offsets = [dx + dy * self.stride for dx, dy in MOVES]
        # The same memory twice, since a plain loop reads a bytearray fastest.
        self.came_bytes = bytearray((np.pad(walls, 1, constant_values=True) * np.uint8(BLOCKED)).tobytes())
        self.came = np.frombuffer(self.came_bytes, np.uint8)
        self.came[self.places(blocked)] = BLOCKED
        self.depth = np.zeros(self.came.size, np.int32)
        self.order = np.empty(self.came.size, np.int32)
        self.ends: list[int] = []

    @property
    def size(self) -> int:
        return self.ends[-1] if self.ends else 0

    @cached_property
    def to_parent(self) -> Ints:
        """For each value of `came`, what to add to a place to get its parent's. The root is its own parent."""
        return -np.array([0, *self.offsets, 0, 0])

    def place(self, position: Position) -> int:
        return (position[1] + 1) * self.stride + position[0] + 1

    def places(self, positions: Sequence[Position]) -> list[int]:
        return [self.place(position) for position in positions]

    def position(self, place: int) -> Position:
        y, x = divmod(int(place), self.stride)
        return x - 1, y - 1

    def squares(self, places: Ints) -> Ints:
        """Rows of x, y."""
        squares = np.empty((*np.shape(places), 2), np.asarray(places).dtype)
        np.divmod(places, self.stride, out=(squares[..., 1], squares[..., 0]))
        squares -= 1
        return squares

    def grid(self, flat: Ints) -> Ints:
        """One of the flat arrays, seen as [y, x]."""
        return flat.reshape(-1, self.stride)[1:-1, 1:-1]

    def before(self, batch: int) -> int:
        """How many squares joined before this batch."""
        return self.ends[batch - 1] if batch else 0

    def layer(self, distance: int) -> Ints:
        return self.order[self.before(distance) : self.ends[distance]]

    def distance(self, position: Position) -> int | None:
        depth = int(self.depth[self.place(position)])
        return depth - 1 if depth > 0 else None

    def parents(self, places: Ints) -> Ints:
        parents: Ints = places + self.to_parent.take(self.came.take(places))
        return parents

    def way_home(self, position: Position) -> Iterator[Position]:
        """From a square of the tree to the start, along the parents."""
        came, place = self.came_bytes, self.place(position)
        x, y = position
        yield x, y
        while (move := came[place]) != ROOT:
            dx, dy = MOVES[move - 1]
            x, y, place = x - dx, y - dy, place - self.offsets[move - 1]
            yield x, y


def trace(came: bytearray, to_parent: Ints, place: int, distance: int) -> Generator[None, None, Ints]:
    """The places from a tree's start to one at this distance. It needs only these small parts of the tree."""
    way, steps = np.empty(distance + 1, np.int32), to_parent.tolist()
    slots = way.data
    for end in range(distance, -1, -BATCH):
        for slot in range(end, max(end - BATCH, -1), -1):
            slots[slot] = place
            place += steps[came[place]]
        yield
    return way
