"""The shortest walk past every treasure, found exactly by the Held-Karp recurrence."""

from collections.abc import Generator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.bfs import first_goal, layers_needed, layers_to
from mazeviz.engine.search_tree import Tree, trace
from mazeviz.engine.solvers import Task


class Paths(NamedTuple):
    """The part of a tree that holds its paths to the `targets`: each treasure, and last the nearest goal."""

    root: int
    came_from: bytearray
    targets: list[int]
    lengths: list[int]


def walk_past(task: Task, first: Tree, treasures: Sequence[Position]) -> Generator[range | None, None, Ints]:
    """The indices from the start of the `first` tree to a goal. After each search, yields its layers' distances."""

    def paths_of(tree: Tree) -> Paths:
        targets = [*tree.indices(treasures), int(tree.order[first_goal(tree, task.goals) or 0])]
        return Paths(tree.root, tree.came_from_bytes, targets, tree.cost_so_far[targets].tolist())

    ways = []
    for treasure in treasures:
        tree = Tree(task.maze.walls, treasure, task.blocked)
        for _ in layers_to(tree, task.goals, treasures):
            yield None
        yield range(layers_needed(tree, task.goals, treasures))
        ways.append(paths_of(tree))
    ways.append(paths_of(first))

    legs = [first.layer(0)]
    for here, there in pairwise([-1, *best_order(np.array([way.lengths for way in ways])), -1]):
        root, came_from, targets, _ = ways[here]
        leg = yield from trace(came_from, first.to_parent, root, targets[there])
        legs.append(leg[1:])
    return np.concatenate(legs)


def best_order(lengths: Ints) -> list[int]:
    """`lengths[a, b]` is from treasure a to b. The last row is from the start, the last column to a goal.

    >>> best_order(np.array([[0, 1, 1], [1, 0, 2], [2, 1, 3]]))
    [1, 0]
    """
    count = len(lengths) - 1
    between, each = lengths[:-1, :-1], np.arange(count)
    subsets = np.arange(1 << count)
    # best[taken, last]: the shortest walk from the start that takes this subset and ends on `last`.
    best = np.full((1 << count, count), np.inf)
    best[1 << each, each] = lengths[-1, :-1]
    for size in range(2, count + 1):
        for last in each:
            taken = subsets[(np.bitwise_count(subsets) == size) & (subsets >> last & 1 == 1)]
            best[taken, last] = (best[taken ^ 1 << last] + between[:, last]).min(axis=1)

    order = [-1]
    left = (1 << count) - 1
    while left:
        order.append(int((best[left] + lengths[:-1, order[-1]]).argmin()))
        left ^= 1 << order[-1]
    return order[:0:-1]
