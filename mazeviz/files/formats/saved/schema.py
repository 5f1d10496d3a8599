"""The fields of a saved show, for reading and for writing."""

import zlib
from typing import Annotated, Literal, Self

import msgspec
import numpy as np

from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_SQUARES, Maze
from mazeviz.model.moment import Moment, Phase
from mazeviz.model.stop import MAX_CAPTION, MAX_STOPS, MAX_TITLE
from mazeviz.model.talk import MAX_CHAPTERS

VERSION = 2
MAX_WALK = 100_000  # moves
Count = Annotated[int, msgspec.Meta(ge=0, le=2**31)]
Side = Annotated[int, msgspec.Meta(ge=1, le=MAX_SQUARES)]
Along = Annotated[float, msgspec.Meta(ge=0, le=2**20)]
Title = Annotated[str, msgspec.Meta(max_length=MAX_TITLE)]
Squares = tuple[Position, ...]
PHASES = {phase.name.lower(): phase for phase in Phase}


class Strict(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True, frozen=True):
    """A misspelt name is an error, not a silent default."""


class SavedSettings(Strict, frozen=True):
    width: int
    height: int
    seed: int
    depth: int
    style: str
    rounds: int
    picks: tuple[tuple[int, int, int, int], ...]


class SavedPlane(Strict, frozen=True):
    seed: int
    depth: int
    at: Position


class SavedMoment(Strict, frozen=True):
    phase: str
    step: Count
    part: Count = 0

    @classmethod
    def of(cls, moment: Moment) -> Self:
        return cls(moment.phase.name.lower(), int(moment.step) if moment.part else moment.current, moment.part)

    def read(self) -> Moment:
        if self.phase not in PHASES:
            raise BadInput(f"a phase must be one of {', '.join(PHASES)}, not {self.phase!r:.40}")
        return Moment(PHASES[self.phase], self.step, self.part)


class SavedLens(Strict, frozen=True):
    all_routes: bool = False
    route: Annotated[int, msgspec.Meta(ge=0, le=10_000)] | None = None
    unfolded: bool = False
    inside: bool = False
    unshared: bool = False


class SavedStop(Strict, frozen=True):
    at: str | SavedMoment
    caption: Annotated[str, msgspec.Meta(max_length=MAX_CAPTION)] = ""
    title: Title = ""
    camera: tuple[Along, Along, Annotated[float, msgspec.Meta(ge=0.01, le=2**20)]] | None = None
    solver: str | None = None
    panel: bool | None = None
    lens: SavedLens = SavedLens()


class SavedMaze(Strict, frozen=True):
    width: Side
    height: Side
    walls: bytes

    @classmethod
    def of(cls, maze: Maze) -> Self:
        return cls(*maze.size, zlib.compress(np.packbits(maze.walls).tobytes(), 1))

    def read(self) -> Maze:
        squares, inflater = self.width * self.height, zlib.decompressobj()
        bits = inflater.decompress(self.walls, squares // 8 + 2)
        if len(bits) != -(-squares // 8) or not inflater.eof:
            raise BadInput(f"the saved show is damaged: its walls are not those of {self.width}x{self.height} squares")
        return Maze(np.unpackbits(np.frombuffer(bits, np.uint8), count=squares).reshape(self.height, -1) > 0)


class SavedBoard(Strict, frozen=True):
    """What a chapter has had since version 1."""

    name: str
    settings: SavedSettings | None
    route: str
    start: Position | None
    goals: Squares
    treasures: Squares
    hazards: Squares
    stops: Annotated[tuple[SavedStop, ...], msgspec.Meta(max_length=MAX_STOPS)]
    maze: SavedMaze | None


class SavedChapter(SavedBoard, frozen=True):
    title: Title
    endless: SavedPlane | None
    solver: str
    compare: str
    drawn: Squares
    erased: Squares


class SavedStanding(Strict, frozen=True):
    position: Position
    leg_start: Position
    beacons: Count
    moves: Count
    score: Count
    treasures: Squares


class Header(msgspec.Struct):
    format: Literal["mazeviz"]
    version: Annotated[int, msgspec.Meta(ge=1)]


class SavedTalk(Header, forbid_unknown_fields=True):
    theme: str
    chapter: Count
    position: SavedMoment
    walk: Annotated[str, msgspec.Meta(pattern=r"\A[RDLU]*\Z", max_length=MAX_WALK)] | SavedStanding
    chapters: Annotated[tuple[SavedChapter, ...], msgspec.Meta(min_length=1, max_length=MAX_CHAPTERS)]
