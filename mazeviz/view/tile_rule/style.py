"""What a growing square looks like, in a finite maze and on the endless plane.

Its chance of being wall is a dot. In a collapse the dot vanishes, or swells and fuses with the walls beside it, glows,
and cools to its colony's hue.

A square's look depends only on its cell's stage, and on its own kind. So the viewport is an indexed image, in which an
entry is stage × KINDS + kind, and time changes only the palette.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Floats, Ints, Mask, Sets
from mazeviz.engine.weights import Weights, wall_chances
from mazeviz.view.graphics.canvas import disc, faded
from mazeviz.view.graphics.colour import Pixels, blend, ease, mix, ramp, with_alpha
from mazeviz.view.graphics.theme import Theme
from mazeviz.view.layers.board_context import BoardContext
from mazeviz.view.layers.ground import HALO
from mazeviz.view.layers.growing import NearPalette, border_colour, glow_of
from mazeviz.view.layers.viewport import STROKES_FROM, PixelViewport, Viewport
from mazeviz.view.layers.walls import FULL_DOT, POST, SOLID

LEVELS = 13  # of a square's chance of being wall, in twelfths
# The kinds: a floor of each level, a wall of each level, a whole block from afar, the outer wall, and beyond it.
FLOOR, WALL = 0, LEVELS
BLOCK, BORDER, OUTSIDE, KINDS = range(2 * LEVELS, 2 * LEVELS + 4)
KIND = np.arange(KINDS)
CHANCE = np.append(np.tile(np.linspace(0, 1, LEVELS), 2), [1, 0, 0])
IS_WALL = (KIND >= WALL) & (KIND < BORDER)
PINPRICK = 0.13  # the dot on an untouched square, as a share of a wall's width


class Stages(NamedTuple):
    """Arrays with an entry for each stage. The first three go from 0 to 1."""

    touched: Floats  # how far the step is that gave the cell its set of tiles
    settled: Floats  # how far its collapse is
    heat: Floats
    sparked: Mask

    def by_kind(self) -> tuple[Floats, Floats, Floats]:
        """How far the chances show, how far the collapse is, and the heat, as columns."""
        return ease(self.touched * ~self.sparked)[:, None], self.settled.clip(0, 1)[:, None], self.heat[:, None]


def heat_at(age: Floats, cooling: float) -> Floats:
    """`age` is the steps since a collapse ended, and `cooling` the steps that its glow lasts."""
    return 1 - ease(1.5 * age / cooling - 0.5)


@lru_cache(16)
def chance_levels(weights: Weights) -> Ints:
    """Flat, from [row of weights, set, y, x]. Rounding never makes a square look certain when it is not."""
    chances = wall_chances(weights)
    levels = np.rint(chances * (LEVELS - 1))
    uncertain = (chances > 1e-9) & (chances < 1 - 1e-9)
    return np.where(uncertain, levels.clip(1, LEVELS - 2), levels).astype(np.uint8).ravel()


def kinds_of(viewport: Viewport, walls: Mask, sets: Sets, weights: Weights, weight_rows: Ints) -> Ints:
    """The kind of each entry of the viewport, but for the outer wall."""
    if viewport.side > 1:
        return np.full((viewport.ys.size, viewport.xs.size), BLOCK, np.uint8)
    kinds: Ints = viewport.sample(walls) * np.uint8(WALL)
    if isinstance(viewport, PixelViewport):  # too small to show which squares are likely walls
        return kinds + np.uint8(LEVELS - 3)
    ys, xs = ((squares - viewport.border).astype(np.uint16) % 2 for squares in (viewport.ys, viewport.xs))
    cells = viewport.sample_cells(weight_rows) * np.uint16(256) + viewport.sample_cells(sets)
    kinds += chance_levels(weights).take(4 * cells + 2 * ys[:, None] + xs)
    return kinds


def near_palette(theme: Theme, stages: Stages, scale: float) -> NearPalette:
    shown, settled, heat = stages.by_kind()
    swollen, fused = ease(settled / 0.55), ease((settled - 0.5) / 0.5)
    small = 1 - ramp(scale, STROKES_FROM, 10)  # small dots need help from the floor to be seen

    likely = np.where(CHANCE > 0, 0.2 + 0.8 * CHANCE, 0)
    waiting = PINPRICK * (1 - small) * (1 - shown) + likely * shown
    fusing = IS_WALL & (settled >= 0.5)
    dots = (waiting * (1 - swollen) + IS_WALL * swollen) * ~fusing * (KIND < BLOCK)
    solidity = np.where(KIND == BORDER, SOLID, fusing * np.rint(POST + (SOLID - POST) * fused))

    glow = glow_of(theme, blend(theme.ember, theme.collapsed, round(0.8 * small, 1)), heat)
    lit = np.where(IS_WALL, swollen, fused)  # a dot that vanishes stays violet
    dot_ink = mix(blend(theme.chip, theme.quiet, 0.5), theme.maybe_wall, ease(2 * shown))
    ink = fade_to_glow(dot_ink, glow, lit, ease(1.5 * heat))
    ink[:, BORDER] = with_alpha(border_colour(theme), 1 - ease(settled[:, 0]))

    haze = mix(theme.untouched, theme.maybe_floor, 0.6 + 0.4 * ease(2 * CHANCE))
    haze = mix(haze, theme.maybe_wall, (0.08 + 0.4 * small) * CHANCE)
    before = mix(theme.untouched, haze, shown)
    halo = IS_WALL * HALO * heat**2
    floor = fade_to_glow(before, theme.halo, ease(settled), halo)
    return NearPalette(solidity.astype(np.uint8), np.rint(FULL_DOT * dots).astype(np.uint8), floor, ink)


def far_palette(theme: Theme, stages: Stages, scale: float) -> Pixels:
    """Tints, as [stage, kind]. The further out, the thinner the front of growth is, so its floor glows too."""
    shown, settled, heat = stages.by_kind()
    violet = CHANCE * (1 - 0.35 * ramp(scale, 1.5, STROKES_FROM))  # it wanes on the way to the dots
    before = mix(theme.untouched, mix(theme.maybe_floor, theme.maybe_wall, violet), shown)
    glow = glow_of(theme, theme.collapsed, heat)
    strength = np.where(IS_WALL, 0.95, 0.4 * (1 - ramp(scale, 1.5, 5))) * ease(1.5 * heat)
    palette = fade_to_glow(before, glow, ease(settled), strength)
    palette[:, BORDER] = with_alpha(border_colour(theme), 1 - ease(settled[:, 0]))
    palette[:, OUTSIDE] = 0
    return palette


def fade_to_glow(before: Pixels | int, glow: Pixels | int, share: Floats, strength: Floats) -> Pixels:
    """A tint that goes from opaque `before` to a `glow` of this strength, as `share` goes from 0 to 1."""
    opacity = 1 - share + share * strength
    return with_alpha(mix(before, glow, share * strength / np.maximum(opacity, 1e-6)), opacity)


def draw_spark_rings(context: BoardContext, middles: Floats, age: float, strength: float = 1) -> None:
    """A ring spreads from each spark, as its `age` goes from 0 to 1. `middles` are rows of x, y in squares."""
    canvas, camera = context.canvas, context.camera
    if (middles := middles[context.in_view(middles)]).size:
        diameter = min(max(2 * camera.scale, canvas.px(9)), canvas.px(60)) * (2.2 - 1.5 * (1 - age) ** 2)
        ring = disc(2 * round(diameter / 2), canvas.theme.collapsed, canvas.px(2))
        ring = faded(ring, strength * ramp(age, 0, 0.125) * (1 - ramp(age, 0, 1)) ** 2)
        canvas.stamp_all(ring, camera.centres(middles))
