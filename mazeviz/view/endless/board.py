"""The board of the endless maze: the ground, any search of it, and what stands on it."""

from dataclasses import replace

import numpy as np
import pygame

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.endless.box import Box
from mazeviz.playback.endless.board import PlaneBoard
from mazeviz.playback.endless.course import treasure_places
from mazeviz.playback.endless.explorer import Explorer
from mazeviz.playback.endless.land import PLOT, RING
from mazeviz.playback.moment import Phase
from mazeviz.view.board import draw_board
from mazeviz.view.easel import Easel
from mazeviz.view.endless.ground import draw_ground
from mazeviz.view.markers import draw_cursor, icon, marker_size
from mazeviz.view.paint.colour import ramp, rgb, tint
from mazeviz.view.paint.letters import BOLD
from mazeviz.view.paint.open_camera import OpenCamera
from mazeviz.view.paint.pen import CENTRE, Pen, disc
from mazeviz.view.paint.sheet import sheet_for
from mazeviz.view.paths import draw_clue, draw_path
from mazeviz.view.phases.search.unfolded import WALLS_GONE
from mazeviz.view.reward import BURST_SECONDS, draw_burst
from mazeviz.view.scene import Scene

TREASURE_FROM = 4  # pixels a square
TRAIL = 700  # moves that are drawn


def draw_plane(pen: Pen, scene: Scene, board: PlaneBoard, camera: OpenCamera) -> None:
    # The land's arrays are rings, so any corner at a multiple of their size will do.
    view = camera.box
    corner = (view.x // RING - 1) * RING, (view.y // RING - 1) * RING
    local = camera.local(corner, (4 * RING, 4 * RING))
    local.carried |= board.land.growing
    if not camera.area or not (sheet := sheet_for(local, wraps=True)):
        return
    easel, searching = Easel(pen, scene, sheet), scene.moment.phase > Phase.GOAL
    boxed = camera.local(board.corner, board.maze.size) if board.maze and searching else None
    pen.surface.set_clip(camera.area)
    if scene.unfolding < WALLS_GONE and not (boxed and boxed.crop().size == sheet.crop.size):
        draw_ground(easel, board.land, 1 if searching else ramp(scene.moment.step, 0, 1) * bool(board.cutting))
    if not scene.unfolding:
        pen.clickable(camera.area, "board")
    if boxed and (abs(boxed.view[0]) + abs(boxed.view[1]) < 4 * RING):
        draw_board(pen, replace(scene, camera=boxed, cursor=scene.pointed, overview=False))
    pen.surface.set_clip(camera.area)
    if scene.explorer and not scene.unfolding:
        draw_course(easel, scene.explorer, corner, searching=searching)
    if scene.cursor and not scene.unfolding and view.widened(1).holds(scene.cursor):
        draw_cursor(easel, (scene.cursor[0] - corner[0], scene.cursor[1] - corner[1]), pen.theme.accent, 6)
    pen.surface.set_clip(None)


def draw_course(easel: Easel, explorer: Explorer, corner: Position, *, searching: bool) -> None:
    pen, camera, theme, size = easel.pen, easel.camera, easel.pen.theme, marker_size(easel)
    walker, beacon = (
        camera.centre(np.subtract(square, corner).tolist()) for square in (explorer.drawn_at, explorer.beacon)
    )
    if camera.area.inflate(4000, 4000).collidepoint(np.clip(walker, -(10**6), 10**6).tolist()):
        first = max(len(explorer.trail) - TRAIL, 0)
        if explorer.guide and not searching:
            draw_path(easel, np.subtract(explorer.guide, corner), tint(theme.floor, theme.route, 0.6), share=0.2)
        draw_path(easel, np.subtract(explorer.trail[first:], corner), theme.trail, max(explorer.shown - first, 0), 0.25)
        if explorer.clue and explorer.clue.result:
            draw_clue(easel, np.subtract(explorer.clue.result, corner))
    if searching:
        return
    if camera.scale >= TREASURE_FROM:
        treasure = icon("treasure", round(0.62 * size), theme)
        for centre in camera.centres(treasures_in_view(easel, explorer, corner)).tolist():
            pen.stamp(treasure, centre)
    if is_inside(easel, beacon):
        pen.stamp(disc(1.9 * size, theme.route, pen.px(2)), beacon)
        pen.stamp(icon("goal", size, theme, "★" if easel.scene.unattended else str(explorer.beacons + 1)), beacon)
    elif not easel.scene.unattended:
        draw_compass(easel, beacon, theme.route, abs(np.subtract(explorer.beacon, explorer.position)).sum())
    if is_inside(easel, walker):
        pen.stamp(icon("walker", size, theme), walker)
        draw_burst(pen, walker, explorer.since_arrival / BURST_SECONDS, theme.route, 1.4)
    else:
        draw_compass(easel, walker, theme.trail)


def is_inside(easel: Easel, point: tuple[float, float]) -> bool:
    area = easel.camera.area
    return area.left <= point[0] < area.right and area.top <= point[1] < area.bottom


def treasures_in_view(easel: Easel, explorer: Explorer, corner: Position) -> Ints:
    """On ground that has grown, and in fog only those that have been seen."""
    land, crop = explorer.land, easel.sheet.crop
    places = treasure_places(explorer.plane.seed, Box(crop.x + corner[0], crop.y + corner[1], crop.w, crop.h))
    x, y = (places % RING).T
    shown = (
        ~land.walls[y, x]
        & (land.clocks[y // PLOT, x // PLOT] >= land.steps)
        & (land.seen[y, x] | (not easel.scene.in_fog))
    )
    left = [place for place in places[shown].tolist() if tuple(place) not in explorer.taken]
    squares: Ints = np.array(left, int).reshape(-1, 2) - corner
    return squares


def draw_compass(easel: Easel, target: tuple[float, float], colour: int, apart: int | None = None) -> None:
    """On the board's edge, pointing to something beyond it."""
    pen, inner = easel.pen, easel.camera.area.inflate(-easel.pen.px(84), -easel.pen.px(84))
    way = pygame.Vector2(target) - inner.center
    if inner.w <= 0 or inner.h <= 0 or not way:
        return
    middle = inner.center + way / max(abs(way.x) * 2 / inner.w, abs(way.y) * 2 / inner.h)
    radius, ahead = pen.px(22 if apart else 11), way.normalize()
    for ink, rim in (pen.theme.background, pen.px(3)), (colour, 0):
        corners = [
            middle + ahead * (1.65 * radius + rim),
            *(middle + ahead.rotate(turn) * (radius + rim) for turn in (-48, 48)),
        ]
        pygame.draw.polygon(pen.surface, rgb(ink), corners)
        pygame.draw.aalines(pen.surface, rgb(ink), True, corners)
        pen.stamp(disc(2 * (radius + rim), ink), (middle.x, middle.y))
    if apart:
        pen.text(f"{apart:,}", (middle.x, middle.y), 15 if apart < 1000 else 12, pen.theme.background, BOLD, CENTRE)
