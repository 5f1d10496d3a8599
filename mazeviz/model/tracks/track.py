"""A track is one phase of one board: its steps, its pace and its landmarks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.model.moment import MAZE_READY, Moment, Phase


class Pace(NamedTuple):
    seconds: float  # for the whole phase, at normal speed
    step_seconds: float  # at most, so that a short phase does not stand still
    bar: int  # its share of the bar


PACES = {
    Phase.GROW: Pace(12.0, 1.0, 48),
    Phase.DOORS: Pace(3.5, 0.6, 10),
    Phase.JOINS: Pace(3.5, 0.6, 10),
    Phase.GOAL: Pace(0.6, 0.6, 2),
    Phase.SEARCH: Pace(4.5, 0.3, 28),
    Phase.TRACE: Pace(2.0, 0.2, 12),
}
NO_SQUARES: Ints = np.empty((0, 2), int)
FADE_PACE, SPLIT_PACE = Pace(2.2, 2.2, 8), Pace(1.3, 1.3, 4)  # of the goal phase: from a picture, and into a race


class CloseUp(NamedTuple):
    square: Position
    reach: float  # how many squares round it should be in view


class Landmark(NamedTuple):
    """A moment that the story may stop at."""

    name: str
    moment: Moment
    close_up: CloseUp | None = None
    cells: tuple[Position, ...] = ()  # to point out


class Track:
    """One phase's history. The engine runs ahead of the playhead, so `length` grows until it is `complete`.

    As it stands, this is a phase of which nothing is known yet.
    """

    length = 0  # in steps
    estimated_length = 1  # how many steps there seem likely to be
    part_size = 1  # the squares a side of what one part of a step deals with
    contradictions: Sequence[int] = ()  # the steps to mark on the timeline

    def __init__(self, phase: Phase, *, complete: bool = False, needs_goal: bool = False) -> None:
        """A track that `needs_goal` stays empty until there is one."""
        self.phase, self.complete, self.needs_goal = phase, complete, needs_goal
        self.pace = PACES[phase]

    @property
    def expected(self) -> int:
        return max(self.length, 1 if self.complete else self.estimated_length)

    @property
    def seconds(self) -> float:
        return min(self.pace.seconds, self.pace.step_seconds * self.expected)

    def share_at(self, step: float) -> float:
        """How much of the phase's time has passed by this step. As it stands, all steps take equally long."""
        return min(step / self.expected, 1)

    def step_at_share(self, share: float) -> float:
        """The inverse of `share_at`."""
        return share * self.expected

    def parts(self, step: int) -> int:
        """How many cells, squares or rings a step can be split into."""
        return 0

    def part_at(self, moment: Moment) -> Position | None:
        """The square that a part of a step has just dealt with."""
        return None

    def dealt_with(self, since: Moment, until: Moment) -> Ints:
        """The squares that the steps between two of its moments are about, as rows of x, y. They answer a question."""
        return NO_SQUARES

    def tied_for_next(self, moment: Moment) -> Ints:
        """The squares that rank first at this moment, of which a tie-break takes one. As rows of x, y."""
        return NO_SQUARES

    def landmarks(self) -> Iterator[Landmark]:
        yield from ()


class GoalTrack(Track):
    """Its one step settles the last phase, or the picture that it was read from, into the finished maze."""

    def __init__(self, *, ready: bool, from_picture: bool = False, splits: bool = False) -> None:
        super().__init__(Phase.GOAL, complete=ready)
        self.length = int(ready)
        if from_picture:
            self.pace = FADE_PACE
        elif splits:
            self.pace = SPLIT_PACE

    def landmarks(self) -> Iterator[Landmark]:
        yield Landmark("made", MAZE_READY._replace(step=0))
        yield Landmark("goal", MAZE_READY)
