"""Breadth-first search, a layer at a time. docs/rules.md has the same in a few plain lines."""

from collections.abc import Iterator, Sequence

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.maze import Maze
from mazeviz.engine.search.tree import EAST, FREE, NORTH, ROOT, SOUTH, WEST, Tree

THIN = 48  # below this many squares, a plain loop beats the fixed cost of a dozen NumPy calls

Layer = list[int] | Ints


def layers(tree: Tree, costs: Ints | None = None) -> Iterator[Layer]:
    """Add each layer to the tree and yield it, from the start alone until none is left."""
    came, depths, order = tree.came.data, tree.depth.data, tree.order.data
    ends, stride, root = tree.ends, tree.stride, tree.place(tree.start)
    layer: Layer = [root] if came[root] == FREE else []
    came[root] = ROOT
    depth = end = 0
    while size := len(layer):
        depth += 1
        if costs is not None:
            layer = best_first(tree, np.asarray(layer), costs)
        if size >= THIN:
            layer = np.asarray(layer)
            tree.depth[layer] = depth
            tree.order[end : end + size] = layer
            ends.append(end := end + size)
            yield layer
            layer = children(tree, layer)
            continue

        thin = layer if isinstance(layer, list) else layer.tolist()
        for place in thin:
            depths[place] = depth
            order[end] = place
            end += 1
        ends.append(end)
        yield thin
        layer = []
        for place in thin:  # written out, because a loop over the moves takes half as long again
            if not came[near := place + 1]:
                came[near] = EAST
                layer.append(near)
            if not came[near := place + stride]:
                came[near] = SOUTH
                layer.append(near)
            if not came[near := place - 1]:
                came[near] = WEST
                layer.append(near)
            if not came[near := place - stride]:
                came[near] = NORTH
                layer.append(near)


def children(tree: Tree, layer: Ints) -> Ints:
    """What the plain loop in `layers` finds, in the same order, for a wide layer."""
    near = np.empty((len(layer), 4), np.intp)
    for move, offset in enumerate(tree.offsets):
        np.add(layer, offset, out=near[:, move])
    asks = (tree.came.take(near.ravel()) == FREE).nonzero()[0]
    asked = near.take(asks)
    # The first to ask for a square wins. Its depth, still 0, holds the lowest ticket meanwhile.
    tickets = np.subtract(asks, near.size, dtype=np.int32)
    np.minimum.at(tree.depth, asked, tickets)
    won = tree.depth.take(asked) == tickets
    found: Ints = asked.compress(won)
    tree.came[found] = EAST + (asks.compress(won) & 3)
    return found


def marker_costs(tree: Tree, maze: Maze) -> Ints | None:
    """What each place adds to the cost of a way through it. One hazard outweighs all treasure."""
    if not maze.hazards and not maze.treasures:
        return None
    costs = np.zeros(tree.came.size, np.int32)
    costs[tree.places(maze.treasures)] -= 1
    costs[tree.places(maze.hazards)] += len(maze.treasures) + 1
    return costs


def best_first(tree: Tree, layer: Ints, costs: Ints) -> Ints:
    """A square's parent is whoever asks first, so queueing the cheapest first makes it the best parent."""
    costs[layer] += costs[tree.parents(layer)]
    return layer[costs[layer].argsort(kind="stable")]


def layers_to(
    tree: Tree, goals: Sequence[Position], treasures: Sequence[Position] = (), costs: Ints | None = None
) -> Iterator[Layer]:
    """The layers, until the tree holds a goal and all these treasures."""
    places, wanted = tree.places(goals), tree.places(treasures)
    as_set, as_array = set(places), np.array(places, np.intp)
    arrived = False
    for layer in layers(tree, costs):
        yield layer
        if isinstance(layer, list):
            arrived = arrived or not as_set.isdisjoint(layer)
        elif np.count_nonzero(tree.depth.take(as_array)):
            arrived = True
        if arrived and tree.depth[wanted].all():
            return


def first_in_queue(tree: Tree, goals: Sequence[Position]) -> int | None:
    """The index in the queue of the goal that joined it first, which is the nearest and, among equals, the best."""
    distances = [distance for goal in goals if (distance := tree.distance(goal)) is not None]
    if not distances:
        return None
    return tree.before(min(distances)) + int(np.isin(tree.layer(min(distances)), tree.places(goals)).argmax())
