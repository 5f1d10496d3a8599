"""The controller that gives a talk in front of a room."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import NamedTuple

from mazeviz.app.app import App
from mazeviz.app.choices import next_level
from mazeviz.app.modes.flight import Flight
from mazeviz.app.modes.mode import overlay_work
from mazeviz.app.navigator import WHOLE_CHAPTER, StopNavigator, StopRequest
from mazeviz.app.venues import DESK
from mazeviz.model.built_in_talk import built_in_talk
from mazeviz.model.chapter import Chapter
from mazeviz.model.jobs import Computation
from mazeviz.model.moment import BEGINNING, MAZE_READY
from mazeviz.model.placed_stops import (
    OPENING,
    PlacedStop,
    chapter_at,
    placed_stops,
)
from mazeviz.model.question import Outcome, outcome_of
from mazeviz.model.stop import Overlays, Stop
from mazeviz.model.talk import Talk
from mazeviz.model.timeline import Timeline
from mazeviz.view.graphics.canvas import Point
from mazeviz.view.presenter_view import NOTES_SIZES
from mazeviz.view.scene import Scene
from mazeviz.view.widgets.basic import ARROWS

STAGE_KEYS = {
    **dict.fromkeys(("Right", "Down", "PageDown"), "talk.next"),
    **dict.fromkeys(("Left", "Up", "PageUp"), "talk.previous"),
    **{f"Shift+{key}": f"cursor.{key.lower()}" for key in ARROWS},
    "Home": "talk.first",
    "End": "talk.last",
}


class FollowingStop(NamedTuple):
    stop: Stop
    chapter: Chapter  # as that stop shows it


class Timer:
    """The time that the talk has used."""

    def __init__(self) -> None:
        self.counted = 0.0  # seconds, up to when it was last started
        self.started: float | None = monotonic()  # None while it is paused

    @property
    def seconds(self) -> float:
        return self.counted + (0 if self.started is None else monotonic() - self.started)

    def toggle(self) -> None:
        self.counted, self.started = self.seconds, monotonic() if self.started is None else None

    def reset(self) -> None:
        self.counted, self.started = 0, None if self.started is None else monotonic()


class Presentation(StopNavigator):
    """Gives the talk on a scratch copy, so that the next click puts back whatever was tried on stage."""

    def __init__(self, app: App, *, from_here: bool = False) -> None:
        super().__init__(app)
        own = app.user_session.talk
        talk = own if own.has_stops_or_chapters else built_in_talk(own.chapter)
        self.talk = talk if from_here else replace(talk, index=0)
        self.from_here, self.first_stop = from_here, app.controller.placed if from_here else None
        self.moment = app.player.resting_moment  # of the last stop, to go on from after something was tried
        self.flight: Flight | None = None
        self.panel, self.was_fullscreen = False, app.fullscreen
        # For the presenter's window:
        self.timer = Timer()
        self.notes_size: float = 24
        self.swapped = False  # whether the two windows have changed displays
        self.spot: Point | None = None  # where it is pointed at, as shares of the frame

    def enter(self) -> None:
        app = self.app
        app.restyle(present=True)
        app.set_fullscreen(True)
        app.dialogs.close_all()
        app.io.drop("check")  # or the room would see its progress and its verdict
        app.show_scratch_copy(self.talk)
        app.mode.overlays = Overlays()
        self.moment = self.moment if self.from_here else app.timeline.beginning
        app.player.hold(self.moment)
        first = self.stops[0]
        has_nothing_to_play = first.title or first.at in ("title", OPENING, BEGINNING) or self.moment == MAZE_READY
        if self.first_stop:
            self.go_to(self.talk.index, self.first_stop.index)
        elif not self.from_here and has_nothing_to_play:
            self.go_to(0, 0)

    def finish(self) -> None:
        self.app.dialogs.close_all()
        self.app.restyle(present=False)
        self.app.set_fullscreen(self.was_fullscreen)
        super().finish()

    @property
    def talk_to_export(self) -> Talk:
        return self.app.user_session.talk

    @property
    def unattended(self) -> bool:
        return bool(self.flight)

    @property
    def stops(self) -> tuple[Stop, ...]:
        return self.talk.chapter.stops or WHOLE_CHAPTER

    @property
    def busy(self) -> bool:
        return bool(self.pending or self.flight)

    def commands(self) -> Mapping[str, Callable[[], object]]:
        for_notes: dict[str, Callable[[], object]] = {
            "talk.swap": self.swap_displays,
            "talk.pause_timer": self.timer.toggle,
            "talk.reset_timer": self.timer.reset,
            "view.larger": partial(self.resize_notes, 1),
            "view.smaller": partial(self.resize_notes, -1),
        }
        on_card = {"cursor.activate": partial(self.turn, 1)} if self.placed and self.placed.stop.title else {}
        return {
            **super().commands(),
            **on_card,
            "talk.stop": self.finish,
            **(for_notes if self.has_notes_window else {}),
        }

    def keys(self) -> Mapping[str, str]:
        """The arrows are the clicker's, unless the walker has them."""
        return {} if self.app.mode.walk.is_active else {**STAGE_KEYS, **super().keys()}

    def turn(self, way: int) -> None:
        self.app.dialogs.close_all()
        super().turn(way)

    def interrupt(self) -> None:
        super().interrupt()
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

    def swap_displays(self) -> None:
        self.swapped = not self.swapped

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

    def outcome(self) -> tuple[Timeline, Outcome] | None:
        """At a question: what the next stop will show to be right, once its timeline has been worked out."""
        following, asked = self.following_stop(), self.placed
        if not (asked and self.is_asking and following and asked.index + 1 < len(self.stops)):
            return None
        timeline = self.app.session.timeline_of(following.chapter)
        if not (timeline and timeline.complete and (places := placed_stops(timeline, [following.stop]))):
            return None
        return timeline, outcome_of(timeline, asked.moment, timeline.clamp(places[0].moment))

    def wanted_work(self) -> list[Computation]:
        """The next stop's overlays, for its picture in the presenter's window."""
        following = self.following_stop() if self.has_notes_window else None
        timeline = following and self.app.session.timeline_of(following.chapter)
        return list(overlay_work(timeline, following.stop.view.overlays)) if following and timeline else []

    def _next_after_wandering(self, way: int) -> StopRequest:
        """Back returns to the stop that was wandered from."""
        if self.index is None and self.from_here:
            return super()._next_after_wandering(way)
        here = -1 if self.index is None else self.index
        return StopRequest(way, here + 1 if way > 0 else here, plays=way > 0)

    def _try_stop(self, request: StopRequest, index: int) -> StopRequest | None:
        if self._restore_talk():
            return request
        is_past_the_end = index >= len(self.stops) and not self.talk.following
        if is_past_the_end and not self.placed:  # after wandering from the last stop, it comes back
            return StopRequest(-1, len(self.stops) - 1)
        return super()._try_stop(request, index)

    def _restore_talk(self) -> bool:
        """Undo whatever was tried on stage. Gives whether there was anything."""
        app = self.app
        if not app.session.undo_stack and not app.session.redo_stack:
            return False
        self.flight = None
        app.show_scratch_copy(self.talk)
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
        self.flight = None if placed.stop.title else self.app.mode.flight()
        if self.flight:
            self.app.player.play()

    def decorate(self, scene: Scene) -> None:
        super().decorate(scene)
        scene.spot, scene.unattended = self.spot, self.unattended
        scene.cursor = None if scene.on_foot or scene.card else self.app.mode.cursor.square or scene.stop_cursor


def start_presenting(app: App, *, from_here: bool = False) -> None:
    """A clicker's start button sends F5, so on stage this does nothing."""
    if app.venue is DESK:
        if app.session is not app.user_session:
            app.controller.finish()
        app.hand_to(Presentation(app, from_here=from_here))
        app.say("→ or PageDown goes on. Shift+Esc stops presenting.")


def leave_stage(app: App) -> None:
    """Stop presenting during the loop, as after --present --loop. A `Presentation` ends itself."""
    app.dialogs.close_all()
    app.restyle(present=False)
    app.set_fullscreen(False)
