"""The film of a talk for a web page: pictures without words, and the words of each stop apart from them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf

from mazeviz.app.app import App
from mazeviz.app.recording import TalkFilm
from mazeviz.files.video.film import FilmStop
from mazeviz.model.placed_stops import filled_in
from mazeviz.model.stop import Stop
from mazeviz.view.description import description_of, step_in_words
from mazeviz.view.scene import Card, Scene


@dataclass(kw_only=True)
class PageFilm(TalkFilm):
    with_notes: bool = False
    sample_seconds = inf

    def __post_init__(self) -> None:
        self.look = replace(self.look, present=True, captions=False)

    def prepare(self) -> Iterator[float]:
        self.stops = []
        self.first_frame = self.last_frame = self.arrival = 0  # of the stop that `prepare` has reached
        yield from super().prepare()

    def scene_of(self, app: App) -> Scene:
        """The scene has no title card, which is text on the page, and no timeline, which would invite a drag."""
        scene = super().scene_of(app)
        return replace(scene, card=None if scene.card and scene.card.title else scene.card, has_timeline=False)

    def sample_scene_of(self, app: App) -> Scene:
        """The first stop, with the words that the page would add."""
        scene = super().scene_of(app)
        return replace(scene, look=replace(scene.look, captions=True), has_timeline=False)

    def reading_seconds(self, scene: Scene) -> float:
        return 0  # the reader decides

    def note_frame(self, app: App, frame: int) -> None:
        super().note_frame(app, frame)
        if self.is_new_stop:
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
