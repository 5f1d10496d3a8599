"""What a reader is told about a file, and what it makes of it.

A file is read, or raises a question, or is no maze. The last is a BadInput.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from mazeviz.engine.arrays import Position
from mazeviz.engine.maze import Maze

Meaning = Literal["wall", "floor", "start", "goal", "treasure", "hazard"] | int  # a number is floor of that cost


@dataclass(frozen=True)
class ReadOptions:
    """What the user has said about a file, by options or in the preview. Each settles some questions."""

    invert: bool = False  # swaps wall and floor
    legend: Mapping[str, Meaning] = field(default_factory=dict)  # by symbol, for text
    grid: tuple[int, int] | None = None  # a picture's columns and rows, in squares
    start: Position | None = None
    goals: tuple[Position, ...] = ()


@dataclass(frozen=True)
class Question:
    """A doubt about a reading, which only the user can settle."""

    doubt: str  # a clause, such as "0 may be wall or floor"
    advice: str  # the options that settle it, such as "give --legend 0=wall or --legend 0=floor"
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
