"""Breadth-first search through a large maze of long corridors, by SciPy.

Layers of a few squares are too thin for NumPy, and too many for a plain loop. SciPy finds the same route much
sooner, but cannot pause or stop at a goal, so only `solve` comes here, and only once the first layers have been thin.
"""

from collections.abc import Sequence

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.bfs import THIN
from mazeviz.engine.search_tree import BATCH, BLOCKED, Tree

MIN_SQUARES = 2_000_000  # in a smaller maze, importing SciPy takes longer than it saves
SAMPLE = 256  # one in this many squares is searched before the maze is judged


def is_in_corridors(tree: Tree) -> bool:
    """Whether a breadth-first search that has come this far would end sooner by `corridor_search`."""
    squares = tree.came_from.size
    return squares >= MIN_SQUARES and squares // SAMPLE < tree.size < THIN // 2 * len(tree.ends)


def corridor_search(tree: Tree, goals: Sequence[Position]) -> tuple[int, Ints]:
    """How many squares the queue gives up to the first goal, and the indices of the route. The tree is only read."""
    order, parents = _breadth_first(_neighbours(tree), tree.root)
    is_goal = np.zeros(parents.size, bool)
    is_goal[tree.indices(goals)] = True
    turns = np.flatnonzero(is_goal.take(order))
    if not turns.size:
        return len(order), np.empty(0, np.int32)
    # With one edge from each square to its parent, a search from the goal is the way back. The root has no parent.
    way_back, _ = _breadth_first(np.where(parents < 0, np.int32(tree.root), parents)[:, None], order[turns[0]])
    return int(turns[0]) + 1, way_back[::-1].copy()


def _neighbours(tree: Tree) -> Ints:
    """[index, move]: where each move leads. A move into a wall leads to the root instead, so all rows are as long."""
    size, stride = tree.came_from.size, tree.stride
    targets = np.where(tree.came_from == BLOCKED, np.int32(tree.root), np.arange(size, dtype=np.int32))
    neighbours = np.zeros((size, 4), np.int32)
    for first in range(stride, size - stride, 4 * BATCH):  # in pieces that fit the processor's cache
        last = min(first + 4 * BATCH, size - stride)
        for move, offset in enumerate(tree.offsets):
            neighbours[first:last, move] = targets[first + offset : last + offset]
    return neighbours


def _breadth_first(neighbours: Ints, start: int) -> tuple[Ints, Ints]:
    """The nodes in the queue's order, and each node's parent or a negative number. `neighbours` is [node, edge]."""
    from scipy.sparse import csgraph, csr_array  # slow to import

    nodes, edges = neighbours.shape
    weights, rows = np.broadcast_to(1.0, neighbours.size), np.arange(0, neighbours.size + 1, edges, dtype=np.int32)
    order, parents = csgraph.breadth_first_order(csr_array((weights, neighbours.ravel(), rows), (nodes, nodes)), start)
    return order, parents
