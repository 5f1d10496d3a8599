"""The loop: grow, choose the ends, solve, fade, and on to another kind of maze. Or fly over the endless one."""

import random
from collections.abc import Callable, Mapping
from dataclasses import replace

from mazeviz.app.app import App, Controller
from mazeviz.app.auto_camera import AutoCamera
from mazeviz.app.modes.board_input import CommandHint
from mazeviz.app.modes.flight import Flight
from mazeviz.app.presentation import Presentation
from mazeviz.app.venues import STAGE
from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import STYLES, Settings
from mazeviz.model import edits
from mazeviz.model.chapter import fresh_seed
from mazeviz.model.document import Document
from mazeviz.model.edits import with_origin
from mazeviz.model.moment import BEGINNING, Moment, Phase
from mazeviz.model.talk import Talk
from mazeviz.view.scene import DocumentStatus, Scene

LINGER, FADE = 3.5, 0.5  # seconds at normal speed
LOOP_SPEEDS = {Phase.GROW: 0.7, Phase.SEARCH: 0.6, Phase.TRACE: 0.35}  # of normal speed: nobody is waiting
HEAD_START = 10  # the percentage of a maze that has grown when it fades in, so that the screen is never empty
HEIGHTS = (260, 34, 440, 68, 16, 130)  # in cells, in turn, so that no two mazes in a row look alike
SAMPLE_HEIGHTS = (34, 12, 56, 20)
DEPTHS = (1, 2, 2, 3, 4, 6)
WEIGHTS = ("even", "even", "mixed", "mixed", "long", "rooms", "weave")
STARTS = ((0, 0), (1, 0), (0, 1), (1, 1), (0.5, 0.5), (0.5, 0.5), (0, 0.5), (0.5, 1))  # as shares of the maze


class Autoplay(Controller):
    """The loop plays a scratch copy of the maze on screen, so the document is never touched."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.start = app.chapter.start if "start" in app.pinned_settings else None
        self.goals = app.chapter.goals if "goal" in app.pinned_settings else ()
        self.mazes = 0  # that have been finished
        self.since_solved = self.fade = 0.0
        self.is_starting = False  # whether a new maze has yet to fade in
        self.camera = AutoCamera()
        self.flight: Flight | None = None

    def enter(self) -> None:
        app, moment = self.app, self.app.player.moment
        app.show_scratch_copy(Talk((replace(app.mode.chapter_from_here(), stops=(), title="", walk=None),)))
        app.player.seek(moment)
        self.flight = app.mode.flight()

    def finish(self) -> None:
        """A lone maze gives way to the one on screen, as after New maze. A talk comes back.

        So does a scored walk, if the loop is still flying over its maze.
        """
        app, shown, mode, own = self.app, self.app.session, self.app.mode, self.app.user_session.talk
        chapter, has_score = mode.chapter_from_here(), own.chapter.walk and own.chapter.walk.progress
        is_same_world = chapter.plane and own.chapter.plane and chapter.plane.world == own.chapter.plane.world
        app.release_controller()
        if own.has_stops_or_chapters or (has_score and is_same_world):
            app.mode.resume(app.player.requested)
            return
        if chapter.origin != own.chapter.origin:
            is_work = bool(chapter.user_edits.weights or chapter.user_edits.samples)
            app.edit().open(Document(Talk((chapter,)), is_work=is_work), shown.timeline)
        elif chapter.has_goal and not own.chapter.has_goal:
            app.edit().change(replace(own.chapter, start=chapter.start, goals=chapter.goals))
        app.player.paused = shown.player.paused
        app.player.seek(shown.player.resting_moment)
        app.new_mode()
        app.mode.take_view_of(mode)
        app.mode.resume(app.player.requested)

    def give_way(self) -> None:
        if self.app.user_session.talk.has_stops_or_chapters:
            raise BadInput("The loop is playing. L stops it, and brings your talk back.")
        self.finish()

    def before_saving(self) -> None:
        """Whoever saves during the loop means the maze on screen, unless there is a talk to save."""
        if not self.app.user_session.talk.has_stops_or_chapters:
            self.finish()

    def commands(self) -> Mapping[str, Callable[[], object]]:
        return {"play.loop": self._stop, "play.toggle": self._play_or_pause, "edit.undo": self._go_back}

    def _stop(self) -> None:
        self.finish()
        if self.app.venue is STAGE:  # as after --present --loop
            self.app.hand_to(Presentation(self.app, from_here=True))
        self.app.say("The loop is off.")

    def _play_or_pause(self) -> None:
        was_running, player = self.unattended, self.app.take_playhead()
        if was_running:
            player.pause()
        else:
            player.play()

    def _go_back(self) -> None:
        """End the loop, and go back to the user's own maze."""
        self.app.release_controller()
        self.app.say("The loop is off.")

    @property
    def unattended(self) -> bool:
        return not self.app.player.paused

    @property
    def busy(self) -> bool:
        return self.unattended or self.fade > 0

    def hints(self) -> list[CommandHint]:
        pause = CommandHint("play.toggle", "pause" if self.unattended else "play")
        return [CommandHint("play.loop", "stop the loop"), pause, CommandHint("view.clean", "the board alone")]

    def buttons(self) -> list[CommandHint]:
        return []

    def status(self) -> DocumentStatus:
        return DocumentStatus(self.app.chapter.label, "looping", "L stops the loop.")

    def decorate(self, scene: Scene) -> None:
        scene.fade, scene.unattended = self.fade, self.unattended
        scene.overview &= self.app.mode.camera.is_taken
        if self.unattended:
            scene.cursor = None

    def update(self, seconds: float) -> None:
        player = self.app.player
        seconds *= player.speed
        is_solved = self.unattended and self.app.chapter.has_goal and player.at_end and not self.flight
        self.since_solved = self.since_solved + seconds if is_solved else 0
        fading = 1 if self.since_solved > LINGER or self.is_starting else -1
        self.fade = min(max(self.fade + fading * seconds / FADE, 0), 1)
        if not self.unattended:
            self.camera, self.is_starting = AutoCamera(), False
        elif self.is_starting:
            self._skip_empty_board()
        elif self.flight:
            self.flight.update(seconds)
        elif self.since_solved > LINGER + FADE:
            self._next_maze()
        else:
            self._play(seconds)

    def interrupt(self) -> None:
        if self.flight and self.app.mode.walk.is_active:  # another seed or setting: fly on over that
            self.flight = self.app.mode.flight()
            self.app.player.play()

    def _play(self, seconds: float) -> None:
        app, player, board, camera = self.app, self.app.player, self.app.session.board, self.app.mode.camera
        player.rate = player.speed * LOOP_SPEEDS.get(player.moment.phase, 1)
        if not app.chapter.has_goal and board.maze:
            self._choose_ends(board.maze)
        if player.eased and not camera.is_taken and len(app.timeline.boards) == 1:
            self.camera.update(camera, app.session.board, player.moment, seconds)

    def _next_maze(self) -> None:
        app = self.app
        if app.chapter.settings:
            app.show_scratch_copy(Talk((with_origin(app.chapter, self._varied(app.chapter.settings)),)))
        else:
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
            heights = SAMPLE_HEIGHTS if settings.sample or self.app.chapter.user_solver else HEIGHTS
            height = heights[self.mazes % len(heights)]
            width = round((height + 1) * min(max(area.w / max(area.h, 1), 0.4), 3)) - 1
            settings = replace(settings, width=min(width, settings.max_side), height=height)
        if "style" not in fixed:
            settings = replace(settings, style=random.choice([name for name in STYLES if not STYLES[name].counted]))
        if settings.sample:
            return settings
        weights = settings.weights if "weights" in fixed else random.choice(WEIGHTS)
        # Deep sweeps would leave too few rounds in a small maze, and turn a grain into plain stripes.
        depths = DEPTHS if settings.height > 40 and weights == "even" else DEPTHS[:3]
        return replace(settings, depth=settings.depth if "depth" in fixed else random.choice(depths), weights=weights)

    def _choose_ends(self, maze: Maze) -> None:
        """First a start, then the square farthest from it."""
        chapter, history = self.app.chapter, self.app.session.board.history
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
        if self.app.edit(loop_goes_on=True).change(chapter, undoable=False):
            self.app.player.play()


def opposite_corner(square: Position, size: tuple[int, int]) -> Position:
    return 0 if 2 * square[0] > size[0] else size[0] - 1, 0 if 2 * square[1] > size[1] else size[1] - 1
