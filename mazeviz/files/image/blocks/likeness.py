"""Tells a maze of blocks from other things that fall on a grid, such as text, noise and QR codes."""

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.files.image.blocks.judging import TINY
from mazeviz.files.image.blocks.placing import Place
from mazeviz.files.image.grid import Grid
from mazeviz.files.image.patterns import (
    MIN_REGION,
    has_passages,
    has_thick_walls,
    is_a_frame,
    is_in_two,
    is_qr_code,
    is_slanted,
    is_speckled,
    is_too_empty,
    uses_its_grid,
)
from mazeviz.files.image.sides import MAX_GAPS, MOSTLY, is_enclosed, sides_of
from mazeviz.files.image.squares import PART, Squares
from mazeviz.files.plausibility import has_lattice
from mazeviz.files.regions import main_share

MIN_NARROW, FEW_NARROW = 0.08, 0.01  # of the floor, in passages one square wide
SMALL = 2500  # squares: so few need no narrow passage
MAX_PAINTED = 0.8  # of the floor
MAX_STAINED = 0.3  # of the floor


def is_like_a_maze(squares: Squares, grid: Grid, place: Place, *, bare: bool) -> bool:
    """`bare` if the squares are the whole picture. The less else it holds, the less is asked of it."""
    walls = squares.walls
    if walls.all() or not walls.any() or is_qr_code(walls) or (is_cluttered(squares) and not has_lattice(walls)):
        return False
    if grid.pitch < TINY and squares.misfit.any() and main_share(~walls) < 1:  # blur may have closed a passage
        return False
    is_exact = grid.blocks and float(grid.pitch).is_integer() and not squares.misfit.any()
    is_map = place.is_ruled or (is_exact and (bare or place.is_enclosed))
    if not (has_room_to_walk(walls) if is_map else has_passages(walls, MIN_NARROW)):
        return False
    if not is_map and (is_too_empty(walls) or is_in_two(walls) or (place.is_enclosed and is_a_frame(walls))):
        return False
    may_be_thick = place.shape is not None or (grid.blocks and (bare or place.bleeds))
    if not may_be_thick and has_thick_walls(walls):
        return False
    if is_enclosed(walls, MAX_GAPS if is_map or main_share(~walls) == 1 else 2):  # more may be a cut
        return not place.bleeds or main_share(~walls) > MIN_REGION
    return grid.blocks and may_be_open(walls, place, may_be_cut=not is_map)


def is_too_fine(walls: Mask, place: Place, grid: Grid) -> bool:
    """A quick look, before the pixels are judged. Rules, or a small map's exact pixels, leave no doubt of the grid."""
    may_be_map = place.is_ruled or (walls.size <= SMALL and float(grid.pitch).is_integer())
    return not (may_be_map or uses_its_grid(walls))


def has_room_to_walk(walls: Mask) -> bool:
    """A map needs few passages, and a small one none."""
    if has_passages(walls, MIN_NARROW):
        return True
    if walls.size > SMALL:
        return has_passages(walls, FEW_NARROW) and not is_slanted(walls)
    return main_share(~walls) > MIN_REGION


def may_be_open(walls: Mask, place: Place, *, may_be_cut: bool) -> bool:
    """An open side must end where something shows that it does, and must not have cut the passages in pieces."""
    walled_sides = sum(side.mean() > MOSTLY for side in sides_of(walls))
    has_posts = any(walls[y::2, x::2].all() for y in (0, 1) for x in (0, 1))
    if is_speckled(walls) or main_share(~walls) < (1 if has_posts and may_be_cut else MIN_REGION):
        return False
    return place.is_bounded or walled_sides >= 3


def is_cluttered(squares: Squares) -> bool:
    """With ink on much of the floor, or with so much paint that it may be the wall or the floor."""
    floor, inner_walls = np.count_nonzero(~squares.walls), np.count_nonzero(squares.walls[1:-1, 1:-1])
    painted = np.count_nonzero(squares.paint > PART) > min(2 * inner_walls, MAX_PAINTED * floor) + 2
    return bool(painted or np.count_nonzero(squares.stained) > MAX_STAINED * floor)
