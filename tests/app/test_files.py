"""Opening, saving and remembering, in the window."""

import errno
import shutil
from pathlib import Path
from unittest.mock import Mock

import pygame
import pytest
from PIL import Image

from mazeviz.app.dialogs.preview import PreviewDialog
from mazeviz.app.dialogs.prompts import ConfirmDialog
from mazeviz.app.main_loop import next_events
from mazeviz.engine.generate import build
from mazeviz.engine.settings import Settings
from mazeviz.files.autosave import autosave_folder, autosaves
from mazeviz.files.opening import open_file
from mazeviz.files.preferences import Preferences, load_preferences, preferences_path
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import Moment, Phase
from tests.conftest import os
from tests.driver import Driver, on_disk

DOUBTFUL = "#######\n#S q G#\n# ### #\n#     #\n#######\n"


def files():
    return sorted(path.name for path in Path().iterdir() if path.is_file())


def with_treasure():
    return Driver().run("play.end").point((9, 9)).run("marker.treasure")


def test_a_dropped_maze_goes_straight_to_the_search():
    assert Driver().drop("good.txt", "#####\n#S  #\n#####").rest().title == "solved in 2 steps - good.txt - mazeviz"


@pytest.mark.parametrize(("name", "text"), [("missing.txt", None), ("letter.txt", "Dear all,")])
def test_a_bad_file_changes_nothing(name, text):
    driver = Driver().hold(Phase.GROW, 3)
    before = driver.chapter, driver.player.resting_moment
    assert name in driver.drop(name, text).message and (driver.chapter, driver.player.resting_moment) == before


def test_a_saved_show_opens_whole():
    driver = Driver(eased=False).hold(Phase.GROW, 3).run("cursor.activate").press("Enter").add_stop("Here", "Psst")
    driver.run("play.end cursor.activate").point((9, 9)).run("marker.treasure").point((0, 5)).run("marker.wall")
    driver.run("maze.terrain rule.safe theme.light").hold(Phase.SEARCH, 9).save_as("mine").hold(Phase.SEARCH, 9)
    other = Driver(Chapter(Settings(3, 3)), eased=False).drop("mine.mazeviz")
    assert other.talk.chapter == driver.talk.chapter and other.player.moment == Moment(Phase.SEARCH, 9)
    assert other.app.look.theme == "light"


def test_the_first_save_offers_a_name_and_enter_takes_it():
    Driver().run("file.save").press("Enter").rest()
    assert files() == ["mazeviz-seed-7.mazeviz"]


def test_the_header_says_whether_the_document_is_saved():
    def status():
        return driver.ui.scene().controls.document[:2]

    driver = Driver()
    assert status() == ("seed 7", "not saved")
    assert driver.save_as("mine") and status() == ("mine", "saved")
    assert driver.run("play.end cursor.activate") and status() == ("mine", "edited")
    assert driver.run("edit.undo") and status() == ("mine", "saved")


def test_saving_again_asks_nothing():
    Driver().save_as("mine").run("play.end cursor.activate file.save").rest()
    assert files() == ["mine.mazeviz"] and open_file(Path("mine.mazeviz")).chapter.goals


def test_replacing_another_file_asks_first():
    Path("theirs.mazeviz").write_text("theirs", "utf-8")
    driver = Driver().save_as("theirs")
    assert driver.press("Enter").rest() and Path("theirs.mazeviz").read_text("utf-8") == "theirs"
    assert driver.press("Enter").click_on("Replace").rest() and open_file(Path("theirs.mazeviz"))


def test_so_does_replacing_a_file_that_another_program_changed():
    driver = Driver().save_as("mine")
    os.utime("mine.mazeviz", (0, 0))
    assert isinstance(driver.run("file.save").dialog, ConfirmDialog)


def test_the_open_dialog_takes_a_typed_path():
    Path("deep").mkdir()
    Path("deep/a maze.txt").write_text("#####\n#S G#\n#####", "utf-8")
    assert "a maze.txt" in Driver().run("file.open").write("deep/a maze.txt").press("Enter").rest().title


def test_the_open_dialog_browses_folders():
    Path("deep").mkdir()
    Path("deep/a.txt").write_text("#####\n#S G#\n#####", "utf-8")
    assert "a.txt" in Driver().run("file.open").click_on("deep", "a.txt").rest().title


def test_every_autosave_is_listed_and_told_from_its_backups():
    with_treasure().run("edit.undo").quit()
    for number in range(250):
        shutil.copy(autosaves()[0].path, autosave_folder() / f"2020-{number}_old-{number}.mazeviz")
    labels = {entry.label for entry in Driver().run("file.open").dialog.list.entries}
    assert {"Backup: seed 7", "Autosave: old 0", "Autosave: old 249"} <= labels


def test_work_on_a_file_whose_name_ends_in_goal_is_offered_again():
    Driver().drop("no-goal.txt", "#####\n#S  #\n#####").rest().point((2, 1)).run("marker.treasure").quit()
    assert Driver().run("file.open").click_on("Autosave: no goal").rest().chapter.treasures


def test_quitting_autosaves_each_piece_of_work_and_nothing_else():
    with_treasure().run("maze.new play.end cursor.up marker.hazard maze.new").quit()
    Driver().quit()
    assert sorted((len(each.chapter.treasures), len(each.chapter.hazards)) for each in on_disk()) == [(0, 1), (1, 0)]


def test_typing_is_autosaved_only_once_it_pauses():
    driver = Driver().run("talk.add_stop")
    for letter in "many letters":
        driver.write(letter).tick(0.1)
    assert not autosaves() and driver.rest() and on_disk()[0].chapter.stops[0].caption == "many letters"


def test_an_autosave_that_fails_is_told_at_once():
    autosave_folder().parent.mkdir(exist_ok=True)
    autosave_folder().touch()
    assert "annot autosave" in with_treasure().rest().message


def test_a_file_is_inserted_as_a_chapter():
    Path("a.txt").write_text("#####\n#S G#\n#####", "utf-8")
    driver = Driver().run("file.insert").click_on("a.txt").rest()
    assert [chapter.label for chapter in driver.talk.chapters] == ["seed 7", "a.txt"]


def test_screenshots_never_replace_one_another():
    Driver(size=(640, 400)).run("play.end file.screenshot").rest().run("file.screenshot").rest()
    assert files() == ["mazeviz-seed-7-2.png", "mazeviz-seed-7.png"]


@pytest.mark.parametrize("stop", [lambda driver: driver.run("file.record").rest(), Driver.quit])
def test_a_recording_that_is_cancelled_leaves_nothing(stop):
    driver = Driver().run("file.record")
    stop(driver.until(lambda: driver.app.io.progress.share))
    assert files() == []


def test_a_pasted_maze_opens(monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "+--+--+\n      |\n+  +--+\n|      \n+--+--+")
    assert Driver().run("edit.paste").rest().title == "solved in 6 steps - pasted maze - mazeviz"


def test_a_paste_that_is_not_utf_8_costs_only_a_message(monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: b"caf\xe9".decode())
    assert "not UTF-8" in Driver().run("edit.paste").message


def test_so_does_a_dropped_name_that_is_not(monkeypatch):
    monkeypatch.setattr(pygame.event, "get", Mock(side_effect=SystemError))
    next_events((driver := Driver()).app)
    assert "not UTF-8" in driver.message


def test_a_question_opens_the_preview_and_leaves_the_document():
    driver = Driver().drop("a.txt", DOUBTFUL)
    assert isinstance(driver.dialog, PreviewDialog) and driver.press("Escape").chapter.settings


def test_enter_accepts_the_best_reading():
    assert Driver().drop("a.txt", DOUBTFUL).press("Enter").rest().title.startswith("solved in 4 steps - a.txt")


def test_the_preview_keeps_a_marker_that_another_covers():
    assert Driver().drop("a.txt", DOUBTFUL + "hazard also at 5,1\n").press("Enter").chapter.hazards == ((5, 1),)


def test_a_meaning_that_is_refused_names_its_symbol():
    driver = Driver().drop("a.txt", DOUBTFUL).click_on("q is").write("?").press("Enter")
    assert "what q means" in driver.dialog.error


def test_a_paste_is_previewed_too(monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: DOUBTFUL)
    assert isinstance(Driver().run("edit.paste").rest().dialog, PreviewDialog)


def test_the_preview_lets_the_user_say_what_a_symbol_is():
    driver = Driver().drop("a.txt", DOUBTFUL).click_on("Previous q is", "Accept").rest()
    assert driver.title.startswith("solved in 8 steps")


def test_a_typed_value_is_taken_when_a_click_moves_on():
    driver = Driver().drop("a.txt", DOUBTFUL).click_on("q is").write("40").click_on("Accept").rest()
    assert driver.board.maze.costs[1, 3] == 40


def test_the_preview_flips_squares_and_places_ends_by_keys():
    driver = Driver().drop("a.txt", DOUBTFUL).click_on("Maze").press("Left Left Down G Enter").rest()
    assert driver.chapter.goals == ((1, 3),) and driver.board.maze.is_floor((3, 2))


def test_the_preview_opens_for_any_file_that_was_read():
    driver = Driver().drop("a.txt", "#####\n#S G#\n#####").run("file.review").rest()
    assert driver.click_on("Swap wall and floor", "Accept").rest().board.maze.is_floor((0, 0))


def test_the_preview_sets_a_pictures_rows_and_columns():
    walls = build(Settings(5, 3, 1)).walls
    Image.fromarray(~walls).convert("L").resize((120, 80), Image.Resampling.NEAREST).save("a.png")
    driver = Driver().drop("a.png").run("file.review").rest()
    driver.click_on("Columns").write("24").press("Tab").write("16").press("Enter").click_on("Accept").rest()
    assert (driver.board.maze.walls == walls.repeat(2, 0).repeat(2, 1)).all()


def test_flipped_squares_go_when_the_previews_grid_changes():
    Image.fromarray(~build(Settings(5, 3, 1)).walls).resize((120, 80), Image.Resampling.NEAREST).save("a.png")
    driver = Driver().drop("a.png").run("file.review").rest().click_on("Maze").click_on("Columns")
    assert driver.write("4").press("Enter").rest().dialog.maze.size == (4, 8) and not driver.dialog.flipped


def test_work_that_never_pauses_is_autosaved_all_the_same():
    driver = Driver().run("talk.add_stop")
    for _ in range(250):
        driver.write("a").tick(0.1, draw=False)
    assert driver.until(lambda: not driver.app.io.autosaver.writes.busy, 0) and autosaves()


def test_theme_text_size_and_panel_are_remembered():
    Driver(preferences=Preferences()).run("theme.light view.larger view.panel").quit()
    assert load_preferences() == Preferences("light", 1.15, panel=False)


def test_a_look_from_the_options_is_not_remembered():
    Driver(preferences=Preferences(), theme="contrast").run("view.panel").quit()
    assert load_preferences().theme == "dark"


@pytest.mark.parametrize("text", ["", "{", "[]", '{"theme": "pink", "text_size": 1, "panel": true, "recent": []}'])
def test_damaged_preferences_give_the_defaults(text):
    preferences_path().parent.mkdir(parents=True)
    preferences_path().write_text(text, "utf-8")
    assert load_preferences() == Preferences()


def test_save_as_keeps_a_name_with_a_dot_whole():
    driver = Driver().save_as("lecture 1.2")
    assert files() == ["lecture 1.2.mazeviz"] and driver.run("file.save_as").dialog.name.text == "lecture 1.2"


def test_a_read_only_file_is_not_saved_over_and_another_name_is_offered():
    driver = Driver().save_as("mine").run("play.end marker.treasure")
    Path("mine.mazeviz").chmod(0o444)
    assert "read-only" in driver.run("file.save").dialog.error
    assert driver.press("Enter").rest() and files() == ["mine-2.mazeviz", "mine.mazeviz"]
    assert "read-only" in driver.save_as("mine").dialog.error and not open_file(Path("mine.mazeviz")).chapter.treasures


def test_a_pending_screenshot_does_not_skip_the_question():
    driver = Driver().save_as("mine")
    Path("mine.mazeviz").write_text("theirs", "utf-8")
    for command_id in "file.screenshot", "file.screenshot", "file.save":
        driver.ui.run(command_id)
    assert isinstance(driver.rest().dialog, ConfirmDialog) and Path("mine.mazeviz").read_text("utf-8") == "theirs"
    assert len(files()) == 3


@pytest.mark.parametrize("command_id", ["file.open", "file.save", "file.save_as", "file.export", "help.palette"])
def test_a_folder_that_cannot_be_read_closes_no_window(command_id, monkeypatch):
    def denying(call):
        def denied(path, *others, **named):
            if "private" in str(path):
                raise PermissionError(errno.EACCES, "Permission denied")
            return call(path, *others, **named)

        return denied

    Path("private").mkdir()
    driver = Driver().save_as("private/mine")
    for name in "stat", "lstat", "scandir":
        monkeypatch.setattr(os, name, denying(getattr(os, name)))
    monkeypatch.setattr(Path, "open", denying(Path.open))
    assert driver.run(command_id).rest().dialog or "Permission denied" in driver.message


def test_the_dialog_says_that_a_folder_cannot_be_read(monkeypatch):
    Path("private").mkdir()
    driver = Driver().run("file.open")
    monkeypatch.setattr(os, "scandir", Mock(side_effect=PermissionError(errno.EACCES, "Permission denied")))
    assert "cannot be read: Permission denied" in driver.click_on("private").dialog.error


def test_the_preview_opens_again_with_its_corrections():
    driver = Driver().drop("a.txt", DOUBTFUL).click_on("Maze").press("Left Left Down G Enter").rest()
    driver.run("file.review").rest().press("Enter").rest()
    assert driver.chapter.goals == ((1, 3),) and driver.board.maze.is_floor((3, 2))
