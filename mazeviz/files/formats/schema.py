"""The fields of a saved show, for reading and for writing. docs/files.md says what each means."""

import zlib
from typing import Annotated, Literal, Self

import msgspec
import numpy as np

from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MOST_SQUARES, Maze
from mazeviz.playback.moment import Moment, Phase
from mazeviz.playback.story import CAPTIONS, MOST_STOPS, Stop

VERSION = 1
Count = Annotated[int, msgspec.Meta(ge=0, le=2**31)]
Side = Annotated[int, msgspec.Meta(ge=1, le=MOST_SQUARES)]
PHASES = {phase.name.lower(): phase for phase in Phase}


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


class SavedStop(Strict):
    at: str | SavedMoment
    caption: Annotated[str, msgspec.Meta(max_length=1000)] = ""

    @classmethod
    def of(cls, stop: Stop) -> Self:
        return cls(stop.at if isinstance(stop.at, str) else SavedMoment.of(stop.at), stop.caption)

    def read(self) -> Stop:
        if isinstance(self.at, str) and self.at not in CAPTIONS:
            raise BadInput(f"the story has no stop called {self.at!r}")
        return Stop(self.at if isinstance(self.at, str) else self.at.read(), self.caption)


class SavedMaze(Strict):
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


class Header(msgspec.Struct):
    format: Literal["mazeviz"]
    version: Annotated[int, msgspec.Meta(ge=1)]


class SavedShow(Header, forbid_unknown_fields=True):
    name: str
    theme: str
    position: SavedMoment
    stops: Annotated[tuple[SavedStop, ...], msgspec.Meta(max_length=MOST_STOPS)]
    settings: SavedSettings | None
    route: str
    start: Position | None
    goals: tuple[Position, ...]
    treasures: tuple[Position, ...]
    hazards: tuple[Position, ...]
    edits: tuple[Position, ...]
    maze: SavedMaze | None
