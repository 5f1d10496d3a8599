"""All that the renderer is told: the same scene always gives the same picture."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mazeviz.engine.arrays import Position
from mazeviz.playback.moment import Moment
from mazeviz.playback.timeline import Timeline
from mazeviz.playback.walker import Walker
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


@dataclass
class Scene:
    timeline: Timeline
    moment: Moment
    look: Look = field(default_factory=Look)
    camera: Camera = field(default_factory=Camera)
    status: str = ""
    caption: str = ""  # in place of the step's own
    stops: Sequence[Moment] = ()
    hints: Sequence[Hint] = ()  # none in a film or a picture, which then shows nothing to click
    cursor: Position | None = None
    tool: str = "goal"
    walker: Walker | None = None
    walking: bool = False  # if not, the walker's trail lies under the search
    fog: bool = False
    all_routes: bool = False
    overview: bool = False
    intro: bool = False  # the card of the eight tiles
    picker: Picker | None = None
    controls: Sequence[Control] = ()  # if any, the panel shows them
    keys: dict[str, list[Hint]] | None = None  # the overlay, by heading
    message: str = ""
    progress: tuple[str, float] | None = None
    fade: float = 0
