"""Tells from the shape of a grid which of two symbols, such as 1 and 0, is wall."""

import numpy as np

from mazeviz.engine.arrays import Mask, Position
from mazeviz.files.entrances import border, border_gaps, gaps
from mazeviz.files.text.shapes import holds_border, joins, largest_piece

NEARLY_ALL = 0.9


def is_enclosing(walls: Mask) -> bool:
    """Whether the usual symbol of wall runs round a maze."""
    return holds_border(walls) and (bool(border(walls).all()) or has_passages(walls) or has_lattice(walls))


def may_be_enclosing(walls: Mask) -> bool:
    """The same for the usual symbol of floor, which also runs round open ground."""
    return holds_border(walls) and has_passages(walls)


def is_surely_enclosing(walls: Mask) -> bool:
    """Obstacles on open ground are scattered, where the passages of a maze hang together or follow a lattice."""
    may_be_margin = len(border_gaps(~walls[1:-1, 1:-1])) == 2  # round a maze of the usual kind
    return hangs_together(~walls) or (has_lattice(walls) and not may_be_margin and not is_broken(walls))


def is_in_the_way(usual: Mask, other: Mask, *, sure: bool) -> bool:
    """On open ground, floor is what leads from end to end. Where neither does, it is what hangs together best."""
    start, goal = ends_of(~usual & ~other)
    if joins(~usual, start, goal):
        return True
    if joins(~other, start, goal):
        return False
    return sure or largest_piece(other) > 2 * largest_piece(usual)


def is_broken(walls: Mask) -> bool:
    """Whether the border has more gaps than a maze has ends."""
    return len(gaps(border(walls))) > 2


def is_ground(one: Mask, other: Mask) -> bool:
    """Whether one symbol hangs together round pieces of the other, which often reach the border."""
    return is_broken(~other) and hangs_together(~other) and not hangs_together(~one)


def leads_across(one: Mask, other: Mask) -> bool:
    """Whether one symbol leads from end to end, past pieces of the other, and is no outer wall."""
    marks = ~one & ~other
    is_open = not marks.any() and not holds_border(one) and not hangs_together(other)
    return (is_open or is_ground(one, other)) and joins(~other, *ends_of(marks))


def may_be_paths(walls: Mask, floor: Mask) -> bool:
    """Whether only the supposed walls, which enclose nothing, lead from one marked end to the other."""
    marks = ~walls & ~floor
    if np.count_nonzero(marks) != 2 or holds_border(~floor):
        return False
    return joins(~floor, *ends_of(marks)) and not joins(~walls, *ends_of(marks))


def hangs_together(squares: Mask) -> bool:
    return largest_piece(squares) >= NEARLY_ALL * int(np.count_nonzero(squares))


def ends_of(marks: Mask) -> tuple[Position, Position]:
    """The two marked squares, or else opposite corners."""
    if np.count_nonzero(marks) == 2:
        (y, x), (v, u) = np.argwhere(marks).tolist()
        return (x, y), (u, v)
    return (0, 0), (marks.shape[1] - 1, marks.shape[0] - 1)


def has_passages(walls: Mask) -> bool:
    """Whether one piece of floor takes up a good part of the inside. A tiny grid shows nothing."""
    return min(walls.shape) > 4 and 4 * largest_piece(~walls) >= walls[1:-1, 1:-1].size


def has_lattice(walls: Mask) -> bool:
    """Whether posts and rooms alternate, as they do in most mazes."""
    return min(walls.shape) > 5 and bool(walls[::2, ::2].all() and not walls[1::2, 1::2].any())
