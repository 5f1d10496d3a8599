"""What all modes share: a camera, a cursor, the overlays on a search, and perhaps a walker."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from math import floor
from typing import NamedTuple

import numpy as np

from mazeviz.app.modes.tools import GOAL, Tool
from mazeviz.engine.arrays import Position
from mazeviz.model.board import Board
from mazeviz.model.chapter import Chapter
from mazeviz.model.jobs import Computation
from mazeviz.model.moment import END, MAZE_READY, Moment, Phase
from mazeviz.model.player import Player
from mazeviz.model.session import Session
from mazeviz.model.stop import Overlays
from mazeviz.model.timeline import Timeline
from mazeviz.model.walker import Walker
from mazeviz.view.camera import Camera
from mazeviz.view.graphics.canvas import Point
from mazeviz.view.layers.paths import BURST_SECONDS, REWARD_SECONDS
from mazeviz.view.layout import Look
from mazeviz.view.phases import PHASES
from mazeviz.view.scene import Scene
from mazeviz.view.widgets.basic import ARROWS

UNFOLD_SECONDS = 1.8
AT_ONCE = 1000  # seconds, by when any easing is over
WALKING_KEYS = {
    **{key: f"walk.{key.lower()}" for key in ARROWS},
    **{f"Shift+{key}": f"run.{key.lower()}" for key in ARROWS},
    "Enter": "walk.answer",
}

Drag = Callable[[Point], object]  # is given each position of the mouse


class CommandHint(NamedTuple):
    """A command to offer at the foot of the window, as a hint or a button."""

    command: str
    label: str
    keys: str = ""  # if not the command's own first key


WALK, RUN = CommandHint("", "walk", "Arrows"), CommandHint("", "run", "Shift+Arrows")


class Mode:
    """A mode reads the session's timeline, and changes the document only through the session."""

    tab = "Maze"

    def __init__(self, session: Session, camera: Camera) -> None:
        self.session, self.camera = session, camera
        self.camera_taken = False  # by the user, from a controller
        self.overlays = Overlays()
        self.unfolding = 0.0  # how far the tree has left the maze
        self.tool: Tool = GOAL
        self.walker: Walker | None = None
        self.walking = False  # whether the walker has the arrows
        self.fog = False
        self._cursors: dict[
            bool, Position | None
        ] = {}  # by `is_maze_ready`: the search does not inherit a pointed cell

    @property
    def chapter(self) -> Chapter:
        return self.session.chapter

    @property
    def player(self) -> Player:
        return self.session.player

    @property
    def timeline(self) -> Timeline:
        return self.session.timeline

    @property
    def board(self) -> Board:
        return self.session.board

    @property
    def is_maze_ready(self) -> bool:
        """Whether the playhead has passed the making of the maze."""
        return self.player.moment.phase >= Phase.GOAL

    @property
    def cursor(self) -> Position | None:
        """None until the user points."""
        cursor = self._cursors.get(self.is_maze_ready)
        return cursor and self.chapter.nearest(cursor)

    @cursor.setter
    def cursor(self, square: Position | None) -> None:
        self._cursors[self.is_maze_ready] = square

    def hide_cursor(self) -> None:
        self._cursors.clear()

    def pointed_square(self) -> Position:
        """Where the cursor is, or would come out."""
        x, y, _ = self.camera.target
        return self.cursor or self.chapter.nearest((floor(x), floor(y)))

    # What each kind of mode decides for itself.

    def rewind(self) -> None:
        """Put the playhead where a new maze begins."""
        raise NotImplementedError

    def keys(self) -> Mapping[str, str]:
        """Chords that mean something else here than usual, with the ids of their commands."""
        return WALKING_KEYS if self.walking else {}

    def hints(self) -> list[CommandHint]:
        raise NotImplementedError

    def buttons(self) -> list[CommandHint]:
        """In place of the transport, if there are any. A walk has no timeline."""
        if not self.walking:
            return []
        names = {"walk.fog": "Fog", "walk.hint": "Show the way", "walk.answer": "Show the answer"}
        return [CommandHint(*pair) for pair in names.items()]

    def actions(self) -> list[CommandHint]:
        """The buttons at the right of the timeline."""
        return [CommandHint("maze.new", "New maze")]

    def activate(self) -> None:
        """Enter, or a click, on the cursor's square."""
        raise NotImplementedError

    def start_walk(self) -> None:
        raise NotImplementedError

    def walk(self, heading: Position, *, run: bool = False) -> None:
        raise NotImplementedError

    def save_walk(self) -> None:
        raise NotImplementedError

    def show_way(self) -> None:
        raise NotImplementedError

    def show_answer(self) -> None:
        raise NotImplementedError

    def drag_from(self, pixel: Point) -> Drag | None:
        """What a drag that begins here does to the maze. None lets it pan."""
        return None

    def state(self, *, unattended: bool) -> str:
        """The first words of the window's title."""
        solution, moment = self.board.solution, self.player.moment
        if solution and self.timeline.at_end(moment):
            return "no route" if solution.length is None else f"solved in {solution.length} steps"
        setting_off = moment.phase == Phase.GOAL and (self.chapter.has_goal or unattended) and not self.player.paused
        return PHASES[Phase.SEARCH if setting_off else moment.phase].state

    # The cursor, the camera and the playhead.

    def move_cursor(self, heading: Position, *, far: bool = False) -> None:
        """By cells while the maze grows, and by squares after that."""
        cursor_size = self.timeline.tracks[self.player.moment.phase].cursor_size
        stride = cursor_size * (max(5, round(min(self.camera.area.size) / self.camera.scale / 16)) if far else 1)
        x, y = (at + stride * step for at, step in zip(self.pointed_square(), heading, strict=True))
        if cursor_size > 1:  # the border is no cell
            x, y = np.clip((x, y), 1, np.subtract(self.chapter.size, 2)).tolist()
        self.cursor = square = self.chapter.nearest((x, y))
        self.camera.follow(square)

    def zoom(self, notches: int, about: Point | None = None) -> None:
        """At a pixel; or else at the walker or the cursor, if that is in view."""
        camera, subject = self.camera, None
        if about is None and (subject := self.walker.position if self.walker and self.walking else self.cursor):
            x, y, scale = camera.target
            about = (
                camera.area.centerx + (subject[0] + 0.5 - x) * scale,
                camera.area.centery + (subject[1] + 0.5 - y) * scale,
            )
        in_view = about is not None and camera.area.collidepoint(about)
        camera.zoom(notches, about if about and in_view else camera.area.center)
        if subject and in_view:
            camera.follow(subject)
        self.camera_taken = True

    def fit(self) -> None:
        self.camera.fit()
        self.camera_taken = False

    def take_default_goal(self) -> None:
        if not self.chapter.has_goal and not self.chapter.plane:
            self.session.change(replace(self.chapter, takes_default_goal=True))

    @property
    def walks_to_clicks(self) -> bool:
        """Whether a click moves the walker. Otherwise it acts as Enter does on that square."""
        return self.walking

    def run_towards(self, square: Position) -> None:
        """Walking by mouse: run along whichever axis leads further towards a square, if that way is open."""
        if not self.walker:
            return
        (x, y), course = self.walker.position, self.walker.course
        dx, dy = square[0] - x, square[1] - y
        across, down = (int(np.sign(dx)), 0), (0, int(np.sign(dy)))
        for heading in (across, down) if abs(dx) >= abs(dy) else (down, across):
            if any(heading) and course.is_floor((x + heading[0], y + heading[1])):
                self.walk(heading, run=abs(dx) + abs(dy) > 1)
                break

    def replay_search(self) -> None:
        self.pause_walk()
        self.player.paused = False
        self.player.seek(MAZE_READY)

    def set_fog(self, fog: bool) -> None:
        self.fog = fog
        self.save_walk()

    def note_help(self) -> None:
        """The walker has been shown the way, or a part of it."""
        if self.walker and not self.walker.course.helped:
            self.walker.course.helped = True
            self.save_walk()

    def pause_walk(self) -> None:
        """Hand the arrows back to the cursor. The walker stays where it is."""
        self.walking = False

    def escape(self) -> bool:
        """Put away the innermost thing that is in use. Gives whether there was one."""
        plain = Overlays(code_panel=self.overlays.code_panel)
        if self.walking:
            self.pause_walk()
        elif self.tool is not GOAL:
            self.tool = GOAL
        elif self.shown_overlays != plain:
            self.overlays = plain
        else:
            return False
        return True

    # Time and drawing.

    @property
    def shown_overlays(self) -> Overlays:
        """Those of the user's overlays that apply to where the playhead is, or is heading."""
        overlays, player, answer = self.overlays, self.player, self.board.answer
        phase = (player.play_until if player.play_until and player.play_until != END else player.requested).phase
        if not (self.chapter.counts_routes and phase == Phase.TRACE):
            overlays = replace(overlays, all_routes=False, route=None)
        if overlays.route is not None and not (answer and overlays.route < len(answer.routes)):
            overlays = replace(overlays, route=None)
        if phase < Phase.GOAL or self.walking:
            overlays = replace(overlays, unfolded=False, no_visited_set=False)
        return overlays

    @property
    def unfolds(self) -> bool:
        """Whether the tree should be out of the maze by now."""
        if not (self.overlays.unfolded and self.shown_overlays.unfolded and self.player.moment.phase >= Phase.SEARCH):
            return False
        return all(board.answer and board.answer.diagram.done for board in self.timeline.boards)

    def wanted_work(self) -> list[Computation | None]:
        """What the engine should work out beside the timeline."""
        return [self.walker.hint if self.walker else None, *overlay_work(self.timeline, self.shown_overlays)]

    def update(self, seconds: float, idle: float) -> None:
        """`idle` is the time since the user last did anything."""
        motion = seconds if self.player.eased else AT_ONCE
        if self.walker:
            stepping = self.walker.lag > 0 and not self.walker.is_steered
            self.walker.update(motion)
            if stepping:
                self.follow_walker(self.walker)
        self.unfolding = min(max(self.unfolding + motion / UNFOLD_SECONDS * (1 if self.unfolds else -1), 0), 1)
        self.camera.update(motion)

    def follow_walker(self, walker: Walker) -> None:
        self.camera.follow(walker.drawn_at)

    @property
    def moving(self) -> bool:
        """Whether anything but the playhead moves."""
        walker_moves = self.walker and (self.walker.lag or self.walker.since_arrival < BURST_SECONDS)
        tree_moves = self.unfolding != (1 if self.unfolds else 0)
        return bool(walker_moves or tree_moves or self.camera.moving or self.player.since_arrival < REWARD_SECONDS)

    @property
    def paused(self) -> bool:
        """Waiting at the end, or for the walker, is no pause."""
        return self.player.paused and not (self.walking or self.timeline.at_end(self.player.moment))

    def scene(self, look: Look) -> Scene:
        return Scene(
            self.timeline,
            self.player.moment,
            look,
            self.camera,
            self.shown_overlays,
            paused=self.paused,
            stops=[stop.at for stop in self.chapter.stops if isinstance(stop.at, Moment)],
            cursor=None if self.walking else self.cursor,
            tool=self.tool.id,
            walker=self.walker,
            on_foot=self.walker if self.walking else None,
            in_fog=self.fog and self.walking,
            has_timeline=not self.walking,
            overview=not look.clean,
            unfolding=self.unfolding,
            since_arrival=self.player.since_arrival,
        )


def overlay_work(timeline: Timeline, overlays: Overlays) -> Iterator[Computation]:
    """What the engine must work out before these overlays can be drawn."""
    for board in timeline.boards:
        if board.answer and board.search and board.search.steps:
            if overlays.all_routes:
                yield board.answer.shares
            if overlays.unfolded:
                yield board.answer.diagram
            if overlays.no_visited_set and timeline.chapter.counts_routes:
                yield board.answer.branch_counts
