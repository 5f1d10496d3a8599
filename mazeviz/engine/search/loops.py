"""Which moves lie on a loop of floor. Any other is a bridge: a walk that crosses it can never come back."""

from collections.abc import Generator

import numpy as np

from mazeviz.engine.arrays import Mask, Sets


def moves_on_loops(walls: Mask) -> Generator[None, None, Sets]:
    """For each square, a set with one bit for each of `MOVES`. The grid needs a frame of wall.

    A move passes between two corners of its square. It is a bridge when both touch the same piece of wall.
    """
    from scipy import ndimage  # slow to import

    pieces = np.empty(walls.shape, np.int32)
    ndimage.label(walls, np.ones((3, 3)), pieces)
    yield
    corners = np.maximum(pieces[:-1], pieces[1:])  # all walls round a corner are one piece; 0 if there are none
    del pieces
    corners = np.maximum(corners[:, :-1], corners[:, 1:])
    yield
    top_left, top_right = corners[:-1, :-1], corners[:-1, 1:]
    bottom_left, bottom_right = corners[1:, :-1], corners[1:, 1:]
    sides = (top_right, bottom_right), (bottom_left, bottom_right), (top_left, bottom_left), (top_left, top_right)
    moves = np.zeros(walls.shape, np.uint8)
    for move, (one, other) in enumerate(sides):
        moves[1:-1, 1:-1] |= ((one != other) | (one == 0)) * np.uint8(1 << move)
        yield
    return moves
