"""Tells a maze from other things that fall on a grid, such as text, noise and QR codes."""

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.files.entrances import border
from mazeviz.files.pictures.grid import Grid
from mazeviz.files.pictures.outline import FRAME, MOSTLY, is_enclosed
from mazeviz.files.pictures.patterns import (
    has_moat,
    has_passages,
    has_thick_walls,
    is_a_frame,
    is_in_two,
    is_qr_code,
    is_speckled,
    is_too_empty,
    region_share,
)
from mazeviz.files.pictures.squares import PART, Squares

LEAST_REGION = 0.35  # of the floor: a table or a QR code has none as large
LEAST_NARROW, FEW_NARROW = 0.08, 0.01  # of the floor, in passages one square wide
SMALL = 2500  # squares: so few need no narrow passage
MOST_PAINTED = 0.8  # of the floor
MOST_STAINED = 0.3  # of the floor; twice that between thin walls, where a route is easier to tell


def is_like_a_maze(squares: Squares, grid: Grid, *, bare: bool, bleeds: bool) -> bool:
    """`bare` if the squares are the whole picture; `bleeds` if the border runs on into the margin.

    The less a picture holds besides its blocks, the fewer ways there are to misread it, and the less is asked of it.
    """
    walls = squares.walls
    if walls.all() or not walls.any() or is_cluttered(squares, grid) or is_qr_code(walls):
        return False
    pixel_for_pixel = grid.blocks and float(grid.pitch).is_integer() and not squares.misfit.any()
    is_map = pixel_for_pixel and (bare or is_enclosed(walls))
    only_blocks = is_map or (bare and grid.blocks and squares.is_neat)
    if not (has_room_to_walk(walls) if is_map else has_passages(walls, LEAST_NARROW)):
        return False
    if not only_blocks and (is_too_empty(walls, grid) or is_a_frame(walls) or is_in_two(walls)):
        return False
    may_be_thick = grid.thin or (grid.blocks and (bare or bleeds))
    if (not may_be_thick and has_thick_walls(walls)) or (bleeds and has_moat(walls)):
        return False
    if is_enclosed(walls):
        return not (bleeds or grid.thin) or region_share(walls) > LEAST_REGION
    return may_be_open(squares, grid, least_sides=0 if only_blocks else 3)


def has_room_to_walk(walls: Mask) -> bool:
    """A map needs few passages, and a small one none."""
    return has_passages(walls, FEW_NARROW) or (walls.size <= SMALL and region_share(walls) > LEAST_REGION)


def may_be_open(squares: Squares, grid: Grid, least_sides: int) -> bool:
    """Neat blocks may have open sides. Any other maze may only have many gaps."""
    walls = squares.walls
    if not squares.is_clean or is_speckled(walls) or region_share(walls) < LEAST_REGION:
        return False
    sides = sum(side.mean() > MOSTLY for side in (walls[0], walls[-1], walls[:, 0], walls[:, -1]))
    if squares.is_neat and not grid.thin and not squares.paint.any():
        return bool(sides >= least_sides)
    return bool(sides == 4 and border(walls).mean() > FRAME)


def is_cluttered(squares: Squares, grid: Grid) -> bool:
    """With ink on much of the floor, or with blocks of so much paint that it may be the wall or the floor."""
    floor, inner_walls = np.count_nonzero(~squares.walls), np.count_nonzero(squares.walls[1:-1, 1:-1])
    painted = np.count_nonzero(squares.paint > PART) > min(inner_walls, MOST_PAINTED * floor) + 2
    stained = np.count_nonzero(squares.stained) / floor
    return bool(stained > 2 * MOST_STAINED if grid.thin else stained > MOST_STAINED or painted)
