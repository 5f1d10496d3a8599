"""The breadth-first tree, grown one layer at a time."""

from collections.abc import Iterator, Sequence

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, Position
from mazeviz.engine.maze import Maze

MOVES = ((1, 0), (0, 1), (-1, 0), (0, -1))  # the order in which a square's neighbours join the queue
FREE, EAST, SOUTH, WEST, NORTH, ROOT, BLOCKED = range(7)  # in `came`
THIN = 48  # below this many squares, a plain loop beats the fixed cost of a dozen NumPy calls

Layer = list[int] | Ints


class Tree:
    """A square's place is its index in the flattened grid, which has a frame of wall round it.

    `came[place]` is the move that reached it, and `reached[place]` its distance plus one, or 0.
    `queue` lists the places as they were reached, and layer n of it ends at `ends[n]`.
    """

    def __init__(self, maze: Maze, start: Position, blocked: Sequence[Position] = ()) -> None:
        self.start = start
        self.stride = maze.size[0] + 2
        self.offsets = [dx + dy * self.stride for dx, dy in MOVES]
        self.came = (np.pad(maze.walls, 1, constant_values=True) * np.uint8(BLOCKED)).ravel()
        self.came[self.places(blocked)] = BLOCKED
        self.reached = np.zeros(self.came.size, np.int32)
        self.queue = np.empty(self.came.size, np.int32)
        self.ends: list[int] = []
        # A place's cost starts as its own and becomes that of the way to it. Hazards outweigh all treasure.
        self.costs = np.zeros(self.came.size, np.int64) if maze.hazards or maze.treasures else None
        if self.costs is not None:
            self.costs[self.places(maze.treasures)] -= 1
            self.costs[self.places(maze.hazards)] += len(maze.treasures) + 1

    def place(self, position: Position) -> int:
        return (position[1] + 1) * self.stride + position[0] + 1

    def places(self, positions: Sequence[Position]) -> list[int]:
        return [self.place(position) for position in positions]

    def position(self, place: int) -> Position:
        y, x = divmod(int(place), self.stride)
        return x - 1, y - 1

    def xy(self, places: Ints) -> tuple[Ints, Ints]:
        y, x = np.divmod(places, self.stride)
        return x - 1, y - 1

    def grid(self, flat: Ints) -> Ints:
        """One of the flat arrays, seen as [y, x]."""
        return flat.reshape(-1, self.stride)[1:-1, 1:-1]

    def layer(self, distance: int) -> Ints:
        return self.queue[self.ends[distance - 1] if distance else 0 : self.ends[distance]]

    def distance(self, position: Position) -> int | None:
        reached = int(self.reached[self.place(position)])
        return reached - 1 if reached else None

    def parents(self, places: Ints) -> Ints:
        moves: Ints = np.array([0, *self.offsets, 0]).take(self.came.take(places))
        return places - moves

    def way_home(self, position: Position) -> Iterator[Position]:
        """From a square of the tree to the start, along the parents."""
        came, place = self.came.data, self.place(position)
        x, y = position
        yield x, y
        while (move := came[place]) != ROOT:
            dx, dy = MOVES[move - 1]
            x, y, place = x - dx, y - dy, place - self.offsets[move - 1]
            yield x, y

    def spread(self) -> Iterator[Layer]:
        """Add each layer to the tree and yield it, from the start alone until none is left."""
        came, reached, queue = self.came.data, self.reached.data, self.queue.data
        ends, stride, root = self.ends, self.stride, self.place(self.start)
        layer: Layer = [root] if came[root] == FREE else []
        came[root] = ROOT
        depth = end = 0
        while size := len(layer):
            depth += 1
            if self.costs is not None:
                layer = self._best_first(np.asarray(layer), self.costs)
            if size >= THIN:
                layer = np.asarray(layer)
                self.reached[layer] = depth
                self.queue[end : end + size] = layer
                ends.append(end := end + size)
                yield layer
                layer = self._children(layer)
                continue

            thin = layer if isinstance(layer, list) else layer.tolist()
            for place in thin:
                reached[place] = depth
                queue[end] = place
                end += 1
            ends.append(end)
            yield thin
            layer = []
            for place in thin:  # written out, because a loop over the moves takes half as long again
                if not came[near := place + 1]:
                    came[near] = EAST
                    layer.append(near)
                if not came[near := place + stride]:
                    came[near] = SOUTH
                    layer.append(near)
                if not came[near := place - 1]:
                    came[near] = WEST
                    layer.append(near)
                if not came[near := place - stride]:
                    came[near] = NORTH
                    layer.append(near)

    def _children(self, layer: Ints) -> Ints:
        """What the plain loop in `spread` finds, in the same order, for a wide layer."""
        near = np.empty((len(layer), 4), np.intp)
        for move, offset in enumerate(self.offsets):
            np.add(layer, offset, out=near[:, move])
        free: Mask = self.came.take(near.ravel()) == FREE
        asks = free.nonzero()[0]
        found = near.take(asks)
        # The first parent to ask for a square must win. The last write stays, so write backwards.
        moves = (asks & 3).astype(np.uint8) + 1
        self.came[found[::-1]] = moves[::-1]
        return found.compress(self.came.take(found) == moves)

    def _best_first(self, layer: Ints, costs: Ints) -> Ints:
        """A square's parent is whoever asks first, so queueing the best first makes it the best parent."""
        costs[layer] += costs[self.parents(layer)]
        return layer[costs[layer].argsort(kind="stable")]
