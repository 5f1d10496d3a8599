"""What doors and joins have in common: each changes a few squares to attach a loose part of the maze."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple, Self, cast

import numpy as np

from mazeviz.engine.arrays import Ints, Mask
from mazeviz.engine.steps import Pausing, in_bands

MAX_BATCHES = 24


class Components(NamedTuple):
    """The loose parts: sealed "regions" of floor, or "islands" of wall.

    `parts[y, x]` numbers them from 1, and is 0 elsewhere. Part n is attached
    once `needs[n]` squares have changed.
    """

    kind: Literal["regions", "islands"]
    parts: Ints
    needs: Ints


class WallEdits(NamedTuple):
    """The squares (x, y) become floor ("doors") or wall ("joins"), in this order."""

    kind: Literal["doors", "joins"]
    x: Ints
    y: Ints


def labelled(mask: Mask, *, corners: bool) -> Pausing[tuple[Ints, int]]:
    """The connected components of a mask, numbered in reading order from 1, and their count."""
    from scipy import ndimage  # slow to import, and not needed for the first frame

    yield
    labels = np.empty(mask.shape, np.int32)
    count = ndimage.label(mask, np.ones((3, 3)) if corners else None, output=labels)
    yield
    return labels, cast(int, count)  # with `output`, SciPy gives only the count


def first_occurrences(numbers: Ints, below: int) -> tuple[Ints, Ints]:
    """Each number that occurs, and where it first does. As np.unique, but with no sort."""
    first = np.full(below, numbers.size)
    np.minimum.at(first, numbers, np.arange(numbers.size))
    found = np.flatnonzero(first < numbers.size)
    return found, first[found]


def spanning_forest(ones: Ints, others: Ints, nodes: int) -> Pausing[tuple[Ints, Ints]]:
    """The indices of the links of a minimum spanning forest, and the tree of each node. Links come best first.

    This is Borůvka's algorithm, which needs no sort: every tree takes its best link at once, until none is left.
    """
    tree: Ints = np.arange(nodes, dtype=np.int32)
    trees = nodes

    def link(links: Ints) -> Ints:
        nonlocal tree, trees
        one, other, chosen = tree.take(ones.take(links)), tree.take(others.take(links)), [links[:0]]
        while (between := np.flatnonzero(one != other)).size:
            links, one, other = links.take(between), one.take(between), other.take(between)
            best_by_tree, ranks = np.full(trees, links.size), np.arange(links.size)
            np.minimum.at(best_by_tree, one, ranks)
            np.minimum.at(best_by_tree, other, ranks)
            is_best = np.zeros(links.size + 1, bool)  # the last is for trees with no link
            is_best[best_by_tree] = True
            best = np.flatnonzero(is_best[:-1])
            chosen.append(links.take(best))
            partners, linked = np.arange(trees), np.flatnonzero(best_by_tree < links.size)
            own_link = best_by_tree.take(linked)
            partners[linked] = one.take(own_link) + other.take(own_link) - linked  # its other end
            trees, merged = merged_trees(partners)
            tree, one, other = merged.take(tree), merged.take(one), merged.take(other)
        return np.concatenate(chosen)

    chosen = yield from in_bands(link, np.arange(ones.size))
    return np.concatenate(chosen), tree


def merged_trees(partners: Ints) -> tuple[int, Ints]:
    """How many trees there are once each has joined its partner, and the new number of each, in order of occurrence.

    From partner to partner, every chain ends in a pair that chose each other, or in a tree that is its own partner.
    SciPy's `connected_components` gives the same, but its fixed cost is too high for the endless maze's chunks.

    >>> merged_trees(np.array([4, 1, 3, 2, 3]))
    (2, array([0, 1, 0, 0, 0], dtype=int32))
    """
    own = np.arange(partners.size)
    roots = np.where(partners.take(partners) == own, np.minimum(own, partners), partners)
    while ((further := roots.take(roots)) != roots).any():
        roots = further
    lowest = np.full(own.size, own.size)
    np.minimum.at(lowest, roots, own)
    lowest = lowest.take(roots)
    counted = np.cumsum(lowest == own, dtype=np.int32)
    return int(counted[-1]), counted.take(lowest) - 1


def in_batches(components: Components, squares: Ints) -> Iterator[Components | WallEdits]:
    """The components, then the changed squares in a few even batches, each of whole doors or joins."""
    yield components
    y, x = np.divmod(squares, components.parts.shape[1])
    ends = np.flatnonzero(np.bincount(np.append(components.needs, len(squares))))  # np.unique would stall the window
    steps = min(len(ends) - 1, MAX_BATCHES)
    for first, last in pairwise(ends[np.arange(steps + 1) * (len(ends) - 1) // max(steps, 1)]):
        yield WallEdits("doors" if components.kind == "regions" else "joins", x[first:last], y[first:last])


@dataclass(frozen=True)
class Columns:
    """A table: the base of a dataclass whose fields are arrays of one length."""

    @classmethod
    def concatenated(cls, tables: Iterable[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*(vars(table).values() for table in tables), strict=True)))

    def take(self, which: Ints) -> Self:
        return type(self)(*(column.take(which) for column in vars(self).values()))

    def where(self, wanted: Mask) -> Self:
        return self.take(np.flatnonzero(wanted))
