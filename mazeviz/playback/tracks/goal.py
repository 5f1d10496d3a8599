"""Between the making and the search: the finished maze."""

from collections.abc import Iterator

from mazeviz.playback.moment import FINISHED, Phase
from mazeviz.playback.tracks.track import Landmark, Pace, Track

FADE_SECONDS, SPLIT_SECONDS = 2.2, 1.3


class GoalTrack(Track):
    """Its one step settles the last phase, or the picture that it was read from, into the finished maze."""

    def __init__(self, *, ready: bool, from_picture: bool, splits: bool) -> None:
        super().__init__(Phase.GOAL)
        self.length, self.complete = int(ready), ready
        if from_picture:
            self.pace = Pace(FADE_SECONDS, FADE_SECONDS, bar=8)
        elif splits:
            self.pace = Pace(SPLIT_SECONDS, SPLIT_SECONDS, bar=4)

    def landmarks(self) -> Iterator[Landmark]:
        yield Landmark("made", FINISHED._replace(step=0))
        yield Landmark("goal", FINISHED)


class Unbegun(Track):
    """A search or a trace that has no maze yet, or else no goal."""

    def __init__(self, phase: Phase, *, needs_goal: bool, complete: bool) -> None:
        super().__init__(phase)
        self.needs_goal, self.complete = needs_goal, complete
