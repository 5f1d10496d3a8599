"""Whatever the user made is on disk, unless they removed it themselves."""

import json
import threading
from pathlib import Path

import pytest

from mazeviz import BadInput, Settings, build
from mazeviz.files.document import Document
from mazeviz.files.formats.saved import writer
from mazeviz.files.kept import kept, open_kept
from mazeviz.files.opening import open_file
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import Phase
from tests import plain
from tests.driver import Driver

TALK = (plain.DATA / "version-1.mazeviz").read_text("utf-8")


def on_disk():
    return [open_file(path) for path in Path().rglob("*.mazeviz")]


def test_a_save_after_undo_goes_to_the_file_of_the_work_on_screen():
    a, b = (TALK.replace("Here they come.", caption) for caption in ("Talk a.", "Talk b."))
    driver = Driver().drop("a.mazeviz", a).drop("b.mazeviz", b).press("Ctrl+Z K Enter Ctrl+S")
    driver.rest()
    assert Path("b.mazeviz").read_text() == b and "a.mazeviz" in driver.state.message.text
    assert len(open_file(Path("a.mazeviz")).chapter.stops) == len(json.loads(a)["stops"]) + 1
    driver.press("Ctrl+Z Ctrl+Shift+Z N Ctrl+Z Ctrl+S").rest()
    assert sorted(Path().glob("*.mazeviz")) == [Path("a.mazeviz"), Path("b.mazeviz")]


def test_a_pick_keeps_the_markers_and_edits_that_fit_and_the_rest_stay_on_disk():
    driver = Driver(eased=False).press("End")
    base = driver.state.board.maze
    floor = [(x, y) for x in (25, 26, 27, 28) for y in (13, 14, 15, 16) if base.is_floor((x, y))]
    for square in [*floor, base.nearest_floor((3, 9))]:
        driver.point(square).press("T")
    driver.point((0, 5)).press("E Enter Escape Ctrl+S").rest()
    before = driver.state.chapter
    for tile in "16":
        driver.hold(Phase.GROW, 2).point((27, 15)).press(f"Enter {tile}")
    walls, after = driver.state.board.maze.walls, driver.state.chapter
    assert base.nearest_floor((3, 9)) in after.treasures and len(after.treasures) < len(before.treasures)
    assert not walls[5, 0] and not any(walls[y, x] for x, y in after.treasures)
    driver.press("Ctrl+S").state.close()
    assert open_file(Path("mazeviz-seed-7.mazeviz")).chapter.treasures == after.treasures
    assert any(
        (found.chapter.treasures, found.chapter.edits) == (before.treasures, before.edits) for found in on_disk()
    )


def test_work_is_whole_on_disk_even_if_the_window_closes_before_the_picked_maze_has_grown():
    driver = Driver(Chapter(Settings(400, 300, 1)), eased=False).press("End T").hold(Phase.GROW, 2)
    driver.patient = False
    driver.point((401, 301)).press("Enter 1 Ctrl+S").state.close()
    assert sorted((len(found.chapter.settings.picks), len(found.chapter.treasures)) for found in on_disk())[0] == (0, 1)
    assert open_file(Path("mazeviz-seed-1.mazeviz")).chapter.settings.picks


@pytest.mark.parametrize("keys", ["Enter", "S", "Ctrl+Z Ctrl+Z Up H", "Ctrl+Z Ctrl+Z", "M Ctrl+Z Ctrl+Z"])
def test_what_a_change_drops_by_the_way_stays_on_disk(keys):
    driver = Driver().press("End").point((9, 9)).press("T").point((20, 9)).press("T")
    treasures = driver.state.chapter.treasures
    driver.press(keys).state.close()
    assert driver.state.chapter.treasures != treasures and treasures in [found.chapter.treasures for found in on_disk()]


def test_what_the_user_removes_piles_up_nowhere():
    Driver().press("End T T H Delete T").state.close()
    assert len(on_disk()) == 1


def test_a_save_during_a_save_is_made_too_and_only_then_announced(monkeypatch):
    begun, may_end, write = threading.Event(), threading.Event(), writer.write_show
    monkeypatch.setattr(writer, "write_show", lambda document: (begun.set(), may_end.wait(), write(document))[-1])
    driver = Driver().press("End Ctrl+S")
    begun.wait()
    driver.press("T Ctrl+S")
    may_end.set()
    while "Saved" not in driver.state.message.text:
        driver.tick(0)
    (path,) = Path().glob("*.mazeviz")
    assert open_file(path).chapter.treasures


@pytest.mark.parametrize("rests", [True, False])
def test_a_save_that_fails_just_before_quitting_is_reported(rests, monkeypatch):
    monkeypatch.setattr("mazeviz.app.actions.filing.new_path", lambda *_: Path("nowhere/show.mazeviz"))
    driver = Driver().press("End T Ctrl+S")
    if rests:
        driver.rest()
    with pytest.raises(BadInput, match="cannot write nowhere"):
        driver.state.close()
    assert open_kept().chapter.treasures


def test_damaged_kept_work_is_passed_over_and_named():
    Driver().press("End T").state.close()
    kept()[0].with_name("newer.mazeviz").write_text(TALK[:300])
    assert open_kept().chapter.treasures and "newer.mazeviz" in open_kept().notes[0]
    driver = Driver().press("Ctrl+O")
    driver.rest()
    assert driver.state.chapter.treasures


def test_a_show_that_could_not_be_read_whole_is_not_saved_over():
    changed = TALK.replace('"seed": 7', '"seed": 8')
    Driver().drop("talk.mazeviz", changed).press("Ctrl+S").state.close()
    assert Path("talk.mazeviz").read_text() == changed


def test_a_new_edit_forgets_the_way_forward():
    driver = Driver().press("End T Ctrl+Z H Ctrl+Shift+Z")
    assert driver.state.message.text == "Nothing to redo."
    assert (len(driver.state.chapter.treasures), len(driver.state.chapter.hazards)) == (0, 1)


def test_a_walk_lasts_while_it_fits_the_maze_and_comes_back_with_undo():
    rows = ["#######", "#     #", "#######"]
    driver = Driver(Chapter.of(plain.drawn(rows, start=(1, 1), goals=[(5, 1)]), "row")).press("W Right Right M")
    assert driver.title.startswith("walking") and driver.state.walking.moves == 2
    driver.press("Escape").point((4, 1)).press("E Enter Escape W Right")
    assert driver.state.walking.position == (3, 1)
    driver.press("Escape").point((2, 1)).press("E Enter Escape")
    assert not driver.app.scene().walker
    driver.rest()
    assert "RR" in [found.walk for found in on_disk()]
    assert driver.press("Ctrl+Z N Ctrl+Z W").state.walking.moves == 2


def test_work_that_is_no_longer_wanted_is_cancelled():
    threads = set(threading.enumerate())
    driver = Driver(Chapter(Settings(2000, 2000, style="winding")), patient=False)
    generation, started = driver.state.board.generation, set(threading.enumerate()) - threads
    driver.press("Tab 5 Enter")
    for thread in started:
        thread.join()
    assert started and not generation.done


def test_drawing_starts_no_work():
    driver = Driver().press("End Enter End")
    scene, threads = driver.app.scene(), set(threading.enumerate())
    scene.overlays = type(scene.overlays)(all_routes=True)
    driver.app.renderer.draw(driver.surface, scene)
    assert set(threading.enumerate()) <= threads and not driver.state.board.answer.shares.done


def test_undo_through_other_work_spares_the_chapter_that_it_takes_back():
    driver = Driver().press("K").write("First").press("Enter N K").write("Second").press("Enter Shift+N Escape")
    driver.press("Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Z").state.close()
    assert len(driver.state.session.talk.chapters) == 1
    assert max(len(document.talk.chapters) for document in on_disk()) == 2


def test_a_stop_saves_the_camera_wherever_the_loop_left_it():
    driver = Driver(Chapter(Settings(120, 68, 7)), looping=True)
    while driver.state.camera.fitted:
        driver.tick(0.1)
    driver.press("K Enter").state.close()
    assert on_disk()[0].chapter.user_edits.stops[0].view.shot == driver.state.camera.shot


def test_work_written_before_its_markers_were_fitted_still_opens():
    maze = build(settings := Settings(6, 4, 1))
    chapter = Chapter(settings, treasures=((0, 0), maze.default_goal))
    Path("a.mazeviz").write_bytes(writer.write_show(Document.of(chapter, maze)))
    assert open_file(Path("a.mazeviz")).chapter.treasures == (maze.default_goal,)
