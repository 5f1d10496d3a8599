"""The wash of growth: untouched cells hidden, superposed ones violet, and fresh ones aglow.

A square's entry in the table is the step that touched its cell, and its kind. Time changes only the table.
"""

import numpy as np

from mazeviz.engine.arrays import Floats, Ints, Mask, Sets
from mazeviz.engine.tiles import AVERAGE
from mazeviz.view.colour import Pixels, ease, mix, sheer
from mazeviz.view.theme import Theme
from mazeviz.view.viewport import DotSheet, Viewport

LEVELS = 7  # of how many of a superposed cell's tiles make a square wall
FLOOR, WALL, BLOCK = 0, LEVELS, 2 * LEVELS  # the kinds of square: a floor or a wall of each level, or a whole block
KINDS = BLOCK + 1
LEVEL = np.rint(AVERAGE * (LEVELS - 1)).astype(np.uint8).reshape(-1)  # [set, row in the cell, column in the cell]
VIOLET = np.append(np.tile(np.linspace(0, 1, LEVELS), 2), 1)  # by kind


def kinds_on(viewport: Viewport, walls: Mask, sets: Sets, inset: int = 1) -> Ints | int:
    if viewport.side > 1:
        return BLOCK
    kinds: Ints = viewport.sample(walls) * np.uint8(WALL)
    if isinstance(viewport, DotSheet):  # too small to show which squares are likely walls
        return kinds + np.uint8(LEVELS - 2)
    corners = (2 * ((viewport.ys - inset) % 2)[:, None] + (viewport.xs - inset) % 2).astype(np.uint16)
    kinds += LEVEL.take(viewport.sample(sets, 2, inset) * np.uint16(4) + corners)
    return kinds


def wash_rows(theme: Theme, touched: Floats, settled: Floats, heat: Floats, sparked: Mask, far: float) -> Pixels:
    """A row for each of some steps, from how far its cells have been touched and settled, and how hot they are.

    From `far` the front is thin, so its floor glows too.
    """
    touched, settled, heat, sparked = touched[:, None], settled[:, None], heat[:, None], sparked[:, None]
    violet = mix(theme.maybe_floor, theme.maybe_wall, VIOLET)
    before = mix(theme.untouched, violet, touched * ~sparked)
    glow = mix(theme.ember, np.where(sparked, theme.spark, theme.collapsed), ease(2.2 * heat - 0.7))
    glowing = settled * ease(1.5 * heat) * np.repeat([0.4 * far, 1, 0.9], [LEVELS, LEVELS, 1])
    opacity = 1 - settled + glowing
    return sheer(mix(before, glow, glowing / np.maximum(opacity, 1e-6)), opacity)


def heat_at(age: Floats, cooling: float) -> Floats:
    return 1 - ease(1.5 * age / cooling - 0.5)
