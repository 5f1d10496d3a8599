"""Saved shows: versioned JSON, laid out so that captions are easy to reword. See docs/files.md."""

import zlib
from typing import Annotated, Literal

import msgspec
import numpy as np

from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MOST_MARKERS, MOST_SQUARES, Maze
from mazeviz.engine.search.solving import check_rule
from mazeviz.engine.settings import Settings
from mazeviz.files.document import Document
from mazeviz.playback.moment import Moment, Phase
from mazeviz.playback.show import Show
from mazeviz.playback.story import CAPTIONS, Stop
from mazeviz.view.theme import THEMES

VERSION = 1
Count = Annotated[int, msgspec.Meta(ge=0, le=2**31)]
Side = Annotated[int, msgspec.Meta(ge=1, le=MOST_SQUARES)]


class Strict(msgspec.Struct, forbid_unknown_fields=True):
    """A misspelt name is an error, not a silent default."""


class SavedSettings(Strict):
    width: int
    height: int
    seed: int
    depth: int
    style: str
    rounds: int
    picks: tuple[tuple[int, int, int, int], ...]


class SavedMoment(Strict):
    phase: Literal["grow", "doors", "joins", "goal", "search", "trace"]
    step: Count
    part: Count = 0


class SavedStop(Strict):
    at: str | SavedMoment
    caption: Annotated[str, msgspec.Meta(max_length=1000)] = ""


class SavedMaze(Strict):
    width: Side
    height: Side
    walls: bytes


class Header(msgspec.Struct):
    format: Literal["mazeviz"]
    version: Annotated[int, msgspec.Meta(ge=1)]


class SavedShow(Header, forbid_unknown_fields=True):
    name: str
    theme: str
    position: SavedMoment
    stops: Annotated[tuple[SavedStop, ...], msgspec.Meta(max_length=1000)]
    settings: SavedSettings | None
    route: str
    start: Position | None
    goals: tuple[Position, ...]
    treasures: tuple[Position, ...]
    hazards: tuple[Position, ...]
    edits: tuple[Position, ...]
    maze: SavedMaze | None


def write_show(document: Document) -> bytes:
    def moment(at: Moment) -> dict[str, object]:
        return {"phase": at.phase.name.lower(), "step": int(at.step) if at.part else at.current, "part": at.part}

    show, base = document.show, document.show.base
    stops = [
        {"at": stop.at if isinstance(stop.at, str) else moment(stop.at), "caption": stop.caption} for stop in show.stops
    ]
    fields = {
        "format": "mazeviz",
        "version": VERSION,
        "name": show.name.encode(errors="replace").decode(),
        "theme": document.theme or THEMES[0],
        "position": moment(document.moment),
        "stops": msgspec.Raw(b"[\n    " + b",\n    ".join(map(one_line, stops)) + b"\n  ]"),
        "settings": show.settings,
        "route": show.rule,
        "start": show.start,
        "goals": show.goals,
        "treasures": show.treasures,
        "hazards": show.hazards,
        "edits": sorted(show.flipped),
        "maze": base and SavedMaze(*base.size, zlib.compress(np.packbits(base.walls).tobytes(), 1)),
    }
    return (
        b"{\n"
        + b",\n".join(b'  "%s": %s' % (name.encode(), one_line(value)) for name, value in fields.items())
        + b"\n}\n"
    )


def one_line(value: object) -> bytes:
    return bytes(value) if isinstance(value, msgspec.Raw) else msgspec.json.format(msgspec.json.encode(value), indent=0)


def read_show(data: bytes) -> Document:
    """The show's `base` is the saved maze, if there is one. The caller checks it against the generator."""
    try:
        text = data.decode("utf-8-sig")
        if (version := msgspec.json.decode(text, type=Header).version) > VERSION:
            raise BadInput(f"it is a version {version} show, and this mazeviz reads up to {VERSION}: please upgrade")
        saved = msgspec.json.decode(text, type=SavedShow)
        base = unpacked(saved.maze) if saved.maze else None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, zlib.error) as error:
        raise BadInput(f"the saved show is damaged: {with_line(str(error), data)}") from error

    def moment(at: SavedMoment) -> Moment:
        return Moment(Phase[at.phase.upper()], at.step, at.part)

    stops = tuple(Stop(stop.at if isinstance(stop.at, str) else moment(stop.at), stop.caption) for stop in saved.stops)
    for stop in stops:
        if isinstance(stop.at, str) and stop.at not in CAPTIONS:
            raise BadInput(f"the story has no stop called {stop.at!r}")
    if saved.theme not in THEMES:
        raise BadInput(f"the theme must be one of {', '.join(THEMES)}, not {saved.theme!r}")
    if not saved.settings and not base:
        raise BadInput("the saved show has neither settings nor a maze")
    if len(saved.goals + saved.treasures + saved.hazards) > MOST_MARKERS:
        raise BadInput(f"it has more than {MOST_MARKERS:,} markers")
    check_rule(saved.route, len(saved.treasures))
    settings = Settings(**msgspec.structs.asdict(saved.settings)) if saved.settings else None
    markers = saved.start, saved.goals, saved.treasures, saved.hazards
    show = Show(settings, base, saved.name, frozenset(saved.edits), *markers, saved.route, stops)
    return Document(show, moment(saved.position), saved.theme)


def unpacked(maze: SavedMaze) -> Maze:
    squares, inflater = maze.width * maze.height, zlib.decompressobj()
    bits = inflater.decompress(maze.walls, squares // 8 + 2)
    if len(bits) != -(-squares // 8) or not inflater.eof:
        raise BadInput(f"the saved show is damaged: its walls are not those of {maze.width}x{maze.height} squares")
    return Maze(np.unpackbits(np.frombuffer(bits, np.uint8), count=squares).reshape(maze.height, -1) > 0)


def with_line(message: str, data: bytes) -> str:
    """Somebody with an editor open wants a line, not a byte offset."""
    lead, found, offset = message.rpartition("(byte ")
    return f"{lead}(line {data.count(10, 0, int(offset[:-1])) + 1})" if found and offset[:-1].isdecimal() else message
