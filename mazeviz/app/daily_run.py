"""The daily run in the window. It plays on a scratch copy, so the document waits where it was left."""

from collections.abc import Callable, Collection, Iterator, Mapping
from datetime import date

from mazeviz.app.app import App, Controller
from mazeviz.app.dialogs.prompts import ConfirmDialog, PromptDialog
from mazeviz.app.modes.board_input import CommandHint
from mazeviz.app.modes.endless import EndlessMode
from mazeviz.app.modes.endless_walking import EndlessWalking
from mazeviz.app.modes.mode import Edit
from mazeviz.app.modes.walking import RUN, WALK
from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.model.daily import DailyCourse, DayScore, daily_chapter, parse_day
from mazeviz.model.moment import MAZE_READY
from mazeviz.model.player import Sequencer
from mazeviz.model.session import Session
from mazeviz.model.talk import Talk
from mazeviz.model.walk import HEADINGS, WalkResults
from mazeviz.model.walker import Walker
from mazeviz.view.layers.paths import BURST_SECONDS
from mazeviz.view.phrases import some
from mazeviz.view.scene import DocumentStatus, Scene
from mazeviz.view.walk import results_caption
from mazeviz.view.widgets.clipboard import copy_to_clipboard

SEARCH_PACE, PAUSE = 2, 0.8  # of the ending: times normal speed, and seconds between legs


class DailyRun(Controller):
    """The controller that resumes a day's run, and saves each move."""

    panel = True
    resumes_with_tab = True
    board_lock = "That is no part of the daily run. The Maze tab leaves it."

    def __init__(self, app: App, day: date) -> None:
        from mazeviz.files.daily_records import DayRecord, load_records  # late, to keep msgspec off start-up

        app.io.autosaver.finish()  # the last moves of a run that was just left
        records, self.note = load_records()
        if (failed := app.io.autosaver.failed.get((DailyRun, day))) and isinstance(failed.work, DayRecord):
            records[day] = failed.work  # it is newer than the file's
        super().__init__(app)
        self.day, self.record = day, records.get(day, DayRecord())
        self.stored = self.record  # as the last save left it, with the flares of any other window
        self.scores = {each: record.best for each, record in records.items()}

    def enter(self) -> None:
        app = self.app
        app.dialogs.close_all()
        app.show_scratch_copy(Talk((daily_chapter(self.day),)), self._resumed_mode)
        if self.note:
            app.warn(self.note)
            self.note = ""

    def _resumed_mode(self, session: Session, edit: Edit) -> "DailyMode":
        mode = DailyMode(session, edit)
        self.walk, self.course = mode.walk, mode.walk.course
        self.walk.resume(self.record.latest.moves, self.record.latest.helped, on_change=self.save)
        self.course.restore_flares(self.record.latest.flares)
        self.is_practice = self.record.restarts > 0 or (self.record.best is not None and not self.course.is_finished)
        return mode

    @property
    def has_begun(self) -> bool:
        """Whoever has moved, sent a flare or had help knows something of the maze."""
        return bool(self.course.has_set_out or self.course.flares or self.course.helped)

    def ask_to_restart(self) -> None:
        if self.course.is_finished or not self.has_begun:
            self.restart()
        else:
            question = "Give up this run, and start again? Only a day’s first run counts, so the next is practice."
            self.app.dialogs.open(ConfirmDialog(question, "Start again", self.restart))

    def restart(self) -> None:
        """Once a run has begun, the next is practice."""
        if self.has_begun:
            self.record = self.record.restarted()
            self.enter()
            self.save()

    def save(self) -> None:
        from mazeviz.files.daily_records import save_record

        def write() -> str:
            self.stored, note = save_record(self.day, record)
            self.scores[self.day] = self.stored.best
            return note

        record = self.record = self.record.with_run(self.course, self.walk.walker.letters)
        self.app.io.autosaver.put((DailyRun, self.day), write, record)

    def update(self, seconds: float) -> None:
        if len(flares := self.stored.flares_for(self.record)) > len(self.course.flares):
            self.course.restore_flares(flares)

    def send_flare(self) -> None:
        """The records are read first, since another window may have used this run's flares."""
        from mazeviz.files.daily_records import load_records

        self.app.io.autosaver.finish()
        records, note = load_records()
        if note:
            self.app.warn(note)
        self.course.restore_flares(records.get(self.day, self.record).flares_for(self.record))
        self.walk.send_flare()

    def copy_result(self) -> None:
        summary = self.course.summary(self.day, is_practice=self.is_practice)
        copy_to_clipboard(line := summary if self.course.is_finished else f"mazeviz --daily {self.day}")
        self.app.say(f"Copied: {line}")

    def give_way(self) -> None:
        self.finish()

    def commands(self) -> Mapping[str, Callable[[], object]]:
        can_send_flare = self.course.flares_left and not self.course.is_finished
        export = self.app.io.tasks.get("export")  # begun before the run, which allows no new one
        return {
            **({"daily.flare": self.send_flare} if can_send_flare else {}),
            **({"file.record": export.job.cancel} if export else {}),
            "daily.ending": self.walk.show_answer,
            "daily.restart": self.ask_to_restart,
            "daily.choose": lambda: ask_for_day(self.app, self.day),
            "edit.copy": self.copy_result,
            "view.escape": lambda: self.app.set_fullscreen(False),
        }

    def keys(self) -> Mapping[str, str]:
        return {"Enter": "daily.ending", "N": "daily.restart", "Y": "daily.flare"}

    def hints(self) -> list[CommandHint]:
        if not self.course.is_finished:
            zoom = CommandHint("view.zoom_out", "zoom out"), CommandHint("view.fit", "back in")
            return [WALK, RUN, CommandHint("daily.flare", "a flare", "Y"), *zoom]
        replay = CommandHint("daily.ending", "replay the searches", "Enter")
        again = CommandHint("daily.restart", "again, for practice", "N")
        return [CommandHint("edit.copy", "copy your result"), replay, again]

    def buttons(self) -> list[CommandHint]:
        if not self.course.is_finished:
            return [CommandHint("daily.flare", f"Send a flare ({self.course.flares_left or 'none'} left)")]
        return [CommandHint("edit.copy", "Copy your result"), CommandHint("daily.choose", "Another day…")]

    def status(self) -> DocumentStatus:
        if failure := self.app.io.autosaver.failure:
            return DocumentStatus(self.app.chapter.label, "autosave failed", failure, is_warning=True)
        state = "practice" if self.is_practice else "saved" if self.record.latest.moves else "not begun"
        return DocumentStatus(self.app.chapter.label, state, "Every move is saved, so you can quit and come back.")

    def decorate(self, scene: Scene) -> None:
        """The week is the last one, or else that which ends on the day that is being played."""
        last = date.today() if 0 <= (date.today() - self.day).days < 7 else self.day
        days = map(date.fromordinal, range(max(last.toordinal() - 6, 1), last.toordinal() + 1))
        scene.week = [DayScore(day, self.scores.get(day), day == self.day) for day in days]
        scene.cursor, scene.is_practice = None, self.is_practice
        if scene.on_foot:
            return
        legs, playing = self.course.results(self.walk.walker.trail), self.walk.playing_leg
        scene.results = WalkResults(legs, is_practice=self.is_practice, playing=playing)
        if playing is None:
            gold = " The shortest way is in gold." if self.walk.walker.guide else ""
            scene.caption = f"{results_caption(scene.results)} You used {self.course.flares_used}.{gold}"
        else:
            leg = legs[playing]
            searches = f"Breadth-first search expands {leg.bfs:,}, and A* {leg.astar:,}."
            scene.caption = f"Leg {playing + 1}: you walked {some(leg.walked, 'square')}. {searches}"


def ask_for_day(app: App, shown: date) -> None:
    """Ask which day's run to play, and offer the day before the one that is `shown`."""

    def play(text: str) -> None:
        app.hand_to(DailyRun(app, parse_day(text)))

    offered = str(date.fromordinal(max(shown.toordinal() - 1, 1)))
    app.dialogs.open(PromptDialog("Play the run of another day", "Year, month and day:", "Play", play, offered))


class DailyWalking(EndlessWalking):
    """A walk in fog to the last beacon. Then the fog lifts, and the search of each leg plays over the trail."""

    course: DailyCourse
    ending: Sequencer | None = None
    playing_leg: int | None = None

    def begin_course(self, near: Position) -> None:
        self.course = DailyCourse(self.plane, self.chunk_cache)
        self.walker, self.fog = Walker(self.course, [self.course.leg_start]), True
        self.camera.walking_squares = 26

    def resume(self, moves: str, helped_legs: Collection[int], on_change: Callable[[], object]) -> None:
        self.on_change, self.course.helped = on_change, 0 in helped_legs
        self.start()
        for letter in moves:
            if not self.course.is_finished:
                self.walker.move(HEADINGS[letter])
                self.course.helped = self.course.beacons in helped_legs
        self.walker.lag = 0
        self.follow(self.walker)
        self.camera.view = self.camera.target
        if self.course.is_finished:
            self.show_answer()

    def move(self, heading: Position, *, run: bool = False) -> None:
        if not self.course.is_finished:
            super().move(heading, run=run)
            if self.course.is_finished:
                self.ending = Sequencer(self._end(BURST_SECONDS))

    def save(self) -> None:
        self.on_change()

    def send_flare(self) -> None:
        flare = self.course.send_flare(self.walker.position)
        self.camera.zoom_out_round(flare.start, flare.squares)
        self.save()

    def show_answer(self) -> None:
        if not self.course.is_finished:
            raise BadInput("The searches play after the last beacon.")
        self.ending = Sequencer(self._end(0))

    def fit(self) -> None:
        if self.is_active:
            super().fit()
        else:
            self.camera.frame_squares([*self.walker.trail, *self.walker.guide], rate=1.6, room=1.15)

    def _end(self, delay: float) -> Iterator[float]:
        yield delay
        self.is_active, self.walker.guide = False, []
        self.end_search()
        self.fit()
        yield 2.5
        for number, leg in enumerate(self.course.plan):
            self.playing_leg = number
            self.search(leg.route[0], leg.route[-1])
            while not self.player.at_end:
                self.player.rate = SEARCH_PACE
                yield 0
            yield PAUSE
            self.walker.guide += leg.route[1:] if self.walker.guide else leg.route
        self.playing_leg = None
        self.end_search()
        self.player.hold(MAZE_READY)

    def update(self, seconds: float) -> None:
        if self.ending and not self.ending.advance(seconds):
            self.ending = None
        for flare in self.course.flares:
            flare.advance(self.player.motion(seconds))
        super().update(seconds)

    @property
    def moving(self) -> bool:
        return bool(self.ending) or any(flare.is_spreading for flare in self.course.flares) or super().moving


class DailyMode(EndlessMode):
    """The walk keeps the arrows and the mouse even during its ending."""

    walk: DailyWalking

    def __init__(self, session: Session, edit: Edit) -> None:
        super().__init__(session, edit, DailyWalking)

    @property
    def active(self) -> DailyWalking:
        return self.walk

    @property
    def paused(self) -> bool:
        return False

    def actions(self) -> list[CommandHint]:
        return [CommandHint("daily.restart", "Start again"), CommandHint("mode.endless", "Endless maze")]
