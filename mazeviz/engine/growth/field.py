"""The field of cells, and the adjust sweep over it."""

import numpy as np
from numpy.typing import ArrayLike

from mazeviz.engine.arrays import Ints, Mask, Position, Sets
from mazeviz.engine.errors import BadInput
from mazeviz.engine.growth.tiles import ALL, COUNT, OFFERS, SIDES, UNTOUCHED, kept
from mazeviz.engine.settings import within


class Field:
    """The maze's cells inside a margin, as one flat array. A place is an index into it.

    `corner` is the position of the top-left cell.
    """

    def __init__(self, width: int, height: int, depth: int, corner: Position = (0, 0)) -> None:
        self.depth, self.corner = depth, corner
        # Cells outside the maze reach those inside only from the third sweep on.
        self.spills = depth >= 3
        self.margin = depth + 2
        self.stride = width + 2 * self.margin
        self.inside: Mask = np.pad(np.ones((height, width), bool), self.margin).ravel()
        self.flat: Sets = np.zeros(self.inside.size, np.uint8)
        self.cells: Sets = self.flat.reshape(-1, self.stride)[(slice(self.margin, -self.margin),) * 2]
        self.open: Mask = self.inside | self.spills  # undecided, and not yet reached by a sweep
        self.sides = np.array([[dx + dy * self.stride] for dx, dy in SIDES])

    def place(self, x: Ints, y: Ints) -> Ints:
        left, top = self.corner
        return (y + (self.margin - top)) * self.stride + x + (self.margin - left)

    def xy(self, places: Ints) -> tuple[Ints, Ints]:
        left, top = self.corner
        places = places.astype(np.int32)  # which divides much faster
        rows = places // self.stride
        return places - rows * self.stride + (left - self.margin), rows + (top - self.margin)

    def set(self, places: Ints, tiles: int) -> None:
        self.flat[places] = tiles
        self.open[places] = tiles == UNTOUCHED

    def rim(self) -> Ints:
        """The cells along both sides of the maze's edge."""
        ring = np.pad(np.ones(np.add(self.cells.shape, 2), bool), self.margin - 1)
        ring[(slice(self.margin + 1, -self.margin - 1),) * 2] = False
        return np.flatnonzero(ring)

    def close(self, places: Ints) -> Ints:
        """Those of these places that were open."""
        places = places.compress(self.open.take(places))
        self.open[places] = False
        return places

    def beside(self, front: Ints) -> Ints:
        """The open neighbours of these places. Closing them side by side gives each only once."""
        return np.concatenate([self.close(near) for near in front + self.sides])

    def around(self, places: Ints) -> Sets:
        """What the neighbours of these places hold, as [side, place]."""
        sets: Sets = self.flat.take(places + self.sides)
        return sets


def offered(around: Sets) -> Sets:
    """For each cell, the tiles that join some tile of some neighbour."""
    left, up, right, down = (offers.take(side) for offers, side in zip(OFFERS, around, strict=True))
    tiles: Sets = left | up | right | down
    return tiles


def adjust(cells: ArrayLike, sweeps: int = 1) -> Sets:
    """These cells after a round's sweeps, on a field that does not end at their edge.

    >>> adjust([[0, 16, 0]])
    array([[49, 16, 82]], dtype=uint8)
    """
    sets = np.asarray(cells)
    if sets.ndim != 2 or not sets.size or sets.dtype.kind not in "iu" or sets.min() < 0 or sets.max() > ALL:
        raise BadInput("cells must be a two-dimensional array of whole numbers from 0 to 255")
    field = Field(sets.shape[1], sets.shape[0], within("sweeps", sweeps, 0, 1000))
    field.cells[:] = sets
    places = np.arange(field.stride, field.flat.size - field.stride)
    for _ in range(sweeps):
        undecided = places[COUNT[field.flat[places]] != 1]
        field.flat[undecided] = kept(field.flat[undecided], offered(field.around(undecided)))
    return field.cells.copy()
