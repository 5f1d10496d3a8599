"""The whole show as frames, drawn by the window's own renderer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf

from pygame import Surface

from mazeviz.model.chapter import Chapter
from mazeviz.model.edits import with_goal
from mazeviz.model.timeline import Timeline
from mazeviz.view.layout import Look
from mazeviz.view.pixels import blank
from mazeviz.view.renderer import Renderer
from mazeviz.view.scene import Scene

HOLD = 2.0  # seconds on the finished route


@dataclass
class Film:
    """`seconds` of None is the show's own length at normal speed."""

    chapter: Chapter
    look: Look
    size: tuple[int, int] = (1280, 720)
    fps: int = 25
    seconds: float | None = None

    def prepare(self) -> Iterator[float]:
        """Run the engine to the end, with the default goal if there is none."""
        timeline = Timeline(self.chapter)
        yield from (0 for _ in timeline.work())
        if (maze := timeline.board.maze) and not maze.goals:
            timeline = Timeline(with_goal(self.chapter, maze.default_goal), timeline)
            yield from (0 for _ in timeline.work())
        self.scene = Scene(timeline, timeline.at(0, timeline.seconds), replace(self.look, hints=False))
        self.natural = sum(track.seconds for track in timeline.tracks.values())
        self.frames = max(round((self.seconds or self.natural + HOLD) * self.fps), 2)
        self.renderer, self.surface = Renderer(), blank(self.size)

    def frame(self, number: int) -> Surface:
        """The surface is reused for the next frame."""
        timeline = self.scene.timeline
        moving = self.frames - max(min(HOLD * self.fps, self.frames / 6), 1)
        self.scene.moment = timeline.clamp(timeline.at(self.natural * 1.0001 * number / moving, timeline.seconds))
        self.scene.since_arrival = (number - moving) / self.fps if number > moving else inf
        self.renderer.draw(self.surface, self.scene)
        return self.surface
