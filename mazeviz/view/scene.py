"""All that the renderer is told: the same scene always gives the same picture."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import inf
from typing import NamedTuple

from mazeviz.engine.arrays import Position
from mazeviz.playback.board import Board
from mazeviz.playback.moment import Moment, Phase
from mazeviz.playback.timeline import Timeline
from mazeviz.playback.tracks.track import Track
from mazeviz.playback.walker import Walker
from mazeviz.view.layout import Look
from mazeviz.view.paint.camera import Camera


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


@dataclass(frozen=True)
class Lens:
    """What the user has asked to see of a show, beyond the usual."""

    all_routes: bool = False
    route: int | None = None  # of all those, the one that is picked out, from 0


@dataclass
class Scene:
    timeline: Timeline
    moment: Moment
    look: Look = field(default_factory=Look)
    camera: Camera = field(default_factory=Camera)
    lens: Lens = field(default_factory=Lens)
    index: int = 0  # of the board that is being drawn
    status: str = ""
    caption: str = ""  # in place of the step's own
    stops: Sequence[Moment] = ()
    hints: Sequence[Hint] = ()  # none in a film or a picture, which then shows nothing to click
    cursor: Position | None = None
    tool: str = "goal"
    walker: Walker | None = None
    walking: bool = False  # if not, the walker's trail lies under the search
    overview: bool = False
    intro: bool = False  # the card of the eight tiles
    picker: Picker | None = None
    controls: Sequence[Control] = ()  # if any, the panel shows them
    keys: dict[str, list[Hint]] | None = None  # the overlay, by heading
    message: str = ""
    progress: tuple[str, float] | None = None
    fade: float = 0
    since_arrival: float = inf  # seconds since the route, or the walker, reached its end
    unattended: bool = False  # if so, nothing asks for anything

    @property
    def board(self) -> Board:
        return self.timeline.boards[self.index]

    @property
    def track(self) -> Track:
        return self.board.tracks[self.moment.phase]

    @property
    def in_fog(self) -> Walker | None:
        """The walker, if all that it has not seen is hidden."""
        return self.walker if self.walker and self.walking and self.walker.in_fog else None

    @property
    def all_routes(self) -> bool:
        return self.lens.all_routes and self.moment.phase == Phase.TRACE

    def still(self) -> "Scene":
        """For a picture to keep, with nothing to click and nothing that passes."""
        return replace(self, hints=(), cursor=None, message="", progress=None, picker=None)
