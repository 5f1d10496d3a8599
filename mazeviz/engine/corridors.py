"""Breadth-first search through a large maze of long corridors, by SciPy.

Layers of a few squares are too thin for NumPy, and too many for a plain loop. SciPy grows the same tree in half the
time, but it cannot pause or stop at a goal, so only `solve` comes here, and only once the first layers have been thin.
"""

import numpy as np

from mazeviz.engine.arrays import Ints
from mazeviz.engine.bfs import THIN
from mazeviz.engine.search_tree import BATCH, BLOCKED, EAST, ROOT, Tree

MIN_SQUARES = 2_000_000  # in a smaller maze, importing SciPy takes longer than it saves
SAMPLE = 128  # one in this many squares is searched before the maze is judged


def is_in_corridors(tree: Tree) -> bool:
    """Whether a breadth-first search that has come this far would end sooner by `spread_everywhere`."""
    squares = tree.came_from.size
    return squares >= MIN_SQUARES and squares // SAMPLE < tree.size < THIN // 2 * len(tree.ends)


def spread_everywhere(tree: Tree) -> None:
    """Fill in the whole tree, just as `bfs.layers` would without costs or penalties."""
    order, parents = scipy_order(tree)
    move_by_offset = np.zeros(2 * tree.stride + 1, np.uint8)
    move_by_offset[[0, *tree.offsets]] = ROOT, *range(EAST, EAST + 4)
    tree.came_from[order] = move_by_offset.take(order - parents, mode="wrap")
    tree.order[: len(order)] = order
    tree.ends = layer_ends(tree, order, parents)
    ends: Ints = np.fromiter(tree.ends, np.int32, len(tree.ends))
    tree.cost_so_far[order] = np.arange(len(ends), dtype=np.int32).repeat(np.diff(ends, prepend=np.int32(0)))


def layer_ends(tree: Tree, order: Ints, parents: Ints) -> list[int]:
    """A layer ends where the queue ended once the layer before had left it."""
    is_last_child = np.append(parents[1:] != parents[:-1], True)
    children_ends = np.zeros(tree.came_from.size, np.int32)  # by parent
    children_ends[parents[is_last_child]] = np.flatnonzero(is_last_child) + 1
    queue_ends, size = np.maximum.accumulate(children_ends.take(order)).data, len(order)
    del is_last_child, children_ends  # the list can be as large as they are together
    ends = [end := 1]
    while end < size:
        ends.append(end := queue_ends[end - 1])
    return ends


def scipy_order(tree: Tree) -> tuple[Ints, Ints]:
    """The indices in the order of the queue, and the parent of each."""
    from scipy.sparse import csgraph, csr_array  # slow to import

    # Every square has four edges, in the order of the moves. An edge into a wall leads to the root instead.
    size, stride = tree.came_from.size, tree.stride
    targets = np.where(tree.came_from == BLOCKED, np.int32(tree.root), np.arange(size, dtype=np.int32))
    edges = np.zeros((size, 4), np.int32)
    for first in range(stride, size - stride, 4 * BATCH):  # in pieces that fit the processor's cache
        last = min(first + 4 * BATCH, size - stride)
        for move, offset in enumerate(tree.offsets):
            edges[first:last, move] = targets[first + offset : last + offset]
    del targets
    weights, rows = np.broadcast_to(1.0, edges.size), np.arange(0, edges.size + 1, 4, dtype=np.int32)
    order, parents = csgraph.breadth_first_order(csr_array((weights, edges.ravel(), rows), (size, size)), tree.root)
    parents[tree.root] = tree.root
    return order, parents.take(order)
