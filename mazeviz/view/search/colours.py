"""The colour of a square of the tree, at any scale: living branches burn, and dead ones fade by their weight."""

from functools import lru_cache
from typing import NamedTuple
import numpy as np
from mazeviz.engine.arrays import Floats, Ints
from mazeviz.model.moment import Phase
from mazeviz.model.tracks.search import SearchTrack
from mazeviz.view.board_context import BoardContext
from mazeviz.view.colour import Pixels, blend, ease, mix, ramp, sheer
from mazeviz.view.theme import Theme
from mazeviz.view.viewport import SHADES

HUES = 129
SMALL = 100  # squares a side


class Burn(NamedTuple):
    colour: Pixels
    strength: Floats  # how much of that colour shows against the floor
    heft: Floats  # 0 for the tip of a twig, up to 1 for the trunk
    life: Floats  # 1 while it leads to the frontier, then fading to 0


@lru_cache(16)
def bare_ground(theme: Theme, scale: float) -> Pixels:
    """By shade: the maze under a search. The finer its walls are, the further they step back."""
    wall = blend(theme.fine_wall, theme.search_wall, round(ramp(scale, 5, 16), 2))
    shares = np.linspace(0, 1, SHADES)
    if scale < 1:  # a block that has yet to be reached knows no shade, so all with any floor look alike
        shares[:-1] = 1 / 3
    return mix(theme.search_floor, wall, shares)


class TreeColours:
    """The search at one moment."""

    def __init__(self, context: BoardContext, search: SearchTrack) -> None:
        theme, scene, scale = context.canvas.theme, context.scene, context.camera.scale
        if (
            max(context.camera.size) < SMALL and context.near and not scene.board.chapter.plane
        ):  # in a small maze the walls matter, even on a small board
            scale = max(scale, 13)
        self.theme = theme
        tracing = scene.moment.phase == Phase.TRACE
        self.now = min(search.steps if tracing else context.now, search.steps)
        self.span = max(self.now, search.opening)
        self.cooling = max(self.span / 25, 2.5)
        # Once there is a route to look at, or none to be had, the fire goes out.
        traced = context.now / max(scene.board.tracks[Phase.TRACE].length, 1)
        self.quiet = ramp(traced, 0, 0.3) if tracing else ramp(context.now, search.steps, search.steps + 1)
        self.quiet = 1 if scene.all_routes else self.quiet
        crowded = scene.all_routes or (search.solution and search.solution.legs)
        self.dimmed = self.quiet * (0.55 if crowded else 0.12)
        self.faintest = (
            0.07 + 0.14 * ramp(scale, 1, 4) + 0.36 * ramp(scale, 6, 14)
        )  # a line needs more than a whole square
        self.stepped_back = (
            1 if tracing else ramp(context.now, 0, max(search.steps / 30 if search.ended else search.opening / 16, 1))
        )
        if scene.board.chapter.plane:  # it has stepped back already
            self.stepped_back = 1
        self.floor, self.bare = theme.search_floor, bare_ground(theme, scale)
        self.cover = self.stepped_back  # how much of the colonies is hidden
        self.hues = mix(theme.tree_near, theme.tree_far, np.linspace(0, 1, HUES))

    def ground_wash(self) -> Pixels:
        """By shade."""
        return sheer(self.bare, self.cover)

    def burn(self, joined: Ints | Floats, until: Ints | Floats, *, living: bool = True) -> Burn:
        """Without `living`, as if each branch had died already."""
        now = np.float32(self.now)
        joined, until = joined.astype(np.float32), until.astype(np.float32)
        heft = np.sqrt(np.maximum(np.minimum(until, now) - joined, 0) / np.float32(self.span))
        life = (1 + (until - now) / np.float32(self.cooling)).clip(0, 1) * np.float32((1 - self.quiet) * living)
        dead = self.faintest + (1 - self.faintest) * np.minimum(1.5 * heft, 0.92)
        strength = (dead + (1 - dead) * life * life * np.minimum(0.7 + heft, 1)) * (1 - self.dimmed)
        hues = self.hues.take((joined * ((HUES - 1) / self.span)).astype(np.intp), mode="clip")
        return Burn(mix(hues, self.theme.frontier, life * life * np.minimum(heft, 0.85)), strength, heft, life)

    def tint(self, burn: Burn, shown: Floats | float = 1.0) -> Pixels:
        """For whole squares."""
        strength = burn.strength * shown
        return sheer(mix(self.floor, burn.colour, strength), self.cover + (1 - self.cover) * shown)

    def front(self, joined: Floats, band: float) -> tuple[Floats, Floats]:
        """How far squares have appeared, and how much they still shine as the frontier, which is `band` steps deep."""
        age = (self.now - joined) / band
        return ease(age + 1), (1 - ease(age / 2)) * (1 - self.quiet)
