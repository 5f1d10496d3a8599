"""The history of a search: for each square, when it joined the tree, and until when it led to the frontier.

Time is counted in steps of the timeline. It is a fact of its own: neither a square's moves nor its cost.
"""

from collections.abc import Generator, Iterator, Sequence
from math import ceil

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, halved
from mazeviz.engine.best_first import heuristic
from mazeviz.engine.bfs import THIN
from mazeviz.engine.search_tree import BATCH, BLOCKED, Tree
from mazeviz.engine.solvers import Task
from mazeviz.model.jobs import Computation

FIRST_STAMPING = 60_000  # squares, at most
STAMPING_GROWTH = 5  # the factor by which the tree grows between two passes
BAND = 32_768  # squares between pauses
BLOCKS = (2, 4, 8, 16, 32)  # squares a side
NEVER = np.iinfo(np.int32).max


def packed(joined: Ints, until: Ints) -> Ints:
    """A square's two stamps as one number, which is higher for a square that leads to the frontier for longer."""
    return (until - joined).astype(np.int64) << 32 | joined


def unpacked(squares: Ints) -> tuple[Ints, Ints]:
    joined = squares.astype(np.int32)
    return joined, joined + (squares >> 32).astype(np.int32)


def first_stamping(walls: Mask) -> int:
    """The tree's size at the first pass. It is counted back from the whole floor, so that none falls near the end."""
    size = walls.size - int(np.count_nonzero(walls))
    while size > FIRST_STAMPING:
        size = ceil(size / STAMPING_GROWTH)
    return size


class SearchHistory(Computation):
    """A search and its time stamps. The arrays are by the tree's index, and hold for all steps up to `known`."""

    tree: Tree
    joined: Ints  # the step at which a square joined the tree; 0 for never
    until: Ints  # the last step at which a square or one of its descendants joined
    heuristic: Ints | None = None  # if the solver has one
    longest_link: int | None = 1  # the most steps that a line of the tree takes to grow

    def __init__(self, task: Task) -> None:
        self.task = task
        self.known = 0
        self.heaviest: dict[int, Ints] = {}  # by the side of a block, [y, x]: the greatest `packed` stamps in it

    def compute(self) -> Generator[object, None, None]:
        tree = self.tree = self.task.new_tree()
        self.joined, self.until = np.zeros((2, tree.came_from.size), np.int32)
        self._begin()
        due, stamped = first_stamping(self.task.maze.walls), 0
        for batch in self.task.spread(tree, self.task.goals):
            yield batch
            if tree.size > due:  # each pass goes over the whole tree, so ever rarer passes keep the work in proportion
                yield from self._stamp(stamped)
                due, stamped = STAMPING_GROWTH * due, tree.size
        yield from self._stamp(stamped)
        self.done = True

    def _begin(self) -> None:
        """Make any further arrays, once there is a tree."""

    def _add_since(self, stamped: int) -> Iterator[None]:
        """Stamp the squares of `tree.order` from `stamped` on, as if they had no descendants."""
        tree = self.tree
        for first in range(stamped, tree.size, BAND):
            self._add(first, tree.order[first : min(first + BAND, tree.size)].astype(np.intp))
            yield

    def _add(self, first: int, indices: Ints) -> None:
        """`_add_since` for one band of squares, which begins at `first`."""
        raise NotImplementedError

    def _steps(self) -> int:
        raise NotImplementedError

    def _stamp(self, stamped: int) -> Iterator[None]:
        """A stamp only ever rises, and only beyond `known`, so readers on another thread see no change."""
        tree = self.tree
        yield from self._add_since(stamped)
        layer_ends = tree.ends if self.task.algorithm.by_layers else ()
        yield from pass_up(tree, tree.order[: tree.size], layer_ends, self.until)
        yield from self._find_heaviest()
        self.known = self._steps()

    def _find_heaviest(self) -> Iterator[None]:
        """From afar, a block shows its heaviest square. An average would wash the trunks out."""
        joined, until = self.tree.grid(self.joined), self.tree.grid(self.until)
        for side in BLOCKS:
            self.heaviest.setdefault(side, np.zeros([-(-length // side) for length in joined.shape], np.int64))
        for top in range(0, len(joined), BLOCKS[-1]):
            rows = slice(top, top + BLOCKS[-1])
            if joined[rows].any():
                band = packed(joined[rows], until[rows])
                for side in BLOCKS:
                    band = halved(band, np.maximum)
                    self.heaviest[side][top // side : top // side + len(band)] = band
                yield


class LayerHistory(SearchHistory):
    """Breadth-first search, a layer a step. With no goals it covers the whole maze, and so serves any goal."""

    longest_link = None

    def _add_since(self, stamped: int) -> Iterator[None]:
        """It is faster to go over the whole grid in reading order than to jump about it by layers."""
        for first in range(0, self.joined.size, 8 * BAND):
            band = slice(first, first + 8 * BAND)
            np.add(self.tree.cost_so_far[band], 1, out=self.joined[band])  # UNREACHED becomes 0
            np.maximum(self.until[band], self.joined[band], out=self.until[band])
            yield

    def _steps(self) -> int:
        return len(self.tree.ends)


class SquareHistory(SearchHistory):
    """Any solver, a square a step. `seen` lists the squares as they first came onto the frontier."""

    def _begin(self) -> None:
        tree, priority = self.tree, self.task.algorithm.priority
        self.seen = np.zeros(tree.came_from.size, np.int32)
        self.seen_count = np.zeros_like(self.seen)  # by step
        self.seen_number = np.zeros_like(self.seen)  # by index: a square's position in `seen`, from 1
        self.taken_at = np.empty_like(self.seen)  # for each of `seen`, the step at which it leaves the frontier
        if priority and priority.h:
            self.heuristic = heuristic(tree, self.task.goals)
        self.seen[0] = tree.root
        self.seen_count[0] = self.seen_number[tree.root] = 1

    def _add(self, first: int, indices: Ints) -> None:
        tree, steps = self.tree, np.arange(first + 1, first + len(indices) + 1)
        self.joined[indices] = self.until[indices] = steps
        near = (indices[:, None] + tree.offsets).ravel()
        offers = np.flatnonzero((tree.came_from.take(near) != BLOCKED) & (self.seen_number.take(near) == 0))
        offers = offers[np.sort(np.unique(near[offers], return_index=True)[1])]  # the first to each square
        before = int(self.seen_count[first])
        new = slice(before, before + len(offers))
        self.seen[new], self.taken_at[new] = near[offers], NEVER
        self.seen_number[near[offers]] = np.arange(new.start, new.stop) + 1
        self.seen_count[steps] = before + np.bincount(offers // 4, minlength=len(indices)).cumsum()
        self.taken_at[self.seen_number[indices] - 1] = steps

    def _steps(self) -> int:
        return self.tree.size


def pass_up(tree: Tree, order: Ints, layer_ends: Sequence[int], values: Ints) -> Iterator[None]:
    """Raise each square's value to the greatest among its descendants. `order` has each parent before its children."""
    last = len(order)
    for layer in reversed(range(len(layer_ends))):
        first, end = layer_ends[layer - 1] if layer else 0, layer_ends[layer]
        if end - first >= THIN:  # a wide layer goes up all at once
            yield from pass_up_singly(tree, order[end:last], values)
            indices, last = order[first:end].astype(np.intp), first
            np.maximum.at(values, tree.parents(indices), values.take(indices))
            yield
    yield from pass_up_singly(tree, order[:last], values)


def pass_up_singly(tree: Tree, order: Ints, values: Ints) -> Iterator[None]:
    value = values.data
    for end in range(len(order), 0, -BATCH):
        indices = order[max(end - BATCH, 0) : end][::-1]
        for index, parent in zip(indices.tolist(), tree.parents(indices).tolist(), strict=True):
            if value[index] > value[parent]:
                value[parent] = value[index]
        yield
