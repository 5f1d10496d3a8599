"""Shapes: a mask says which cells belong to a maze, and bridges join the mask's separate pieces."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from mazeviz.engine.arrays import Ints, Mask, Position, stable_argsort
from mazeviz.engine.components import labelled, spanning_forest
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import checked_grid
from mazeviz.engine.steps import run


@dataclass(frozen=True)
class Shape:
    """A mask as packed bits, so that it can be hashed and compared quickly. Its arrays are read-only."""

    width: int
    height: int
    bits: bytes

    @cached_property
    def mask(self) -> Mask:
        cells = np.unpackbits(np.frombuffer(self.bits, np.uint8), count=self.width * self.height)
        return _read_only(cells.view(bool).reshape(self.height, self.width))

    @cached_property
    def inside(self) -> Mask:
        """The cells of the mask and of its bridges."""
        return _read_only(bridged(self.mask))

    @property
    def first_cell(self) -> Position:
        """The mask's first cell in reading order."""
        y, x = divmod(int(self.mask.argmax()), self.width)
        return x, y

    def outside(self) -> Mask:
        """The squares that are drawn as background: all round the shape but an outline one square thick."""
        near = np.pad(squares_of(self.inside), 1)
        near = near[:-2] | near[1:-1] | near[2:]
        return ~(near[:, :-2] | near[:, 1:-1] | near[:, 2:])


_shared = lru_cache(8)(Shape)  # settings that differ only in seed or weights then find their bridges once


def shape_of(mask: ArrayLike, width: int, height: int) -> Shape:
    """The shape of a mask, after a check that the mask has this size and is not empty."""
    cells = checked_grid("the mask", mask, "true and false")
    if cells.shape != (height, width):
        raise BadInput(f"the mask is {cells.shape[1]}x{cells.shape[0]} cells, but the size is {width}x{height}")
    if not cells.any():
        raise BadInput("the mask is empty")
    return _shared(width, height, np.packbits(cells.astype(bool, copy=False)).tobytes())


def squares_of(cells: Mask) -> Mask:
    """A mask of cells as a mask of the maze's squares, whose border is false."""
    height, width = cells.shape
    squares = np.zeros((2 * height + 2, 2 * width + 2), bool)
    squares[1:-1:2, 1:-1] = squares[2:-1:2, 1:-1] = (cells * np.uint16(0x0101)).view(bool)  # two squares at a time
    return squares


def bridged(mask: Mask) -> Mask:
    """The mask in one piece: with the shortest bridges that join its pieces, each two cells wide."""
    pieces, count = run(labelled(mask, corners=False))
    inside = mask.copy()
    if count > 1:
        _paint_bridges(inside, *_bridge_ends(pieces, count))
    return inside


def _bridge_ends(pieces: Ints, count: int) -> tuple[Ints, Ints]:
    """The two ends, as [y or x, bridge], of each bridge of a minimum spanning tree over the pieces.

    Each cell is given to its nearest piece. A shortest bridge passes from the cells of one piece straight to
    those of the other, so only such crossings need to be compared.
    """
    from scipy import ndimage  # slow to import, and not needed for the first frame

    width = pieces.shape[1]
    distances, nearest = ndimage.distance_transform_cdt(pieces == 0, "taxicab", return_indices=True)
    owners = pieces.take(nearest[0] * width + nearest[1])
    across = np.flatnonzero(np.diff(owners, axis=1, append=owners[:, -1:]) != 0)
    down = np.flatnonzero(owners[1:] != owners[:-1])
    # Reversed, so that of equal bridges the lowest wins: letters are then joined along their baseline.
    before, after = np.concatenate([down, across])[::-1], np.concatenate([down + width, across + 1])[::-1]
    order = stable_argsort((distances.take(before) + distances.take(after)).astype(np.int64))
    before, after = before.take(order), after.take(order)
    chosen, _ = run(spanning_forest(owners.take(before), owners.take(after), count + 1))
    ends = nearest.reshape(2, -1)
    return ends[:, before[chosen]], ends[:, after[chosen]]


def _paint_bridges(inside: Mask, starts: Ints, ends: Ints) -> None:
    """Drag the brush in a straight line from each start to its end."""
    height, width = inside.shape
    # The brush is 2×2 cells, and stays within the grid. Its place is its top-left cell, which is clipped to these.
    last_y, last_x = max(height - 2, 0), max(width - 2, 0)
    down, right = min(height - 1, 1), min(width - 1, 1)  # a grid one cell thick has no room for more
    brush = [np.s_[y : y + last_y + 1, x : x + last_x + 1] for y in (0, down) for x in (0, right)]

    # Hold the brush so that it covers most of the mask at both ends, or it would stick out beside them.
    covered = np.pad(np.sum([inside[cells] for cells in brush], axis=0, dtype=np.uint8), 1, "edge")
    stride = covered.shape[1]
    at_starts, at_ends = ((y + 1) * stride + x + 1 for y, x in (starts, ends))
    grips = [covered.take(at_starts - shift) + covered.take(at_ends - shift) for shift in (0, 1, stride, stride + 1)]
    places = starts - np.divmod(np.argmax(grips, axis=0).astype(np.int32), 2)

    spans = ends - starts
    lengths = abs(spans).sum(axis=0)
    # One entry for each cell of each line.
    y, x, span_y, span_x, length, first = (
        values.repeat(lengths + 1) for values in (*places, *spans, lengths, np.cumsum(lengths + 1) - lengths - 1)
    )
    moves = np.arange(first.size) - first
    moves_down = (2 * moves * abs(span_y) + length) // (2 * length)
    y, x = y + np.sign(span_y) * moves_down, x + np.sign(span_x) * (moves - moves_down)
    visited = np.zeros((last_y + 1, last_x + 1), bool)
    visited[y.clip(0, last_y), x.clip(0, last_x)] = True
    for cells in brush:
        inside[cells] |= visited


def _read_only(cells: Mask) -> Mask:
    cells.flags.writeable = False
    return cells
