"""Version 1 held one maze, with its edits as flipped squares and its stops in no order."""

from typing import Literal

from mazeviz.engine.errors import BadInput
from mazeviz.engine.generate import build
from mazeviz.files.saved.schema import (
    VERSION,
    SavedBoard,
    SavedChapter,
    SavedMaze,
    SavedMoment,
    SavedStop,
    SavedTalk,
    Squares,
)
from mazeviz.model.chapter import Chapter
from mazeviz.model.document import PackedWalls
from mazeviz.model.moment import END, Moment
from mazeviz.model.placed_stops import LANDMARKS
from mazeviz.model.timeline import Timeline


class Version1(SavedBoard, frozen=True):
    format: Literal["mazeviz"]
    version: Literal[1]
    theme: str
    position: SavedMoment
    edits: Squares


def migrated(old: Version1) -> SavedTalk:
    settings = old.settings and old.settings.read()
    if not (base := old.maze.read() if old.maze else settings and build(settings)):
        raise BadInput("the saved show has neither settings nor a maze")
    flips = dict.fromkeys(old.edits)
    fields = {name: getattr(old, name) for name in SavedBoard.__struct_fields__}
    fields |= {
        "stops": in_order(old.stops, Chapter(settings or base, goals=(base.default_goal,))),
        "maze": SavedMaze.of(PackedWalls.of(base.walls)),
    }
    drawn, erased = (tuple(flip for flip in flips if base.is_floor(flip) == wall) for wall in (True, False))
    chapter = SavedChapter(**fields, title="", endless=None, solver="bfs", compare="", drawn=drawn, erased=erased)
    return SavedTalk("mazeviz", VERSION, old.theme, 0, old.position, "", (chapter,))


def in_order(stops: tuple[SavedStop, ...], chapter: Chapter) -> tuple[SavedStop, ...]:
    """As version 1 told them: by moment. Only the user's own stops need the maze to be grown for that."""
    named = sorted((stop for stop in stops if stop.at in LANDMARKS), key=lambda stop: LANDMARKS.index(stop.at))
    others = [stop for stop in stops if stop.at not in LANDMARKS]
    if not others:
        return tuple(named)
    timeline = Timeline(chapter)
    for _ in timeline.work():
        pass
    moments = {name: landmark.moment for name, landmark in timeline.landmarks().items()}
    keyed: list[tuple[Moment, SavedStop]] = []
    for stop in named:  # one that this maze has no place for stays behind the one before it
        keyed.append((moments.get(str(stop.at), keyed[-1][0] if keyed else timeline.beginning), stop))
    keyed += [(END if isinstance(stop.at, str) else stop.at.read(), stop) for stop in others]
    return tuple(stop for _, stop in sorted(keyed, key=lambda pair: pair[0]))
