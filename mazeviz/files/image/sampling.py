"""Measures the pixels of each square of a grid."""

import numpy as np

from mazeviz.engine.arrays import Ints, Mask
from mazeviz.files.image.grid import Axis, Grid
from mazeviz.files.image.tones import FULL, Levels

Spans = tuple[Ints, Ints]  # the first pixel of each square, and the one after its last
RIM = 0.18  # of a block's width, left out because edges are blurred
REACH = 0.08  # of a room's width: how far a thin wall may stray into it


def levels(mask: Mask) -> Levels:
    return mask * np.uint8(FULL)


def means(pixels: Levels, rows: Spans, columns: Spans) -> Levels:
    return mean_rows(mean_rows(pixels, rows).T, columns).T


def cover(pixels: Levels, grid: Grid, stretch: tuple[float, float] = (0, 1), reach: float = REACH) -> Levels:
    """The mean of each room, and for each place of a thin wall the mean along it of the most across it.

    `stretch` is the part of each room and wall to look at.
    """
    rows, columns = reaches(grid.rows, stretch, reach), reaches(grid.columns, stretch, reach)
    level = mean_rows(max_rows(pixels, rows).T, columns).T
    upright = mean_rows(max_rows(pixels.T, columns).T, rows)
    rooms = means(pixels, rows, columns)
    return np.where(grid.rows.lines[:, None], level, np.where(grid.columns.lines, upright, rooms))


def mean_rows(pixels: Levels, along: Spans) -> Levels:
    starts, stops = along
    if (stops - starts == 1).all():
        return pixels[starts]
    return np.array([pixels[start:stop].mean(axis=0) for start, stop in zip(starts, stops, strict=True)], np.uint8)


def max_rows(pixels: Levels, along: Spans) -> Levels:
    return np.array([pixels[start:stop].max(axis=0) for start, stop in zip(*along, strict=True)])


def spans(axis: Axis, rims: Ints | int = 0) -> Spans:
    """Each square without its rims, but at least one pixel of it."""
    length = axis.cuts[-1]
    starts = np.minimum(axis.cuts[:-1] + rims, axis.middles.astype(int)).clip(0, length - 1)
    return starts, (axis.cuts[1:] - rims).clip(starts + 1, length)


def cores(axis: Axis) -> Spans:
    return spans(axis, (RIM * np.diff(axis.cuts)).round().astype(int))


def reaches(axis: Axis, stretch: tuple[float, float], reach: float) -> Spans:
    """Lines are widened at the cost of rooms, so that no ink goes unseen."""
    room = np.diff(axis.cuts)[~axis.lines].max(initial=0)
    rim = max(round(reach * room), int(room >= 4))
    starts, stops = spans(axis, np.where(axis.lines, -rim, rim))
    first, last = (np.round(starts + share * (stops - starts)).astype(int) for share in stretch)
    first = np.minimum(first, stops - 1)
    return np.where(axis.lines, starts, first), np.where(axis.lines, stops, np.maximum(last, first + 1))


def ends(along: Spans) -> tuple[Spans, Spans]:
    """The first and the last pixel of each span."""
    starts, stops = along
    return (starts, starts + 1), (stops - 1, stops)
