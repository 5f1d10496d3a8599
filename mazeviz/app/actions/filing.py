"""Actions that read and write files. The slow part of each is a job.

Readers and writers are imported on first use, to keep Pillow and msgspec off start-up.
"""

from collections.abc import Generator
from dataclasses import replace
from pathlib import Path

import pygame

from mazeviz.app.focus import Cursor, Curtain
from mazeviz.app.state import State
from mazeviz.engine.errors import BadInput
from mazeviz.files.atomic import unused, writing
from mazeviz.files.document import Document, with_ends
from mazeviz.files.kept import open_kept, slug
from mazeviz.model.chapter import Chapter
from mazeviz.model.talk import Talk
from mazeviz.model.work import SourceFile, Work


def new_path(chapter: Chapter, suffix: str) -> Path:
    return unused(f"mazeviz-{slug(chapter)}", suffix)


def open_path(state: State, path: Path) -> None:
    def errand() -> Document:
        from mazeviz.files.opening import open_file

        return with_ends(open_file(path))

    state.desk.opening = state.jobs.call(errand)


def resume(state: State) -> None:
    """Each press goes one piece of kept work further back, and after the oldest, round again."""
    resumed, on_screen = state.desk.resumed, state.session.work.kept

    def errand() -> Document:
        try:
            return with_ends(open_kept(resumed | {on_screen}))
        except BadInput:
            resumed.clear()
            return with_ends(open_kept())

    state.desk.opening = state.jobs.call(errand)


def save(state: State) -> None:
    work, document = state.session.work, state.desk.keeper.document(state.session.snapshot(), state.board.base)

    def write() -> str:
        from mazeviz.files.formats.saved.writer import write_show

        contents = write_show(document.finished())
        home = work.home if work.home and work.home.unchanged else None
        with writing(
            path := home.path if home else new_path(document.talk.chapters[0], ".mazeviz"), force=bool(home)
        ) as file:
            file.write(contents)
        work.home = SourceFile.at(path)
        return f"Saved the show as {path}"

    state.desk.saves.put(work, write)


def ask_picture(state: State) -> None:
    state.desk.wants_picture = True


def save_picture(state: State, picture: pygame.Surface) -> None:
    chapter, size, pixels = state.chapter, picture.size, pygame.image.tobytes(picture, "RGB")

    def write() -> str:
        from PIL import Image

        with writing(path := new_path(chapter, ".png")) as file:
            Image.frombytes("RGB", size, pixels).save(file, "PNG", compress_level=3)
        return f"Saved the picture as {path}"

    state.desk.saves.put(write, write)


def toggle_recording(state: State) -> None:
    if state.desk.recording:
        state.desk.recording.cancel()
        return
    talk, look = state.session.talk, replace(state.look, text_size=1)
    in_talk = state.look.present or state.tour.on or bool(talk.chapters[1:])
    if explorer := state.session.explorer:  # the flight sets off from here
        talk = talk if in_talk else Talk((replace(talk.chapter, origin=replace(explorer.plane, at=explorer.position)),))

    def steps() -> Generator[float, None, Path]:
        from mazeviz.app.filming import film_of
        from mazeviz.files.recording.mp4 import can_write_mp4
        from mazeviz.files.recording.video import FPS, record

        suffix = ".mp4" if can_write_mp4() else ".gif"
        return (
            yield from record(
                film_of(talk, replace(look, present=in_talk), fps=FPS[suffix]), new_path(talk.chapter, suffix)
            )
        )

    state.desk.recording = state.jobs.start(steps())


def collect(state: State) -> None:
    """Tell the user about each errand that has ended."""
    desk = state.desk
    desk.keeper.writes.tend()
    if said := desk.saves.tend():
        state.say(said)
    if (recording := desk.recording) and not recording.busy:
        desk.recording = None
        path = recording.result()
        state.say(f"Saved the recording as {path}" if path else "The recording is cancelled.")
    if (opening := desk.opening) and not opening.busy:
        desk.opening = None
        if document := opening.result():
            opened(state, document)


def opened(state: State, document: Document) -> None:
    state.focus = replace(state.focus, beneath=Cursor()) if isinstance(state.focus, Curtain) else Cursor()
    state.looping = False
    state.look = replace(state.look, theme=document.theme or state.look.theme)
    state.say(f"Opened {document.chapter.label}. Ctrl+Z goes back.")
    document = document.from_the_top() if state.look.present else document
    state.begin(Work(document.talk, document.home), walk=document.walk)
    state.turn_to(document)
