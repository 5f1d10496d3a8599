"""What it takes to put a track on screen, and the more that it takes for the track of a growth rule."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from mazeviz.engine.arrays import Position
from mazeviz.engine.settings import STYLES
from mazeviz.model.tracks.growth import GrowthTrack
from mazeviz.model.tracks.track import Track
from mazeviz.view.inspector import Explanation
from mazeviz.view.layers.board_context import BoardContext
from mazeviz.view.scene import Scene
from mazeviz.view.widgets.column import Column, draw_code

Shown = TypeVar("Shown", bound=Track)
FINISH_LINES = {"doors": "open doors to sealed regions", "joins": "join the walls that stand free"}


@dataclass(frozen=True)
class TrackView(Generic[Shown]):
    board: Callable[[BoardContext, Shown], None]
    panel: Callable[[Column, Scene, Shown], None]
    caption: Callable[[Scene, Shown], str]


@dataclass(frozen=True)
class GrowthView(TrackView[Shown]):
    """These three are also drawn in later phases, so the scene's moment may lie beyond the track."""

    code_panel: Callable[[Column, Scene, Shown], None]  # the panel's other page, until the maze is finished
    explain: Callable[[Scene, Shown, Position], Explanation | None]  # why a square of a cell is as the rule made it
    marks: Callable[[BoardContext, Shown], None]  # on the board to the end, such as the choices made by hand


def draw_growth_code(
    column: Column, scene: Scene, growth: GrowthTrack, lines: Sequence[str], lit: Collection[int]
) -> None:
    """A rule's pseudo-code, and a line for each finish. During a finish, its own line is lit in place of `lit`."""
    finishes = STYLES[growth.settings.style].finishes
    if scene.track is not growth:
        lit = [len(lines) + finishes.index(scene.moment.phase.name.lower())]
    column.title("Growth")
    draw_code(column, [*lines, *(FINISH_LINES[name] for name in finishes)], lit)
