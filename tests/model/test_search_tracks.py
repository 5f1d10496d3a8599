from dataclasses import fields, replace
from itertools import pairwise

import numpy as np
import pytest

from mazeviz import BadInput, Settings, build, solve
from mazeviz.engine.best_first import Priority
from mazeviz.engine.solvers import PRIORITY_QUEUE, SOLVERS, BuiltInSolver
from mazeviz.engine.steps import run
from mazeviz.model.board import TaskKey
from mazeviz.model.chapter import CostEdit, WallEdit
from mazeviz.model.comparisons import WEIGHTS, parse_comparison
from mazeviz.model.moment import Moment, Phase
from tests import plain
from tests.searches import GROWN, SETTINGS, SWAMP, finished

MAZE = build(SETTINGS)
ROUTE = solve(MAZE).route
MUDDY = replace(GROWN, painted=(CostEdit(3, tuple(ROUTE[5:20])), CostEdit(9, tuple(ROUTE[30:34]))))


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("chapter", [GROWN, MUDDY, SWAMP])
def test_each_step_takes_the_square_that_was_first_on_the_frontier(solver, chapter):
    board = finished(chapter, compare=f"{solver},{'bfs' if solver != 'bfs' else 'dfs'}").boards[0]
    search, taken = board.search, list(plain.taken_by(solver, board.maze))
    assert search.length == len(taken)
    for step in range(1, len(taken)):
        moment = Moment(Phase.SEARCH, step)
        frontier = search.in_order(search.frontier(moment), moment)
        waiting = list(map(search.tree.position, frontier.indices))
        near = {(x + dx, y + dy) for x, y in taken[:step] for dx, dy in plain.SIDES}
        assert sorted(waiting) == sorted((near & plain.floor_of(board.maze)) - set(taken[:step]))
        assert (waiting[0], frontier.cost_so_far[0]) == (taken[step], search.tree.cost_to(taken[step]))


@pytest.mark.parametrize("goal", [ROUTE[0], ROUTE[9], ROUTE[26], ROUTE[-1]])
def test_breadth_first_search_ends_by_taking_the_goal_from_the_queue(goal):
    search = finished(GROWN, goals=(goal,)).board.search
    last_part = Moment(Phase.SEARCH, search.length - 1, search.parts(search.length))
    assert search.part_at(last_part) == goal
    assert search.progress(Moment(Phase.SEARCH, search.length)).taken == solve(MAZE, goal=goal).expanded


def results(timeline):
    board = timeline.board
    return board.solution.route, board.solution.cost, board.cheapest_cost, board.search.length, board.answer.count


CHANGES = {
    "walls": {"edits": (WallEdit(False, tuple((x, 5) for x in range(1, 29))),)},
    "costs": {"painted": (CostEdit(9, tuple(ROUTE[1:])),)},
    "start": {"start": ROUTE[7]},
    "goals": {"goals": (ROUTE[21],)},
    "treasures": {"treasures": (MAZE.nearest_floor((1, 16)), MAZE.nearest_floor((20, 3)))},
    "hazards": {"hazards": (ROUTE[12], ROUTE[31])},
    "rule": {"rule": "shortest"},
    "solver": {"solver": "greedy"},
}


def test_every_field_of_the_cache_key_is_changed_below():
    assert set(CHANGES) == {field.name for field in fields(TaskKey)}


@pytest.mark.parametrize("solver", ["bfs", "dfs", "dijkstra"])
@pytest.mark.parametrize("field", CHANGES)
@pytest.mark.parametrize("chapter", [GROWN, MUDDY])
def test_no_result_is_taken_over_from_a_chapter_that_differs(chapter, field, solver):
    before = replace(chapter, solver=solver, rule="safe", hazards=(ROUTE[-2],) if field == "rule" else ())
    assert results(finished(before, finished(before), **CHANGES[field])) == results(finished(before, **CHANGES[field]))


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("chapter", [GROWN, MUDDY, SWAMP])
def test_the_cheapest_cost_is_the_same_whatever_the_solver(chapter, solver):
    board = finished(chapter, solver=solver).board
    assert board.cheapest_cost == solve(board.maze, solver="dijkstra").cost == board.solution.cost - board.excess


def test_the_cheapest_collecting_walk_is_not_claimed():
    assert finished(SWAMP, rule="collect", treasures=((4, 0),)).board.cheapest_cost is None


def labels(chapter, compare):
    return [board.label for board in finished(chapter, compare=compare).boards]


def test_dijkstra_races_in_place_of_depth_first_where_there_are_costs():
    assert labels(GROWN, "solvers") == ["Breadth-first", "Depth-first", "A*", "Greedy"]
    assert labels(SWAMP, "solvers") == ["Breadth-first", "Dijkstra", "A*", "Greedy"]


def test_a_new_solver_needs_only_its_row(monkeypatch):
    eager = BuiltInSolver("Eager", "", PRIORITY_QUEUE, Priority(1, 3), uses_costs=True, takes="")
    monkeypatch.setitem(SOLVERS, "eager", eager)
    monkeypatch.setitem(plain.rules.PRIORITY, "eager", lambda g, h: g + 3 * h)
    board = finished(MUDDY, compare="eager,bfs").boards[0]
    assert [board.search.square_of(step + 1) for step in range(board.search.length)] == [
        *plain.taken_by("eager", board.maze)
    ]
    assert len(labels(GROWN, "solvers")) == 4


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "must be of solvers, depths"),
        ("bfs", "2 to 4 solvers"),
        ("bfs,dfs,astar,greedy,dijkstra", "2 to 4 solvers"),
        ("bfs,dijsktra", "not 'dijsktra'"),
        ("solvers,depths", "not 'solvers'"),
        ("bfs,dfs,bfs", "each solver once"),
    ],
)
def test_a_bad_comparison_is_refused_with_its_cause(text, complaint):
    with pytest.raises(BadInput, match=complaint):
        parse_comparison(text)


def test_each_compared_preset_grows_the_maze_that_it_would_alone():
    for name, board in zip(WEIGHTS, finished(GROWN, compare="weights").boards, strict=True):
        assert (board.maze.walls == build(replace(SETTINGS, weights=name)).walls).all()


def diagram_of(chapter, **changes):
    board = finished(chapter, **changes).board
    run(board.answer.diagram.compute())
    return board, board.answer.diagram.result


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("chapter", [MUDDY, SWAMP])
class TestTheUnfoldedTree:
    def test_cost_runs_to_the_right(self, chapter, solver):
        board, diagram = diagram_of(chapter, solver=solver)
        paths = [board.search.path_to(tuple(square)) for square in diagram.squares.tolist()]
        weighted = board.search.task.weighted
        assert diagram.points[:, 0].tolist() == [
            board.search.task.cost_of(p) if weighted else len(p) - 1 for p in paths
        ]

    def test_the_route_is_a_straight_line(self, chapter, solver):
        board, diagram = diagram_of(chapter, solver=solver)
        assert not diagram.points[diagram.trunk, 1].any()
        assert tuple(diagram.squares[diagram.trunk[-1]]) == board.maze.goals[0]

    def test_no_branches_cross(self, chapter, solver):
        _, diagram = diagram_of(chapter, solver=solver)
        owners = {}
        for first, last in pairwise([*diagram.starts, len(diagram.points)]):
            segments = zip(pairwise(diagram.points[first:last]), diagram.squares[first + 1 : last], strict=True)
            for ((x, y), (u, v)), square in segments:
                column = [(u, row) for row in range(min(y, v), max(y, v) + 1)]
                for point in column if x == u else [(along, v) for along in range(x + 1, u + 1)]:
                    assert owners.setdefault(point, tuple(square)) == tuple(square)


@pytest.mark.parametrize(("size", "whole"), [((28, 16), True), ((90, 60), False)])
def test_only_a_large_tree_is_unfolded_in_part(size, whole):
    settings = Settings(*size, 3)
    board, diagram = diagram_of(GROWN, origin=settings, goals=(build(settings).default_goal,))
    assert (len(np.unique(diagram.squares, axis=0)) == board.search.size) == whole
    assert (diagram.branches == diagram.all_branches) == whole
