"""Tells the blanks of a grid that are floor from those that lie outside it."""

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.engine.errors import BadInput
from mazeviz.files.plausibility import CLOSED
from mazeviz.files.regions import neighbours, regions
from mazeviz.files.text.outline import in_the_open, round_outline
from mazeviz.files.text.sheet import Sheet, first


def blanks_outside(sheet: Sheet, walls: Mask, floor: str) -> Mask:
    blanks = sheet.mask(" ") & ~walls
    if not blanks.any():
        return blanks
    if " " in floor and (floor[0] == " " or has_blank_passages(blanks, walls)):
        return round_outline(walls, blanks) | cut_off(sheet.unwritten(), walls)
    beyond_rows = after_rows(blanks)
    if (holes := blanks & ~beyond_rows & (neighbours(~walls & ~blanks) > 0)).any():
        raise sheet.fault(first(holes), "unknown character {}, since floor has a symbol here")
    check_lengths(sheet, walls, beyond_rows)
    return blanks


def after_rows(blanks: Mask) -> Mask:
    return np.logical_and.accumulate(blanks[:, ::-1], axis=1)[:, ::-1]


def has_blank_passages(blanks: Mask, walls: Mask) -> bool:
    """Whether some blanks lie between walls and lead on from the floor, as they do where dots are food."""
    between_walls = blanks & ~after_rows(blanks) & ~in_the_open(walls)
    return bool((between_walls & (neighbours(~walls & ~blanks) > 0)).any())


def cut_off(unwritten: Mask, walls: Mask) -> Mask:
    """The squares after short rows, if they lead nowhere and the maze is walled on the other sides."""
    if not (unwritten.any() and is_walled(walls)) or unwritten[:, 0].any():
        return np.zeros_like(walls)
    labels, _ = regions(~walls)
    return unwritten & ~np.isin(labels, labels[~walls & ~unwritten & (neighbours(unwritten) > 0)])


def is_walled(walls: Mask) -> bool:
    """On the left and above, which short rows do not hide."""
    return len(walls) > 2 and bool(walls[:, 0].mean() >= CLOSED and walls[0].mean() > 0.5)


def check_lengths(sheet: Sheet, walls: Mask, beyond_rows: Mask) -> None:
    """Short rows may end at an outer wall that is no rectangle. One odd row has more likely lost a square."""
    lengths = np.count_nonzero(~beyond_rows, axis=1)
    short = lengths < walls.shape[1]
    if not short.any():
        return
    ends_in_wall = walls[np.arange(len(walls)), lengths - 1]
    opens = (beyond_rows & (neighbours(~walls & ~sheet.mask(" ")) > 0)).any(axis=1)
    is_a_slip = np.count_nonzero(short) in (1, len(walls) - 1)
    doubtful = short & (is_a_slip | (~ends_in_wall if is_walled(walls) else opens))
    if doubtful.any():
        y = doubtful.argmax()
        raise BadInput(f"line {sheet.lines[y].number} has {lengths[y]} squares, but the longest row has {len(walls.T)}")
