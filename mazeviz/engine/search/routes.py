"""All the shortest routes at once: counted along the layers, never listed."""

from collections.abc import Generator, Iterator
from math import log10

import numpy as np

from mazeviz.engine.arrays import Floats, Ints
from mazeviz.engine.search.solving import Solution
from mazeviz.engine.search.tree import Tree
from mazeviz.engine.steps import run


def count_routes(solution: Solution) -> int | None:
    """The exact number of routes as short as this one. None under `collect`, which finds a walk."""
    return run(counting(solution))


def counting(solution: Solution) -> Generator[None, None, int | None]:
    """`count_routes`, with a pause after each layer."""
    if solution.rule == "collect":
        return None
    count = 0
    for ways in ways_to_goal(solution):
        count = ways.get(solution.tree.place(solution.tree.start), 0)
        yield
    return count


def sharing(solution: Solution) -> Generator[None, None, tuple[Floats, Ints]]:
    """For each square, as [y, x], the share of all shortest routes through it; and the places with any."""
    tree, places = solution.tree, []
    shares = np.zeros(tree.reached.size, np.float32)
    onward = np.zeros(tree.reached.size)  # 1 + log10 of the ways on to a goal; 0 if there are none
    for ways in ways_to_goal(solution):
        onward[list(ways)] = [1 + log10(count) for count in ways.values()]
        yield
    root = tree.place(tree.start)
    for ways in ways_on(tree, {root: 1} if onward[root] else {}, 1, onward):
        places.append(layer := np.array(list(ways)))
        logs = onward[layer] + list(map(log10, ways.values())) - onward[root]
        shares[layer] = 10 ** logs.clip(min=-30)
        yield
    return shares.reshape(-1, tree.stride)[1:-1, 1:-1], np.concatenate(places or [np.empty(0, int)])


def ways_to_goal(solution: Solution) -> Iterator[dict[int, int]]:
    tree, length = solution.tree, solution.length
    goals = [goal for goal in solution.goals if length is not None and tree.distance(goal) == length]
    return ways_on(tree, dict.fromkeys(tree.places(goals), 1), -1)


def ways_on(tree: Tree, ways: dict[int, int], step: int, within: Floats | None = None) -> Iterator[dict[int, int]]:
    """Layer by layer, away from the start (step 1) or towards it (-1): the number of ways to each place."""
    reached = tree.reached.data
    allowed = reached if within is None else within.data
    while ways:
        yield ways
        before, ways = ways, {}
        for place, count in before.items():
            depth = reached[place] + step
            for offset in tree.offsets:
                near = place + offset
                if reached[near] == depth and allowed[near]:
                    ways[near] = ways.get(near, 0) + count
