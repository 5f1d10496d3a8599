"""Films of what the window does by itself: a talk with a hand on the clicker, or the flight over the plane.

The app is run with no window and a steady clock, so each run is the same, and going back is running it again.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pygame import Surface

from mazeviz.app.actions import touring
from mazeviz.app.app import App
from mazeviz.app.state import State
from mazeviz.files.document import Document
from mazeviz.files.recording.film import Film
from mazeviz.model.talk import Talk
from mazeviz.view.layout import Look
from mazeviz.view.phases.table import caption_of
from mazeviz.view.pixels import blank
from mazeviz.view.renderer import Renderer, frame

GLANCE, READING = 1.8, 15  # seconds to take a stop in, and then characters a second
FLIGHT_SECONDS = 40  # by default
STEP = 0.1  # seconds: the most that the app takes at once


def film_of(
    talk: Talk, look: Look, size: tuple[int, int] = Film.size, fps: int = Film.fps, seconds: float | None = None
) -> Film:
    if look.present:
        return Performance(talk.chapters[0], replace(look, panel=False), size, fps, seconds, replace(talk, index=0))
    if talk.chapter.plane:
        return Performance(talk.chapter, look, size, fps, seconds, Talk((talk.chapter,)))
    return Film(talk.chapter, look, size, fps, seconds)


@dataclass
class Performance(Film):
    talk: Talk | None = None

    def prepare(self) -> Iterator[float]:
        """A rehearsal finds the length."""
        self.renderer, self.surface, self.pace = Renderer(), blank(self.size), 1.0
        self.run: Iterator[App] | None = None
        self.app: App
        self.at, self.drawn, self.pressed = -1, False, False  # the frame that the run has reached
        self.frames = 0
        for _ in self._performance():
            self.frames += 1
            yield 0
        if self.seconds and self.look.present:
            wanted = max(round(self.seconds * self.fps), 2)
            self.pace, self.frames = self.frames / wanted, wanted

    def frame(self, number: int) -> Surface:
        wanted = int(number * self.pace)
        if not self.run or wanted < self.at:
            self.run, self.at, self.drawn = self._performance(), -1, False
        while self.at < wanted:
            self.app, self.at = next(self.run, None) or self.app, self.at + 1
            self.drawn &= not self.app.lively and not self.pressed
        if not self.drawn:  # a stop that is held needs drawing only once
            scene = self.app.scene().still()
            self.renderer.draw(self.surface, replace(scene, status="paused" * (scene.status == "paused")))
            self.drawn = not self.app.lively
        return self.surface

    def _performance(self) -> Iterator[App]:
        assert self.talk
        state = State(Document(self.talk), replace(self.look, hints=False), looping=not self.look.present)
        state.desk.keeper.is_on = False
        app = App(state)
        frame(self.size, app.scene())
        try:
            if not self.look.present:
                yield from self._hold(app, self.seconds or FLIGHT_SECONDS)
                return
            yield from self._hold(app, 0)
            while True:
                while app.lively and not state.unattended:
                    yield from self._hold(app, 0)
                scene = app.scene()
                words = scene.card.title + scene.card.lines if scene.card and scene.card.title else caption_of(scene)
                yield from self._hold(app, FLIGHT_SECONDS / 2 if state.unattended else GLANCE + len(words) / READING)
                before = state.session.talk.index, state.tour.stop, state.player.wanted, state.player.target
                touring.turn(state, 1)
                while state.tour.pending:
                    self._tick(app, 0)
                if before == (state.session.talk.index, state.tour.stop, state.player.wanted, state.player.target):
                    return
                self.pressed = True
                yield app
        finally:
            state.jobs.attend([])

    def _hold(self, app: App, seconds: float) -> Iterator[App]:
        for _ in range(max(round(seconds * self.fps), 1)):
            for _ in range(parts := int(1 / self.fps / STEP) + 1):
                self._tick(app, 1 / self.fps / parts)
            self.pressed = False
            yield app

    def _tick(self, app: App, seconds: float) -> None:
        app.state.session.wait(everything=True)
        app.update(seconds)
        frame(self.size, app.scene())
