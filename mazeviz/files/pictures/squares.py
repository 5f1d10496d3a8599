"""Looks at each square of a grid, and says whether it is wall, floor or in doubt."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazeviz.engine.arrays import Mask
from mazeviz.files.pictures.boxes import Box
from mazeviz.files.pictures.grid import Grid
from mazeviz.files.pictures.sampling import cores, cover, ends, levels, means, spans
from mazeviz.files.pictures.tones import FULL, Inking, Levels

INK = 0.42 * FULL  # under a half, for a line of one pixel may be spread over two
FAINT = 0.17 * FULL
SOLID = 0.74 * FULL  # the least shade of a block
CLEAR_CORNERS = 0.3 * FULL
WHOLE, PART, TRACE = 0.9 * FULL, 0.62 * FULL, 0.06 * FULL  # shares of a square
STUB = 0.28 * FULL
NEAR_POSTS = (0, 0.28), (0.72, 1)
ASTRAY = 0.22  # of a room
TINY = 5  # pixels a square
RULED = 0.8  # of the doors


@dataclass(frozen=True)
class Squares:
    """`stained` floor has some ink on it, such as an arrow. `misfit` is how unlike the picture each square is."""

    walls: Mask
    doubtful: Mask
    stained: Mask
    paint: Levels
    misfit: Levels

    @property
    def is_clean(self) -> bool:
        return not (self.stained | self.doubtful).any()

    @property
    def is_neat(self) -> bool:
        return self.is_clean and bool(self.misfit.mean() < TRACE / 2)

    def __getitem__(self, box: Box) -> "Squares":
        return Squares(self.walls[box], self.doubtful[box], self.stained[box], self.paint[box], self.misfit[box])


def squares_of(inking: Inking, grid: Grid) -> Squares:
    return of_lines(inking, grid) if grid.thin else of_blocks(inking, grid)


def of_blocks(inking: Inking, grid: Grid) -> Squares:
    """A block is judged by its core."""
    rows, columns = cores(grid.rows), cores(grid.columns)
    shade = means(inking.shade, rows, columns)
    walls = shade > SOLID
    doubtful = ~walls & (shade > INK)
    if doubtful.any():  # a letter or a dot leaves the corners of its square clear
        corners = [means(inking.shade, y, x) for y in ends(rows) for x in ends(columns)]
        doubtful &= sum(corner // 4 for corner in corners) > CLEAR_CORNERS
    whole = means(inking.shade, spans(grid.rows), spans(grid.columns))
    paint = means(levels(inking.paint), rows, columns)
    doubtful |= ~walls & (shade > STUB) & (paint > FAINT) & (shade > WHOLE - paint)  # a wall, partly painted over
    misfit = np.where(walls, FULL - whole, whole)
    if grid.pitch < TINY:  # a core of one pixel is never in doubt
        doubtful |= misfit > INK
    return Squares(walls, doubtful, ~walls & (shade > FAINT), paint, misfit)


def of_lines(inking: Inking, grid: Grid) -> Squares:
    """A thin wall is ink all the way from post to post. An arrow or a route only crosses its place."""
    inked = levels(inking.shade > INK)
    ink = cover(inked, grid)
    walls = ink > WHOLE
    partial = ~walls & ~grid.posts
    walls |= grid.posts & beside(walls & ~grid.posts)
    paint = cover(levels(inking.paint), grid)
    hidden = grid.posts & (paint > PART) & (ink < TRACE)
    doubtful = partial & ((ink > PART) | bars(inking, grid, walls) | strays(inked, grid, ink * partial)) | hidden
    return Squares(walls, doubtful, partial & (ink > TRACE), paint, ink * (grid.rooms & ~walls))


def strays(inked: Levels, grid: Grid, ink: Levels) -> Mask:
    """Doors with half a wall, or with a wall beside its line. A route keeps off the posts, and to the middle."""
    if not ink.any():
        return ink > 0
    halves = (ink > STUB) & np.any([cover(inked, grid, stretch) > WHOLE for stretch in NEAR_POSTS], axis=0)
    astray = (cover(inked, grid, reach=ASTRAY) > WHOLE) & beside(grid.rooms & (ink > 0) & (ink < STUB))
    return np.asarray(~grid.rooms & (halves | astray))


def bars(inking: Inking, grid: Grid, walls: Mask) -> Mask:
    """Doors that are crossed by a line too faint to be ink, or of another colour, or under paint."""
    doors = ~walls & ~grid.rooms & ~grid.posts
    marked = cover(levels((inking.shade > FAINT) | inking.paint), grid)
    barred = doors & (marked > WHOLE)
    if not barred.any():
        return barred
    depth = cover(inking.depth, grid).astype(np.int16)
    barred &= ~beside(grid.rooms & (marked > PART)) | (depth > beside(depth * grid.rooms) + 2 * TRACE)
    inner = doors & beside(walls & grid.posts)
    is_squared_paper = np.count_nonzero(barred & inner) > RULED * np.count_nonzero(inner)
    return barred & (not is_squared_paper)


def beside(values: NDArray[Any]) -> NDArray[Any]:
    """The most in the four squares that share an edge with each."""
    padded = np.pad(values, 1)
    above, below, left, right = padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]
    return np.asarray(np.maximum(np.maximum(above, below), np.maximum(left, right)))
