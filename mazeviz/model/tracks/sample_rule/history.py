"""Every change to a square's set of patterns, in order, so that the field can be looked up at any point."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Floats, Ints, Position
from mazeviz.engine.sample import Patterns, PatternSet
from mazeviz.engine.sample_rule import SquareSets

KEYFRAME_EVERY = 2**15  # changes
BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")  # [byte, bit]

Ring = tuple[SquareSets, float, bool]  # its changes, their time, and whether they take a choice back


class Field(NamedTuple):
    """The maze at one position in the history, as arrays of [y, x]."""

    latest: Ints  # the number of each square's latest change
    counts: Ints  # of the patterns that it has left
    wall_chances: Floats


class SampleHistory:
    """Changes are numbered from 1. Number 0 stands for a square that still has every pattern.

    A *position* in the history is the number of the latest change that has been made. The arrays are by change, and
    are only ever added to, or replaced by longer copies, so that frames can be drawn meanwhile.
    """

    def __init__(self, patterns: Patterns, size: tuple[int, int]) -> None:
        self.width, self.height = size
        set_bytes = (patterns.count + 7) // 8
        weights = np.zeros((2, 8 * set_bytes))
        weights[:, : patterns.count] = patterns.weights, patterns.weights * patterns.shows_wall
        # For each byte of a set and each value of it, the weight of its patterns: of all, and of those that show wall.
        self._weights = (weights.reshape(2, set_bytes, 8) @ BITS.T).astype(np.uint16).reshape(2, -1)

        self.squares = np.empty(0, np.int32)  # as indices into the flattened maze
        self.sets = np.empty((0, set_bytes), np.uint8)
        self.counts = np.empty(0, np.int16)  # of the patterns in the set
        self.wall_chances = np.empty(0, np.float32)
        self.times = np.empty(0, np.float32)  # seconds into growth, at normal speed
        self.undoes = np.empty(0, bool)  # whether a choice was taken back by it
        self.position = -1
        self._keyframes: list[Ints] = [np.zeros(self.width * self.height, np.int32)]
        self._last_field: tuple[int, Field] | None = None
        self.add([({0: patterns.all}, -np.inf, False)])

    def add(self, batch: Sequence[Ring]) -> None:
        """Record many rings at once, since each call costs as much as a hundred changes."""
        rings, times, undoes = zip(*batch, strict=True)
        sizes, set_bytes = list(map(len, rings)), self.sets.shape[1]
        packed = [each.to_bytes(set_bytes, "little") for ring in rings for each in ring.values()]
        sets = np.frombuffer(b"".join(packed), np.uint8).reshape(-1, set_bytes)
        entries = sets + 256 * np.arange(set_bytes)
        weight, wall_weight = (table.take(entries).sum(axis=1) for table in self._weights)

        new = slice(self.position + 1, self.position + 1 + len(sets))
        self._make_room(new.stop)
        self.squares[new] = np.fromiter(chain.from_iterable(rings), np.int32, len(sets))
        self.sets[new] = sets
        self.counts[new] = np.bitwise_count(sets).sum(axis=1)
        self.wall_chances[new] = wall_weight / np.maximum(weight, 1)
        self.times[new], self.undoes[new] = np.repeat(times, sizes), np.repeat(undoes, sizes)
        while (end := len(self._keyframes) * KEYFRAME_EVERY) < new.stop:
            self._keyframes.append(self._replayed(len(self._keyframes) - 1, end))
        self.position = new.stop - 1

    def _make_room(self, changes: int) -> None:
        if changes > len(self.squares):
            for name in "squares", "sets", "counts", "wall_chances", "times", "undoes":
                old = getattr(self, name)
                longer = np.empty((2 * changes, *old.shape[1:]), old.dtype)
                longer[: len(old)] = old
                setattr(self, name, longer)

    def _replayed(self, keyframe: int, position: int) -> Ints:
        latest, first = self._keyframes[keyframe].copy(), keyframe * KEYFRAME_EVERY + 1
        np.maximum.at(latest, self.squares[first : position + 1], np.arange(first, position + 1, dtype=np.int32))
        return latest

    def field_at(self, position: int) -> Field:
        """A frame asks many times, so the last answer is cached."""
        if (last := self._last_field) and last[0] == position:
            return last[1]
        latest = self._replayed(position // KEYFRAME_EVERY, position).reshape(self.height, self.width)
        indices = latest.astype(np.intp)  # or each `take` would convert them
        field = Field(latest, self.counts.take(indices), self.wall_chances.take(indices))
        self._last_field = position, field
        return field

    def latest_change(self, square: Position, position: int) -> int:
        """The number of one square's latest change."""
        keyframe, index = position // KEYFRAME_EVERY, square[1] * self.width + square[0]
        first = keyframe * KEYFRAME_EVERY + 1
        since = np.flatnonzero(self.squares[first : position + 1] == index)
        return first + int(since[-1]) if since.size else int(self._keyframes[keyframe][index])

    def set_after(self, change: int) -> PatternSet:
        return int.from_bytes(self.sets[change].tobytes(), "little")

    def changed(self, after: int, until: int) -> Ints:
        """The squares that changed between two positions, each once, as rows of x, y."""
        y, x = np.divmod(np.unique(self.squares[after + 1 : until + 1]), self.width)
        return np.stack([x, y], axis=1)
