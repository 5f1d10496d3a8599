"""The loop: grow, choose the ends, solve, fade, and on to another kind of maze. Or fly over the endless one."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from mazeviz.app.app import App, Controller
from mazeviz.app.auto_camera import AutoCamera
from mazeviz.app.modes.endless import EndlessMode
from mazeviz.app.modes.mode import CommandHint
from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import STYLES, Settings
from mazeviz.model import edits
from mazeviz.model.beacon_course import beacon_after
from mazeviz.model.chapter import fresh_seed
from mazeviz.model.document import Document
from mazeviz.model.edits import with_origin
from mazeviz.model.moment import BEGINNING, MAZE_READY, Moment, Phase
from mazeviz.model.player import Script
from mazeviz.model.talk import Talk
from mazeviz.model.walker import Walker
from mazeviz.view.scene import Scene

LINGER, FADE = 3.5, 0.5  # seconds at normal speed
LOOP_SPEEDS = {Phase.GROW: 0.7, Phase.SEARCH: 0.6, Phase.TRACE: 0.35}  # of normal speed: nobody is waiting
HEAD_START = 10  # the percentage of a maze that has grown when it fades in, so that the screen is never empty
HEIGHTS = (260, 34, 440, 68, 16, 130)  # in cells, in turn, so that no two mazes in a row look alike
DEPTHS = (1, 2, 2, 3, 4, 6)
WEIGHTS = ("even", "even", "mixed", "mixed", "long", "rooms", "weave")
STARTS = ((0, 0), (1, 0), (0, 1), (1, 1), (0.5, 0.5), (0.5, 0.5), (0, 0.5), (0.5, 1))  # as shares of the maze

FLIGHT_LEGS = (70, 150, 100, 260)  # squares, in turn
FLIGHT_PAUSES = 1.5, 4.5, 2.2  # seconds: before pulling back, while the ground grows, and on the finished route
FLIGHT_STRIDE, LONGEST_FOLLOW = 16, 9  # moves a second; but at most so many seconds


class Autoplay(Controller):
    """It plays a scratch copy of the maze on screen, so the document is never touched."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.start = app.chapter.start if "start" in app.pinned_settings else None
        self.goals = app.chapter.goals if "goal" in app.pinned_settings else ()
        self.mazes = 0  # that have been finished
        self.since_solved = self.fade = 0.0
        self.is_starting = False  # whether a new maze has yet to fade in
        self.camera = AutoCamera()
        self.flight: Flight | None = None

    def enter(self) -> None:
        app, moment = self.app, self.app.player.moment
        chapter = app.mode.chapter_from_here() if isinstance(app.mode, EndlessMode) else app.chapter
        app.show_scratch_copy(Talk((replace(chapter, stops=(), title="", walk=None),)))
        app.new_mode()
        app.player.seek(moment if not chapter.plane else MAZE_READY)

    def stop(self) -> None:
        """A lone maze gives way to the one on screen, as after New maze. A talk or a scored walk comes back."""
        app, shown, moment = self.app, self.app.session, self.app.player.resting_moment
        mode, own = app.mode, app.user_session.talk
        if own.has_stops_or_chapters or (own.chapter.plane and own.chapter.walk):
            app.release_controller()
            if own.chapter.plane:
                app.mode.start_walk()
            return
        chapter = shown.talk.chapter
        if isinstance(mode, EndlessMode):
            chapter = mode.chapter_from_here()
        if chapter.origin != own.chapter.origin:
            app.user_session.open(Document(Talk((chapter,))), shown.timeline)
        elif chapter.has_goal and not own.chapter.has_goal:
            app.user_session.change(replace(own.chapter, start=chapter.start, goals=chapter.goals))
        app.release_controller()
        if chapter.plane:
            app.mode.start_walk()
            return
        app.player.paused = shown.player.paused
        app.player.seek(moment)
        app.mode.camera, app.mode.camera_taken, app.mode.cursor = mode.camera, mode.camera_taken, mode.cursor

    def before_edit(self) -> None:
        if self.app.user_session.talk.has_stops_or_chapters:
            raise BadInput("The loop is playing. L stops it, and brings your talk back.")
        self.stop()

    @property
    def unattended(self) -> bool:
        return not self.app.player.paused

    @property
    def busy(self) -> bool:
        return self.unattended or self.fade > 0

    def hints(self) -> list[CommandHint]:
        pause = CommandHint("play.toggle", "pause" if self.unattended else "play")
        return [CommandHint("play.loop", "stop the loop"), pause, CommandHint("view.clean", "the board alone")]

    def decorate(self, scene: Scene) -> None:
        scene.fade, scene.unattended = self.fade, self.unattended
        scene.overview &= self.app.mode.camera_taken
        if self.unattended:
            scene.cursor = None

    def update(self, seconds: float) -> None:
        mode, player = self.app.mode, self.app.player
        seconds *= player.speed
        is_solved = self.unattended and mode.chapter.has_goal and mode.timeline.at_end(player.moment)
        self.since_solved = self.since_solved + seconds if is_solved and not mode.chapter.plane else 0
        self.fade = min(
            max(self.fade + seconds / FADE * (1 if self.since_solved > LINGER or self.is_starting else -1), 0), 1
        )
        if not self.unattended:
            self.camera, self.is_starting = AutoCamera(), False
        elif self.is_starting:
            self._skip_empty_board()
        elif isinstance(mode, EndlessMode):
            if not self.flight or self.flight.mode is not mode:
                self.flight = Flight(mode)
            self.flight.update(seconds)
        elif self.since_solved > LINGER + FADE:
            self._next_maze()
        else:
            self._play(seconds)

    def interrupt(self) -> None:
        if isinstance(self.app.mode, EndlessMode) and self.app.mode.walking:  # a new seed: fly on over that
            self.app.mode.pause_walk()
            self.app.player.play()

    def _play(self, seconds: float) -> None:
        mode, player = self.app.mode, self.app.player
        player.rate = player.speed * LOOP_SPEEDS.get(player.moment.phase, 1)
        if not mode.chapter.has_goal and mode.board.maze:
            self._choose_ends(mode.board.maze)
        if player.eased and not mode.camera_taken and len(mode.timeline.boards) == 1:
            self.camera.update(mode.camera, mode.board, player.moment, seconds)

    def _next_maze(self) -> None:
        app = self.app
        if app.chapter.settings:
            app.show_scratch_copy(Talk((with_origin(app.chapter, self._varied(app.chapter.settings)),)))
        app.new_mode()
        app.player.seek(BEGINNING)
        self.mazes, self.since_solved, self.camera, self.is_starting = self.mazes + 1, 0, AutoCamera(), True

    def _skip_empty_board(self) -> None:
        growth = None if self.app.chapter.compare else self.app.session.board.growth
        if not growth:
            self.is_starting = False
            return
        is_complete = growth.complete
        step = next((step for step in range(1, growth.length + 1) if growth.percent_grown(step) >= HEAD_START), 0)
        self.is_starting = not (step or is_complete)
        self.app.player.seek(Moment(Phase.GROW, step))

    def _varied(self, settings: Settings) -> Settings:
        """Whatever the user has fixed stays. A counted style idles too long to be left to chance."""
        fixed, area = self.app.pinned_settings, self.app.mode.camera.area
        settings = replace(settings, seed=fresh_seed(), picks=())
        if not (fixed & {"size", "start", "goal"} or self.app.chapter.compare or settings.shape):
            height = HEIGHTS[self.mazes % len(HEIGHTS)]
            width = round((height + 1) * min(max(area.w / max(area.h, 1), 0.4), 3)) - 1
            settings = replace(settings, width=width, height=height)
        weights = settings.weights if "weights" in fixed else random.choice(WEIGHTS)
        # Deep sweeps would leave too few rounds in a small maze, and turn a grain into plain stripes.
        depths = DEPTHS if settings.height > 40 and weights == "even" else DEPTHS[:3]
        styles = [name for name, style in STYLES.items() if not style.counted]
        depth = settings.depth if "depth" in fixed else random.choice(depths)
        style = settings.style if "style" in fixed else random.choice(styles)
        return replace(settings, depth=depth, style=style, weights=weights)

    def _choose_ends(self, maze: Maze) -> None:
        """First a start, then the square farthest from it."""
        chapter, history = self.app.chapter, self.app.mode.board.history
        if not (start := chapter.start):
            across, down = random.choice(STARTS)
            start = self.start or (round(across * (maze.size[0] - 1)), round(down * (maze.size[1] - 1)))
            chapter = edits.with_marker(chapter, maze, "start", maze.nearest_floor(start))
        elif self.goals:
            chapter = replace(chapter, goals=tuple(dict.fromkeys(map(maze.nearest_floor, self.goals))))
        elif not history:  # this solver spreads no tree before it has a goal
            chapter = edits.with_goal(chapter, maze.nearest_floor(opposite_corner(start, maze.size)))
        elif history.done:
            tree = history.tree
            chapter = edits.with_goal(chapter, tree.position(tree.order[tree.size - 1]) if tree.size else start)
        if self.app.session.change(chapter, undoable=False):
            self.app.player.play()


def opposite_corner(square: Position, size: tuple[int, int]) -> Position:
    return 0 if 2 * square[0] > size[0] else size[0] - 1, 0 if 2 * square[1] > size[1] else size[1] - 1


class Flight:
    """Over the endless maze: pull back while it grows, search, follow the route, and on again. It wins no points."""

    def __init__(self, mode: EndlessMode) -> None:
        self.mode = mode
        mode.pause_walk()
        mode.hide_cursor()
        mode.place_walker(mode.new_walk(mode.walker.position))
        self.seconds = 0.0  # of this frame
        self.script = Script(self._fly())

    def update(self, seconds: float) -> None:
        self.seconds = seconds
        self.script.advance(seconds)

    def land(self) -> None:
        """Begin a course wherever the flight has got to."""
        self.mode.place_walker(self.mode.new_walk(self.mode.walker.position))

    def _fly(self) -> Iterator[float]:
        mode, (before, growing, after) = self.mode, FLIGHT_PAUSES
        for leg in count():
            start = mode.walker.position
            goal = mode.course.beacon = beacon_after(mode.plane, start, leg, FLIGHT_LEGS[leg % len(FLIGHT_LEGS)])
            mode.end_search()
            yield before
            if not mode.camera_taken:
                mode.frame_squares([start, goal], rate=1.1)
            yield growing
            mode.search(start, goal)
            while mode.chapter.goals and not mode.timeline.at_end(mode.player.moment):
                yield 0
            yield after
            route = mode.route()
            mode.end_search()
            mode.player.seek(MAZE_READY)
            yield from self._follow(route if route[:1] == [start] else [start])

    def _follow(self, route: list[Position]) -> Iterator[float]:
        mode, last = self.mode, len(route) - 1
        walker = mode.walker = Walker(mode.course, route[:1])
        walker.is_steered = True
        walker.guide, pace = route, max(FLIGHT_STRIDE, len(route) / LONGEST_FOLLOW)
        self._look_at(route[0])
        yield 0.6
        moves = 0.0
        while moves < last:
            moves = min(moves + pace * self.seconds, last)
            walker.trail = route[: int(moves) + 2]
            walker.lag = walker.moves - moves
            self._look_at(route[min(int(moves + pace / 2), last)])
            yield 0
        walker.guide = []
        walker.celebrate()

    def _look_at(self, square: Position) -> None:
        camera = self.mode.camera
        if not self.mode.camera_taken:
            camera.aim((square[0] + 0.5, square[1] + 0.5), camera.walking_scale, rate=1.8)
