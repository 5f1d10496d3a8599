"""The tracks of a search and of the route that traces back.

A search is a record of expansions, parents and a route. `SquareTrack` plays that of any solver, and `LayerTrack` plays
breadth-first search a layer at a time. The view knows only `SearchTrack`.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import inf
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.search_tree import Tree
from mazeviz.engine.solve import Solution
from mazeviz.engine.solvers import PRIORITY_QUEUE, Task
from mazeviz.model.moment import END, Moment, Phase
from mazeviz.model.tracks.search_history import SearchHistory, SquareHistory
from mazeviz.model.tracks.search_results import Answer
from mazeviz.model.tracks.track import NO_SQUARES, PACES, CloseUp, Landmark, Pace, Track

FIRST_LAYERS = 11  # where the story stops to look
EXAMPLE_QUEUE = 6  # squares: enough for the story to show the order of a queue
SQUARE_PACE = Pace(8.0, 0.12, 28)
LEG_SECONDS = 0.8  # more, for each treasure on the way
MAX_SORTED = 30_000  # squares: putting a larger frontier in order would hold up a frame
ADDED_IN_ORDER = (3, 2, 1, 0)  # for each of the tree's moves: `best_first` adds up, left, down, then right
NO_INDICES: Ints = np.empty(0, np.int32)


class Progress(NamedTuple):
    """In squares. The frontier holds those that are seen and not yet taken."""

    taken: int = 0
    seen: int = 0

    @property
    def waiting(self) -> int:
        return self.seen - self.taken


class Frontier(NamedTuple):
    """Squares that wait, the next to be taken first."""

    indices: Ints
    cost_so_far: Ints


class SearchTrack(Track):
    """All that is known of a search at any moment. Squares are named by their indices in the `tree`."""

    knows_parents = True  # or else the tree is our guess, and no cost or diagram may be read from it

    def __init__(self, task: Task, history: SearchHistory) -> None:
        super().__init__(Phase.SEARCH)
        self.task, self.solver, self.history = task, task.algorithm, history
        self.estimated_length = self.min_steps = task.heuristic(task.start) + 1
        self.steps = 0  # that add to the tree; the track may end with one that does not
        self.ended = False  # whether `steps` is final
        self.answer: Answer | None = None
        self._last_path = np.array([(-1, -1)])

    @property
    def tree(self) -> Tree:
        return self.history.tree

    @property
    def solution(self) -> Solution | None:
        return self.answer.solution if self.answer and self.complete else None

    @property
    def size(self) -> int:
        """The squares of the tree, as far as this search takes it."""
        return self.steps

    def catch_up(self) -> None:
        """Take in what the engine has found since the last call."""
        if not self.ended:
            done, known = self.history.done, self.history.known
            last = self._last_step() if known and self.solver.by_layers else None  # layers run past the goal
            self.length = self.steps = min(last or known, known)
            self.ended = done or self.steps < known  # the step after the last says what is left on the frontier
        if self.answer and (solution := self.answer.solution):
            self.length = self.steps + 1 if self._has_closing_step(solution) else self.steps
            self.complete = True

    def _last_step(self) -> int | None:
        """The step by which the tree holds a goal and all that the route must pass, if it does yet."""
        goals = self.history.joined[self.tree.indices(self.task.goals)]
        wanted = self.history.joined[self.tree.indices(self.task.wanted)]
        if not goals.any() or not wanted.all():
            return None
        return int(wanted.max(initial=goals[goals > 0].min()))

    def _has_closing_step(self, solution: Solution) -> bool:
        return solution.length is None

    def path_to(self, square: Position) -> Ints:
        """From the start along the tree, as rows of x, y. The last answer is kept, since every frame asks again."""
        if tuple((path := self._last_path)[-1]) != square:
            path = self._last_path = self.tree.squares(self.tree.path_to(square))
        return path

    def holds(self, square: Position, moment: Moment) -> bool:
        """Whether the square is in the tree at this moment."""
        if moment.phase < self.phase or not self.steps:
            return False
        step, index = self.steps if moment.phase > self.phase else moment.current, self.tree.index(square)
        return 0 < self.history.joined[index] <= min(step, self.steps) and index not in self.still_to_join(moment)

    def cost_at(self, step: int) -> int:
        """The cost so far of what joins the tree in this step."""
        return int(self.tree.cost_so_far[self.tree.order[step - 1]])

    def progress(self, moment: Moment) -> Progress:
        raise NotImplementedError

    def frontier(self, moment: Moment) -> Ints:
        """The indices of the squares that wait, in any order."""
        raise NotImplementedError

    def in_order(self, indices: Ints, moment: Moment) -> Frontier:
        """All or part of `frontier(moment)`, in the order that it would be taken in."""
        raise NotImplementedError

    def dealt_with(self, since: Moment, until: Moment) -> Ints:
        return self.tree.squares(self.tree.order[self.progress(since).taken : self.progress(until).taken])

    def tied_for_next(self, moment: Moment) -> Ints:
        frontier, priority = self.turns(moment), self.solver.priority
        if self.solver.frontier != PRIORITY_QUEUE or not frontier or not len(frontier.indices):
            return NO_SQUARES
        ranks = frontier.cost_so_far
        if priority:
            ranks = priority.g * ranks + priority.h * self.heuristic(frontier.indices)
        return self.tree.squares(frontier.indices[ranks == ranks[0]])

    def turns(self, moment: Moment) -> Frontier | None:
        """The whole frontier in order, unless it is too large or the solver does not tell its order."""
        is_known = self.solver.frontier and self.progress(moment).waiting <= MAX_SORTED
        return self.in_order(self.frontier(moment), moment) if is_known else None

    def heuristic(self, indices: Ints) -> Ints:
        """For each of these squares, or zeros if the solver has no heuristic."""
        return np.zeros_like(indices) if self.history.heuristic is None else self.history.heuristic.take(indices)

    def square_of(self, step: int) -> Position | None:
        """The square that a step expands, unless it expands many."""
        return None

    def ends_at(self, step: int) -> bool:
        """Whether the search stops because this step takes a goal."""
        return step == self.steps and self.square_of(step) in self.task.goals

    def front_cost(self, now: float) -> float | None:
        """The cost so far up to which all has been expanded, if the solver goes by that."""
        return self.cost_at(max(int(now), 1)) if self.solver.by_layers else None

    @property
    def layer_ends(self) -> Sequence[int]:
        """The size of the tree after each step, if a step adds a whole layer."""
        return ()

    def unexpanded(self, moment: Moment) -> Ints:
        """The indices of the squares that have joined the tree while they still wait."""
        return NO_INDICES

    def still_to_join(self, moment: Moment) -> Ints:
        """In part of a step, the indices that the rest of the step will add."""
        return NO_INDICES

    def steps_across(self, squares: float) -> float:
        """About how many steps the frontier takes to advance this many squares."""
        return squares


class Queue(NamedTuple):
    """Breadth-first search at one moment."""

    taken: int = 0
    waiting: Ints = NO_INDICES
    still_to_join: Ints = NO_INDICES


class LayerTrack(SearchTrack):
    """Step n empties the queue of one layer, and so adds the layer n - 1 moves out. Each square taken is a part.

    The closing step takes squares from the last layer until it meets the goal, or empties the queue.
    """

    _last_queue = (0, 0), Queue()  # by whole steps and parts

    @property
    def size(self) -> int:
        return self.tree.before(self.steps)

    def _has_closing_step(self, solution: Solution) -> bool:
        return True

    @cached_property
    def _closing_parts(self) -> int:
        assert self.solution
        last_layer = self.tree.layer(self.steps - 1)
        if self.solution.length is None or self.solution.missed:
            return len(last_layer)
        to_goal = self.solution.expanded - self.tree.before(self.steps - 1)
        to_treasures = 1 + np.flatnonzero(np.isin(last_layer, self.tree.indices(self.task.wanted)))
        return int(to_treasures.max(initial=to_goal))

    def parts(self, step: int) -> int:
        if step <= 1:
            return 0
        return self._closing_parts if step > self.steps and self.complete else len(self.tree.layer(step - 2))

    def cost_at(self, step: int) -> int:
        return step - 1

    def part_at(self, moment: Moment) -> Position | None:
        return self.tree.position(self.tree.layer(moment.current - 2)[moment.part - 1])

    def _queue(self, moment: Moment) -> Queue:
        if moment.phase < self.phase or not self.steps:
            return Queue()
        if moment.phase > self.phase or (moment.current > self.steps and not moment.part):
            layers, parts = self.steps, self._closing_parts if self.complete else 0
        else:
            layers, parts = moment.current - 1 if moment.part else moment.current, moment.part
        if (last := self._last_queue)[0] != (layers, parts):  # read once, since an export may draw meanwhile
            last = self._last_queue = (layers, parts), self._queue_after(layers, parts) if layers else Queue()
        return last[1]

    def _queue_after(self, layers: int, parts: int) -> Queue:
        """Once this many layers have joined, and `parts` squares of the last one have been taken."""
        tree, layer = self.tree, self.tree.layer(layers - 1)
        taken = tree.before(layers - 1) + parts
        if not parts or layers == len(tree.ends):
            return Queue(taken, layer[parts:])
        stopped = layers == self.steps and self.complete and parts == self._closing_parts
        children = tree.layer(layers)
        added = np.isin(tree.parents(children), layer[: parts - 1 if stopped else parts])  # the goal adds nothing
        return Queue(taken, np.concatenate([layer[parts:], children[added]]), children[~added])

    def progress(self, moment: Moment) -> Progress:
        queue = self._queue(moment)
        return Progress(queue.taken, queue.taken + len(queue.waiting))

    def frontier(self, moment: Moment) -> Ints:
        return self._queue(moment).waiting

    def in_order(self, indices: Ints, moment: Moment) -> Frontier:
        return Frontier(indices, self.tree.cost_so_far.take(indices))

    def front_cost(self, now: float) -> float:
        return now - 1

    @property
    def layer_ends(self) -> Sequence[int]:
        return self.tree.ends

    unexpanded = frontier

    def still_to_join(self, moment: Moment) -> Ints:
        return self._queue(moment).still_to_join

    def _first_to_add_a_square(self, step: int) -> Moment:
        """The first part of the next step at which a square joins the queue. Those before it are dead ends."""
        parts = range(1, self.parts(step + 1) + 1) if self.length > step else ()
        moments = (Moment(self.phase, step, part) for part in parts)
        fruitful = (each for each in moments if self.progress(each).seen > self.progress(each._replace(part=0)).seen)
        return next(fruitful, Moment(self.phase, step, 1))

    def _queue_landmark(self) -> Landmark:
        """The first queue after the first layers that is long enough to show its order, with all of it in view."""
        steps = range(FIRST_LAYERS, max(3 * self.steps // 5, FIRST_LAYERS + 1))
        step = max(steps, key=lambda step: min(len(self.tree.layer(step - 1)), EXAMPLE_QUEUE))
        squares = self.tree.squares(self.tree.layer(step - 1))
        low, high = squares.min(axis=0), squares.max(axis=0)
        (x, y), reach = ((low + high) // 2).tolist(), max(int((high - low).max()) // 2 + 2, FIRST_LAYERS // 2 + 1)
        return Landmark("queue", self._first_to_add_a_square(step), CloseUp((x, y), reach))

    def landmarks(self) -> Iterator[Landmark]:
        close_up = CloseUp(self.task.start, FIRST_LAYERS // 2 + 1)
        if not self.complete or self.steps > FIRST_LAYERS:
            yield Landmark("layers", Moment(self.phase, FIRST_LAYERS), close_up)
            yield self._queue_landmark() if self.complete else Landmark("queue", Moment(self.phase, inf), close_up)
        if self.complete and self.steps > 2 * FIRST_LAYERS:
            yield from (Landmark(name, Moment(self.phase, 3 * self.steps // 5)) for name in ("spread", "unfolded"))
        if not self.solution or (self.solution.length is not None and not self.solution.legs):
            yield Landmark("reached", Moment(self.phase, inf))


class SquareTrack(SearchTrack):
    """Step n takes the nth square from the frontier, and adds its neighbours. With no route, a closing step says so."""

    history: SquareHistory
    _last_frontier = Progress(), NO_INDICES

    def __init__(self, task: Task, history: SquareHistory) -> None:
        super().__init__(task, history)
        self.pace, self.estimated_length = SQUARE_PACE, max(self.estimated_length, task.maze.walls.size // 8)

    def square_of(self, step: int) -> Position:
        return self.tree.position(self.tree.order[step - 1])

    def _taken(self, moment: Moment) -> int:
        if moment.phase == self.phase:
            return min(moment.current, self.steps)
        return self.steps if moment.phase > self.phase else 0

    def _adders(self, taken: int) -> int:
        """How many of the squares taken have added their neighbours. The goal that ends a search adds none."""
        return taken - 1 if taken and self.ends_at(taken) else taken

    def progress(self, moment: Moment) -> Progress:
        taken = self._taken(moment)
        return Progress(taken, int(self.history.seen_count[self._adders(taken)])) if taken else Progress()

    def frontier(self, moment: Moment) -> Ints:
        progress = self.progress(moment)
        if (last := self._last_frontier)[0] != progress:
            seen, taken_at = self.history.seen[: progress.seen], self.history.taken_at[: progress.seen]
            last = self._last_frontier = progress, seen.compress(taken_at > progress.taken)
        return last[1]

    def in_order(self, indices: Ints, moment: Moment) -> Frontier:
        tree, history, priority = self.tree, self.history, self.solver.priority
        # A square has an offer from each neighbour that has been expanded. The best one counts.
        parents = indices[:, None] - tree.offsets
        offered_at = history.joined.take(parents).astype(np.int64)
        costs = tree.cost_so_far.take(parents) + (1 if tree.costs is None else tree.costs.take(indices)[:, None])
        if priority:
            priorities = priority.g * costs + priority.h * self.heuristic(indices)[:, None]
            ties = -4 * offered_at - ADDED_IN_ORDER
        else:  # the oldest, unless markers have put its layer in another order
            turns = history.joined.take(indices)
            turns = np.where(turns > 0, turns, len(history.seen) + history.seen_number.take(indices))
            priorities, ties = costs, turns[:, None]
        keys = priorities.astype(np.int64) * 2**30 + ties
        keys[(offered_at == 0) | (offered_at > self._adders(self._taken(moment)))] = np.iinfo(np.int64).max
        best = np.arange(len(indices)), keys.argmin(axis=1)
        order = keys[best].argsort()
        return Frontier(indices[order], costs[best][order])

    def steps_across(self, squares: float) -> float:
        return self.steps / 400


class TraceTrack(Track):
    """One step for each move. A route of no moves takes one step all the same."""

    def __init__(self, search: SearchTrack) -> None:
        super().__init__(Phase.TRACE)
        self.search = search
        self.estimated_length = search.min_steps

    @property
    def answer(self) -> Answer:
        """The answer and the `solution` are there as soon as the track has any length."""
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

    def dealt_with(self, since: Moment, until: Moment) -> Ints:
        return self.answer.route if self.length else NO_SQUARES

    def landmarks(self) -> Iterator[Landmark]:
        solution = self.search.solution
        if solution and solution.length is None:
            yield Landmark("sealed", END)
        else:
            yield Landmark("collected" if solution and solution.legs else "route", END)
