"""Lines through the maze: the route, all routes at once, the walker's trail and clues."""

from itertools import pairwise

import numpy as np
from pygame import Rect

from mazeviz.engine.arrays import Floats, Ints
from mazeviz.playback.histories.answer import Shares
from mazeviz.playback.tracks.trace import TraceTrack
from mazeviz.playback.walker import Walker
from mazeviz.view.easel import Easel
from mazeviz.view.paint.colour import Pixels, mix, tint
from mazeviz.view.paint.pen import disc
from mazeviz.view.paint.pixels import pixels_of

CLUE_MOVES = 6
MOST_SPECKS = 40_000


def draw_path(easel: Easel, squares: Ints, colour: int, moves: float | None = None, share: float = 0.42) -> Floats:
    """The first so many moves of a path, as wide as this share of a square. Gives the pixel at its head."""
    pen, camera = easel.pen, easel.camera
    moves = len(squares) - 1 if moves is None else min(moves, len(squares) - 1)
    whole = int(moves)
    head = squares[whole] + (squares[min(whole + 1, len(squares) - 1)] - squares[whole]) * (moves - whole)
    if not easel.near:
        width = max(round(camera.scale), pen.px((3.5 if easel.is_map else 7) * share))
        specks(easel, squares[: whole + 1 : max(int(width / 2 / camera.scale), 1)], colour, width)
        return camera.centres(head)

    points = np.vstack([squares[: whole + 1], head])
    width = max(round(share * camera.scale), round(8 * share))
    shown, joint = easel.in_view(points), disc(width, colour)
    for run in np.split(shown, np.flatnonzero(np.diff(shown) > 1) + 1) if shown.size else ():
        heading = np.sign(np.diff(points[run], axis=0))
        turns = np.concatenate([run[:1], run[1:-1][(heading[1:] != heading[:-1]).any(axis=1)], run[-1:]])
        corners = np.floor(camera.centres(points[turns]) - width / 2 + 0.25).astype(int).tolist()
        pen.surface.fblits([(joint, corner) for corner in corners])
        for (x, y), (u, v) in pairwise(corners):
            across = Rect(min(x, u) + width // 2, y, abs(u - x), width)
            pen.fill(across if y == v else Rect(x, min(y, v) + width // 2, width, abs(v - y)), colour)
    return camera.centres(head)


def specks(easel: Easel, squares: Ints, colours: Pixels | int, width: int) -> None:
    """A speck of at least a few pixels on each square, so that it shows from any distance."""
    surface = easel.pen.surface
    x, y = np.rint(easel.camera.centres(squares) - width / 2).astype(int).T
    area = surface.get_clip()
    shown = (x >= area.left) & (y >= area.top) & (x <= area.right - width) & (y <= area.bottom - width)
    x, y = x[shown], y[shown]
    inks, pixels = np.broadcast_to(colours, shown.shape)[shown], pixels_of(surface)
    dx, dy = np.indices((width, width)).reshape(2, -1, 1)
    pixels[y + dy, x + dx] = inks


def draw_route(easel: Easel, trace: TraceTrack) -> None:
    """Back from the goal; or, for a walk past treasures, forwards and leg by leg."""
    pen, route, legs, now = easel.pen, trace.answer.route, trace.solution.legs, easel.now
    tracing = now < len(route) - 1
    if not legs:
        head = draw_path(easel, route[::-1], pen.theme.route, now)
    else:
        first = max((leg for leg in legs if leg < now), default=0) if tracing else 0
        draw_path(easel, route, tint(pen.theme.route, pen.theme.search_floor, 0.4), first, 0.3)
        head = draw_path(easel, route[first:], pen.theme.route, now - first)
    if tracing and not easel.is_map:
        pen.stamp(disc(max(0.8 * easel.camera.scale, pen.px(9)), pen.theme.frontier), (head[0], head[1]))


def draw_all_routes(easel: Easel, shares: Shares) -> None:
    """From afar. Close up, they are painted on the floor."""
    theme, squares = easel.pen.theme, shares.squares[:: 1 + len(shares.squares) // MOST_SPECKS]
    faint = 1 if easel.scene.lens.route is None else 0.3
    colours = mix(theme.search_wall, theme.route, brightness(shares.grid[squares[:, 1], squares[:, 0]]) * faint)
    specks(easel, squares, colours, max(round(easel.camera.scale), easel.pen.px(2)))


def brightness(share: Floats) -> Floats:
    """Even a square on one route in a billion shows."""
    return 0.25 + 0.75 * np.sqrt(np.minimum(share, 1))


def draw_walker(easel: Easel, walker: Walker) -> None:
    draw_path(easel, np.array(walker.trail), easel.pen.theme.trail, walker.shown, 0.25)
    if easel.scene.walking and not easel.is_map and walker.clue and walker.clue.result:
        draw_clue(easel, walker.clue.result.squares)


def draw_clue(easel: Easel, route: Ints) -> None:
    pen, camera = easel.pen, easel.camera
    for turn, centre in enumerate(camera.centres(route[1 : CLUE_MOVES + 1]).tolist()):
        pen.stamp(disc(max(camera.scale * (0.55 - 0.05 * turn), 3), pen.theme.accent), centre)
