"""Actions that use the clipboard."""

import pygame

from mazeviz.app.state import State
from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.settings import STYLES
from mazeviz.files.document import Document, with_ends
from mazeviz.model.chapter import Chapter


def command(chapter: Chapter, position: Position = (0, 0)) -> str:
    """The command line that grows this maze again. It holds only numbers and our own words."""
    if plane := chapter.plane:
        return "mazeviz --endless --seed {} --depth {} --at={},{}".format(plane.seed, plane.depth, *position)
    if not (settings := chapter.settings):
        raise BadInput("This maze came from a file, so no command grows it. Ctrl+S saves it.")
    words = [f"mazeviz --size {settings.width}x{settings.height} --seed {settings.seed}"]
    words.append(f"--depth {settings.depth} --style {settings.style}")
    words += [f"--rounds {settings.rounds}"] * STYLES[settings.style].counted
    words += ["--pick {},{},{},{}".format(*pick) for pick in settings.picks]
    words += [f"--solver {chapter.solver}"] * (chapter.solver != Chapter.solver) + [
        f"--compare {chapter.compare}"
    ] * bool(chapter.compare)
    return " ".join(words)


def copy_command(state: State) -> None:
    chapter, line = state.chapter, command(state.chapter, state.on_foot.position if state.on_foot else (0, 0))
    try:
        pygame.scrap.put_text(line)
    except pygame.error as error:
        raise BadInput(f"There is no clipboard here. The command is: {line}") from error
    beyond = chapter.edits or chapter.treasures or chapter.hazards
    state.say(f"Copied: {line}" + " (for walls and markers too, save with Ctrl+S)" * bool(beyond))


def clipboard_text() -> str:
    try:
        return pygame.scrap.get_text()
    except pygame.error as error:
        raise BadInput("There is no clipboard here.") from error


def paste_maze(state: State) -> None:
    if not (text := clipboard_text()).strip():
        raise BadInput("The clipboard holds no text. Copy a text maze, then press Ctrl+V.")

    def errand() -> Document:
        from mazeviz.files.opening import read

        try:
            return with_ends(read(text.encode(errors="replace"), "pasted maze"))
        except BadInput as error:
            raise BadInput(f"The pasted text: {error}") from error

    state.desk.opening = state.jobs.call(errand)
