"""Actions that read and write files. The slow part of each runs on a worker.

Readers and writers are imported on first use, to keep Pillow and msgspec off start-up.
"""

import re
from collections.abc import Generator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pygame

from mazeviz.app.state import Home, State
from mazeviz.engine.errors import BadInput
from mazeviz.engine.generation import build
from mazeviz.files.atomic import unused, writing
from mazeviz.files.document import Document, with_ends
from mazeviz.files.kept import kept
from mazeviz.playback.show import Show
from mazeviz.playback.worker import Worker, in_background


def new_path(show: Show, suffix: str) -> Path:
    return unused("mazeviz-" + re.sub(r"\W+", "-", show.label if show.settings else Path(show.label).stem)[:60], suffix)


def open_path(state: State, path: Path) -> None:
    def job() -> tuple[Document, Path]:
        from mazeviz.files.opening import open_file

        return with_ends(open_file(path)), path

    state.opening = in_background(job)


def resume(state: State) -> None:
    """Each press goes one piece of kept work further back."""
    paths = kept()
    paths = [path for path in paths if not path.name.startswith(state.keeper.prefix)] or paths
    open_path(state, paths[state.resumed % len(paths)])
    state.resumed += 1


def save(state: State) -> None:
    if state.saving:
        return
    show, home = replace(state.show, base=state.timeline.base or state.show.base), state.home
    document = Document(show, state.player.landing, state.look.theme)
    path = new_path(show, ".mazeviz")
    with suppress(OSError):
        if home and home.source == show.source and home.path.stat().st_mtime_ns == home.modified:
            path = home.path

    def job() -> Home:
        from mazeviz.files.formats.saved import write_show

        with writing(path, force=bool(home and path == home.path)) as file:
            base = build(show.settings) if show.settings and not show.base else show.base
            file.write(write_show(replace(document, show=replace(show, base=base))))
        return Home(path, show.source, path.stat().st_mtime_ns)

    state.saving = in_background(job)


def ask_picture(state: State) -> None:
    state.wants_picture = not state.picturing


def save_picture(state: State, picture: pygame.Surface) -> None:
    path, pixels = new_path(state.show, ".png"), pygame.image.tobytes(picture, "RGB")

    def job() -> Path:
        from PIL import Image

        with writing(path) as file:
            Image.frombytes("RGB", picture.size, pixels).save(file, "PNG", compress_level=3)
        return path

    state.picturing = in_background(job)


def toggle_recording(state: State) -> None:
    if state.recording:
        state.recording.cancel()
        return
    show, look = state.show, replace(state.look, text_size=1)

    def steps() -> Generator[float, None, Path]:
        from mazeviz.files.recording.film import Film
        from mazeviz.files.recording.video import FPS, can_write_mp4, record

        suffix = ".mp4" if can_write_mp4() else ".gif"
        return (yield from record(Film(show, look, fps=FPS[suffix]), new_path(show, suffix)))

    state.recording = Worker(steps())


def collect(state: State) -> None:
    """Tell the user about each job that has ended."""
    if (opening := state.opening) and not opening.busy:
        state.opening = None
        if opening.result:
            document, path = opening.result
            state.picker, state.form, state.looping = None, None, False
            state.look = replace(state.look, theme=document.theme or state.look.theme)
            state.say(f"Opened {document.show.label}. Ctrl+Z goes back.")
            state.opened(document, path)
    if (saving := state.saving) and not saving.busy:
        state.saving = None
        if saving.result:
            state.home = saving.result
            state.say(f"Saved the show as {state.home.path}")
    if (picturing := state.picturing) and not picturing.busy:
        state.picturing = None
        state.say(f"Saved the picture as {picturing.result}")
    if (recording := state.recording) and not recording.busy:
        state.recording = None
        state.say(f"Saved the recording as {recording.result}" if recording.result else "The recording is cancelled.")


def command(show: Show) -> str:
    """The command line that grows this maze again. It holds only numbers and our own words."""
    if not (settings := show.settings):
        raise BadInput("This maze came from a file, so no command grows it. Ctrl+S saves it.")
    words = [f"mazeviz --size {settings.width}x{settings.height} --seed {settings.seed}"]
    words.append(f"--depth {settings.depth} --style {settings.style}")
    words += [f"--rounds {settings.rounds}"] * (settings.style == "classic")
    words += ["--pick {},{},{},{}".format(*pick) for pick in settings.picks]
    return " ".join(words)


def copy_command(state: State) -> None:
    show, line = state.show, command(state.show)
    try:
        pygame.scrap.put_text(line)
    except pygame.error as error:
        raise BadInput(f"There is no clipboard here. The command is: {line}") from error
    beyond = show.flipped or show.treasures or show.hazards
    state.say(f"Copied: {line}" + " (for walls and markers too, save with Ctrl+S)" * bool(beyond))


def finish(state: State) -> None:
    """On quitting: let saves end, drop a recording, and keep what was made by hand."""
    for worker in filter(None, (state.recording, *state.timeline.workers)):
        worker.cancel()
    for job in (state.saving, state.picturing, state.recording):
        if job:
            job.wait()
    state.keep()
    state.keeper.finish()
