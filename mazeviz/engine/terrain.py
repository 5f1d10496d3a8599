"""Patches of mud and water, by the seed. All in whole numbers, so that they are the same on every machine."""

from math import isqrt

import numpy as np

from mazeviz.engine.arrays import Ints
from mazeviz.engine.chance import draw
from mazeviz.engine.maze import Costs, check_size

PLAIN, MUD, WATER = 1, 3, 9  # what a step onto each costs
WATER_PERCENT, MUD_PERCENT = 14, 22  # of the squares
LEVELS = 1024  # of one octave of noise


def terrain(seed: int, size: tuple[int, int]) -> Costs:
    """Costs for a maze of this width and height in squares: water in the hollows of a landscape, and mud round it.

    >>> np.unique(terrain(7, (12, 8))).tolist()
    [1, 3, 9]
    """
    check_size(*size)
    period = 2 + 3 * isqrt(max(size)) // 2  # a larger maze has both larger patches and more of them
    heights = 3 * value_noise(seed, "terrain", size, period) + value_noise(seed, "shore", size, period // 3 + 1)
    percent_below = (np.bincount(heights.ravel()).cumsum() * 100) // heights.size
    bands = [percent_below < WATER_PERCENT, percent_below < WATER_PERCENT + MUD_PERCENT]
    costs: Costs = np.select(bands, [WATER, MUD], PLAIN).astype(np.uint8).take(heights)
    return costs


def value_noise(seed: int, purpose: str, size: tuple[int, int], period: int) -> Ints:
    """A random height below `LEVELS` every `period` squares, and smooth slopes between, as [y, x]."""
    columns, rows = (np.arange(side // period + 2) for side in size)
    corners = (draw(seed, purpose, columns[None], rows[:, None]) % LEVELS).astype(np.int32)
    return interpolated(interpolated(corners.T, size[0], period).T, size[1], period)


def interpolated(rows: Ints, count: int, period: int) -> Ints:
    """`count` rows that pass through the given ones, `period` apart, along the smoothstep curve."""
    before, along = np.divmod(np.arange(count), period)
    weight = (LEVELS * along**2 * (3 * period - 2 * along) // period**3).astype(np.int32)[:, None]
    between: Ints = (rows[before] * (LEVELS - weight) + rows[before + 1] * weight) // LEVELS
    return between
