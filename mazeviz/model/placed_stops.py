"""Where each stop of a chapter falls on a timeline."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import inf
from string import Template
from typing import Any

from mazeviz.engine.errors import BadInput
from mazeviz.model.chapter import Chapter
from mazeviz.model.edits import checked
from mazeviz.model.moment import END, MAZE_READY, Moment, Phase
from mazeviz.model.session import Session
from mazeviz.model.stop import Stop
from mazeviz.model.timeline import Timeline
from mazeviz.model.tracks.track import Landmark

# The names by which a saved stop may give its place, in the order of the show.
LANDMARKS = (
    *("opening", "title", "words", "tiles", "first", "sweep", "bare", "sweeps", "choosing", "missed", "collapse"),
    *("textbook", "spark", "sample", "entropy", "ripple", "contradiction", "backtrack", "grown", "regions", "doors"),
    *("islands", "joins", "goal", "layers", "queue", "spread"),
    *("unfolded", "reached", "sealed", "route", "collected", "made", "end"),
)
OPENING = "opening"  # a card there stands over the maze as it grows


@dataclass(frozen=True)
class PlacedStop:
    index: int  # among the chapter's stops
    stop: Stop
    moment: Moment
    landmark: Landmark


def placed_stops(timeline: Timeline, stops: Sequence[Stop]) -> list[PlacedStop]:
    """The stops that have a place on this timeline, in order. A maze with no islands has no stop for them."""
    fixed = {OPENING: Moment(Phase.GROW, inf), "title": timeline.beginning, "end": END}
    landmarks = timeline.landmarks() | {name: Landmark(name, moment) for name, moment in fixed.items()}
    placed = []
    for index, stop in enumerate(stops):
        if landmark := landmarks.get(stop.at) if isinstance(stop.at, str) else Landmark("", stop.at):
            moment = timeline.clamp(landmark.moment) if timeline.knows(landmark.moment) else landmark.moment
            placed.append(PlacedStop(index, stop, moment, landmark))
    return placed


def needs_goal(stop: Stop) -> bool:
    """Whether a stop may show a search, or quote one in its words."""
    shows_search = stop.at != OPENING if isinstance(stop.at, str) else stop.at > MAZE_READY
    return shows_search or "$" in stop.title + stop.caption + stop.notes


def overrides_of(stop: Stop, chapter: Chapter) -> dict[str, Any]:
    """The fields of its chapter that differ while a stop is shown."""
    return {**stop.view.choices, **({"takes_default_goal": True} if chapter.lacks_goal and needs_goal(stop) else {})}


def chapter_at(stop: Stop, chapter: Chapter) -> Chapter:
    """The chapter as a stop shows it. Choices that no longer suit its maze are dropped."""
    try:
        return checked(replace(chapter, **overrides_of(stop, chapter)))
    except BadInput:
        return chapter


def values_of(timeline: Timeline) -> dict[str, str]:
    """What `$length`, `$cost`, `$expanded` and `$depth` stand for. In a race, they are of the chapter's own solver."""
    solution, grown = timeline.boards[timeline.chosen].solution, timeline.chapter.grown
    values = {
        "length": solution.length if solution else None,
        "cost": solution.cost if solution else None,
        "expanded": solution.expanded if solution else None,
        "depth": grown.depth if grown else None,
    }
    return {name: "–" if value is None else f"{value:,}" for name, value in values.items()}


def filled_in(text: str, timeline: Timeline) -> str:
    return Template(text).safe_substitute(values_of(timeline)) if "$" in text else text


class StopValues:
    """The values in the words of stops that are not on screen."""

    def __init__(self) -> None:
        self.known: dict[Chapter, dict[str, str]] = {}  # by the chapter as a stop shows it, without its stops

    def filled_in(self, text: str, stop: Stop, chapter: Chapter) -> str:
        if "$" not in text:
            return text
        unknown = dict.fromkeys(("length", "cost", "expanded", "depth"), "…")
        return Template(text).safe_substitute(self.known.get(replace(chapter_at(stop, chapter), stops=()), unknown))

    def collect(self, session: Session, stops: Iterable[tuple[Stop, Chapter]]) -> Chapter | None:
        """Note what the session knows of these stops. Gives a chapter that it has yet to work out, if any."""
        missing = []
        for stop, chapter in stops:
            shown = chapter_at(stop, chapter)
            if "$" in stop.title + stop.caption and (key := replace(shown, stops=())) not in self.known:
                if (timeline := session.timeline_of(shown)) and timeline.complete:
                    self.known[key] = values_of(timeline)
                else:
                    missing.append(shown)
        return missing[0] if missing else None
