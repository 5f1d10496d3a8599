"""All the shortest routes: counted along the layers, and listed only on demand."""

from collections.abc import Generator, Iterator
from math import log10

import numpy as np

from mazeviz.engine.arrays import Floats, Ints, Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.search.solving import Solution
from mazeviz.engine.search.tree import Tree
from mazeviz.engine.steps import run


def count_routes(solution: Solution) -> int | None:
    """The exact number of routes as short as this one. None under `collect`, and for solvers other than `bfs`."""
    return run(counting(solution))


def counting(solution: Solution) -> Generator[None, None, int | None]:
    """`count_routes`, with a pause after each layer."""
    if not solution.task.counts_routes:
        return None
    count = 0
    for ways in ways_to_goal(solution):
        count = ways.get(solution.tree.place(solution.tree.start), 0)
        yield
    return count


def shortest_routes(solution: Solution) -> Iterator[list[Position]]:
    """Each shortest route once, with the start first. The first is the solution's own.

    >>> from mazeviz import Maze, solve
    >>> list(shortest_routes(solve(Maze([[0, 0], [0, 0]]))))
    [[(0, 0), (1, 0), (1, 1)], [(0, 0), (0, 1), (1, 1)]]
    """
    if not solution.task.counts_routes:
        raise BadInput("listing the shortest routes needs the solver bfs, and the rule shortest or safe")
    return (route for goal in nearest_goals(solution) for route in routes_to(solution.tree, goal))


def routes_to(tree: Tree, goal: Position) -> Iterator[list[Position]]:
    """Every neighbour one layer nearer leads home, so no choice is ever a dead end."""
    depths, came, to_parent = tree.depth.data, tree.came.data, tree.to_parent.tolist()
    way: list[Position] = []  # from the goal back
    forks = [(0, tree.place(goal))]  # the choices not yet tried, each with the length of the way before it
    while forks:
        shared, place = forks.pop()
        del way[shared:]
        while True:
            way.append(tree.position(place))
            if depths[place] == 1:
                break
            parent = place + to_parent[came[place]]
            others = (place + offset for offset in tree.offsets if place + offset != parent)
            forks += [(len(way), near) for near in others if depths[near] == depths[parent]]
            place = parent
        yield way[::-1]


def sharing(solution: Solution) -> Generator[None, None, tuple[Floats, Ints]]:
    """For each square, as [y, x], the share of all shortest routes through it; and the places with any."""
    tree, places = solution.tree, []
    shares = np.zeros(tree.depth.size, np.float32)
    onward = np.zeros(tree.depth.size)  # 1 + log10 of the ways on to a goal; 0 if there are none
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


def nearest_goals(solution: Solution) -> list[Position]:
    """The one that the route ends on, then any others as near."""
    if not solution.route:
        return []
    as_near = (goal for goal in solution.task.goals if solution.tree.distance(goal) == solution.length)
    return list(dict.fromkeys([solution.route[-1], *as_near]))


def ways_to_goal(solution: Solution) -> Iterator[dict[int, int]]:
    return ways_on(solution.tree, dict.fromkeys(solution.tree.places(nearest_goals(solution)), 1), -1)


def ways_on(tree: Tree, ways: dict[int, int], step: int, within: Floats | None = None) -> Iterator[dict[int, int]]:
    """Layer by layer, away from the start (step 1) or towards it (-1): the number of ways to each place."""
    depths = tree.depth.data
    allowed = depths if within is None else within.data
    while ways:
        yield ways
        before, ways = ways, {}
        for place, count in before.items():
            depth = depths[place] + step
            for offset in tree.offsets:
                near = place + offset
                if depths[near] == depth and allowed[near]:
                    ways[near] = ways.get(near, 0) + count
