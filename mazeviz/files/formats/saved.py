"""Saved shows: versioned JSON, laid out so that captions are easy to reword."""

import zlib
from collections.abc import Sequence
from dataclasses import replace

import msgspec
import numpy as np

from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.generation import build
from mazeviz.engine.maze import MOST_MARKERS, Maze
from mazeviz.engine.search.task import check_rule
from mazeviz.engine.settings import Settings
from mazeviz.files.document import Document
from mazeviz.files.formats.schema import VERSION, Header, SavedMaze, SavedMoment, SavedSettings, SavedShow, SavedStop
from mazeviz.playback.moment import FINISHED
from mazeviz.playback.show import Edit, Show
from mazeviz.view.theme import THEMES


def write_show(document: Document) -> bytes:
    """Edits are saved as flips of the finished maze, so a document with any must have it."""
    show, base = document.show, document.base
    flips = np.argwhere((show.walls(base) != base.walls).T).tolist() if base and show.edits else []
    saved = SavedShow(
        format="mazeviz",
        version=VERSION,
        name=show.name.encode(errors="replace").decode(),
        theme=document.theme or THEMES[0],
        position=SavedMoment.of(document.moment),
        stops=tuple(map(SavedStop.of, show.stops)),
        settings=msgspec.convert(show.settings, SavedSettings | None, from_attributes=True),
        route=show.rule,
        start=show.start,
        goals=show.goals,
        treasures=show.treasures,
        hazards=show.hazards,
        edits=tuple((x, y) for x, y in flips),
        maze=SavedMaze.of(base) if base else None,
    )
    lines = {name: one_line(value) for name, value in msgspec.structs.asdict(saved).items()}
    lines["stops"] = b"[\n    " + b",\n    ".join(map(one_line, saved.stops)) + b"\n  ]"
    return b"{\n" + b",\n".join(b'  "%s": %s' % (name.encode(), line) for name, line in lines.items()) + b"\n}\n"


def one_line(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=0)


def read_show(data: bytes, *, regrow: bool = True) -> Document:
    """Without `regrow`, a saved maze is not checked against its settings."""
    try:
        text = data.decode("utf-8-sig")
        if (version := msgspec.json.decode(text, type=Header).version) > VERSION:
            raise BadInput(f"it is a version {version} show, and this mazeviz reads up to {VERSION}: please upgrade")
        saved = msgspec.json.decode(text, type=SavedShow)
        base = saved.maze and saved.maze.read()
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, zlib.error) as error:
        raise BadInput(f"the saved show is damaged: {with_line(str(error), data)}") from error
    check(saved)
    settings = saved.settings and Settings(**msgspec.structs.asdict(saved.settings))
    if settings and not base:
        base, regrow = build(settings), False
    if not base:
        raise BadInput("the saved show has neither settings nor a maze")
    show = Show(
        settings or base,
        saved.name,
        edits_of(saved.edits, base),
        saved.start,
        saved.goals,
        saved.treasures,
        saved.hazards,
        saved.route,
        stops=tuple(stop.read() for stop in saved.stops),
    )
    document = Document(show, base, saved.position.read(), saved.theme)
    document.maze()  # which checks that the markers are on floor
    if settings and regrow and not np.array_equal(build(settings).walls, base.walls):
        return without_growth(document, base)
    return document


def check(saved: SavedShow) -> None:
    if saved.theme not in THEMES:
        raise BadInput(f"the theme must be one of {', '.join(THEMES)}, not {saved.theme!r}")
    if len(saved.goals + saved.treasures + saved.hazards) > MOST_MARKERS:
        raise BadInput(f"it has more than {MOST_MARKERS:,} markers")
    check_rule(saved.route, "bfs", len(saved.treasures))


def edits_of(flips: Sequence[Position], base: Maze) -> tuple[Edit, ...]:
    for x, y in flips:
        if not base.holds((x, y)):
            raise BadInput(f"the edit at {x},{y} is outside the maze")
    edits = (Edit(wall, tuple(flip for flip in flips if base.is_floor(flip) == wall)) for wall in (True, False))
    return tuple(edit for edit in edits if edit.squares)


def without_growth(document: Document, base: Maze) -> Document:
    note = "its settings do not grow its saved maze, so the maze is shown without its growth"
    show = replace(document.show, origin=base, name=document.show.label)
    return replace(document, show=show, moment=max(document.moment, FINISHED), notes=(note,))


def with_line(message: str, data: bytes) -> str:
    """Somebody with an editor open wants a line, not a byte offset."""
    lead, found, offset = message.rpartition("(byte ")
    return f"{lead}(line {data.count(10, 0, int(offset[:-1])) + 1})" if found and offset[:-1].isdecimal() else message
