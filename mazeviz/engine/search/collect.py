"""The shortest walk past every treasure, found exactly by the Held-Karp recurrence."""

from collections.abc import Generator, Sequence

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.search.breadth import first_in_queue, layers_to
from mazeviz.engine.search.task import Task
from mazeviz.engine.search.tree import Tree


def walk_past(task: Task, first: Tree, treasures: Sequence[Position]) -> Generator[int, None, list[Position]]:
    """From the start of the `first` tree to a goal. Yields each layer's distance as it searches from each treasure."""

    def ways_from(tree: Tree) -> list[list[Position]]:
        turn = first_in_queue(tree, task.goals)
        return [tree.way_to(target) for target in (*treasures, tree.position(tree.order[turn or 0]))]

    ways = []
    for treasure in treasures:
        tree = Tree(task.maze.walls, treasure, task.blocked)
        for distance, _ in enumerate(layers_to(tree, task.goals, treasures)):
            yield distance
        ways.append(ways_from(tree))
    ways.append(ways_from(first))
    route, here = [first.start], -1
    for there in [*best_order(np.array([[len(way) for way in row] for row in ways])), -1]:
        route += ways[here][there][1:]
        here = there
    return route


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
