"""The route, as it traces back."""

from collections.abc import Iterator

from mazeviz.engine.search.solving import Solution
from mazeviz.playback.histories.answer import Answer
from mazeviz.playback.moment import END, Phase
from mazeviz.playback.tracks.search import SearchTrack
from mazeviz.playback.tracks.track import PACES, Landmark, Track

LEG_SECONDS = 0.8  # more, for each treasure on the way


class TraceTrack(Track):
    """One step for each move. A route of no moves takes one step all the same."""

    def __init__(self, search: SearchTrack) -> None:
        super().__init__(Phase.TRACE)
        self.search = search
        self.guess = search.crow + 1

    @property
    def answer(self) -> Answer:
        """This and `solution` are there as soon as the track has any length."""
        assert self.search.answer
        return self.search.answer

    @property
    def solution(self) -> Solution:
        assert self.search.solution
        return self.search.solution

    def catch_up(self) -> None:
        if solution := self.search.solution:
            self.length, self.complete = 0 if solution.length is None else max(solution.length, 1), True
            self.pace = self.pace._replace(seconds=PACES[self.phase].seconds + LEG_SECONDS * len(solution.legs))

    def landmarks(self) -> Iterator[Landmark]:
        solution = self.search.solution
        if solution and solution.length is None:
            yield Landmark("sealed", END)
        else:
            yield Landmark("collected" if solution and solution.legs else "route", END)
