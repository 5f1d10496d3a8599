"""Judges each place where a thin wall may stand."""

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.files.image.grid import Grid
from mazeviz.files.image.sampling import cover, levels, means, spans
from mazeviz.files.image.squares import FAINT, INK, PART, STUB, TRACE, WHOLE, Squares, beside
from mazeviz.files.image.tones import Inking, Levels

NEAR_POSTS = (0, 0.28), (0.72, 1)
AT_POSTS = (0, 0.12), (0.88, 1)
ASTRAY = 0.22  # of a room
RULED = 0.8  # of the doors


def squares_of(inking: Inking, grid: Grid) -> Squares:
    """A thin wall is ink all the way from post to post. An arrow or a route only crosses its place."""
    inked = levels(inking.shade > INK)
    ink = cover(inked, grid)
    open_doors = only_seem_closed(inked, grid, ink)
    ink *= ~open_doors
    walls = ink > WHOLE
    partial = ~walls & ~grid.posts & ~open_doors
    walls |= grid.posts & beside(walls & ~grid.posts)
    paint = cover(levels(inking.paint), grid)
    covered = (paint > PART) & (ink < TRACE)
    hidden = grid.posts & covered & beside(covered & ~grid.rooms)
    doubtful = partial & ((ink > PART) | bars(inking, grid, walls) | strays(inked, grid, ink * partial)) | hidden
    if doubtful.any():
        doubtful &= ~only_touched(inking, grid, paint > STUB)
    return Squares(walls, doubtful, partial & (ink > TRACE), ink, paint, ink * (grid.rooms & ~walls))


def only_seem_closed(inked: Levels, grid: Grid, ink: Levels) -> Mask:
    """Doors with no ink of their own, beside a room that is mostly ink, as a gap under a dark title bar is."""
    doors = beside(grid.rooms & (ink > PART)) & ~grid.rooms
    if doors.any():
        doors &= means(inked, spans(grid.rows), spans(grid.columns)) < STUB
    return np.asarray(doors)


def only_touched(inking: Inking, grid: Grid, has_figure: Mask) -> Mask:
    """Doors that a coloured figure in a room reaches into. It keeps clear of the posts, where a wall would show."""
    marked = levels((inking.shade > FAINT) | inking.paint)
    are_clear = np.all([cover(marked, grid, stretch, reach=0) < STUB for stretch in AT_POSTS], axis=0)
    return np.asarray(~grid.rooms & ~grid.posts & beside(grid.rooms & has_figure) & are_clear)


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
