"""Which endless maze, and where on it."""

import re
from dataclasses import dataclass

from mazeviz.engine.arrays import Position
from mazeviz.engine.endless.world import FARTHEST_CELL, Endless
from mazeviz.engine.errors import BadInput
from mazeviz.engine.settings import within

REACH = 2 * FARTHEST_CELL  # squares from the origin, each way


@dataclass(frozen=True)
class Plane:
    seed: int
    depth: int = 2
    at: Position = (0, 0)  # the course begins on the floor nearest to this

    def __post_init__(self) -> None:
        for name, value in zip("xy", self.at, strict=True):
            within(f"a position's {name}", value, -REACH, REACH)
        Endless(self.seed, self.depth)  # which checks them

    @property
    def world(self) -> Endless:
        return Endless(self.seed, self.depth)


def parse_position(text: str) -> Position:
    """As somebody typed it.

    >>> parse_position("120, -40"), parse_position("5 7")
    ((120, -40), (5, 7))
    """
    if not (
        found := re.fullmatch(
            r"\s*\(?([+-]?[0-9]{1,20})\s*[,; ]\s*([+-]?[0-9]{1,20})\)?\s*", text.replace("\N{MINUS SIGN}", "-")
        )
    ):
        raise BadInput(f"a position is two whole numbers, such as 120,-40, not {text!r:.40}")
    return int(found[1]), int(found[2])
