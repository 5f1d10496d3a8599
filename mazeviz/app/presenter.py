"""The controllers that go through a talk from stop to stop: at the desk, and on stage."""

from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from time import monotonic
from typing import NamedTuple

from mazeviz.app.app import App, Controller
from mazeviz.app.autoplay import Autoplay, Flight
from mazeviz.app.choices import next_level
from mazeviz.app.modes.endless import EndlessMode
from mazeviz.app.modes.mode import overlay_work
from mazeviz.app.modes.tools import GOAL
from mazeviz.model.built_in_talk import built_in_talk, story_for
from mazeviz.model.chapter import Chapter
from mazeviz.model.jobs import Computation
from mazeviz.model.moment import BEGINNING, MAZE_READY, Moment, Phase
from mazeviz.model.placed_stops import (
    OPENING,
    PlacedStop,
    chapter_at,
    filled_in,
    overrides_of,
    placed_stops,
)
from mazeviz.model.stop import Overlays, Stop
from mazeviz.model.timeline import Timeline
from mazeviz.model.tracks.track import Landmark
from mazeviz.view.camera import GENTLE, Camera
from mazeviz.view.graphics.canvas import Point
from mazeviz.view.layout import Look
from mazeviz.view.presenter_view import NOTES_SIZES
from mazeviz.view.renderer import lay_out_and_fit
from mazeviz.view.scene import Card, Scene
from mazeviz.view.tile_rule.figures import FIGURES
from mazeviz.view.widgets.basic import ARROWS

LEG_SECONDS = 1.3  # at the least, so that a single step can be followed from the back of a room
OPENING_SHARE = 0.3  # of growth, at which the maze behind a title begins
WHOLE_CHAPTER = Stop("title"), Stop("end")  # for a chapter with no stops of its own


class Turn(NamedTuple):
    """A request to go to a stop. It waits in a queue until the engine has worked out where the stop is."""

    way: int  # where to look further if the stop has no place in this maze; 0 gives up
    stop: int | None = None  # its index; None is one stop on from wherever the talk is by then
    plays: bool = False  # or else it cuts


class FollowingStop(NamedTuple):
    stop: Stop
    chapter: Chapter  # as that stop shows it


class StopNavigator(Controller):
    """At the desk: a stop's solver, rule and panel are passing, but the user's edits go into the document."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.pending: deque[Turn] = deque()
        self.index: int | None = None  # of the stop that was last gone to
        self.placed: PlacedStop | None = None  # that stop, until the user moves on from it
        self.has_new_picture = False  # since the last stop: another chapter, solver or rule
        self.speaks_on_the_way = False  # whether the stop's words show before it is reached
        self.at_end = False  # whether the last press found no further stop

    @property
    def stops(self) -> tuple[Stop, ...]:
        """Of the chapter on screen. A lone maze has the built-in story."""
        talk = self.app.session.talk
        return talk.chapter.stops or (
            WHOLE_CHAPTER if talk.has_stops_or_chapters or talk.chapter.plane else story_for(talk.chapter)
        )

    @property
    def stop(self) -> Stop | None:
        """The one that the playhead is on, or heading for."""
        return self.stops[self.placed.index] if self.placed and self.placed.index < len(self.stops) else None

    @property
    def busy(self) -> bool:
        return bool(self.pending)

    @property
    def in_close_up(self) -> bool:
        return bool(self.placed and self.placed.landmark.close_up)

    def turn(self, way: int) -> None:
        self.pending.append(Turn(way))
        self.update(0)

    def go_to(self, chapter: int, index: int, way: int = 1, *, plays: bool = False) -> None:
        self.pending.clear()
        self._open_chapter(chapter)
        self.pending.append(Turn(way, index, plays))
        self.update(0)

    def interrupt(self) -> None:
        self.pending.clear()
        self.placed = None

    def before_edit(self) -> None:
        self.placed = None

    def update(self, seconds: float) -> None:
        while self.pending and self._is_ready_for(self.pending[0]):
            turn = self.pending.popleft()
            rest = self._next_from_here(turn.way) if turn.stop is None else self._try_stop(turn, turn.stop)
            if rest:
                self.pending.appendleft(rest)

    def _is_ready_for(self, turn: Turn) -> bool:
        """A title card does not wait for the engine."""
        is_title = turn.stop == 0 and self.stops[0].at in ("title", OPENING) and "$" not in self.stops[0].caption
        return is_title or self.app.timeline.complete or bool(self.app.chapter.plane)

    def _next_from_here(self, way: int) -> Turn:
        """Forward during play cuts to the stop that is being played to."""
        player = self.app.player
        is_on_its_way = player.playing and not (self.app.chapter.plane or (self.stop and self.stop.title))
        if self.placed and way > 0 and is_on_its_way:
            return Turn(way, self.placed.index)
        if self.placed:
            return Turn(way, self.placed.index + way, plays=way > 0)
        return self._next_after_wandering(way)

    def _next_after_wandering(self, way: int) -> Turn:
        """The stop next to the playhead."""
        player, placed = self.app.player, placed_stops(self.app.timeline, self.stops)
        if way < 0:
            return Turn(way, max((stop.index for stop in placed if stop.moment < player.resting_moment), default=-1))
        if player.resting_moment == self.app.timeline.beginning:
            return Turn(way, 0, plays=not player.playing)
        ahead = [stop.index for stop in placed if stop.moment > player.resting_moment]
        behind = [stop.index for stop in placed if stop.moment <= player.resting_moment]
        return Turn(way, min(ahead, default=max(behind, default=-1) + 1), plays=not player.playing)

    def _try_stop(self, turn: Turn, index: int) -> Turn | None:
        """Gives what is left to do, if the stop cannot be shown yet."""
        if not 0 <= index < len(self.stops):
            return self._leave_chapter(turn.way)
        if self._apply_choices(self.stops[index]):
            return turn
        placed = next((stop for stop in placed_stops(self.app.timeline, self.stops) if stop.index == index), None)
        if not placed:
            return turn._replace(stop=index + turn.way) if turn.way else None
        self._show(placed, plays=turn.plays)
        return None

    def _apply_choices(self, stop: Stop) -> bool:
        """Put the stop's solver, rule and comparison on screen. Gives whether the engine has more to work out."""
        app, before = self.app, self.app.chapter
        app.session.override(**overrides_of(stop, app.session.talk.chapter))
        after = app.chapter
        if after.compare != before.compare:
            app.new_mode()
        if (after.solver, after.rule, after.compare) != (before.solver, before.rule, before.compare):
            comparison = app.timeline.comparison  # the room should see the other search, or other mazes, run
            restart = BEGINNING if comparison and not comparison.one_maze else MAZE_READY._replace(step=0)
            app.player.hold(min(app.player.requested, restart))
            self.has_new_picture = True
        return not self._is_ready_for(Turn(0, self.stops.index(stop)))

    def _leave_chapter(self, way: int) -> Turn | None:
        talk = self.app.session.talk
        if not way or not 0 <= talk.index + way < len(talk.chapters):
            self.at_end = way > 0
            if self.at_end:
                self.app.say(
                    "That was the last stop." + (" Shift+Esc stops presenting." if self.app.look.present else "")
                )
            return None
        self._open_chapter(talk.index + way)
        return Turn(way, 0, plays=True) if way > 0 else Turn(way, len(self.stops) - 1)

    def _open_chapter(self, index: int) -> None:
        app = self.app
        if index != app.session.talk.index:
            chapter = app.session.talk.chapters[index]
            app.session.turn_to(index, **overrides_of((chapter.stops or WHOLE_CHAPTER)[0], chapter))
            app.new_mode()
            is_race = app.timeline.comparison and app.timeline.comparison.one_maze  # its growth is no part of that
            app.player.hold(MAZE_READY._replace(step=0) if is_race else app.timeline.beginning)
            self.index = self.placed = None
            self.has_new_picture = True

    def _show(self, placed: PlacedStop, *, plays: bool) -> None:
        mode, player, stop = self.app.mode, self.app.player, placed.stop
        self.index, self.placed, self.at_end = placed.index, placed, False
        self.panel = stop.view.panel
        self.speaks_on_the_way = bool(self.has_new_picture or placed.landmark.close_up or stop.title)
        self.has_new_picture = False
        mode.pause_walk()
        mode.hide_cursor()
        mode.tool, mode.overlays = GOAL, stop.view.overlays
        if stop.at == OPENING and mode.board.growth:
            player.hold(Moment(Phase.GROW, round(OPENING_SHARE * mode.board.growth.estimated_length)))
            player.play(placed.moment)
        elif plays and not stop.title and placed.moment > player.resting_moment and not placed.moment.part:
            player.play(placed.moment, LEG_SECONDS)
        else:
            player.hold(placed.moment)
        if stop.view.overlays.route is not None and mode.board.answer:
            mode.board.answer.list_routes(stop.view.overlays.route + 1)
        is_users_own = isinstance(stop.at, Moment)
        if not mode.chapter.plane and (is_users_own or (player.eased and not mode.camera_taken)):
            mode.camera_taken = False
            aim_at(placed, mode.camera)

    def decorate(self, scene: Scene) -> None:
        """A stop's words appear once it is reached, or on the way if there is something new to explain."""
        stop, placed, player = self.stop, self.placed, self.app.player
        if not stop or not placed:
            return
        built_in = [each for each in self.stops if isinstance(each.at, str)]  # the user's own need no placing
        scene.stops = [each.moment for each in placed_stops(scene.timeline, built_in)]
        scene.stops += [each.at for each in self.stops if isinstance(each.at, Moment)]
        scene.overview &= self.app.mode.camera_taken
        scene.cursor = self.app.mode.cursor
        if not player.playing or self.speaks_on_the_way or scene.timeline.chapter.plane:
            add_words(scene, stop, placed.landmark)
        if player.play_until:
            scene.cells = ()


def aim_at(placed: PlacedStop, camera: Camera) -> None:
    if placed.stop.view.shot:
        camera.take(placed.stop.view.shot)
    elif placed.landmark.close_up:
        camera.close_up(*placed.landmark.close_up)
    else:
        camera.fit(GENTLE)


def add_words(scene: Scene, stop: Stop, landmark: Landmark) -> None:
    scene.caption, scene.cells = filled_in(stop.caption, scene.timeline), landmark.cells
    if stop.title:
        scene.card = Card(filled_in(stop.title, scene.timeline), scene.caption, over_board=stop.at == OPENING)
        scene.look = replace(scene.look, clean=True) if scene.card.over_board and scene.look.present else scene.look
    elif landmark.name in FIGURES:
        scene.card = Card(figure=landmark.name)


def scene_at_stop(timeline: Timeline, stop: Stop, look: Look, size: tuple[int, int]) -> Scene | None:
    """A stop at rest, for a preview. None if it has no place on this timeline."""
    if not (places := placed_stops(timeline, [stop])):
        return None
    placed, overlays = places[0], stop.view.overlays
    look = replace(look, panel=bool(stop.view.panel or overlays.code_panel))
    scene = Scene(timeline, timeline.clamp(placed.moment), look, overlays=overlays, paused=True)
    scene.unfolding = 1 if overlays.unfolded else 0
    add_words(scene, stop, placed.landmark)
    lay_out_and_fit(size, scene)
    aim_at(placed, scene.camera)
    scene.camera.view = scene.camera.target
    return scene.still()


STAGE_KEYS = {
    **dict.fromkeys(("Right", "Down", "PageDown"), "talk.next"),
    **dict.fromkeys(("Left", "Up", "PageUp"), "talk.previous"),
    **{f"Shift+{key}": f"cursor.{key.lower()}" for key in ARROWS},
    "Home": "talk.first",
    "End": "talk.last",
}


class Presentation(StopNavigator):
    """In front of a room: all happens to a scratch copy, and the next click puts back whatever was tried."""

    def __init__(self, app: App, *, from_here: bool = False) -> None:
        super().__init__(app)
        earlier, moment = app.controller, app.player.resting_moment
        self.from_here = from_here
        self.first_stop = earlier.placed if from_here and isinstance(earlier, StopNavigator) else None
        talk = (
            app.user_session.talk
            if app.user_session.talk.has_stops_or_chapters
            else built_in_talk(app.user_session.talk.chapter)
        )
        self.talk = talk if from_here else replace(talk, index=0)
        self.began = monotonic()
        # For the presenter's window:
        self.notes_size: float = 24
        self.swapped = False  # whether the two windows have changed displays
        self.spot: Point | None = None  # where it is pointed at, as shares of the frame
        self.has_notes_window = False
        self.moment = moment if from_here else BEGINNING  # of the last stop, to go on from after something was tried
        self.flight: Flight | None = None
        self.panel, self.was_fullscreen = False, app.fullscreen

    def enter(self) -> None:
        app, from_here = self.app, self.from_here
        app.look, app.fullscreen = replace(app.look, present=True), True
        app.dialogs.close_all()
        app.show_scratch_copy(self.talk)
        app.new_mode()
        app.mode.overlays = Overlays()
        app.player.hold(self.moment if from_here else app.timeline.beginning)
        first = self.stops[0]
        if self.first_stop:
            self.go_to(self.talk.index, self.first_stop.index)
        elif not from_here and (first.title or first.at in ("title", OPENING, BEGINNING) or app.chapter.plane):
            self.go_to(0, 0)
        elif not from_here:
            self.index = -1  # the first click plays to the first stop

    def end(self) -> None:
        self.app.look, self.app.fullscreen = replace(self.app.look, present=False), self.was_fullscreen
        self.app.release_controller()

    @property
    def unattended(self) -> bool:
        return bool(self.flight)

    @property
    def stops(self) -> tuple[Stop, ...]:
        return self.talk.chapter.stops or WHOLE_CHAPTER

    @property
    def busy(self) -> bool:
        return bool(self.pending or self.flight)

    def keys(self) -> Mapping[str, str]:
        """The arrows are the clicker's, unless the walker has them."""
        return {key: STAGE_KEYS[key] for key in ("PageDown", "PageUp")} if self.app.mode.walking else STAGE_KEYS

    def turn(self, way: int) -> None:
        self.app.dialogs.close_all()
        super().turn(way)

    def interrupt(self) -> None:
        super().interrupt()
        self._land()

    def before_edit(self) -> None:
        super().before_edit()
        self._land()

    def _land(self) -> None:
        if self.flight:
            self.flight.land()
            self.flight = None

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.has_notes_window and not self.pending and (following := self.following_stop()):
            self.app.session.upcoming = following.chapter
        if self.flight and not self.app.player.paused:
            self.flight.update(seconds * self.app.player.speed)

    def resize_notes(self, way: int) -> None:
        self.notes_size = next_level(NOTES_SIZES, self.notes_size, way)

    def following_stop(self) -> FollowingStop | None:
        """The stop that the next click leads to."""
        chapter, here = self.talk.chapter, -1 if self.index is None else self.index
        for stop in self.stops[here + 1 :]:
            shown = chapter_at(stop, chapter)
            if shown != self.app.chapter or placed_stops(self.app.timeline, [stop]):
                return FollowingStop(stop, shown)
        if chapter_after := self.talk.following:
            first = (chapter_after.stops or WHOLE_CHAPTER)[0]
            return FollowingStop(first, chapter_at(first, chapter_after))
        return None

    def wanted_work(self) -> list[Computation]:
        """The next stop's overlays, for its picture in the presenter's window."""
        following = self.following_stop() if self.has_notes_window else None
        timeline = following and self.app.session.timeline_of(following.chapter)
        return list(overlay_work(timeline, following.stop.view.overlays)) if following and timeline else []

    def _next_after_wandering(self, way: int) -> Turn:
        """Back returns to the stop that was wandered from."""
        if self.index is None:
            return super()._next_after_wandering(way)
        return Turn(way, self.index + 1 if way > 0 else self.index, plays=way > 0)

    def _try_stop(self, turn: Turn, index: int) -> Turn | None:
        if self._restore_talk():
            return turn
        is_past_the_end = index >= len(self.stops) and not self.talk.following
        if is_past_the_end and not self.placed:  # after wandering from the last stop, it comes back
            return Turn(-1, len(self.stops) - 1)
        return super()._try_stop(turn, index)

    def _restore_talk(self) -> bool:
        """Undo whatever was tried on stage. Gives whether there was anything."""
        app = self.app
        if not app.session.undo_stack.before and not app.session.undo_stack.after:
            return False
        self.flight = None
        app.show_scratch_copy(self.talk)
        app.new_mode()
        app.player.hold(self.moment)
        return True

    def _open_chapter(self, index: int) -> None:
        self._land()
        self._restore_talk()
        self.talk = replace(self.talk, index=index)
        super()._open_chapter(index)
        self.moment = self.app.timeline.beginning

    def _show(self, placed: PlacedStop, *, plays: bool) -> None:
        self._land()
        super()._show(placed, plays=plays)
        self.panel, self.moment = bool(placed.stop.view.panel), placed.moment
        if isinstance(self.app.mode, EndlessMode) and not placed.stop.title:
            self.flight = Flight(self.app.mode)
            self.app.player.play()

    def decorate(self, scene: Scene) -> None:
        super().decorate(scene)
        scene.spot, scene.unattended = self.spot, self.unattended
        scene.cursor = None if self.app.mode.walking or scene.card else self.app.mode.cursor


def start_presenting(app: App, *, from_here: bool = False) -> None:
    """A clicker's start button sends F5, so on stage this does nothing."""
    if not app.look.present:
        if isinstance(app.controller, Autoplay):
            app.controller.stop()
        app.hand_to(Presentation(app, from_here=from_here))
        app.say("→ or PageDown goes on. Shift+Esc stops presenting.")


def stop_presenting(app: App) -> None:
    app.dialogs.close_all()
    if isinstance(app.controller, Presentation):
        app.controller.end()
    elif app.look.present:  # the loop, after --present --loop
        app.look, app.fullscreen = replace(app.look, present=False), False


def ensure_navigator(app: App) -> StopNavigator:
    """The navigator that is in charge, or else a new one at the desk."""
    if isinstance(app.controller, StopNavigator):
        return app.controller
    app.controller.before_edit()
    app.hand_to(navigator := StopNavigator(app))
    return navigator
