"""A search by any solver, a square at a step."""

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.search.task import Task
from mazeviz.playback.histories.turns import Ranked, Turns
from mazeviz.playback.moment import Moment
from mazeviz.playback.tracks.search import Progress, SearchTrack
from mazeviz.playback.tracks.track import Pace

MOST_RANKED = 30_000  # squares: a larger frontier would hold up a frame
PACE = Pace(8.0, 0.12, 28)


class SquareTrack(SearchTrack):
    """Step n takes the nth square from the frontier, and adds its neighbours."""

    visits: Turns

    def __init__(self, task: Task, visits: Turns) -> None:
        super().__init__(task, visits)
        self.pace, self.guess = PACE, max(self.guess, task.maze.walls.size // 8)
        self._frontier: tuple[Progress, Ints] | None = None

    def taken_by(self, moment: Moment) -> tuple[int, int]:
        """How many squares have been taken, and how many of those have added their neighbours. A goal adds none."""
        taken = 0 if moment.phase < self.phase else self.steps if moment.phase > self.phase else moment.current
        taken = min(taken, self.steps)
        return taken, taken - (taken > 0 and self.square_of(taken) in self.task.goals)

    def square_of(self, step: int) -> Position:
        return self.tree.position(self.tree.order[step - 1])

    def progress(self, moment: Moment) -> Progress:
        taken, adding = self.taken_by(moment)
        return Progress(taken, int(self.visits.seen_by[adding])) if taken else Progress()

    def frontier(self, moment: Moment) -> Ints:
        progress = self.progress(moment)
        if not self._frontier or self._frontier[0] != progress:
            self._frontier = progress, self.visits.frontier(*progress)
        return self._frontier[1]

    def ranked(self, moment: Moment) -> Ranked | None:
        taken, seen = self.progress(moment)
        if seen - taken > MOST_RANKED:
            return None
        return self.visits.ranked(self.frontier(moment), self.taken_by(moment)[1])

    def distance(self, square: Position, moment: Moment) -> int | None:
        taken = self.taken_by(moment)[0]
        return (
            self.tree.distance(square) if taken and 0 < self.visits.joined[self.tree.place(square)] <= taken else None
        )

    def steps_across(self, squares: float) -> float:
        return self.steps / 400
