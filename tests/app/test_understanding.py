"""Solvers, the view inside, the unfolded tree and comparisons, in the window."""

import numpy as np
import pytest

from mazeviz import Settings, build, shortest_routes, solve
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import END, Moment, Phase
from mazeviz.view.phases.table import caption_of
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
