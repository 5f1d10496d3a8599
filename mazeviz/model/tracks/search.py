"""The tracks of a search, by layers or by squares, and of the route that traces back."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.search.solving import Solution
from mazeviz.engine.search.task import Task
from mazeviz.engine.search.tree import Tree
from mazeviz.model.moment import END, Moment, Phase
from mazeviz.model.tracks.search_history import Ranked, SquareHistory, SearchHistory
from mazeviz.model.tracks.search_results import Answer, rows
from mazeviz.model.tracks.track import PACES, CloseUp, Landmark, Pace, Track


class Progress(NamedTuple):
    """In squares. The frontier holds those that are seen and not yet taken."""

    taken: int = 0
    seen: int = 0


class SearchTrack(Track):
    """What is common to a search by layers and one by squares. If no goal is found, a last step adds nothing."""

    def __init__(self, task: Task, history: SearchHistory) -> None:
        super().__init__(Phase.SEARCH)
        self.task, self.history = task, history
        self.crow = task.heuristic(task.start)
        self.guess = self.opening = self.crow + 1  # the fewest steps that it could take
        self.steps = 0  # that add to the tree
        self.ended = False  # whether those are all
        self.answer: Answer | None = None
        self._way = rows([(-1, -1)])

    @property
    def tree(self) -> Tree:
        return self.history.tree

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
            done, known = self.history.done, self.history.known
            last = self._last_step(known) if known else None
            self.length = self.steps = last or known
            self.ended = done or bool(last)
        if self.answer and (solution := self.answer.solution):
            self.length, self.complete = self.steps + (solution.length is None), True

    def _last_step(self, known: int) -> int | None:
        """The one by which the tree holds a goal and all that the route must pass, if it is among those known."""
        goals, wanted = (
            self.history.joined[self.tree.indices(squares)] for squares in (self.task.goals, self.task.wanted)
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


FIRST_LAYERS = 11  # where the story stops to look


class LayerTrack(SearchTrack):
    """Step n adds the layer at distance n - 1. A part of it is one square of the layer before leaving the queue."""

    @property
    def size(self) -> int:
        return self.tree.before(self.steps)

    def frontier(self, moment: Moment) -> Ints:
        return self.tree.order[slice(*self.progress(moment))]

    def ranked(self, moment: Moment) -> Ranked:
        queue = self.frontier(moment)
        return Ranked(queue, self.tree.depth.take(queue) - 1, np.zeros_like(queue))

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
        return distance if self.tree.index(square) in so_far else None

    def parts(self, step: int) -> int:
        return len(self.tree.layer(step - 2)) if step > 1 else 0

    def part_at(self, moment: Moment) -> Position | None:
        return self.tree.position(self.tree.layer(moment.current - 2)[moment.part - 1])

    def landmarks(self) -> Iterator[Landmark]:
        close_up = CloseUp(self.task.start, FIRST_LAYERS // 2 + 1)
        if not self.complete or self.steps > FIRST_LAYERS:
            yield Landmark("layers", Moment(self.phase, FIRST_LAYERS), close_up)
            yield Landmark("queue", Moment(self.phase, FIRST_LAYERS, 1), close_up)
        if self.complete and self.steps > 2 * FIRST_LAYERS:
            yield from (Landmark(name, Moment(self.phase, 3 * self.steps // 5)) for name in ("spread", "unfolded"))
        if not self.solution or (self.solution.length is not None and not self.solution.legs):
            yield Landmark("reached", Moment(self.phase, inf))


MAX_RANKED = 30_000  # squares: a larger frontier would hold up a frame
PACE = Pace(8.0, 0.12, 28)


class SquareTrack(SearchTrack):
    """Step n takes the nth square from the frontier, and adds its neighbours."""

    history: SquareHistory

    def __init__(self, task: Task, history: SquareHistory) -> None:
        super().__init__(task, history)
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
        return Progress(taken, int(self.history.seen_by[adding])) if taken else Progress()

    def frontier(self, moment: Moment) -> Ints:
        progress = self.progress(moment)
        if not self._frontier or self._frontier[0] != progress:
            self._frontier = progress, self.history.frontier(*progress)
        return self._frontier[1]

    def ranked(self, moment: Moment) -> Ranked | None:
        taken, seen = self.progress(moment)
        if seen - taken > MAX_RANKED:
            return None
        return self.history.ranked(self.frontier(moment), self.taken_by(moment)[1])

    def distance(self, square: Position, moment: Moment) -> int | None:
        taken = self.taken_by(moment)[0]
        return (
            self.tree.distance(square) if taken and 0 < self.history.joined[self.tree.index(square)] <= taken else None
        )

    def steps_across(self, squares: float) -> float:
        return self.steps / 400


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
