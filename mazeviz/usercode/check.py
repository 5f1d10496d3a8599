"""Tries a user's search on many boards, and shrinks a board that it gets wrong."""

import time
from collections.abc import Generator
from contextlib import closing
from typing import NamedTuple

from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.engine.solvers import Task
from mazeviz.usercode import PROMISES
from mazeviz.usercode.boards import SmallBoard, simpler, trial_boards
from mazeviz.usercode.record import Problem
from mazeviz.usercode.running import Runner
from mazeviz.usercode.script import Script
from mazeviz.usercode.verdict import Verdict, judge

SECONDS = 1.0  # for one board
HASTY_SECONDS = 0.05  # for one board, while shrinking one on which time ran out
SHRINK_SECONDS = 1.5  # for all the boards tried in shrinking one


class Failure(NamedTuple):
    maze: Maze  # with its start and goal
    verdict: Verdict

    @property
    def reason(self) -> str:
        line = self.verdict.run.ending.line
        return f"Line {line}: {self.verdict.sentence}" if line else self.verdict.sentence


class Findings(NamedTuple):
    failures: dict[str, Failure | None]  # for each of `PROMISES`; None if it held
    boards: int  # how many were tried, not counting those of shrinking


def breaks(promise: str, board: SmallBoard, verdict: Verdict) -> bool:
    """Whether a verdict breaks a promise. The other two promises include `any`, on the boards that they are about."""
    if promise == "shortest" and board.has_costs:
        return False
    return verdict.is_fault or (verdict.outcome == "poor" and promise != "any")


def check(script: Script) -> Generator[float, None, Findings]:
    """Try a script on all boards. Yields the share that is done, every few milliseconds. Closing it kills the child.

    Raises `BadInput` for a file that does not get as far as its `search`.
    """
    with closing(Runner(script)) as runner:
        checker = Checker(runner)
        for _ in checker.try_all():
            yield checker.tried / len(checker.boards)
    return Findings(checker.failures, checker.tried)


class Checker:
    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.boards, self.tried = trial_boards(), 0
        self.failures: dict[str, Failure | None] = dict.fromkeys(PROMISES)
        self.verdicts: dict[tuple[SmallBoard, float], Verdict] = {}

    def try_all(self) -> Generator[object, None, None]:
        for board in self.boards:
            unbroken = [promise for promise, failure in self.failures.items() if not failure]
            if board.has_costs and unbroken == ["shortest"]:
                continue
            verdict = yield from self.verdict_on(board)
            self.tried += 1
            if broken := [promise for promise in unbroken if breaks(promise, board, verdict)]:
                yield from self.note_failure(board, broken)
            if all(self.failures.values()):
                return

    def note_failure(self, board: SmallBoard, broken: list[str]) -> Generator[object, None, None]:
        """Promises that the same board breaks share it, so that one flaw is reported once."""
        smallest = yield from self.shrink(board, broken[0])
        verdict = yield from self.verdict_on(smallest)
        failure = Failure(smallest.maze, verdict)
        for promise in PROMISES:
            is_broken = promise == broken[0] or breaks(promise, smallest, verdict)
            if is_broken and ((known := self.failures[promise]) is None or smallest.area < known.maze.walls.size):
                self.failures[promise] = failure
        if rest := [promise for promise in broken if not self.failures[promise]]:
            yield from self.note_failure(board, rest)

    def verdict_on(self, board: SmallBoard, seconds: float = SECONDS) -> Generator[object, None, Verdict]:
        if (board, seconds) not in self.verdicts:
            task = Task.of(board.maze)
            run = yield from self.runner.run(Problem.of(task), seconds=seconds)
            verdict = self.verdicts[board, seconds] = yield from judge(run, task)
            if run.ending.is_loading or run.ending.kind == "not run":
                raise BadInput(verdict.with_place)
        return self.verdicts[board, seconds]

    def shrink(self, board: SmallBoard, promise: str) -> Generator[object, None, SmallBoard]:
        """Take the first simpler board that still breaks the promise, until none does or time is up."""
        was_slow = (yield from self.verdict_on(board)).run.ending.kind in ("time", "memory")
        seconds, deadline = HASTY_SECONDS if was_slow else SECONDS, time.monotonic() + SHRINK_SECONDS
        smallest, candidates = board, simpler(board)
        while (candidate := next(candidates, None)) and time.monotonic() < deadline:
            if breaks(promise, candidate, (yield from self.verdict_on(candidate, seconds))):
                smallest, candidates = candidate, simpler(candidate)
        is_confirmed = breaks(promise, smallest, (yield from self.verdict_on(smallest)))
        return smallest if is_confirmed else board
