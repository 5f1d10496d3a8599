"""Tells a maze from other things that fall on a grid, such as text, noise and QR codes."""

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.files.entrances import border
from mazeviz.files.pictures.grid import Grid
from mazeviz.files.pictures.outline import MOSTLY, bounds, is_enclosed
from mazeviz.files.pictures.regions import regions
from mazeviz.files.pictures.squares import PART, TRACE, Squares, beside

MAIN_REGION = 0.9  # of the floor
LEAST_NARROW = 0.08  # of the floor, in passages one square wide
LEAST_WALLS = 0.1  # of the squares inside the border
LEAST_SIDE = 5  # squares, unless they are the whole picture
SMALL = 400  # squares: so few need no narrow passage
MOST_STAINED = 0.3  # of the floor
MOST_SPECKS = 0.004  # of the squares


def is_like_a_maze(squares: Squares, grid: Grid, *, bare: bool, bleeds: bool) -> bool:
    """`bare` if the squares are the whole picture; `bleeds` if the border runs on into the margin."""
    walls = squares.walls
    floor = np.count_nonzero(~walls)
    if not bare and min(walls.shape) < LEAST_SIDE:
        return False
    if not floor or not walls.any() or np.count_nonzero(squares.stained) > MOST_STAINED * floor:
        return False
    clean = not squares.stained.any() and not squares.doubtful.any()
    exact = clean and squares.misfit.mean() < TRACE / 2
    inner_walls = np.count_nonzero(walls[1:-1, 1:-1])
    if np.count_nonzero(squares.paint > PART) > inner_walls + 2:  # then the paint may be the walls
        return False
    if not (inner_walls > LEAST_WALLS * walls[1:-1, 1:-1].size or (exact and grid.blocks)) or (
        bleeds and has_moat(walls)
    ):
        return False
    if not (bare and clean) and min(walls.shape) > 4 and not border(walls[1:-1, 1:-1]).any():  # a frame
        return False
    if not ((has_passages(walls) and uses_its_grid(walls)) or (exact and grid.blocks and walls.size <= SMALL)):
        return False
    if grid.thin and region_share(walls) < 0.3:  # ruled paper, or a table
        return False
    if is_enclosed(walls):
        return not bleeds or region_share(walls) > 0.4
    sides = sum(side.mean() > 0.6 for side in (walls[0], walls[-1], walls[:, 0], walls[:, -1]))
    if not clean or is_speckled(walls):
        return False
    if not bare and not (walls.any(axis=0).all() and walls.any(axis=1).all()):  # several things side by side
        return False
    if grid.thin:
        return sides == 4 and border(walls).mean() > 0.8
    return (sides >= 3 and border(walls).mean() > 0.7) or (bare and grid.blocks and region_share(walls) > 0.7)


def has_passages(walls: Mask) -> bool:
    """Read at too fine a grid, any drawing is a maze with very wide passages."""
    narrow = ~walls[1:-1, 1:-1] & ((walls[:-2, 1:-1] & walls[2:, 1:-1]) | (walls[1:-1, :-2] & walls[1:-1, 2:]))
    return bool(np.count_nonzero(narrow) >= LEAST_NARROW * np.count_nonzero(~walls))


def uses_its_grid(walls: Mask) -> bool:
    """On a grid twice as fine as the drawing's, half of the rows or columns repeat the one before."""
    part = walls[bounds(~walls)]
    changes = [(lines[1:] != lines[:-1]).any(axis=1) for lines in (part, part.T)]
    return all(np.count_nonzero(changed) >= MOSTLY * len(changed) for changed in changes)


def is_speckled(walls: Mask) -> bool:
    """As noise and dithering are, with floor squares that are walled in alone."""
    return bool(np.count_nonzero(~walls & ~beside(~walls)) > max(3, MOST_SPECKS * walls.size))


def has_moat(walls: Mask) -> bool:
    """Whether floor runs all round, just inside the border: as it does if a margin is taken for the border."""
    inner = ~walls[1:-1, 1:-1]
    return is_enclosed(inner, 2) and bool(border(walls).all())


def is_one_region(walls: Mask) -> bool:
    return region_share(walls) > MAIN_REGION


def region_share(walls: Mask) -> float:
    """The share of the floor that is in its largest region."""
    _, sizes = regions(~walls)
    return float(sizes.max() / sizes.sum())
