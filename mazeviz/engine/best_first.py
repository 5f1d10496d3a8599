"""The one loop of A*, greedy and depth-first search: take the newest of the squares with the lowest priority."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.search_tree import BATCH, EAST, NORTH, ROOT, SOUTH, WEST, Tree

FEW_GOALS = 8  # up to this many, measuring to each goal beats a distance transform


class Priority(NamedTuple):
    """A square's priority is `g` × its cost so far + `h` × its heuristic. Each weight is a whole number."""

    g: int
    h: int

    def spelt_out(self, cost_so_far: int, estimate: int) -> str:
        """
        >>> Priority(g=1, h=2).spelt_out(7, 5)
        '7 + 10 = 17'
        """
        behind, ahead = self.g * cost_so_far, self.h * estimate
        return f"{behind:,} + {ahead:,} = {behind + ahead:,}"


def heuristic(tree: Tree, goals: Sequence[Position]) -> Ints:
    """For each index, the moves to the nearest goal if there were no walls."""
    shape = tree.came_from.size // tree.stride, tree.stride
    if len(goals) > FEW_GOALS:
        from scipy import ndimage  # slow to import

        elsewhere = np.ones(tree.came_from.size, bool)
        elsewhere[tree.indices(goals)] = False
        return np.asarray(ndimage.distance_transform_cdt(elsewhere.reshape(shape), "taxicab"), np.int32).ravel()
    ys, xs = (np.arange(-1, side - 1, dtype=np.int32) for side in shape)
    moves = np.full(shape, sum(shape), np.int32)
    for x, y in goals:
        np.minimum(moves, abs(ys - y)[:, None] + abs(xs - x), out=moves)
    return moves.ravel()


def best_first(tree: Tree, goals: Sequence[Position], priority: Priority) -> Iterator[list[int]]:
    """Add squares to the tree as they are taken, and yield them in batches, until one is a goal or none is left."""
    came_from, cost_so_far, stride, root = tree.came_from_bytes, tree.cost_so_far.data, tree.stride, tree.root
    to_parent, goal_indices, (g, h) = tree.to_parent.tolist(), set(tree.indices(goals)), priority
    costs = bytes([1]) * len(came_from) if tree.costs is None else tree.costs.tobytes()
    # The part of a square's priority that does not depend on its parent.
    own_parts = heuristic(tree, goals)
    own_parts *= h
    own_parts += g if tree.costs is None else np.multiply(tree.costs, g, dtype=np.int32)
    own_part = own_parts.data
    max_fall = max(h - g, 0)  # how far below its parent's a square's priority can be
    if not came_from[root]:
        cost_so_far[root] = -costs[root]  # the root is its own parent, and the start is free

    # Priorities are small whole numbers, so a stack for each beats a heap. An entry is 8 × index + the move onto it.
    frontier: defaultdict[int, list[int]] = defaultdict(list)
    lowest = own_part[root] - g * costs[root]
    entries = frontier[lowest] = [8 * root + ROOT]
    while frontier:
        taken: list[int] = []
        for _ in range(BATCH):
            if not entries:
                del frontier[lowest]
                if not frontier:
                    break
                while lowest not in frontier:
                    lowest += 1
                entries = frontier[lowest]
            entry = entries.pop()
            if came_from[index := entry >> 3]:
                continue
            came_from[index] = move = entry & 7
            cost_so_far[index] = cost = cost_so_far[index + to_parent[move]] + costs[index]
            taken.append(index)
            if index in goal_indices:
                frontier.clear()
                break
            inherited = g * cost
            # Written out, because a loop over the moves takes half as long again. Right is the newest.
            if not came_from[near := index - stride]:
                frontier[inherited + own_part[near]].append(8 * near + NORTH)
            if not came_from[near := index - 1]:
                frontier[inherited + own_part[near]].append(8 * near + WEST)
            if not came_from[near := index + stride]:
                frontier[inherited + own_part[near]].append(8 * near + SOUTH)
            if not came_from[near := index + 1]:
                frontier[inherited + own_part[near]].append(8 * near + EAST)
            if max_fall:
                for fallen in range(lowest - max_fall, lowest):
                    if fallen in frontier:
                        if not entries:
                            del frontier[lowest]
                        entries = frontier[lowest := fallen]
                        break
        if taken:
            tree.order[tree.size : tree.size + len(taken)] = taken
            tree.ends.append(tree.size + len(taken))
        yield taken
