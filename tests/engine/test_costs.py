import json
from hashlib import sha256

import numpy as np
import pytest
from scipy.sparse import coo_array, csgraph

from mazeviz import Maze, Settings, build, solve
from mazeviz.engine.solvers import SOLVERS
from mazeviz.engine.steps import run
from mazeviz.engine.terrain import MUD, WATER, terrain
from mazeviz.files.formats.report import report
from tests import plain

SWAMP = Maze(np.zeros((3, 3)), start=(0, 1), goals=[(2, 1)], costs=[[1, 1, 1], [7, 9, 2], [3, 3, 3]])


def scipy_costs(maze):
    """The least cost of reaching each square, as [y, x]."""
    width, floor = maze.size[0], plain.floor_of(maze)
    moves = [((x, y), (x + dx, y + dy)) for x, y in floor for dx, dy in plain.SIDES if (x + dx, y + dy) in floor]
    sources, targets = (np.array(moves) @ (1, width)).T
    graph = coo_array((maze.costs.ravel()[targets].astype(float), (sources, targets)), (maze.walls.size,) * 2)
    x, y = maze.default_start
    return csgraph.dijkstra(graph.tocsr(), indices=y * width + x).reshape(maze.walls.shape)


@pytest.mark.parametrize("solver", ["dijkstra", "astar"])
@pytest.mark.parametrize("highest", [2, 9, 255])
def test_every_square_taken_has_the_cost_that_scipy_finds(solver, highest):
    for seed, shape in enumerate([(9, 14), (40, 30), (130, 150)]):
        chance = np.random.default_rng(seed)
        maze = Maze(chance.random(shape) < 0.15, costs=chance.integers(1, highest + 1, shape))
        solution, expected = solve(maze, solver=solver), scipy_costs(maze)
        ours = solution.tree.grid(solution.tree.cost_so_far)
        assert (ours == expected)[ours >= 0].all()
        assert (solution.cost or np.inf) == expected[maze.default_goal[::-1]]


def test_a_cost_is_paid_on_entering_and_the_start_is_free():
    results = {solver: solve(SWAMP, solver=solver) for solver in ("bfs", "dijkstra")}
    assert [(each.length, each.cost) for each in results.values()] == [(2, 11), (4, 5)]


@pytest.mark.parametrize("solver", SOLVERS)
def test_without_costs_the_cost_is_the_length(solver):
    solution = solve(build(Settings(9, 7, 2)), solver=solver)
    assert solution.cost == solution.length


def test_no_route_has_no_cost():
    assert solve(Maze([[0, 1, 0]], costs=[[2, 2, 2]])).cost is None


def test_the_default_solver_is_dijkstra_only_where_costs_count():
    solvers = [solve(SWAMP), solve(SWAMP, rule="safe"), solve(SWAMP, rule="collect"), solve(Maze(SWAMP.walls))]
    assert [solution.task.solver for solution in solvers] == ["dijkstra", "dijkstra", "bfs", "bfs"]


def test_without_costs_dijkstra_takes_the_route_of_bfs():
    maze = build(Settings(80, 60, 4))
    ours, bfs = solve(maze, solver="dijkstra"), solve(maze)
    assert (ours.route, ours.expanded) == (bfs.route, bfs.expanded)


def test_the_json_report_gives_steps_and_cost():
    answer = json.loads(run(report(solve(SWAMP))))
    assert [answer[key] for key in ("solver", "length", "cost", "routes")] == ["dijkstra", 4, 5, None]


def test_a_seed_keeps_its_terrain():
    assert sha256(terrain(7, (58, 34)).tobytes()).hexdigest()[:16] == "32b477c30415ea9d"


@pytest.mark.parametrize("size", [(12, 8), (58, 34), (300, 2), (500, 400)])
def test_terrain_is_mostly_plain_with_patches_of_mud_and_water(size):
    costs = terrain(3, size)
    assert costs.shape == size[::-1]
    assert ((costs == WATER).mean(), (costs == MUD).mean()) == pytest.approx((0.14, 0.22), abs=0.03)
    assert (costs[:, 1:] == costs[:, :-1]).mean() > 0.6


def test_one_square_has_terrain_too():
    assert terrain(0, (1, 1)).tolist() == [[1]]
