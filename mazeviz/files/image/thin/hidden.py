"""Outer walls that the picture hides: in a dark margin, beyond its edge or under a coloured room."""

from itertools import product

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.files.image.boxes import grown, margins_of
from mazeviz.files.image.grid import Grid
from mazeviz.files.image.sides import MOSTLY, sides_of
from mazeviz.files.image.squares import PART, Squares
from mazeviz.files.plausibility import gaps
from mazeviz.files.regions import Box


def borders_on_floor(squares: Squares, grid: Grid) -> Mask:
    """All but the squares that are buried in ink, as those of a dark margin or a title bar are."""
    clear = np.pad(grid.rooms & ~squares.walls & (squares.misfit < PART), 1)
    across = clear[:, :-2] | clear[:, 1:-1] | clear[:, 2:]
    return np.asarray(across[:-2] | across[1:-1] | across[2:])


def closed_by_the_edge(drawn: Mask, grid: Grid, box: Box) -> tuple[Box, Mask]:
    """Many programs draw an outer wall just beyond the picture. Gives the box with such walls, and the walls."""
    margins = margins_of(box, drawn)
    is_unseen = np.array([np.diff(axis.cuts)[[0, -1]] == 0 for axis in (grid.rows, grid.columns)])
    is_open = np.reshape([side.mean() < MOSTLY for side in sides_of(drawn[box])], (2, 2))
    closes = is_unseen & is_open & (margins <= 1)
    box = grown(box, margins * closes)
    closing = np.zeros_like(drawn[box])
    for side, is_closed in zip(sides_of(closing), closes.flat, strict=True):
        side |= is_closed
    return box, closing


def is_open_at_the_edge(drawn: Mask, box: Box) -> bool:
    """Whether a side at the picture's edge has so many gaps that the maze may go on there."""
    at_the_edge = (margins_of(box, drawn) <= 1).flat
    return any(
        is_there and len(gaps(side)) > 2 for side, is_there in zip(sides_of(drawn[box]), at_the_edge, strict=True)
    )


def with_painted_corners(squares: Squares) -> Squares:
    """A colour that fills a corner room may cover the outer wall there, post and all."""
    if min(squares.walls.shape) < 3:
        return squares
    covered = np.zeros_like(squares.walls)
    for down, across in product((1, -1), repeat=2):
        corner = np.s_[::down, ::across]
        if not squares.walls[corner][0, 0] and (squares.paint[corner][:2, :2] > PART).all():
            covered[corner][0, :2] = covered[corner][:2, 0] = True
    return squares.with_walls(covered)
