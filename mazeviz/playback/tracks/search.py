"""The search, as its tree spreads."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.search.solving import Solution
from mazeviz.engine.search.task import Task
from mazeviz.engine.search.tree import Tree
from mazeviz.playback.answer import Answer, rows
from mazeviz.playback.moment import Moment, Phase
from mazeviz.playback.tracks.track import CloseUp, Landmark, Track
from mazeviz.playback.visits import Visits

FIRST_LAYERS = 11  # where the story stops to look


class Progress(NamedTuple):
    """In squares. The frontier holds those that are seen and not yet taken."""

    taken: int = 0
    seen: int = 0


class SearchTrack(Track):
    """Step n adds the layer at distance n - 1. If no goal is found, a last step adds nothing."""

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

    def steps_across(self, squares: float) -> float:
        """About how many steps the frontier takes to advance so far."""
        return squares

    def progress(self, moment: Moment) -> Progress:
        """The two ends of the queue, as indices into the tree's order."""
        if moment.phase < self.phase or not self.steps:
            return Progress()
        tree = self.tree
        step = self.steps if moment.phase > self.phase else moment.current - (moment.part > 0)
        taken, seen = (tree.before(min(max(layers, 0), self.steps)) for layers in (step - 1, step))
        if moment.part and step < self.steps:
            expanded = tree.order[taken : taken + moment.part]
            seen += int(np.isin(tree.parents(tree.layer(step)), expanded).sum())
        return Progress(taken + moment.part, seen)

    def still_to_join(self, moment: Moment) -> Ints:
        """In part of a step, the places of its layer that have not been reached yet."""
        last = self.tree.ends[moment.current - 1] if moment.part and moment.current <= self.steps else 0
        return self.tree.order[self.progress(moment).seen : last]

    def distance(self, square: Position, moment: Moment) -> int | None:
        """From the start, if the tree holds this square by this moment."""
        if not self.steps or (distance := self.tree.distance(square)) is None or distance >= self.steps:
            return None
        so_far = self.tree.layer(distance)[: max(self.progress(moment).seen - self.tree.before(distance), 0)]
        return distance if self.tree.place(square) in so_far else None

    def way_home(self, square: Position) -> Ints:
        """Rows of x, y. The last answer is kept, since every frame asks again."""
        if tuple(self._way[0]) != square:
            self._way = rows(self.tree.way_home(square))
        return self._way

    def parts(self, step: int) -> int:
        return len(self.tree.layer(step - 2)) if step > 1 else 0

    def part_at(self, moment: Moment) -> Position | None:
        return self.tree.position(self.tree.layer(moment.current - 2)[moment.part - 1])

    def landmarks(self) -> Iterator[Landmark]:
        if not self.complete or self.length > FIRST_LAYERS:
            yield Landmark("layers", Moment(self.phase, FIRST_LAYERS), CloseUp(self.task.start, FIRST_LAYERS // 2 + 1))
        if not self.solution or (self.solution.length is not None and not self.solution.legs):
            yield Landmark("reached", Moment(self.phase, inf))
