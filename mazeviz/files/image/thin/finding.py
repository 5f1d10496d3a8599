"""Looks for a maze of thin walls on one grid."""

from dataclasses import replace

import numpy as np

from mazeviz.files.image.edges import Edges, holds_most, middle_of
from mazeviz.files.image.found import Found
from mazeviz.files.image.grid import Grid
from mazeviz.files.image.outline import has_only_stubs, walled_box
from mazeviz.files.image.paint import runs_on_in_paint, with_paint_judged
from mazeviz.files.image.parts import busiest
from mazeviz.files.image.patterns import has_moat
from mazeviz.files.image.shaped import shape_of
from mazeviz.files.image.sides import MOSTLY, lines_outside
from mazeviz.files.image.thin.hidden import (
    borders_on_floor,
    closed_by_the_edge,
    is_open_at_the_edge,
    with_painted_corners,
)
from mazeviz.files.image.thin.judging import squares_of
from mazeviz.files.image.thin.likeness import is_like_a_maze
from mazeviz.files.image.tones import Inking
from mazeviz.files.regions import main_share


def maze_of_lines(inking: Inking, grid: Grid, edges: tuple[Edges, Edges]) -> Found | None:
    squares = squares_of(inking, grid)
    drawn = (squares.walls | squares.doubtful) & borders_on_floor(squares, grid)
    box = walled_box(drawn, middle_of(edges, grid)) or busiest(drawn)
    if not holds_most(edges, grid, box) or runs_on_in_paint(squares, box):
        return None
    box, unseen = closed_by_the_edge(drawn, grid, box)
    posts, rooms = grid.posts[box], grid.rooms[box]
    if not (posts[0, 0] and posts[-1, -1] and has_only_stubs(drawn, box)):
        return None

    inside = with_painted_corners(squares[box].with_walls(unseen))
    if has_moat(inside.walls) and all(line.mean() > MOSTLY for line in lines_outside(squares.walls, box)):
        return None  # these are the passages of a maze, and the page round it
    inked_rooms = inside.walls & rooms
    shape = shape_of(inside.walls)
    # A maze that was cut off lies in pieces, and so does one in which something else passed for wall.
    is_suspect = unseen.any() or is_open_at_the_edge(drawn, box) or inked_rooms.any()
    if is_suspect and (shape.pockets if shape else main_share(~inside.walls) < 1):
        return None
    inside = with_paint_judged(replace(inside, walls=shape.walls) if shape else inside)
    if not (inside.fit_the_picture and is_like_a_maze(inside)):
        return None
    if np.count_nonzero(inked_rooms) <= 2:  # they may as well mark the ends
        inside = replace(inside, doubtful=inside.doubtful | inked_rooms)
    return Found(grid, box, replace(inside, walls=inside.walls | posts), inking, shape.doors if shape else ())
