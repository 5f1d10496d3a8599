"""Everything that decides which maze grows."""

from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import Any, NamedTuple, Self

import numpy as np

from mazeviz.engine.arrays import Mask, Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.sample import PATTERN_SIZES, Patterns, checked_sample, patterns_of
from mazeviz.engine.shape import Shape, shape_of
from mazeviz.engine.weights import EVEN, Weights, checked_weights

LIMITS = {"width": (1, 2000), "height": (1, 2000), "seed": (0, 2**64 - 1), "depth": (1, 8), "rounds": (0, 10_000)}
MAX_PICKS = 10_000
MAX_SAMPLE_CELLS = 128  # a side, of a maze that grows from a sample
# The fields that only one growth rule has a use for.
TILE_FIELDS, SAMPLE_FIELDS = ("depth", "rounds", "weights"), ("pattern_size", "upright")


class Style(NamedTuple):
    """How long growth runs, and what is done to the maze afterwards."""

    finishes: tuple[str, ...] = ()  # names in `generate.FINISHES`, in order
    counted: bool = False  # growth runs for `rounds` rounds at a steady spark rate, not until every cell is decided


STYLES: dict[str, Style] = {
    "connected": Style(finishes=("doors",)),
    "winding": Style(finishes=("doors", "joins")),
    "classic": Style(counted=True),
}


class Pick(NamedTuple):
    """A tile chosen by hand for the cell (x, y), once `after` sweeps and collapses are done.

    With a sample, it is a pattern for the square (x, y), once `after` choices have been made.
    """

    x: int
    y: int
    tile: int
    after: int


@dataclass(frozen=True)
class Settings:
    """The size in cells, the seed and the rules. `rounds` matters only to a counted style.

    `weights` are eight numbers, one for each tile, or a name; a preset's name is stored as its numbers.
    `mask[y, x]` is true for the cells that belong to the maze, and is stored as a read-only copy.
    With a `sample`, the maze grows by the sample rule. It is given as a name or as rows, and stored as a `Sample`.
    The fields that only the other rule has a use for must have their default values.
    """

    width: int = 28
    height: int = 16
    seed: int = 0
    depth: int = 2
    style: str = "connected"
    rounds: int = 400
    picks: tuple[Pick, ...] = ()
    weights: Weights = EVEN
    mask: Mask | None = field(default=None, compare=False, repr=False)
    shape: Shape | None = field(default=None, init=False, repr=False)  # the mask in a form that can be hashed
    sample: Any = field(default=None, repr=False)
    pattern_size: int = 3
    upright: bool = False  # if so, patterns are neither turned nor mirrored

    def __post_init__(self) -> None:
        for name, (low, high) in LIMITS.items():
            object.__setattr__(self, name, within(name, getattr(self, name), low, high))
        if not isinstance(self.style, str) or self.style not in STYLES:
            raise BadInput(f"style must be one of {', '.join(STYLES)}, not {self.style!r}")
        object.__setattr__(self, "weights", checked_weights(self.weights))
        self._check_rule()
        if self.mask is not None:
            shape = shape_of(self.mask, self.width, self.height)
            object.__setattr__(self, "shape", shape)
            object.__setattr__(self, "mask", shape.mask)
        self._check_picks()

    def _check_rule(self) -> None:
        object.__setattr__(self, "pattern_size", within("the pattern size", self.pattern_size, *PATTERN_SIZES))
        object.__setattr__(self, "upright", bool(self.upright))
        has_sample = self.sample is not None
        for name in TILE_FIELDS if has_sample else SAMPLE_FIELDS:
            if getattr(self, name) != getattr(Settings, name):
                raise BadInput(f"{name} cannot be used {'with' if has_sample else 'without'} a sample")
        if self.sample is None:
            return
        object.__setattr__(self, "sample", checked_sample(self.sample))
        if max(self.width, self.height) > MAX_SAMPLE_CELLS:
            limit = f"at most {MAX_SAMPLE_CELLS} cells a side"
            raise BadInput(f"a maze that grows from a sample has {limit}, not {self.width}x{self.height}")

    def _check_picks(self) -> None:
        try:
            picks = [Pick(*pick) for pick in self.picks]
        except TypeError as error:
            raise BadInput(f"picks must be a list of (x, y, tile, after), not {self.picks!r:.60}") from error
        if len(picks) > MAX_PICKS:
            raise BadInput(f"a maze takes at most {MAX_PICKS:,} picks, not {len(picks):,}")
        object.__setattr__(self, "picks", tuple(map(self._checked_pick, picks)))

    def _checked_pick(self, pick: Pick) -> Pick:
        """The pick in Python's own integers, since a set of patterns would overflow NumPy's."""
        after = within("a pick's step", pick.after, 0, 10**6)
        if self.sample:
            tile = within("a pick's pattern", pick.tile, 0, self.patterns.count - 1)
            x, y = within("a pick's x", pick.x, 1, 2 * self.width), within("a pick's y", pick.y, 1, 2 * self.height)
            column, row = (x - 1) // 2, (y - 1) // 2
        else:
            tile = within("a pick's tile", pick.tile, 0, 7)
            x, y = within("a pick's x", pick.x, 0, self.width - 1), within("a pick's y", pick.y, 0, self.height - 1)
            column, row = x, y
        if self.shape and not self.shape.inside[row, column]:
            raise BadInput(f"the pick at {x},{y} is outside the shape")
        return Pick(x, y, tile, after)

    def with_sample(self, sample: Any, **changes: Any) -> Self:
        """The same seed by another sample, or with None, by the tile rule. What that rule has no use for is dropped."""
        defaults = {name: getattr(Settings, name) for name in (SAMPLE_FIELDS if sample is None else TILE_FIELDS)}
        return replace(self, **defaults | changes, sample=sample, picks=())

    @property
    def max_side(self) -> int:
        """The limit of its rule, in cells."""
        return MAX_SAMPLE_CELLS if self.sample else LIMITS["width"][1]

    @property
    def patterns(self) -> Patterns:
        """The patterns of the sample."""
        assert self.sample
        return patterns_of(self.sample, self.pattern_size, self.upright)

    @property
    def inside(self) -> Mask:
        """[y, x]: the cells that belong to the maze, bridges included."""
        return self.shape.inside if self.shape else np.broadcast_to(True, (self.height, self.width))

    @property
    def outside(self) -> Mask | None:
        """[y, x]: the squares outside the shape, as in `Maze`."""
        return self.shape.outside() if self.shape else None

    @property
    def cell_count(self) -> int:
        return int(np.count_nonzero(self.shape.inside)) if self.shape else self.width * self.height

    @property
    def first_cell(self) -> Position:
        """The cell of the first tile."""
        return self.shape.first_cell if self.shape else (0, 0)


def within(name: str, value: object, low: int, high: int) -> int:
    """`value` as an int, after a check that it is a whole number from `low` to `high`."""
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
