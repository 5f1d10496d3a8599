"""A walk as it is saved, and its results. `walker.py` has the live one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from mazeviz.engine.arrays import Position

MAX_MOVES = 100_000  # that are saved
HEADINGS = {"R": (1, 0), "D": (0, 1), "L": (-1, 0), "U": (0, -1)}


@dataclass(frozen=True)
class CourseProgress:
    """Where a walker is on the endless maze's course of beacons, and what it has won."""

    position: Position
    leg_start: Position
    beacons: int = 0  # reached so far
    moves: int = 0  # on this leg
    score: int = 0
    treasures: tuple[Position, ...] = ()  # taken
    leg_treasures: int = 0  # how many of them on this leg


@dataclass(frozen=True)
class Walk:
    """In a finite maze the moves begin at the start. On the endless maze they end at the position in `progress`."""

    moves: str = ""  # a letter of HEADINGS for each
    progress: CourseProgress | None = None
    helped: bool = False  # whether the answer or a hint was seen, on the present leg
    fog: bool = False

    def trail_from(self, start: Position) -> list[Position]:
        trail = [start]
        for letter in self.moves:
            (x, y), (dx, dy) = trail[-1], HEADINGS[letter]
            trail.append((x + dx, y + dy))
        return trail

    def trail_to(self, end: Position) -> list[Position]:
        dx, dy = self.trail_from((0, 0))[-1]
        return self.trail_from((end[0] - dx, end[1] - dy))


def moves_along(trail: Sequence[Position]) -> str:
    """
    >>> moves_along([(0, 0), (1, 0), (1, 1)])
    'RD'
    """
    letters = {heading: letter for letter, heading in HEADINGS.items()}
    return "".join(letters[u - x, v - y] for (x, y), (u, v) in pairwise(trail))


class LegResult(NamedTuple):
    """One leg of a finished walk, beside what the searches make of it."""

    yours: int  # moves, or their cost
    best: int | None  # None if the route rule allows no route
    walked: int  # different squares
    bfs: int  # squares expanded
    astar: int
    helped: bool


class WalkResults(NamedTuple):
    legs: tuple[LegResult, ...]
    by_cost: bool = False
    touched_hazard: bool = False  # under a route rule that forbids it
    is_practice: bool = False
    playing: int | None = None  # the leg whose search is on screen
