"""The steps of growth, in brief."""

from dataclasses import dataclass
from typing import NamedTuple

from mazeviz.engine.arrays import Ints, Position


class Counts(NamedTuple):
    """Of cells."""

    decided: int = 0
    superposed: int = 0
    fresh: int = 0  # decided by the latest collapse
    sparked: int = 0  # of those


@dataclass(frozen=True)
class Beat:
    """One step of growth that changed something, with the counts after it."""

    kind: str  # "first", "done", or that of the engine's step
    round: int
    sweep: int
    changed: int
    where: Position  # one of the cells that changed
    sparks: Ints  # rows of x, y
    counts: Counts
