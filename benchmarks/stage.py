"""The real app, driven frame by frame."""

from itertools import pairwise
from time import perf_counter, sleep

import pygame
from mazeviz.app.input import keys
from mazeviz.app.state import State
from mazeviz.app.window.loop import tune_interpreter
from mazeviz.files.document import Document

from mazeviz.app.app import App
from mazeviz.engine.arrays import Position
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import Moment, Phase
from mazeviz.view.layout import Look

FRAME = 1 / 60  # seconds
ARROWS = {(1, 0): "Right", (-1, 0): "Left", (0, 1): "Down", (0, -1): "Up"}


class Stage:
    def __init__(
        self, chapter: Chapter, window: pygame.Window | None = None, size: tuple[int, int] = (1920, 1080)
    ) -> None:
        tune_interpreter()
        self.state = State(Document.of(chapter), Look())
        self.app, self.window = App(self.state), window
        self.surface = window.get_surface() if window else pygame.Surface(size, 0, 32)
        self.frame(0)

    def frame(self, seconds: float = FRAME) -> float:
        """Gives the time that the update, the drawing and the flip took."""
        start = perf_counter()
        self.app.update(seconds)
        self.app.draw(self.surface)
        if self.window:
            self.window.flip()
            pygame.event.pump()
        self.app.title()
        return perf_counter() - start

    def play(self, frames: int) -> list[float]:
        """At 60 frames a second, so that the engine has the time between them that it really gets."""
        times = []
        for _ in range(frames):
            times.append(self.frame())
            sleep(max(FRAME - times[-1], 0.001))
        return times

    def press(self, chords: str) -> None:
        for chord in chords.split():
            with self.app.telling():
                keys.press(self.state, chord)

    def finish(self, chords: str = "") -> None:
        """Let the engine finish, and again after each key."""
        for chord in ["", *chords.split()]:
            self.press(chord)
            self.frame(0)
            while not self.state.session.is_idle:
                self.state.session.wait(FRAME, everything=True)
                self.frame(0)

    def seek(self, phase: Phase, share: float) -> None:
        self.state.player.hold(Moment(phase, share * self.state.timeline.tracks[phase].length))

    def take_hold(self, square: Position) -> None:
        self.app.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=self.state.camera.centre(square), button=1))

    def drag_to(self, square: Position) -> None:
        self.app.handle(pygame.Event(pygame.MOUSEMOTION, pos=self.state.camera.centre(square)))

    def let_go(self) -> None:
        self.app.handle(pygame.Event(pygame.MOUSEBUTTONUP, button=1))

    def arrows_to_beacon(self) -> list[str]:
        explorer = self.state.session.explorer
        route = explorer.plane.world.solve(explorer.position, explorer.beacon).route
        return [ARROWS[u - x, v - y] for (x, y), (u, v) in pairwise(route)]
