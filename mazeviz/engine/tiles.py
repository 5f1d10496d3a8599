"""The eight tiles and the joining rule, as tables indexed by a set of tiles."""

import numpy as np

from mazeviz.engine.arrays import Mask, Sets

PATTERNS = (".. .#", ".. #.", ".# ..", "#. ..", ".. ##", ".# .#", "#. #.", "## ..")
TILES: Mask = np.array([[[square == "#" for square in row] for row in tile.split()] for tile in PATTERNS])
UNTOUCHED, ALL = 0, 0xFF
SIDES = (-1, 0), (0, -1), (1, 0), (0, 1)  # left, up, right, down


def members(tiles: int) -> list[int]:
    """The tiles in a set.

    >>> members(0b01010010)
    [1, 4, 6]
    """
    return [tile for tile in range(8) if tiles >> tile & 1]


def _edges(dx: int, dy: int) -> Mask:
    """The two squares that each tile shows to one side."""
    return TILES[:, :, max(dx, 0)] if dx else TILES[:, max(dy, 0), :]


# CONTAINS[set, tile]: whether the set has the tile.
CONTAINS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little").astype(bool)
_JOINS = np.array([_edges(-dx, -dy) @ _edges(dx, dy).T for dx, dy in SIDES])  # [side, theirs, ours]

COUNT = CONTAINS.sum(axis=1, dtype=np.uint8)

# OFFERS[side, neighbour]: the tiles that join at least one tile of the neighbour on that side.
OFFERS: Sets = np.packbits(CONTAINS @ _JOINS, axis=2, bitorder="little")[..., 0]

# [side, square of the shared edge, 1]: the tiles with a wall there, in a cell and in its neighbour on that side.
_OUR_WALLS = np.packbits([_edges(dx, dy).T for dx, dy in SIDES], axis=2, bitorder="little")
_THEIR_WALLS = np.packbits([_edges(-dx, -dy).T for dx, dy in SIDES], axis=2, bitorder="little")

# AVERAGE[set]: for each of a cell's 2×2 squares, the share of the set's tiles that make the square wall.
AVERAGE = np.tensordot(CONTAINS / np.maximum(COUNT, 1)[:, None], TILES, axes=1)


def offered(around: Sets) -> Sets:
    """For each cell, the tiles that join some tile of some neighbour. `around` is [side, cell].

    The result is that of OFFERS, but bit operations are faster than look-ups.
    """
    may_be_wall = (around[:, None] & _THEIR_WALLS) != 0
    tiles: Sets = np.bitwise_or.reduce(may_be_wall.view(np.uint8) * _OUR_WALLS, axis=(0, 1))
    return tiles


def flatten(cells: Sets) -> Mask:
    """The squares of these cells, with a border. An undecided cell is four walls."""
    squares = np.where((COUNT == 1)[:, None, None], AVERAGE > 0, True)
    height, width = cells.shape
    walls = np.ones((2 * height + 2, 2 * width + 2), bool)
    for row in (0, 1):
        pairs = np.ascontiguousarray(squares[:, row]).view(np.uint16).ravel()  # two squares per look-up
        walls[1 + row : -1 : 2, 1:-1] = pairs.take(cells).view(bool)
    return walls
