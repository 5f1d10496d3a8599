import re
from dataclasses import replace

import pytest

from mazeviz import build, solve
from mazeviz.engine.solvers import SOLVERS
from mazeviz.model.chapter import CostEdit, WallEdit
from mazeviz.model.moment import Moment, Phase
from mazeviz.usercode.script import built_in_script
from mazeviz.view.scoreboard import comparison_caption, figures
from mazeviz.view.search.code_panel import lit_lines, search_function
from mazeviz.view.search.panel import search_caption, trace_caption, whereabouts
from tests import plain
from tests.searches import GROWN, SETTINGS, SWAMP, finished, scene_at
from tests.usercode.scripts import ran

MAZE = build(SETTINGS)
SEALED = replace(SWAMP, edits=(WallEdit(True, tuple((6, y) for y in range(5))),))


def numbers_in(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def result_of(chapter, **changes):
    scene = scene_at(finished(chapter, **changes))
    return trace_caption(scene, scene.track)


@pytest.mark.parametrize("distance", [9, 20, 33])
def test_the_caption_counts_the_layer(distance):
    parents = plain.queue_search(MAZE, MAZE.default_start)
    layer = [square for square in parents if len(plain.rules.route(parents, square)) == distance + 1]
    scene = scene_at(finished(GROWN), distance + 1)
    assert numbers_in(search_caption(scene, scene.track)) == [len(layer), distance]


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_longer_route_is_never_called_shortest(solver):
    said, excess = result_of(GROWN, solver=solver), solve(MAZE, solver=solver).length - solve(MAZE).length
    assert (
        (f"{excess} more than the shortest" in said) == (excess > 0) != ("shortest route is" in said or "match" in said)
    )


@pytest.mark.parametrize(
    ("solver", "said"),
    [
        ("bfs", "Solved: the shortest route is 8 steps long, but it costs 36: that is 24 more than the cheapest."),
        ("dijkstra", "Solved: the cheapest route costs 12, in 12 steps."),
        ("astar", "Solved: the cheapest route costs 12, in 12 steps."),
        ("greedy", "Solved in 8 steps at a cost of 36: that is 24 more than the cheapest route."),
    ],
)
def test_with_costs_a_result_gives_steps_and_cost(solver, said):
    assert result_of(SWAMP, solver=solver) == said


def test_a_collecting_walk_is_not_called_cheapest():
    said = result_of(SWAMP, rule="collect", treasures=((4, 2),))
    assert said == "Solved: the shortest collecting walk is 8 steps long and takes 1 treasure, at a cost of 36."


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_search_with_no_route_says_how_much_it_tried(solver):
    scene = scene_at(finished(SEALED, solver=solver))
    assert search_caption(scene, scene.track).endswith("every square within reach: 30.")


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize(("chapter", "line"), [(SWAMP, "return route_to(goal, came_from)"), (SEALED, "return None")])
def test_the_code_ends_on_the_line_that_ended_the_search(solver, chapter, line):
    search, source = finished(chapter, solver=solver).board.search, search_function(solver)
    (lit,) = lit_lines(source, search, Moment(Phase.SEARCH, search.length))
    assert source.split("\n")[lit - 1].strip() == line and source in built_in_script(solver).source


@pytest.mark.parametrize("solver", ["dfs", "astar", "greedy", "dijkstra"])
def test_the_lines_that_are_lit_are_those_that_run_when_the_file_does(solver):
    chapter = replace(GROWN, solver=solver, terrain_seed=1)
    search, source, script = finished(chapter).board.search, search_function(solver), built_in_script(solver)
    run, above = ran(script, search.task, traced=True), script.source[: script.source.index(source)].count("\n")
    for step in range(1, run.calls):
        before, after = ({run.trace[row, 0] - above for row in run.rows_after(calls)} for calls in (step - 1, step))
        take, expand, *add = lit_lines(source, search, Moment(Phase.SEARCH, step))
        pushes = {number for number, line in enumerate(source.split("\n"), 1) if re.search("append|heappush", line)}
        assert {take, expand} <= before and set(add) == pushes & after


def test_the_inspector_gives_a_squares_steps_cost_and_parent():
    scene = scene_at(finished(SWAMP))
    assert whereabouts(scene, scene.board.search, (3, 2)) == "is 3 steps away at a cost of 13, reached from 2, 2."


def test_the_inspector_gives_both_parts_of_a_stars_priority():
    scene = scene_at(finished(GROWN, solver="astar"), 30)
    search = scene.board.search
    so_far, guess = search.tree.cost_to(square := search.square_of(31)), search.task.heuristic(square)
    assert numbers_in(whereabouts(scene, search, square)) == [1, so_far, guess, so_far + guess]


def test_solvers_race_square_for_square():
    timeline = finished(GROWN, compare="solvers")
    for step in range(1, timeline.tracks[Phase.SEARCH].length + 1, 7):
        for index, board in enumerate(timeline.boards):
            expanded = min(step, solve(MAZE, solver=board.chapter.solver).expanded)
            assert figures(board, timeline.on_board(index, Moment(Phase.SEARCH, step)))[-1] == f"{expanded} expanded"


@pytest.mark.parametrize(
    ("chapter", "compare", "ending"),
    [
        (GROWN, "solvers", "Breadth-first and A* found a shortest route."),
        (SWAMP, "bfs,dijkstra", "took the fewest steps, but they cost 24 more. Dijkstra found a cheapest route."),
        (SWAMP, "greedy,dfs", "None found a cheapest route."),
        (SEALED, "bfs,astar", "every square within reach."),
    ],
)
def test_the_verdict_names_only_those_that_found_the_best_route(chapter, compare, ending):
    assert comparison_caption(scene_at(finished(chapter, compare=compare))).endswith(ending)


def test_mazes_side_by_side_give_their_costs_too():
    timeline = finished(GROWN, compare="depths", painted=(CostEdit(9, ((1, 1),)),))
    assert all(figures(board, Moment(Phase.TRACE, 1))[1].startswith("cost") for board in timeline.boards)
