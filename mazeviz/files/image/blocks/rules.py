"""The lines that may be ruled between blocks, and round them."""

from itertools import takewhile

import numpy as np
from PIL import Image

from mazeviz.engine.arrays import Ints, Mask
from mazeviz.files.image.blocks.colours import FEW_PIXELS, OFF_MIDDLE, places
from mazeviz.files.image.grid import Axis, Grid
from mazeviz.files.image.tones import SAME, Levels
from mazeviz.files.regions import Box

REACH = 2  # pixels: how far a line may be from its place
FEW_LINES = 0.15
FAINTEST = 12  # in a channel, across an outline
DRAWN = 0.85  # of the length of an outline, which rules may cross


def has_thin_walls(image: Image.Image, grid: Grid, box: Box, walls: Mask) -> bool:
    """Whether lines part some like blocks but not others. Then the blocks are rooms, and the lines their walls."""
    return any(FEW_LINES < share < 1 - FEW_LINES for share in ruled_shares(image, grid, box, walls))


def is_ruled(image: Image.Image, grid: Grid, box: Box, walls: Mask) -> bool:
    return any(share >= 1 - FEW_LINES for share in ruled_shares(image, grid, box, walls))


def ruled_shares(image: Image.Image, grid: Grid, box: Box, walls: Mask) -> list[float]:
    """Of the neighbours among the walls, and among the floor, the share that have a line between them."""
    if grid.pitch < FEW_PIXELS:
        return []
    pixels, (rows, columns) = np.asarray(image), box
    level = lines_between(pixels, grid.rows, grid.columns)[rows.start : rows.stop - 1, columns]
    upright = lines_between(pixels.swapaxes(0, 1), grid.columns, grid.rows)[columns.start : columns.stop - 1, rows]

    def share_among(blocks: Mask) -> float:
        parted = np.concatenate([level[blocks[1:] & blocks[:-1]], upright[blocks.T[1:] & blocks.T[:-1]]])
        return float(parted.mean()) if parted.size else 0

    return [share_among(walls), share_among(~walls)]


def lines_between(pixels: Levels, rows: Axis, columns: Axis) -> Mask:
    """Whether each block is parted from the next below by a line that is unlike both."""
    xs = np.array([places(columns, share) for share in OFF_MIDDLE])

    def colours(ys: Ints) -> Ints:
        return np.asarray(pixels[ys.clip(0, len(pixels) - 1)[:, None, None], xs], np.int16)

    above, below = colours(places(rows, OFF_MIDDLE[1])[:-1]), colours(places(rows, OFF_MIDDLE[0])[1:])
    least, most = np.minimum(above, below) - 2 * SAME, np.maximum(above, below) + 2 * SAME
    across = [colours(rows.cuts[1:-1] + step) for step in range(-REACH, REACH)]
    stands_out = np.any([((colour < least) | (colour > most)).any(axis=-1) for colour in across], axis=0)
    return np.asarray(stands_out.all(axis=1))


def outline_along(pixels: Levels, axis: Axis, span: slice, field: slice, *, ruled: bool) -> list[int]:
    """How many rows lie between each end of the span and an outline, or the last of the rules. -1 if there is none."""

    def is_drawn(line: int) -> bool:
        strip = pixels[max(axis.cuts[line] - REACH, 0) : axis.cuts[line] + REACH]
        return bool(strip.size and (np.ptp(strip, axis=0).max(axis=1) > FAINTEST).mean() > DRAWN)

    def count(lines: range) -> int:
        if ruled:
            return len(list(takewhile(is_drawn, lines[1:])))
        return next((at for at, line in enumerate(lines) if is_drawn(line)), -1)

    return [count(range(span.start, field.start - 1, -1)), count(range(span.stop, field.stop + 1))]
