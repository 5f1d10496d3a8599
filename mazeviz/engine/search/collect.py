"""The best order in which to take treasures, found exactly by the Held-Karp recurrence."""

import numpy as np

from mazeviz.engine.arrays import Ints

MOST_TREASURES = 12  # the work doubles with each one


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
