"""One phase on several boards at once."""

from collections.abc import Iterator, Sequence
from math import inf

import numpy as np

from mazeviz.model.moment import Moment, Phase
from mazeviz.model.tracks.growth import GrowthTrack
from mazeviz.model.tracks.track import Landmark, Track

RACE_SECONDS = 11.0
TRACE_SHARE = 0.12  # of the race, for a board that has arrived to trace its route
SHARED_LANDMARKS = {Phase.GROW: "grown", Phase.GOAL: "goal"}  # those that hold for several boards too


class SyncedTrack(Track):
    """Each board plays its own track in the same time. A board that has no such phase has None, and waits."""

    def __init__(self, phase: Phase, tracks: Sequence[Track | None]) -> None:
        super().__init__(phase)
        self.tracks = tracks
        present = [track for track in tracks if track]
        self.pace, self.part_size = max(track.pace for track in present), present[0].part_size
        self.complete = all(track.complete for track in present)
        self.length = self._length(present) if self.complete else 0  # the boards set off together, or not at all

    def _length(self, tracks: Sequence[Track]) -> int:
        return max(track.length for track in tracks)

    def own(self, board: int, step: float) -> Moment:
        """A board's own moment at this step. It may lie beyond the end of that board's phase."""
        track = self.tracks[board]
        return Moment(self.phase, track.step_at_share(step / self.length) if track and step else 0)

    def landmarks(self) -> Iterator[Landmark]:
        if name := SHARED_LANDMARKS.get(self.phase):
            yield Landmark(name, Moment(self.phase, inf))
        if self.phase == Phase.GOAL:
            yield Landmark("made", Moment(self.phase, 0))


class SyncedGrowth(SyncedTrack):
    """A step is a unit of work, such as a round, in which something changes on some board."""

    def _length(self, tracks: Sequence[Track]) -> int:
        growths = [track for track in tracks if isinstance(track, GrowthTrack)]
        work = [[growth.work_at(step + 1) for step in range(growth.length)] for growth in growths]
        self.unit, self.work = growths[0].unit, sorted(set().union(*work))
        self.steps = [np.append(0, np.searchsorted(own, self.work, "right")) for own in work]
        return len(self.work)

    def own(self, board: int, step: float) -> Moment:
        return Moment(self.phase, float(np.interp(step, range(self.length + 1), self.steps[board])) if step else 0)


class SyncedSearch(SyncedTrack):
    """All boards take a step together. A board that has arrived traces its route while the others go on."""

    def _length(self, tracks: Sequence[Track]) -> int:
        self.pace = self.pace._replace(seconds=RACE_SECONDS)
        return super()._length(tracks)

    def own(self, board: int, step: float) -> Moment:
        return Moment(self.phase, step)

    def head_start(self, board: int, step: float) -> float:
        """How much of its route a board has traced by this step."""
        track = self.tracks[board]
        return max(step - track.length, 0) / (TRACE_SHARE * self.length) if track and self.length else 0


def synced(phase: Phase, tracks: Sequence[Track | None]) -> SyncedTrack:
    """Mazes that grow by different rules have no unit of work in common, so they only keep level in time."""
    if phase == Phase.SEARCH:
        return SyncedSearch(phase, tracks)
    units = {track.unit for track in tracks if isinstance(track, GrowthTrack)}
    return SyncedGrowth(phase, tracks) if len(units) == 1 else SyncedTrack(phase, tracks)
