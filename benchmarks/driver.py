"""Drives the real app in a real window, frame by frame, and times each frame."""

import os
from time import perf_counter, sleep
from typing import Self

import pygame

from mazeviz.app.app import App
from mazeviz.app.desktop import open_window
from mazeviz.app.interface import Interface
from mazeviz.app.main_loop import MainLoop, tune_interpreter
from mazeviz.files.contents import Contents
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import Moment, Phase
from mazeviz.model.talk import Talk
from mazeviz.view.graphics.canvas import Point
from mazeviz.view.layout import Look

FRAME = 1 / 60  # seconds
Times = list[float]  # in seconds


def unseen_window(size: tuple[int, int] = (1280, 720)) -> pygame.Window:
    """For a process that has no display."""
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    return open_window(size)


class Driver:
    def __init__(self, window: pygame.Window, subject: Chapter | Talk) -> None:
        tune_interpreter()
        self.app = App(Contents(subject) if isinstance(subject, Talk) else Contents.of(subject), Look())
        self.interface = Interface(self.app)
        self.loop = MainLoop(window, self.interface)
        self.frame(0)

    def frame(self, seconds: float = FRAME, *inputs: str | pygame.Event) -> float:
        """Gives the time that it took, with the flip. An input is an event or the id of a command."""
        start = perf_counter()
        for each in inputs:
            self.interface.run(each) if isinstance(each, str) else self.interface.handle(each)
        self.interface.update(seconds)
        self.loop.arrange_windows()
        self.loop.show_frame(is_moving=self.interface.busy)
        pygame.event.clear()
        return perf_counter() - start

    def play(self, frames: int, *inputs: str | pygame.Event) -> Times:
        """At 60 frames a second, so that the engine gets its real share of the time. The first frame has the inputs."""
        times: Times = []
        for _ in range(frames):
            times.append(self.frame(FRAME, *(() if times else inputs)))
            if self.app.jobs.running:
                sleep(max(FRAME - times[-1], 0.001))
        return times

    def play_each(self, command_ids: str, frames: int) -> Times:
        return [time for command_id in command_ids.split() for time in self.play(frames, command_id)]

    def finish(self, command_ids: str = "") -> Self:
        """Let the engine finish, and again after each command."""
        for inputs in [(), *((command_id,) for command_id in command_ids.split())]:
            self.frame(0, *inputs)
            while not self.app.session.is_idle:
                self.app.session.wait(FRAME, everything=True)
                self.frame(0)
        return self

    def solve(self) -> Self:
        """Grow the maze, and search it from corner to corner."""
        return self.finish("play.end cursor.activate")

    def seek(self, phase: Phase, share: float) -> Self:
        self.app.player.hold(Moment(phase, share * self.app.timeline.tracks[phase].length))
        return self

    def mouse_down(self, pixel: Point) -> None:
        self.interface.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=pixel, button=1))

    def drag_to(self, pixel: Point) -> float:
        """Gives the time until the result is on screen."""
        start = perf_counter()
        self.interface.handle(pygame.Event(pygame.MOUSEMOTION, pos=pixel))
        self.app.session.wait()
        self.frame()
        return perf_counter() - start

    def mouse_up(self) -> None:
        self.interface.handle(pygame.Event(pygame.MOUSEBUTTONUP, button=1))
