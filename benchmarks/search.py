"""Each solver beside its peer, at 1000×1000 cells. Our times include making the list of the route's positions."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from benchmarks.engine import Row, best, faster
from benchmarks.peers import backtracker, deque_search, heap_astar, scipy_dijkstra, scipy_search
from mazeviz import Maze, Settings, build, solve
from mazeviz.engine.arrays import Position
from mazeviz.engine.bfs import layers
from mazeviz.engine.search_tree import Tree
from mazeviz.engine.terrain import terrain

SCIPY = "SciPy with its graph"


def farthest(maze: Maze) -> Position:
    tree = Tree(maze.walls, maze.default_start)
    *_, last = layers(tree)
    return tree.position(last[-1])


def race(work: str, maze: Maze, goal: Position, solver: str, name: str, peer: Callable[..., int], target: str) -> Row:
    def ours() -> int | None:
        solution = solve(maze, goal=goal, solver=solver)
        return solution.cost if solution.route else None

    grids = [maze.walls] if maze.costs is None else [maze.walls, maze.costs]
    theirs = partial(peer, *grids, maze.default_start, goal)
    assert ours() == theirs()
    return faster(work, best(ours), name, best(theirs), target)


def rows() -> Iterator[Row]:
    grown = build(Settings(1000, 1000, 1))
    goal = grown.default_goal
    yield race("`bfs`, 1000×1000, corner to corner", grown, goal, "bfs", SCIPY, scipy_search, "2×")
    yield race("`astar`, 1000×1000, corner to corner", grown, goal, "astar", "`heapq` A*", heap_astar, "2.5×")

    patches = Maze(grown.walls, costs=terrain(1, grown.size))
    speckled = Maze(grown.walls, costs=np.random.default_rng(1).integers(1, 10, grown.walls.shape))
    yield race("`dijkstra`, the same on `--terrain`", patches, goal, "dijkstra", SCIPY, scipy_dijkstra, "2×")
    yield race("The same on random costs from 1 to 9", speckled, goal, "dijkstra", SCIPY, scipy_dijkstra, "1×")

    corridors, work = Maze(backtracker(1000)), "`solve`, 1000×1000, to a backtracker's farthest square"
    goal = farthest(corridors)
    yield race(work, corridors, goal, "bfs", "deque and dict", deque_search, "1.5×")
    yield race(work, corridors, goal, "bfs", SCIPY, scipy_search, "1×")
