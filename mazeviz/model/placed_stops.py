"""Where each stop of a chapter falls on a timeline."""

from dataclasses import dataclass
from string import Template

from mazeviz.engine.settings import STYLES
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import END, Moment, Phase
from mazeviz.model.stop import Stop
from mazeviz.model.story import LANDMARKS
from mazeviz.model.timeline import Timeline
from mazeviz.model.tracks.track import Landmark

GROWTH = LANDMARKS[LANDMARKS.index("words") : LANDMARKS.index("regions")]
FINISHES = {"regions": "doors", "doors": "doors", "islands": "joins", "joins": "joins"}


@dataclass(frozen=True)
class PlacedStop:
    index: int  # among the chapter's stops
    stop: Stop
    moment: Moment
    caption: str
    landmark: Landmark


def placed_stops(timeline: Timeline) -> list[PlacedStop]:
    """The stops that have a place in this show, in the talk's order. A maze with no islands has no stop for them."""
    chapter, solution = timeline.chapter, timeline.board.solution
    landmarks = {landmark.name: landmark for track in timeline.tracks.values() for landmark in track.landmarks()}
    landmarks |= {"title": Landmark("title", timeline.beginning), "end": Landmark("end", END)}
    figures = {
        "length": f"{solution.length:,}" if solution and solution.length is not None else "its",
        "depth": chapter.settings.depth if chapter.settings else "",
    }
    placed = []
    for index, stop in enumerate(chapter.stops):
        if landmark := landmarks.get(stop.at) if isinstance(stop.at, str) else Landmark("", stop.at):
            # Under another solver, a moment of the search is not on this timeline.
            ours = landmark.moment.phase < Phase.SEARCH or stop.view.solver in (None, chapter.solver)
            moment = timeline.clamp(landmark.moment) if ours and timeline.knows(landmark.moment) else landmark.moment
            placed.append(PlacedStop(index, stop, moment, Template(stop.caption).safe_substitute(figures), landmark))
    return placed


def may_occur(stop: Stop, chapter: Chapter) -> bool:
    """As far as can be told without growing the maze."""
    if not isinstance(stop.at, str):
        return True
    if stop.at in GROWTH or stop.at in FINISHES:
        finishes = STYLES[chapter.settings.style].finishes if chapter.settings else ()
        return FINISHES[stop.at] in finishes if stop.at in FINISHES else bool(chapter.settings)
    if stop.at == "sealed":
        return not chapter.settings or STYLES[chapter.settings.style].counted or bool(chapter.edits or chapter.hazards)
    return stop.at != "collected" or chapter.rule == "collect"
