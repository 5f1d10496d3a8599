"""The history of each cell. It is four values, so any moment is a comparison of step numbers."""

from dataclasses import dataclass

import numpy as np

from mazeviz.engine.arrays import Ints, Position, Sets
from mazeviz.engine.settings import Settings


@dataclass(frozen=True)
class Stamps:
    """Arrays of [y, x]. Steps count from 1, which is the first tile, and 0 means never."""

    touched: Ints
    sets: Sets  # what the first sweep to touch it gave it; nothing if it sparked
    decided: Ints
    tiles: Sets
    around: Sets  # [side, y, x]: its neighbours' sets just before that sweep

    @classmethod
    def blank(cls, settings: Settings) -> "Stamps":
        shape = settings.height, settings.width
        touched, decided = np.zeros((2, *shape), np.int32)
        sets, tiles = np.zeros((2, *shape), np.uint8)
        return cls(touched, sets, decided, tiles, np.zeros((4, *shape), np.uint8))


def cell_of(square: Position, settings: Settings) -> Position:
    """The cell that holds a square; for the border, the nearest."""
    x, y = (max(side - 1, 0) // 2 for side in square)
    return min(x, settings.width - 1), min(y, settings.height - 1)
