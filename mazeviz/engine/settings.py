"""Everything that decides which maze grows."""

from dataclasses import dataclass
from numbers import Integral
from typing import NamedTuple

from mazeviz.engine.errors import BadInput

LIMITS = {"width": (1, 2000), "height": (1, 2000), "seed": (0, 2**64 - 1), "depth": (1, 8), "rounds": (0, 10_000)}
MAX_PICKS = 10_000


@dataclass(frozen=True)
class Style:
    """How long growth runs, and what is done to the maze afterwards."""

    finishes: tuple[str, ...] = ()  # names in `generation.FINISHES`, in order
    counted: bool = False  # growth runs for `rounds` rounds at a steady spark rate, not until every cell is decided

    def __post_init__(self) -> None:
        if "doors" in self.finishes and (self.counted or self.finishes[0] != "doors"):
            raise ValueError("doors must follow full growth: undecided cells and joins make walls too thick for them")


STYLES: dict[str, Style] = {
    "connected": Style(finishes=("doors",)),
    "winding": Style(finishes=("doors", "joins")),
    "classic": Style(counted=True),
}


class Pick(NamedTuple):
    """A tile chosen by hand for the cell (x, y), after so many sweeps and collapses."""

    x: int
    y: int
    tile: int
    after: int


@dataclass(frozen=True)
class Settings:
    """The size in cells, the seed and the rules. `rounds` matters only to a counted style."""

    width: int = 28
    height: int = 16
    seed: int = 0
    depth: int = 2
    style: str = "connected"
    rounds: int = 400
    picks: tuple[Pick, ...] = ()

    def __post_init__(self) -> None:
        for name, (low, high) in LIMITS.items():
            object.__setattr__(self, name, within(name, getattr(self, name), low, high))
        if not isinstance(self.style, str) or self.style not in STYLES:
            raise BadInput(f"style must be one of {', '.join(STYLES)}, not {self.style!r}")
        if len(self.picks) > MAX_PICKS:
            raise BadInput(f"a maze takes at most {MAX_PICKS:,} picks, not {len(self.picks):,}")
        if any(len(pick) != len(Pick._fields) for pick in self.picks):
            raise BadInput(f"each pick must be (x, y, tile, after), not {self.picks!r:.60}")
        object.__setattr__(self, "picks", tuple(Pick(*pick) for pick in self.picks))
        for pick in self.picks:
            within("a pick's x", pick.x, 0, self.width - 1)
            within("a pick's y", pick.y, 0, self.height - 1)
            within("a pick's tile", pick.tile, 0, 7)
            within("a pick's step", pick.after, 0, 10**6)


def within(name: str, value: object, low: int, high: int) -> int:
    if not isinstance(value, Integral) or not low <= int(value) <= high:
        most = "2^64 - 1" if high == 2**64 - 1 else high
        raise BadInput(f"{name} must be a whole number from {low} to {most}, not {value!r:.40}")
    return int(value)


def parse_number(name: str, text: str) -> int:
    """A setting as somebody typed it."""
    try:
        value: object = int(text)
    except ValueError:
        value = text
    return within(name, value, *LIMITS[name])


def parse_size(text: str) -> tuple[int, int]:
    """Width and height as somebody typed them.

    >>> parse_size("40"), parse_size("40x24")
    ((40, 40), (40, 24))
    """
    sides = text.lower().replace("×", "x").split("x")
    if len(sides) > 2 or not all(side.strip().isdecimal() for side in sides):
        raise BadInput(f"size must look like 40 or 40x24, not {text!r}")
    return parse_number("width", sides[0]), parse_number("height", sides[-1])
