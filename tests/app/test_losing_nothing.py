"""Whatever the user made is on disk, unless they removed it themselves."""

import shutil
import threading
from pathlib import Path
from threading import Event

import pygame
import pytest

from mazeviz.engine.errors import BadInput
from mazeviz.engine.generate import build
from mazeviz.engine.settings import Settings
from mazeviz.files.autosave import autosave_folder, autosaves
from mazeviz.files.contents import Contents
from mazeviz.files.opening import open_file, open_latest_autosave
from mazeviz.files.saved import write_show as writer
from mazeviz.model.chapter import Chapter, Plane, WallEdit
from mazeviz.model.moment import Phase
from mazeviz.model.stop import Overlays
from mazeviz.model.talk import Talk
from mazeviz.model.tracks.tile_rule.track import TileTrack
from tests import plain
from tests.conftest import os
from tests.driver import Driver, on_disk

TALK = (plain.DATA / "version-1.mazeviz").read_text("utf-8")


def two_chapters():
    return Driver().add_stop("One").run("talk.add_chapter").add_stop("Two")


def captions(talk):
    return [[stop.caption for stop in chapter.stops] for chapter in talk.chapters]


@pytest.mark.parametrize(
    "change",
    [
        lambda driver: driver.run("maze.new"),
        lambda driver: driver.run("mode.endless"),
        lambda driver: driver.run("maze.settings").press("Right Escape"),
        lambda driver: driver.run("maze.blank").press("Enter"),
        lambda driver: driver.run("edit.paste").rest(),
    ],
)
def test_in_a_talk_another_maze_alters_the_present_chapter_and_keeps_its_stops(change, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "#####\n#S G#\n#####")
    driver = two_chapters().save_as("talk")
    before = driver.talk
    change(driver).run("file.save").rest()
    saved = open_file(Path("talk.mazeviz")).talk
    assert captions(saved) == [["One"], ["Two"]] and saved.chapter.origin != before.chapter.origin
    assert driver.run("edit.undo").talk == before


def test_new_replaces_the_document_after_autosaving_it():
    assert not two_chapters().run("file.new").quit().talk.has_stops_or_chapters
    assert [captions(each.talk) for each in on_disk()] == [[["One"], ["Two"]]]


def test_leaving_an_endless_chapter_keeps_its_score():
    driver = Driver(Talk((Chapter(Plane(7)), Chapter(Settings(4, 3))))).run("walk.hint").rest()
    driver.mode.walk.course.helped = False
    score = driver.walk_along(driver.walker.hint.result).mode.walk.course.score
    driver.run("talk.outline").press("Down Enter").run("talk.outline").press("Up Enter")
    assert driver.mode.walk.course.score == score >= 100


def test_a_save_after_undo_goes_to_the_file_of_the_document_on_screen():
    a, b = (TALK.replace("Here they come.", caption) for caption in ("Talk a.", "Talk b."))
    Driver().drop("a.mazeviz", a).drop("b.mazeviz", b).run("edit.undo").add_stop("More").run("file.save").rest()
    assert Path("b.mazeviz").read_text("utf-8") == b and "More" in Path("a.mazeviz").read_text("utf-8")


def test_markers_that_a_pick_covers_stay_on_disk():
    driver = Driver(eased=False).run("play.end")
    for square in [(x, y) for x in range(25, 29) for y in range(13, 17) if driver.board.maze.is_floor((x, y))]:
        driver.point(square).run("marker.treasure")
    before = driver.chapter.treasures
    for tile in "16":
        driver.hold(Phase.GROW, 2).point((27, 15)).run("cursor.activate").press(tile)
    assert len(driver.quit().chapter.treasures) < len(before)
    assert before in [found.chapter.treasures for found in on_disk()]


def test_work_is_whole_on_disk_even_if_the_window_closes_before_the_picked_maze_has_grown():
    driver = Driver(Chapter(Settings(400, 300, 1)), eased=False).run("play.end marker.treasure").hold(Phase.GROW, 2)
    driver.patient = False
    driver.point((401, 301)).run("cursor.activate").press("1").quit()
    assert (1, 1) in [(len(found.chapter.settings.picks), len(found.chapter.treasures)) for found in on_disk()]


@pytest.mark.parametrize(
    "commands",
    ["cursor.activate", "marker.start", "edit.undo edit.undo cursor.up marker.hazard", "edit.undo edit.undo"],
)
def test_what_a_change_drops_by_the_way_stays_on_disk(commands):
    driver = Driver().run("play.end").point((9, 9)).run("marker.treasure").point((20, 9)).run("marker.treasure")
    treasures = driver.chapter.treasures
    assert driver.run(commands).quit().chapter.treasures != treasures
    assert treasures in [found.chapter.treasures for found in on_disk()]


def test_an_edit_that_is_made_again_and_undone_has_a_backup_of_its_own():
    driver = Driver().run("play.end").point((0, 5)).run("marker.wall marker.wall edit.undo edit.undo")
    driver.run("marker.wall edit.undo").quit()
    assert (WallEdit(False, ((0, 5),)),) in [found.chapter.edits for found in on_disk()]


def test_so_has_an_edit_that_repeats_an_earlier_one():
    Driver().run("play.end").point((0, 5)).run("marker.wall marker.wall marker.wall edit.undo").quit()
    assert any(found.chapter.edits[-1:] == (WallEdit(False, ((0, 5),)),) for found in on_disk())


def test_what_the_user_removes_piles_up_nowhere():
    Driver().run("play.end marker.treasure marker.treasure marker.hazard marker.remove marker.treasure").quit()
    assert len(on_disk()) == 1


def test_a_save_during_a_save_is_made_too(monkeypatch):
    driver = Driver().run("play.end").save_as("mine")
    begun, may_end, write = threading.Event(), threading.Event(), writer.write_show
    monkeypatch.setattr(writer, "write_show", lambda contents: (begun.set(), may_end.wait(30), write(contents))[-1])
    driver.run("file.save").until(begun.is_set).run("marker.treasure file.save")
    may_end.set()
    assert driver.rest() and open_file(Path("mine.mazeviz")).chapter.treasures


def test_a_save_that_fails_just_before_quitting_is_reported():
    Path("gone").mkdir()
    driver = Driver().run("play.end").save_as("gone/mine")
    shutil.rmtree("gone")
    driver.run("marker.treasure").ui.run("file.save")
    with pytest.raises(BadInput, match="cannot write"):
        driver.quit()
    assert open_latest_autosave().chapter.treasures


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda driver: driver.run("cursor.up marker.hazard").save_as("mine"),
        lambda driver: driver.run("cursor.up marker.hazard").save_as("b").save_as("mine").click_on("Replace").rest(),
        lambda _: Path("a/mine.mazeviz").write_text(TALK, "utf-8"),
    ],
)
def test_a_save_that_failed_is_never_tried_again(rewrite):
    Path("a").mkdir()
    driver = Driver().run("play.end").save_as("a/mine")
    Path("a").rename("away")
    assert "Not saved" in driver.run("marker.treasure file.save").rest().message
    Path("away").rename("a")
    rewrite(driver)
    newer = Path("a/mine.mazeviz").read_bytes()
    assert driver.quit() and Path("a/mine.mazeviz").read_bytes() == newer and open_latest_autosave().chapter.treasures


def test_a_file_that_changes_while_its_save_waits_is_not_replaced():
    driver = Driver().save_as("mine")
    driver.ui.run("file.save")
    Path("mine.mazeviz").write_text("theirs", "utf-8")
    assert "changed by another" in driver.rest().message and Path("mine.mazeviz").read_text("utf-8") == "theirs"


@pytest.mark.parametrize(
    "change",
    [
        lambda driver: driver.run("edit.paste").rest(),
        lambda driver: driver.drop("a.txt", "#######\n#S q G#\n#######").click_on("Maze").press("Enter"),
        lambda driver: driver.run("maze.shape").write("HI").press("Enter"),
        lambda driver: driver.run("maze.weights").press("7 Escape"),
        lambda driver: driver.run("mode.endless maze.weights").press("7 Escape"),
        lambda driver: driver.run("maze.settings").write("31x9").press("Enter Escape"),
        lambda driver: driver.run("maze.blank").write("5x4").press("Enter"),
        lambda driver: driver.run("maze.terrain"),
    ],
)
def test_every_change_is_resumed(change, monkeypatch):
    def essence(contents):
        return writer.write_show(Contents(contents.finished().talk))

    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "#####\n#S G#\n#####")
    driver = change(Driver().run("play.end marker.treasure maze.new")).rest().quit()
    assert essence(open_latest_autosave()) == essence(Contents(driver.talk))


def test_what_one_key_makes_again_is_not_autosaved():
    Driver().run("maze.new search.next_solver search.next_rule mode.endless maze.settings").press("Right").quit()
    assert not on_disk()


@pytest.mark.parametrize(
    "make", [lambda driver: driver.run("maze.shape").write("HI"), lambda driver: driver.run("maze.weights").press("7")]
)
def test_a_shape_or_weights_that_a_chapter_loses_stay_on_disk(make):
    driver = make(Driver().add_stop("One")).press("Enter")
    settings = driver.chapter.settings
    driver.run("maze.blank").press("Enter").quit()
    assert settings in [found.chapter.settings for found in on_disk()]


def without_autosaves():
    autosave_folder().parent.mkdir(exist_ok=True)
    autosave_folder().touch()
    return Driver().run("play.end marker.treasure")


def test_the_header_says_that_autosaves_fail_until_the_work_is_safe():
    driver = without_autosaves().rest()
    assert driver.ui.scene().controls.document.state == "autosave failed"
    assert driver.save_as("mine").ui.scene().controls.document.state == "saved"
    assert driver.run("cursor.up marker.hazard").rest().ui.scene().controls.document.state == "autosave failed"
    autosave_folder().unlink()
    assert driver.run("cursor.up marker.hazard").rest().ui.scene().controls.document.state == "edited"


def test_a_save_that_ends_after_the_autosave_has_failed_makes_the_work_safe(monkeypatch):
    driver, may_end, write_show = without_autosaves().rest(), Event(), writer.write_show

    def slow_save(*arguments):
        may_end.wait()
        return write_show(*arguments)

    monkeypatch.setattr(writer, "write_show", slow_save)
    driver.run("file.save_as").write("mine").press("Enter")
    monkeypatch.setattr(writer, "write_show", write_show)
    driver.until(lambda: not driver.app.io.autosaver.busy)
    may_end.set()
    assert driver.rest().ui.scene().controls.document.state == "saved"
    assert "not saved" not in driver.run("maze.new").message


@pytest.mark.parametrize("ask", [lambda driver: driver.run("file.quit"), lambda driver: driver.send(pygame.QUIT)])
def test_quitting_then_asks_and_offers_save_as(ask):
    ask(driver := without_autosaves())
    assert driver.app.running and not driver.tick(0).press("Enter").write("mine").press("Enter").app.running
    assert driver.quit() and open_file(Path("mine.mazeviz")).chapter.treasures


def test_the_user_may_cancel_or_quit_all_the_same():
    driver = without_autosaves().run("maze.new file.quit").press("Escape")
    assert driver.app.running and not driver.run("file.quit").click_on("Quit anyway").quit().app.running


def test_a_daily_run_that_cannot_be_saved_offers_no_save_as():
    autosave_folder().parent.write_text("in the way")
    driver = Driver().run("daily.today walk.up walk.down walk.left walk.right").rest()
    assert "Ctrl+S" not in driver.message and driver.ui.toolbars.document_status().is_warning
    assert driver.run("file.quit").app.running and not driver.ui.mouse.rect_of("Save as…")
    autosave_folder().parent.unlink()
    assert not driver.press("Enter").run("file.quit").app.running and (autosave_folder() / "daily.json").exists()


def test_save_as_from_a_daily_run_shows_what_it_saves():
    driver = without_autosaves().run("daily.today file.quit").press("Enter")
    assert driver.chapter.treasures and not driver.write("mine").press("Enter").app.running


def test_save_as_on_quitting_goes_back_to_the_work_that_is_in_no_file():
    driver = without_autosaves().run("mode.endless daily.today file.quit").press("Enter")
    assert not driver.write("mine").press("Enter").app.running and driver.quit()
    assert open_file(Path("mine.mazeviz")).chapter.treasures


def test_a_daily_run_that_cannot_be_saved_goes_on_where_it_was_left():
    driver = without_autosaves().run("daily.today walk.up walk.down walk.left walk.right").rest()
    trail = driver.walker.trail
    assert len(trail) > 1 and driver.run("mode.maze daily.today").walker.trail == trail


def test_a_goal_that_is_moved_in_a_saved_show_is_work():
    Driver().run("play.end cursor.activate").save_as("mine").quit()
    moved = Driver(open_file(Path("mine.mazeviz"))).run("play.end").point((9, 9)).run("cursor.activate").quit()
    Driver().run("play.end cursor.activate").quit()
    assert any(found.chapter.goals == moved.chapter.goals for found in on_disk())


def test_a_picked_goal_alone_is_not_called_autosaved():
    assert Driver().run("play.end cursor.activate").ui.toolbars.document_status().state == "not saved"


def test_quitting_asks_nothing_while_autosaves_work():
    assert not Driver().run("play.end marker.treasure file.quit").app.running and on_disk()[0].chapter.treasures


def test_a_signal_cannot_ask_and_so_reports_the_loss():
    with pytest.raises(BadInput, match="cannot autosave"):
        without_autosaves().quit()


def test_a_backup_that_fails_as_a_daily_run_begins_is_tried_again_on_quitting(monkeypatch):
    def no_room(_):
        raise BadInput("cannot write: the disk is full")

    driver = Driver().run("play.end")
    with monkeypatch.context() as full_disk:
        full_disk.setattr(writer, "write_show", no_room)
        driver.run("marker.treasure edit.undo marker.hazard").rest().run("daily.today").rest()
    driver.quit()
    assert any(found.chapter.treasures for found in on_disk())


def test_a_damaged_autosave_is_passed_over_and_named():
    Driver().run("play.end marker.treasure").quit()
    os.utime(autosaves()[0].path, (0, 0))  # the clock of a file system is too coarse to tell the two apart
    (autosave_folder() / "newer.mazeviz").write_text(TALK[:300], "utf-8")
    assert open_latest_autosave().chapter.treasures and "newer.mazeviz" in open_latest_autosave().notes[0]


def test_a_show_whose_settings_no_longer_grow_it_is_not_saved_over():
    changed = TALK.replace('"seed": 7', '"seed": 8')
    Driver().drop("talk.mazeviz", changed).run("file.save").quit()
    assert Path("talk.mazeviz").read_text("utf-8") == changed


def test_a_new_edit_forgets_the_way_forward():
    assert Driver().run("play.end marker.treasure edit.undo marker.hazard edit.redo").message == "Nothing to redo."


def walked_row():
    chapter = Chapter.of(plain.drawn(["#######", "#     #", "#######"], start=(1, 1), goals=[(5, 1)]), "row")
    return Driver(chapter).run("walk.toggle walk.right walk.right view.escape")


def test_a_walk_lasts_while_it_fits_the_maze():
    assert walked_row().point((4, 1)).run("marker.wall walk.toggle").walker.position == (3, 1)


def test_a_walk_that_no_longer_fits_comes_back_with_undo_and_stays_on_disk():
    driver = walked_row().point((2, 1)).run("marker.wall").rest()
    assert not driver.walker and "RR" in [found.chapter.walk.moves for found in on_disk() if found.chapter.walk]
    assert driver.run("edit.undo walk.toggle").walker.moves == 2


def test_so_does_one_whose_start_is_dragged_away():
    driver = walked_row()
    driver.drag(*map(driver.pixel, [(1, 1), (2, 1), (3, 1)])).rest()
    assert "Ctrl+Z" in driver.message and "RR" in [each.chapter.walk.moves for each in on_disk() if each.chapter.walk]
    assert driver.run("edit.undo walk.toggle").walker.moves == 2


def test_work_that_is_no_longer_wanted_is_cancelled():
    driver = Driver(Chapter(Settings(2000, 2000, style="winding")), patient=False)
    generation = driver.board.generation
    job = driver.app.jobs.running[generation]
    driver.run("maze.settings").write("5").press("Enter")
    job.wait(30)
    assert not job.busy and not generation.done


def test_a_maze_that_was_left_half_grown_is_whole_on_return():
    settings = Settings(700, 700, 3)
    driver = Driver(Chapter(settings), patient=False)
    driver.until(lambda: driver.board.growth.length, 0).run("daily.today mode.maze")
    driver.patient = True
    fresh = Driver(Chapter(settings))
    assert driver.tick(0).board.growth.length == fresh.board.growth.length


def test_drawing_changes_nothing():
    driver = Driver().run("play.end cursor.activate play.end view.zoom_in").rest()
    scene, threads = driver.ui.scene(), set(threading.enumerate())
    scene.overlays, camera = Overlays(all_routes=True), dict(vars(scene.camera))
    driver.ui.renderer.draw(pygame.Surface((500, 900), 0, 32), scene)
    assert vars(scene.camera) == camera and set(threading.enumerate()) <= threads


def test_undoing_a_whole_talk_leaves_a_backup():
    driver = two_chapters().run("edit.undo edit.undo edit.undo").quit()
    assert not driver.talk.has_stops_or_chapters and [["One"], ["Two"]] in [captions(found.talk) for found in on_disk()]


def test_work_written_before_its_markers_were_fitted_still_opens():
    maze = build(settings := Settings(6, 4, 1))
    chapter = Chapter(settings, treasures=((0, 0), maze.default_goal))
    Path("a.mazeviz").write_bytes(writer.write_show(Contents.of(chapter, maze)))
    assert open_file(Path("a.mazeviz")).finished().chapter.treasures == (maze.default_goal,)


def test_opening_and_saving_grow_only_the_chapters_that_are_needed(monkeypatch):
    grown, record = [], TileTrack.record
    monkeypatch.setattr(TileTrack, "record", lambda track: grown.append(track.settings.seed) or record(track))
    Path("a.mazeviz").write_bytes(
        writer.write_show(Contents(Talk(tuple(Chapter(Settings(9, 9, n)) for n in range(50)))))
    )
    Driver(open_file(Path("a.mazeviz"))).run("play.end marker.treasure file.save").rest()
    assert grown == [0, 1] and len(open_file(Path("a.mazeviz")).talk.chapters) == 50
