"""The child process, in which the user's code runs. It imports little, so that it starts quickly.

It reads requests from its standard input and writes reports to its standard output, each as a length and then
`marshal` data. Before the user's code runs, both are moved to other descriptors, where printing cannot reach them.
The search has a thread of its own with a large stack. The main thread reports its progress and watches the time.
"""

import _thread
import faulthandler
import io
import marshal
import os
import sys
import time
from array import array
from collections.abc import Callable, Iterable, Mapping, Set
from itertools import islice
from operator import index
from types import CodeType, FrameType, ModuleType, TracebackType
from typing import Any, NoReturn

from mazeviz.usercode.confine import confine_self, end_self, parent_pid
from mazeviz.usercode.graph import Graph
from mazeviz.usercode.limits import (
    DETAILED_BOARD,
    DETAILED_LINES,
    MAX_EXPANSIONS,
    MAX_MESSAGE,
    MAX_PRINTED,
    MAX_TRACED,
    STACK,
)
from mazeviz.usercode.variables import brief, variables_of

HEADER = 4  # bytes, which give the length of a message
REPORT_EVERY = 0.02  # seconds
GRACE = 0.5  # seconds beyond its time, after which a search that holds the interpreter's lock is ended without it
RESERVE = 16 * 2**20  # bytes, freed so that there is room to report a lack of memory
FEW_ITEMS = 8  # of a list, a set or a dict
FARTHEST = 10**9  # a number beyond this is no part of a square

Fields = dict[str, Any]


def framed(message: object) -> bytes:
    data = marshal.dumps(message)  # type: ignore[arg-type]
    return len(data).to_bytes(HEADER, "little") + data


class Stopped(BaseException):
    """Unwinds a search that has used up its expansions."""


class NotARoute(Exception):
    """The message says what was returned."""


class Output(io.TextIOBase):
    """Stands in for `sys.stdout` and `sys.stderr`. It keeps one character beyond the limit, to show that it cut."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.length = 0
        self.buffer = io.FileIO(1, "w", closefd=False)

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if kept := text[: max(MAX_PRINTED + 1 - self.length, 0)]:
            self.pieces.append(kept)
            self.length += len(kept)
        return len(text)

    def fileno(self) -> int:
        return 1

    def reconfigure(self, **_: object) -> None:
        pass


class NoInput(io.TextIOBase):
    def readline(self, size: int | None = -1, /) -> NoReturn:
        raise EOFError("a search has no keyboard to read from")

    read = readline


class Attempt:
    """One run of the file, on one board. `Runner.run` in running.py makes the `request`."""

    def __init__(self, child: "Child", request: Fields) -> None:
        self.child, self.request, self.filename = child, request, child.filename
        self.expansions = array("i")
        self.trace = array("i")  # four numbers for each line that ran, as `Run.trace` has them
        self.variables: dict[str, int] = {}  # each different state of them, with its number
        self.output = Output()
        self.sent = [0, 0, 0, 0]  # how much has been reported of the trace, expansions, output and variables
        self.is_loading = True
        self.is_trace_cut = False
        self.stopped: Fields | None = None
        self.deadline = float("inf")
        board = request["grid"], request["width"], request["goal"]
        self.graph = Graph(*board, self.expansions, request["expansions"], self.stop)

    def allow(self, seconds: float) -> None:
        self.deadline = time.monotonic() + seconds
        faulthandler.dump_traceback_later(seconds + GRACE, exit=True, file=self.child.errors)

    def run(self) -> Fields:
        """How it ended, as the fields of an `Ending`."""
        sys.stdin, sys.stdout, sys.stderr = NoInput(), self.output, self.output
        sys.setrecursionlimit(self.request["depth"])
        try:
            ending = self.call_search()
        except BaseException as error:
            sys.settrace(None)
            if isinstance(error, MemoryError):
                self.child.reserve = b""
            ending = self.ending_of(error)
        sys.settrace(None)
        sys.setrecursionlimit(self.request["depth"])
        return self.stopped or ending

    def call_search(self) -> Fields:
        self.allow(self.request["seconds_to_load"])
        search = self.child.load().__dict__.get("search")
        if not callable(search):
            return self.ending("no search")
        self.is_loading = False
        self.allow(self.request["seconds"])
        if self.request["traced"]:
            sys.settrace(self.on_call)
        returned = search(self.graph, self.request["start"], self.request["goal"])
        return self.ending("none") if returned is None else self.ending("route") | {"route": route_of(returned)}

    def on_call(self, frame: FrameType, event: str, argument: object) -> Callable[..., Any] | None:
        """A lambda or a comprehension is part of the line that holds it, so is not traced."""
        code = frame.f_code
        return self.on_line if code.co_filename == self.filename and code.co_name[0] != "<" else None

    def on_line(self, frame: FrameType, event: str, argument: object) -> Callable[..., Any] | None:
        if event == "line" or (event == "return" and self.returns_from_a_call(frame)):
            if len(self.trace) >= 4 * MAX_TRACED:
                self.is_trace_cut = True
                sys.settrace(None)
                return None
            number = self.variables.setdefault(self.variables_in(frame), len(self.variables))
            self.trace.extend((frame.f_lineno or 0, len(self.expansions), number, self.output.length))
        return self.on_line

    def returns_from_a_call(self, frame: FrameType) -> bool:
        """So that a run which ends in `return route_to(goal)` ends on that line, and not inside `route_to`."""
        is_outermost = frame.f_back is not None and frame.f_back.f_code is Attempt.call_search.__code__
        return is_outermost and bool(self.trace) and self.trace[-4] != frame.f_lineno

    def variables_in(self, frame: FrameType) -> str:
        most_items = DETAILED_BOARD if len(self.trace) < 4 * DETAILED_LINES else FEW_ITEMS
        return variables_of(frame, self.graph, most_items if self.request["detailed"] else 0)

    def stop(self) -> NoReturn:
        if self.stopped:  # it caught `Stopped`, and went on
            self.child.abort(self.stopped)
        self.stopped = self.ending_in("expansions", sys._getframe())
        raise Stopped

    def ending(self, kind: str, message: str = "", line: int | None = None, variables: str = "") -> Fields:
        return {"kind": kind, "message": one_line(message, MAX_MESSAGE), "line": line or None, "variables": variables}

    def ending_in(self, kind: str, frame: FrameType | None) -> Fields:
        frame = self.users_frame(frame)
        return self.ending(kind, "", frame.f_lineno, self.variables_in(frame)) if frame else self.ending(kind)

    def users_frame(self, frame: FrameType | None) -> FrameType | None:
        """The innermost one of the user's file that led to this frame."""
        while frame and frame.f_code.co_filename != self.filename:
            frame = frame.f_back
        return frame

    def ending_of(self, error: BaseException) -> Fields:
        if isinstance(error, NotARoute):
            return self.ending("not a route", str(error))
        if isinstance(error, SyntaxError) and not self.child.code:
            return self.ending("syntax error", error.msg, error.lineno)
        traceback, calls = error.__traceback__, []
        while traceback:
            if traceback.tb_frame.f_code.co_filename == self.filename:
                calls.append(traceback)
            traceback = traceback.tb_next
        where = (calls[-1].tb_lineno, self.variables_in(calls[-1].tb_frame)) if calls else ()
        if isinstance(error, MemoryError):
            return self.ending("memory", "", *where)
        if isinstance(error, SystemExit):
            return self.ending("exit", "", *where)
        try:
            message = str(error)
        except BaseException:
            message = ""
        caller = caller_in(calls)
        message = one_line(f"{type(error).__name__}: {message}".removesuffix(": "), MAX_MESSAGE - len(caller))
        return self.ending("exception", message + caller, *where)

    def report(self, ending: Fields | None, *, is_last: bool = False, line: int | None = None) -> None:
        """Send what is new, so that it is known even if this process dies."""
        # The trace is copied first: it points into the rest, which may be growing meanwhile.
        trace = self.trace[self.sent[0] :]
        expansions, pieces = self.expansions[self.sent[1] :], self.output.pieces[self.sent[2] :]
        variables = list(self.variables)[self.sent[3] :]
        report = {
            "trace": trace.tobytes(),
            "expansions": expansions.tobytes(),
            "printed": "".join(pieces),
            "variables": variables,
            "is_trace_cut": self.is_trace_cut,
            "is_loading": self.is_loading,
            "ending": ending,
            "line": line,  # that is running, in case the user stops it
            "is_last": is_last,
        }
        self.child.send(report)
        for part, count in enumerate([len(trace), len(expansions), len(pieces), len(variables)]):
            self.sent[part] += count


def one_line(text: str, limit: int) -> str:
    text = " ".join(text[: 4 * limit].split())
    return text if len(text) <= limit else text[: limit - 1] + "…"


def caller_in(calls: list[TracebackType]) -> str:
    """Words for the line that called the innermost of the user's functions, if another of them did."""
    named = [(call.tb_frame.f_code.co_name, call.tb_lineno) for call in calls]
    functions = [(name, line) for name, line in named if name[0] != "<"]
    lines = [line for name, line in functions if name != functions[-1][0]]
    return f", in {functions[-1][0][:40]}, which line {lines[-1]} called" if lines else ""


def route_of(returned: object) -> bytes:
    """x and y in turn, from any ordered collection of pairs of whole numbers."""
    if isinstance(returned, str | bytes | Mapping | Set) or not isinstance(returned, Iterable):
        raise NotARoute(brief(returned))
    numbers = array("i")
    for square in islice(returned, MAX_EXPANSIONS + 1):
        try:
            x, y = square
            x, y = index(x), index(y)
            is_square = -FARTHEST < x < FARTHEST and -FARTHEST < y < FARTHEST
        except (TypeError, ValueError):
            is_square = False
        if not is_square:
            raise NotARoute(f"a {type(returned).__name__} whose item {len(numbers) // 2} is {brief(square)}")
        numbers.append(x)
        numbers.append(y)
    if not numbers:
        raise NotARoute(f"an empty {type(returned).__name__}")
    if len(numbers) > 2 * MAX_EXPANSIONS:
        raise NotARoute(f"more than {MAX_EXPANSIONS:,} squares")
    return numbers.tobytes()


class Child:
    def __init__(self) -> None:
        self.requests, self.reports, self.errors = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"), os.dup(2)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self.lock = _thread.RLock()
        self.attempt: Attempt | None = None
        self.code: CodeType | None = None
        self.reserve = bytes(RESERVE)
        self.send(os.getpid())
        self.source, self.filename, self.folder = self.receive()
        self.own_modules = set(sys.modules)
        sys.argv, sys.dont_write_bytecode = [self.filename], True
        if self.folder:
            sys.path.insert(0, self.folder)

    def send(self, message: object) -> None:
        self.reports.write(framed(message))
        self.reports.flush()

    def receive(self) -> Any:
        if not (length := int.from_bytes(self.requests.read(HEADER), "little")):
            end_self()
        return marshal.loads(self.requests.read(length))

    def load(self) -> ModuleType:
        """The file and its sibling modules run afresh for each board, so that their globals carry nothing over."""
        for name in sys.modules.keys() - self.own_modules:
            path = getattr(sys.modules[name], "__file__", None) or ""
            if self.folder and path.startswith(os.path.join(self.folder, name.partition(".")[0])):  # noqa: PTH118
                del sys.modules[name]
            else:
                self.own_modules.add(name)
        self.code = self.code or compile(self.source, self.filename, "exec", dont_inherit=True)
        module = sys.modules["__solver__"] = ModuleType("__solver__")  # dataclasses look their module up there
        module.__file__ = self.filename
        exec(self.code, module.__dict__)
        return module

    def serve(self) -> NoReturn:
        _thread.stack_size(0)  # for the user's threads
        try:
            while True:
                self.attempt = attempt = Attempt(self, self.receive())
                ending = attempt.run()
                if ending["kind"] == "memory" or _thread._count() > 1:  # either would spoil the next run
                    self.abort(ending)
                with self.lock:
                    faulthandler.cancel_dump_traceback_later()
                    self.attempt = None
                    attempt.report(ending)
        finally:
            end_self()

    def abort(self, ending: Fields) -> NoReturn:
        with self.lock:
            if self.attempt:
                self.attempt.report(ending, is_last=True)
            end_self()

    def watch(self, thread: int, parent: int) -> None:
        while parent_pid() == parent:
            try:
                time.sleep(REPORT_EVERY)
                with self.lock:
                    if not (attempt := self.attempt):
                        continue
                    frame = attempt.users_frame(sys._current_frames().get(thread))
                    if time.monotonic() > attempt.deadline:
                        self.abort(attempt.stopped or attempt.ending_in("time", frame))
                    attempt.report(None, line=frame.f_lineno if frame else None)
                    del frame  # or it would keep the search's memory from being freed
            except MemoryError:  # the search will meet it too, and report it
                continue


def main() -> NoReturn:
    parent = parent_pid()
    confine_self()
    child = Child()
    try:
        faulthandler.enable(child.errors)
        _thread.stack_size(STACK)
        child.watch(_thread.start_new_thread(child.serve, ()), parent)
    finally:
        end_self()
