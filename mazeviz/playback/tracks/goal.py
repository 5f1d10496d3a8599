"""Between the making and the search: the finished maze."""

from collections.abc import Iterator

from mazeviz.playback.moment import FINISHED, Phase
from mazeviz.playback.tracks.track import Landmark, Track


class GoalTrack(Track):
    """Its one step settles the last phase into the finished maze."""

    def __init__(self, *, ready: bool) -> None:
        super().__init__(Phase.GOAL)
        self.length, self.complete = int(ready), ready

    def landmarks(self) -> Iterator[Landmark]:
        yield Landmark("goal", FINISHED)


class Unbegun(Track):
    """A search or a trace that has no maze yet, or else no goal."""

    def __init__(self, phase: Phase, *, needs_goal: bool, complete: bool) -> None:
        super().__init__(phase)
        self.needs_goal, self.complete = needs_goal, complete
