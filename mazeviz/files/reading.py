"""What a reader is told about a file, and what it makes of it.

A file is read, or raises a question, or is no maze. The last is a BadInput.
"""

import re
import shlex
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazeviz.engine.arrays import Mask, Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.files.regions import positions_in

Meaning = Literal["wall", "floor", "start", "goal", "treasure", "hazard"] | int  # a number is floor of that cost
NAMED_MEANINGS: tuple[Meaning, ...] = ("wall", "floor", "start", "goal", "treasure", "hazard")
COSTS = range(1, 256)
UNKNOWN = "?"  # in advice, a meaning that only the user knows
GIVE_ENDS = "give --start and --goal"
MAX_MARKED = 1000  # squares that a question points at
LEGEND_ENTRY = re.compile(r"\s*(,|[^,]+?)\s*=\s*(\w+|\?)\s*(?:,|$)")


@dataclass(frozen=True)
class ReadOptions:
    """What the user has said about a file, by options or in the preview. Each settles some questions."""

    invert: bool = False  # swaps wall and floor
    legend: Mapping[str, Meaning] = field(default_factory=dict)  # by symbol, for text
    grid: tuple[int, int] | None = None  # a picture's columns and rows, in squares
    start: Position | None = None
    goals: tuple[Position, ...] = ()

    def with_ends(self, maze: Maze, *, is_doubtful: bool) -> Maze:
        """A maze with the ends that the user gave. One on a wall is an error, unless the walls are in doubt."""
        given = (self.start, *self.goals) if self.start else self.goals
        if is_doubtful and not all(map(maze.is_floor, given)):
            return maze
        return replace(maze, start=self.start or maze.start, goals=self.goals or maze.goals)


class Question(NamedTuple):
    """A doubt about a reading, which only the user can settle."""

    doubt: str  # a clause, such as "0 may be wall or floor"
    advice: str  # the options that settle it, such as "give --start and --goal"
    squares: tuple[Position, ...] = ()  # to mark in the preview


@dataclass(frozen=True)
class Reading:
    """The best reading of a file. If it has a `question`, it must not be used until the user has accepted it."""

    maze: Maze
    notes: tuple[str, ...] = ()
    picture: NDArray[np.uint8] | None = None  # the source as RGB [y, x, 3], cut so that the squares cover it evenly
    question: Question | None = None
    lines: tuple[str, ...] = ()  # the source, if it is text
    symbols: Mapping[str, Meaning] = field(default_factory=dict)  # what each symbol of a grid was taken for


def first_squares(mask: Mask) -> list[Position]:
    """As many of the true squares as a question points at, in reading order."""
    return positions_in(mask, MAX_MARKED)


def parse_legend(text: str) -> dict[str, Meaning]:
    """The value of `--legend`. A blank is written as `space`.

    >>> parse_legend("W=wall, -1=WALL,space=floor,f=10,,=start,==goal")
    {'W': 'wall', '-1': 'wall', ' ': 'floor', 'f': 10, ',': 'start', '=': 'goal'}
    """
    if not text or LEGEND_ENTRY.sub("", text).strip():
        raise BadInput(f"a legend is a list such as 'W=wall,+=floor,f=10,A=start,B=goal', not {text!r:.60}")
    meanings = {str(meaning): meaning for meaning in (*NAMED_MEANINGS, *COSTS)}
    choices = f"{', '.join(map(str, NAMED_MEANINGS))} or a cost from {COSTS[0]} to {COSTS[-1]}"
    legend: dict[str, Meaning] = {}
    for name, word in LEGEND_ENTRY.findall(text):
        if word == UNKNOWN:
            raise BadInput(f"in the legend, replace the {UNKNOWN} with what {name} means: {choices}")
        if word.lower() not in meanings:
            raise BadInput(f"in the legend, {name} must mean {choices}, not {word!r:.20}")
        meaning = meanings[word.lower()]
        if legend.setdefault(" " if name.lower() == "space" else name, meaning) != meaning:
            raise BadInput(f"the legend gives {name} two meanings")
    return legend


def legend_option(legend: Mapping[str, Meaning | None]) -> str:
    """The option that gives a legend, as it is typed in a shell. None is a meaning for the user to fill in.

    >>> shlex.split(legend_option({"#": None, " ": 3}))
    ['--legend', '#=?,space=3']
    """
    entries = (f"{symbol_name(symbol)}={meaning or UNKNOWN}" for symbol, meaning in legend.items())
    return "--legend " + shell_word(",".join(entries))


def shell_word(text: str) -> str:
    """Quoted if need be. The command prompt of Windows knows only double quotes, and PowerShell takes those too."""
    quoted = shlex.quote(text)
    if sys.platform == "win32" and quoted != text:
        return '"' + text.replace('"', r"\"") + '"'
    return quoted


def symbol_name(symbol: str) -> str:
    return "space" if symbol == " " else symbol


class Source(NamedTuple):
    """The data of a file or a paste, and how to read it."""

    data: bytes
    name: str
    options: ReadOptions


class UnansweredQuestion(BadInput):
    """A file can be read in more than one way. The window shows a preview; elsewhere this is a refusal."""

    def __init__(self, source: Source, reading: Reading) -> None:
        assert reading.question
        super().__init__(f"{reading.question.doubt}; {reading.question.advice}")
        self.source, self.reading = source, reading
