"""Solvers, the view inside, the unfolded tree and comparisons, in the window."""

import re
from itertools import pairwise

import numpy as np
import pytest

from mazeviz import Settings, build, shortest_routes, solve
from mazeviz.engine.solvers import SOLVERS
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import END, Moment, Phase
from mazeviz.view.colour import rgb
from mazeviz.view.compared import figures
from mazeviz.view.phases.table import caption_of
from mazeviz.view.renderer import Renderer, frame
from mazeviz.view.search.inside import code_of
from mazeviz.view.search.inspector import whereabouts
from tests import plain
from tests.driver import Driver
from tests.sight import Sight

SETTINGS = Settings(14, 8, 3)
MAZE = build(SETTINGS)
START, GOAL = MAZE.default_start, MAZE.default_goal


def searched(solver="bfs", settings=SETTINGS, **chapter):
    return Driver(Chapter(settings, goals=(build(settings).default_goal,), solver=solver, **chapter), eased=False)


@pytest.mark.parametrize("solver", ["dfs", "astar", "greedy"])
def test_each_step_takes_the_square_that_was_first_on_the_list(solver):
    parents = plain.frontier_search(plain.floor_of(MAZE), START, [GOAL], solver)
    search, taken = searched(solver).state.board.search, list(parents)
    assert search.length == len(taken)
    for step in range(1, len(taken)):
        ranked = search.ranked(Moment(Phase.SEARCH, step))
        waiting = list(map(search.tree.position, ranked.places))
        near = {(x + dx, y + dy) for x, y in taken[:step] for dx, dy in plain.SIDES}
        assert sorted(waiting) == sorted((near & plain.floor_of(MAZE)) - set(taken[:step]))
        assert waiting[0] == taken[step] and ranked.so_far[0] == search.tree.distance(taken[step])


@pytest.mark.parametrize("solver", ["dfs", "astar"])
def test_the_board_shows_the_tree_of_any_solver(solver):
    parents = dict(list(plain.frontier_search(plain.floor_of(MAZE), START, [GOAL], solver).items())[:50])
    clear = {square for square in parents if abs(np.subtract(square, START)).sum() > 2}
    links = Sight(searched(solver).hold(Phase.SEARCH, 50)).links(clear)
    assert set(links) == {frozenset(pair) for pair in parents.items() if set(pair) <= clear}


def test_a_route_is_called_shortest_only_if_it_is():
    driver, fewest = searched().press("End"), solve(MAZE).length
    for solver in "dfs", "astar", "greedy":
        said, length = caption_of(driver.press("Q End").app.scene()), solve(MAZE, solver=solver).length
        assert driver.title.startswith(f"solved in {length} steps")
        assert (f"{length - fewest} more than the shortest" in said) == (length > fewest)
    assert solve(MAZE, solver="dfs").length > fewest and "Only breadth-first" in driver.press("A").state.message.text


def test_the_inspector_gives_both_parts_of_a_stars_priority():
    driver = searched("astar").hold(Phase.SEARCH, 30)
    search, scene = driver.state.board.search, driver.app.scene()
    x, y = square = search.square_of(31)
    so_far, left = search.tree.distance(square), GOAL[0] - x + GOAL[1] - y
    assert re.findall(r"\d+", whereabouts(scene, search, square)) == [*map(str, (1, so_far, left, so_far + left))]


def test_solvers_differ_in_one_line_of_code():
    assert [len(set(lines)) for lines in zip(*map(code_of, SOLVERS.values()), strict=True)] == [1, 1, 4, 1, 1, 1]


@pytest.mark.parametrize(
    ("solver", "size"), [("bfs", (14, 8)), ("dfs", (28, 16)), ("astar", (28, 16)), ("bfs", (90, 60))]
)
def test_the_unfolded_tree_has_distance_to_the_right_a_straight_route_and_no_crossing(solver, size):
    driver = searched(solver, Settings(*size, 3)).press("End Shift+U")
    driver.rest()
    board = driver.state.board
    diagram, tree = board.findings.diagram.result, board.search.tree
    assert driver.app.scene().unfolding == 1
    assert diagram.points[:, 0].tolist() == [tree.distance(square) for square in diagram.squares.tolist()]
    assert (
        not diagram.points[diagram.trunk, 1].any() and tuple(diagram.squares[diagram.trunk[-1]]) == board.maze.goals[0]
    )
    whole = len(np.unique(diagram.squares, axis=0)) == board.search.size
    assert whole == (diagram.branches == diagram.all_branches) == (size != (90, 60))
    owners = {}
    for first, last in pairwise([*diagram.starts, len(diagram.points)]) if whole else ():
        for (one, other), square in zip(
            pairwise(diagram.points[first:last]), diagram.squares[first + 1 : last], strict=True
        ):
            for row in range(min(one[1], other[1]), max(one[1], other[1]) + 1) if one[0] == other[0] else other[1:]:
                assert owners.setdefault((other[0], row), tuple(square)) == tuple(square)


def test_the_visited_set_is_shown_to_save_what_brute_force_counts():
    walks = [[START]]
    for _ in range(14):
        onward = [(walk, (walk[-1][0] + dx, walk[-1][1] + dy)) for walk in walks for dx, dy in plain.SIDES]
        walks = [[*walk, near] for walk, near in onward if MAZE.is_floor(near) and near not in walk]
    driver = searched().press("End Shift+V").hold(Phase.SEARCH, 15)
    assert caption_of(driver.app.scene()).endswith(f"would number {len(walks)}.")


def test_keys_step_through_the_shortest_routes():
    driver, routes = searched().press("End A"), shortest_routes(solve(MAZE))
    for number in range(1, 4):
        route = next(routes)
        sight = Sight(driver.press("]"))
        assert caption_of(driver.app.scene()).startswith(f"Shortest route {number} of")
        assert all(sight.role(sight.colour(*at), "route", "search_floor") == "route" for at in route[2:-2])
    assert driver.press("[ [ [").state.overlays.route is None


def test_solvers_race_square_for_square_and_the_end_names_the_winners():
    driver = Driver(Chapter(SETTINGS, compare="solvers"))
    assert driver.title.startswith("comparing") and not driver.app.scene().side_by_side
    timeline, solutions = driver.state.timeline, {name: solve(MAZE, solver=name) for name in SOLVERS}
    for step in range(1, timeline.tracks[Phase.SEARCH].length + 1, 7):
        for index, (board, solution) in enumerate(zip(timeline.boards, solutions.values(), strict=True)):
            said = figures(board, timeline.on_board(index, Moment(Phase.SEARCH, step)))
            assert said[0] == f"{min(step, solution.expanded)} expanded"
    said, least = caption_of(driver.press("End").app.scene()), min(solutions, key=lambda name: solutions[name].expanded)
    assert driver.title.startswith("compared") and said.startswith(SOLVERS[least].title)
    assert said.endswith("Breadth-first and A* found a shortest route.")


def test_a_goal_or_an_edit_on_any_board_of_a_race_goes_to_all():
    driver = Driver(Chapter(SETTINGS, compare="solvers")).press("End")
    goal, last = MAZE.nearest_floor((14, 9)), driver.target("board", number=3)
    driver.click(np.add(driver.pixel(goal), last.topleft) - driver.state.camera.area.topleft)
    driver.point((0, 3)).press("E Enter End")
    assert all(
        board.solution.route[-1] == goal and board.maze.is_floor((0, 3)) for board in driver.state.timeline.boards
    )


@pytest.mark.parametrize(
    ("presses", "name", "values"), [(2, "depth", (1, 2, 4, 8)), (3, "style", ("connected", "winding", "classic"))]
)
def test_depths_and_styles_grow_round_for_round_and_one_key_comes_back(presses, name, values):
    driver = searched().press("End" + " 2" * presses)
    timeline = driver.state.timeline
    for index, value in enumerate(values):
        board, maze = timeline.boards[index], build(Settings(14, 8, 3, **{name: value}))
        assert (board.maze.walls == maze.walls).all()
        assert board.solution.length == solve(maze, goal=maze.nearest_floor(GOAL)).length
        moment = timeline.on_board(index, Moment(Phase.GROW, 4))
        assert board.growth.summary_at(moment).round <= 3
        assert all(summary.round > 3 for summary in board.growth.summaries[moment.current :])
        assert timeline.on_board(index, timeline.clamp(END)).phase >= Phase.SEARCH
    assert driver.press("End").title.startswith("compared")
    assert driver.press("1").title.startswith(f"solved in {solve(MAZE).length} steps")


def test_a_maze_too_large_to_compare_is_refused():
    driver = Driver(Chapter(Settings(501, 2))).press("2")
    assert "up to 500x500 cells, not 501x2" in driver.state.message.text and not driver.state.chapter.compare


def test_boards_that_have_finished_still_follow_the_cursor():
    driver = searched(compare="solvers").press("End")
    for keys in ("Up", "Left Left", "I", "C", "Shift+U"):
        remembered = driver.press(keys).picture()
        driver.app.renderer = Renderer()
        assert driver.picture() == remembered


def test_unfolded_boards_share_one_axis():
    driver = searched(compare="solvers").press("End Shift+U")
    driver.rest()
    sight, boards = Sight(driver), driver.state.timeline.boards
    gold = (sight.pixels == rgb(sight.theme.route)).all(axis=2)
    areas = frame(driver.surface.size, driver.app.scene())[1]
    widths = [np.ptp(np.nonzero(gold[area.left : area.right, area.top : area.bottom])[0]) for area in areas]
    pitches = [width / board.solution.length for width, board in zip(widths, boards, strict=True)]
    assert len({board.solution.length for board in boards}) > 1 and max(pitches) < 1.03 * min(pitches)
