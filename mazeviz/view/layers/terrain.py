"""What a square's cost looks like: mud has pebbles, water has a wave, and anything dearer is hatched rock."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from mazeviz.engine.maze import MAX_COST, Costs
from mazeviz.engine.terrain import MUD, WATER
from mazeviz.view.graphics.canvas import oversized, shrunk
from mazeviz.view.graphics.colour import Pixels, blend, rgb, with_alpha
from mazeviz.view.graphics.render_cache import Same
from mazeviz.view.graphics.theme import Theme
from mazeviz.view.widgets.column import Column

MAX_MUD, MAX_WATER = 5, 9  # costs
PATTERNS_FROM = 10  # pixels a square
# By cost. Each kind deepens as it gets dearer, and none is opaque, so that a search shows through.
OPACITY = np.interp(
    np.arange(MAX_COST + 1),
    [1, 2, 3, MAX_MUD, MAX_MUD + 1, MAX_WATER, MAX_WATER + 1, 40, MAX_COST],
    [0, 0.42, 0.6, 0.8, 0.45, 0.7, 0.55, 0.72, 0.85],
)


def cost_colour(cost: int, theme: Theme) -> int:
    return theme.mud if cost <= MAX_MUD else theme.water if cost <= MAX_WATER else theme.rock


@lru_cache(8)
def cost_tints(theme: Theme, strength: float) -> Pixels:
    """The tint that lies on the floor, by cost."""
    return with_alpha([cost_colour(cost, theme) for cost in range(MAX_COST + 1)], OPACITY * strength)


@lru_cache(512)
def cost_pattern(cost: int, side: int, theme: Theme, strength: float = 1) -> Surface:
    """The pattern on one square. It keeps to the bottom, since a number may stand in the middle."""
    colour = blend(cost_colour(cost, theme), theme.text, 0.42)
    large = oversized((side, side), colour)
    ink, size = (*rgb(colour), round(255 * strength)), large.width
    line, y = max(0.03 * size, 2), 0.82 * size
    if cost <= MAX_MUD:  # as many pebbles as it costs
        for pebble in range(cost):
            pygame.draw.circle(large, ink, (size * (0.5 + 0.17 * (pebble - (cost - 1) / 2)), y), 1.5 * line)
    elif cost <= MAX_WATER:
        for x in np.linspace(0.16, 0.84, 60).tolist():
            pygame.draw.circle(large, ink, (size * x, y + 0.05 * size * np.sin(6 * np.pi * x)), 0.75 * line)
    else:
        for x in 0.16, 0.34, 0.52, 0.7:
            foot, head = (size * x, y + 0.08 * size), (size * (x + 0.14), y - 0.08 * size)
            pygame.draw.line(large, ink, foot, head, round(2 * line))
    return shrunk(large)


def draw_cost_legend(column: Column, costs: Costs | None) -> None:
    """The commonest costs above 1."""
    if costs is None:
        return
    counts = column.canvas.cache.get("cost counts", Same(costs), lambda: np.bincount(costs.ravel()))
    commonest = sorted(np.flatnonzero(counts).tolist(), key=lambda cost: -counts[cost])
    for cost in sorted([cost for cost in commonest if cost > 1][:5]):
        name = {MUD: "Mud", WATER: "Water"}.get(cost, "Each step")
        column.legend_row("floor", cost_colour(cost, column.canvas.theme), f"{name} costs {cost}")
