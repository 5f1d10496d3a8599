import random
from collections import Counter
from math import comb

import numpy as np
import pytest

from mazeviz import BadInput, Maze, Settings, build, count_routes, search, solve
from mazeviz.engine import corridors
from mazeviz.engine.bfs import THIN, layers
from mazeviz.engine.routes import sharing
from mazeviz.engine.search_tree import Tree
from mazeviz.engine.steps import run
from tests import plain


def scattered(seed):
    """A small random maze with random markers."""
    chance = random.Random(seed)
    walls = np.array([[chance.random() < 0.2 for _ in range(8)] for _ in range(6)])
    start, *spots = chance.sample([(x, y) for y, x in np.argwhere(~walls).tolist()], 13)
    return Maze(walls, None, start, spots[: chance.randint(1, 3)], spots[3 : chance.randint(3, 8)], spots[8:])


def test_lengths_and_counts_match_the_original_program():
    for row in plain.reference("routes"):
        solution = solve(plain.drawn(row["rows"]), tuple(row["start"]), tuple(row["goal"]))
        assert (solution.length, count_routes(solution)) == (row["length"], row["routes"])


def test_the_tree_is_that_of_a_textbook_queue_in_thin_and_wide_layers():
    maze = build(Settings(90, 70, 2))
    tree = Tree(maze.walls, maze.nearest_floor((90, 70)))
    list(layers(tree))
    assert np.diff(tree.ends).max() > 2 * THIN
    indices = tree.order[1 : tree.ends[-1]]
    ours = list(zip(map(tree.position, indices), map(tree.position, tree.parents(indices)), strict=True))
    assert ours == list(plain.queue_search(maze, tree.start).items())[1:]


@pytest.mark.parametrize("seed", range(12))
def test_scipy_finds_the_same_route_as_the_layers(seed, monkeypatch):
    monkeypatch.setattr(corridors, "PIECE", 100)
    maze = build(Settings(5 + 7 * seed, 3 + 5 * seed, seed, style=("winding", "classic")[seed % 2], rounds=9))
    start, *goals = (maze.nearest_floor(square) for square in [(3 * seed, 5), (9 * seed, 9 * seed), (0, 7 * seed)])
    ours = solve(maze, start, goals)
    expanded, indices = corridors.corridor_search(Tree(maze.walls, start), goals)
    assert (expanded, indices.tolist()) == (ours.expanded, ours.indices.tolist())


def test_scipy_takes_all_that_it_can_reach_before_it_gives_up():
    expanded, indices = corridors.corridor_search(Tree(np.array([[0, 0, 1, 0]], bool), (0, 0)), [(3, 0)])
    assert (expanded, indices.size) == (2, 0)


def test_handing_corridors_to_scipy_midway_changes_no_result(monkeypatch):
    def result():
        solution = solve(maze)
        return solution.route, solution.expanded, count_routes(solution)

    maze, handed = build(Settings(60, 40, 1, style="winding", weights="rooms")), []
    monkeypatch.setattr("mazeviz.engine.bfs.BATCH", 100)
    expected, edges = result(), corridors._edges
    monkeypatch.setattr(corridors, "MIN_SQUARES", 0)
    monkeypatch.setattr(corridors, "_edges", lambda tree, floor: handed.append(tree) or edges(tree, floor))
    assert result() == expected and handed


def test_search_yields_each_layer_then_traces_from_the_goal():
    steps = list(search(plain.drawn(["  #  ", "#    "]), (0, 0), (2, 1)))
    assert [step.kind for step in steps] == ["expand"] * 4 + ["trace"] * 4
    assert [step.square for step in steps[4:]] == [(2, 1), (1, 1), (1, 0), (0, 0)]


def test_a_goal_on_the_start_takes_no_steps():
    solution = solve(plain.drawn(["  "]), (1, 0), (1, 0))
    assert (solution.route, solution.length, count_routes(solution)) == ([(1, 0)], 0, 1)


@pytest.mark.parametrize("goal", [(1, 0), (3, 0), (-1, 0)])
def test_a_goal_off_the_floor_is_refused(goal):
    with pytest.raises(BadInput, match=f"goal {goal[0]},0"):
        solve(plain.drawn([" # "]), (0, 0), goal)


@pytest.mark.parametrize("rule", ["shortest", "safe"])
def test_routes_counts_and_shares_match_brute_force(rule):
    for seed in range(250):
        maze = scattered(seed)
        routes = plain.shortest_routes(maze, maze.start, maze.goals, maze.hazards if rule == "safe" else ())
        solution = solve(maze, rule=rule)
        assert count_routes(solution) == len(routes)
        shares = np.zeros(maze.walls.shape)
        for (x, y), count in Counter(square for route in routes for square in route).items():
            shares[y, x] = count / len(routes)
        assert np.allclose(run(sharing(solution))[0], shares)
        if not routes:
            assert solution.route is None
            continue
        costs = [(len({*route} & {*maze.hazards}), -len({*route} & {*maze.treasures})) for route in routes]
        assert costs[routes.index(solution.route)] == min(costs)


def test_markers_steer_wide_layers_too():
    hazards = [(x, 199 - x) for x in range(200) if x != 77]
    route = solve(Maze(np.zeros((200, 200)), hazards=hazards, treasures=[(90, 160), (150, 10)])).route
    assert {(77, 122), (90, 160)} <= set(route)


def test_collect_matches_a_search_over_every_state():
    for seed in range(250):
        maze = scattered(seed)
        wanted = frozenset(t for t in maze.treasures if plain.shortest_routes(maze, maze.start, [t], maze.hazards))
        layer, seen, length = {(maze.start, frozenset())}, set(), 0
        while layer and not any(square in maze.goals and taken == wanted for square, taken in layer):
            seen |= layer
            moves = [((x + dx, y + dy), taken) for (x, y), taken in layer for dx, dy in plain.SIDES]
            layer = {(s, t | wanted & {s}) for s, t in moves if maze.is_floor(s) and s not in maze.hazards} - seen
            length += 1
        solution = solve(maze, rule="collect")
        assert solution.length == (length if layer else None)
        assert set(solution.missed) == set(maze.treasures) - wanted
        assert count_routes(solution) is None
        if layer:
            assert plain.is_walk(maze, solution.route) and not set(solution.route) & set(maze.hazards)
            assert {solution.route[move] for move in solution.legs} == wanted
            assert solution.route[0] == maze.start and solution.route[-1] in maze.goals


def test_collect_takes_twelve_treasures_and_refuses_thirteen():
    row = [(x, 0) for x in range(13)]
    assert solve(Maze(np.zeros((1, 15)), treasures=row[:12]), (6, 0), (14, 0), "collect").length == 20
    with pytest.raises(BadInput, match="at most 12"):
        solve(Maze(np.zeros((1, 15)), treasures=row), rule="collect")


def test_counts_are_exact_past_the_range_of_floats():
    assert count_routes(solve(Maze(np.zeros((520, 530))))) == comb(519 + 529, 519) > 10**310


@pytest.mark.parametrize("bad", [{"walls": ["# "]}, {"walls": [[0, 1], [0]]}, {"walls": [[0]], "start": (0.5, 0)}])
def test_a_malformed_maze_is_refused(bad):
    with pytest.raises(BadInput):
        Maze(**bad)


def test_nearest_floor_matches_brute_force():
    for seed in range(60):
        walls = np.random.default_rng(seed).random((14, 23)) < 0.97
        x, y = seed % 23, seed % 14
        best = min((abs(u - x) + abs(v - y), v, u) for v, u in np.argwhere(~walls).tolist())
        assert Maze(walls).nearest_floor((x, y)) == (best[2], best[1])
