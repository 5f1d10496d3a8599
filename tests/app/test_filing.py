import os
import shlex
import time
from pathlib import Path

import pygame
from PIL import Image

from mazeviz import Settings
from mazeviz.app.actions import clipboard
from mazeviz.cli import main
from mazeviz.files.formats.txt import write_text
from mazeviz.files.kept import kept
from mazeviz.files.opening import open_file
from mazeviz.model.chapter import Chapter
from tests.driver import Driver


def files():
    return sorted(path.name for path in Path().iterdir() if path.is_file())


def test_a_dropped_maze_goes_straight_to_the_search_and_a_bad_one_changes_nothing():
    driver = Driver().press("Space X")
    before = driver.state.chapter, driver.state.player.landing
    assert "a second start" in driver.drop("bad.txt", "####\n#SS#\n####").state.message.text
    assert "cannot read" in driver.drop("missing.txt").state.message.text
    assert (driver.state.chapter, driver.state.player.landing) == before
    assert "no goal is marked" in driver.drop("good.txt", "#####\n#S  #\n#####").state.message.text
    driver.rest()
    assert driver.title == "solved in 2 steps - good.txt - mazeviz"
    assert driver.press("Ctrl+Z").state.chapter == before[0]


def test_a_saved_show_opens_whole():
    driver = Driver(eased=False).press(
        "Space X X X Enter Enter K Enter End Enter Up Up T Up Up H Left E Enter Escape M C X X"
    )
    driver.press("Ctrl+S").rest()
    assert str(Path("mazeviz-seed-7.mazeviz").absolute()) in driver.state.message.text
    other = Driver(Chapter(Settings(3, 3)), eased=False).drop("mazeviz-seed-7.mazeviz")
    for each in driver, other:
        each.state.say("")
        each.state.cursor = None
    assert other.state.chapter.settings.picks and other.state.chapter.edits and other.picture() == driver.picture()


def test_saving_again_replaces_only_this_mazes_unchanged_file():
    driver = Driver()
    for keys in ("Ctrl+S", "End Enter Ctrl+S"):
        driver.press(keys).rest()
    assert files() == ["mazeviz-seed-7.mazeviz"] and open_file(Path(files()[0])).chapter.goals
    os.utime(files()[0], (0, 0))  # as an editor would change it
    for keys in ("Ctrl+S", "N Ctrl+S"):
        driver.press(keys).rest()
    assert len(files()) == 3


def test_pictures_never_replace_one_another():
    driver = Driver(size=(640, 400)).press("End")
    for _ in range(2):
        driver.press("Ctrl+P").rest()
    assert files() == ["mazeviz-seed-7-2.png", "mazeviz-seed-7.png"]
    assert Image.open(files()[0]).size == (640, 400) and "seed-7-2.png" in driver.state.message.text


def test_a_recording_shows_progress_and_leaves_nothing_when_cancelled_or_quit():
    for stop in (lambda driver: driver.press("Ctrl+R").rest(), lambda driver: driver.state.close()):
        driver = Driver().press("Ctrl+R")
        while not driver.app.scene().progress[1]:
            time.sleep(0.01)
        assert len(files()) == 1
        stop(driver)
        assert files() == []


def test_quitting_keeps_all_hand_made_work_and_a_key_brings_each_back():
    first = Driver().press("End T N End Up H N")
    first.state.close()
    Driver().press("End Enter").state.close()
    Driver().state.close()
    assert len(kept()) == 3
    driver, found = Driver(), set()
    for _ in range(3):
        driver.press("Ctrl+O").rest()
        chapter = driver.state.chapter
        found.add((len(chapter.treasures), len(chapter.hazards), len(chapter.goals)))
    assert found == {(1, 0, 0), (0, 1, 0), (0, 0, 1)}


def test_work_is_kept_before_quitting_and_a_failure_is_told_at_once():
    Driver().press("End T Up Up H").rest()
    (path,) = kept()
    assert open_file(path).chapter.hazards
    path.parent.rename("moved")
    path.parent.touch()
    driver = Driver().press("End T")
    driver.rest()
    assert "cannot keep your work" in driver.state.message.text


def test_growing_the_same_seed_again_replaces_neither_kept_nor_saved_work():
    driver = Driver().press("End T Ctrl+S")
    driver.rest()
    driver.press("Tab Tab Right Left Escape End Up Up H Ctrl+S").rest()
    for paths in kept(), map(Path, files()):
        shows = [open_file(path).chapter for path in paths]
        assert sorted((len(chapter.treasures), len(chapter.hazards)) for chapter in shows) == [(0, 1), (1, 0)]


def test_the_copied_command_grows_the_same_maze(capfdbinary):
    driver = Driver(Chapter(Settings(14, 8, 3, 1, "classic", 30)), eased=False).press("Space X X X Enter 2 End")
    assert driver.state.chapter.settings.picks
    main(["generate", *shlex.split(clipboard.command(driver.state.chapter))[1:]])
    assert capfdbinary.readouterr().out.replace(b"G", b" ") == write_text(driver.state.board.maze)


def test_a_pasted_maze_opens_and_other_text_is_refused(monkeypatch):
    pasted = iter(["Dear all,", "+--+--+\n      |\n+  +--+\n|      \n+--+--+"])
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: next(pasted))
    driver = Driver().press("Space Ctrl+V")
    driver.rest()
    assert driver.state.message.text.startswith("The pasted text:") and driver.state.chapter.settings
    driver.press("Ctrl+V").rest()
    assert driver.title == "solved in 6 steps - pasted maze - mazeviz"
