"""Reads a saved show of any version, and checks all of it. No maze is grown for that."""

import zlib
from dataclasses import replace

import msgspec
from msgspec.structs import asdict

from mazeviz.engine.arrays import Position
from mazeviz.engine.box import Box
from mazeviz.engine.endless import WALK_LIMIT
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_MARKERS, Maze
from mazeviz.engine.settings import LIMITS, Settings, within
from mazeviz.engine.solvers import check_rule, is_script_name
from mazeviz.files.contents import Contents
from mazeviz.files.saved.schema import VERSION, Header, SavedChapter, SavedMaze, SavedProgress, SavedStop, SavedTalk
from mazeviz.files.saved.scripts import read_solvers
from mazeviz.files.saved.version_1 import Version1, migrated
from mazeviz.model.chapter import Chapter, CostEdit, Plane, WallEdit
from mazeviz.model.document import PackedWalls
from mazeviz.model.edits import checked
from mazeviz.model.placed_stops import LANDMARKS
from mazeviz.model.session import NOT_REGROWN
from mazeviz.model.stop import Overlays, Shot, Stop, View
from mazeviz.model.talk import Talk
from mazeviz.model.walk import CourseProgress, Walk
from mazeviz.view.graphics.theme import THEMES


def read_show(data: bytes) -> Contents:
    packed: dict[Settings | Maze, PackedWalls] = {}
    try:
        saved = decoded(data.decode("utf-8-sig"))
        if saved.chapter >= len(saved.chapters):
            count = len(saved.chapters)
            raise BadInput(f"it was left in chapter {saved.chapter}, counting from 0, but has only {count}")
        walks = [saved.walk if index == saved.chapter else each.walk for index, each in enumerate(saved.chapters)]
        chapters = tuple(chapter_of(each, walk, packed) for each, walk in zip(saved.chapters, walks, strict=True))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, zlib.error) as error:
        raise BadInput(f"the saved show is damaged: {with_line(str(error), data)}") from error
    if saved.theme not in THEMES:
        raise BadInput(f"the theme must be one of {', '.join(THEMES)}, not {saved.theme!r:.40}")
    talk, moment = Talk(chapters, saved.chapter), saved.position.read()
    lost_growth = any(
        each.settings and not chapter.settings for each, chapter in zip(saved.chapters, chapters, strict=True)
    )
    notes = (NOT_REGROWN,) if lost_growth else ()
    return Contents(talk, moment, saved.theme, packed=packed, notes=notes)


def decoded(text: str) -> SavedTalk:
    version = msgspec.json.decode(text, type=Header).version
    if version > VERSION:
        raise BadInput(f"it is a version {version} show, and this mazeviz reads up to {VERSION}: please upgrade")
    if version == 1:
        return migrated(msgspec.json.decode(text, type=Version1))
    return msgspec.json.decode(text, type=SavedTalk)


def chapter_of(saved: SavedChapter, walk: str | SavedProgress, packed: dict[Settings | Maze, PackedWalls]) -> Chapter:
    """Adds the chapter's saved walls to `packed`."""
    if len(saved.goals + saved.treasures + saved.hazards) > MAX_MARKERS:
        raise BadInput(f"it has more than {MAX_MARKERS:,} markers")
    if saved.terrain is not None:
        within("the terrain's seed", saved.terrain, *LIMITS["seed"])
    painted: dict[int, list[Position]] = {}
    for (x, y), cost in {(x, y): cost for x, y, cost in saved.painted}.items():
        painted.setdefault(cost, []).append((x, y))
    chapter = Chapter(
        origin_of(saved),
        saved.name,
        edits=tuple(edit for edit in (WallEdit(True, saved.drawn), WallEdit(False, saved.erased)) if edit.squares),
        start=saved.start,
        goals=saved.goals,
        treasures=saved.treasures,
        hazards=saved.hazards,
        rule=saved.route,
        solver=saved.solver,
        title=saved.title,
        compare=saved.compare,
        terrain_seed=saved.terrain,
        painted=tuple(CostEdit(cost, tuple(squares)) for cost, squares in painted.items()),
        user_solvers=read_solvers(saved.scripts),
        stops=tuple(map(stop_of, saved.stops)),
    )
    if saved.maze and not isinstance(chapter.origin, Plane):
        saved.maze.packed.bits()  # a quicker check than reading it, for a chapter that may never be shown
        # Settings have one maze. One of another size, or that differs from an earlier chapter's, stands alone.
        walls = saved.maze.packed
        if walls.size != chapter.size or packed.setdefault(chapter.origin, walls).bits() != walls.bits():
            chapter = chapter.without_growth(saved.maze.read())
    check_squares(chapter, saved.maze)
    walked = walk_of(walk, chapter)
    return checked(replace(chapter, walk=walked and replace(walked, helped=saved.helped, fog=saved.fog)))


def origin_of(saved: SavedChapter) -> Settings | Maze | Plane:
    if saved.endless:
        markers = saved.start or saved.goals or saved.treasures or saved.hazards
        edits = saved.drawn or saved.erased or saved.painted or saved.terrain is not None
        if markers or edits or saved.settings or saved.maze:
            raise BadInput("a chapter of the endless maze can have no maze, settings, markers, costs or edits")
        return Plane(**asdict(saved.endless))
    if not (source := saved.settings or saved.maze):
        raise BadInput("the saved show has neither settings nor a maze")
    return source.read()


def check_squares(chapter: Chapter, saved: SavedMaze | None) -> None:
    """Markers and edits must be inside the maze. Without saved walls, markers are fitted once the maze has grown."""
    markers = [*filter(None, [chapter.start]), *chapter.goals, *chapter.treasures, *chapter.hazards]
    edited = [square for _, squares in (*chapter.edits, *chapter.painted) for square in squares]
    for x, y in markers + edited:
        if chapter.nearest((x, y)) != (x, y):
            raise BadInput(f"the marker or edit at {x},{y} is outside the maze")
    if saved and (markers or isinstance(chapter.origin, Maze)):
        walls = chapter.walls(Maze(saved.packed.unpacked()))
        Maze(walls, None, chapter.start or Maze(walls).default_start, chapter.goals, chapter.treasures, chapter.hazards)


def stop_of(saved: SavedStop) -> Stop:
    if isinstance(saved.at, str) and saved.at not in LANDMARKS:
        raise BadInput(f"the story has no stop called {saved.at!r:.40}")
    solver = saved.solver or "bfs"
    check_rule(saved.route or "shortest", "bfs" if is_script_name(solver) else solver, 0)  # its chapter checks a script
    shot = Shot(*saved.camera) if saved.camera else None
    view = View(
        Overlays(**asdict(saved.lens)), shot, saved.solver, saved.panel, saved.route, saved.compare, saved.cursor
    )
    return Stop(
        saved.at if isinstance(saved.at, str) else saved.at.read(),
        saved.caption,
        saved.title,
        view,
        saved.notes,
        saved.question,
    )


def walk_of(saved: str | SavedProgress, chapter: Chapter) -> Walk | None:
    if isinstance(saved, str):
        return Walk(saved) if saved and not chapter.plane else None
    if not chapter.plane:
        raise BadInput("only the endless maze can have a position and a score")
    for x, y in saved.position, saved.leg_start:
        if max(abs(x), abs(y)) > WALK_LIMIT or chapter.plane.world.walls_in(Box(x, y, 1, 1)).item():
            raise BadInput(f"the walk's position {x},{y} is not on the floor")
    fields = asdict(saved)
    return Walk(fields.pop("trail"), CourseProgress(**fields))


def with_line(message: str, data: bytes) -> str:
    """Somebody with an editor open wants a line, not a byte offset."""
    lead, found, offset = message.rpartition("(byte ")
    return f"{lead}(line {data.count(10, 0, int(offset[:-1])) + 1})" if found and offset[:-1].isdecimal() else message
