"""Tells a maze from other things that fall on a grid, such as text, noise and QR codes."""

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.files.entrances import border, gaps
from mazeviz.files.pictures.grid import Grid
from mazeviz.files.pictures.outline import FRAME, MOSTLY, bounds, is_enclosed
from mazeviz.files.pictures.regions import regions
from mazeviz.files.pictures.squares import PART, TRACE, Squares, beside

LEAST_REGION = 0.35  # of the floor: a table or a QR code has none as large
LEAST_NARROW = 0.08  # of the floor, in passages one square wide
LEAST_WALLS = 0.1  # of the squares inside the border
LEAST_SIDE = 5  # squares, unless they are the whole picture
LEAST_POSTS = 0.8
FEW_PAIRS = 20  # so few may match by chance
SMALL = 2500  # squares: so few need no narrow passage
MOST_BURIED = 0.15  # of the walls, with wall all round
MOST_PAINTED = 0.8  # of the floor
MOST_STAINED = 0.3  # of the floor; twice that between thin walls, where a route is easier to tell
EYE = np.pad(np.pad(np.ones((3, 3), bool), 1), 1, constant_values=True)
FEW_SPECKS, MOST_SPECKS = 6, 0.012  # a count, and a share of the squares


def is_like_a_maze(squares: Squares, grid: Grid, *, bare: bool, bleeds: bool) -> bool:
    """`bare` if the squares are the whole picture; `bleeds` if the border runs on into the margin."""
    walls = squares.walls
    if walls.all() or not walls.any() or is_cluttered(squares, grid) or is_qr_code(walls):
        return False
    clean = not (squares.stained | squares.doubtful).any()
    exact = clean and not grid.thin and bool(squares.misfit.mean() < TRACE / 2)
    crisp = grid.blocks and float(grid.pitch).is_integer() and clean and not squares.misfit.any()
    plain = (exact and grid.blocks and bare) or (crisp and is_enclosed(walls))  # nothing but blocks: less is asked
    is_small_map = plain and crisp and walls.size <= SMALL and region_share(walls) > LEAST_REGION
    if not has_passages(walls, LEAST_NARROW / 8 if plain and crisp else LEAST_NARROW) and not is_small_map:
        return False
    if not plain and (is_too_empty(walls, grid) or is_a_frame(walls) or is_in_two(walls)):
        return False
    if not (grid.thin or (grid.blocks and (bare or bleeds))) and has_thick_walls(walls):
        return False
    if is_enclosed(walls):
        return not (bleeds and has_moat(walls)) and (not (bleeds or grid.thin) or region_share(walls) > LEAST_REGION)
    if not clean or is_speckled(walls) or region_share(walls) < LEAST_REGION:
        return False
    sides = sum(side.mean() > MOSTLY for side in (walls[0], walls[-1], walls[:, 0], walls[:, -1]))
    if exact and not squares.paint.any():  # then a side may be open
        return bool(plain or sides >= 3)
    return bool(sides == 4 and border(walls).mean() > FRAME)


def is_cluttered(squares: Squares, grid: Grid) -> bool:
    """With ink on much of the floor, or with blocks of so much paint that it may be the wall or the floor."""
    floor, inner_walls = np.count_nonzero(~squares.walls), np.count_nonzero(squares.walls[1:-1, 1:-1])
    painted = np.count_nonzero(squares.paint > PART) > min(inner_walls, MOST_PAINTED * floor) + 2
    stained = np.count_nonzero(squares.stained) / floor
    return bool(stained > 2 * MOST_STAINED if grid.thin else stained > MOST_STAINED or painted)


def is_qr_code(walls: Mask) -> bool:
    """Three of its corners have an eye: a block of 3×3 in a ring, in a ring."""
    part = walls[bounds(~walls)] if border(walls).all() else walls
    if min(part.shape) < 2 * len(EYE):
        return False
    corners = [corner[: len(EYE), : len(EYE)] for half in (part, part[::-1]) for corner in (half, half[:, ::-1])]
    return sum(np.array_equal(corner == corner[0, 0], EYE) for corner in corners) == 3


def has_thick_walls(walls: Mask) -> bool:
    """As blocks have on a grid that is as fine as a route drawn between them."""
    across = walls[:-2] & walls[1:-1] & walls[2:]
    buried = across[:, :-2] & across[:, 1:-1] & across[:, 2:]
    return bool(np.count_nonzero(buried) > MOST_BURIED * np.count_nonzero(walls))


def is_too_empty(walls: Mask, grid: Grid) -> bool:
    """Thin walls leave few posts free, unless a drawn route was taken for walls on a grid twice as fine."""
    if min(walls.shape) < LEAST_SIDE or walls[1:-1, 1:-1].mean() < LEAST_WALLS:
        return True
    return grid.thin and bool(walls[::2, ::2].mean() < LEAST_POSTS or is_doubled(walls))


def is_doubled(walls: Mask) -> bool:
    """Whether, on every second line of thin walls, each wall and door is two rooms long."""
    lines = [part[4:-1:4, : (part.shape[1] - 1) // 4 * 4] for part in (walls, walls.T)]
    same = np.concatenate([(line[:, 1::4] == line[:, 3::4]).ravel() for line in lines])
    return bool(len(same) > FEW_PAIRS and same.mean() > 0.95)


def is_in_two(walls: Mask) -> bool:
    """Whether a blank strip parts it that is wider than a passage."""
    blanks = ~walls.any(axis=0), ~walls.any(axis=1)
    return any(np.count_nonzero(blank) > 1 for blank in blanks)


def is_a_frame(walls: Mask) -> bool:
    """Whether the border stands clear of what is inside it, but for an arrow or two."""
    inside = walls[bounds(~walls)]
    inside = inside if border(walls).all() else inside[1:-1, 1:-1]
    if min(inside.shape) < LEAST_SIDE:
        return False
    return not border(inside).any() or max(border(inside).mean(), border(inside[1:-1, 1:-1]).mean()) < LEAST_WALLS


def has_passages(walls: Mask, least: float) -> bool:
    """Read at too fine a grid, any drawing is a maze with very wide passages."""
    narrow = ~walls[1:-1, 1:-1] & ((walls[:-2, 1:-1] & walls[2:, 1:-1]) | (walls[1:-1, :-2] & walls[1:-1, 2:]))
    return bool(np.count_nonzero(narrow) >= least * np.count_nonzero(~walls)) and uses_its_grid(walls)


def uses_its_grid(walls: Mask) -> bool:
    """On a grid twice as fine as the drawing's, half of the rows or columns repeat the one before."""
    part = walls[bounds(~walls)]
    changes = [(lines[1:] != lines[:-1]).any(axis=1) for lines in (part, part.T)]
    return all(np.count_nonzero(changed) >= MOSTLY * len(changed) for changed in changes)


def is_speckled(walls: Mask) -> bool:
    """As noise and dithering are, with floor squares that are walled in alone."""
    return bool(np.count_nonzero(~walls & ~beside(~walls)) > max(FEW_SPECKS, MOST_SPECKS * walls.size))


def has_moat(walls: Mask) -> bool:
    """Whether floor runs all round, just inside the border: as it does if a margin is taken for the border."""
    return bool(border(walls).all()) and is_enclosed(~walls[bounds(~walls)], 2)


def is_margin(walls: Mask) -> bool:
    """Whether this may be the margin round a maze of the other tone that has one open side."""
    inside = walls[1:-1, 1:-1]
    breaks = sorted(len(gaps(~side)) for side in (inside[0], inside[-1], inside[:, 0], inside[:, -1]))
    return bool(border(walls).all()) and sum(breaks[:3]) <= 2


def region_share(walls: Mask) -> float:
    """The share of the floor that is in its largest region."""
    _, sizes = regions(~walls)
    return float(sizes.max() / sizes.sum())
