"""Where the squares of a maze lie among the pixels of a picture."""

from dataclasses import dataclass

import numpy as np

from mazeviz.engine.arrays import Floats, Ints, Mask

HAIR = 4  # pixels


@dataclass(frozen=True)
class Axis:
    """Square i covers the pixels from `cuts[i]` up to `cuts[i + 1]`, and `pitch` is a square's mean width.

    If walls and rooms take turns, `lines` says which squares are on the lines of the walls. Blocks have none.
    """

    cuts: Ints
    pitch: float
    lines: Mask
    thin: bool = False

    @property
    def middles(self) -> Floats:
        return (self.cuts[:-1] + self.cuts[1:]) / 2

    def pixels(self, squares: slice) -> slice:
        return slice(self.cuts[squares.start], self.cuts[squares.stop])

    def square_at(self, pixels: Ints) -> Ints:
        return np.searchsorted(self.cuts[1:-1], pixels, side="right")


@dataclass(frozen=True)
class Grid:
    """`is_certain` if it fits to the pixel, and has edges on nearly all of its lines."""

    rows: Axis
    columns: Axis
    is_certain: bool = False

    @property
    def thin(self) -> bool:
        return self.rows.thin and self.columns.thin

    @property
    def blocks(self) -> bool:
        return not self.rows.lines.any()

    @property
    def has_hairlines(self) -> bool:
        """Whether the walls or the rooms are too narrow to be judged as blocks."""
        widths = [
            (np.diff(axis.cuts)[1:3].min(initial=axis.cuts[-1]), axis.pitch) for axis in (self.rows, self.columns)
        ]
        return any(width < min(HAIR, pitch / 2) for width, pitch in widths)

    @property
    def posts(self) -> Mask:
        """Where the lines of the walls cross."""
        return np.outer(self.rows.lines, self.columns.lines)

    @property
    def rooms(self) -> Mask:
        return np.outer(~self.rows.lines, ~self.columns.lines)

    @property
    def pitch(self) -> float:
        return min(self.rows.pitch, self.columns.pitch)

    def fills(self, size: tuple[int, int]) -> bool:
        """Whether a picture of this size is a whole number of its squares."""
        axes = self.columns, self.rows
        return all(abs(length / axis.pitch - len(axis.lines)) < 0.25 for length, axis in zip(size, axes, strict=True))


def blocks_at(cuts: Ints, pitch: float) -> Axis:
    return Axis(cuts, pitch, np.zeros(len(cuts) - 1, bool))
