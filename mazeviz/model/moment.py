"""A point in the show."""

from enum import IntEnum
from math import ceil, inf
from typing import NamedTuple

from mazeviz.engine.errors import BadInput


class Phase(IntEnum):
    GROW = 0
    DOORS = 1
    JOINS = 2
    GOAL = 3
    SEARCH = 4
    TRACE = 5


PHASE_NAMES = {phase.name.lower(): phase for phase in Phase}  # as in saved shows and options


def phase_named(name: str) -> Phase:
    if name not in PHASE_NAMES:
        raise BadInput(f"a phase must be one of {', '.join(PHASE_NAMES)}, not {name!r:.40}")
    return PHASE_NAMES[name]


class Moment(NamedTuple):
    """So many steps into a phase. A fraction is the next step in motion.

    With a `part`, that many cells or squares of the next step are done, and the rest are not.
    """

    phase: Phase
    step: float
    part: int = 0

    @property
    def current(self) -> int:
        """The step that is under way or has just ended, from 1."""
        return ceil(self.step) + 1 if self.part else ceil(self.step)


BEGINNING = Moment(Phase.GROW, 0)
MAZE_READY = Moment(Phase.GOAL, 1)
END = Moment(Phase.TRACE, inf)
