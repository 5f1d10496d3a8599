"""The header's tabs: one click goes there, and coming back finds it as it was left."""

from itertools import permutations

import pytest

from mazeviz.model.moment import Phase
from tests.driver import Driver

TABS = "Maze", "Compare", "Explore", "Talk"
SITUATIONS = [
    "",
    "play.toggle play.forward play.forward view.zoom_in",
    "play.end",
    "play.end cursor.activate play.end search.unfold",
    "play.end tool.wall cursor.left cursor.activate",
    "play.end walk.fog walk.right walk.down",
    "compare.depths play.toggle play.forward view.zoom_in",
    "compare.solvers play.end",
    "mode.endless walk.right walk.down view.zoom_out",
    "mode.endless walk.fog",
    "mode.endless walk.answer play.toggle play.forward",
    "daily.today walk.right walk.down view.zoom_out",
]


def marked(driver):
    return [tab.label for tab in driver.ui.scene().controls.tabs.leaves() if tab.selected]


def seen(driver):
    mode, player, chapter = driver.mode, driver.player, driver.chapter
    walk = mode.walk.is_active, mode.walk.fog, driver.walker and driver.walker.position
    maze = chapter.origin, chapter.compare, chapter.goals, chapter.edits
    return maze, player.moment, player.paused, driver.camera.target, mode.tool, mode.overlays, walk, driver.title


def test_one_click_goes_to_a_tab_and_marks_only_that():
    driver = Driver(size=(800, 600))
    for first, second in permutations(TABS, 2):
        assert marked(driver.click_on(first)) == [first] and marked(driver.click_on(second)) == [second]
        assert bool(driver.dialog) == (second == "Talk")


@pytest.mark.parametrize("commands", SITUATIONS)
def test_a_tab_is_as_it_was_left(commands):
    driver = Driver(size=(800, 600), eased=False).run(commands)
    (home,), before = marked(driver), seen(driver)
    for away in [*zip(TABS), TABS, TABS[::-1]]:
        assert seen(driver.click_on(*away, home)) == before, away


def test_a_tab_that_was_left_by_a_key_is_as_it_was_left():
    driver = Driver().hold(Phase.GROW, 5)
    before = seen(driver)
    assert seen(driver.press("2 2 3 4").click_on("Maze")) == before
    assert driver.click_on("Compare").chapter.compare == "depths"
    assert "daily" in driver.click_on("Explore").title.lower()


def test_a_new_maze_gets_the_comparison_that_was_last_shown():
    driver = Driver().run("compare.styles").click_on("Maze", "New maze")
    origin = driver.chapter.origin
    assert (driver.click_on("Compare").chapter.compare, driver.chapter.origin) == ("styles", origin)


def test_the_outline_keeps_its_selection():
    driver = Driver().add_stop("One").add_stop("Two").click_on("Talk").press("Up")
    talk = driver.talk
    assert driver.click_on("Compare", "Explore", "Maze", "Talk").dialog.row == (0, 0)
    assert driver.talk == talk


@pytest.mark.parametrize("commands", ["", "mode.endless"])
def test_the_tabs_leave_a_talks_maze_alone(commands):
    driver = Driver().run(commands).add_stop("Mine").save_as("mine")
    home, document, talk = driver.mode.tab, driver.app.session.document, driver.talk
    away = "Explore" if home == "Maze" else "Maze"
    for back in "Talk", home:
        assert not driver.click_on(away).talk.has_stops_or_chapters
        assert driver.click_on(back).talk == talk and driver.app.session.document is document


def test_the_walker_waits_while_a_talk_is_on_screen():
    driver = Driver().add_stop("Mine").click_on("Explore").run("walk.right walk.down walk.left")
    before = seen(driver)
    assert driver.chapter.walk and seen(driver.click_on("Talk", "Explore")) == before
    assert driver.press("1").chapter.stops


def test_undo_after_a_look_at_compare_undoes_the_last_edit():
    driver = Driver().run("play.end marker.treasure").click_on("Compare", "Maze", "Compare", "Maze").run("edit.undo")
    assert not driver.chapter.treasures and marked(driver) == ["Maze"]


def test_each_tab_offers_what_else_it_has():
    driver = Driver(size=(800, 600)).click_on("Compare", "Other comparisons", "Compare weights")
    assert driver.chapter.compare == "weights"
    assert driver.click_on("Explore", "Daily run").app.session is not driver.app.user_session
    assert driver.click_on("Endless maze").app.user_session.chapter.plane
