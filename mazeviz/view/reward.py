"""The moment of arrival: a light runs down the route, and the goal rings."""

import numpy as np
import pygame

from mazeviz.engine.arrays import Ints
from mazeviz.view.board_context import BoardContext
from mazeviz.view.canvas import Canvas, Point, disc, faded
from mazeviz.view.colour import blend, ramp, rgb
from mazeviz.view.paths import draw_path

PULSE_SECONDS, BURST_SECONDS = 0.7, 1.1
REWARD_SECONDS = PULSE_SECONDS + BURST_SECONDS
MOTES = 18


def draw_pulse(context: BoardContext, route: Ints) -> None:
    theme, since = context.canvas.theme, context.scene.since_arrival
    if since >= REWARD_SECONDS or context.is_map:
        return
    head = round((len(route) - 1) * 1.2 * ramp(since, -0.2, PULSE_SECONDS + 0.2))
    for heat, tail in (0.35, 0.2), (0.7, 0.12), (1.0, 0.06):
        if len(part := route[max(head - int(tail * len(route)) - 1, 0) : head + 1]) > 1:
            draw_path(context, part, blend(theme.route, theme.frontier, heat), share=0.42 + 0.2 * heat)
    draw_burst(context.canvas, context.camera.centre(route[0]), since / BURST_SECONDS, theme.accent, 0.6)
    draw_burst(context.canvas, context.camera.centre(route[-1]), (since - PULSE_SECONDS) / BURST_SECONDS, theme.route)


def draw_burst(canvas: Canvas, centre: Point, share: float, colour: int, size: float = 1) -> None:
    """A ring and motes fly out and fade, as `share` goes from 0 to 1. Near an edge they drift in, to stay whole."""
    room = canvas.surface.get_clip()
    if not 0 < share < 1 or not room.collidepoint(centre):
        return
    x, y = centre
    clearance = min(x - room.left, room.right - x, y - room.top, room.bottom - y)
    full_reach = min(canvas.px(96) * size, canvas.px(30) + 1.5 * clearance, min(room.size) / 2)
    reach, strength = full_reach * (1 - (1 - share) ** 3), 1 - ramp(share, 0.3, 1)
    radius = round(0.62 * reach) + 1
    middle = pygame.Vector2(
        np.clip(centre, np.add(room.topleft, radius + 2), np.subtract(room.bottomright, radius + 2)).tolist()
    )
    if thickness := round(canvas.px(4) * strength):
        pygame.draw.aacircle(canvas.surface, rgb(colour), middle, radius, thickness)
    for turn in range(MOTES):
        distance, diameter, ink = (0.78, 6, canvas.theme.frontier) if turn % 2 else (1, 9, colour)
        at = middle + pygame.Vector2(distance * reach, 0).rotate(360 * turn / MOTES)
        mote = disc(canvas.px(diameter) * (0.4 + 0.6 * strength), ink)
        if room.contains(mote.get_rect(center=at).inflate(2, 2)):
            canvas.stamp(faded(mote, strength), (at.x, at.y))
