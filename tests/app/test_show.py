"""One maze in the window: playing, pointing, editing, walking and the loop."""

import random
from dataclasses import replace

import numpy as np
import pygame
import pytest

from mazeviz.engine.generate import build
from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import Settings
from mazeviz.engine.solve import solve
from mazeviz.engine.weights import PRESETS
from mazeviz.files.opening import open_latest_autosave
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import BEGINNING, MAZE_READY, Moment, Phase
from mazeviz.model.walk import LegResult
from tests import plain
from tests.driver import Driver
from tests.picture import Picture

MAZE = build(Settings(14, 8, 7))
ROOMS = ["#########", "#       #", "# ##### #", "#       #", "######  #", "#    #  #", "#########"]


def rooms(**look):
    chapter = Chapter.of(plain.drawn(ROOMS, start=(1, 1), goals=[(7, 1)]), "rooms.txt")
    return Driver(chapter, **look).run("play.end")


def unsolved_rooms():
    return Driver(Chapter.of(plain.drawn(ROOMS, start=(1, 1), goals=[(7, 1)]), "rooms.txt")).run("walk.toggle")


def route(driver):
    return driver.board.solution.route


def test_the_show_plays_by_itself_through_every_state():
    driver, states = Driver(), []

    def is_still():
        states.append(driver.title.split(" - ")[0])
        return not driver.app.busy

    driver.until(is_still).run("cursor.activate").until(is_still)
    solved = f"solved in {solve(MAZE).length} steps"
    assert list(dict.fromkeys(states)) == ["growing", "finishing", "pick a goal", "searching", "tracing", solved]


def test_a_window_that_opens_under_the_mouse_points_at_nothing():
    driver = Driver()
    driver.send(pygame.MOUSEMOTION, pos=driver.pixel((9, 9)))
    assert driver.mode.cursor.square is None


@pytest.mark.parametrize("density", [1, 2])
def test_a_click_on_a_wall_takes_the_nearest_floor_at_any_pixel_density(density):
    driver = Driver().run("play.end")
    driver.ui.density = density
    driver.click(np.divide(driver.pixel((20, 0)), density))
    assert driver.chapter.goals == (MAZE.nearest_floor((20, 0)),)


def test_a_goal_on_the_start_is_solved_in_no_steps():
    driver = rooms()
    assert driver.click(driver.pixel((1, 1))).rest().title == "solved in 0 steps - rooms.txt - mazeviz"


def test_a_sealed_goal_ends_with_a_reason():
    driver = rooms()
    driver.click(driver.pixel((2, 5))).rest()
    assert "walls seal the goal off. The search has tried every square within reach: 20" in driver.caption


def test_a_new_start_and_goal_leave_nothing_stale():
    driver = rooms()
    driver.click(driver.pixel((7, 5))).click(driver.pixel((1, 3)), button=3).click_on("Start here")
    driver.click(driver.pixel((6, 5)))
    fresh = Driver(driver.chapter).run("play.end").point((6, 5))
    assert route(driver)[0] == (1, 3) and driver.board_picture() == fresh.board_picture()


def test_stepping_away_and_back_after_a_pause_gives_the_same_picture():
    driver = Driver().tick(0.1).tick(0.1).tick(0.1).tick(0.1).tick(0.03).run("play.toggle")
    before = driver.picture()
    assert driver.run("play.forward").picture() != before == driver.run("play.back").picture()


def test_speed_acts_at_once():
    slow, fast = Driver().tick(0.1), Driver().run("play.faster play.faster").tick(0.1)
    assert fast.player.moment.step == pytest.approx(4 * slow.player.moment.step)


def test_playing_backwards_ends_at_the_beginning():
    assert Driver().run("play.end cursor.activate play.end play.backwards").rest().player.moment == BEGINNING


def test_dragging_the_timeline_reaches_every_phase():
    driver = Driver().run("play.toggle")
    bar = driver.target("timeline")
    phases = [driver.drag(bar.center, (x, 0)).player.moment.phase for x in range(bar.left, bar.right, 7)]
    assert phases == sorted(phases) and set(phases) == set(Phase) - {Phase.JOINS}


def test_going_past_the_choice_of_a_goal_takes_the_default_one():
    assert Driver().click_on("Search").chapter.goals == (MAZE.default_goal,)


def zoomed():
    driver = Driver(Chapter(Settings(90, 52))).run("play.end").point((100, 40))
    at = driver.pixel((100, 40))
    driver.send(pygame.MOUSEWHEEL, y=3)
    return driver.rest(), at


def test_the_wheel_zooms_at_the_pointer():
    driver, at = zoomed()
    assert driver.camera.scale >= 11 and driver.camera.square_at(at) == (100, 40)


def test_a_drag_pans_and_picks_nothing():
    driver, at = zoomed()
    driver.drag(at, (at[0] + 70, at[1] - 30))
    assert driver.camera.square_at((at[0] + 70, at[1] - 30)) == (100, 40) and not driver.chapter.goals


def test_a_tile_is_picked_by_keys():
    driver = Driver(eased=False).hold(Phase.GROW, 5).point((25, 15)).run("cursor.activate").press("Right Right Enter")
    assert driver.board.base.cells[7, 12] == 1 << 2


def test_a_tile_is_picked_by_mouse():
    driver = Driver(eased=False).hold(Phase.GROW, 5)
    assert driver.click(driver.pixel((25, 15))).click_on("Tile 6").board.base.cells[7, 12] == 1 << 5


def test_undoing_a_pick_returns_to_its_moment():
    driver = Driver(eased=False).hold(Phase.GROW, 5).point((25, 15)).run("cursor.activate").press("Enter")
    assert driver.run("edit.undo").player.moment == Moment(Phase.GROW, 5) and not driver.chapter.settings.picks


def test_undo_and_redo_cover_new_mazes_settings_and_edits():
    driver = Driver().run("play.end")
    changes = [
        lambda: driver.run("cursor.activate"),
        lambda: driver.point((9, 9)).run("marker.treasure"),
        lambda: driver.run("maze.new"),
        lambda: driver.run("maze.settings").press("Right Escape"),
        lambda: driver.add_stop("Words"),
    ]
    chapters = [driver.chapter, *(change().talk.chapter for change in changes)]
    assert [driver.run("edit.undo").talk.chapter for _ in changes] == chapters[-2::-1]
    assert [driver.run("edit.redo").talk.chapter for _ in changes] == chapters[1:]


def test_undo_brings_back_the_pause():
    assert Driver().run("play.toggle maze.new edit.undo").player.paused


def test_typing_in_a_form_fires_no_shortcuts():
    driver = Driver().run("maze.settings").press("Down N B Space -")
    assert driver.chapter.settings.seed == 7 and driver.dialog.docked and not driver.player.paused


def test_a_bad_value_is_explained_in_its_form():
    assert "whole number" in Driver().run("maze.settings").press("Down").write("x").press("Enter").dialog.error


def test_settings_can_be_typed():
    driver = Driver().run("maze.settings").write("9x5").press("Tab").write("42").press("Enter")
    assert driver.chapter.settings == Settings(9, 5, 42)


def test_a_hazard_turns_a_safe_route_aside():
    driver = rooms().point((4, 1)).run("marker.hazard")
    assert (len(route(driver)), len(route(driver.run("rule.safe")))) == (7, 11)


def test_collect_takes_what_it_can_and_names_the_rest():
    driver = rooms().point((6, 5)).run("marker.treasure").point((2, 5)).run("marker.treasure rule.collect")
    assert (6, 5) in route(driver) and "Out of reach: 1 treasure" in driver.caption


def test_the_route_follows_a_dragged_goal():
    driver = rooms()
    driver.send(pygame.MOUSEBUTTONDOWN, pos=driver.pixel((7, 1)), button=1)
    for square in (7, 3), (7, 5), (3, 3):
        assert route(driver.point(square).tick(0))[-1] == square and driver.title.startswith("solved")


def test_a_drag_is_one_step_of_undo():
    driver = rooms()
    driver.drag(*map(driver.pixel, [(7, 1), (7, 3), (7, 5), (3, 3)]))
    assert driver.run("edit.undo").chapter.goals == ((7, 1),)


def test_an_erased_line_can_be_walked():
    driver = rooms().run("tool.wall")
    assert solve(driver.drag(driver.pixel((2, 2)), driver.pixel((4, 5))).board.maze, goal=(1, 5)).route


def test_a_stroke_spares_markers():
    driver = rooms().run("tool.wall")
    driver.drag(driver.pixel((3, 1)), driver.pixel((1, 1)))
    assert driver.board.maze.walls[1, 1:4].tolist() == [False, True, True]


def test_a_thirteenth_treasure_is_refused_under_collect():
    driver = rooms().run("rule.collect")
    for square in [(x, y) for y in (1, 3) for x in range(2, 7)] + [(6, 4), (6, 5), (7, 4)]:
        driver.point(square).run("marker.treasure")
    assert len(driver.chapter.treasures) == 12 and "at most 12" in driver.message


def test_a_hint_points_along_the_best_way():
    assert unsolved_rooms().run("walk.hint").rest().walker.hint.result[1] == (2, 1)


def test_a_walk_ends_with_the_fog_lifted_and_the_search_over_it():
    driver = unsolved_rooms().run("walk.fog run.down run.right run.right run.up walk.up").rest()
    assert driver.title.startswith("solved") and driver.walker.moves == 10 and not driver.app.scene().in_fog


def test_a_walk_is_set_beside_the_searches():
    driver = unsolved_rooms().run("run.down run.right run.right run.up walk.up").rest()
    expanded = [solve(driver.board.maze, solver=name).expanded for name in ("bfs", "astar")]
    assert driver.app.scene().results.legs == (LegResult(10, 6, 11, *expanded, helped=False),)
    assert driver.caption == "You took 10 moves, and the fewest possible is 6."


@pytest.mark.parametrize("help_taken", ["walk.hint", "walk.answer play.end walk.toggle"])
def test_a_walk_that_saw_the_way_is_marked_as_helped(help_taken):
    assert (
        unsolved_rooms().run(f"{help_taken} run.right").rest().caption
        == "You took 6 moves, with help, so that sets no record."
    )


def test_so_is_one_that_begins_after_the_search():
    assert rooms().run("walk.toggle run.right").rest().caption == "You took 6 moves, with help, so that sets no record."


def test_a_walk_is_scored_by_cost_where_there_are_costs():
    maze = Maze(np.zeros((2, 3)), start=(0, 0), goals=[(2, 0)], costs=[[1, 9, 1], [1, 1, 1]])
    driver = Driver(Chapter.of(maze, "mud")).run("walk.toggle walk.right walk.right").rest()
    assert driver.caption == "Your walk cost 10, and the cheapest possible is 4."


def test_an_interrupted_walk_goes_on():
    driver = rooms().run("walk.fog walk.down play.forward walk.toggle")
    assert driver.walker.position == (1, 2) and driver.app.scene().in_fog


def test_an_ended_walk_starts_afresh():
    driver = rooms().run("walk.fog walk.down walk.toggle walk.toggle")
    assert driver.walker.moves == 0 and not driver.app.scene().in_fog


def test_the_map_and_the_trail_are_saved():
    first = Driver(Chapter(Settings(30, 20, 7))).run("play.end walk.fog")
    first.walk_along(solve(first.board.maze).route[:40]).quit()
    again = Driver(open_latest_autosave()).run("walk.toggle")
    assert again.walker.trail == first.walker.trail and again.app.scene().in_fog
    assert (again.mode.walk.course.seen == first.mode.walk.course.seen).all()


def test_the_fog_stays_for_the_next_maze():
    driver = Driver().run("play.end walk.fog maze.new")
    assert driver.app.scene().in_fog and driver.title.startswith("walking")


def test_fog_hides_treasure():
    def picture(treasures):
        maze = Maze(np.zeros((20, 30)), start=(1, 1), goals=[(28, 1)], treasures=treasures)
        return Driver(Chapter.of(maze, "field")).run("walk.fog").board_picture()

    assert picture([(20, 15)]) == picture([]) != picture([(3, 3)])


def looped(driver, mazes):
    solved = {}

    def has_enough():
        assert not driver.app.scene().cursor and "pick a goal" not in (driver.title + driver.caption).lower()
        if driver.title.startswith("solved"):
            solved[driver.chapter.settings] = driver.board.solution
        return len(solved) == mazes

    random.seed(1)
    driver.run("speed.16 play.loop").until(has_enough, 0.1)
    return solved


def test_the_loop_varies_its_mazes():
    solved = looped(Driver(), 6)
    assert all(len({getattr(each, name) for each in solved}) > 1 for name in ("width", "depth", "style", "weights"))


def test_the_loop_shows_a_large_maze_within_a_minute():
    driver = Driver(Chapter(Settings(seed=7))).run("play.loop")
    for _ in range(600):
        driver.tick(0.1, draw=False)
    assert driver.chapter.settings.height > 200


def test_a_maze_of_the_loop_never_fades_in_empty():
    driver = Driver().run("speed.16 play.loop")
    loop = driver.app.controller
    driver.until(lambda: loop.mazes and loop.fade < 1, 0.01)
    growth = driver.board.growth
    assert growth.counts(driver.player.moment).decided >= 0.1 * growth.history.cell_count


def test_the_loop_never_touches_the_document():
    driver = Driver().add_stop("Mine")
    talk = driver.talk
    looped(driver, 3)
    assert driver.run("play.loop").app.session.talk == talk and len(driver.app.session.undo_stack) == 1


def test_the_loop_leaves_alone_what_the_user_fixed():
    driver = Driver(Chapter(Settings(14, 8, 7, 3, weights="rooms"), goals=((9, 10),)))
    driver.app.pinned_settings = {"depth", "goal", "weights"}
    for settings, solution in looped(driver, 4).items():
        assert (settings.width, settings.depth, settings.weights) == (14, 3, PRESETS["rooms"])
        assert solution.route[-1] == solution.task.maze.nearest_floor((9, 10))


def test_the_loops_camera_dives_to_the_front_and_comes_back():
    driver, scales = Driver(Chapter(Settings(120, 68, 3))).run("play.loop"), []
    driver.until(lambda: scales.append(driver.camera.scale) or driver.player.moment.phase > Phase.GROW, 0.1)
    assert max(scales) > 3 * scales[0] and scales[-1] == scales[0]


def test_the_loops_camera_dives_even_in_a_tiny_window():
    driver = Driver(Chapter(Settings(120, 68, 3)), (40, 12)).run("play.loop")
    assert driver.until(lambda: driver.player.moment.phase > Phase.GROW, 0.1).camera.scale > 0


@pytest.mark.parametrize("eased", [True, False])
def test_arriving_is_rewarded_for_a_moment_unless_motion_is_reduced(eased):
    driver = Driver(eased=eased).run("play.end cursor.activate")
    driver.until(lambda: driver.title.startswith("solved"))
    assert (Picture(driver.tick(0.1).surface) != driver.picture()) == eased


def test_a_stalled_clock_does_not_skip_the_show():
    assert Driver().tick(3600).player.moment < MAZE_READY._replace(phase=Phase.GROW)


@pytest.mark.parametrize(
    ("rule", "lower", "caption"),
    [
        ("safe", "#     #", "You took 4 moves, but touched a hazard. Touching none, the fewest possible is 8."),
        ("collect", "#     #", "You took 4 moves, but touched a hazard. Touching none, the fewest possible is 8."),
        ("safe", "#  #  #", "You took 4 moves, but touched a hazard, as every route does."),
        ("shortest", "#     #", "You took 4 moves: the fewest possible!"),
    ],
)
def test_a_walk_through_a_hazard_is_told_so(rule, lower, caption):
    rows = ["#######", "#     #", "# ### #", lower, "#######"]
    maze = plain.drawn(rows, start=(1, 1), goals=[(5, 1)], hazards=[(3, 1)])
    driver = Driver(replace(Chapter.of(maze, "row"), rule=rule)).run("walk.toggle" + " walk.right" * 4).rest()
    assert driver.caption == caption


def test_the_play_button_alone_gets_from_launch_to_a_solved_maze():
    driver = Driver().rest().point((9, 9))
    assert driver.title.startswith("pick a goal")
    driver.send(pygame.MOUSEMOTION, pos=driver.ui.mouse.rect_of("Play or pause").center)
    assert driver.click_on("Play or pause").rest().title.startswith(f"solved in {solve(MAZE).length} steps")


def test_space_searches_for_the_goal_that_is_suggested_under_the_cursor():
    assert Driver().rest().point((9, 9)).press("Space").rest().chapter.goals == (MAZE.nearest_floor((9, 9)),)


def test_the_way_to_the_pointed_square_goes_when_the_mouse_leaves_the_board():
    driver = Driver().run("play.end cursor.activate play.end").point(solve(MAZE).route[9])
    assert driver.app.scene().pointed
    driver.send(pygame.MOUSEMOTION, pos=(1200, 500))
    assert not driver.app.scene().pointed
