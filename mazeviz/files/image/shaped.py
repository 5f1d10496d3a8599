"""Mazes whose outline is not a rectangle."""

from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Mask, Position
from mazeviz.files.image.squares import beside
from mazeviz.files.regions import positions_in, regions

MAIN_REGION = 0.9  # of the floor
MIN_FLOOR = 0.15  # of the squares: less is one passage on open ground
WIDE = 3  # squares: no passage is as wide, so floor that is and reaches the edge is outside


class Shape(NamedTuple):
    """`walls` have the outside filled in, and any `pockets` of floor too. There are two `doors` to it, or none."""

    walls: Mask
    doors: tuple[Position, ...]
    pockets: int


def shape_of(walls: Mask) -> Shape | None:
    """None if this is no such maze."""
    from scipy import ndimage  # slow to import

    if walls[[0, 0, -1, -1], [0, -1, 0, -1]].all():
        return None
    wide = ndimage.binary_opening(np.pad(~walls, WIDE, constant_values=True), np.ones((WIDE, WIDE), bool))
    labels, _ = regions(wide)
    outside = labels == labels[0, 0]
    within = np.s_[WIDE:-WIDE, WIDE:-WIDE]
    labels, sizes = regions(~walls & ~outside[within])
    if sizes.max() < max(MAIN_REGION * sizes.sum(), MIN_FLOOR * walls.size):
        return None
    floor = labels == sizes.argmax() + 1
    doors = tuple(positions_in(floor & beside(outside)[within]))
    return Shape(~floor, doors, len(sizes) - 1) if len(doors) in (0, 2) else None
