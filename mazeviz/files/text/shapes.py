"""What the shape of a set of squares says about it: a border, a network of passages or a route."""

from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from mazeviz.engine.arrays import Ints, Mask, Position
from mazeviz.files.entrances import border

CLOSED = 0.8  # the share of the border that walls hold, gaps and all


def holds_border(squares: Mask) -> bool:
    return min(squares.shape) > 2 and bool(border(squares).mean() >= CLOSED)


def neighbours(squares: Mask) -> Ints:
    """How many of the four beside each square are in the set."""
    padded = np.pad(squares, 1).view(np.uint8)
    return padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]


def pieces_of(squares: Mask) -> Ints:
    """A number from 1 for each piece that hangs together."""
    pieces = np.zeros(squares.shape, np.int32)
    ndimage.label(squares, output=pieces)
    return pieces


def largest_piece(squares: Mask) -> int:
    pieces = pieces_of(squares)
    return int(np.bincount(pieces[squares], minlength=1).max())


def joins(squares: Mask, one: Position, other: Position) -> bool:
    pieces = pieces_of(squares)
    return bool(pieces[one[::-1]] == pieces[other[::-1]] != 0)


def is_route(squares: Mask, markers: Mask, ends: Sequence[Position]) -> bool:
    """Whether the squares run, by way of any markers, from one end to another with no loose end of their own."""
    trail, loose = squares | markers, squares.copy()
    for x, y in ends:
        trail[y, x], loose[y, x] = True, False
    loose &= neighbours(trail) < 2
    if loose.any():
        return False
    pieces = pieces_of(trail)
    return bool((pieces[squares] == pieces[ends[0][::-1]]).all())
