"""One pass back over a tree, which gives each square the highest stamp of all that hang from it."""

from collections.abc import Iterator, Sequence

import numpy as np

from mazeviz.engine.arrays import Ints
from mazeviz.engine.search.breadth import THIN
from mazeviz.engine.search.tree import BATCH, Tree


def pass_up(tree: Tree, order: Ints, layer_ends: Sequence[int], stamps: Ints) -> Iterator[None]:
    """`order` has each parent before its children. Wherever it is in wide layers, they go up all at once."""
    last = len(order)
    for layer in reversed(range(len(layer_ends))):
        first, end = layer_ends[layer - 1] if layer else 0, layer_ends[layer]
        if end - first >= THIN:
            yield from one_by_one(tree, order[end:last], stamps)
            places, last = order[first:end].astype(np.intp), first
            np.maximum.at(stamps, tree.parents(places), stamps.take(places))
            yield
    yield from one_by_one(tree, order[:last], stamps)


def one_by_one(tree: Tree, order: Ints, stamps: Ints) -> Iterator[None]:
    values = stamps.data
    for end in range(len(order), 0, -BATCH):
        places = order[max(end - BATCH, 0) : end][::-1]
        for place, parent in zip(places.tolist(), tree.parents(places).tolist(), strict=True):
            if values[place] > values[parent]:
                values[parent] = values[place]
        yield
