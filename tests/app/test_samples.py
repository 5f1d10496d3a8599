"""Growth from a drawing, in the window: the editor, the board, picks, saving and the talk."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pygame
import pytest

from mazeviz import Settings, build
from mazeviz.app.commands.file import command_line
from mazeviz.app.dialogs.pattern_picker import PatternPicker
from mazeviz.cli.loading import load
from mazeviz.cli.options import parse
from mazeviz.engine.sample import built_in_sample
from mazeviz.files.opening import open_file
from mazeviz.model.built_in_talk import built_in_talk
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import MAZE_READY, Moment, Phase
from mazeviz.model.placed_stops import placed_stops
from mazeviz.view.phases import explanation_of
from tests.driver import Driver, on_disk
from tests.searches import finished
from tests.sight import Sight, words_on

MAZE, TANGLE = Settings(14, 8, 3, sample="maze"), Settings(14, 8, 45, sample="tangle")


def editing(settings=MAZE):
    return Driver(Chapter(settings)).run("play.end maze.sample")


def on_sample(driver, x, y):
    area, (height, width) = driver.ui.mouse.rect_of("Sample"), driver.dialog.draft.shape
    return area.x + (x + 0.5) * area.w / width, area.y + (y + 0.5) * area.h / height


def changes(driver, name="maze"):
    return [
        (x, y) for y, x in np.argwhere(np.not_equal(driver.chapter.settings.sample, built_in_sample(name))).tolist()
    ]


def test_a_thumbnail_in_the_panel_grows_from_that_sample_and_undo_goes_back():
    driver = Driver(Chapter(tiles := Settings(14, 8, 7, depth=3, weights="long"))).click_on("caves")
    assert (
        driver.chapter.settings == Settings(14, 8, 7, sample="caves") and driver.dialog.title == "Grow from a drawing"
    )
    assert driver.press("Ctrl+Z").chapter.settings == tiles and not driver.dialog


@pytest.mark.parametrize("mask", [None, np.ones((100, 400), bool)])
def test_a_large_maze_shrinks_to_the_limit(mask):
    driver = Driver(Chapter(Settings(400, 100, mask=mask))).run("maze.sample")
    assert (driver.chapter.settings.width, driver.chapter.settings.height) == (128, 32)
    assert "smaller" in driver.message


def test_the_maze_follows_a_stroke_at_the_same_moment_and_it_is_one_step_of_undo():
    driver = editing().hold(Phase.GROW, 90)
    share = driver.board.growth.share_at(90)
    driver.drag(on_sample(driver, 1, 9), on_sample(driver, 2, 9), on_sample(driver, 4, 9))
    assert changes(driver) == [(1, 9), (2, 9), (3, 9), (4, 9)]
    assert driver.board.growth.share_at(driver.player.moment.step) == pytest.approx(share, abs=0.03)
    assert (driver.board.maze.walls == build(driver.chapter.settings).walls).all()
    assert changes(driver.press("Ctrl+Z")) == [] and (driver.dialog.draft == built_in_sample("maze")).all()


def test_the_keyboard_draws_and_erases():
    driver = editing().press("Enter Shift+Right Down Shift+Right")
    assert changes(driver) == [(0, 0), (1, 0), (1, 1), (2, 1)]
    assert changes(driver.press("Ctrl+Z")) == [(0, 0), (1, 0)]


def test_a_cleared_sample_leaves_the_last_maze_until_it_has_a_wall():
    driver = editing().click_on("Clear")
    assert driver.chapter.settings == MAZE and "all floor" in driver.dialog.refusal
    assert not driver.press("Ctrl+Z").dialog.refusal
    driver.click_on("Clear").click(on_sample(driver, 3, 2))
    assert np.argwhere(driver.chapter.settings.sample).tolist() == [[2, 3]]


def test_the_sample_is_resized_within_its_limit():
    driver = editing().click_on("Next size")
    assert np.shape(driver.chapter.settings.sample) == (11, 11)
    assert np.shape(driver.write("6x4").press("Enter").chapter.settings.sample) == (4, 6)
    assert changes(driver.write("10").press("Enter")) == []
    assert "at most 64" in driver.write("65").press("Enter").dialog.error


def test_a_sample_comes_from_a_file():
    Path("mine.txt").write_text("##.\n#..\n...\n", "utf-8")
    driver = editing().click_on("Open a file…").write("mine.txt").press("Enter").rest()
    assert driver.chapter.settings.sample == Settings(sample=[[1, 1, 0], [1, 0, 0], [0, 0, 0]]).sample
    assert driver.dialog.draft.shape == (3, 3)


def test_a_drawing_is_kept_when_another_sample_replaces_it_and_undo_keeps_one_backup():
    driver = editing().press("Enter Right Enter Right Enter")
    drawn = driver.chapter.settings.sample
    assert drawn in [each.chapter.settings.sample for each in (driver.click_on("ring").quit(), *on_disk())[1:]]
    before = len(on_disk())
    editing().press("Enter Down Enter Down Enter Ctrl+Z Ctrl+Z Ctrl+Z").quit()
    assert before < len(on_disk()) <= before + 2  # the autosave, and one backup


def test_the_users_own_sample_waits_for_them():
    driver = editing().press("Enter")
    assert changes(driver.click_on("ring", "yours")) == [(0, 0)]
    assert not driver.click_on("Back to tiles").chapter.settings.sample
    assert changes(driver.run("maze.sample")) == [(0, 0)]


@pytest.mark.parametrize(("begin", "end"), [("play.loop", "edit.undo"), ("talk.present", "talk.stop")])
def test_a_sample_that_was_drawn_in_the_loop_or_on_stage_waits_with_its_last_stroke(begin, end):
    driver = Driver(Chapter(MAZE)).run(f"{begin} maze.sample").press("Enter Right Enter")
    drawn = driver.chapter.settings.sample
    assert driver.run(end).chapter.settings == MAZE
    assert driver.run("maze.sample").click_on("yours").chapter.settings.sample == drawn


def test_a_saved_show_holds_the_sample_and_its_picks():
    driver = editing(replace(MAZE, pattern_size=2, upright=True)).press("Enter Escape").hold(Phase.GROW, 0)
    driver.run("cursor.left cursor.activate").press("Enter").save_as("drawn")
    assert driver.chapter.settings.picks and open_file(Path("drawn.mazeviz")).chapter == driver.chapter


def test_what_belongs_to_tiles_is_hidden_or_refused():
    driver = Driver(Chapter(MAZE)).run("maze.settings")
    assert driver.ui.mouse.rect_of("Seed") and not driver.ui.mouse.rect_of("Depth")
    assert "no tiles" in driver.press("Escape").run("maze.weights").message
    assert "from tiles" in driver.run("compare.depths").message
    assert driver.run("mode.endless").chapter.plane and driver.run("mode.maze").chapter.settings == MAZE


def test_a_pattern_is_picked_and_play_goes_on():
    driver = Driver(Chapter(MAZE)).hold(Phase.GROW, 10)
    picker = driver.click(driver.pixel((27, 15))).press("Right Down").dialog
    assert isinstance(picker, PatternPicker)
    pattern = picker.listed[6]
    summary = driver.press("Enter").board.growth.summaries[11]
    assert (summary.cause, summary.square, summary.pattern) == ("pick", (27, 15), pattern)
    assert driver.player.moment == Moment(Phase.GROW, 11)
    options = parse(command_line(driver.chapter).split()[1:])[1]
    assert load(options).chapter.settings == driver.chapter.settings


def test_pointing_at_a_pattern_lights_its_source():
    driver = Driver(Chapter(MAZE)).hold(Phase.GROW, 10)
    sample = driver.target("command")
    assert not Sight(driver).mask("collapsed")[sample.left : sample.right, sample.top : sample.bottom].any()
    driver.send(pygame.MOUSEMOTION, pos=(sample.x + 15, sample.bottom + 75))
    assert Sight(driver.tick(0)).mask("collapsed")[sample.left : sample.right, sample.top : sample.bottom].any()


def test_the_board_shows_what_is_decided_and_a_larger_dot_for_a_likelier_wall():
    driver = Driver(Chapter(MAZE))
    growth, sight = driver.board.growth, None
    driver.player.play_from(Moment(Phase.GROW, 100))
    sight, history = Sight(driver.tick(0)), growth.history
    latest, counts, chances = history.field_at(growth.summaries[100].position)
    settled = growth.inside & (counts == 1) & (history.times[latest] < growth.times[100] - 1)
    assert settled.sum() > 50
    assert all(sight.is_wall(x, y) == chances[y, x] for y, x in np.argwhere(settled))
    likely, unlikely = (np.argwhere((counts > 1) & (counts < 6) & is_so) for is_so in (chances > 0.8, chances < 0.2))
    assert min(sight.dot_area(x, y) for y, x in likely) > max(sight.dot_area(x, y) for y, x in unlikely)


def test_a_contradiction_is_told_step_by_step():
    driver = Driver(Chapter(TANGLE)).run("play.contradiction").rest()
    square = driver.board.growth.summaries[driver.player.moment.current].contradiction
    sight = Sight(driver)
    assert driver.caption.startswith("A contradiction")
    assert sight.role(sight.colour(square[0] + 0.45, square[1]), "spark", "maybe_floor", "maybe_wall") == "spark"
    assert explanation_of(driver.point(square).app.scene()).title == "A contradiction"
    contradiction = driver.player.moment
    assert driver.run("cursor.activate").player.moment.step == contradiction.step - 1 and driver.dialog
    driver.press("Escape").hold(*contradiction)
    assert "taken back, and 71 squares" in driver.run("play.forward").rest().caption
    assert "gives up the pattern" in driver.run("play.forward").rest().caption
    assert "ring 1 of the ripple" in driver.run("play.fine_forward play.fine_forward").caption


def test_entropies_stay_on_the_board_through_the_rings_of_a_ripple(monkeypatch):
    driver = Driver(Chapter(MAZE)).hold(Phase.GROW, 0).run("play.fine_forward play.fine_forward").rest()
    growth, moment = driver.board.growth, driver.player.moment
    counts = growth.history.field_at(growth.position_at(moment)).counts
    narrowed = {str(count) for count in counts[growth.inside].tolist() if 1 < count < growth.patterns.count}
    assert moment.part and narrowed and narrowed <= set(words_on(driver, monkeypatch))


def test_a_square_whose_patterns_agree_is_not_given_odds():
    driver = Driver(Chapter(MAZE)).hold(Phase.GROW, 20)
    growth = driver.board.growth
    _, counts, chances = growth.history.field_at(growth.position_at(driver.player.moment))
    y, x = np.argwhere(growth.inside & (counts > 1) & (chances == 1))[0].tolist()
    assert explanation_of(driver.point((x, y)).app.scene()).sentence.endswith("All of them make it wall.")


def test_every_square_is_explained_as_it_is():
    driver = Driver(Chapter(Settings(9, 6, 4, sample="tangle"))).run("play.end")
    assert driver.player.moment == MAZE_READY
    for y, x in np.ndindex(driver.board.maze.walls.shape):
        explanation = explanation_of(replace(driver.app.scene(), cursor=(x, y), cursor_is_idle=False))
        assert explanation.is_wall == driver.board.maze.walls[y, x]


def test_both_rules_grow_side_by_side():
    driver = Driver(Chapter(Settings(14, 8, 3, depth=4))).run("compare.rules")
    assert [board.chapter.settings for board in driver.app.timeline.boards] == [Settings(14, 8, 3, depth=4), MAZE]
    halfway = Moment(Phase.GROW, driver.app.timeline.tracks[Phase.GROW].length / 2)
    for index, board in enumerate(driver.app.timeline.boards):
        assert 10 < board.growth.percent_grown(driver.app.timeline.on_board(index, halfway).current) < 95
    assert driver.run("play.end").title.startswith("compared")


def test_the_loop_keeps_the_sample():
    driver = Driver(Chapter(MAZE)).run("play.loop speed.16")
    settings = driver.until(lambda: driver.chapter.settings != MAZE, 0.1).chapter.settings
    assert settings.sample == MAZE.sample


@pytest.mark.parametrize("settings", [Settings(seed=13), MAZE])
def test_each_stop_on_samples_has_its_place_in_the_built_in_talk(settings):
    chapters = [each for each in built_in_talk(Chapter(settings)).chapters if each.settings and each.settings.sample]
    placed = [stop.stop.at for each in chapters for stop in placed_stops(finished(each), each.stops)]
    assert {"sample", "entropy", "ripple", "contradiction", "backtrack"} <= set(placed) and "tiles" not in placed
