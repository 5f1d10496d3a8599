"""Where the squares of a maze lie among the pixels of a picture."""

from dataclasses import dataclass

import numpy as np

from mazeviz.engine.arrays import Floats, Ints, Mask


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

    def square_at(self, pixels: Ints) -> Ints:
        return np.searchsorted(self.cuts[1:-1], pixels, side="right")


@dataclass(frozen=True)
class Grid:
    rows: Axis
    columns: Axis

    @property
    def thin(self) -> bool:
        return self.rows.thin and self.columns.thin

    @property
    def blocks(self) -> bool:
        return not self.rows.lines.any()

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
