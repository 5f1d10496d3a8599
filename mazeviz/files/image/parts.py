"""Finds a maze that has no outer wall to go by: it is the part of the picture with many corners."""

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.files.image.boxes import bounds, shifted, whole
from mazeviz.files.image.sides import is_enclosed
from mazeviz.files.regions import Box

MIN_RIVAL = 0.25  # of the maze's corners: a part with as many is not a title


def busiest(walls: Mask) -> Box:
    """Cut along blank rows and columns, and keep the parts with many corners."""
    box = whole(walls)
    while True:
        box = shifted(bounds(walls[box]), box)
        part = walls[box]
        if is_enclosed(part, 2):  # a blank line is then a straight way through
            return box
        rows, columns = busiest_rows(part), busiest_rows(part.T)
        smaller = shifted((rows, columns if rows == whole(part)[0] else whole(part)[1]), box)
        if smaller == box:
            return box
        box = smaller


def busiest_rows(walls: Mask) -> slice:
    bands = np.flatnonzero(np.diff(walls.any(axis=1), prepend=False, append=False)).reshape(-1, 2).tolist()
    if len(bands) > 1:
        counts = [corners(walls[start:stop]) for start, stop in bands]
        least = MIN_RIVAL * max(counts)
        bands = [band for band, count in zip(bands, counts, strict=True) if count >= least]
    return slice(bands[0][0], bands[-1][1]) if bands else slice(0, len(walls))


def corners(walls: Mask) -> int:
    """A maze has many, and a bar or a frame few."""
    return int(np.count_nonzero(walls[1:, 1:] ^ walls[1:, :-1] ^ walls[:-1, 1:] ^ walls[:-1, :-1]))
