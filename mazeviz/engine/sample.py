"""Samples, which are small drawings of wall and floor, and the patterns that are cut from them."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from mazeviz.assets_folder import ASSETS
from mazeviz.engine.arrays import Ints, Mask
from mazeviz.engine.chance import SPAN
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import checked_grid

Sample = tuple[tuple[bool, ...], ...]  # [y][x], true for wall. Unlike an array, it can be hashed.
PatternSet = int  # bit n is set if the set has pattern n

SAMPLE_NAMES = ("maze", "spirals", "dungeon", "offices", "caves", "ring", "tangle")
MAX_SAMPLE = 64  # squares a side
PATTERN_SIZES = (2, 3)
CACHED_SETS = 2**15


def sample_of_rows(rows: Iterable[str]) -> Sample:
    return tuple(tuple(square == "#" for square in row) for row in rows)


def rows_of(sample: Sample) -> tuple[str, ...]:
    """
    >>> rows_of(sample_of_rows(["#.", ".."]))
    ('#.', '..')
    """
    return tuple("".join("#" if is_wall else "." for is_wall in row) for row in sample)


@cache
def built_in_sample(name: str) -> Sample:
    return sample_of_rows((ASSETS / "samples" / f"{name}.txt").read_text("utf-8").split())


def name_of(sample: Sample) -> str | None:
    """The name of a built-in sample, or None for any other."""
    return next((name for name in SAMPLE_NAMES if built_in_sample(name) == sample), None)


def checked_sample(sample: str | ArrayLike) -> Sample:
    """The sample for a name, or for rows that are true for wall."""
    if isinstance(sample, str):
        if sample.lower() not in SAMPLE_NAMES:
            raise BadInput(f"a sample's name must be one of {', '.join(SAMPLE_NAMES)}, not {sample!r:.40}")
        return built_in_sample(sample.lower())
    walls = checked_grid("a sample", sample, "true and false").astype(bool, copy=False)
    check_sample_size(walls.shape[1], walls.shape[0])
    if walls.all() or not walls.any():
        raise BadInput(f"a sample needs both wall and floor, and this one is all {'wall' if walls.any() else 'floor'}")
    return tuple(map(tuple, walls.tolist()))


def check_sample_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SAMPLE:
        raise BadInput(f"a sample has at most {MAX_SAMPLE} squares a side, not {width}x{height}")


def members(patterns: PatternSet) -> Iterator[int]:
    """
    >>> list(members(0b10110))
    [1, 2, 4]
    """
    while patterns:
        lowest = patterns & -patterns
        yield lowest.bit_length() - 1
        patterns ^= lowest


class Patterns:
    """The patterns of a sample, in the order of their numbers. `walls` is [pattern, y, x]."""

    def __init__(self, sample: Sample, size: int, *, upright: bool) -> None:
        self.sample, self.size = sample, size
        wrapped = np.pad(np.array(sample), (0, size - 1), "wrap")
        pieces = sliding_window_view(wrapped, (size, size))[None]  # [way, top, left, y, x]
        if not upright:
            both_sides = pieces, pieces[..., ::-1]
            pieces = np.concatenate([np.rot90(side, turns, (3, 4)) for side in both_sides for turns in range(4)])
        digits = pieces.reshape(-1, size * size)
        binary = digits @ (1 << np.arange(size * size)[::-1])
        _, first, numbers, weights = np.unique(binary, return_index=True, return_inverse=True, return_counts=True)
        self.walls: Mask = digits[first].reshape(-1, size, size)
        self.weights: list[int] = weights.tolist()
        self.numbers: Ints = numbers.reshape(pieces.shape[:3])  # of the pattern that each piece is, each way
        self.middle = (size - 1) // 2  # the row and the column of the square that a pattern shows
        self.shows_wall: Mask = self.walls[:, self.middle, self.middle]
        self.count = len(self.weights)
        self.all: PatternSet = (1 << self.count) - 1

    def by_chance(self, patterns: PatternSet, draw: int) -> int:
        """The pattern under a draw, when the weights of the set are laid end to end."""
        candidates = list(members(patterns))
        place = draw * sum(self.weights[each] for each in candidates) // SPAN
        for pattern in candidates:
            place -= self.weights[pattern]
            if place < 0:
                break
        return pattern

    def chances(self, patterns: PatternSet) -> dict[int, float]:
        """For each pattern of a set, the chance that it is the one drawn. The likeliest comes first."""
        weights = {pattern: self.weights[pattern] for pattern in members(patterns)}
        total = sum(weights.values())
        return {pattern: weights[pattern] / total for pattern in sorted(weights, key=lambda each: -weights[each])}

    def sources(self, pattern: int) -> Mask:
        """[y, x]: the top-left squares of the pieces that count as this pattern."""
        counted: Mask = (self.numbers == pattern).any(axis=0)
        return counted

    def fitting_beside(self) -> Callable[[PatternSet], int]:
        """A function from a set to the patterns that fit beside it: to its right, below, to its left and above.

        Those four sets come in one number, `count` bits each, from the lowest bits up.
        """
        ours, theirs = self.walls[:, None], self.walls[None]
        right = (ours[..., 1:] == theirs[..., :-1]).all(axis=(2, 3))
        below = (ours[:, :, 1:] == theirs[:, :, :-1]).all(axis=(2, 3))
        rows = np.packbits(np.hstack([right, below, right.T, below.T]), axis=1, bitorder="little")
        by_pattern = [int.from_bytes(row.tobytes(), "little") for row in rows]

        # A table for each byte of a set, so that one lookup serves eight patterns.
        tables = []
        for first in range(0, self.count, 8):
            table = [0]
            for fitting in by_pattern[first : first + 8]:
                table += [others | fitting for others in table]
            tables.append(table)

        @lru_cache(CACHED_SETS)
        def fitting_beside(patterns: PatternSet) -> int:
            if not patterns:  # a seam asks nothing
                return -1
            fitting = 0
            for table, byte in zip(tables, patterns.to_bytes(len(tables), "little")):  # noqa: B905  (`strict` is slow)
                if byte:
                    fitting |= table[byte]
            return fitting

        return fitting_beside


@lru_cache(8)  # settings that differ only in seed or size share them
def patterns_of(sample: Sample, size: int, upright: bool) -> Patterns:
    return Patterns(sample, size, upright=upright)
