"""What the squares of a grid were seen to be: wall, floor or in doubt."""

from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazeviz.engine.arrays import Mask
from mazeviz.files.image.tones import FULL, Levels
from mazeviz.files.regions import Box

INK = 0.42 * FULL  # under a half, for a line of one pixel may be spread over two
FAINT = 0.17 * FULL
WHOLE, PART, STUB, TRACE = 0.9 * FULL, 0.62 * FULL, 0.28 * FULL, 0.06 * FULL  # shares of a square
MAX_MISFIT = 0.2 * FULL
FEW_DOUBTS = 0.03  # of the squares: with more, the grid is wrong; with fewer, the picture is unclear


@dataclass(frozen=True)
class Squares:
    """`stained` floor has enough `ink` on it for an arrow. `misfit` is how unlike the picture each square is."""

    walls: Mask
    doubtful: Mask
    stained: Mask
    ink: Levels
    paint: Levels
    misfit: Levels

    @property
    def is_clean(self) -> bool:
        return not (self.stained | self.doubtful).any()

    @property
    def fit_the_picture(self) -> bool:
        return bool(self.doubtful.mean() <= FEW_DOUBTS and self.misfit.mean() <= MAX_MISFIT)

    def with_walls(self, walls: Mask) -> "Squares":
        """With these squares as walls, beyond doubt."""
        return replace(self, walls=self.walls | walls, doubtful=self.doubtful & ~walls)

    def __getitem__(self, box: Box) -> "Squares":
        return Squares(*(getattr(self, field.name)[box] for field in fields(self)))


def beside(values: NDArray[Any]) -> NDArray[Any]:
    """The most in the four squares that share an edge with each."""
    padded = np.pad(values, 1)
    above, below, left, right = padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]
    return np.asarray(np.maximum(np.maximum(above, below), np.maximum(left, right)))
