"""The track of the sample rule. A step is a choice with its ripple, a choice taken back, or the ripple after that.

Steps differ in length. Most take as long as the squares that they decide, so growth looks even. The first few, and
the first few round a contradiction, are slow enough to follow.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Generator, Iterator
from functools import cached_property
from math import ceil
from operator import attrgetter
from typing import Literal, NamedTuple

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.box import Box
from mazeviz.engine.maze import Maze
from mazeviz.engine.sample import PatternSet
from mazeviz.engine.sample_rule import Cause, SampleStep, SquareSets, grow
from mazeviz.engine.settings import Settings
from mazeviz.engine.shape import squares_of
from mazeviz.engine.steps import watch
from mazeviz.model.moment import BEGINNING, Moment
from mazeviz.model.tracks.growth import HUES, GrowthTrack, colony_colours
from mazeviz.model.tracks.sample_rule.history import Ring, SampleHistory
from mazeviz.model.tracks.track import CloseUp, Landmark

# In seconds, at normal speed. Each slow step takes a share of the extra time of the one before.
EVEN_SECONDS, MAX_STEP_SECONDS, CLOSING_SECONDS = 10.0, 1.4, 0.7
OPENING_SECONDS, OPENING_SHARE = 1.0, 0.7
CONTRADICTION_SECONDS, CONTRADICTION_SHARE = 0.9, 0.87
SPREADING = 0.7  # of a step, in which its rings appear
BATCH = 2000  # changes that are recorded at a time
EXAMPLE_REACH = 8  # squares that a talk shows round a choice
FRONT_STEPS = 30


class StepSummary(NamedTuple):
    kind: Literal["start", "choice", "backtrack", "removal", "done"]
    cause: Cause = "entropy"
    square: Position = (0, 0)  # of the choice
    pattern: int = 0
    contradiction: Position | None = None
    # As the step ends:
    rings: int = 0  # of all steps so far
    position: int = 0  # in the history
    choices: int = 0
    taken_back: int = 0
    open: int = 0

    @property
    def lets_a_square_choose(self) -> bool:
        """Whether a choice can follow this step, which is so unless a contradiction has yet to be dealt with."""
        return not self.contradiction and self.kind != "backtrack"

    @property
    def is_in_contradiction(self) -> bool:
        """Whether the step meets one, or deals with one."""
        return bool(self.contradiction) or self.cause in ("removal", "giving way")


class SampleTrack(GrowthTrack):
    """`summaries` and `times` are by step, from step 0."""

    unit = "choice"
    figure = "sample"

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.patterns, self.inside = settings.patterns, squares_of(settings.inside)
        self.facts = (f"{self.patterns.count} patterns of {self.patterns.size}×{self.patterns.size}",)
        self.hue = settings.seed % HUES
        self.square_count = 4 * settings.cell_count
        self.estimated_length = self.square_count // 3
        self.history = SampleHistory(self.patterns, (self.inside.shape[1], self.inside.shape[0]))
        self.summaries = [StepSummary("start", open=self.square_count)]
        self.times = [0.0]
        self.ring_ends = [0]  # the position after each ring
        self.contradictions: list[int] = []
        self.grown: Maze | None = None
        self._choice: list[SquareSets] = []  # whose ripple is yet to come
        self._batch: list[Ring] = []  # that the history has yet to be given
        self._fewest_open = self.square_count
        self._opening_seconds, self._contradiction_seconds = OPENING_SECONDS, CONTRADICTION_SECONDS

    # Recording.

    def record(self) -> Generator[object, None, Maze]:
        self.grown = maze = yield from watch(grow(self.settings), self._add)
        # In one more step, the glow cools.
        self.summaries.append(self.summaries[-1]._replace(kind="done", cause="entropy"))
        self.times.append(self.times[-1] + CLOSING_SECONDS)
        self._record_batch()
        return maze

    def _add(self, step: SampleStep | None) -> None:
        if not step:
            return
        if step.kind == "collapse":
            self._choice = step.rings
            return
        last, rings, is_backtrack = self.summaries[-1], self._choice + step.rings, step.kind == "backtrack"
        for ring in rings:
            self.ring_ends.append(self.ring_ends[-1] + len(ring))
        summary = StepSummary(
            "choice" if self._choice else "backtrack" if is_backtrack else "removal",
            step.cause,
            step.square,
            step.pattern,
            step.contradiction,
            rings=last.rings + len(rings),
            position=self.ring_ends[-1],
            choices=last.choices + bool(self._choice),
            taken_back=last.taken_back + is_backtrack,
            open=step.open,
        )
        start, seconds, self._choice = self.times[-1], self._seconds_for(summary), []
        self.summaries.append(summary)
        self.times.append(start + seconds)
        if step.contradiction:
            self.contradictions.append(len(self.summaries) - 1)

        for number, ring in enumerate(rings):
            self._batch.append((ring, start + seconds * SPREADING * number / len(rings), is_backtrack))
        if summary.position - self.history.position >= BATCH:
            self._record_batch()

    def _seconds_for(self, summary: StepSummary) -> float:
        """Squares that are decided a second time count for nothing, or a maze that often goes back would take long."""
        decided = self._fewest_open - summary.open
        self._fewest_open = min(self._fewest_open, summary.open)
        seconds = EVEN_SECONDS * max(decided, 1) / self.square_count + self._opening_seconds
        self._opening_seconds *= OPENING_SHARE
        if summary.is_in_contradiction:
            seconds += self._contradiction_seconds
            self._contradiction_seconds *= CONTRADICTION_SHARE
        return min(seconds, MAX_STEP_SECONDS)

    def _record_batch(self) -> None:
        if self.colour_indices is None:
            self.colour_indices = colours_round(self.summaries[1].square, self.settings)
        if self._batch:
            self.history.add(self._batch)
        self._batch = []
        self.length = len(self.summaries) - 1

    # Time.

    @property
    def seconds(self) -> float:
        length = self.length
        to_come = EVEN_SECONDS * self.summaries[length].open / self.square_count + CLOSING_SECONDS
        return self.times[length] + (0 if self.summaries[length].kind == "done" else to_come)

    def time_at(self, step: float) -> float:
        if step >= self.length:
            return self.times[self.length]
        whole = int(step)
        return self.times[whole] + (step - whole) * (self.times[whole + 1] - self.times[whole])

    def step_at_time(self, time: float) -> float:
        """The inverse of `time_at`. A time beyond the known steps gives the next step."""
        length = self.length
        whole = bisect_right(self.times, time, hi=length + 1) - 1
        if whole == length:
            return length if self.complete else length + 1
        return whole + (time - self.times[whole]) / (self.times[whole + 1] - self.times[whole])

    def share_at(self, step: float) -> float:
        return 1 if step > self.length else self.time_at(step) / self.seconds

    def step_at_share(self, share: float) -> float:
        return self.step_at_time(share * self.seconds)

    # The field.

    def parts(self, step: int) -> int:
        """A step's parts are its rings, but for the last, which ends the step."""
        return max(self.summaries[step].rings - self.summaries[step - 1].rings - 1, 0) if step <= self.length else 0

    def position_at(self, moment: Moment) -> int:
        """The position in the history at a moment. A step in motion shows its rings one after another."""
        if moment.phase != self.phase:
            return self.summaries[self.length].position
        before, after = self.summaries[int(moment.step)].rings, self.summaries[moment.current].rings
        shown = moment.part or ceil(moment.step % 1 / SPREADING * (after - before))
        return self.ring_ends[min(before + shown, after)]

    def step_of(self, change: int) -> int:
        return bisect_left(self.summaries, change, hi=self.length + 1, key=attrgetter("position"))

    def patterns_at(self, square: Position, position: int) -> PatternSet:
        return self.history.set_after(self.history.latest_change(square, position))

    def options(self, step: int) -> PatternSet:
        """What the square of a step had left when it chose."""
        summary = self.summaries[step]
        if summary.cause in ("entropy", "pick"):
            return self.patterns_at(summary.square, self.summaries[step - 1].position)
        while self.summaries[step].kind != "backtrack":  # which gave them back to it
            step -= 1
        return self.patterns_at(summary.square, self.summaries[step].position)

    def next_to_choose(self, step: int, position: int) -> Position | None:
        """The square of lowest entropy, if the step has ended at this position and that square chooses next."""
        if step >= self.length or position != self.summaries[step].position:
            return None
        following = self.summaries[step + 1]
        return following.square if (following.kind, following.cause) == ("choice", "entropy") else None

    def seam_count(self, step: int, position: int) -> int:
        """The seams at a position within a step or at its end. The square of a contradiction is empty, but no seam."""
        summary, empty = self.summaries[step], self.history.field_at(position).counts == 0
        return int(np.count_nonzero(empty)) - bool(summary.contradiction and position == summary.position)

    def changed_by(self, step: int) -> Ints:
        """The squares that a step changed, as rows of x, y."""
        return self.history.changed(self.summaries[step - 1].position, self.summaries[step].position)

    def dealt_with(self, since: Moment, until: Moment) -> Ints:
        steps = self.summaries[since.current + 1 : until.current + 1]
        return np.array([step.square for step in steps if step.kind == "choice"], int).reshape(-1, 2)

    def tied_for_next(self, moment: Moment) -> Ints:
        counts = self.history.field_at(self.position_at(moment)).counts
        is_open = self.inside & (counts > 1)
        return np.argwhere(is_open & (counts == counts.min(initial=self.patterns.count, where=is_open)))[:, ::-1]

    def percent_grown(self, step: int) -> int:
        return 100 * (self.square_count - self.summaries[step].open) // self.square_count

    def work_at(self, step: int) -> int:
        return self.summaries[step].choices

    def changed_cells(self, step: int) -> Ints:
        cells: Ints = (np.array([self.summaries[step].square]) - 1) // 2
        return cells

    def front(self, step: int, cells: Box) -> Ints:
        latest = self.summaries[max(step - FRONT_STEPS, 1) : step + 1]
        chosen = (np.array([summary.square for summary in latest]) - 1) // 2
        within = chosen - (cells.x, cells.y)
        front: Ints = chosen[((within >= 0) & (within < (cells.width, cells.height))).all(axis=1)]
        return front

    def landmarks(self) -> Iterator[Landmark]:
        yield Landmark("sample", BEGINNING)
        if self.complete:
            step = self._best_example
            yield self._landmark("entropy", step - 1, self.summaries[step].square, EXAMPLE_REACH)
            yield self._landmark("ripple", step, self.summaries[step].square, EXAMPLE_REACH)
        if self.complete and self.contradictions:
            step = self.contradictions[0]
            emptied, chosen = self.summaries[step].contradiction, self.summaries[step].square
            assert emptied
            middle = (emptied[0] + chosen[0]) // 2, (emptied[1] + chosen[1]) // 2
            reach = max(abs(emptied[0] - chosen[0]), abs(emptied[1] - chosen[1])) / 2 + 8
            yield self._landmark("contradiction", step, middle, reach)
            yield self._landmark("backtrack", step + 1, middle, reach)
        yield from super().landmarks()

    @cached_property
    def _best_example(self) -> int:
        """An early choice with a wide ripple, well away from the border."""

        def merit(step: int) -> int:
            summary, (x, y), history = self.summaries[step], self.summaries[step].square, self.history
            inset = min(x, y, history.width - 1 - x, history.height - 1 - y, EXAMPLE_REACH)
            changes = summary.position - self.summaries[step - 1].position
            return 0 if summary.is_in_contradiction else min(changes, 2 * EXAMPLE_REACH**2) * inset**2

        return max(range(self.length // 8 + 1, self.length // 3), key=merit, default=1)

    def _landmark(self, name: str, step: int, square: Position, reach: float) -> Landmark:
        return Landmark(name, Moment(self.phase, step), CloseUp(square, reach))


def colours_round(first: Position, settings: Settings) -> Ints:
    """By cell: the seed's hue, which is lightest round the first choice."""
    y, x = np.indices((settings.height, settings.width))
    distances = np.hypot(x - (first[0] - 1) // 2, y - (first[1] - 1) // 2)
    return colony_colours(np.full(x.shape, settings.seed % HUES), distances.astype(int), 1.5 * distances.max() + 1)
