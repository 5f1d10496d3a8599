"""All that the renderer is told: the same scene always gives the same picture."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from typing import NamedTuple

from pygame import Rect

from mazeviz.engine.arrays import Position
from mazeviz.model.beacon_course import BeaconCourse
from mazeviz.model.board import Board
from mazeviz.model.daily import DayScore
from mazeviz.model.moment import Moment, Phase
from mazeviz.model.question import Question
from mazeviz.model.stop import Overlays
from mazeviz.model.timeline import Timeline
from mazeviz.model.tracks.growth import GrowthTrack
from mazeviz.model.tracks.track import Track
from mazeviz.model.walk import WalkResults
from mazeviz.model.walker import MazeCourse, Walker
from mazeviz.view.camera import Camera
from mazeviz.view.graphics.canvas import Point
from mazeviz.view.layout import Look
from mazeviz.view.widgets.basic import Row, Stack
from mazeviz.view.widgets.dialog import Dialog


class Card(NamedTuple):
    """In place of the board: a title and some lines, or else one of the story's figures."""

    title: str = ""
    lines: str = ""
    figure: str = ""
    over_board: bool = False  # if so, the board shows dimly behind the title


class DocumentStatus(NamedTuple):
    name: str
    state: str  # such as "saved" or "edited"
    tooltip: str
    is_warning: bool = False


class TaskProgress(NamedTuple):
    label: str
    share: float


class Tooltip(NamedTuple):
    text: str
    control: Rect
    pointer: Point


@dataclass(frozen=True)
class Controls:
    """What the window has and a recording has not: things to click, and things that pass."""

    menu_bar: Row
    document: DocumentStatus
    tabs: Row
    transport: Row  # left of the timeline
    actions: Row  # right of it
    hints: Row
    in_use: Stack  # for the foot of the panel: the tool and the route rule, unless they are the usual ones
    beside_code: Row  # in the panel's heading, while it has the user's code
    dialogs: Sequence[Dialog] = ()
    message: str = ""
    progress: TaskProgress | None = None
    stage_buttons: Row | None = None  # during a talk, for a moment after the mouse has moved
    tooltip: Tooltip | None = None
    pointer: Point | None = None
    is_still: bool = False  # whether nothing moves or is being worked out, behind the dialogs
    message_is_warning: bool = False


@dataclass
class Scene:
    timeline: Timeline
    moment: Moment
    look: Look = field(default_factory=Look)
    camera: Camera = field(default_factory=Camera)
    overlays: Overlays = field(default_factory=Overlays)
    index: int = 0  # of the board that is being drawn
    paused: bool = False
    speed: float = 1  # seconds of the show for each real one
    caption: str = ""  # in place of the step's own
    stops: Sequence[Moment] = ()  # to mark on the timeline
    cursor: Position | None = None
    cursor_is_idle: bool = False  # it only suggests a goal, or the mouse has left it behind
    tool: str = "goal"
    walker: Walker | None = None  # whose trail lies on the maze
    on_foot: Walker | None = None  # the same walker, while it has the arrows
    in_fog: bool = False  # if so, all that has not been seen on foot is hidden
    has_timeline: bool = True
    overview: bool = False
    card: Card | None = None
    cells: Sequence[Position] = ()  # that the caption speaks of
    question: Question | None = None  # that the stop asks, or answers
    stop_cursor: Position | None = None  # the square that the stop was made to inspect
    fade: float = 0
    unfolding: float = 0  # how far the tree has left the maze
    since_arrival: float = inf  # seconds since the route reached its end
    unattended: bool = False  # if so, nothing asks for anything
    results: WalkResults | None = None  # of a walk that has ended
    week: Sequence[DayScore] = ()  # of the daily run
    is_practice: bool = False  # whether that run is not the day's first
    page: int | None = None  # of a handout, whose number takes the timeline's place
    spot: Point | None = None  # where the presenter points, as shares of the frame
    scrolled: Mapping[str, int] = field(default_factory=dict)  # the top row of each listing that the user has scrolled
    controls: Controls | None = None

    @property
    def is_asking(self) -> bool:
        """Whether the room is being asked, so that nothing may tell what comes next or how well anything did."""
        return bool(self.question and not self.question.outcome)

    @property
    def maze_course(self) -> MazeCourse | None:
        """What the walker has met, in a finite maze."""
        return self.walker.course if self.walker and isinstance(self.walker.course, MazeCourse) else None

    @property
    def beacon_course(self) -> BeaconCourse | None:
        """What the walker has met, on the endless maze."""
        return self.walker.course if self.walker and isinstance(self.walker.course, BeaconCourse) else None

    @property
    def board(self) -> Board:
        return self.timeline.boards[self.index]

    @property
    def track(self) -> Track:
        return self.board.tracks[self.moment.phase]

    @property
    def growth(self) -> GrowthTrack | None:
        """The board's, until its maze is finished."""
        return self.board.growth if self.moment.phase < Phase.GOAL else None

    @property
    def has_finished(self) -> bool:
        """Whether the board's search and route have been played to their end."""
        trace, search = self.board.trace, self.board.search
        if not (search and trace and trace.complete):
            return False
        return self.moment >= (
            Moment(trace.phase, trace.length) if trace.length else Moment(search.phase, search.length)
        )

    @property
    def is_stepping(self) -> bool:
        """Whether the user has paused at the desk, to look closely. A room should not see an answer too soon."""
        return self.paused and self.look.metrics.for_pointing and not (self.on_foot or self.question)

    @property
    def invites_pointing(self) -> bool:
        """Whether the panel may ask for the mouse: not on stage, in the loop, or in anything that is exported."""
        return self.look.controls and self.look.metrics.for_pointing and not self.unattended

    @property
    def shows_user_code(self) -> bool:
        """Whether the panel is about the user's own search, or will be once the maze has grown."""
        if not self.timeline.boards[self.timeline.chosen].chapter.user_solver or self.on_foot or self.results:
            return False
        return self.overlays.code_panel or (self.board.has_timeline and not self.timeline.comparison)

    @property
    def shows_code(self) -> bool:
        if self.shows_user_code and not self.growth:
            return not self.is_asking  # its variables and its verdict would tell
        return self.overlays.code_panel

    @property
    def has_wide_panel(self) -> bool:
        """It stays so for as long as the solver is the user's, so that the board does not jump."""
        if self.timeline.chapter.user_solver and not self.timeline.comparison:
            return True
        return self.overlays.code_panel and not self.growth

    @property
    def pointed(self) -> Position | None:
        """The square of the board's maze that the cursor is on."""
        maze, (left, top) = self.board.maze, self.board.corner
        square = self.cursor and (self.cursor[0] - left, self.cursor[1] - top)
        return square if square and maze and maze.holds(square) and not self.is_asking else None

    @property
    def inspected(self) -> Position | None:
        """The square to explain: the one that a part of a step of growth has reached, or else the one pointed at."""
        is_panel_taken = self.shows_code or self.results or self.side_by_side or self.on_foot
        if is_panel_taken or self.is_asking or not self.look.panel or self.look.clean or self.in_fog or self.unfolding:
            return None
        if reached := self.timeline.part_at(self.moment):
            return reached if self.moment.phase == Phase.GROW else None
        return None if self.cursor_is_idle else self.cursor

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

    def of_board(self, index: int, camera: Camera) -> "Scene":
        """For drawing one of several."""
        return replace(self, index=index, moment=self.timeline.on_board(index, self.moment), camera=camera)

    def still(self) -> "Scene":
        """For a picture to keep, with nothing to click and nothing that passes."""
        return replace(self, look=replace(self.look, controls=False), controls=None, cursor=self.stop_cursor)
