"""Tries grids on a picture's ink until one gives a maze that accounts for it."""

from dataclasses import replace

import numpy as np

from mazeviz.engine.arrays import Floats, Mask, Position
from mazeviz.files.entrances import gaps
from mazeviz.files.pictures.boxes import Box, margins_of, shifted, whole
from mazeviz.files.pictures.edges import Edges, edges_of
from mazeviz.files.pictures.fitting import grids_of
from mazeviz.files.pictures.found import Found
from mazeviz.files.pictures.grid import Grid
from mazeviz.files.pictures.likeness import is_like_a_maze
from mazeviz.files.pictures.outline import gap_count, is_enclosed, lines_outside, maze_box, without_solid_margin
from mazeviz.files.pictures.shapes import without_outside
from mazeviz.files.pictures.squares import INK, PART, TRACE, Squares, beside, squares_of
from mazeviz.files.pictures.tones import FULL, Inking

MOST_MISFIT = 0.2 * FULL
LEAST_EDGES = 0.6  # of those in the picture, in the rows and in the columns of the maze
FEW_STAINS = 0.02  # of the squares
FEW_DOUBTS = 0.03  # of the squares: with more, the grid is wrong; with fewer, the picture is unclear


def maze_in(inking: Inking, floor: Floats) -> Found | None:
    """The first maze, unless much of its floor is stained and a finer grid shows that those stains are walls."""
    edges = edges_of(inking.shade > INK)
    mazes = filter(None, (maze_on(grid, inking, floor, edges) for grid in grids_of(edges)))
    first = next(mazes, None)
    if first and first.squares.stained.mean() > FEW_STAINS:
        return next((found for found in mazes if found.squares.is_clean), first)
    return first


def maze_on(grid: Grid, inking: Inking, floor: Floats, edges: tuple[Edges, Edges]) -> Found | None:
    squares = squares_of(inking, grid)
    box, bleeds = placed(squares, grid, inking.paint.shape)
    inside = with_paint_judged(squares[box])
    if inside.doubtful.mean() > FEW_DOUBTS or inside.misfit.mean() > MOST_MISFIT:
        return None
    if share_of_edges(edges, grid, box) < LEAST_EDGES or runs_on_in_paint(squares, box):
        return None
    doors: tuple[Position, ...] = ()
    if not grid.blocks and (shape := without_outside(inside.walls)):
        walls, doors = shape
        inside = replace(inside, walls=walls)
    if not is_like_a_maze(inside, grid, bare=box == whole(squares.walls), bleeds=bleeds):
        return None
    return Found(grid, box, inside, inking, floor, bleeds, doors)


def share_of_edges(edges: tuple[Edges, Edges], grid: Grid, box: Box) -> float:
    axes = zip(edges, (grid.rows, grid.columns), box, strict=True)
    return min(each.share_between(*axis.cuts[[span.start, span.stop]]) for each, axis, span in axes)


def with_paint_judged(squares: Squares) -> Squares:
    """Paint is a route or a marker, unless it is where a wall would be. In one of two gaps, it marks an end."""
    painted, touched = ((squares.paint > share) & ~squares.walls for share in (PART, TRACE))
    if not touched.any():
        return squares
    posts, rooms, inner = (np.zeros_like(painted) for _ in range(3))
    posts[::2, ::2] = rooms[1::2, 1::2] = inner[1:-1, 1:-1] = True
    doubtful = squares.doubtful.copy()
    if (squares.walls | painted | doubtful)[posts].all() and not squares.walls[rooms].any():
        are_ends = np.count_nonzero(painted) == 2
        doubtful |= painted & (posts | ~(rooms | beside(rooms & touched) | are_ends))
    if gap_count(squares.walls) <= 2:
        doubtful &= inner | posts | ~painted
    else:
        doubtful |= touched & ~inner
    return replace(squares, doubtful=doubtful)


def runs_on_in_paint(squares: Squares, box: Box) -> bool:
    """Whether walls of another colour carry the maze on beyond a side of this box."""
    return any(len(gaps(~line)) > 2 for line in lines_outside(squares.paint > PART, box))


def placed(squares: Squares, grid: Grid, pixels: tuple[int, ...]) -> tuple[Box, bool]:
    """The maze's box, and whether its border runs on into the margin."""
    walls = squares.walls
    box = maze_box(walls | squares.doubtful) if grid.thin else maze_box(walls)
    if not is_enclosed(walls[box]):
        return with_open_sides(walls, box) if grid.blocks else box, False
    inner, notched = without_solid_margin(walls[box])
    inner = shifted(inner, box)
    thick = [a.start > b.start or a.stop < b.stop for a, b in zip(inner, box, strict=True)]
    blocks = np.divide(pixels, (grid.rows.pitch, grid.columns.pitch))
    in_step = box != whole(walls) or np.allclose(blocks, walls.shape, atol=0.25)  # a margin need not be whole blocks
    if grid.blocks and in_step and not notched:  # thick walls may be part of a maze of blocks
        return box, all(thick)
    return inner, any(thick)


def with_open_sides(walls: Mask, box: Box) -> Box:
    """A blank strip one square wide, on a side that has no wall of its own, is that side's floor."""
    margins = margins_of(box, walls)
    if margins.all():
        return box
    part = walls[box]
    is_open = np.array([[len(gaps(side)) > 1 for side in pair] for pair in (part[[0, -1]], part.T[[0, -1]])])
    (top, bottom), (left, right) = ((margins == 1) & is_open).astype(int).tolist()
    return slice(box[0].start - top, box[0].stop + bottom), slice(box[1].start - left, box[1].stop + right)
