"""A stop of a talk: a moment, its words, and what was on screen."""

from dataclasses import dataclass, field
from typing import NamedTuple

from mazeviz.engine.arrays import Position
from mazeviz.model.moment import Moment


@dataclass(frozen=True)
class Overlays:
    """What the user has switched on over a search."""

    all_routes: bool = False
    route: int | None = None  # of all those, the one that is picked out, from 0
    unfolded: bool = False
    code_panel: bool = False  # the code and the frontier, in the panel
    no_visited_set: bool = False  # a chart of the branches that there would be without one


MAX_STOPS = 1000  # in a chapter
MAX_TITLE, MAX_CAPTION, MAX_NOTES = 100, 1000, 2000  # characters


class Shot(NamedTuple):
    """The point of the maze in the middle of the board, and the squares in view from top to bottom."""

    x: float
    y: float
    squares: float


@dataclass(frozen=True)
class View:
    """What was on screen. With no `shot`, the camera takes the whole maze, or the landmark's close-up."""

    overlays: Overlays = field(default_factory=Overlays)
    shot: Shot | None = None
    solver: str | None = None  # None, here and below, leaves the chapter's or the user's own
    panel: bool | None = None
    rule: str | None = None
    compare: str | None = None
    cursor: Position | None = None  # the square that was being inspected

    @property
    def choices(self) -> dict[str, str]:
        """The fields of its chapter that the stop sets for itself."""
        fields = {"solver": self.solver, "rule": self.rule, "compare": self.compare}
        return {name: value for name, value in fields.items() if value is not None}


@dataclass(frozen=True)
class Stop:
    """`at` is a moment, or the name of a landmark, whose moment depends on the maze.

    An empty caption leaves the step's own on screen. With a `title`, the stop is a card, and the caption its lines.
    """

    at: str | Moment
    caption: str = ""
    title: str = ""
    view: View = View()
    notes: str = ""  # for the presenter alone
    question: bool = False  # if so, nothing on screen gives away what the next stop shows
