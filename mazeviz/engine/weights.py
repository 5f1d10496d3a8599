"""Tile weights: how likely each tile is when one is drawn from a set.

Tables here have a first axis of *rows*. Ordinary weights have one row. `mixed` has one for each preset, and each
colony uses one of them.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from numbers import Integral

import numpy as np

from mazeviz.engine.arrays import Floats, Ints, Sets
from mazeviz.engine.errors import BadInput
from mazeviz.engine.tiles import CONTAINS, TILES

Weights = tuple[int, ...] | str  # once checked: eight numbers, or MIXED

MAX_WEIGHT = 9
MAX_TOTAL = 8 * MAX_WEIGHT
MIXED = "mixed"
EVEN = (1,) * 8
# Every `mixed` maze depends on these rows and on their order.
PRESETS: dict[str, tuple[int, ...]] = {
    "even": EVEN,
    "long": (1, 1, 1, 1, 9, 9, 9, 9),
    "posts": (9, 9, 9, 9, 1, 1, 1, 1),
    "across": (1, 1, 1, 1, 9, 0, 0, 9),
    "down": (1, 1, 1, 1, 0, 9, 9, 0),
    "rooms": (1, 0, 0, 0, 4, 4, 0, 0),
    "weave": (0, 1, 1, 0, 1, 0, 1, 0),
}
WEIGHT_NAMES = (*PRESETS, MIXED)


def parse_weights(text: str) -> Weights:
    """Weights as somebody typed them: a name, or eight numbers.

    >>> parse_weights("Rooms"), parse_weights("1,1,1,1, 9,0,0,9")
    ((1, 0, 0, 0, 4, 4, 0, 0), (1, 1, 1, 1, 9, 0, 0, 9))
    """
    name = text.strip().lower()
    if name == MIXED:
        return MIXED
    if name in PRESETS:
        return PRESETS[name]
    numbers = re.split(r"\s*,\s*|\s+", name.strip("()[], "))
    if not all(re.fullmatch(r"[+-]?[0-9]{1,20}", number) for number in numbers):
        raise BadInput(f"weights must be eight whole numbers or one of {', '.join(WEIGHT_NAMES)}, not {text!r:.40}")
    return checked_weights([int(number) for number in numbers])


def checked_weights(weights: object) -> Weights:
    """A name or eight numbers as `Weights`. A preset's name becomes its numbers."""
    if isinstance(weights, str):
        return parse_weights(weights)
    numbers = tuple(weights) if isinstance(weights, Iterable) else (weights,)
    if len(numbers) != len(TILES):
        raise BadInput(f"weights must be eight numbers, one for each tile, not {len(numbers)}")
    for number in numbers:
        if not isinstance(number, Integral) or not 0 <= int(number) <= MAX_WEIGHT:
            raise BadInput(f"weights must be whole numbers from 0 to {MAX_WEIGHT}, not {number!r:.40}")
    if not any(numbers):
        raise BadInput("weights must not all be 0")
    return tuple(int(number) for number in numbers)


def format_weights(weights: Weights) -> str:
    """The name of the weights if they have one, or else their numbers, as `parse_weights` reads them.

    >>> format_weights(EVEN), format_weights((1, 2, 3, 4, 5, 6, 7, 8))
    ('even', '1,2,3,4,5,6,7,8')
    """
    if weights == MIXED:
        return MIXED
    return next((name for name, preset in PRESETS.items() if preset == weights), ",".join(map(str, weights)))


def _weights_in_sets(weights: Weights) -> Ints:
    """[row, set, tile]: the weight of each tile of each set. If they add up to 0, each tile counts as 1."""
    rows = np.array(list(PRESETS.values()) if weights == MIXED else [weights])
    in_sets = rows[:, None] * CONTAINS
    return np.where(in_sets.any(axis=2, keepdims=True), in_sets, CONTAINS)


@lru_cache(16)
def tile_chances(weights: Weights) -> Floats:
    """[row, set, tile]: the chance that a cell with that set takes that tile."""
    in_sets = _weights_in_sets(weights)
    chances: Floats = in_sets / np.maximum(in_sets.sum(axis=2, keepdims=True), 1)
    return chances


@lru_cache(16)
def possible_tiles(weights: Weights) -> Sets:
    """[row, set]: those of the set's tiles that have a chance."""
    return np.packbits(tile_chances(weights) > 0, axis=2, bitorder="little")[..., 0]


@lru_cache(16)
def wall_chances(weights: Weights) -> Floats:
    """[row, set, y, x]: the chance that each of the 2×2 squares of a cell with that set becomes wall."""
    return np.tensordot(tile_chances(weights), TILES, axes=1)


@lru_cache(16)
def _end_to_end(weights: Weights) -> tuple[Ints, Sets]:
    """Each set's weights laid end to end: their total [row, set], and the tile at each unit [row, set, unit]."""
    ends = _weights_in_sets(weights).cumsum(axis=2)
    tiles = (ends[:, :, None, :-1] <= np.arange(MAX_TOTAL)[:, None]).sum(axis=3)
    return ends[..., -1].copy(), (1 << tiles).astype(np.uint8)


def weighted_choice(sets: Sets, draws: Ints, weights: Weights, rows: Ints | None = None) -> Sets:
    """One tile from each set, as a set of one, for draws below 2**32. `mixed` needs the `rows` of the cells."""
    totals, tiles = _end_to_end(weights)
    entries = sets.astype(np.intp)
    if rows is not None:
        entries += rows.astype(np.intp) * len(CONTAINS)
    units = draws * totals.take(entries) >> 32
    chosen: Sets = tiles.take(entries * MAX_TOTAL + units)
    return chosen
