"""The search, as its tree spreads."""

from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.search.solving import Solution
from mazeviz.engine.search.task import Task
from mazeviz.engine.search.tree import Tree
from mazeviz.playback.histories.answer import Answer, rows
from mazeviz.playback.histories.turns import Ranked
from mazeviz.playback.histories.visits import Visits
from mazeviz.playback.moment import Moment, Phase
from mazeviz.playback.tracks.track import Track


class Progress(NamedTuple):
    """In squares. The frontier holds those that are seen and not yet taken."""

    taken: int = 0
    seen: int = 0


class SearchTrack(Track):
    """What is common to a search by layers and one by squares. If no goal is found, a last step adds nothing."""

    def __init__(self, task: Task, visits: Visits) -> None:
        super().__init__(Phase.SEARCH)
        self.task, self.visits = task, visits
        self.crow = task.moves_left(task.start)
        self.guess = self.opening = self.crow + 1  # the fewest steps that it could take
        self.steps = 0  # that add to the tree
        self.ended = False  # whether those are all
        self.answer: Answer | None = None
        self._way = rows([(-1, -1)])

    @property
    def tree(self) -> Tree:
        return self.visits.tree

    @property
    def solution(self) -> Solution | None:
        return self.answer.solution if self.answer and self.complete else None

    @property
    def size(self) -> int:
        """Of the tree, as far as this search takes it."""
        return self.steps

    def catch_up(self) -> None:
        """Take in what the engine has found since."""
        if not self.ended:
            done, known = self.visits.done, self.visits.known
            last = self._last_step(known) if known else None
            self.length = self.steps = last or known
            self.ended = done or bool(last)
        if self.answer and (solution := self.answer.solution):
            self.length, self.complete = self.steps + (solution.length is None), True

    def _last_step(self, known: int) -> int | None:
        """The one by which the tree holds a goal and all that the route must pass, if it is among those known."""
        goals, wanted = (
            self.visits.joined[self.tree.places(squares)] for squares in (self.task.goals, self.task.wanted)
        )
        goals = goals[goals > 0]
        if not goals.size or (wanted <= 0).any():
            return None
        last = int(wanted.max(initial=goals.min()))
        return last if last <= known else None

    def way_home(self, square: Position) -> Ints:
        """Rows of x, y. The last answer is kept, since every frame asks again."""
        if tuple(self._way[0]) != square:
            self._way = rows(self.tree.way_home(square))
        return self._way

    def progress(self, moment: Moment) -> Progress:
        raise NotImplementedError

    def frontier(self, moment: Moment) -> Ints:
        """Its places, in any order."""
        raise NotImplementedError

    def ranked(self, moment: Moment) -> Ranked | None:
        """The frontier in the order that it would be taken in, unless it is too large to put in order."""
        raise NotImplementedError

    def distance(self, square: Position, moment: Moment) -> int | None:
        """From the start along the tree, if that holds the square by this moment."""
        raise NotImplementedError

    def still_to_join(self, moment: Moment) -> Ints:
        """In part of a step, the places that the rest of it will add."""
        return np.empty(0, int)

    def steps_across(self, squares: float) -> float:
        """About how many steps the frontier takes to advance so far."""
        return squares
