"""All that the renderer is told: the same scene always gives the same picture."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import inf
from typing import NamedTuple

from mazeviz.engine.arrays import Position
from mazeviz.model.board import Board
from mazeviz.model.explorer import Explorer
from mazeviz.model.moment import Moment, Phase
from mazeviz.model.stop import Overlays
from mazeviz.model.timeline import Timeline
from mazeviz.model.tracks.track import Track
from mazeviz.model.walker import Walker
from mazeviz.view.camera import Camera
from mazeviz.view.layout import Look


class Hint(NamedTuple):
    keys: str
    label: str
    chord: str = ""  # the key that a click on the hint stands for


class Control(NamedTuple):
    label: str
    value: str
    focused: bool
    typing: bool
    error: str


class Picker(NamedTuple):
    cell: Position
    tiles: tuple[int, ...]
    chosen: int  # one of the tiles


class Card(NamedTuple):
    """In place of the board: a title and some lines, or else one of the story's figures."""

    title: str = ""
    lines: str = ""
    figure: str = ""


class Entry(NamedTuple):
    label: str
    aside: str = ""
    heading: bool = False


class Listing(NamedTuple):
    """Over the board: a line to type in, some entries to choose from, or both."""

    title: str
    typed: str | None
    entries: Sequence[Entry] = ()
    chosen: int = 0
    note: str = ""


class KeysPage(NamedTuple):
    groups: dict[str, list[Hint]]  # by heading
    number: int


@dataclass
class Scene:
    timeline: Timeline
    moment: Moment
    look: Look = field(default_factory=Look)
    camera: Camera = field(default_factory=Camera)
    overlays: Overlays = field(default_factory=Overlays)
    index: int = 0  # of the board that is being drawn
    status: str = ""
    caption: str = ""  # in place of the step's own
    stops: Sequence[Moment] = ()
    hints: Sequence[Hint] = ()  # none in a film or a picture, which then shows nothing to click
    cursor: Position | None = None
    tool: str = "goal"
    walker: Walker | None = None
    explorer: Explorer | None = None
    fog: bool = False
    walking: bool = False  # if not, the walker's trail lies under the search
    overview: bool = False
    card: Card | None = None
    cells: Sequence[Position] = ()  # that the caption speaks of
    chapter_title: str = ""
    listing: Listing | None = None
    picker: Picker | None = None
    controls: Sequence[Control] = ()  # if any, the panel shows them
    keys: KeysPage | None = None
    message: str = ""
    progress: tuple[str, float] | None = None
    fade: float = 0
    unfolding: float = 0  # how far the tree has left the maze
    since_arrival: float = inf  # seconds since the route, or the walker, reached its end
    unattended: bool = False  # if so, nothing asks for anything

    @property
    def board(self) -> Board:
        return self.timeline.boards[self.index]

    @property
    def track(self) -> Track:
        return self.board.tracks[self.moment.phase]

    @property
    def in_fog(self) -> bool:
        """Whether all that has not been seen on foot is hidden."""
        return self.fog and self.walking

    @property
    def pointed(self) -> Position | None:
        """The square of the board's maze that the cursor is on."""
        maze, (left, top) = self.board.maze, self.board.corner
        square = self.cursor and (self.cursor[0] - left, self.cursor[1] - top)
        return square if square and maze and maze.holds(square) else None

    def named(self, square: Sequence[int]) -> str:
        """A square of the board's maze, as the user knows it."""
        return f"{square[0] + self.board.corner[0]}, {square[1] + self.board.corner[1]}"

    @property
    def all_routes(self) -> bool:
        return self.overlays.all_routes and self.moment.phase == Phase.TRACE

    @property
    def side_by_side(self) -> bool:
        """Whether several boards are on screen. Solvers share one until it is time to race."""
        comparison = self.timeline.comparison
        return bool(comparison and (not comparison.one_maze or self.moment.phase >= Phase.GOAL))

    @property
    def chosen(self) -> int:
        """The board that the panel speaks of: in a race, that of the show's own solver."""
        return self.timeline.chosen

    def of_board(self, index: int, camera: Camera) -> "Scene":
        """For drawing one of several."""
        return replace(self, index=index, moment=self.timeline.on_board(index, self.moment), camera=camera)

    def still(self) -> "Scene":
        """For a picture to keep, with nothing to click and nothing that passes."""
        return replace(self, hints=(), cursor=None, message="", progress=None, picker=None, listing=None)
