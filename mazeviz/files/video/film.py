"""The whole show as frames, drawn by the window's own renderer."""

from collections.abc import Collection, Generator, Iterator
from dataclasses import dataclass, field, replace
from math import inf
from typing import NamedTuple

from pygame import Surface

from mazeviz.engine.errors import BadInput
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import Moment, Phase
from mazeviz.model.timeline import Timeline
from mazeviz.view.graphics.pixels import blank
from mazeviz.view.layout import Look
from mazeviz.view.renderer import Renderer
from mazeviz.view.scene import Scene

HOLD = 2.0  # seconds on the last picture


class FilmChapter(NamedTuple):
    title: str
    first_frame: int


class FilmStop(NamedTuple):
    """A stop of a talk, for a format that has its words as text."""

    chapter: FilmChapter
    title: str  # if it is a card
    caption: str
    notes: str
    description: str  # of its picture; empty if it has none
    is_question: bool  # if so, nothing may hint at the next stop
    frames: range  # on the way there. The last is the stop itself.
    arrival: int  # after so many of those, the playhead is there, and the rest only settle


@dataclass
class Film:
    """`seconds` of None is the show's own length at normal speed."""

    chapter: Chapter
    look: Look
    size: tuple[int, int] = (1280, 720)
    fps: int = 25
    seconds: float | None = None
    phases: Collection[Phase] = tuple(Phase)
    known: Timeline | None = None  # whose finished work need not be done again
    # What `prepare` finds in a talk:
    chapters: list[FilmChapter] = field(default_factory=list, init=False)
    stops: list[FilmStop] = field(default_factory=list, init=False)
    subject = "the phases that are lit"

    def prepare(self) -> Iterator[float]:
        """Run the engine to the end, with the default goal if there is none."""
        chapter = replace(self.chapter, takes_default_goal=True)
        timeline = self.known.detached(chapter) if self.known else Timeline(chapter)
        yield from (0 for _ in timeline.work())
        self.tracks = [track for track in timeline.tracks.values() if track.phase in self.phases]
        if not self.tracks:
            names = ", ".join(phase.name.lower() for phase in timeline.tracks)
            raise BadInput(f"this maze has none of those phases; it has {names}")
        self.scene = Scene(timeline, timeline.beginning, replace(self.look, controls=False))
        self.natural = sum(track.seconds for track in self.tracks)
        self.frames = max(round((self.seconds or self.natural + HOLD) * self.fps), 2)
        self.renderer, self.surface = Renderer(), blank(self.size)

    def run_to(self, number: int) -> Iterator[None]:
        """Do in small steps any long work that `frame` would need for this one."""
        yield from ()

    def frame(self, number: int) -> Surface:
        """The surface is reused for the next frame."""
        moving = self.frames - max(min(HOLD * self.fps, self.frames / 6), 1)
        since_arrival = (number - moving) / self.fps if number > moving else inf
        return self._draw(self.natural * 1.0001 * number / moving, since_arrival)

    def sample(self) -> Generator[float, None, Surface]:
        """One frame that stands for the film."""
        yield from self.prepare()
        return self.frame(self.frames - 1)

    def first_still(self) -> Generator[float, None, Surface]:
        yield from self.prepare()
        return next(self.stills())[1]

    def stills(self) -> Iterator[tuple[float, Surface]]:
        """The pictures at which the film comes to rest, each with the share that is done."""
        yield 1, self._draw(inf, inf)

    def _draw(self, seconds: float, since_arrival: float) -> Surface:
        for track in self.tracks:
            share = min(seconds / track.seconds, 1)
            if share < 1:
                break
            seconds -= track.seconds
        self.scene.moment = self.scene.timeline.clamp(Moment(track.phase, share * track.expected))
        self.scene.since_arrival = since_arrival
        self.renderer.draw(self.surface, self.scene)
        return self.surface
