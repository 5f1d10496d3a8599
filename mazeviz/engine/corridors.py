"""Breadth-first search through a large maze of long corridors, by SciPy.

Layers of a few squares are too thin for NumPy, and too many for a plain loop. SciPy finds the same route much
sooner, but cannot pause or stop at a goal, so only `solve` comes here, and only once the first layers have been thin.
"""

from collections.abc import Sequence

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.bfs import THIN
from mazeviz.engine.search_tree import BLOCKED, Tree

MIN_SQUARES = 2_000_000  # in a smaller maze, importing SciPy takes longer than it saves
TRIAL_DIVISOR = 256  # one in this many squares is searched before the maze is judged
PIECE = 2**14  # nodes whose edges fit the processor's cache


def is_in_corridors(tree: Tree) -> bool:
    """Whether a breadth-first search that has come this far would end sooner by `corridor_search`."""
    squares = tree.came_from.size
    return squares >= MIN_SQUARES and squares // TRIAL_DIVISOR < tree.size < THIN // 2 * len(tree.ends)


def corridor_search(tree: Tree, goals: Sequence[Position]) -> tuple[int, Ints]:
    """How many squares the queue gives up to the first goal, and the indices of the route. The tree is only read."""
    floor = np.flatnonzero(tree.came_from != BLOCKED)  # the graph's nodes are places in this array
    root = int(floor.searchsorted(tree.root))
    order, parents = _breadth_first(*_edges(tree, floor), root)
    is_goal = np.zeros(floor.size, bool)
    is_goal[floor.searchsorted(tree.indices(goals))] = True
    turns = np.flatnonzero(is_goal.take(order))
    if not turns.size:
        return len(order), np.empty(0, np.int32)
    # With one edge from each node to its parent, a search from the goal is the way back.
    parents[parents < 0] = root
    way_back, _ = _breadth_first(parents, np.arange(floor.size + 1, dtype=np.int32), order[turns[0]])
    return int(turns[0]) + 1, floor.take(way_back[::-1]).astype(np.int32)


def _edges(tree: Tree, floor: Ints) -> tuple[Ints, Ints]:
    """Every node's neighbours end to end, each node's in the order of the moves, and where each node's begin."""
    node_at = np.full(tree.came_from.size, -1, np.int32)
    node_at[floor] = np.arange(floor.size, dtype=np.int32)
    targets, starts = np.empty(4 * floor.size, np.int32), np.zeros(floor.size + 1, np.int32)
    for first in range(0, floor.size, PIECE):
        squares, edges = floor[first : first + PIECE], starts[first]
        near = np.stack([node_at.take(squares + offset) for offset in tree.offsets], axis=1)
        is_edge = near >= 0
        ends = edges + np.bitwise_count(is_edge.view(np.uint32)).cumsum(dtype=np.int32)  # a row's four flags at once
        starts[first + 1 : first + 1 + PIECE] = ends
        targets[edges : ends[-1]] = near.compress(is_edge.ravel())
    return targets[: starts[-1]], starts


def _breadth_first(targets: Ints, starts: Ints, root: int) -> tuple[Ints, Ints]:
    """The nodes in the queue's order, and each node's parent or a negative number. The graph is as from `_edges`."""
    from scipy.sparse import csgraph, csr_array  # slow to import

    nodes, weights = starts.size - 1, np.broadcast_to(1.0, targets.size)
    order, parents = csgraph.breadth_first_order(csr_array((weights, targets, starts), (nodes, nodes)), root)
    return order, parents
