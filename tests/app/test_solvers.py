"""Solvers, the view inside, the unfolded tree and comparisons, in the window."""

import numpy as np
import pytest

from mazeviz import Settings, build, shortest_routes, solve
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import END, Moment, Phase
from mazeviz.view.renderer import Renderer
from tests import plain
from tests.driver import Driver
from tests.sight import Sight

SETTINGS = Settings(14, 8, 3)
MAZE = build(SETTINGS)
START, GOAL = MAZE.default_start, MAZE.default_goal


def searched(solver="bfs", settings=SETTINGS, **chapter):
    return Driver(Chapter(settings, goals=(build(settings).default_goal,), solver=solver, **chapter), eased=False)


def test_the_visited_set_is_shown_to_save_what_brute_force_counts():
    walks = [[START]]
    for _ in range(14):
        onward = [(walk, (walk[-1][0] + dx, walk[-1][1] + dy)) for walk in walks for dx, dy in plain.SIDES]
        walks = [[*walk, near] for walk, near in onward if MAZE.is_floor(near) and near not in walk]
    driver = searched().run("play.end search.no_visited_set").hold(Phase.SEARCH, 15)
    assert driver.caption.endswith(f"would number {len(walks)}.")


def test_keys_step_through_the_shortest_routes():
    driver, routes = searched().run("play.end search.all_routes"), shortest_routes(solve(MAZE))
    for number in range(1, 4):
        route = next(routes)
        sight = Sight(driver.run("search.next_route"))
        assert driver.caption.startswith(f"Shortest route {number} of")
        assert all(sight.role(sight.colour(*at), "route", "search_floor") == "route" for at in route[2:-2])
    assert driver.run("search.previous_route search.previous_route search.previous_route").mode.overlays.route is None


def test_a_goal_or_an_edit_on_any_board_of_a_race_goes_to_all():
    driver = Driver(Chapter(SETTINGS, compare="solvers")).run("play.end")
    goal, last = MAZE.nearest_floor((14, 9)), driver.target("board", number=3)
    driver.click(np.add(driver.pixel(goal), last.topleft) - driver.camera.area.topleft)
    driver.point((0, 3)).run("tool.wall cursor.activate play.end")
    assert all(board.solution.route[-1] == goal and board.maze.is_floor((0, 3)) for board in driver.app.timeline.boards)


@pytest.mark.parametrize(
    ("presses", "name", "values"), [(2, "depth", (1, 2, 4, 8)), (3, "style", ("connected", "winding", "classic"))]
)
def test_depths_and_styles_grow_round_for_round_and_one_key_comes_back(presses, name, values):
    driver = searched().run("play.end" + " mode.compare" * presses)
    timeline = driver.app.timeline
    for index, value in enumerate(values):
        board, maze = timeline.boards[index], build(Settings(14, 8, 3, **{name: value}))
        assert (board.maze.walls == maze.walls).all()
        assert board.solution.length == solve(maze, goal=maze.nearest_floor(GOAL)).length
        moment = timeline.on_board(index, Moment(Phase.GROW, 4))
        assert board.growth.work_at(moment.current) <= 3
        assert all(summary.round > 3 for summary in board.growth.summaries[moment.current :])
        assert timeline.on_board(index, timeline.clamp(END)).phase >= Phase.SEARCH
    assert driver.run("play.end").title.startswith("compared")
    assert driver.run("mode.maze").title.startswith(f"solved in {solve(MAZE).length} steps")


def test_a_maze_too_large_to_compare_is_refused():
    driver = Driver(Chapter(Settings(501, 2))).run("mode.compare")
    assert "up to 500x500 cells, not 501x2" in driver.message and not driver.chapter.compare


def test_boards_that_have_finished_still_follow_the_cursor():
    driver = searched(compare="solvers").run("play.end")
    for command in "cursor.up", "cursor.left", "view.zoom_in", "view.next_theme", "search.unfold":
        remembered = driver.run(command).picture()
        driver.ui.renderer = Renderer()
        assert driver.picture() == remembered


def test_all_routes_keep_the_window_awake_until_they_are_drawn():
    driver = searched().run("play.end")
    driver.patient = False
    assert driver.run("search.all_routes").rest().board.answer.shares.done


@pytest.mark.parametrize(
    "change",
    ["marker.start", "cursor.activate", "marker.wall", "marker.hazard rule.safe", "tool.cost-9 cursor.activate"],
)
def test_no_figure_outlives_a_change_to_what_it_depends_on(change):
    driver = searched("dfs").run("play.end").point(solve(MAZE).route[20]).run(f"{change} play.end")
    assert driver.caption == Driver(driver.chapter).run("play.end").caption
