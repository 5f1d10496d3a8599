import random

import pygame
import pytest

from mazeviz import Settings, build, solve
from mazeviz.app.input.modes import mode_of
from mazeviz.files.kept import kept
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import BEGINNING, FINISHED, Phase
from mazeviz.view.phases.table import caption_of
from tests import plain
from tests.driver import Driver, key_event

MAZE = build(Settings(14, 8, 7))
ROOMS = ["#########", "#       #", "# ##### #", "#       #", "######  #", "#    #  #", "#########"]


def rooms(**look):
    return Driver(Chapter.of(plain.drawn(ROOMS, start=(1, 1), goals=[(7, 1)]), "rooms.txt"), **look).press("End")


def route(driver):
    return driver.state.board.solution.route


def test_the_whole_show_plays_by_keyboard_and_then_rests():
    driver, states = Driver(), []
    for _ in range(2):
        while driver.app.busy:
            states.append(driver.tick(0.05, draw=False).title.split(" - ")[0])
        driver.press("Enter")
    solved = f"solved in {solve(MAZE).length} steps"
    assert list(dict.fromkeys(states)) == [
        "growing",
        "finishing",
        "pick a goal",
        "searching",
        "tracing",
        solved,
    ]
    assert driver.title == "searching - seed 7 - mazeviz"


@pytest.mark.parametrize("density", [1, 2])
def test_a_click_on_a_wall_takes_the_nearest_floor_at_any_pixel_density(density):
    driver = Driver().press("End")
    driver.app.density = density
    x, y = driver.pixel((20, 0))
    driver.click((x / density, y / density))
    assert driver.state.chapter.goals == (MAZE.nearest_floor((20, 0)),)


def test_a_goal_on_the_start_is_solved_in_no_steps():
    driver = rooms()
    driver.click(driver.pixel((1, 1))).rest()
    assert driver.title == "solved in 0 steps - rooms.txt - mazeviz"


def test_a_sealed_goal_ends_with_the_search_exhausted_and_a_reason():
    driver = rooms()
    driver.click(driver.pixel((2, 5))).rest()
    assert driver.title.startswith("no route")
    assert "walls seal the goal off. The search has tried every square within reach: 20" in caption_of(
        driver.app.scene()
    )


def test_a_new_start_and_goal_leave_nothing_stale():
    driver = rooms()
    driver.click(driver.pixel((7, 5))).click(driver.pixel((1, 3)), button=3).click(driver.pixel((6, 5)))
    fresh = Driver(driver.state.chapter).press("End").point((6, 5))
    assert route(driver)[0] == (1, 3) and driver.picture() == fresh.picture()


def test_pausing_mid_step_then_stepping_away_and_back_gives_the_same_picture():
    driver = Driver().tick(0.1).tick(0.1).tick(0.1).tick(0.1).tick(0.03).press("Space")
    before = driver.picture()
    assert driver.press("X").picture() != before
    assert driver.press("Z").picture() == before


def test_speed_acts_at_once_and_playing_backwards_ends_at_the_beginning():
    slow, fast = Driver().tick(0.1), Driver().press("+ +").tick(0.1)
    assert fast.state.player.moment.step == pytest.approx(4 * slow.state.player.moment.step)
    fast.press("End Enter End V").rest()
    assert fast.state.player.moment == BEGINNING


def test_dragging_the_bar_reaches_every_phase_and_takes_the_default_goal():
    driver, phases = Driver().press("Space"), []
    bar = driver.target("bar")
    for x in range(bar.left, bar.right, 9):
        phases.append(driver.drag(bar.center, (x, 0)).state.player.moment.phase)
    assert phases == sorted(phases) and set(phases) == set(Phase) - {Phase.JOINS}
    assert driver.state.chapter.goals == (MAZE.default_goal,)


def test_the_wheel_zooms_at_the_pointer_and_a_drag_pans():
    driver = Driver(Chapter(Settings(90, 52))).press("End").point((100, 40))
    at = driver.pixel((100, 40))
    driver.send(pygame.MOUSEWHEEL, y=3)
    driver.rest()
    assert driver.state.camera.scale >= 11 and driver.state.camera.square_at(at) == (100, 40)
    driver.drag(at, (at[0] + 70, at[1] - 30))
    assert driver.state.camera.square_at((at[0] + 70, at[1] - 30)) == (100, 40)
    assert not driver.state.chapter.goals


def test_a_tile_is_picked_by_keys_or_mouse_and_undone():
    driver = Driver(eased=False).press("Space X X X X X").point((25, 15)).press("Enter Right Right")
    step = driver.state.player.moment
    driver.press("Enter")
    assert driver.state.board.growth.cell((12, 7), driver.state.player.moment).tiles == 1 << 2
    driver.press("Ctrl+Z")
    assert driver.state.player.moment == step and not driver.state.chapter.settings.picks
    driver.click(driver.pixel((25, 15))).click(driver.target("tile", number=5).center)
    assert driver.state.board.base.cells[7, 12] == 1 << 5


def test_undo_and_redo_cover_new_mazes_settings_and_edits():
    driver = Driver().press("End")
    shows = [driver.state.chapter] + [
        driver.press(keys).state.chapter for keys in ("Enter", "Up Up T", "K Enter", "N", "Tab Right")
    ]
    shown = lambda chapter: (chapter.settings, chapter.goals, chapter.treasures, chapter.stops)  # noqa: E731
    assert [shown(driver.press("Ctrl+Z").state.chapter) for _ in range(5)] == list(map(shown, shows[-2::-1]))
    assert [shown(driver.press("Ctrl+Shift+Z").state.chapter) for _ in range(5)] == list(map(shown, shows[1:]))


def test_typing_a_seed_fires_no_shortcuts_and_a_bad_one_is_explained_in_place():
    driver = Driver().press("Tab Tab N B Space - Enter")
    assert (
        driver.state.chapter.settings.seed == 7 and mode_of(driver.state) == "form" and not driver.state.player.paused
    )
    assert "whole number" in driver.app.scene().controls[1].error
    driver.press("4 2 Enter Up 9 X 5 Tab")
    assert driver.state.chapter.settings == Settings(9, 5, 42)


def test_settings_change_by_mouse():
    driver = Driver()
    driver.click(driver.target("control").center).click(driver.target("control", "next", 2).center)
    assert driver.state.chapter.settings.depth == 3


def test_the_route_follows_markers_walls_and_rules_at_once():
    driver = rooms().point((4, 1)).press("H")
    assert len(route(driver)) == 7
    assert len(route(driver.press("M"))) == 11
    assert (6, 5) in route(driver.point((6, 5)).press("T M"))
    assert "Out of reach: 1 treasure" in caption_of(driver.point((2, 5)).press("T").app.scene())
    assert driver.point((4, 3)).press("E Enter").title.startswith("no route")
    assert driver.press("Ctrl+Z Escape").point((1, 3)).press("G M").title.startswith("solved in 2 steps")


def test_the_route_follows_a_dragged_goal_and_the_drag_is_one_change():
    driver = rooms()
    driver.send(pygame.MOUSEBUTTONDOWN, pos=driver.pixel((7, 1)), button=1)
    for square in (7, 3), (7, 5), (3, 3):
        assert route(driver.point(square).tick(0))[-1] == square and driver.title.startswith("solved")
    driver.send(pygame.MOUSEBUTTONUP, pos=driver.pixel((3, 3)), button=1)
    assert driver.press("Ctrl+Z").state.chapter.goals == ((7, 1),)


def test_a_wall_stroke_can_be_walked_and_spares_markers():
    driver = rooms().press("E")
    driver.drag(driver.pixel((2, 2)), driver.pixel((4, 5)))
    assert solve(driver.state.board.maze, goal=(1, 5)).route
    driver.drag(driver.pixel((3, 1)), driver.pixel((1, 1)))
    assert driver.state.board.maze.walls[1, 1:4].tolist() == [False, True, True]


def test_a_thirteenth_treasure_is_refused_under_collect():
    driver = rooms().press("M M")
    for square in [(x, y) for y in (1, 3) for x in range(2, 7)] + [(6, 4), (6, 5), (7, 4)]:
        driver.point(square).press("T")
    assert len(driver.state.chapter.treasures) == 12 and "at most 12" in driver.state.message.text


def test_a_walk_is_measured_against_the_fewest_moves_and_the_search_plays_over_it():
    driver = rooms().press("W Up Y")
    driver.rest()
    assert driver.title.startswith("walking") and driver.state.session.walker.clue.result.route[1] == (2, 1)
    driver.press("D Shift+Down Shift+Right Shift+Right Shift+Up Up")
    assert "in 10 moves; the fewest possible is 6" in caption_of(driver.app.scene())
    driver.press("Enter").rest()
    assert (
        driver.title.startswith("solved") and driver.state.session.walker.moves == 10 and not driver.app.scene().in_fog
    )


def test_an_interrupted_walk_goes_on_and_an_ended_one_starts_afresh():
    driver = rooms().press("W D Down X W")
    assert driver.state.session.walker.position == (1, 2) and driver.app.scene().in_fog
    assert driver.press("W W").state.session.walker.moves == 0 and not driver.app.scene().in_fog


def test_all_routes_keep_the_window_awake_until_they_are_drawn():
    driver = rooms(present=True).press("End").point((7, 3)).press("Enter End")
    driver.app.handle(key_event("A"))
    assert driver.state.session.studies
    driver.rest()
    assert caption_of(driver.app.scene()).startswith("All 2 shortest routes")


def test_undo_brings_back_the_pause():
    assert Driver().press("Space N Space Space Ctrl+Z").state.player.paused


def test_exploring_tools_are_hinted_only_once_the_maze_is_finished():
    driver = Driver()
    assert not {hint.keys for hint in driver.app.scene().hints} & set("WTHEAM")
    assert {hint.keys for hint in driver.press("End Enter End").app.scene().hints} >= set("WTHEAM")


def looped(driver, mazes):
    solved = {}
    while len(solved) < mazes:
        scene = driver.tick(0.1, draw=False).app.scene()
        assert not scene.cursor and "pick a goal" not in (driver.title + caption_of(scene)).lower()
        if driver.title.startswith("solved"):
            solved[driver.state.chapter.settings] = driver.state.board.solution
    return solved


def test_the_loop_varies_its_mazes_asks_for_nothing_and_piles_nothing_up():
    random.seed(1)
    driver = Driver(looping=True).press("+ + + +").point((9, 9))
    solved = looped(driver, 5)
    assert all(solution.length > 10 for solution in solved.values())
    assert len({settings.width for settings in solved}) == 5
    assert all(len({getattr(settings, name) for settings in solved}) > 1 for name in ("depth", "style"))
    driver.state.close()
    assert not driver.state.session.past.before and not kept()


def test_the_loop_leaves_alone_what_the_user_fixed():
    driver = Driver(Chapter(Settings(14, 8, 7, 3), goals=((9, 10),)), looping=True).press("+ + + +")
    driver.state.fixed = {"depth", "goal"}
    for settings, solution in looped(driver, 4).items():
        assert (settings.width, settings.depth) == (14, 3)
        assert solution.route[-1] == solution.task.maze.nearest_floor((9, 10))


def test_the_loops_camera_dives_to_the_front_and_comes_back():
    driver, scales = Driver(Chapter(Settings(120, 68, 3)), looping=True), []
    while driver.state.player.moment.phase == Phase.GROW:
        camera, growth = driver.tick(0.1, draw=False).state.camera, driver.state.board.growth
        scales.append(camera.scale)
        if camera.scale > 3 * scales[0]:
            crop = camera.crop()
            touched = growth.history.touched[crop.top // 2 : crop.bottom // 2, crop.left // 2 : crop.right // 2]
            assert (abs(touched - driver.state.player.moment.step) < 3).any()
    assert max(scales) > 3 * scales[0] and scales[-1] == scales[0]


def test_arriving_is_rewarded_for_a_moment_unless_motion_is_reduced():
    for eased in True, False:
        driver = Driver(eased=eased).press("End Enter")
        while not driver.title.startswith("solved"):
            driver.tick(0.1, draw=False)
        arriving = pygame.image.tobytes(driver.tick(0.1).surface, "RGB")
        assert (arriving != driver.picture()) == eased


def test_a_stalled_clock_does_not_skip_the_show():
    assert Driver().tick(3600).state.player.moment < FINISHED._replace(phase=Phase.GROW)
