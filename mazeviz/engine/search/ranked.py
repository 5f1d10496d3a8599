"""The one loop of the solvers that take a square at a time: always the newest of those that rank lowest."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.search.tree import BATCH, EAST, NORTH, ROOT, SOUTH, WEST, Tree

FEW_GOALS = 8  # up to so many, measuring to each beats a distance transform


class Rank(NamedTuple):
    """A square ranks as `behind` × its moves so far + `ahead` × its moves left if there were no walls."""

    behind: int
    ahead: int


def moves_left(tree: Tree, goals: Sequence[Position]) -> Ints:
    """For each place, the moves to the nearest goal if there were no walls."""
    shape = tree.came.size // tree.stride, tree.stride
    if len(goals) > FEW_GOALS:
        from scipy import ndimage  # slow to import

        elsewhere = np.ones(tree.came.size, bool)
        elsewhere[tree.places(goals)] = False
        return np.asarray(ndimage.distance_transform_cdt(elsewhere.reshape(shape), "taxicab"), np.int32).ravel()
    ys, xs = (np.arange(-1, side - 1, dtype=np.int32) for side in shape)
    left = np.full(shape, sum(shape), np.int32)
    for x, y in goals:
        np.minimum(left, abs(ys - y)[:, None] + abs(xs - x), out=left)
    return left.ravel()


def batches(tree: Tree, goals: Sequence[Position], rank: Rank) -> Iterator[list[int]]:
    """Add squares to the tree as they are taken, and yield them in batches, until one is a goal or none is left."""
    came, depths, stride = tree.came_bytes, tree.depth.data, tree.stride
    to_parent, wanted, root = tree.to_parent.tolist(), set(tree.places(goals)), tree.place(tree.start)
    behind, ahead = rank
    ahead_of = (moves_left(tree, goals) * ahead).data
    fall = max(ahead - behind, 0)  # how much lower a move towards the goal ranks
    # Ranks are small whole numbers, so a list for each beats a heap. An entry is 8 × place + the move that got there.
    frontier: defaultdict[int, list[int]] = defaultdict(list)
    lowest = ahead_of[root]
    entries = frontier[lowest] = [8 * root + ROOT]
    while frontier:
        taken: list[int] = []
        for _ in range(BATCH):
            if not entries:
                del frontier[lowest]
                if not frontier:
                    break
                entries = frontier[lowest := lowest + 1]
                continue
            entry = entries.pop()
            if came[place := entry >> 3]:
                continue
            came[place] = move = entry & 7
            depths[place] = depth = depths[place + to_parent[move]] + 1
            taken.append(place)
            if place in wanted:
                frontier.clear()
                break
            so_far = behind * depth
            # Written out, because a loop over the moves takes half as long again. Right is the newest.
            if not came[near := place - stride]:
                frontier[so_far + ahead_of[near]].append(8 * near + NORTH)
            if not came[near := place - 1]:
                frontier[so_far + ahead_of[near]].append(8 * near + WEST)
            if not came[near := place + stride]:
                frontier[so_far + ahead_of[near]].append(8 * near + SOUTH)
            if not came[near := place + 1]:
                frontier[so_far + ahead_of[near]].append(8 * near + EAST)
            if fall and lowest - fall in frontier:
                entries = frontier[lowest := lowest - fall]
        if taken:
            tree.order[tree.size : tree.size + len(taken)] = taken
            tree.ends.append(tree.size + len(taken))
        yield taken
