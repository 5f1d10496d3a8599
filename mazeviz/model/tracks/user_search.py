"""The tracks of a search that the user wrote. A step is a call of `neighbors`, and each line that runs is a part."""

from collections.abc import Generator, Iterator
from time import monotonic
from typing import TYPE_CHECKING

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.search_tree import BLOCKED
from mazeviz.engine.solve import Solution
from mazeviz.engine.solvers import Task
from mazeviz.model.moment import Moment
from mazeviz.model.tracks.search import NO_INDICES, SQUARE_PACE, Progress, SearchTrack, TraceTrack
from mazeviz.model.tracks.search_history import BAND, NEVER, SearchHistory
from mazeviz.model.tracks.track import Landmark

if TYPE_CHECKING:
    from mazeviz.usercode.record import Run, TracedLine
    from mazeviz.usercode.solver import UserSolver
    from mazeviz.usercode.verdict import Verdict


class UserHistory(SearchHistory):
    """Runs the user's search, and judges it. A square joins the tree at its first expansion, and may have more."""

    verdict: "Verdict"
    expansions: Ints  # the index that each step expands

    def __init__(self, task: Task, solver: "UserSolver") -> None:
        super().__init__(task)
        self.solver = solver
        self.running_since: float | None = None  # while the user's code runs

    def compute(self) -> Generator[object, None, None]:
        self.running_since = monotonic()
        self.expansions = yield from self.solver.expansions_on(self.task)
        self.running_since = None
        self.verdict = yield from self.solver.verdict_on(self.task)
        yield from self._find_repeats()
        yield from super().compute()

    def _find_repeats(self) -> Generator[None, None, None]:
        size = np.prod(np.add(self.task.maze.size, 2))
        self.first_step, second_step = np.full((2, size), NEVER, np.int32)  # by index
        for first in range(0, len(self.expansions), BAND):
            indices = self.expansions[first : first + BAND]
            steps = np.arange(first + 1, first + len(indices) + 1, dtype=np.int32)
            np.minimum.at(self.first_step, indices, steps)
            is_repeat = self.first_step[indices] < steps
            np.minimum.at(second_step, indices[is_repeat], steps[is_repeat])
            yield
        self.repeated, self.repeated_at = by_step(second_step)

    def _begin(self) -> None:
        """The frontier is the floor that a call has offered, and that has yet to be expanded."""
        tree, is_floor = self.tree, self.tree.came_from != BLOCKED
        offers = np.where(is_floor & (self.first_step <= self.verdict.run.calls), self.first_step, NEVER)
        offered = np.minimum.reduce([np.roll(offers, offset) for offset in tree.offsets])
        self.offered, self.offered_at = by_step(np.where(is_floor & (offered < self.first_step), offered, NEVER))
        self.taken_at = self.first_step[self.offered]

    def _add(self, first: int, indices: Ints) -> None:
        self.joined[indices] = self.until[indices] = self.first_step[indices]

    def _steps(self) -> int:
        return len(self.expansions)


def by_step(steps: Ints) -> tuple[Ints, Ints]:
    """From a step for each index, the indices that have one, in the order of those steps; and the steps."""
    indices = np.flatnonzero(steps != NEVER)
    indices = indices[steps[indices].argsort(kind="stable")]
    return indices, steps[indices]


class UserTrack(SearchTrack):
    """One closing step follows the last call. In it the search returns, fails or is stopped."""

    history: UserHistory
    knows_parents = False
    _last_frontier = 0, NO_INDICES

    def __init__(self, task: Task, history: UserHistory) -> None:
        super().__init__(task, history)
        self.pace = SQUARE_PACE

    def catch_up(self) -> None:
        if self.history.done:
            self.steps, self.ended = self.history.known, True
            super().catch_up()

    @property
    def verdict(self) -> "Verdict | None":
        return self.history.verdict if self.complete else None

    @property
    def run(self) -> "Run":
        """The record of the run, which is there as soon as the track has any length."""
        return self.history.verdict.run

    @property
    def size(self) -> int:
        return self.tree.size

    def _has_closing_step(self, solution: Solution) -> bool:
        return self.steps == len(self.run.expansions)  # or else the goal counts as an expansion, and makes that step

    def has_ended(self, moment: Moment) -> bool:
        return self.complete and moment >= Moment(self.phase, self.length)

    def step_at(self, moment: Moment) -> int:
        """The last step that shows on the board."""
        if moment.phase != self.phase:
            return self.length if moment.phase > self.phase else 0
        return int(moment.step) if moment.part else moment.current

    def square_of(self, step: int) -> Position | None:
        return self.tree.position(self.history.expansions[step - 1]) if 0 < step <= self.steps else None

    def progress(self, moment: Moment) -> Progress:
        """A search that was stopped has made more calls than were kept."""
        step = self.step_at(moment)
        taken = self.verdict.yours.expanded if self.verdict and step == self.length else step
        return Progress(taken, taken + len(self.frontier(moment)))

    def frontier(self, moment: Moment) -> Ints:
        history, step = self.history, self.step_at(moment)
        if (last := self._last_frontier)[0] != step:
            count = history.offered_at.searchsorted(np.int32(step), "right")
            last = self._last_frontier = step, history.offered[:count].compress(history.taken_at[:count] > step)
        return last[1]

    def dealt_with(self, since: Moment, until: Moment) -> Ints:
        return self.tree.squares(self.history.expansions[self.step_at(since) : self.step_at(until)])

    def repeated(self, moment: Moment) -> Ints:
        """The indices of the squares that have been expanded more than once."""
        return self.history.repeated[: self.history.repeated_at.searchsorted(np.int32(self.step_at(moment)), "right")]

    def steps_expanding(self, square: Position, moment: Moment) -> Ints:
        """The steps so far that have expanded a square."""
        return np.flatnonzero(self.history.expansions[: self.step_at(moment)] == self.tree.index(square)) + 1

    def still_to_join(self, moment: Moment) -> Ints:
        upcoming = self.history.expansions[moment.current - 1 : moment.current] if moment.part else NO_INDICES
        return upcoming.compress(self.history.first_step[upcoming] == moment.current)

    def steps_across(self, squares: float) -> float:
        return self.steps / 400

    def parts(self, step: int) -> int:
        """The last line of a step is the step itself."""
        return max(len(self.run.rows_after(step - 1)) - 1, 0) if self.length else 0

    def state_at(self, moment: Moment) -> "TracedLine | None":
        """The running line; at a whole step, the one that makes its call. None before or beyond what was recorded."""
        step = self.step_at(moment)
        if self.complete and step == self.length:
            return self.run.last_line
        if not (step or moment.part) or moment.phase != self.phase:
            return None
        row = self.run.rows_after(step).start + moment.part - 1
        is_recorded = 0 <= row < len(self.run.trace) - self.run.is_trace_cut
        return self.run.traced_line(row) if is_recorded else None


class UserTrace(TraceTrack):
    """The route that a `UserTrack` returned, if it can be walked."""

    search: UserTrack

    def landmarks(self) -> Iterator[Landmark]:
        """A search that failed does not show that the goal is sealed off."""
        if not (self.search.verdict and self.search.verdict.is_fault):
            yield from super().landmarks()
