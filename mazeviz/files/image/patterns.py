"""Patterns of walls that give away a wrong grid, a wrong tone or a thing that is no maze."""

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.files.image.boxes import bounds
from mazeviz.files.image.parts import corners
from mazeviz.files.image.sides import sides_of
from mazeviz.files.image.squares import beside
from mazeviz.files.plausibility import border, gaps
from mazeviz.files.regions import regions

MIN_WALLS = 0.1  # of the squares inside the border
MIN_SIDE = 5  # squares, unless they are the whole picture
MIN_USE = 0.75  # of the rows, and of the columns, differ from the one before
MIN_REGION = 0.35  # of the floor: a table or a QR code has none as large
MAX_BURIED = 0.15  # of the walls, with wall all round
MAX_CORNERS = 0.4  # for each step along the outlines
SHORT_OUTLINE = 40  # steps, on average
EYE = np.pad(np.pad(np.ones((3, 3), bool), 1), 1, constant_values=True)
FEW_SPECKS, MAX_SPECKS = 6, 0.012  # a count, and a share of the squares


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
    return bool(np.count_nonzero(buried) > MAX_BURIED * np.count_nonzero(walls))


def is_too_empty(walls: Mask) -> bool:
    return bool(min(walls.shape) < MIN_SIDE or walls[1:-1, 1:-1].mean() < MIN_WALLS)


def is_in_two(walls: Mask) -> bool:
    """Whether a blank strip parts it that is wider than a passage."""
    blanks = ~walls[:, 1:-1].any(axis=0), ~walls[1:-1].any(axis=1)
    return any(np.count_nonzero(blank) > 1 for blank in blanks)


def is_a_frame(walls: Mask) -> bool:
    """Whether the border stands clear of what is inside it, but for an arrow or two."""
    inside = walls[bounds(~walls)]
    inside = inside if border(walls).all() else inside[1:-1, 1:-1]
    if min(inside.shape) < MIN_SIDE:
        return False
    return not border(inside).any() or max(border(inside).mean(), border(inside[1:-1, 1:-1]).mean()) < MIN_WALLS


def has_passages(walls: Mask, least: float) -> bool:
    """Read at too fine a grid, any drawing is a maze with very wide passages."""
    narrow = ~walls[1:-1, 1:-1] & ((walls[:-2, 1:-1] & walls[2:, 1:-1]) | (walls[1:-1, :-2] & walls[1:-1, 2:]))
    return bool(np.count_nonzero(narrow) >= least * np.count_nonzero(~walls)) and uses_its_grid(walls)


def uses_its_grid(walls: Mask) -> bool:
    """On a grid twice as fine as the drawing's, half of the rows or columns repeat the one before."""
    part = walls[bounds(~walls)]
    changes = [(lines[1:] != lines[:-1]).any(axis=1) for lines in (part, part.T)]
    return all(np.count_nonzero(changed) >= MIN_USE * len(changed) for changed in changes)


def is_speckled(walls: Mask) -> bool:
    """As noise and dithering are, with floor squares that are walled in alone."""
    return bool(np.count_nonzero(~walls & ~beside(~walls)) > max(FEW_SPECKS, MAX_SPECKS * walls.size))


def has_moat(walls: Mask) -> bool:
    """Whether floor runs along three sides just inside a closed border, as if that were a margin round a maze."""
    breaks = sorted(len(gaps(~side)) for side in sides_of(walls[bounds(~walls)]))
    return bool(border(walls).all()) and sum(breaks[:3]) <= 2


def is_slanted(walls: Mask) -> bool:
    """Whether long walls run in steps, as those of a round or a turned maze do when it is read pixel by pixel."""
    outline = np.count_nonzero(walls[1:] != walls[:-1]) + np.count_nonzero(walls[:, 1:] != walls[:, :-1])
    pieces = len(regions(walls, corners=True)[1])
    return bool(corners(walls) > MAX_CORNERS * outline and outline > SHORT_OUTLINE * pieces)
