"""Breadth-first search and Dijkstra's algorithm, a layer at a time. docs/rules.md has both in a few plain lines.

A layer is all the squares with one cost so far. Without costs, the neighbours that a layer finds are the next layer.
With costs, each waits in a bucket until its own cost comes up. A cost belongs to the square and not to the move onto
it, so the first neighbour to find a square is its best parent, and no entry is ever lowered.
"""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.maze import Maze
from mazeviz.engine.search_tree import BATCH, EAST, FREE, NORTH, ROOT, SOUTH, WEST, Tree, add_to_buckets

THIN = 48  # below this many squares, a plain loop beats the fixed cost of a dozen NumPy calls

Layer = list[int] | Ints


class LayerBatch(NamedTuple):
    """Layers that were expanded without a pause."""

    taken: Ints  # their squares, end to end
    sizes: Ints
    next_layer: Ints


class Buckets:
    """Dijkstra's frontier: for each cost so far, a queue of the squares that have it."""

    def __init__(self, costs: Ints) -> None:
        self.costs = costs
        self.queues: defaultdict[int, array[int]] = defaultdict(partial(array, "q"))
        self.layer_costs = array("q", [0])  # of each layer that has been handed out

    def after_thin(self, found: list[int]) -> list[int]:
        """Queue the squares that the last layer found, and hand out the next layer."""
        costs, queues, so_far = self.costs.data, self.queues, self.layer_costs[-1]
        for index in found:
            queues[so_far + costs[index]].append(index)
        return self._pop().tolist()

    def after_wide(self, found: Ints) -> Ints:
        """`after_thin`, for an array."""
        add_to_buckets(self.queues, self.layer_costs[-1], found, self.costs[found])
        return np.frombuffer(self._pop(), np.int64)

    def _pop(self) -> "array[int]":
        if not self.queues:
            return array("q")
        self.layer_costs.append(lowest := min(self.queues))
        return self.queues.pop(lowest)


def layers(tree: Tree, penalties: Ints | None = None) -> Iterator[Ints]:
    """Add a batch of thin layers or of wide ones to the tree, and yield their indices, until none is left.

    With `penalties` from `marker_penalties`, each layer is queued with the least penalty behind it first.
    """
    buckets = None if tree.costs is None else Buckets(tree.costs)
    layer: Ints = np.array([tree.root] if tree.came_from[tree.root] == FREE else [], np.intp)
    tree.came_from[tree.root] = ROOT
    while len(layer):
        expand = expand_thin_layers if len(layer) < THIN else expand_wide_layers
        taken, sizes, layer = expand(tree, layer, buckets, penalties)
        first, low, high = tree.size, len(tree.ends), len(tree.ends) + len(sizes)
        costs = np.asarray(buckets.layer_costs[low:high]) if buckets else np.arange(low, high)
        tree.cost_so_far[taken] = costs.astype(tree.cost_so_far.dtype).repeat(sizes)
        tree.order[first : first + len(taken)] = taken
        tree.ends += (first + sizes.cumsum()).tolist()  # last, since other threads trust all that `ends` covers
        yield taken


def expand_wide_layers(tree: Tree, layer: Ints, buckets: Buckets | None, penalties: Ints | None) -> LayerBatch:
    """Expand this layer and those after it, until one is thin or a pause is due."""
    taken, squares = [], 0
    while len(layer) >= THIN and squares < BATCH:
        if penalties is not None:
            layer = by_penalty(tree, layer, penalties)
        taken.append(layer)
        squares += len(layer)
        found = new_neighbours(tree, layer)
        layer = buckets.after_wide(found) if buckets else found
    return LayerBatch(np.concatenate(taken), np.fromiter(map(len, taken), np.intp), layer)


def expand_thin_layers(tree: Tree, first_layer: Ints, buckets: Buckets | None, penalties: Ints | None) -> LayerBatch:
    """Expand this layer and those after it, until one is wide or a pause is due."""
    came_from, stride, to_parent = tree.came_from_bytes, tree.stride, tree.to_parent.tolist()
    penalty = None if penalties is None else penalties.data
    layer: list[int] = first_layer.tolist()
    taken: list[int] = []
    sizes: list[int] = []
    while 0 < (size := len(layer)) < THIN and len(taken) < BATCH:
        if penalty:  # as in `by_penalty`
            for index in layer:
                penalty[index] += penalty[index + to_parent[came_from[index]]]
            if size > 1:
                layer.sort(key=penalty.__getitem__)
        taken += layer
        sizes.append(size)
        found = []
        for index in layer:  # written out, because a loop over the moves takes half as long again
            if not came_from[near := index + 1]:
                came_from[near] = EAST
                found.append(near)
            if not came_from[near := index + stride]:
                came_from[near] = SOUTH
                found.append(near)
            if not came_from[near := index - 1]:
                came_from[near] = WEST
                found.append(near)
            if not came_from[near := index - stride]:
                came_from[near] = NORTH
                found.append(near)
        layer = buckets.after_thin(found) if buckets else found
    return LayerBatch(*(np.fromiter(numbers, np.intp, len(numbers)) for numbers in (taken, sizes, layer)))


def new_neighbours(tree: Tree, layer: Ints) -> Ints:
    """The squares that the plain loop would find from a wide layer, in the same order."""
    offsets, moves = repeated_moves(tree.stride, 1 << len(layer).bit_length())
    near = layer.repeat(4)
    near += offsets[: len(near)]
    offers = np.logical_not(tree.came_from.take(near)).nonzero()[0]  # FREE is 0
    offered, moves = near.take(offers), moves.take(offers)
    tree.came_from.put(offered[::-1], moves[::-1])  # `put` writes in order, so the first offer to a square stays
    found: Ints = offered.compress(tree.came_from.take(offered) == moves)
    return found


@lru_cache(16)
def repeated_moves(stride: int, times: int) -> tuple[Ints, Ints]:
    """The four moves over and over, as offsets and as values of `came_from`. NumPy broadcasts rows of four slowly."""
    return np.tile([1, stride, -1, -stride], times), np.tile(np.array([EAST, SOUTH, WEST, NORTH], np.uint8), times)


def marker_penalties(tree: Tree, maze: Maze) -> Ints | None:
    """What each square counts against a route, among routes of one length. One hazard outweighs all treasure."""
    if not maze.hazards and not maze.treasures:
        return None
    penalties = np.zeros(tree.came_from.size, np.int32)
    penalties[tree.indices(maze.treasures)] -= 1
    penalties[tree.indices(maze.hazards)] += len(maze.treasures) + 1
    return penalties


def by_penalty(tree: Tree, layer: Ints, penalties: Ints) -> Ints:
    """A square's parent is the first to find it, so queueing the least penalty first makes that the best parent."""
    penalties[layer] += penalties[tree.parents(layer)]
    return layer[penalties[layer].argsort(kind="stable")]


def layers_to(
    tree: Tree, goals: Sequence[Position], treasures: Sequence[Position] = (), penalties: Ints | None = None
) -> Iterator[Ints]:
    """`layers`, until the tree holds a goal and all these treasures. The last batch may go further."""
    goal_indices, treasure_indices = (np.array(tree.indices(squares), np.intp) for squares in (goals, treasures))
    for added in layers(tree, penalties):
        yield added
        has_goal = np.count_nonzero(tree.cost_so_far.take(goal_indices) >= 0)
        if has_goal and (tree.cost_so_far.take(treasure_indices) >= 0).all():
            return


def layers_needed(tree: Tree, goals: Sequence[Position], treasures: Sequence[Position]) -> int:
    """How many breadth-first layers hold a goal and all these treasures; if the tree lacks any, all that it has."""
    to_goals, to_treasures = (tree.cost_so_far[tree.indices(squares)] for squares in (goals, treasures))
    if (to_goals < 0).all() or (to_treasures < 0).any():
        return len(tree.ends)
    return 1 + int(to_treasures.max(initial=to_goals[to_goals >= 0].min()))


def first_goal(tree: Tree, goals: Sequence[Position]) -> int | None:
    """Where in `tree.order` the first goal is. That goal is the nearest and, among equals, the best."""
    costs = [cost for goal in goals if (cost := tree.cost_to(goal)) is not None]
    if not costs:
        return None
    number = bisect_right(tree.ends, min(costs), key=lambda end: tree.cost_so_far[tree.order[end - 1]]) - 1
    return tree.before(number) + int(np.isin(tree.layer(number), tree.indices(goals)).argmax())
