"""Films of what the window does by itself: a talk with a hand on the clicker, or the flight over the plane.

The app is run with no window and a steady clock, so each run is the same, and going back is running it again.
"""

import gc
from collections.abc import Collection, Generator, Iterator
from dataclasses import dataclass, replace

from pygame import Surface

from mazeviz.app.app import LONGEST_TICK, App
from mazeviz.app.autoplay import Autoplay
from mazeviz.app.presentation import Presentation
from mazeviz.files.contents import Contents
from mazeviz.files.video.film import Film, FilmChapter
from mazeviz.model.moment import Phase
from mazeviz.view.graphics.pixels import blank
from mazeviz.view.layout import Look
from mazeviz.view.phases import caption_of
from mazeviz.view.renderer import Renderer
from mazeviz.view.scene import Scene

GLANCE, READING = 1.8, 15  # seconds to take a stop in, and then characters a second
FLIGHT_SECONDS = 40  # by default


def film_of(
    contents: Contents,
    look: Look,
    size: tuple[int, int] = Film.size,
    fps: int = Film.fps,
    seconds: float | None = None,
    phases: Collection[Phase] = tuple(Phase),
) -> Film:
    """A film of the whole talk if the look is for presenting, and otherwise of the present chapter."""
    chapter = contents.chapter
    if look.present:
        return TalkFilm(chapter, look, size, fps, seconds, contents=contents)
    if chapter.plane:
        return FlightFilm(chapter, look, size, fps, seconds, contents=Contents.of(chapter))
    return Film(chapter, look, size, fps, seconds, phases)


@dataclass(kw_only=True)
class AppFilm(Film):
    """A film whose frames come from driving an `App`."""

    contents: Contents
    sample_seconds = 3.0  # into the film, unless it comes to rest sooner

    def drive(self, app: App) -> Iterator[App]:
        """Drive the app, and yield it once for each frame."""
        raise NotImplementedError

    def prepare(self) -> Iterator[float]:
        """Run the app through once without drawing, to count the frames."""
        self.renderer, self.surface, self.pace = Renderer(), blank(self.size), 1.0
        self.run: Iterator[App] | None = None
        self.app: App
        self.reached, self.is_drawn = -1, False  # the frame that the run is at, and whether `surface` holds it
        self.is_new_stop = self.at_rest = False  # whether that is the first frame of a stop; and the last
        self.frames = self.still_count = 0
        for app in self._run_app():
            self.note_frame(app, self.frames)
            self.frames += 1
            yield 0

    def note_frame(self, app: App, frame: int) -> None:
        """For each frame of the run in `prepare`."""
        self.still_count += 1 if self.at_rest else 0

    def scene_of(self, app: App) -> Scene:
        return app.scene().still()

    def sample_scene_of(self, app: App) -> Scene:
        return self.scene_of(app)

    def run_to(self, number: int) -> Iterator[None]:
        wanted = int(number * self.pace)
        if not self.run or wanted < self.reached:
            self.run, self.reached, self.is_drawn = self._run_app(), -1, False
        while self.reached < wanted:
            self.app, self.reached = next(self.run, None) or self.app, self.reached + 1
            if self.app.animating or self.is_new_stop:
                self.is_drawn = False
            yield

    def frame(self, number: int) -> Surface:
        for _ in self.run_to(number):
            pass
        if not self.is_drawn:  # a stop that is held needs drawing only once
            self.renderer.draw(self.surface, self.scene_of(self.app))
            self.is_drawn = not self.app.animating
        return self.surface

    def sample(self) -> Generator[float, None, Surface]:
        """An early frame, since `prepare` takes long."""
        self.at_rest, surface = False, blank(self.size)
        for number, app in enumerate(self._run_app()):
            if self.at_rest or number >= self.sample_seconds * self.fps:
                Renderer().draw(surface, self.sample_scene_of(app))
                break
            yield 0
        return surface

    def first_still(self) -> Generator[float, None, Surface]:
        """`prepare` need only find out whether there is a second still, and so a page number."""
        for share in self.prepare():
            if self.still_count > 1:
                break
            yield share
        self.at_rest = False
        return next(self.stills())[1]

    def stills(self) -> Iterator[tuple[float, Surface]]:
        apps = (app for app in self._run_app() if self.at_rest)
        for number, app in enumerate(apps, 1):
            page = number if self.still_count > 1 else None
            self.renderer.draw(self.surface, replace(self.scene_of(app), page=page))
            yield number / self.still_count, self.surface

    def _run_app(self) -> Iterator[App]:
        gc.collect()  # an app is a reference cycle, and that of the last run may hold a large maze
        app = App(self.contents, replace(self.look, controls=False), autosaves=False)
        app.resize(self.size)
        try:
            yield from self.drive(app)
        finally:
            app.jobs.run_only([])

    def _rest(self, app: App, seconds: float) -> Iterator[App]:
        yield from self._hold(app, seconds - 1 / self.fps)
        self.at_rest = True
        yield app
        self.at_rest = False

    def _hold(self, app: App, seconds: float) -> Iterator[App]:
        for _ in range(max(round(seconds * self.fps), 1)):
            for _ in range(parts := int(1 / self.fps / LONGEST_TICK) + 1):
                self._tick(app, 1 / self.fps / parts)
            self.is_new_stop = False
            yield app

    def _tick(self, app: App, seconds: float) -> None:
        app.session.wait(everything=True)
        app.update(seconds)
        app.frame_camera()


class FlightFilm(AppFilm):
    subject = "a flight over the maze"

    def drive(self, app: App) -> Iterator[App]:
        app.hand_to(Autoplay(app))
        yield from self._rest(app, self.seconds or FLIGHT_SECONDS)


class TalkFilm(AppFilm):
    subject = "the talk, with each stop held long enough to read"

    def prepare(self) -> Iterator[float]:
        """The talk is sped up or slowed down to last the `seconds` that were asked for."""
        self.chapters, self.chapter_index = [], -1
        yield from super().prepare()
        if self.seconds:
            wanted = max(round(self.seconds * self.fps), 2)
            self.pace, self.frames = self.frames / wanted, wanted
            self.chapters = [FilmChapter(title, round(frame / self.pace)) for title, frame in self.chapters]

    def note_frame(self, app: App, frame: int) -> None:
        """A chapter with no title goes by its number, since its label may be the name of a file."""
        super().note_frame(app, frame)
        if (talk := app.session.talk).index != self.chapter_index:
            self.chapter_index = talk.index
            self.chapters.append(FilmChapter(talk.chapter.title or f"Chapter {talk.index + 1}", frame))

    def reading_seconds(self, scene: Scene) -> float:
        words = scene.card.title + scene.card.lines if scene.card and scene.card.title else caption_of(scene)
        return GLANCE + len(words) / READING

    def drive(self, app: App) -> Iterator[App]:
        app.hand_to(stage := Presentation(app))
        while True:
            while stage.pending:
                self._tick(app, 0)
            if stage.at_end:
                return
            self.is_new_stop = True
            yield app
            while app.animating and not stage.flight:
                yield from self._hold(app, 0)
            if stage.placed:  # or else the talk has no stop at its very beginning
                yield from self._rest(app, FLIGHT_SECONDS / 2 if stage.flight else self.reading_seconds(app.scene()))
            stage.turn(1)
