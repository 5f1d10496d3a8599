"""Lines through the maze: the route and the light that runs down it, all routes at once, a trail and a hint."""

from itertools import pairwise
from math import ceil

import numpy as np
import pygame
from pygame import Rect, Surface

from mazeviz.engine.arrays import Floats, Ints
from mazeviz.model.tracks.search import TraceTrack
from mazeviz.model.tracks.search_results import Shares
from mazeviz.model.walker import Walker
from mazeviz.view.graphics.canvas import Canvas, Point, disc, faded
from mazeviz.view.graphics.colour import Pixels, blend, mix, ramp, rgb
from mazeviz.view.graphics.pixels import pixels_of
from mazeviz.view.layers.board_context import BoardContext
from mazeviz.view.layers.painter import boxes_round

HINT_MOVES = 6
MAX_SPECKS = 40_000
PULSE_SECONDS, BURST_SECONDS = 0.7, 1.1
REWARD_SECONDS = PULSE_SECONDS + BURST_SECONDS
MOTES = 18
GLOW_BLURS, GLOW_GAIN, MAX_GLOW = 5, 2.1, 0.5
GLOW_PIECE = 12  # rows of its grid


def draw_path(
    context: BoardContext, squares: Ints, colour: int, moves: float | None = None, share: float = 0.42
) -> Floats:
    """Draw the first `moves` of a path, `share` of a square wide. Returns the pixel at its head."""
    canvas, camera = context.canvas, context.camera
    moves = len(squares) - 1 if moves is None else min(moves, len(squares) - 1)
    whole = int(moves)
    head = squares[whole] + (squares[min(whole + 1, len(squares) - 1)] - squares[whole]) * (moves - whole)
    if not context.near:
        width = max(ceil(camera.scale / 2), canvas.px((3.5 if context.is_map else 7) * share))
        spots = squares[: whole + 1 : max(int(width / 2 / camera.scale), 1)].astype(float)
        if width < camera.scale:  # so the gaps between squares need specks too
            spots = np.concatenate([spots, (spots[1:] + spots[:-1]) / 2])
        specks(context, spots, colour, width)
        return camera.centres(head)

    points = np.vstack([squares[: whole + 1], head])
    width = max(round(share * camera.scale), round(8 * share))
    shown, joint = context.in_view(points), disc(width, colour)
    for run in np.split(shown, np.flatnonzero(np.diff(shown) > 1) + 1) if shown.size else ():
        heading = np.sign(np.diff(points[run], axis=0))
        turns = np.concatenate([run[:1], run[1:-1][(heading[1:] != heading[:-1]).any(axis=1)], run[-1:]])
        corners = np.floor(camera.centres(points[turns]) - width / 2 + 0.25).astype(int).tolist()
        canvas.surface.fblits([(joint, corner) for corner in corners])
        for (x, y), (u, v) in pairwise(corners):
            across = Rect(min(x, u) + width // 2, y, abs(u - x), width)
            canvas.fill(across if y == v else Rect(x, min(y, v) + width // 2, width, abs(v - y)), colour)
    return camera.centres(head)


def specks(context: BoardContext, squares: Ints | Floats, colours: Pixels | int, width: int) -> None:
    """A speck of at least a few pixels on each square, so that it shows from any distance."""
    surface = context.canvas.surface
    x, y = np.rint(context.camera.centres(squares) - width / 2).astype(int).T
    area = surface.get_clip()
    if min(area.size) < width:
        return
    shown = (x > area.left - width) & (y > area.top - width) & (x < area.right) & (y < area.bottom)
    x, y = x[shown].clip(area.left, area.right - width), y[shown].clip(area.top, area.bottom - width)
    inks, pixels = np.broadcast_to(colours, shown.shape)[shown], pixels_of(surface)
    dx, dy = np.indices((width, width)).reshape(2, -1, 1)
    pixels[y + dy, x + dx] = inks


def draw_route(context: BoardContext, trace: TraceTrack, share: float = 0.42) -> None:
    """Back from the goal; or, for a walk past treasures, forwards and leg by leg."""
    canvas, route, legs, now = context.canvas, trace.answer.route, trace.solution.legs, context.now
    tracing = now < len(route) - 1
    if not legs:
        head = draw_path(context, route[::-1], canvas.theme.route, now, share)
    else:
        first = max((leg for leg in legs if leg < now), default=0) if tracing else 0
        draw_path(context, route, blend(canvas.theme.route, canvas.theme.search_floor, 0.4), first, 0.7 * share)
        head = draw_path(context, route[first:], canvas.theme.route, now - first, share)
    if tracing and not context.is_map:
        canvas.stamp(disc(max(0.8 * context.mark_scale, canvas.px(9)), canvas.theme.frontier), (head[0], head[1]))


def draw_glow(context: BoardContext, trace: TraceTrack) -> None:
    """The light round a route, which comes up as its tracing ends."""
    camera, strength = context.camera, ramp(context.now / trace.length, 0.85, 1)
    area = camera.maze_area
    if strength and area and not context.is_map:
        version = trace.answer, context.canvas.theme, camera.origin, camera.scale, tuple(area)
        pieces = context.cached("glow", version, lambda: glow_round(context, trace.answer.route, area))
        with context.canvas.clipped_to(area):
            for piece, corner in pieces:
                piece.set_alpha(round(255 * strength))
                context.canvas.surface.blit(piece, corner)


def glow_round(context: BoardContext, route: Ints, area: Rect) -> list[tuple[Surface, Point]]:
    """The route is drawn on a coarse grid and blurred there. The lit pieces are enlarged, and given with corners."""
    camera = context.camera
    grain = max(round(0.25 * camera.scale), context.canvas.px(3))  # pixels a side, of an entry of that grid
    light = np.zeros((area.w // grain + 2, area.h // grain + 2), np.float32)
    stride = max(int(grain / camera.scale / 2), 1)
    starts = stride * context.in_view(route[:-1:stride])
    for share in np.arange(0, 1, min(grain / camera.scale, 1)):
        points = camera.centres(route[starts] + share * (route[starts + 1] - route[starts]))
        entries = np.rint((points - area.topleft) / grain).astype(int)
        x, y = entries[((entries >= 0) & (entries < light.shape)).all(axis=1)].T
        light[x, y] = 1
    for view in (light, light.T) * GLOW_BLURS:
        view[1:-1] = (view[:-2] + view[1:-1] + view[2:]) / 3
    coarse = Surface(light.shape, pygame.SRCALPHA)
    coarse.fill(rgb(context.canvas.theme.route_glow))
    pygame.surfarray.pixels_alpha(coarse)[:] = np.minimum(GLOW_GAIN * light, MAX_GLOW) * 255
    pieces: list[tuple[Surface, Point]] = []
    for box in boxes_round(light.T[:-1, :-1] > 0.002, GLOW_PIECE):
        corners = coarse.subsurface(box.topleft, (box.w + 1, box.h + 1))  # smoothscale stops short of the last ones
        enlarged = pygame.transform.smoothscale(corners, (grain * box.w, grain * box.h))
        pieces.append((enlarged, (area.x + grain * box.x, area.y + grain * box.y)))
    return pieces


def draw_all_routes(context: BoardContext, shares: Shares) -> None:
    """All the shortest routes from afar. Close up, the search paints them on the floor."""
    theme, squares = context.canvas.theme, shares.squares[:: 1 + len(shares.squares) // MAX_SPECKS]
    faint = 1 if context.scene.overlays.route is None else 0.3
    colours = mix(theme.search_wall, theme.route, brightness(shares.grid[squares[:, 1], squares[:, 0]]) * faint)
    specks(context, squares, colours, max(round(context.camera.scale), context.canvas.px(2)))


def brightness(share: Floats) -> Floats:
    """Even a square on one route in a billion shows."""
    return 0.25 + 0.75 * np.sqrt(np.minimum(share, 1))


def draw_walker(context: BoardContext, walker: Walker) -> None:
    draw_path(context, np.array(walker.trail), context.canvas.theme.trail, walker.shown, 0.25)
    if context.scene.on_foot and not context.is_map and walker.hint and walker.hint.result:
        draw_hint(context, np.array(walker.hint.result[: HINT_MOVES + 1]))


def draw_hint(context: BoardContext, route: Ints) -> None:
    canvas, camera = context.canvas, context.camera
    for turn, centre in enumerate(camera.centres(route[1 : HINT_MOVES + 1]).tolist()):
        canvas.stamp(disc(max(camera.scale * (0.55 - 0.05 * turn), 3), canvas.theme.accent), centre)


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
    low, high = np.add(room.topleft, radius + 2), np.subtract(room.bottomright, radius + 2)
    middle = pygame.Vector2(np.clip(centre, low, high).tolist())
    if thickness := round(canvas.px(4) * strength):
        pygame.draw.aacircle(canvas.surface, rgb(colour), middle, radius, thickness)
    for turn in range(MOTES):
        distance, diameter, ink = (0.78, 6, canvas.theme.frontier) if turn % 2 else (1, 9, colour)
        at = middle + pygame.Vector2(distance * reach, 0).rotate(360 * turn / MOTES)
        mote = disc(canvas.px(diameter) * (0.4 + 0.6 * strength), ink)
        if room.contains(mote.get_rect(center=at).inflate(2, 2)):
            canvas.stamp(faded(mote, strength), (at.x, at.y))
