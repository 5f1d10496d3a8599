"""Judges a run: its figures beside the best, what is wrong and where, and a sentence that says so."""

from collections.abc import Generator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.search_tree import indices_at
from mazeviz.engine.solve import Solution, find
from mazeviz.engine.solvers import Task, default_solver
from mazeviz.usercode.limits import MAX_MEMORY
from mazeviz.usercode.record import Problem, Run

Outcome = Literal[
    "best",  # a route that none beats
    "no route",  # a true None
    "poor",  # a route that can be walked, though a better one exists
    "unwalkable",
    "missed",  # a None where there is a route
    "failed",  # anything else, which the run's `Ending` tells
]
FAILURES = {
    "not a route": "Your search returned {message}. It must return a list of (x, y), or None.",
    "exception": "Your search raised {message}",
    "syntax error": "Python cannot read this: {message}",
    "no search": "There is no function search(graph, start, goal).",
    "exit": "Your search called exit, and so returned nothing.",
    "time": "Your search had not ended after {message}, so it was stopped.",
    "expansions": "Your search had not ended after {calls:,} expansions, so it was stopped.",
    "stopped": "You stopped your search before it had ended.",
    "memory": f"Your search ran out of memory, at the limit of {MAX_MEMORY >> 30} GB.",
    "killed": "The process of your search ended with no answer ({message}).",
    "not run": "Your search was not run: {message}.",
}
MANY_TIMES = 10  # expansions for each square that was expanded


class Figures(NamedTuple):
    """Without a route that can be walked, there is no cost and there are no steps."""

    cost: int | None
    steps: int | None
    expanded: int


class BadMove(NamedTuple):
    """`route[:number]` can be walked, and the move onto `route[number]` cannot.

    So 0 is for a route that begins elsewhere than the start, and the route's length for one that stops short.
    """

    number: int
    sentence: str


@dataclass(frozen=True, eq=False)
class Verdict:
    run: Run = field(repr=False)
    outcome: Outcome
    sentence: str
    yours: Figures
    best: Figures
    best_solver: str  # the key of the built-in one that `best` is of
    better: Ints | None = None  # if "poor" or "missed": a best route as rows of x, y
    parting: Position | None = None  # if "poor": their last square from which the best could still be had
    bad_move: BadMove | None = None  # if "unwalkable"

    @property
    def is_fault(self) -> bool:
        """Whether it breaks even the promise of any route."""
        return self.outcome in ("unwalkable", "missed", "failed")

    @property
    def with_place(self) -> str:
        """The sentence as one line that names the file, and the line if there is one."""
        line, first, rest = self.run.ending.line, self.sentence[0], self.sentence[1:].removesuffix(".")
        first = first if self.sentence.startswith("Python") else first.lower()
        return f"{self.run.name}{f', line {line}' if line else ''}: {first}{rest}"


def expanded_by(run: Run, problem: Problem) -> int:
    """The goal counts, as it does for the built-in solvers, though a search need not ask for its neighbours."""
    return run.calls + (run.ending.kind == "route" and problem.index(problem.goal) not in run.expansions)


def judge(run: Run, task: Task) -> Generator[object, None, Verdict]:
    """The `task` is the one that was run. Its own solver makes no difference."""
    problem, has_costs = Problem.of(task), task.maze.costs is not None
    solver = default_solver(has_costs=has_costs)
    best = yield from find(replace(task, goals=task.goals[:1], solver=solver))
    yours = Figures(None, None, expanded_by(run, problem))
    verdict = Verdict(run, "failed", "", yours, Figures(best.cost, best.length, best.expanded), solver)
    if failure := FAILURES.get(run.ending.kind):
        if run.ending.is_loading:
            failure = failure.replace("Your search", "Your file")
        sentence = failure.format(message=run.ending.message, calls=run.calls)
        return replace(verdict, sentence=sentence + likely_cause(run))
    if run.ending.kind == "none":
        if best.length is None:
            return replace(verdict, outcome="no route", sentence="Your search is right: there is no route.")
        sentence = f"Your search returned None, but a route of {steps_in_words(best.length)} exists."
        return replace(verdict, outcome="missed", sentence=sentence, better=best.squares)
    if bad_move := first_bad_move(run.route, problem):
        return replace(verdict, outcome="unwalkable", sentence=bad_move.sentence, bad_move=bad_move)

    cost, length = task.cost_of(run.route), len(run.route) - 1
    verdict = replace(verdict, yours=yours._replace(cost=cost, steps=length))
    lead = f"Your route costs {cost:,}" if has_costs else f"Your route takes {steps_in_words(length)}"
    if cost == best.cost:
        return replace(
            verdict, outcome="best", sentence=f"{lead}, and none is {'cheaper' if has_costs else 'shorter'}."
        )
    better, parting = yield from better_route(run.route, best)
    sentence = f"{lead}, but one of {best.cost:,} exists."
    return replace(verdict, outcome="poor", sentence=sentence, better=better, parting=parting)


def likely_cause(run: Run) -> str:
    """A sentence on why a search may have met a limit, or else nothing."""
    if run.ending.kind not in ("time", "expansions", "memory"):
        return ""
    if len(run.expansions) > MANY_TIMES * len(np.unique(run.expansions)):
        return " It expands the same squares again and again, as happens without a visited set."
    return " It may be in a loop that never ends." if run.ending.kind == "memory" else ""


def steps_in_words(count: int) -> str:
    return f"{count:,} step{'' if count == 1 else 's'}"


def as_xy(square: Position | Ints) -> str:
    """A square as the user's code would print it."""
    return f"({square[0]}, {square[1]})"


def first_bad_move(route: Ints, problem: Problem) -> BadMove | None:
    first, last = tuple(route[0]), tuple(route[-1])
    if first != problem.start:
        if first == problem.goal and len(route) > 1:
            return BadMove(0, "Your route runs backwards: it begins at the goal.")
        return BadMove(0, f"Your route begins at {as_xy(route[0])}, not at the start, {as_xy(problem.start)}.")
    grid = np.frombuffer(problem.grid, np.uint8).reshape(-1, problem.size[0] + 2)
    x, y = (route.clip(-1, problem.size) + 1).T  # what is off the board lands on the frame
    moves = abs(np.diff(route.astype(np.int64), axis=0)).sum(axis=1)
    if len(bad := np.flatnonzero((moves != 1) | (grid[y, x][1:] == 0))):
        number = int(bad[0]) + 1
        here, there = route[number - 1], route[number]
        if moves[number - 1] == 0:
            return BadMove(number, f"Your route has {as_xy(here)} twice in a row.")
        if moves[number - 1] > 1:
            return BadMove(number, f"Your route jumps from {as_xy(here)} to {as_xy(there)}.")
        where = "into the wall at" if ((there >= 0) & (there < problem.size)).all() else "off the board to"
        return BadMove(number, f"Your route steps from {as_xy(here)} {where} {as_xy(there)}.")
    if last != problem.goal:
        return BadMove(len(route), f"Your route ends at {as_xy(route[-1])}, not at the goal, {as_xy(problem.goal)}.")
    return None


def better_route(route: Ints, best: Solution) -> Generator[object, None, tuple[Ints, Position]]:
    """A best route that keeps to this poor one for as long as any can, and the square where the two part.

    Any other best route might part from it at a move that was as good, and so blame the wrong one.
    """
    task = best.task
    tree = (yield from find(replace(task, start=task.goals[0], goals=(task.start,)))).tree
    indices = indices_at(route, tree.stride)
    # From the goal, a square's cost so far includes its own. A move is right if that falls by the cost left behind.
    from_goal = tree.cost_so_far.take(indices)
    own = 1 if tree.costs is None else tree.costs.take(indices[:-1])
    is_right = (from_goal[1:] >= 0) & (from_goal[:-1] - from_goal[1:] == own)
    shared = int(is_right.argmin())
    parting = tree.position(indices[shared])
    return np.concatenate([route[:shared], tree.squares(tree.path_to(parting))[::-1]]), parting
