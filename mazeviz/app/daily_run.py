"""The daily run in the window. It plays on a scratch copy, so the document waits where it was left."""

from collections.abc import Callable, Collection, Iterator, Mapping
from datetime import date

from mazeviz.app.app import App, Controller
from mazeviz.app.modes.endless import EndlessMode
from mazeviz.app.modes.mode import RUN, WALK, CommandHint
from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.model.daily import DailyCourse, DayScore, daily_chapter
from mazeviz.model.moment import MAZE_READY
from mazeviz.model.player import Script
from mazeviz.model.session import Session
from mazeviz.model.talk import Talk
from mazeviz.model.walk import HEADINGS, WalkResults
from mazeviz.model.walker import Walker
from mazeviz.view.layers.paths import BURST_SECONDS
from mazeviz.view.layout import Look
from mazeviz.view.phrases import some
from mazeviz.view.scene import Scene
from mazeviz.view.walk import results_caption

ALLOWED = (
    *("walk.left", "walk.right", "walk.up", "walk.down", "run.", "walk.hint", "daily.", "edit.copy"),
    *("view.", "theme.", "help.keys", "help.palette", "help.menus", "help.about"),
    *("mode.", "example.", "file.new", "file.open", "file.screenshot", "file.quit"),
)  # how the ids of the commands that work during a run begin
SEARCH_PACE, PAUSE = 2, 0.8  # of the ending: times normal speed, and seconds between legs


class DailyRun(Controller):
    """It resumes the day's run, and saves each move."""

    panel = True

    def __init__(self, app: App, day: date) -> None:
        from mazeviz.files.daily_records import DayRecord, load_records  # late, to keep msgspec off start-up

        app.io.autosaver.finish()  # the last moves of a run that was just left
        records, self.note = load_records()
        self.app, self.day, self.record = app, day, records.get(day, DayRecord())
        self.scores = {each: record.best for each, record in records.items()}

    def enter(self) -> None:
        app = self.app
        app.dialogs.close_all()
        app.show_scratch_copy(Talk((daily_chapter(self.day),)))
        app.mode = self.mode = DailyMode(app.session, self.save)
        app.frame_camera()
        self.mode.resume(self.record.latest.moves, self.record.latest.helped)
        has_score = self.record.best is not None
        self.mode.is_practice = self.record.restarts > 0 or (has_score and not self.mode.course.is_finished)
        if self.note:
            app.say(self.note)
            self.note = ""

    def restart(self) -> None:
        """Whoever has moved or had help knows something of the maze, so the next run is practice."""
        if self.record.latest.moves or self.record.latest.helped:
            self.record = self.record.restarted()
            self.enter()
            self.save()

    def save(self) -> None:
        from mazeviz.files.daily_records import save_record

        def write() -> str:
            kept, note = save_record(self.day, record)
            self.scores[self.day] = kept.best
            return note

        record = self.record = self.record.with_run(self.mode.course, self.mode.walker.letters)
        self.app.io.autosaver.put((DailyRun, self.day), write)

    @property
    def share_line(self) -> str:
        if not self.mode.course.is_finished:
            return f"mazeviz --daily {self.day}"
        return self.mode.course.summary(self.day, is_practice=self.mode.is_practice)

    def refusal(self, command_id: str) -> str:
        return "" if command_id.startswith(ALLOWED) else "That is no part of the daily run. The Maze tab leaves it."

    def before_edit(self) -> None:
        self.app.release_controller()

    def decorate(self, scene: Scene) -> None:
        """The week is the last one, or else that which ends on the day that is being played."""
        last = date.today() if 0 <= (date.today() - self.day).days < 7 else self.day
        days = map(date.fromordinal, range(max(last.toordinal() - 6, 1), last.toordinal() + 1))
        scene.week = [DayScore(day, self.scores.get(day), day == self.day) for day in days]


class DailyMode(EndlessMode):
    """A walk in fog to the last beacon. Then the fog lifts, and the search of each leg plays over the trail."""

    course: DailyCourse

    def __init__(self, session: Session, on_change: Callable[[], object]) -> None:
        super().__init__(session)
        self.on_change = on_change
        self.course = DailyCourse(self.plane, self.chunk_cache)
        self.walker = Walker(self.course, [self.course.leg_start])
        self.ending: Script | None = None
        self.playing_leg: int | None = None
        self.is_practice = False
        self.fog, self.camera.walking_squares = True, 26
        self.start_walk()

    def resume(self, moves: str, helped_legs: Collection[int]) -> None:
        self.course.helped = 0 in helped_legs
        for letter in moves:
            if not self.course.is_finished:
                self.walker.move(HEADINGS[letter])
                self.course.helped = self.course.beacons in helped_legs
        self.walker.lag = 0
        self.follow_walker(self.walker)
        self.camera.view = self.camera.target
        if self.course.is_finished:
            self.show_answer()

    def keys(self) -> Mapping[str, str]:
        return {**super().keys(), "Enter": "daily.ending", "N": "daily.restart"}

    def hints(self) -> list[CommandHint]:
        if not self.course.is_finished:
            zoom = CommandHint("view.zoom_out", "zoom out"), CommandHint("view.fit", "back in")
            return [WALK, RUN, *zoom, CommandHint("walk.hint", "a hint, for no points")]
        replay = CommandHint("daily.ending", "replay the searches", "Enter")
        return [
            CommandHint("edit.copy", "copy your result"),
            replay,
            CommandHint("daily.restart", "again, for practice", "N"),
        ]

    def buttons(self) -> list[CommandHint]:
        if not self.course.is_finished:
            return [CommandHint("walk.hint", "Show six steps, and score nothing on this leg")]
        return [CommandHint("edit.copy", "Copy your result"), CommandHint("daily.choose", "Another day…")]

    def actions(self) -> list[CommandHint]:
        return [CommandHint("daily.restart", "Start again"), CommandHint("mode.maze", "Leave the run")]

    def state(self, *, unattended: bool) -> str:
        return "exploring at {},{}".format(*self.walker.position)

    @property
    def paused(self) -> bool:
        return False

    def escape(self) -> bool:
        return False

    @property
    def walks_to_clicks(self) -> bool:
        return True

    def walk(self, heading: Position, *, run: bool = False) -> None:
        if not self.course.is_finished:
            super().walk(heading, run=run)
            if self.course.is_finished:
                self.ending = Script(self._end(BURST_SECONDS))

    def save_walk(self) -> None:
        self.on_change()

    def show_way(self) -> None:
        if self.course.is_finished:
            raise BadInput("The run is over. N starts it again, for practice.")
        super().show_way()

    def show_answer(self) -> None:
        if not self.course.is_finished:
            raise BadInput("The searches play after the last beacon. Y shows the way, but that leg scores nothing.")
        self.ending = Script(self._end(0))

    def fit(self) -> None:
        if self.walking:
            super().fit()
        else:
            self.frame_squares([*self.walker.trail, *self.walker.guide], rate=1.6, room=1.15)

    def _end(self, delay: float) -> Iterator[float]:
        yield delay
        self.walking, self.walker.guide = False, []
        self.end_search()
        self.fit()
        yield 2.5
        for number, leg in enumerate(self.course.plan):
            self.playing_leg = number
            self.search(leg.route[0], leg.route[-1])
            while not self.timeline.at_end(self.player.moment):
                self.player.rate = SEARCH_PACE
                yield 0
            yield PAUSE
            self.walker.guide += leg.route[1:] if self.walker.guide else leg.route
        self.playing_leg = None
        self.end_search()
        self.player.hold(MAZE_READY)

    def update(self, seconds: float, idle: float) -> None:
        if self.ending and not self.ending.advance(seconds):
            self.ending = None
        super().update(seconds, idle)

    @property
    def moving(self) -> bool:
        return bool(self.ending) or super().moving

    def scene(self, look: Look) -> Scene:
        scene = super().scene(look)
        scene.cursor, scene.is_practice = None, self.is_practice
        if not self.walking:
            legs = self.course.results(self.walker.trail)
            scene.results = results = WalkResults(legs, is_practice=self.is_practice, playing=self.playing_leg)
            if self.playing_leg is None:
                scene.caption = results_caption(results) + (
                    " The shortest way is in gold." if self.walker.guide else ""
                )
            else:
                leg = results.legs[self.playing_leg]
                searches = f"Breadth-first search expands {leg.bfs:,}, and A* {leg.astar:,}."
                scene.caption = f"Leg {self.playing_leg + 1}: you walked {some(leg.walked, 'square')}. {searches}"
        return scene
