"""The controller that goes through a talk from stop to stop."""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from mazeviz.app.app import App, Controller
from mazeviz.app.modes.board_input import CommandHint
from mazeviz.app.modes.tools import GOAL
from mazeviz.app.stop_scene import add_words, aim_at
from mazeviz.engine.errors import BadInput
from mazeviz.model.built_in_talk import story_for
from mazeviz.model.chapter import parse_position
from mazeviz.model.moment import BEGINNING, MAZE_READY, Moment, Phase
from mazeviz.model.placed_stops import (
    OPENING,
    PlacedStop,
    overrides_of,
    placed_stops,
)
from mazeviz.model.question import PENDING, Guess, Question, outcome_of
from mazeviz.model.stop import Stop
from mazeviz.view.scene import Scene

LEG_SECONDS = 1.3  # at the least, so that a single step can be followed from the back of a room
OPENING_SHARE = 0.3  # of growth, at which the maze behind a title begins
WHOLE_CHAPTER = Stop("title"), Stop("end")  # for a chapter with no stops of its own


class StopRequest(NamedTuple):
    """A request to go to a stop. It waits in a queue until the engine has worked out where the stop is."""

    way: int  # where to look further if the stop has no place in this maze; 0 gives up
    stop: int | None = None  # its index; None is one stop on from wherever the talk is by then
    plays: bool = False  # or else it cuts


class StopNavigator(Controller):
    """Goes through the stops at the desk. A stop's solver, rule and panel are passing, but edits are kept."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.pending: deque[StopRequest] = deque()
        self.last: PlacedStop | None = None  # the stop that was last gone to; `placed` until the user moves on
        self.has_new_subject = False  # since the last stop: another chapter, solver or rule
        self.shows_words_early = False  # whether the stop's words show before it is reached
        self.at_end = False  # whether the last press found no further stop
        self.question: Question | None = None  # that the stop on screen asks or answers,
        self.asked: int | None = None  # and the index of its stop

    @property
    def stops(self) -> tuple[Stop, ...]:
        """The stops of the chapter on screen. A lone maze has the built-in story."""
        talk = self.app.session.talk
        return talk.chapter.stops or (() if talk.has_stops_or_chapters else story_for(talk.chapter)) or WHOLE_CHAPTER

    @property
    def index(self) -> int | None:
        """The index of the stop that was last gone to. None once an edit has moved that stop, or removed it."""
        last = self.last
        return last.index if last and self.stops[last.index : last.index + 1] == (last.stop,) else None

    @property
    def busy(self) -> bool:
        return bool(self.pending)

    @property
    def is_asking(self) -> bool:
        return bool(self.placed and self.placed.stop.question)

    @property
    def takes_guesses(self) -> bool:
        """The endless maze has no rows and columns to call out."""
        return self.is_asking and not self.app.chapter.plane

    def commands(self) -> Mapping[str, Callable[[], object]]:
        """At a question, the board takes guesses in place of goals."""
        if not self.takes_guesses:
            return {}
        guesses = {f"talk.guess_{number}": partial(self.toggle_guess, number - 1) for number in self._board_numbers}
        return {"cursor.activate": self.guess_at_cursor, **guesses}

    def keys(self) -> Mapping[str, str]:
        if not self.takes_guesses:
            return {}
        if numbers := self._board_numbers:
            return {str(number): f"talk.guess_{number}" for number in numbers}
        return {} if self.app.mode.cursor.square else {"Enter": "talk.type_guess"}

    def hints(self) -> list[CommandHint]:
        if not self.takes_guesses:
            return super().hints()
        keys = f"1 to {numbers[-1]}" if (numbers := self._board_numbers) else "Enter"
        return [CommandHint("", "or a click marks a guess", keys), CommandHint("talk.next", "the answer")]

    @property
    def _board_numbers(self) -> range:
        """The numbers, from 1, of the boards that are side by side. A lone board has none."""
        count = len(self.app.timeline.boards)
        return range(1, count + 1) if count > 1 and self.app.mode.scene(self.app.look).side_by_side else range(0)

    def guess_at_cursor(self) -> None:
        cursor = self.app.mode.cursor
        if not cursor.square:
            raise BadInput("To mark a guess, click a board or press its number.")
        self.toggle_guess(cursor.board if self._board_numbers else cursor.square)

    def take_typed_guess(self, text: str) -> None:
        if self.app.chapter.nearest(square := parse_position(text)) != square:
            raise BadInput("The board has no such square.")
        if self.takes_guesses:
            self.toggle_guess(square)

    def toggle_guess(self, guess: Guess) -> None:
        assert self.question
        self.question = self.question.with_guess_toggled(guess)

    def turn(self, way: int) -> None:
        self.pending.append(StopRequest(way))
        self.update(0)

    def go_to(self, chapter: int, index: int, way: int = 1, *, plays: bool = False) -> None:
        self.pending.clear()
        self._open_chapter(chapter)
        self.pending.append(StopRequest(way, index, plays))
        self.update(0)

    def interrupt(self) -> None:
        self.pending.clear()
        self.placed = None

    def update(self, seconds: float) -> None:
        while self.pending and self._is_ready_for(self.pending[0]):
            request = self.pending.popleft()
            rest = self._next_from_here(request.way) if request.stop is None else self._try_stop(request, request.stop)
            if rest:
                self.pending.appendleft(rest)

    def _is_ready_for(self, request: StopRequest) -> bool:
        """A title card does not wait for the engine."""
        is_title = request.stop == 0 and self.stops[0].at in ("title", OPENING) and "$" not in self.stops[0].caption
        return is_title or self.app.timeline.complete or bool(self.app.chapter.plane)

    def _next_from_here(self, way: int) -> StopRequest:
        """Forward during play cuts to the stop that is being played to."""
        player = self.app.player
        is_on_its_way = player.playing and not self.app.chapter.plane
        if self.placed and way > 0 and is_on_its_way and not self.placed.stop.title:
            return StopRequest(way, self.placed.index)
        if self.placed:
            return StopRequest(way, self.placed.index + way, plays=way > 0)
        return self._next_after_wandering(way)

    def _next_after_wandering(self, way: int) -> StopRequest:
        """The stop next to the playhead, which the user has moved away from the last stop."""
        player, placed = self.app.player, placed_stops(self.app.timeline, self.stops)
        now = player.resting_moment
        if way < 0:
            return StopRequest(way, max((stop.index for stop in placed if stop.moment < now), default=-1))
        if now == self.app.timeline.beginning:
            return StopRequest(way, 0, plays=not player.playing)
        ahead = [stop.index for stop in placed if stop.moment > now]
        behind = [stop.index for stop in placed if stop.moment <= now]
        return StopRequest(way, min(ahead, default=max(behind, default=-1) + 1), plays=not player.playing)

    def _try_stop(self, request: StopRequest, index: int) -> StopRequest | None:
        """Gives what is left to do, if the stop cannot be shown yet."""
        if not 0 <= index < len(self.stops):
            return self._leave_chapter(request.way)
        self._apply_choices(self.stops[index])
        if not self._is_ready_for(request):
            return request
        if not (places := placed_stops(self.app.timeline, [self.stops[index]])):
            return request._replace(stop=index + request.way) if request.way else None
        self._show(replace(places[0], index=index), plays=request.plays)
        return None

    def _apply_choices(self, stop: Stop) -> None:
        """Put the stop's solver, rule and comparison on screen."""
        app, before = self.app, self.app.chapter
        app.session.override(**overrides_of(stop, app.session.talk.chapter))
        after = app.chapter
        if after.compare != before.compare:
            app.new_mode()
        if (after.solver, after.rule, after.compare) != (before.solver, before.rule, before.compare):
            comparison = app.timeline.comparison  # the room should see the other search, or other mazes, run
            restart = BEGINNING if comparison and not comparison.one_maze else MAZE_READY._replace(step=0)
            app.player.hold(min(app.player.requested, restart))
            self.has_new_subject = True

    def _leave_chapter(self, way: int) -> StopRequest | None:
        talk = self.app.session.talk
        if not way or not 0 <= talk.index + way < len(talk.chapters):
            self.at_end = way > 0
            if self.at_end:
                self.app.say(f"That was the last stop.{self.app.venue.way_out}")
            return None
        self._open_chapter(talk.index + way)
        return StopRequest(way, 0, plays=True) if way > 0 else StopRequest(way, len(self.stops) - 1)

    def _open_chapter(self, index: int) -> None:
        app = self.app
        if index != app.session.talk.index:
            chapter = app.session.talk.chapters[index]
            app.session.turn_to(index, **overrides_of((chapter.stops or WHOLE_CHAPTER)[0], chapter))
            app.new_mode()
            is_race = app.timeline.comparison and app.timeline.comparison.one_maze  # its growth is no part of that
            app.player.hold(MAZE_READY._replace(step=0) if is_race else app.timeline.beginning)
            self.last = self.placed = self.asked = None
            self.has_new_subject = True

    def _show(self, placed: PlacedStop, *, plays: bool) -> None:
        mode, player, board, stop = self.app.mode, self.app.player, self.app.session.board, placed.stop
        self._follow_question(placed)
        self.last, self.placed, self.at_end = placed, placed, False
        self.panel = stop.view.panel
        self.shows_words_early = bool(self.has_new_subject or placed.landmark.close_up or stop.title or stop.question)
        self.has_new_subject = False
        mode.walk.pause()
        mode.cursor.hide()
        mode.tool, mode.overlays = GOAL, stop.view.overlays
        if stop.at == OPENING and board.growth:
            player.hold(Moment(Phase.GROW, round(OPENING_SHARE * board.growth.estimated_length)))
            player.play(placed.moment)
        elif plays and not stop.title and placed.moment > player.resting_moment and not placed.moment.part:
            player.play(placed.moment, LEG_SECONDS)
        else:
            player.hold(placed.moment)
        if stop.view.overlays.route is not None and board.answer:
            board.answer.list_routes(stop.view.overlays.route + 1)
        is_users_own = isinstance(stop.at, Moment)
        if not self.app.chapter.plane and (is_users_own or (player.eased and not mode.camera.is_taken)):
            mode.camera.is_taken = False
            aim_at(placed, mode.camera)

    def _follow_question(self, placed: PlacedStop) -> None:
        """Guesses last from a question to the stop after it, and back. Only there are they right or wrong."""
        timeline, index = self.app.timeline, placed.index if placed.stop.question else placed.index - 1
        guesses = self.question.guesses if self.question and index == self.asked else ()
        self.asked, self.question = index, Question(guesses) if placed.stop.question else None
        if not placed.stop.question and index >= 0 and self.stops[index].question:
            asked = [each.moment for each in placed_stops(timeline, [self.stops[index]])] or [timeline.beginning]
            self.question = Question(guesses, outcome_of(timeline, asked[0], timeline.clamp(placed.moment)))

    def decorate(self, scene: Scene) -> None:
        """A stop's words appear once it is reached, or on the way if there is something new to explain."""
        placed, player = self.placed, self.app.player
        if not placed:
            return
        built_in = [each for each in self.stops if isinstance(each.at, str)]  # the user's own need no placing
        scene.stops = [each.moment for each in placed_stops(scene.timeline, built_in)]
        scene.stops += [each.at for each in self.stops if isinstance(each.at, Moment)]
        scene.overview &= self.app.mode.camera.is_taken
        scene.cursor = self.app.mode.cursor.square
        is_answering = self.question and not self.is_asking and player.playing
        scene.question = replace(self.question, outcome=PENDING) if self.question and is_answering else self.question
        if not player.playing or self.shows_words_early or scene.timeline.chapter.plane:
            add_words(scene, placed)
        if player.play_until:
            scene.cells = ()


def ensure_navigator(app: App) -> StopNavigator:
    """The navigator that is in charge, or else a new one at the desk."""
    if isinstance(app.controller, StopNavigator):
        return app.controller
    app.take_board()
    app.hand_to(navigator := StopNavigator(app))
    return navigator
