"""The film of a talk for a web page: pictures without words, and the words of each stop apart from them."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace

from pygame import Surface

from mazeviz.app.app import App
from mazeviz.app.recording import TalkFilm
from mazeviz.files.video.film import FilmStop
from mazeviz.model.placed_stops import filled_in
from mazeviz.model.stop import Stop
from mazeviz.view.description import description_of, step_in_words
from mazeviz.view.graphics.pixels import blank
from mazeviz.view.renderer import Renderer
from mazeviz.view.scene import Card, Scene


@dataclass(kw_only=True)
class PageFilm(TalkFilm):
    with_notes: bool = False

    def __post_init__(self) -> None:
        self.look = replace(self.look, present=True, captions=False)

    def prepare(self) -> Iterator[float]:
        self.stops = []
        self.first_frame = self.last_frame = self.arrival = 0  # of the stop that is being rehearsed
        yield from super().prepare()

    def scene_of(self, app: App) -> Scene:
        """Without a timeline too, which would look like something to drag."""
        scene = super().scene_of(app)
        return replace(scene, card=None if scene.card and scene.card.title else scene.card, has_timeline=False)

    def sample(self) -> Generator[float, None, Surface]:
        """The first stop, with the words that the page would add."""
        self.at_rest, surface = False, blank(self.size)
        for app in self._performance():
            if self.at_rest:
                scene = super().scene_of(app)
                Renderer().draw(surface, replace(scene, look=replace(scene.look, captions=True), has_timeline=False))
                break
            yield 0
        return surface

    def reading_seconds(self, scene: Scene) -> float:
        return 0  # the reader decides

    def rehearse(self, app: App, frame: int) -> None:
        super().rehearse(app, frame)
        if self.pressed:
            self.first_frame, self.arrival, self.last_frame = frame, 0, frame
        if app.animating:
            self.last_frame = frame if self.at_rest else frame + 1
        placed = app.controller.placed
        if placed and app.player.playing and not (placed.stop.title or app.chapter.plane):
            self.arrival = frame + 1 - self.first_frame
        if placed and self.at_rest:
            self.stops.append(self._stop(app.scene(), placed.stop))

    def _stop(self, scene: Scene, stop: Stop) -> FilmStop:
        card, step = scene.card or Card(), step_in_words(scene)
        caption = scene.caption if card.title else scene.caption or step
        if card.title and not card.over_board:
            description = ""
        elif scene.card or stop.question or caption == step:  # the step's own words might answer a question
            description = description_of(scene)
        else:
            description = f"{description_of(scene)} {step}"
        notes = filled_in(stop.notes, scene.timeline) if self.with_notes else ""
        frames = range(self.first_frame, self.last_frame + 1)
        return FilmStop(self.chapters[-1], card.title, caption, notes, description, stop.question, frames, self.arrival)
