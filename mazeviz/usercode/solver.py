"""A user's script as a `Solver`, which plays the record of a run."""

import sys
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import Self

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.search_tree import BATCH, EAST, FREE, ROOT, Tree, indices_at
from mazeviz.engine.solvers import Solver, Task
from mazeviz.engine.steps import Pausing
from mazeviz.usercode.record import Problem, Run, without_folders
from mazeviz.usercode.running import not_run, run_script
from mazeviz.usercode.script import Script
from mazeviz.usercode.verdict import Verdict, expanded_by, first_bad_move, judge

ABOUT = "A search of your own."
KEPT_RUNS = 128  # the latest ones: more than a talk has chapters


@dataclass(frozen=True, kw_only=True, eq=False)
class UserSolver(Solver):
    """A solver that runs its script once for each board, if it `may_run`. If not, it has only the runs it came with."""

    script: Script
    may_run: bool
    runs: dict[str, Run] = field(default_factory=dict, repr=False)  # by the key of the problem
    stop: Event = field(default_factory=Event, repr=False)  # set it to end the run that is under way

    # The same source may search differently the next time, so no result that is cached for one may serve another.
    __eq__, __hash__ = object.__eq__, object.__hash__

    @classmethod
    def running(cls, script: Script) -> Self:
        """The solver for a file that the user has named, or has agreed to run."""
        return cls(script.name, ABOUT, uses_costs=True, script=script, may_run=True)

    @classmethod
    def recorded(cls, script: Script, runs: Sequence[Run]) -> Self:
        """The solver for a saved show, which never runs code."""
        by_key = {run.problem: run for run in runs}
        return cls(script.name, ABOUT, uses_costs=True, script=script, may_run=False, runs=by_key)

    def run_on(self, task: Task, *, traced: bool = True) -> Pausing[Run]:
        problem = Problem.of(task)
        if (run := self.runs.get(problem.key)) and run.size == problem.size:  # a damaged show may give another size
            return run
        if not self.may_run:
            return not_run(self.script, problem, "the show holds no run of it on this board")
        self.stop.clear()
        run = yield from run_script(self.script, problem, traced=traced, is_stopped=self.stop.is_set)
        if path := self.script.path:
            run = without_folders(run, [path.parent, Path(sys.prefix), Path(sys.base_prefix)])
        for key in list(self.runs)[: 1 - KEPT_RUNS]:
            self.runs.pop(key, None)
        return self.runs.setdefault(problem.key, run)

    def verdict_on(self, task: Task) -> Generator[object, None, Verdict]:
        return (yield from judge((yield from self.run_on(task)), task))

    def check_answer(self, task: Task) -> Generator[object, None, None]:
        """Raise `BadInput` if the search failed. An export with room only for a route would show that as no route."""
        if (verdict := (yield from self.verdict_on(task))).is_fault:
            raise BadInput(verdict.with_place)

    def expansions_on(self, task: Task) -> Pausing[Ints]:
        """The expansions of the run, and then the goal if that counts as one more."""
        run, problem = (yield from self.run_on(task)), Problem.of(task)
        if expanded_by(run, problem) > run.calls:
            return np.append(run.expansions, np.int32(problem.index(problem.goal)))
        return run.expansions

    def spread(self, task: Task, tree: Tree, goals: Sequence[Position]) -> Iterator[object]:
        yield from replay((yield from self.expansions_on(task)), tree)

    def route(self, task: Task, tree: Tree) -> Pausing[tuple[int, Ints]]:
        """A route that cannot be walked counts as none. The run has it as it was returned."""
        run, problem = (yield from self.run_on(task)), Problem.of(task)
        is_walkable = len(run.route) and not first_bad_move(run.route, problem)
        return expanded_by(run, problem), indices_at(run.route if is_walkable else run.route[:0], tree.stride)


def replay(expansions: Ints, tree: Tree) -> Iterator[list[int]]:
    """Add each square at its first expansion. Its parent is the latest expansion to have offered it.

    A square that none offered, as the goal is in a search from both ends, is a root of its own.
    """
    came_from, cost_so_far = tree.came_from_bytes, tree.cost_so_far.data
    costs = bytes([1]) * len(came_from) if tree.costs is None else tree.costs.tobytes()
    offers, to_parent = bytearray([ROOT]) * len(came_from), tree.to_parent.tolist()
    moves = list(enumerate(tree.offsets, EAST))
    for first in range(0, len(expansions), BATCH):
        taken = []
        for index in expansions[first : first + BATCH].tolist():
            if came_from[index] == FREE:
                came_from[index] = move = ROOT if index == tree.root else offers[index]
                cost_so_far[index] = 0 if move == ROOT else cost_so_far[index + to_parent[move]] + costs[index]
                taken.append(index)
            if cost_so_far[index] >= 0:  # a goal on a hazard offers nothing
                for move, offset in moves:
                    offers[index + offset] = move
        if taken:
            tree.order[tree.size : tree.size + len(taken)] = taken
            tree.ends.append(tree.size + len(taken))
        yield taken
