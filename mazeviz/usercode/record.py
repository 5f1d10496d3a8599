"""The record of one run of a user's search. It is plain data, so a saved show can play it without running code."""

import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, Self

import msgspec
import numpy as np
from msgspec.structs import asdict, replace

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_SQUARES
from mazeviz.engine.search_tree import squares_at
from mazeviz.engine.solvers import Task
from mazeviz.usercode.limits import MAX_EXPANSIONS, MAX_MESSAGE, MAX_PRINTED, MAX_TRACED
from mazeviz.usercode.script import MAX_SOURCE, Script

INT = np.dtype("<i4")  # of every number that is held in bytes
MAX_UNPACKED = 2**27  # bytes
Side = Annotated[int, msgspec.Meta(ge=1, le=MAX_SQUARES)]
Kind = Literal[
    "route",
    "none",
    "not a route",  # the message says what it returned
    "exception",
    "syntax error",
    "no search",
    "exit",  # by `sys.exit`
    "time",
    "expansions",
    "memory",
    "stopped",  # by the user
    "killed",  # or crashed, or ended by `os._exit`
    "not run",  # the message says why
]


@dataclass(frozen=True)
class Problem:
    """A task as the user's search meets it: one goal, and walls for whatever the rule forbids."""

    grid: bytes  # by the indices of a `Tree`: a square's cost, or 0 for a wall
    size: tuple[int, int]
    start: Position
    goal: Position

    @classmethod
    def of(cls, task: Task) -> Self:
        maze = task.maze
        grid = np.zeros(np.add(maze.walls.shape, 2), np.uint8)
        np.multiply(~maze.walls, np.uint8(1) if maze.costs is None else maze.costs, out=grid[1:-1, 1:-1])
        for x, y in task.blocked:
            grid[y + 1, x + 1] = 0
        return cls(grid.tobytes(), maze.size, task.start, task.goals[0])

    @cached_property
    def key(self) -> str:
        return sha256(repr((self.size, self.start, self.goal)).encode() + self.grid).hexdigest()[:32]

    def index(self, square: Position) -> int:
        return (square[1] + 1) * (self.size[0] + 2) + square[0] + 1


class Ending(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    kind: Kind
    message: Annotated[str, msgspec.Meta(max_length=MAX_MESSAGE)] = ""
    line: Annotated[int, msgspec.Meta(ge=1, le=MAX_SOURCE + 1)] | None = None  # of the user's file
    variables: str = ""  # at that line, for `named_values`
    route: bytes = b""  # x and y in turn
    is_loading: bool = False  # whether it came before `search` was called


class TracedLine(NamedTuple):
    """The state of things just before a line runs."""

    line: int
    expansions: int  # so far
    variables: dict[str, str]
    printed: str  # so far


class Run(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, dict=True):
    """The bulk is held in bytes and strings, which are small and keep their hashes. The properties unpack them."""

    name: Annotated[str, msgspec.Meta(max_length=255)]
    source: Annotated[str, msgspec.Meta(max_length=MAX_SOURCE)]
    problem: Annotated[str, msgspec.Meta(max_length=32)]  # its key
    size: tuple[Side, Side]
    ending: Ending
    calls: Annotated[int, msgspec.Meta(ge=0, le=2 * MAX_EXPANSIONS)] = 0  # of `neighbors`
    packed_expansions: bytes = b""
    packed_trace: bytes = b""
    packed_variables: str = ""  # a line for each different state of them
    is_trace_cut: bool = False
    printed: Annotated[str, msgspec.Meta(max_length=MAX_PRINTED)] = ""
    is_printed_cut: bool = False

    def __post_init__(self) -> None:
        width, height = self.size
        if len(self.expansions) > self.calls or not ((self.squares >= 0) & (self.squares < (width, height))).all():
            raise ValueError("its expansions do not fit its board")
        if bool(len(self.route)) != (self.ending.kind == "route"):
            raise ValueError("its route does not fit its ending")
        most = self.source.count("\n") + 1, self.calls, len(self._variables) - 1, MAX_PRINTED + 1
        trace = self.trace
        if len(trace) > MAX_TRACED or (trace < 0).any() or (trace > most).any() or (np.diff(trace[:, 1]) < 0).any():
            raise ValueError("its trace does not fit the rest")

    @property
    def expansions(self) -> Ints:
        """For each call of `neighbors`, an index of a `Tree`. Of a search that was stopped, only the first ones."""
        return np.frombuffer(self.packed_expansions, INT)

    @cached_property
    def squares(self) -> Ints:
        """The expansions as rows of x, y."""
        return squares_at(self.expansions, self.size[0] + 2)

    @property
    def route(self) -> Ints:
        """The route as it was returned, in rows of x, y. They may lie anywhere, even off the board."""
        return np.frombuffer(self.ending.route, INT).reshape(-1, 2)

    @property
    def trace(self) -> Ints:
        """A row for each line that ran: its number, the expansions so far, its variables, and the length printed."""
        return np.frombuffer(self.packed_trace, INT).reshape(-1, 4)

    @cached_property
    def _variables(self) -> list[str]:
        return self.packed_variables.split("\n")

    def traced_line(self, row: int) -> TracedLine:
        line, expansions, variables, printed = self.trace[row].tolist()
        return TracedLine(line, expansions, named_values(self._variables[variables]), self.printed[:printed])

    @property
    def last_line(self) -> TracedLine:
        """The state in which it ended. The line is 0 if that is not known."""
        ending = self.ending
        if ending.line or self.is_trace_cut or not len(self.trace):
            return TracedLine(ending.line or 0, self.calls, named_values(ending.variables), self.printed)
        return self.traced_line(-1)._replace(printed=self.printed)

    def rows_after(self, expansions: int) -> range:
        """The rows of the trace between so many expansions and the next. The last of them makes that next call."""
        return range(*self.trace[:, 1].searchsorted([expansions, expansions + 1]).tolist())


def named_values(variables: str) -> dict[str, str]:
    words = variables.split("\t")
    return dict(zip(words[::2], words[1::2], strict=False))


def without_folders(run: Run, folders: Iterable[Path]) -> Run:
    """The run with … for these folders. Python's warnings and errors name them, and a run goes into shows and pages."""
    names = [str(folder) for folder in folders if folder.name]  # a root folder tells nothing
    spellings = {*names, *(repr(name)[1:-1] for name in names)}  # which doubles the backslashes of Windows
    cut_short = {spelling[:length] + "…" for spelling in spellings for length in range(4, len(spelling))}
    if not (longest_first := sorted(spellings | cut_short, key=len, reverse=True)):
        return run
    pattern = re.compile("|".join(re.escape(spelling) + r"(?![\w.-])" for spelling in longest_first))

    # The trace has the length that had been printed at each line, which shrinks by all that was hidden up to there.
    found, trace = list(pattern.finditer(run.printed)), run.trace.copy()
    hidden = np.cumsum([0, *(len(each[0]) - 1 for each in found)])
    trace[:, 3] -= hidden[np.searchsorted([each.end() for each in found], trace[:, 3], "right")]

    hide, ending = partial(pattern.sub, "…"), run.ending
    return replace(
        run,
        ending=replace(ending, message=hide(ending.message), variables=hide(ending.variables)),
        packed_trace=trace.tobytes(),
        packed_variables=hide(run.packed_variables),
        printed=hide(run.printed),
    )


def packed(run: Run) -> bytes:
    """A run as bytes for a saved show, which holds the name and the source beside it, where they can be read."""
    fields = asdict(run)
    del fields["name"], fields["source"]
    return zlib.compress(msgspec.msgpack.encode(fields), 3)


def unpacked(record: bytes, script: Script) -> Run:
    try:
        stream = zlib.decompressobj()
        fields = msgspec.msgpack.decode(stream.decompress(record, MAX_UNPACKED), type=dict[str, object])
        if not stream.eof:
            raise ValueError("it is cut short")
        return msgspec.convert(fields | {"name": script.name, "source": script.source}, Run, builtin_types=[bytes])
    except (zlib.error, msgspec.MsgspecError, ValueError, RecursionError) as error:
        raise BadInput(f"the recorded run of {script.name[:60]} is damaged: {error}") from error
