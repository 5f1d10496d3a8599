"""The history of a search in which a step is one square taken, and so has nothing to do with distance."""

from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Ints
from mazeviz.engine.search.ranked import moves_left
from mazeviz.engine.search.tree import BLOCKED
from mazeviz.playback.histories.visits import Visits

NEVER = np.iinfo(np.int32).max
NEWEST_LAST = (3, 2, 1, 0)  # in the tree's moves: a square adds its neighbours up, left, down, then right


class Ranked(NamedTuple):
    """Squares of the frontier, the next to be taken first, with both parts of their rank."""

    places: Ints
    so_far: Ints
    left: Ints


class Turns(Visits):
    """`seen` lists the places as they first came onto the frontier, and by step n there are `seen_by[n]` of them."""

    def _begin(self) -> None:
        tree = self.tree
        self.joined = np.zeros(tree.depth.size, np.int32)
        self.seen, self.seen_by, self.seen_at = np.zeros(
            (3, tree.depth.size), np.int32
        )  # the last by place: its index + 1
        self.taken_at = np.empty_like(self.seen)  # for each of `seen`, the step at which it leaves the frontier
        self.left = moves_left(tree, self.task.goals) if self.task.rank and self.task.rank.ahead else None
        self.seen[0] = root = tree.place(tree.start)
        self.seen_by[0] = self.seen_at[root] = 1

    def _add(self, first: int, places: Ints) -> None:
        tree, turns = self.tree, np.arange(first + 1, first + len(places) + 1)
        self.joined[places] = self.until[places] = turns
        near = (places[:, None] + tree.offsets).ravel()
        asks = np.flatnonzero((tree.came.take(near) != BLOCKED) & (self.seen_at.take(near) == 0))
        asks = asks[np.sort(np.unique(near[asks], return_index=True)[1])]
        before = int(self.seen_by[first])
        new = slice(before, before + len(asks))
        self.seen[new], self.taken_at[new] = near[asks], NEVER
        self.seen_at[near[asks]] = np.arange(new.start, new.stop) + 1
        self.seen_by[turns] = before + np.bincount(asks // 4, minlength=len(places)).cumsum()
        self.taken_at[self.seen_at[places] - 1] = turns

    def _steps(self) -> int:
        return self.tree.size

    def frontier(self, taken: int, seen: int) -> Ints:
        """Its places, in no order."""
        return self.seen[:seen].compress(self.taken_at[:seen] > taken)

    def ranked(self, places: Ints, adding: int) -> Ranked:
        """A square has an entry from each neighbour taken by step `adding`. The best is the one that counts."""
        tree, rank = self.tree, self.task.rank
        adders = places[:, None] - tree.offsets
        added, so_far = self.joined.take(adders).astype(np.int64), tree.depth.take(adders)
        left = np.zeros(len(places), np.int32) if self.left is None else self.left.take(places)
        if rank:
            keys = (
                (rank.behind * so_far + rank.ahead * left[:, None]).astype(np.int64) * 2**32 - 4 * added - NEWEST_LAST
            )
        else:
            keys = np.broadcast_to(self.joined.take(places)[:, None], added.shape) * np.int64(2**32) + added
        keys[(added == 0) | (added > adding)] = np.iinfo(np.int64).max
        best = keys.argmin(axis=1)[:, None]
        order = np.take_along_axis(keys, best, 1)[:, 0].argsort()
        return Ranked(places[order], np.take_along_axis(so_far, best, 1)[order, 0], left[order])
