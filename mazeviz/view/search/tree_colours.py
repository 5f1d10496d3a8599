"""The colour of the tree at any scale. A branch that still leads to the frontier is bright; a dead end fades."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Floats, Ints
from mazeviz.model.moment import Phase
from mazeviz.model.tracks.search import SearchTrack
from mazeviz.view.graphics.colour import Pixels, blend, mix, ramp
from mazeviz.view.graphics.theme import Theme
from mazeviz.view.layers.board_context import BoardContext

HUES = 129
DIMMING_LEVELS = 4  # each repaints the whole maze, and all pass in a moment
RETURN_LEVELS = 12  # the same, for the slower way back
SOLVED_DIMMING = 0.22  # of the walls behind a finished route, so that it still stands out


class BranchStyle(NamedTuple):
    """Arrays, with an entry for each square."""

    colour: Pixels
    strength: Floats  # how much of that colour shows against the floor
    weight: Floats  # 0 for the tip of a twig, up to 1 for the trunk
    life: Floats  # 1 while the square leads to the frontier, then fading to 0


@lru_cache(4)
def hues_of(theme: Theme) -> Pixels:
    return mix(theme.tree_near, theme.tree_far, np.linspace(0, 1, HUES))


class TreeColours:
    """The search at one moment. Times are in steps."""

    def __init__(self, context: BoardContext, search: SearchTrack) -> None:
        scene, scale, self.theme = context.scene, context.camera.scale, context.canvas.theme
        self.now = search.steps if scene.moment.phase == Phase.TRACE else min(context.now, search.steps)
        self.span = max(self.now, search.min_steps)  # the time over which hues and weights are spread
        self.fade_time = max(self.span / 25, 2.5)  # of a branch that has become a dead end
        self.settled = settled(context, search)
        self.sunk = sunk(context)
        self.maze_dimming = maze_dimming(context, search)
        crowded = scene.all_routes or (search.solution and search.solution.legs)
        self.brightness = 1 - self.settled * (0.55 if crowded or scene.board.user_search else 0.12)
        # A thin line needs more strength to be seen than a whole square does.
        self.min_strength = 0.07 + 0.14 * ramp(scale, 1, 4) + 0.26 * ramp(scale, 6, 14)

    def hue(self, joined: Floats) -> Pixels:
        return hues_of(self.theme).take((joined * ((HUES - 1) / self.span)).astype(np.intp), mode="clip")

    def dead_style(self, joined: Ints | Floats, until: Ints | Floats) -> BranchStyle:
        """As if each branch were a dead end already."""
        joined, until = joined.astype(np.float32), until.astype(np.float32)
        weight = np.sqrt(np.maximum(np.minimum(until, np.float32(self.now)) - joined, 0) / np.float32(self.span))
        strength = self.min_strength + (1 - self.min_strength) * np.minimum(1.5 * weight, 0.92)
        return BranchStyle(self.hue(joined), strength * self.brightness, weight, np.zeros_like(weight))

    def style(self, joined: Ints | Floats, until: Ints | Floats) -> BranchStyle:
        dead = self.dead_style(joined, until)
        if self.settled == 1:
            return dead
        time_left = until.astype(np.float32) - np.float32(self.now)
        life = (1 + time_left / np.float32(self.fade_time)).clip(0, 1) * np.float32(1 - self.settled)
        glow = life * life
        strength = dead.strength + (self.brightness - dead.strength) * glow * np.minimum(0.7 + dead.weight, 1)
        colour = mix(dead.colour, self.theme.frontier, glow * np.minimum(dead.weight, 0.85))
        return BranchStyle(colour, strength, dead.weight, life)


def settled(context: BoardContext, search: SearchTrack) -> float:
    """From 0 to 1: once there is a route to look at, or none to be had, no branch is bright any more."""
    scene = context.scene
    if scene.all_routes or (scene.board.fault and scene.has_finished):
        return 1
    if scene.moment.phase == Phase.TRACE:
        return ramp(context.now / max(scene.track.length, 1), 0, 0.3)
    no_route = search.solution and search.solution.length is None
    return ramp(context.now, search.steps, search.steps + 1) if no_route else 0


def sunk(context: BoardContext) -> float:
    """From 0 to 1: as the route is traced, the tree sinks to a faint trace. It stays wherever it is the subject."""
    scene, board = context.scene, context.scene.board
    is_studied = scene.all_routes or scene.overlays.code_panel or scene.overlays.no_visited_set or board.is_racing
    has_no_colours = board.chapter.is_blank or context.style.first_dimming
    if scene.moment.phase != Phase.TRACE or is_studied or has_no_colours or board.user_search:
        return 0
    return ramp(context.now / max(scene.track.length, 1), 0.72, 1)


def in_levels(share: float) -> float:
    return round(RETURN_LEVELS * share) / RETURN_LEVELS


def maze_dimming(context: BoardContext, search: SearchTrack) -> float:
    """From 0 to 1: as the search sets off, the maze gives up its colours. It gets them back as the tree sinks."""
    board = context.scene.board
    most = 0.6 if board.comparison and not board.is_racing and context.near else 1  # the walls are what is compared
    if context.scene.moment.phase == Phase.TRACE:
        return most + (SOLVED_DIMMING - most) * in_levels(sunk(context))
    duration = max(search.steps / 30 if search.ended else search.min_steps / 16, 1)
    level = round(DIMMING_LEVELS * ramp(context.now, 0, duration))
    return most * max(level / DIMMING_LEVELS, context.style.first_dimming)


def explored_colour(context: BoardContext, *, under_numbers: bool = False) -> int:
    """Under numbers, it has to stay quiet even in a race."""
    theme = context.canvas.theme
    if under_numbers:
        return theme.explored
    if context.scene.board.is_racing:
        return theme.race_explored
    return blend(theme.search_floor, theme.explored, 0.5)
