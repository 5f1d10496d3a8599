"""Reads a saved show of any version, and checks all of it."""

import zlib
from dataclasses import replace

import msgspec
import numpy as np
from msgspec.structs import asdict

from mazeviz.engine.errors import BadInput
from mazeviz.engine.generate import build
from mazeviz.engine.maze import MAX_MARKERS, Maze
from mazeviz.engine.settings import Settings
from mazeviz.engine.solvers import check_rule
from mazeviz.files.document import Document
from mazeviz.files.formats.saved.schema import VERSION, Header, SavedChapter, SavedStop, SavedTalk
from mazeviz.files.formats.saved.version_1 import Version1, migrated
from mazeviz.model.chapter import Chapter, Edit, Plane
from mazeviz.model.edits import checked
from mazeviz.model.explorer import Standing
from mazeviz.model.moment import FINISHED
from mazeviz.model.snapshot import Walk
from mazeviz.model.stop import Overlays, Shot, Stop, View
from mazeviz.model.story import LANDMARKS, STORY
from mazeviz.model.talk import Talk
from mazeviz.view.theme import THEMES

UNGROWN = "its settings do not grow its saved maze, so the maze is shown without its growth"


def read_show(data: bytes, *, regrow: bool = True) -> Document:
    """Without `regrow`, a saved maze is not checked against its settings."""
    try:
        saved = decoded(data.decode("utf-8-sig"))
        bases = [chapter.maze.read() if chapter.maze else None for chapter in saved.chapters]
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, zlib.error) as error:
        raise BadInput(f"the saved show is damaged: {with_line(str(error), data)}") from error
    if saved.theme not in THEMES:
        raise BadInput(f"the theme must be one of {', '.join(THEMES)}, not {saved.theme!r}")
    if saved.chapter >= len(saved.chapters):
        raise BadInput(f"it was left in chapter {saved.chapter}, counting from 0, but has only {len(saved.chapters)}")

    grown: dict[Settings, Maze] = {}
    shows = [
        with_maze(show_of(each, base), base, grown, regrow=regrow)
        for each, base in zip(saved.chapters, bases, strict=True)
    ]
    lost_growth = [
        bool(each.settings) and not chapter.settings for each, chapter in zip(saved.chapters, shows, strict=True)
    ]
    talk, moment = Talk(tuple(shows), saved.chapter), saved.position.read()
    moment = FINISHED if talk.chapter.plane else max(moment, FINISHED) if lost_growth[saved.chapter] else moment
    return Document(talk, grown, moment, saved.theme, walk_of(saved, talk.chapter), (UNGROWN,) * any(lost_growth))


def decoded(text: str) -> SavedTalk:
    version = msgspec.json.decode(text, type=Header).version
    if version > VERSION:
        raise BadInput(f"it is a version {version} show, and this mazeviz reads up to {VERSION}: please upgrade")
    return (
        migrated(msgspec.json.decode(text, type=Version1))
        if version == 1
        else msgspec.json.decode(text, type=SavedTalk)
    )


def show_of(saved: SavedChapter, base: Maze | None) -> Chapter:
    origin = (
        Plane(**asdict(saved.endless))
        if saved.endless
        else Settings(**asdict(saved.settings))
        if saved.settings
        else base
    )
    if not origin:
        raise BadInput("the saved show has neither settings nor a maze")
    markers = saved.goals + saved.treasures + saved.hazards
    if len(markers) > MAX_MARKERS:
        raise BadInput(f"it has more than {MAX_MARKERS:,} markers")
    if saved.endless and (markers or saved.start or saved.drawn or saved.erased or saved.settings or base):
        raise BadInput("a chapter of the endless maze can have no maze, settings, markers or edits")
    edits = tuple(edit for edit in (Edit(True, saved.drawn), Edit(False, saved.erased)) if edit.squares)
    stops = tuple(map(stop_of, saved.stops))
    chapter = Chapter(
        origin, saved.name, edits, saved.start, saved.goals, saved.treasures, saved.hazards, saved.route, saved.solver
    )
    return checked(replace(chapter, title=saved.title, compare=saved.compare, stops=STORY if stops == STORY else stops))


def stop_of(saved: SavedStop) -> Stop:
    if isinstance(saved.at, str) and saved.at not in LANDMARKS:
        raise BadInput(f"the story has no stop called {saved.at!r}")
    check_rule("shortest", saved.solver or "bfs", 0)
    view = View(
        Overlays(**asdict(saved.lens)), Shot(*saved.camera) if saved.camera else None, saved.solver, saved.panel
    )
    return Stop(saved.at if isinstance(saved.at, str) else saved.at.read(), saved.caption, saved.title, view)


def with_maze(chapter: Chapter, base: Maze | None, grown: dict[Settings, Maze], *, regrow: bool) -> Chapter:
    """Checks the markers against the maze, and notes in `grown` what the settings grow."""
    if chapter.plane:
        return chapter
    if (settings := chapter.settings) and settings not in grown:
        grown[settings] = build(settings) if regrow or not base else base
    saved = base is not None
    base = base or grown[settings or Settings()]
    markers = [*filter(None, [chapter.start]), *chapter.goals, *chapter.treasures, *chapter.hazards]
    for x, y in markers + [square for edit in chapter.edits for square in edit.squares]:
        if not base.holds((x, y)):
            raise BadInput(f"the marker or edit at {x},{y} is outside the maze")
    if settings and not np.array_equal(grown[settings].walls, base.walls):
        chapter = checked(replace(chapter, origin=base, name=chapter.label, compare=""))
    # Work that was kept just after a pick may have markers that the new maze covers.
    chapter = chapter if saved else chapter.fitted(chapter.walls(base))
    chapter.maze(chapter.walls(base))  # which checks that the markers are on floor
    return chapter


def walk_of(saved: SavedTalk, chapter: Chapter) -> Walk:
    if isinstance(saved.walk, str):
        return "" if chapter.plane else saved.walk
    if not chapter.plane:
        raise BadInput("only the endless maze can have a position and a score")
    for x, y in saved.walk.position, saved.walk.leg_start:
        if chapter.plane.world.nearest_floor((x, y)) != (x, y):
            raise BadInput(f"the walk's position {x},{y} is on a wall")
    return Standing(**asdict(saved.walk))


def with_line(message: str, data: bytes) -> str:
    """Somebody with an editor open wants a line, not a byte offset."""
    lead, found, offset = message.rpartition("(byte ")
    return f"{lead}(line {data.count(10, 0, int(offset[:-1])) + 1})" if found and offset[:-1].isdecimal() else message
