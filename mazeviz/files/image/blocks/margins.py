"""A margin in the colour of the walls."""

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.files.image.boxes import bounds, margins_of
from mazeviz.files.regions import Box


def without_solid_margin(walls: Mask) -> tuple[Box, bool]:
    """Keep one square of a margin that is the colour of the walls. Also says whether two entrances notch it."""
    rows, columns = bounds(~walls)
    (rows, row_notches), (columns, column_notches) = bordered(walls, rows), bordered(walls.T, columns)
    notches = np.array([row_notches, column_notches])
    cut = margins_of((rows, columns), walls) > 0
    # Where only the notched sides are thick, the notches are dead ends.
    return (rows, columns), bool(notches.sum() == 2 and (cut.all() or not cut[notches].all()))


def bordered(walls: Mask, rows: slice) -> tuple[slice, list[bool]]:
    """These rows with one row of border at each end, and whether each of those holds an entrance."""
    first, last = rows.start, rows.stop - 1
    notched = [bool(np.count_nonzero(~walls[row]) == 1) for row in (first, last)]
    while notched[0] and first < last and np.array_equal(walls[first], walls[first + 1]):
        first += 1
    while notched[1] and first < last and np.array_equal(walls[last], walls[last - 1]):
        last -= 1
    return slice(max(first - (not notched[0]), 0), min(last + 1 + (not notched[1]), len(walls))), notched
