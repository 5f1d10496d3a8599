"""Letters and signs that are written in a maze, in the colour of its walls."""

import numpy as np
from PIL import Image

from mazeviz.engine.arrays import Position
from mazeviz.files.image.boxes import bounds
from mazeviz.files.image.found import Found
from mazeviz.files.image.sampling import spans
from mazeviz.files.image.squares import FAINT
from mazeviz.files.regions import positions_in

MIN_LETTER = 10  # of a square's 255
RIM = 0.1  # of a room, where its walls may show
ESS = np.array([list(row) for row in [".###.", "#...#", "#....", ".###.", "....#", "#...#", ".###."]]) == "#"
MIN_LIKENESS, MIN_LEAD = 0.35, 0.08  # as correlations


def lettered(found: Found) -> list[Position]:
    """The rooms with much more ink than the rest, and so with a letter or a sign."""
    rooms = ~found.squares.walls & (found.grid.rooms[found.box] | (not found.grid.thin))
    ink = (found.squares.ink - np.median(found.squares.ink[rooms])) * rooms
    return positions_in(ink > max(MIN_LETTER, ink.max() / 4))


def is_more_like_s(found: Found, square: Position, other: Position) -> bool:
    """It is the one letter that matters, since people end a maze with G, E, F or X."""
    return likeness_to_s(found, square) > max(likeness_to_s(found, other) + MIN_LEAD, MIN_LIKENESS)


def likeness_to_s(found: Found, square: Position) -> float:
    room = []
    for axis, span, at in zip((found.grid.rows, found.grid.columns), found.box, square[::-1], strict=True):
        starts, stops = spans(axis, np.ceil(RIM * np.diff(axis.cuts)).astype(int))
        room.append(slice(starts[span][at], stops[span][at]))
    shade = found.inking.shade[*room]
    cropped = Image.fromarray(shade[bounds(shade > FAINT)])
    letter = np.asarray(cropped.resize(ESS.T.shape, Image.Resampling.BOX)).ravel()
    return float(np.corrcoef(letter, ESS.ravel())[0, 1]) if np.ptp(letter) else 0
