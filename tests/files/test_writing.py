import errno
import sys
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence

from mazeviz import BadInput, Settings
from mazeviz.app.recording import film_of
from mazeviz.engine.steps import run
from mazeviz.files.atomic import default_folder, draft_in, unused_path, writing
from mazeviz.files.contents import Contents
from mazeviz.files.video.film import Film
from mazeviz.files.video.record import record
from mazeviz.model.chapter import Chapter
from mazeviz.model.stop import Stop
from mazeviz.model.talk import Talk
from mazeviz.view.layout import Look
from tests.conftest import os


def film(fps=25):
    return Film(Chapter(Settings(14, 8, 7)), Look(), (480, 300), fps, 2)


def error_against(film, number, picture):
    return np.abs(np.asarray(picture, int) - pygame.surfarray.array3d(film.frame(number)).swapaxes(0, 1)).mean()


@pytest.mark.parametrize(
    ("fault", "seen"), [(OSError(errno.ENOSPC, "No space"), BadInput), (KeyboardInterrupt, KeyboardInterrupt)]
)
def test_a_failed_write_leaves_no_partial_file_and_harms_no_old_one(fault, seen):
    (path := Path("old.txt")).write_text("old")
    with pytest.raises(seen), writing(path, force=True) as file:
        file.write(b"new")
        raise fault
    assert list(Path().iterdir()) == [path] and path.read_text(encoding="utf-8") == "old"


def test_a_file_that_appears_meanwhile_is_not_replaced():
    with pytest.raises(BadInput, match="exists"), writing(Path("new.txt")):
        Path("new.txt").write_text("theirs", encoding="utf-8")
    assert Path("new.txt").read_text(encoding="utf-8") == "theirs"


@pytest.fixture
def documents(tmp_path, monkeypatch):
    (folder := tmp_path / "Documents").mkdir()
    monkeypatch.setattr("mazeviz.files.atomic.user_documents_path", lambda: folder)
    return folder


def test_a_new_name_is_in_the_working_folder(documents):
    Path("maze.png").touch()
    assert unused_path(default_folder(), "maze", ".png") == Path("maze-2.png").absolute()
    assert sorted(path.name for path in Path().iterdir()) == ["Documents", "maze.png"]


def test_an_app_started_by_a_double_click_saves_among_the_documents(documents, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "mazeviz"))
    for folder in (tmp_path, tmp_path.anchor):
        monkeypatch.chdir(folder)
        assert unused_path(default_folder(), "maze", ".png") == documents / "maze.png"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps a working folder")
def test_so_does_one_whose_working_folder_cannot_be_written(documents, tmp_path, monkeypatch):
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()  # unlike permissions, this stops root too
    assert unused_path(default_folder(), "maze", ".png") == documents / "maze.png"


@pytest.mark.parametrize("fps", [25, 30])
def test_a_gif_has_the_renderers_frames_and_the_length_asked_for(fps):
    run(record(shot := film(fps), Path("show.gif")))
    with Image.open("show.gif") as gif:
        frames = [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]
    assert sum(delay for _, delay in frames) == 2000
    assert max(error_against(shot, number, frame) for number, (frame, _) in enumerate(frames)) < 2.5
    assert shot.scene.timeline.at_end(shot.scene.moment) and shot.scene.board.solution.route


@pytest.mark.video
def test_an_mp4_is_what_slides_and_browsers_need():
    av = pytest.importorskip("av", reason="needs the video extra")
    run(record(shot := film(), Path("show.mp4")))
    data = Path("show.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")
    with av.open("show.mp4") as container:
        assert (container.streams.video[0].name, container.streams.video[0].pix_fmt) == ("h264", "yuv420p")
        codec = container.streams.video[0].codec_context
        assert (codec.colorspace, codec.color_primaries, codec.color_trc) == (6, 1, 13)
        frames = [frame.to_ndarray(format="rgb24") for frame in container.decode(video=0)]
    assert len(frames) == 50 and error_against(shot, 49, frames[-1]) < 6


@pytest.mark.video
@pytest.mark.parametrize("seconds", [None, 3])
def test_an_mp4_of_a_talk_has_its_chapters(seconds):
    av = pytest.importorskip("av", reason="needs the video extra")
    titles = "迷路; #1=\\", "", "Two\nlines"
    talk = Talk(tuple(Chapter(Settings(4, 3, 1), title=title, stops=(Stop("title", "Hello."),)) for title in titles))
    run(record(film_of(Contents(talk), Look(present=True), (160, 120), 10, seconds), Path("talk.mp4")))
    with av.open("talk.mp4") as container:
        chapters, length = container.chapters(), container.streams.video[0].frames / 10
    assert [chapter["metadata"]["title"] for chapter in chapters] == [titles[0], "Chapter 2", "Two lines"]
    starts = [float(chapter["start"] * chapter["time_base"]) for chapter in chapters]
    assert starts == pytest.approx([0, length / 3, 2 * length / 3], abs=0.15)


def test_without_the_extra_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr("mazeviz.files.video.mp4.find_spec", lambda _: None)
    with pytest.raises(BadInput, match=r"\[video\]"):
        run(record(film(), Path("show.mp4")))


def test_drafts_that_a_killed_save_left_are_cleared_away_later():
    old, fresh = draft_in(Path()), draft_in(Path())
    old.touch(), fresh.touch()
    os.utime(old, (0, 0))
    with writing(Path("new.txt")):
        pass
    assert fresh.exists() and not old.exists()


def age_drafts_and_write():
    for draft in Path().glob(".*.part"):
        os.utime(draft, (0, 0))
    with writing(Path("other.txt")):
        pass


def test_the_draft_of_a_long_recording_is_never_cleared_away():
    with writing(Path("long.gif")) as file:
        age_drafts_and_write()
        file.write(b"frames")
    assert Path("long.gif").read_bytes() == b"frames"


def test_nor_is_one_that_could_take_no_name(monkeypatch):
    with monkeypatch.context() as locked, pytest.raises(BadInput, match=r"\.part"):
        for method in "replace", "rename":
            locked.setattr(Path, method, Mock(side_effect=PermissionError(errno.EACCES, "Access is denied")))
        with writing(Path("talk.mazeviz")) as file:
            file.write(b"talk")
    age_drafts_and_write()
    assert [draft.read_bytes() for draft in Path().glob(".*.part")] == [b"talk"]


def test_a_drive_that_has_no_modes_can_be_written(monkeypatch):
    monkeypatch.setattr("shutil.copymode", Mock(side_effect=OSError(errno.ENOTSUP, "Not supported")))
    Path("a.txt").touch()
    with writing(Path("a.txt"), force=True) as file:
        file.write(b"new")
    assert Path("a.txt").read_bytes() == b"new"


def test_a_read_only_file_is_never_replaced():
    Path("a.txt").touch(0o444)
    with pytest.raises(BadInput, match="read-only"), writing(Path("a.txt"), force=True):
        pass
