"""Runs a user's script on a board, and makes a record of whatever happens."""

import re
import signal
import time
from collections.abc import Callable, Generator
from contextlib import closing
from typing import Any

import msgspec

from mazeviz.engine.errors import BadInput
from mazeviz.engine.steps import Pausing
from mazeviz.usercode.child import GRACE
from mazeviz.usercode.limits import (
    DETAILED_BOARD,
    EXPANSIONS_PER_SQUARE,
    KEPT_OF_STOPPED,
    MAX_BOARD,
    MAX_EXPANSIONS,
    MAX_MESSAGE,
    MAX_PRINTED,
    MAX_SECONDS,
)
from mazeviz.usercode.process import ChildProcess, Lost
from mazeviz.usercode.record import INT, Ending, Problem, Run
from mazeviz.usercode.script import Script

SECONDS_TO_START = 30  # a virus scanner may look the program over first
SECONDS_TO_LOAD = 3  # at least, since imports can be slow
CALLS_PER_SQUARE = 4  # of recursion, which may go through a helper and a comprehension
FIRST_WINDOWS_CRASH = 0x80000000  # of the exit statuses, which are looked up in hexadecimal
# How `faulthandler` begins its traceback, when the child's time is up or it crashes.
LAST_WORDS = re.compile(rb"(Timeout \(\d+:)|Fatal Python error: |Windows fatal exception: ")


def run_script(
    script: Script,
    problem: Problem,
    *,
    traced: bool = False,
    seconds: float = MAX_SECONDS,
    is_stopped: Callable[[], bool] = lambda: False,
) -> Generator[None, None, Run]:
    """Yields every few milliseconds. Closing it kills the child. Only a `traced` run records lines and variables."""
    with closing(Runner(script, is_stopped)) as runner:
        return (yield from runner.run(problem, traced=traced, seconds=seconds))


def not_run(script: Script, problem: Problem, reason: str) -> Run:
    return Run(script.name, script.source, problem.key, problem.size, Ending("not run", reason[:MAX_MESSAGE]))


class Runner:
    """Runs one script on board after board. One child serves for as long as it lives."""

    def __init__(self, script: Script, is_stopped: Callable[[], bool] = lambda: False) -> None:
        self.script, self.is_stopped = script, is_stopped
        self.filename = str(script.path or script.name)
        self.child: ChildProcess | None = None

    def close(self) -> None:
        if child := self.child:
            self.child = None
            child.close()

    def run(self, problem: Problem, *, traced: bool = False, seconds: float = MAX_SECONDS) -> Pausing[Run]:
        if (squares := problem.size[0] * problem.size[1]) > MAX_BOARD:
            return not_run(self.script, problem, f"a board may have up to {MAX_BOARD:,} squares, not {squares:,}")
        if not problem.grid[problem.index(problem.start)]:  # on a hazard, from which no solver sets out
            return Run(self.script.name, self.script.source, problem.key, problem.size, Ending("none"))
        try:
            child = self.child or (yield from self._start())
        except (OSError, Lost) as error:
            self.close()
            if self.is_stopped():
                return Run(self.script.name, self.script.source, problem.key, problem.size, Ending("stopped"))
            cause = error.strerror if isinstance(error, OSError) else "it did not answer"
            return not_run(self.script, problem, f"a process for it could not be started: {cause}")

        floor, seconds_to_load = len(problem.grid) - problem.grid.count(0), max(seconds, SECONDS_TO_LOAD)
        request = {
            "grid": problem.grid,
            "width": problem.size[0],
            "start": problem.start,
            "goal": problem.goal,
            "traced": traced,
            "detailed": traced and squares <= DETAILED_BOARD,
            "seconds": seconds,
            "seconds_to_load": seconds_to_load,
            "expansions": min(EXPANSIONS_PER_SQUARE * floor, MAX_EXPANSIONS),
            "depth": 1000 + CALLS_PER_SQUARE * floor,
        }
        child.send(request)
        deadline = time.monotonic() + seconds_to_load + seconds + 4 * GRACE  # the child keeps the true time
        reports: list[dict[str, Any]] = []
        try:
            while not reports or not reports[-1]["ending"]:
                reports.append((yield from child.receive(deadline)))
            ending, is_last = reports[-1]["ending"], reports[-1]["is_last"]
        except Lost as lost:
            ending, is_last = self._ending_of_lost(child, str(lost)), True
            if ending["kind"] in ("stopped", "memory") and reports:
                ending["line"] = reports[-1]["line"] or None
        written, child.written = bytes(child.written), bytearray()
        if is_last:
            self.close()
        is_loading = bool(reports) and reports[-1]["is_loading"]
        if ending["kind"] == "time":
            ending["message"] = f"{seconds_to_load if is_loading else seconds:g} s"
        return self._record(problem, reports, ending | {"is_loading": is_loading}, written)

    def _start(self) -> Pausing[ChildProcess]:
        self.child = child = ChildProcess(self.is_stopped)
        yield from child.greet(time.monotonic() + SECONDS_TO_START)
        child.send((self.script.source, self.filename, str(self.script.path.parent) if self.script.path else ""))
        return child

    def _ending_of_lost(self, child: ChildProcess, kind: str) -> dict[str, Any]:
        """For a child that could not tell how it ended. Takes its traceback, if it left one, out of what it wrote."""
        line = None
        if last_words := LAST_WORDS.search(written := bytes(child.written)):
            del child.written[last_words.start() :]
            kind = "time" if last_words[1] else kind
            name = re.escape(self.filename.encode("ascii", "backslashreplace"))
            place = re.search(rb'File "%s", line (\d+)' % name, written[last_words.start() :])
            line = int(place[1]) or None if place else None
        return {"kind": kind, "line": line, "message": cause_of(child.process.returncode) if kind == "killed" else ""}

    def _record(self, problem: Problem, reports: list[dict[str, Any]], ending: dict[str, Any], written: bytes) -> Run:
        expansions = b"".join(report["expansions"] for report in reports)
        was_stopped = ending["kind"] in ("time", "expansions", "memory", "stopped")
        printed = "".join(report["printed"] for report in reports) + written.decode(errors="replace")
        variables = "\n".join(state.replace("\n", " ") for report in reports for state in report["variables"])
        texts = {name: encodable(ending.get(name, "")) for name in ("message", "variables")}
        try:
            return Run(
                self.script.name,
                self.script.source,
                problem.key,
                problem.size,
                msgspec.convert(ending | texts, Ending),
                calls=len(expansions) // INT.itemsize,
                packed_expansions=expansions[: KEPT_OF_STOPPED * INT.itemsize] if was_stopped else expansions,
                packed_trace=b"".join(report["trace"] for report in reports),
                packed_variables=encodable(variables),
                is_trace_cut=any(report["is_trace_cut"] for report in reports),
                printed=encodable(printed[:MAX_PRINTED]),
                is_printed_cut=len(printed) > MAX_PRINTED,
            )
        except (ValueError, msgspec.ValidationError) as error:
            raise BadInput(f"the run of {self.script.name} could not be recorded: {error}") from error


def encodable(text: str) -> str:
    """A lone surrogate could be neither saved nor drawn."""
    return text.encode(errors="replace").decode()


def cause_of(status: int | None) -> str:
    """
    >>> cause_of(3), cause_of(-signal.SIGTERM), cause_of(3221225477)
    ('status 3', 'SIGTERM', 'status 0xC0000005')
    """
    if status is None:
        return "it stopped answering"
    if status >= FIRST_WINDOWS_CRASH:
        return f"status 0x{status:X}"
    return signal.Signals(-status).name if -status in set(signal.Signals) else f"status {status}"
