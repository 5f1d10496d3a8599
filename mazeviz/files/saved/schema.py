"""The fields of a saved show, for reading and for writing."""

import zlib
from math import ceil, inf
from typing import Annotated, Any, Literal, Self

import msgspec
import numpy as np

from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_COST, MAX_SQUARES, Maze
from mazeviz.engine.sample import rows_of, sample_of_rows
from mazeviz.engine.settings import LIMITS, Settings, within
from mazeviz.engine.weights import EVEN
from mazeviz.model.document import PackedWalls
from mazeviz.model.moment import Moment, phase_named
from mazeviz.model.stop import MAX_CAPTION, MAX_NOTES, MAX_STOPS, MAX_TITLE
from mazeviz.model.talk import MAX_CHAPTERS
from mazeviz.model.walk import MAX_MOVES
from mazeviz.usercode.script import MAX_SOURCE

VERSION = 4  # versions 3 and 4 only add optional fields to version 2, so one schema reads all three
PHASE_END = 2**31  # the step that stands for the end of its phase, however long that becomes
Count = Annotated[int, msgspec.Meta(ge=0, le=2**31)]
Side = Annotated[int, msgspec.Meta(ge=1, le=MAX_SQUARES)]
Along = Annotated[float, msgspec.Meta(ge=0, le=2**20)]
Title = Annotated[str, msgspec.Meta(max_length=MAX_TITLE)]
Moves = Annotated[str, msgspec.Meta(pattern=r"\A[RDLU]*\Z", max_length=MAX_MOVES)]
Cost = Annotated[int, msgspec.Meta(ge=1, le=MAX_COST)]
Seed = Annotated[int, msgspec.Meta(ge=0)]
Squares = tuple[Position, ...]
SampleRow = Annotated[str, msgspec.Meta(pattern=r"\A[#.]+\Z")]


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
    weights: tuple[int, ...] | str = EVEN
    mask: bytes | None = None  # packed as walls are
    sample: tuple[SampleRow, ...] | None = None
    pattern_size: int = Settings.pattern_size
    upright: bool = False

    @classmethod
    def of(cls, settings: Settings) -> Self:
        mask = None if settings.mask is None else PackedWalls.of(settings.mask).data
        fields: dict[str, Any] = {name: getattr(settings, name) for name in cls.__struct_fields__}
        fields |= {"mask": mask, "sample": settings.sample and rows_of(settings.sample)}
        return cls(**fields)

    def read(self) -> Settings:
        fields = msgspec.structs.asdict(self)
        if self.mask is not None:
            size = within("width", self.width, *LIMITS["width"]), within("height", self.height, *LIMITS["height"])
            fields["mask"] = PackedWalls(size, self.mask).unpacked()
        if self.sample is not None:
            fields["sample"] = sample_of_rows(self.sample)
        return Settings(**fields)


class SavedPlane(Strict, frozen=True):
    seed: int
    depth: int
    at: Position
    weights: tuple[int, ...] | str = EVEN


class SavedMoment(Strict, frozen=True):
    phase: str
    step: Count
    part: Count = 0

    @classmethod
    def of(cls, moment: Moment) -> Self:
        step = min(moment.step, PHASE_END)
        return cls(moment.phase.name.lower(), int(step) if moment.part else ceil(step), moment.part)

    def read(self) -> Moment:
        return Moment(phase_named(self.phase), inf if self.step == PHASE_END else self.step, self.part)


class SavedOverlays(Strict, frozen=True):
    all_routes: bool = False
    route: Annotated[int, msgspec.Meta(ge=0, le=10_000)] | None = None
    unfolded: bool = False
    code_panel: bool = msgspec.field(default=False, name="inside")
    no_visited_set: bool = msgspec.field(default=False, name="unshared")


class SavedStop(Strict, frozen=True):
    at: str | SavedMoment
    caption: Annotated[str, msgspec.Meta(max_length=MAX_CAPTION)] = ""
    title: Title = ""
    camera: tuple[Along, Along, Annotated[float, msgspec.Meta(ge=0.01, le=2**20)]] | None = None
    solver: str | None = None
    panel: bool | None = None
    lens: SavedOverlays = SavedOverlays()
    route: str | None = None
    compare: str | None = None
    notes: Annotated[str, msgspec.Meta(max_length=MAX_NOTES)] = ""
    cursor: Position | None = None
    question: bool = False


class SavedMaze(Strict, frozen=True):
    width: Side
    height: Side
    walls: bytes
    costs: bytes | None = None  # of a maze from a file: a byte for each square, in zlib
    outside: bytes | None = None  # packed as walls are

    @classmethod
    def of(cls, walls: PackedWalls, file_maze: Maze | None = None) -> Self:
        costs = zlib.compress(file_maze.costs.tobytes(), 1) if file_maze and file_maze.costs is not None else None
        outside = PackedWalls.of(file_maze.outside).data if file_maze and file_maze.outside is not None else None
        return cls(*walls.size, walls.data, costs, outside)

    @property
    def packed(self) -> PackedWalls:
        return PackedWalls((self.width, self.height), self.walls)

    def read(self) -> Maze:
        outside = None if self.outside is None else self.packed._replace(data=self.outside).unpacked()
        costs = None
        if self.costs is not None:
            costs = np.frombuffer(zlib.decompressobj().decompress(self.costs, self.width * self.height + 1), np.uint8)
            if costs.size != self.width * self.height:
                raise BadInput("the saved show is damaged: it has not one cost for each square")
            costs = costs.reshape(self.height, self.width)
        return Maze(self.packed.unpacked(), costs=costs, outside=outside)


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


class SavedProgress(Strict, frozen=True):
    position: Position
    leg_start: Position
    beacons: Count
    moves: Count
    score: Count
    treasures: Squares
    trail: Moves = ""  # the moves that led to the position
    leg_treasures: Count = 0


class SavedScript(Strict, frozen=True):
    name: Annotated[str, msgspec.Meta(pattern=r"(?i)\A(?!\s)[^,]*\.py\Z", max_length=255)]
    source: Annotated[str, msgspec.Meta(max_length=MAX_SOURCE)]
    runs: tuple[bytes, ...] = ()


class SavedChapter(SavedBoard, frozen=True):
    title: Title
    endless: SavedPlane | None
    solver: str
    compare: str
    drawn: Squares
    erased: Squares
    terrain: Seed | None = None
    painted: tuple[tuple[int, int, Cost], ...] = ()
    walk: Moves | SavedProgress = ""  # of a chapter that is not the present one
    helped: bool = False  # this and `fog` are of the walk
    fog: bool = False
    scripts: tuple[SavedScript, ...] = ()


class Header(msgspec.Struct):
    format: Literal["mazeviz"]
    version: Annotated[int, msgspec.Meta(ge=1)]


class SavedTalk(Header, forbid_unknown_fields=True):
    theme: str
    chapter: Count
    position: SavedMoment
    walk: Moves | SavedProgress  # of the present chapter
    chapters: Annotated[tuple[SavedChapter, ...], msgspec.Meta(min_length=1, max_length=MAX_CHAPTERS)]
