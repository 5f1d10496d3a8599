"""Judges each block by its core."""

import numpy as np

from mazeviz.files.image.grid import Grid
from mazeviz.files.image.sampling import cores, ends, levels, means, spans
from mazeviz.files.image.squares import FAINT, INK, STUB, WHOLE, Squares
from mazeviz.files.image.tones import FULL, Inking, Levels

SOLID = 0.74 * FULL  # the least shade of a wall
CLEAR_CORNERS = 0.3 * FULL
BLURRED = 0.36 * FULL  # from the nearer tone
TINY = 5  # pixels a square


def squares_of(inking: Inking, grid: Grid) -> Squares:
    rows, columns = cores(grid.rows), cores(grid.columns)
    shade = means(inking.shade, rows, columns)
    paint = means(levels(inking.paint), rows, columns)
    if max(grid.rows.pitch, grid.columns.pitch) < TINY:
        return tiny_squares(shade, paint)
    walls = shade > SOLID
    doubtful = ~walls & (shade > INK)
    if doubtful.any():  # a letter or a dot leaves the corners of its square clear
        corners = [means(inking.shade, y, x) for y in ends(rows) for x in ends(columns)]
        doubtful &= sum(corner // 4 for corner in corners) > CLEAR_CORNERS
    whole = means(inking.shade, spans(grid.rows), spans(grid.columns))
    doubtful |= ~walls & (shade > STUB) & (paint > FAINT) & (shade > WHOLE - paint)  # a wall, partly painted over
    misfit = np.where(walls, FULL - whole, whole)
    return Squares(walls, doubtful, ~walls & (shade > FAINT), shade, paint, misfit)


def tiny_squares(shade: Levels, paint: Levels) -> Squares:
    """Blur reaches the middle of so small a block, and nothing can be drawn in it, so it is the nearer tone."""
    walls = shade > FULL / 2
    misfit = np.where(walls, FULL - shade, shade)
    return Squares(walls, misfit > BLURRED, np.zeros_like(walls), shade, paint, misfit)
