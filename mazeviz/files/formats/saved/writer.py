"""Writes a saved show, with a line for each field and each stop."""

from typing import Any

import msgspec

from mazeviz.files.document import Document
from mazeviz.files.formats.saved.schema import (
    MAX_WALK,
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
from mazeviz.model.chapter import Chapter
from mazeviz.model.stop import Stop
from mazeviz.view.theme import THEMES

FIRST = ("format", "version", "title")  # fields that lead their object
LAST = ("stops", "maze")


def write_show(document: Document) -> bytes:
    walk = document.walk[:MAX_WALK] if isinstance(document.walk, str) else converted(document.walk, SavedStanding)
    chapters = tuple(saved_chapter(chapter, document) for chapter in document.talk.chapters)
    theme, position = document.theme or THEMES[0], SavedMoment.of(document.moment)
    return laid_out(SavedTalk("mazeviz", VERSION, theme, document.talk.index, position, walk, chapters), b"") + b"\n"


def converted(value: object, kind: Any) -> Any:
    return None if value is None else msgspec.convert(value, kind, from_attributes=True)


def saved_chapter(chapter: Chapter, document: Document) -> SavedChapter:
    base, edited = document.base_of(chapter), {square: edit.wall for edit in chapter.edits for square in edit.squares}
    if base and chapter.settings and chapter.fitted(chapter.walls(base)) != chapter:
        base = None  # just after a pick; the reader then grows the maze and drops the markers that it covers
    return SavedChapter(
        title=chapter.title,
        name=chapter.name.encode(errors="replace").decode(),
        settings=converted(chapter.settings, SavedSettings),
        endless=converted(chapter.plane, SavedPlane),
        route=chapter.rule,
        solver=chapter.solver,
        compare=chapter.compare,
        start=None if chapter.plane else chapter.start,  # a search of the plane is only passing
        goals=() if chapter.plane else chapter.goals,
        treasures=chapter.treasures,
        hazards=chapter.hazards,
        drawn=tuple(square for square, wall in edited.items() if wall),
        erased=tuple(square for square, wall in edited.items() if not wall),
        stops=tuple(map(saved_stop, chapter.stops)),
        maze=SavedMaze.of(base) if base else None,
    )


def saved_stop(stop: Stop) -> SavedStop:
    at, view = stop.at if isinstance(stop.at, str) else SavedMoment.of(stop.at), stop.view
    return SavedStop(
        at, stop.caption, stop.title, view.shot, view.solver, view.panel, converted(view.overlays, SavedLens)
    )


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
