import json
from itertools import product
from math import comb

import numpy as np
import pytest

from mazeviz import Maze, count_routes, search, solve
from mazeviz.engine import bfs, routes, search_tree
from mazeviz.engine.routes import estimating, sharing
from mazeviz.engine.solvers import RULES
from mazeviz.engine.steps import run
from mazeviz.files.formats.report import report
from tests import plain
from tests.engine.test_search import scattered


def test_an_open_field_has_binomial_shares_and_an_estimate_that_is_exact_while_it_is_small():
    for width, height in [(29, 29), (30, 29), (2000, 7), (520, 530)]:
        solution, count = solve(Maze(np.zeros((height, width)))), comb(width + height - 2, width - 1)
        assert abs(run(estimating(solution)) - count) <= (count // 10**9 if count > 2**53 else 0)
    shares = run(sharing(solution))[0]
    for x, y in [(0, 0), (200, 230), (400, 300), (519, 528)]:
        assert shares[y, x] == pytest.approx(comb(x + y, x) * comb(1048 - x - y, 519 - x) / count, rel=1e-5, abs=0)
    assert shares.min() > 0


def test_ways_that_differ_past_the_range_of_floats_in_one_layer_both_count():
    """One way has a room and then a corridor, and the other a corridor and then a room."""
    walls = np.ones((1204, 1204), bool)
    walls[0, :2] = walls[:600, 2:602] = walls[599, 601:] = walls[599:, -1] = False
    walls[:603, 0] = walls[602, :602] = walls[602:1202, 602:1202] = walls[1201:, 1201] = walls[-1, 1201:] = False
    solution, count = solve(Maze(walls)), 2 * comb(1198, 599)
    assert abs(run(estimating(solution)) - count) < count // 10**9
    shares = run(sharing(solution))[0]
    assert (shares[0, 1], shares[1, 0]) == pytest.approx((0.5, 0.5))


@pytest.mark.parametrize(("thin", "batch"), [(1, 2), (3, 5)])
def test_results_do_not_depend_on_where_layers_are_wide_or_pauses_fall(thin, batch, monkeypatch):
    def results():
        for maze, rule in product(map(scattered, range(25)), RULES):
            solution = solve(maze, rule=rule)
            shares = None if rule == "collect" else run(sharing(solution))[0].round(5).tolist()
            yield solution.route, solution.expanded, count_routes(solution), shares, list(search(maze, rule=rule))

    expected = list(results())
    for module in (bfs, routes):
        monkeypatch.setattr(module, "THIN", thin)
    for module in (bfs, routes, search_tree):
        monkeypatch.setattr(module, "BATCH", batch)
    assert list(results()) == expected


def test_the_json_report_holds_a_long_route_whole_and_nulls_what_belongs_to_bfs():
    solution = solve(Maze(np.zeros((2, 9000))), solver="astar")
    answer = json.loads(run(report(solution)))
    assert list(map(tuple, answer["route"])) == solution.route
    assert [answer[key] for key in ("solver", "expanded", "routes", "routes_log10")] == ["astar", 9001, None, None]
    sealed = json.loads(run(report(solve(plain.drawn(["  # "])))))
    assert [sealed[key] for key in ("route", "length", "expanded", "routes")] == [None, None, 2, 0]
