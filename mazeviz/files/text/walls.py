"""Reads the walls of a drawing off the characters between its posts."""

import numpy as np

from mazeviz.engine.arrays import Ints, Mask
from mazeviz.files.text.lattice import Lattice
from mazeviz.files.text.sheet import Sheet, first
from mazeviz.files.text.strokes import BARS, DASHES, DOWN, LEFT, RIGHT, UP

HALF_DRAWN = "a wall is only half drawn; it must reach from post to post"


def walls_of(sheet: Sheet, lattice: Lattice) -> Mask:
    walls = np.ones(lattice.size[::-1], bool)
    walls[1::2, 1::2] = False
    walls[::2, 1::2] = level_walls(sheet, lattice)
    walls[1::2, ::2] = upright_walls(sheet, lattice)
    return walls


def level_walls(sheet: Sheet, lattice: Lattice) -> Mask:
    """Whether a wall runs from each post to the next on its right."""
    rows, columns = lattice.rows, lattice.columns
    lines, widths = sheet.part(rows=rows), np.diff(columns) - 1
    if not widths.any():
        return lines.mask(RIGHT)[:, columns[:-1]] & lines.mask(LEFT)[:, columns[1:]]
    walls = count_between(lines.mask("_" if lattice.low else DASHES), columns) > 0
    blanks = lines.mask(" ")
    holes = count_between(blanks, columns)
    stops_short = (holes == 2) & blanks[:, columns[:-1] + 1] & blanks[:, columns[1:] - 1]  # as in + - +
    if (broken := walls & (holes > 0) & ~stops_short).any():
        x, y = first(broken)
        raise sheet.fault((columns[x] + 1, rows[y]), HALF_DRAWN)
    return walls


def upright_walls(sheet: Sheet, lattice: Lattice) -> Mask:
    """Whether a wall runs from each post to the next below it."""
    rows, columns = lattice.rows, lattice.columns
    lines, heights = sheet.part(columns=columns), np.diff(rows) - (not lattice.low)
    if not heights.any():
        return lines.mask(DOWN)[rows[:-1]] & lines.mask(UP)[rows[1:]]
    bars = lines.mask(BARS)
    lengths = count_between(np.ascontiguousarray(bars.T), rows).T
    if lattice.low:
        lengths += bars[rows[1:]]
    if (broken := (lengths > 0) & (lengths < heights[:, None])).any():
        x, y = first(broken)
        raise sheet.fault((columns[x], rows[y] + 1), HALF_DRAWN)
    return lengths > 0


def count_between(mask: Mask, posts: Ints) -> Ints:
    """In each row, how many characters are true between each post and the next."""
    so_far = mask.cumsum(axis=1, dtype=np.uint16)
    counts: Ints = so_far.take(posts[1:] - 1, axis=1) - so_far.take(posts[:-1], axis=1)
    return counts
