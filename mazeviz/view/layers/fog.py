"""Fog: the unknown is hidden, ground that has been seen is dim, and a lantern lights the ground round the walker."""

from dataclasses import dataclass, replace

import numpy as np

from mazeviz.engine.arrays import Floats, Mask
from mazeviz.view.graphics.canvas import Point
from mazeviz.view.graphics.colour import Pixels, ease, with_alpha
from mazeviz.view.layers.board_context import BoardContext
from mazeviz.view.layers.painter import SquareStyles
from mazeviz.view.layers.viewport import PixelViewport

LANTERN_REACH = 9.5  # squares
WALL_DIMMING, LANTERN_WARMTH = 0.52, 0.4


@dataclass(frozen=True, eq=False)
class Fog:
    seen: Mask  # [y, x]
    walker: Point  # in squares

    def over_squares(self, context: BoardContext, squares: SquareStyles) -> SquareStyles:
        theme, viewport = context.canvas.theme, context.viewport
        x, y = (viewport.xs - self.walker[0]).astype(np.float32), (viewport.ys - self.walker[1]).astype(np.float32)
        light = ease(1 - np.hypot(x, y[:, None]) / LANTERN_REACH)
        clarity = self.clarity(context)
        seen = squares.tinted(floor=with_alpha(theme.seen, 0.5 * np.ones_like(light)))
        lit = seen.tinted(
            floor=with_alpha(theme.lantern, LANTERN_WARMTH * light**1.4),
            ink=with_alpha(theme.seen, WALL_DIMMING * (1 - ease(1.6 * light))),
        )
        veil = with_alpha(theme.unknown, 1 - clarity)
        return replace(lit.tinted(veil, veil), softness=1, costs=squares.costs * (clarity > 0.8))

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
