import random
from itertools import islice

import numpy as np
import pytest

from mazeviz import BadInput, Maze, count_routes, search, shortest_routes, solve
from mazeviz.engine import best_first, bfs
from tests import plain
from tests.engine.test_search import scattered

OTHERS = ["dfs", "dijkstra", "astar", "greedy"]
COSTS = [(1, 1, 3, 9), (1, 2), (1, 100, 255), range(1, 10)]


def cases():
    """A maze and a rule. The start may be on a goal or a hazard, and the goals may be many, or sealed off."""
    for seed in range(200):
        chance = random.Random(seed)
        walls = np.random.default_rng(seed).random((11, 17)) < chance.choice([0, 0.15, 0.3, 0.4])
        floor = [(x, y) for y, x in np.argwhere(~walls).tolist()]
        start = chance.choice(floor)
        goals = chance.sample(floor, chance.choice([1, 1, 2, 3, best_first.FEW_GOALS + 1])) + [start] * (seed % 19 == 0)
        hazards = chance.sample(floor, 6) + [start] * (seed % 13 == 0)
        costs = np.random.default_rng(seed).choice(chance.choice(COSTS), walls.shape) if seed % 2 else None
        yield Maze(walls, None, start, goals, (), hazards, costs), chance.choice(["shortest", "safe"])


@pytest.mark.parametrize("solver", OTHERS)
@pytest.mark.parametrize(("batch", "thin"), [(3, 3), (3, 1), (50, 2), (best_first.BATCH, bfs.THIN)])
def test_each_solver_takes_the_squares_that_the_plain_loop_takes(solver, batch, thin, monkeypatch):
    monkeypatch.setattr(best_first, "TALL", thin)
    monkeypatch.setattr(best_first, "BAND", 10 * batch)
    monkeypatch.setattr(best_first, "BATCH", batch)
    monkeypatch.setattr(bfs, "BATCH", batch)
    monkeypatch.setattr(bfs, "THIN", thin)
    endings = set()
    for maze, rule in cases():
        solution = solve(maze, rule=rule, solver=solver)
        parents = plain.taken_by(solver, maze, solution.task.blocked)
        route = next((plain.rules.route(parents, goal) for goal in maze.goals if goal in parents), None)
        tree, taken = solution.tree, solution.tree.order[: solution.expanded]
        assert list(map(tree.position, taken)) == list(parents)
        assert list(map(tree.position, tree.parents(taken)))[1:] == list(parents.values())[1:]
        assert solution.route == route
        steps = 1 if tree.costs is None else tree.costs[taken[1:]]
        assert not tree.cost_so_far[taken[:1]].any()
        assert (tree.cost_so_far[taken[1:]] == tree.cost_so_far[tree.parents(taken[1:])] + steps).all()
        endings.add((min(len(parents), 2), bool(route)))
    assert endings >= {(0, False), (1, True), (2, False), (2, True)}


@pytest.mark.parametrize("solver", OTHERS)
def test_search_yields_each_square_with_its_moves_and_then_the_route(solver):
    for maze, _ in islice(cases(), 60):
        parents, route = plain.taken_by(solver, maze), solve(maze, solver=solver).route or []
        steps = [(step.kind, step.distance, step.square) for step in search(maze, solver=solver)]
        expands = [("expand", len(plain.rules.route(parents, square)) - 1, square) for square in parents]
        assert steps == expands + [("trace", *step) for step in enumerate(route)][::-1]


def test_bfs_expands_the_queue_up_to_the_first_goal_and_yields_its_layers():
    for marked, _ in cases():
        maze = Maze(marked.walls, None, marked.start, marked.goals)
        parents = plain.queue_search(maze, maze.start)
        queue = list(parents)
        turn = next((turn for turn, square in enumerate(queue, 1) if square in maze.goals), len(queue))
        assert solve(maze).expanded == turn
        layers = [step.distance for step in search(maze) if step.kind == "expand"]
        assert layers == list(range(len(plain.rules.route(parents, queue[turn - 1]))))


@pytest.mark.parametrize("rule", ["shortest", "safe"])
def test_shortest_routes_lists_each_once_and_the_solutions_own_first(rule):
    for maze in map(scattered, range(200)):
        solution = solve(maze, rule=rule)
        routes = list(shortest_routes(solution))
        assert sorted(routes) == sorted(plain.shortest_routes(maze, maze.start, maze.goals, solution.task.blocked))
        assert next(iter(routes), None) == solution.route


def test_shortest_routes_is_lazy():
    maze = Maze(np.zeros((150, 200)))  # more than 10^100 routes
    routes = list(islice(shortest_routes(solve(maze)), 50))
    assert len(set(map(tuple, routes))) == 50
    assert all(len(route) == 349 and plain.is_walk(maze, route) for route in routes)


@pytest.mark.parametrize("solver", OTHERS)
def test_what_belongs_to_bfs_is_refused_for_the_others(solver):
    maze = plain.drawn(["   "])
    assert count_routes(solve(maze, solver=solver)) is None
    with pytest.raises(BadInput, match="needs the solver bfs"):
        shortest_routes(solve(maze, solver=solver))
    with pytest.raises(BadInput, match="needs the solver bfs"):
        solve(maze, rule="collect", solver=solver)
