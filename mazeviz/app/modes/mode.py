"""What all modes share: a camera, a cursor, a walk, and the overlays on a search."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import inf

from mazeviz.app.modes.board_input import BoardInput, CommandHint
from mazeviz.app.modes.cursor import Cursor
from mazeviz.app.modes.flight import Flight
from mazeviz.app.modes.tools import GOAL, Tool
from mazeviz.app.modes.walking import Walking
from mazeviz.engine.arrays import Position
from mazeviz.model.chapter import Chapter
from mazeviz.model.editor import Editor
from mazeviz.model.jobs import Computation
from mazeviz.model.moment import END, MAZE_READY, Moment, Phase
from mazeviz.model.session import Session
from mazeviz.model.stop import Overlays
from mazeviz.model.timeline import Timeline
from mazeviz.model.tracks.growth import GrowthTrack
from mazeviz.view.camera import Camera
from mazeviz.view.layers.paths import REWARD_SECONDS
from mazeviz.view.layout import Look
from mazeviz.view.phases import PHASES
from mazeviz.view.scene import Scene

UNFOLD_SECONDS = 1.8

Edit = Callable[..., Editor]  # `App.edit`


class Mode(BoardInput):
    """A mode reads the session's timeline, and changes the document only through `edit`."""

    tab = "Maze"
    walk: Walking

    def __init__(self, session: Session, edit: Edit, camera: Camera) -> None:
        self.session, self.player, self.edit, self.camera = session, session.player, edit, camera
        self.cursor = Cursor(session, camera)
        self.tool: Tool = GOAL
        self.overlays = Overlays()
        self._scrolled: dict[str, tuple[Moment, int]] = {}  # each listing's top row, until the playhead moves
        self.unfolding = 0.0  # how far the tree has left the maze

    @property
    def active(self) -> BoardInput:
        """The walk or else this mode: whichever has the arrows and the mouse."""
        return self.walk if self.walk.is_active else self

    @property
    def growth_on_screen(self) -> GrowthTrack | None:
        """While one maze grows by one rule. A click then offers a pick."""
        track = self.session.timeline.tracks[self.player.moment.phase]
        return track if isinstance(track, GrowthTrack) else None

    # What each kind of mode decides for itself.

    def rewind(self) -> None:
        """Put the playhead where a new maze begins."""
        raise NotImplementedError

    def resume(self, moment: Moment) -> None:
        """Go on from where another mode was, with this maze."""
        self.player.seek(moment)

    def activate(self) -> None:
        """Enter, or a click, on the cursor's square."""
        raise NotImplementedError

    def context_menu(self) -> tuple[str, ...]:
        """The ids of the commands for the cursor's square. An empty one is a divider."""
        raise NotImplementedError

    def actions(self) -> list[CommandHint]:
        """The buttons at the right of the timeline."""
        return [CommandHint("maze.new", "New maze")]

    def chapter_from_here(self) -> Chapter:
        """A chapter that begins with the ground on screen."""
        return self.session.chapter

    def moment_for_stop(self) -> Moment:
        """The end of a phase stays its end, even if an edit makes the phase longer."""
        timeline, resting = self.session.timeline, self.player.resting_moment
        if self.session.chapter.has_goal and timeline.at_end(resting):
            return END
        if resting.part:
            return resting
        track = timeline.tracks[resting.phase]
        ends_phase = track.complete and resting.current >= track.length and resting.phase != Phase.GOAL
        return Moment(resting.phase, inf if ends_phase else resting.current)

    def flight(self) -> Flight | None:
        """What it does when nobody is there, if that is not to play its timeline."""
        return None

    def fit(self) -> None:
        self.camera.reset()

    # With the cursor in charge.

    def title(self, *, unattended: bool) -> str:
        solution, phase = self.session.board.solution, self.player.moment.phase
        if self.session.board.fault and self.player.at_end:
            return "no answer"
        if solution and self.player.at_end:
            return "no route" if solution.length is None else f"solved in {solution.length} steps"
        plays_on = (self.session.chapter.has_goal or unattended) and not self.player.paused
        setting_off = phase == Phase.GOAL and (plays_on or self.session.board.user_search)
        return PHASES[Phase.SEARCH if setting_off else phase].state

    @property
    def subject(self) -> Position | None:
        return self.cursor.square

    def hover(self, square: Position | None) -> None:
        self.cursor.hover(square)

    def put_away(self) -> bool:
        had_tool, self.tool = self.tool is not GOAL, GOAL
        return had_tool

    def scroll_listing(self, name: str, top: int) -> None:
        self._scrolled[name] = self.player.moment, top

    def take_view_of(self, other: "Mode") -> None:
        """Go on with the camera and the cursor of the mode that this one replaces."""
        vars(self.camera).update(vars(other.camera))
        self.cursor.put(other.cursor.square)

    def take_default_goal(self) -> None:
        if self.session.chapter.lacks_goal and not self.session.chapter.has_goal:
            self.edit(loop_goes_on=True).change(replace(self.session.chapter, takes_default_goal=True))

    def search_to_suggested_goal(self) -> None:
        """Play the search to the faint G, which is under the cursor if there is one."""
        if self.cursor.square and self.tool is GOAL:
            self.activate()
        else:
            self.take_default_goal()
            self.replay_search()

    def start_walk(self) -> None:
        self.take_default_goal()
        self.tool = GOAL
        self.walk.start()

    def replay_search(self) -> None:
        self.walk.pause()
        self.player.play_from(MAZE_READY)

    # Overlays, time and drawing.

    @property
    def shown_overlays(self) -> Overlays:
        """Those of the user's overlays that apply to where the playhead is, or is heading."""
        overlays, player, answer = self.overlays, self.player, self.session.board.answer
        phase = (player.play_until if player.play_until and player.play_until != END else player.requested).phase
        if not (self.session.chapter.counts_routes and phase == Phase.TRACE):
            overlays = replace(overlays, all_routes=False, route=None)
        if overlays.route is not None and not (answer and overlays.route < len(answer.routes)):
            overlays = replace(overlays, route=None)
        if phase < Phase.GOAL or self.walk.is_active:
            overlays = replace(overlays, unfolded=False, no_visited_set=False)
        return overlays

    def hide_overlays(self) -> bool:
        """Hide the overlays on the board. Gives whether there were any."""
        plain = Overlays(code_panel=self.overlays.code_panel)
        if had_any := self.shown_overlays != plain:
            self.overlays = plain
        return had_any

    @property
    def _unfolds(self) -> bool:
        """Whether the tree should be out of the maze by now."""
        if not (self.overlays.unfolded and self.shown_overlays.unfolded and self.player.moment.phase >= Phase.SEARCH):
            return False
        return all(board.answer and board.answer.diagram.done for board in self.session.timeline.boards)

    def wanted_work(self) -> list[Computation | None]:
        """What the engine should work out beside the timeline."""
        return [*self.walk.wanted_work(), *overlay_work(self.session.timeline, self.shown_overlays)]

    def update(self, seconds: float, idle: float) -> None:
        """`idle` is the time since the user last did anything."""
        motion = self.player.motion(seconds)
        self.walk.update(seconds)
        self.unfolding = min(max(self.unfolding + motion / UNFOLD_SECONDS * (1 if self._unfolds else -1), 0), 1)
        self.camera.update(motion)

    @property
    def moving(self) -> bool:
        """Whether anything but the playhead moves."""
        tree_moves = self.unfolding != (1 if self._unfolds else 0)
        return self.walk.moving or tree_moves or self.camera.moving or self.player.since_arrival < REWARD_SECONDS

    @property
    def paused(self) -> bool:
        """Waiting at the end, or for the walker, is no pause."""
        return self.player.paused and not (self.walk.is_active or self.player.at_end)

    def scene(self, look: Look) -> Scene:
        """What to draw, without the walk, which `App` adds."""
        return Scene(
            self.session.timeline,
            self.player.moment,
            look,
            self.camera,
            self.shown_overlays,
            paused=self.paused,
            speed=self.player.rate or self.player.speed,
            stops=[stop.at for stop in self.session.chapter.stops if isinstance(stop.at, Moment)],
            cursor=None if self.cursor.is_idle else self.cursor.square,
            cursor_is_idle=self.cursor.is_idle,
            tool=self.tool.id,
            overview=not look.clean,
            unfolding=self.unfolding,
            since_arrival=self.player.since_arrival,
            scrolled={name: top for name, (moment, top) in self._scrolled.items() if moment == self.player.moment},
        )


def overlay_work(timeline: Timeline, overlays: Overlays) -> Iterator[Computation]:
    """What the engine must work out before these overlays can be drawn."""
    for board in timeline.boards:
        if board.answer and board.search and board.search.steps:
            if overlays.all_routes:
                yield board.answer.shares
            if overlays.unfolded and board.search.knows_parents:
                yield board.answer.diagram
            if overlays.no_visited_set and timeline.chapter.counts_routes:
                yield board.answer.branch_counts
