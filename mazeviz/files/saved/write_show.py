"""Writes a saved show, with a line for each field and each stop."""

from typing import Any

import msgspec

from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import Settings
from mazeviz.files.contents import Contents
from mazeviz.files.saved.schema import (
    VERSION,
    SavedChapter,
    SavedMaze,
    SavedMoment,
    SavedOverlays,
    SavedPlane,
    SavedProgress,
    SavedScript,
    SavedSettings,
    SavedStop,
    SavedTalk,
)
from mazeviz.files.saved.scripts import saved_scripts
from mazeviz.model.chapter import Chapter, Plane
from mazeviz.model.document import PackedWalls
from mazeviz.model.stop import Stop
from mazeviz.model.walk import MAX_MOVES, Walk
from mazeviz.view.graphics.theme import THEMES

FIRST = ("format", "version", "title")  # fields that lead their object
LAST = ("stops", "maze", "scripts")


def write_show(contents: Contents) -> bytes:
    talk = contents.talk
    chapters = tuple(saved_chapter(contents, index) for index in range(len(talk.chapters)))
    theme, position = contents.theme or THEMES[0], SavedMoment.of(contents.moment)
    saved = SavedTalk("mazeviz", VERSION, theme, talk.index, position, saved_walk(talk.chapter.walk), chapters)
    return laid_out(saved, b"") + b"\n"


def converted(value: object, kind: Any) -> Any:
    return None if value is None else msgspec.convert(value, kind, from_attributes=True)


def saved_chapter(contents: Contents, index: int) -> SavedChapter:
    chapter, is_present = contents.talk.chapters[index], index == contents.talk.index
    edited = {square: edit.wall for edit in chapter.edits for square in edit.squares}
    painted = {square: edit.cost for edit in chapter.painted for square in edit.squares}
    return SavedChapter(
        title=chapter.title,
        name=chapter.name.encode(errors="replace").decode(),
        settings=SavedSettings.of(chapter.settings) if chapter.settings else None,
        endless=converted(chapter.plane, SavedPlane),
        route=chapter.rule,
        solver=chapter.solver,
        compare=chapter.compare,
        start=chapter.start,
        goals=chapter.goals,
        treasures=chapter.treasures,
        hazards=chapter.hazards,
        drawn=tuple(square for square, wall in edited.items() if wall),
        erased=tuple(square for square, wall in edited.items() if not wall),
        terrain=chapter.terrain_seed,
        painted=tuple((x, y, cost) for (x, y), cost in painted.items()),
        walk="" if is_present else saved_walk(chapter.walk),
        helped=bool(chapter.walk and chapter.walk.helped),
        fog=bool(chapter.walk and chapter.walk.fog),
        stops=tuple(map(saved_stop, chapter.stops)),
        maze=saved_maze(chapter, contents.grown if is_present else None, contents.packed),
        scripts=saved_scripts(chapter, contents),
    )


def saved_maze(chapter: Chapter, grown: Maze | None, packed: dict[Settings | Maze, PackedWalls]) -> SavedMaze | None:
    """None where the maze has yet to be grown. Walls are packed once, and then found in `packed`."""
    origin = chapter.origin
    if isinstance(origin, Plane):
        return None
    file_maze = origin if isinstance(origin, Maze) else None
    if origin not in packed and (base := file_maze or grown):
        packed[origin] = PackedWalls.of(base.walls)
    if origin not in packed:
        return None
    if not file_maze and (chapter.marker_count or chapter.start):
        walls = chapter.walls(Maze(packed[origin].unpacked()))
        if chapter.fitted(walls) != chapter:
            return None  # just after a pick; the markers will be fitted when the maze has grown again
    return SavedMaze.of(packed[origin], file_maze)


def saved_walk(walk: Walk | None) -> str | SavedProgress:
    if walk and walk.progress:
        return SavedProgress(**vars(walk.progress), trail=walk.moves[-MAX_MOVES:])
    return walk.moves[:MAX_MOVES] if walk else ""


def saved_stop(stop: Stop) -> SavedStop:
    at, view = stop.at if isinstance(stop.at, str) else SavedMoment.of(stop.at), stop.view
    overlays = converted(view.overlays, SavedOverlays)
    return SavedStop(
        at,
        stop.caption,
        stop.title,
        view.shot,
        view.solver,
        view.panel,
        overlays,
        view.rule,
        view.compare,
        stop.notes,
        view.cursor,
        stop.question,
    )


def laid_out(value: object, indent: bytes) -> bytes:
    inner = indent + b"  "
    if isinstance(value, SavedTalk | SavedChapter):
        fields = {
            each.name: getattr(value, each.name)
            for each in msgspec.structs.fields(value)
            if getattr(value, each.name) != each.default
        }
        names = sorted(fields, key=lambda name: (name not in FIRST, name in LAST))
        lines, brackets = [b'"%s": %s' % (name.encode(), laid_out(fields[name], inner)) for name in names], b"{}"
    elif isinstance(value, tuple) and value and isinstance(value[0], SavedChapter | SavedStop | SavedScript):
        lines, brackets = [laid_out(each, inner) for each in value], b"[]"
    else:
        return msgspec.json.format(msgspec.json.encode(value), indent=0)
    return brackets[:1] + b"\n" + b",\n".join(inner + line for line in lines) + b"\n" + indent + brackets[1:]
