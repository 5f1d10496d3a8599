"""Fog: the unknown is hidden, ground that has been seen is dim, and the walker's lantern and flares light it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from mazeviz.engine.arrays import Floats, Mask, Position
from mazeviz.model.flare import AFTERGLOW, Flare
from mazeviz.view.graphics.canvas import Point
from mazeviz.view.graphics.colour import Pixels, blend, ease, mix, with_alpha
from mazeviz.view.graphics.pixels import least_nearby
from mazeviz.view.graphics.theme import Theme
from mazeviz.view.layers.board_context import BoardContext
from mazeviz.view.layers.painter import SquareStyles
from mazeviz.view.layers.terrain import cost_tints
from mazeviz.view.layers.viewport import PixelViewport
from mazeviz.view.layers.walls import length

LANTERN_REACH, LEVELS = 8.5, 256  # squares; and the steps of brightness from there to the walker
SEEN_FLOOR, WALL_DIMMING = 0.5, 0.55  # how far the map behind the walker takes the colour `seen`
FULL_COLOUR = 0.25  # the light in which a wall has its own colour. In more, it glows.
FLARE_TINT, COST_TINT = 0.7, 0.7


@lru_cache(4)
def lantern_tints(theme: Theme) -> tuple[Pixels, Pixels]:
    """For the floor and for the walls, by level of light.

    A warm colour turns brown as it fades into the dark, so the light is warm only where it is bright.
    """
    light = np.linspace(0, 1, LEVELS)
    floor = mix(mix(theme.seen, theme.lantern_edge, ease(2 * light)), theme.lantern, light**3)
    dimming, glow = WALL_DIMMING * (1 - ease(light / FULL_COLOUR)), ease((light - FULL_COLOUR) / 0.5)
    walls = np.where(dimming > glow, with_alpha(theme.seen, dimming), with_alpha(theme.lantern_wall, glow))
    return with_alpha(floor, SEEN_FLOOR + (1 - SEEN_FLOOR) * ease(1.5 * light)), walls


def at_levels(tints: Pixels, light: Floats) -> Pixels:
    return tints.take((light * (LEVELS - 1)).astype(np.intp))


def flare_colour(theme: Theme) -> int:
    return blend(theme.floor, theme.flare, FLARE_TINT)


@dataclass(frozen=True, eq=False)
class Fog:
    seen: Mask  # [y, x]
    walker: Point  # in squares
    flares: Sequence[Flare] = ()
    corner: Position = (0, 0)  # of the viewport's maze, on the plane that the flares are on

    def over_squares(self, context: BoardContext, squares: SquareStyles) -> SquareStyles:
        theme, viewport = context.canvas.theme, context.viewport
        x, y = (viewport.xs - self.walker[0]).astype(np.float32), (viewport.ys - self.walker[1]).astype(np.float32)
        light = (1 - length(x, y[:, None]) / LANTERN_REACH).clip(0)
        from_flares = self.flare_tint(context, light)
        wall_light = light
        if from_flares is not None:
            is_beside_flare = ~least_nearby(from_flares == 0)
            wall_light = np.maximum(light, is_beside_flare * np.float32(FULL_COLOUR))
        on_floor, on_walls = lantern_tints(theme)
        lit = squares.tinted(at_levels(on_floor, light), at_levels(on_walls, wall_light)).tinted(floor=from_flares)
        if squares.patterns:  # those tints have covered the colours of mud and water
            lit = lit.tinted(floor=cost_tints(theme, COST_TINT).take(squares.costs))
        clarity = self.clarity(context)
        veil = with_alpha(theme.unknown, 1 - clarity)
        return replace(lit.tinted(veil, veil), softness=1, costs=squares.costs * (clarity > 0.8))

    def flare_tint(self, context: BoardContext, light: Floats) -> Pixels | None:
        """For the floor. A wave is bright at its front, and leaves a colour that the lantern's `light` outshines."""
        if not self.flares:
            return None
        theme, crop = context.canvas.theme, context.viewport.crop
        xs, ys = (np.concatenate([flare.squares for flare in self.flares]) - self.corner - crop.topleft).T
        ages = np.concatenate([flare.front - flare.steps for flare in self.flares])
        shown = (ages > 0) & (xs >= 0) & (xs < crop.w) & (ys >= 0) & (ys < crop.h)
        xs, ys, ages = xs[shown], ys[shown], ages[shown]
        heat = ease((AFTERGLOW - ages) / (AFTERGLOW - 1))
        strength = ease(ages) * np.maximum(heat, FLARE_TINT * (1 - ease(2 * light[ys, xs])))
        tint = np.zeros(light.shape, np.uint32)
        tint[ys, xs] = with_alpha(mix(theme.flare, theme.flare_front, heat), strength)
        return tint

    def veil(self, context: BoardContext) -> Pixels:
        """The tint that hides the unknown from afar."""
        theme, viewport = context.canvas.theme, context.viewport
        if isinstance(viewport, PixelViewport):  # too far for a soft edge to show
            return np.where(viewport.sample(self.seen), np.uint32(0), with_alpha(theme.unknown, 1))
        return with_alpha(theme.unknown, 1 - self.clarity(context))

    def clarity(self, context: BoardContext) -> Floats:
        """From 0 to 1 for each square in view. The soft edge lies inside the seen ground, so it gives nothing away."""
        seen = context.viewport.sample(self.seen)
        nearby = np.pad(seen.astype(np.uint8), 2, "edge")
        for _ in range(2):  # each pass weighs five squares along one axis, by 1, 2, 2, 2, 1
            nearby = (nearby[:-4] + 2 * (nearby[1:-3] + nearby[2:-2] + nearby[3:-1]) + nearby[4:]).T
        return ease(np.linspace(-1, 1, 65, dtype=np.float32)).take(nearby * seen)
