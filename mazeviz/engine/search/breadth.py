"""Breadth-first search, a layer at a time. docs/rules.md has the same in a few plain lines."""

from collections.abc import Iterator, Sequence

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.maze import Maze
from mazeviz.engine.search.tree import BATCH, EAST, FREE, NORTH, ROOT, SOUTH, WEST, Tree

THIN = 48  # below this many squares, a plain loop beats the fixed cost of a dozen NumPy calls

Layer = list[int] | Ints


def layers(tree: Tree, costs: Ints | None = None) -> Iterator[Layer]:
    """Add one wide layer or a run of thin ones to the tree, and yield their places, until none is left."""
    root = tree.place(tree.start)
    layer: Layer = [root] if tree.came[root] == FREE else []
    tree.came[root] = ROOT
    while len(layer):
        first = tree.size
        if len(layer) < THIN:
            layer = add_thin_layers(tree, np.asarray(layer).tolist(), costs)
            yield tree.order[first : tree.size]
            continue
        layer = np.asarray(layer) if costs is None else best_first(tree, np.asarray(layer), costs)
        tree.depth[layer] = len(tree.ends) + 1
        tree.order[first : first + len(layer)] = layer
        tree.ends.append(first + len(layer))
        yield layer
        layer = children(tree, layer)


def add_thin_layers(tree: Tree, layer: list[int], costs: Ints | None) -> list[int]:
    """Add this layer and those after it, until one is wide or a pause is due. Gives the next."""
    came, stride, to_parent, first = tree.came_bytes, tree.stride, tree.to_parent.tolist(), tree.size
    cost = None if costs is None else costs.data
    queue: list[int] = []
    sizes: list[int] = []
    while 0 < (size := len(layer)) < THIN and len(queue) < BATCH:
        if cost:  # as in `best_first`
            for place in layer:
                cost[place] += cost[place + to_parent[came[place]]]
            if size > 1:
                layer.sort(key=cost.__getitem__)
        queue += layer
        sizes.append(size)
        parents, layer = layer, []
        for place in parents:  # written out, because a loop over the moves takes half as long again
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
    places, widths = np.fromiter(queue, np.intp, len(queue)), np.fromiter(sizes, np.intp, len(sizes))
    tree.depth[places] = np.repeat(len(tree.ends) + 1 + np.arange(len(widths)), widths)
    tree.order[first : first + len(places)] = places
    tree.ends += (first + widths.cumsum()).tolist()  # last, since other threads trust all that it covers
    return layer


def children(tree: Tree, layer: Ints) -> Ints:
    """What the plain loop finds, in the same order, for a wide layer."""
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
    """The layers, until the tree holds a goal and all these treasures. A run of thin ones may go further."""
    places, wanted = (np.array(tree.places(squares), np.intp) for squares in (goals, treasures))
    for added in layers(tree, costs):
        yield added
        if np.count_nonzero(tree.depth.take(places)) and tree.depth.take(wanted).all():
            return


def layers_needed(tree: Tree, goals: Sequence[Position], treasures: Sequence[Position]) -> int:
    """How many layers it takes to hold a goal and all these treasures; if the tree lacks any, all that it has."""
    to_goals, to_treasures = (tree.depth[tree.places(squares)] for squares in (goals, treasures))
    if not to_goals.any() or not to_treasures.all():
        return len(tree.ends)
    return int(to_treasures.max(initial=to_goals[to_goals > 0].min()))


def first_in_queue(tree: Tree, goals: Sequence[Position]) -> int | None:
    """The index in the queue of the goal that joined it first, which is the nearest and, among equals, the best."""
    distances = [distance for goal in goals if (distance := tree.distance(goal)) is not None]
    if not distances:
        return None
    return tree.before(min(distances)) + int(np.isin(tree.layer(min(distances)), tree.places(goals)).argmax())
