"""Sparks: each cell has one draw, and sparks in the first round whose limit is above it, if it is still untouched."""

from collections.abc import Iterable, Iterator

import numpy as np

from mazeviz.engine.arrays import Ints
from mazeviz.engine.chance import SPAN, draw
from mazeviz.engine.growth.field import Field
from mazeviz.engine.growth.tiles import UNTOUCHED

BAND = 32  # rows of draws that fit the processor's cache
LOOK_AHEAD = 256  # times the present limit


def sparks(field: Field, seed: int, limits: Iterable[int]) -> Iterator[Ints]:
    """For each round in turn, the places that spark, in reading order."""
    (left, top), (height, width) = field.corner, field.cells.shape
    columns, rows = np.arange(left, left + width), np.arange(top, top + height)[:, None]
    draws = np.empty((height, width), np.uint32)
    for row in range(0, height, BAND):
        draws[row : row + BAND] = draw(seed, "spark", columns, rows[row : row + BAND])
    horizon = 0
    for limit in limits:
        if limit > horizon:  # list the cells due soon, so that most rounds need not look at them all
            horizon = min(limit * LOOK_AHEAD, SPAN)
            listed = np.flatnonzero((draws <= horizon - 1) & (field.cells == UNTOUCHED))
            y, x = np.divmod(listed, width)
            soon, due = field.place(x + left, y + top), draws.take(listed)
        now = soon.compress(due < limit)
        yield now.compress(field.flat.take(now) == UNTOUCHED)
