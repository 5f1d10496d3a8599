"""Rectangles of squares, as a slice of rows and a slice of columns."""

import numpy as np

from mazeviz.engine.arrays import Ints, Mask
from mazeviz.files.regions import Box


def bounds(mask: Mask) -> Box:
    return extent(np.asarray(mask.any(axis=1))), extent(np.asarray(mask.any(axis=0)))


def extent(line: Mask) -> slice:
    """From the first that is true to the last, or all if none is."""
    return slice(int(line.argmax()), len(line) - int(line[::-1].argmax()))


def margins_of(box: Box, walls: Mask) -> Ints:
    """As [[top, bottom], [left, right]]."""
    return np.array([[span.start, length - span.stop] for span, length in zip(box, walls.shape, strict=True)])


def whole(walls: Mask) -> Box:
    return slice(0, walls.shape[0]), slice(0, walls.shape[1])


def shifted(inner: Box, outer: Box) -> Box:
    rows, columns = (slice(b.start + a.start, b.start + a.stop) for a, b in zip(inner, outer, strict=True))
    return rows, columns


def overlap(one: Box, other: Box) -> Box:
    rows, columns = (slice(max(a.start, b.start), min(a.stop, b.stop)) for a, b in zip(one, other, strict=True))
    return rows, columns


def grown(box: Box, margins: Ints) -> Box:
    """By [[top, bottom], [left, right]]."""
    rows, columns = (slice(s.start - m[0], s.stop + m[1]) for s, m in zip(box, margins.tolist(), strict=True))
    return rows, columns
