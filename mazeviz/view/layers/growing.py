"""What all growth rules draw alike: dots and glowing walls, as tints over the finished maze."""

from dataclasses import replace
from math import ceil
from typing import NamedTuple

from mazeviz.engine.arrays import Floats, Ints
from mazeviz.view.graphics.colour import Pixels, blend, ease, mix
from mazeviz.view.graphics.pixels import blurred, tinted
from mazeviz.view.graphics.theme import Theme
from mazeviz.view.layers.board_context import BoardContext
from mazeviz.view.layers.painter import BLENDS_FROM, SquareStyles


class NearPalette(NamedTuple):
    """For the view close up, as [stage, kind] of a square. `floor` and `ink` are tints over the finished maze."""

    solidity: Ints
    dots: Ints
    floor: Pixels
    ink: Pixels

    def of_stages(self, stages: Ints) -> "NearPalette":
        return NearPalette(self.solidity[stages], self.dots[stages], self.floor[stages], self.ink[stages])


def border_colour(theme: Theme) -> int:
    """The outer wall's, until growth reaches it."""
    return blend(theme.chip, theme.quiet, 0.12)


def glow_of(theme: Theme, hot: int, heat: Floats) -> Pixels:
    """A glow pales as it cools. Straight from orange to blue, it would pass through brown."""
    return mix(theme.heart, hot, ease(2.2 * heat - 0.9))


def growing(context: BoardContext, finished: SquareStyles, palette: NearPalette, entries: Ints) -> SquareStyles:
    """The squares of the finished maze, as they are at the stages of these entries."""
    floor = tinted(finished.floor, palette.floor.take(entries, mode="clip"))
    return replace(
        finished,
        solidity=palette.solidity.take(entries, mode="clip"),
        dots=palette.dots.take(entries, mode="clip"),
        floor=blurred(floor) if ceil(context.paint_scale) >= BLENDS_FROM else floor,
        ink=tinted(finished.ink, palette.ink.take(entries, mode="clip")),
        softness=1,
    )
