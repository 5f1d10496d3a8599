"""The history of a search: for each square, when it joined the tree, and until when it led to the frontier."""

from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Ints, halved
from mazeviz.engine.search.breadth import THIN
from mazeviz.engine.search.ranked import heuristic
from mazeviz.engine.search.solving import spread
from mazeviz.engine.search.task import Task
from mazeviz.engine.search.tree import BATCH, BLOCKED, Tree
from mazeviz.model.computation import Computation

FIRST_STAMPING = 60_000  # squares
BAND = 32_768  # squares between pauses
BLOCKS = (2, 4, 8, 16, 32)


def packed(joined: Ints, until: Ints) -> Ints:
    """A square's two stamps as one number, which is higher for a heavier square."""
    return (until - joined).astype(np.int64) << 32 | joined


def unpacked(squares: Ints) -> tuple[Ints, Ints]:
    joined = squares.astype(np.int32)
    return joined, joined + (squares >> 32).astype(np.int32)


class SearchHistory(Computation):
    """Time is in steps, and a step is a layer. See `SquareHistory` for a history in which it is a square.

    The arrays are by place, and hold for all steps up to `known`. Breadth-first search is spread over the whole
    maze, so that one history serves every goal, and is ready before the first is picked.
    """

    tree: Tree
    joined: Ints  # 0 for never
    until: Ints  # the last step at which it, or a square that hangs from it, joined

    def __init__(self, task: Task) -> None:
        self.task = task
        self.known = 0
        self.heaviest: dict[int, Ints] = {}  # by the side of a block, [y, x]: see `packed`

    def record(self) -> Generator[object, None, None]:
        tree = self.tree = self.task.new_tree()
        self.until = np.zeros(tree.depth.size, np.int32)
        self._begin()
        due, stamped = FIRST_STAMPING, 0
        for batch in spread(self.task, tree, self.task.goals if self.task.rank else ()):
            yield batch
            if tree.size > due:  # each pass goes over the whole tree, so ever rarer keeps the work in proportion
                yield from self._stamp(stamped)
                due, stamped = 5 * tree.size, tree.size
        yield from self._stamp(stamped)
        self.done = True

    def _begin(self) -> None:
        self.joined = self.tree.depth

    def _add(self, first: int, indices: Ints) -> None:
        """Stamp a stretch of the tree's order as if nothing hung from it."""
        self.until[indices] = self.joined.take(indices)

    def _steps(self) -> int:
        return len(self.tree.ends)

    def _stamp(self, stamped: int) -> Iterator[None]:
        """A stamp only ever rises, and only beyond `known`, so readers see no change."""
        tree = self.tree
        for first in range(stamped, tree.size, BAND):
            self._add(first, tree.order[first : min(first + BAND, tree.size)].astype(np.intp))
            yield
        yield from pass_up(tree, tree.order[: tree.size], () if self.task.rank else tree.ends, self.until)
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


NEVER = np.iinfo(np.int32).max
NEWEST_LAST = (3, 2, 1, 0)  # in the tree's moves: a square adds its neighbours up, left, down, then right


class Ranked(NamedTuple):
    """Squares of the frontier, the next to be taken first, with both parts of their rank."""

    indices: Ints
    so_far: Ints
    left: Ints


class SquareHistory(SearchHistory):
    """`seen` lists the places as they first came onto the frontier, and by step n there are `seen_by[n]` of them."""

    def _begin(self) -> None:
        tree = self.tree
        self.joined = np.zeros(tree.depth.size, np.int32)
        self.seen, self.seen_by, self.seen_at = np.zeros(
            (3, tree.depth.size), np.int32
        )  # the last by place: its index + 1
        self.taken_at = np.empty_like(self.seen)  # for each of `seen`, the step at which it leaves the frontier
        self.left = heuristic(tree, self.task.goals) if self.task.rank and self.task.rank.ahead else None
        self.seen[0] = root = tree.index(tree.start)
        self.seen_by[0] = self.seen_at[root] = 1

    def _add(self, first: int, indices: Ints) -> None:
        tree, turns = self.tree, np.arange(first + 1, first + len(indices) + 1)
        self.joined[indices] = self.until[indices] = turns
        near = (indices[:, None] + tree.offsets).ravel()
        asks = np.flatnonzero((tree.came_from.take(near) != BLOCKED) & (self.seen_at.take(near) == 0))
        asks = asks[np.sort(np.unique(near[asks], return_index=True)[1])]
        before = int(self.seen_by[first])
        new = slice(before, before + len(asks))
        self.seen[new], self.taken_at[new] = near[asks], NEVER
        self.seen_at[near[asks]] = np.arange(new.start, new.stop) + 1
        self.seen_by[turns] = before + np.bincount(asks // 4, minlength=len(indices)).cumsum()
        self.taken_at[self.seen_at[indices] - 1] = turns

    def _steps(self) -> int:
        return self.tree.size

    def frontier(self, taken: int, seen: int) -> Ints:
        """Its places, in no order."""
        return self.seen[:seen].compress(self.taken_at[:seen] > taken)

    def ranked(self, indices: Ints, adding: int) -> Ranked:
        """A square has an entry from each neighbour taken by step `adding`. The best is the one that counts."""
        tree, rank = self.tree, self.task.rank
        adders = indices[:, None] - tree.offsets
        added, so_far = self.joined.take(adders).astype(np.int64), tree.depth.take(adders)
        left = np.zeros(len(indices), np.int32) if self.left is None else self.left.take(indices)
        if rank:
            keys = (
                (rank.behind * so_far + rank.ahead * left[:, None]).astype(np.int64) * 2**32 - 4 * added - NEWEST_LAST
            )
        else:
            keys = np.broadcast_to(self.joined.take(indices)[:, None], added.shape) * np.int64(2**32) + added
        keys[(added == 0) | (added > adding)] = np.iinfo(np.int64).max
        best = keys.argmin(axis=1)[:, None]
        order = np.take_along_axis(keys, best, 1)[:, 0].argsort()
        return Ranked(indices[order], np.take_along_axis(so_far, best, 1)[order, 0], left[order])


def pass_up(tree: Tree, order: Ints, layer_ends: Sequence[int], stamps: Ints) -> Iterator[None]:
    """`order` has each parent before its children. Wherever it is in wide layers, they go up all at once."""
    last = len(order)
    for layer in reversed(range(len(layer_ends))):
        first, end = layer_ends[layer - 1] if layer else 0, layer_ends[layer]
        if end - first >= THIN:
            yield from one_by_one(tree, order[end:last], stamps)
            indices, last = order[first:end].astype(np.intp), first
            np.maximum.at(stamps, tree.parents(indices), stamps.take(indices))
            yield
    yield from one_by_one(tree, order[:last], stamps)


def one_by_one(tree: Tree, order: Ints, stamps: Ints) -> Iterator[None]:
    values = stamps.data
    for end in range(len(order), 0, -BATCH):
        indices = order[max(end - BATCH, 0) : end][::-1]
        for index, parent in zip(indices.tolist(), tree.parents(indices).tolist(), strict=True):
            if values[index] > values[parent]:
                values[parent] = values[index]
        yield
