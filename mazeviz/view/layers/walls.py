"""The shapes of walls and dots, as stamps of opacity from 0 to 255.

A wall stamp covers the patch between the middles of four squares. Those squares are its corners, and one bit for each
gives only 16 shapes. A shape is worked out as a signed distance, so that one shape can melt into another.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazeviz.engine.arrays import Floats, Ints, Mask

Opacity = NDArray[np.uint8]

WALL_WIDTH = 0.62  # of a square, so that a wall is always thinner than a corridor
NECK_WIDTH = 0.2  # between two walls that touch at a corner
FILLET = 0.15  # the radius of an inside corner
POST, SOLID = 1, 8  # a square's solidity: 0 is floor, a post stands alone, and a solid wall has fused with the next
FULL_DOT = 24  # the size of a dot that is as wide as a wall
CORNERS = (0, 0), (1, 0), (0, 1), (1, 1)  # x, y of the corner that each bit stands for


class Pen(NamedTuple):
    side: int  # of a square, in pixels
    radius: float  # half the width of a wall, in squares


def corner_bits(squares: Mask) -> Ints:
    """For each patch between these squares, which of its corners are true."""
    flags = squares.view(np.uint8)
    pairs = flags[:, :-1] + 2 * flags[:, 1:]
    bits: Ints = pairs[:-1] + 4 * pairs[1:]
    return bits


class WallAtlas:
    """The wall stamps that one pen has needed so far, as [y, stamp, x]. The first 16 are those of solid walls."""

    def __init__(self, pen: Pen) -> None:
        self.pen, self.stamps = pen, solid_stamps(pen)
        self.index_by_code = np.full(256 * SOLID, -1)

    def indices(self, solidity: Ints) -> Ints:
        """The stamp of each patch between these squares. Any that is missing is added."""
        walls, fusing = corner_bits(solidity > 0), solidity * (solidity < SOLID)
        if not fusing.any():
            return walls
        in_pairs = np.maximum(fusing[:, :-1], fusing[:, 1:])
        progress = np.maximum(in_pairs[:-1], in_pairs[1:])
        codes = (walls + 16 * corner_bits(solidity == SOLID) + np.uint16(256) * progress).astype(np.intp)
        if missing := np.unique(codes[self.index_by_code.take(codes) < 0]).tolist():
            added = [wall_stamp(self.pen, code % 16, code // 16 % 16, code // 256) for code in missing]
            self.index_by_code[missing] = self.stamps.shape[1] + np.arange(len(missing))
            self.stamps = np.concatenate([self.stamps, np.stack(added, axis=1)], axis=1)
        return self.index_by_code.take(codes)


@lru_cache(16)
def solid_stamps(pen: Pen) -> Opacity:
    return np.stack([wall_stamp(pen, walls, walls, SOLID) for walls in range(16)], axis=1)


@lru_cache(1024)
def wall_stamp(pen: Pen, walls: int, solid: int, solidity: int) -> Opacity:
    """`walls` and `solid` are corner bits. The walls that are not solid yet have this `solidity`."""
    distance = distance_to_walls(pen, walls)
    if solid != walls:
        share, apart = (solidity - POST) / (SOLID - POST), distance_to_walls(pen, solid)
        for post in (1 << bit for bit in range(4) if (walls - solid) >> bit & 1):  # posts run together like drops
            apart = rounded_union(apart, distance_to_posts(pen, post), min(share, 0.4))
        distance = apart + (distance - apart) * share**2
    return opacity_of(distance, pen.side)


@lru_cache(16)
def dot_stamps(pen: Pen) -> Opacity:
    """A dot of each size in the middle of a square, as [y, size, x]."""
    offsets = (np.arange(pen.side, dtype=np.float32) + 0.5) / pen.side - 0.5
    radii = np.linspace(0, pen.radius, FULL_DOT + 1, dtype=np.float32)[:, None]
    stamps = opacity_of(length(offsets[:, None, None], offsets) - radii, pen.side)
    strengths = np.interp(radii / pen.radius, [0, 0.15, 0.3, 0.75], [0, 0.6, 0.72, 1])  # small dots are faint too
    dots: Opacity = (stamps * strengths.astype(np.float32)).astype(np.uint8)
    return dots


def length(x: Floats, y: Floats) -> Floats:
    """Several times as fast as `np.hypot`."""
    return np.sqrt(x * x + y * y)


def opacity_of(distance: Floats, side: int) -> Opacity:
    """The edge is blurred over one pixel."""
    opacity: Opacity = (255.5 * (0.5 - distance * side).clip(0, 1)).astype(np.uint8)
    return opacity


def offsets_from(corner: tuple[int, int], side: int) -> tuple[Floats, Floats]:
    """How far the columns and the rows of a patch's pixels are from a corner, in squares."""
    along = (np.arange(side, dtype=np.float32) + side // 2 + 0.5) / side - 0.5
    return abs(along - corner[0]), abs(along - corner[1])[:, None]


def corners_in(bits: int) -> list[tuple[int, int]]:
    return [corner for bit, corner in enumerate(CORNERS) if bits >> bit & 1]


@lru_cache(64)
def distance_to_posts(pen: Pen, posts: int) -> Floats:
    distance: Floats = np.ones((pen.side, pen.side), np.float32)
    for corner in corners_in(posts):
        distance = np.minimum(distance, length(*offsets_from(corner, pen.side)) - pen.radius)
    return distance


@lru_cache(64)
def distance_to_walls(pen: Pen, walls: int) -> Floats:
    """From each pixel of a patch to the edge of the walls, in squares. It is negative inside them."""
    corners, shape = corners_in(walls), (pen.side, pen.side)
    if len(corners) < 2:
        return distance_to_posts(pen, walls)
    if len(corners) == 4:
        return np.full(shape, -pen.radius, np.float32)
    if len(corners) == 3:  # the floor is a box with a rounded corner
        (floor,) = corners_in(15 - walls)
        x, y = (offset - (1 - pen.radius - FILLET) for offset in offsets_from(floor, pen.side))
        to_floor = length(x.clip(0), y.clip(0)) + np.minimum(np.maximum(x, y), 0) - FILLET
        distance: Floats = np.maximum(-to_floor, -pen.radius)
        return distance
    (first, second), (x, y) = corners, offsets_from(corners[0], pen.side)
    if first[0] == second[0] or first[1] == second[1]:
        return np.broadcast_to((x if first[0] == second[0] else y) - pen.radius, shape)
    neck = abs(x - y) / 2**0.5 - NECK_WIDTH / 2
    return rounded_union(neck, distance_to_posts(pen, walls), 0.8 * FILLET)


def rounded_union(one: Floats, other: Floats, radius: float) -> Floats:
    """Two shapes as one, with the creases between them rounded off."""
    in_crease = length((radius - one).clip(0), (radius - other).clip(0))
    union: Floats = np.maximum(np.minimum(one, other), radius) - in_crease
    return union
