"""Where each stop of a talk falls on a timeline."""

from dataclasses import dataclass
from string import Template

from mazeviz.playback.moment import Moment
from mazeviz.playback.story import Stop
from mazeviz.playback.timeline import Timeline
from mazeviz.playback.tracks.track import CloseUp, Landmark


@dataclass(frozen=True)
class PlacedStop:
    stop: Stop
    moment: Moment
    caption: str
    close_up: CloseUp | None


def placed_stops(timeline: Timeline, *, every: bool = False) -> list[PlacedStop]:
    """The stops that have a place in this show, in order. Of those at one moment, the first or `every` one."""
    landmarks = {landmark.name: landmark for track in timeline.tracks.values() for landmark in track.landmarks()}
    solution = timeline.board.solution
    length = f"{solution.length:,}" if solution and solution.length is not None else "its"
    placed = []
    for stop in timeline.show.stops:
        if landmark := landmarks.get(stop.at) if isinstance(stop.at, str) else Landmark("", stop.at):
            moment = timeline.clamp(landmark.moment) if timeline.knows(landmark.moment) else landmark.moment
            caption = Template(stop.caption).safe_substitute(length=length)
            placed.append(PlacedStop(stop, moment, caption, landmark.close_up))
    firsts = {stop.moment: stop for stop in reversed(placed)}
    return sorted(placed if every else firsts.values(), key=lambda stop: stop.moment)
