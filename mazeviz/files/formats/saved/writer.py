"""Writes a saved show, with a line for each field and each stop."""

from typing import Any

import msgspec

from mazeviz.files.document import Document
from mazeviz.files.formats.saved.schema import (
    MOST_WALK,
    VERSION,
    SavedChapter,
    SavedLens,
    SavedMaze,
    SavedMoment,
    SavedPlane,
    SavedSettings,
    SavedStanding,
    SavedStop,
    SavedTalk,
)
from mazeviz.playback.show import Show
from mazeviz.playback.talk.stop import Stop
from mazeviz.view.theme import THEMES

FIRST = ("format", "version", "title")  # fields that lead their object
LAST = ("stops", "maze")


def write_show(document: Document) -> bytes:
    walk = document.walk[:MOST_WALK] if isinstance(document.walk, str) else converted(document.walk, SavedStanding)
    chapters = tuple(saved_chapter(show, document) for show in document.talk.chapters)
    theme, position = document.theme or THEMES[0], SavedMoment.of(document.moment)
    return laid_out(SavedTalk("mazeviz", VERSION, theme, document.talk.index, position, walk, chapters), b"") + b"\n"


def converted(value: object, kind: Any) -> Any:
    return None if value is None else msgspec.convert(value, kind, from_attributes=True)


def saved_chapter(show: Show, document: Document) -> SavedChapter:
    base, edited = document.base_of(show), {square: edit.wall for edit in show.edits for square in edit.squares}
    if base and show.settings and show.fitted(show.walls(base)) != show:
        base = None  # just after a pick; the reader then grows the maze and drops the markers that it covers
    return SavedChapter(
        title=show.title,
        name=show.name.encode(errors="replace").decode(),
        settings=converted(show.settings, SavedSettings),
        endless=converted(show.plane, SavedPlane),
        route=show.rule,
        solver=show.solver,
        compare=show.compare,
        start=None if show.plane else show.start,  # a search of the plane is only passing
        goals=() if show.plane else show.goals,
        treasures=show.treasures,
        hazards=show.hazards,
        drawn=tuple(square for square, wall in edited.items() if wall),
        erased=tuple(square for square, wall in edited.items() if not wall),
        stops=tuple(map(saved_stop, show.stops)),
        maze=SavedMaze.of(base) if base else None,
    )


def saved_stop(stop: Stop) -> SavedStop:
    at, view = stop.at if isinstance(stop.at, str) else SavedMoment.of(stop.at), stop.view
    return SavedStop(at, stop.caption, stop.title, view.shot, view.solver, view.panel, converted(view.lens, SavedLens))


def laid_out(value: object, indent: bytes) -> bytes:
    inner = indent + b"  "
    if isinstance(value, SavedTalk | SavedChapter):
        fields = msgspec.structs.asdict(value)
        names = sorted(fields, key=lambda name: (name not in FIRST, name in LAST))
        lines, brackets = [b'"%s": %s' % (name.encode(), laid_out(fields[name], inner)) for name in names], b"{}"
    elif isinstance(value, tuple) and value and isinstance(value[0], SavedChapter | SavedStop):
        lines, brackets = [laid_out(each, inner) for each in value], b"[]"
    else:
        return msgspec.json.format(msgspec.json.encode(value), indent=0)
    return brackets[:1] + b"\n" + b",\n".join(inner + line for line in lines) + b"\n" + indent + brackets[1:]
