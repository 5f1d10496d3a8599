"""From the dark pixels of a picture to the squares of its maze."""

import numpy as np

from mazeviz.engine.arrays import Ints, Mask
from mazeviz.engine.errors import BadInput
from mazeviz.files.entrances import gaps


def squares_of(dark: Mask) -> tuple[Mask, list[str]]:
    """Cut off plain margins, light or dark, and shrink what is left to one pixel a square. Gives notes too."""
    drawn, margins = trimmed(dark)
    if margins.all() and not (drawn.any(axis=0).all() and drawn.any(axis=1).all()):
        raise BadInput("it shows something apart from the maze, such as a caption: crop it to the maze")
    if is_framed(drawn):
        return squares_of(~trimmed(~drawn)[0])
    walls = without_dark_margin(drawn)
    walls = with_open_sides(drawn, margins) if walls is None else walls

    narrow_rows = walls[:-2] & ~walls[1:-1] & walls[2:]
    narrow = walls[:, :-2] & ~walls[:, 1:-1] & walls[:, 2:]
    specks = np.count_nonzero(narrow[1:-1] & narrow_rows[:, 1:-1])
    if specks > max(20, walls.size / 500) and gap_count(walls) > 2:
        raise BadInput("it is dithered, like a photograph, and shows no maze")
    if walls.size > 2500 and narrow.mean() < 0.002:
        return walls, ["its passages are many squares wide: it was read as {1}x{0} squares".format(*walls.shape)]
    return walls, []


def sides(walls: Mask) -> list[list[list[int]]]:
    """The gaps in each side, as [[top, bottom], [left, right]]."""
    return [[gaps(side) for side in pair] for pair in (walls[[0, -1]], walls.T[[0, -1]])]


def gap_count(walls: Mask) -> int:
    return sum(len(side) for pair in sides(walls) for side in pair)


def is_framed(drawn: Mask) -> bool:
    """Whether a closed frame and a light margin surround a maze with a border and two entrances of its own."""
    room, frame = trimmed(~drawn)
    inner, margins = trimmed(~room)
    return bool(frame.all() and margins.all()) and gap_count(inner) == 2


def without_dark_margin(drawn: Mask) -> Mask | None:
    """In a dark margin, the two entrances are notches that reach out beyond all other floor."""
    room, frame = trimmed(~drawn)
    scale = scale_of(room)
    walls = ~room[::scale, ::scale]
    notches = np.array([(~pair).sum(axis=1) == 1 for pair in (walls[[0, -1]], walls.T[[0, -1]])])
    notched = notches.sum() == 2 and min(walls.shape) > 2 and frame[notches].any()
    if notched and ((frame[~notches] > scale).all() or not frame[notches].all()):
        return np.pad(walls, (~notches & (frame > 0)).astype(int), constant_values=True)
    return np.pad(walls, 1, constant_values=True) if frame.all() and (frame % scale).any() else None


def with_open_sides(drawn: Mask, margins: Ints) -> Mask:
    """A light strip one square wide, on a side that has no wall of its own, is that side's floor."""
    scale = scale_of(drawn)
    walls = drawn[::scale, ::scale]
    open_sides = np.array([[len(side) > 1 for side in pair] for pair in sides(walls)])
    return np.pad(walls, ((margins == scale) & open_sides & (not margins.all())).astype(int))


def trimmed(mask: Mask) -> tuple[Mask, Ints]:
    """The smallest part that holds all that is true, and the margins [[top, bottom], [left, right]]."""
    margins = np.array([[line.argmax(), np.flip(line).argmax()] for line in (mask.any(axis=1), mask.any(axis=0))])
    (top, bottom), (left, right) = margins
    return mask[top : len(mask) - bottom, left : mask.shape[1] - right], margins


def scale_of(mask: Mask) -> int:
    """The largest whole number by which this could have been scaled up."""
    rows = np.flatnonzero((mask[1:] != mask[:-1]).any(axis=1)) + 1
    columns = np.flatnonzero((mask[:, 1:] != mask[:, :-1]).any(axis=0)) + 1
    return int(np.gcd.reduce([*rows, *columns, *mask.shape])) if rows.size or columns.size else 1
