"""The board of the endless maze: the ground, any search of it, and what stands on it."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.box import Box
from mazeviz.model.beacon_course import BeaconCourse, treasure_places
from mazeviz.model.chunk_cache import PATCH, RING
from mazeviz.model.endless_board import EndlessBoard
from mazeviz.model.moment import Phase
from mazeviz.model.walker import Walker
from mazeviz.view.camera import Camera, EndlessCamera
from mazeviz.view.graphics.canvas import CENTRE, SMOOTH, Canvas, Point, disc, oversized, shrunk
from mazeviz.view.graphics.colour import blend, ramp, rgb
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.inspector import draw_pointing
from mazeviz.view.layers.board_context import BoardContext, GroundStyle
from mazeviz.view.layers.fog import Fog
from mazeviz.view.layers.markers import icon, marker_size
from mazeviz.view.layers.paths import BURST_SECONDS, draw_burst, draw_hint, draw_path
from mazeviz.view.layers.viewport import viewport_for
from mazeviz.view.phases import explanation_of
from mazeviz.view.scene import Scene
from mazeviz.view.search.unfolded import WALLS_GONE
from mazeviz.view.single_board import draw_board
from mazeviz.view.tile_rule.endless_ground import draw_chunks

TREASURE_FROM = 4  # pixels a square
TRAIL = 5000  # moves that are drawn
# A search of the plane knows no colonies, and the ground has stepped back before it sets off.
# The edge of its cutout would be painted as the end of a maze, so the ground beneath shows there instead.
PLANE_STYLE = GroundStyle(margin=1, has_lines=False, dimmed_hue=0, first_dimming=1)


def draw_plane(canvas: Canvas, scene: Scene, board: EndlessBoard, camera: EndlessCamera) -> None:
    # The chunk cache's arrays are rings, so any corner at a multiple of their size will do.
    view = camera.box
    corner = (view.x // RING - 1) * RING, (view.y // RING - 1) * RING
    local = camera.local(corner, (4 * RING, 4 * RING))
    local.carried |= board.chunk_cache.growing
    if not camera.area or not (viewport := viewport_for(local, wraps=True)):
        return
    context, searching = BoardContext(canvas, scene, viewport, PLANE_STYLE), scene.moment.phase > Phase.GOAL
    boxed = camera.local(board.corner, board.maze.size) if board.maze and searching else None
    if boxed and abs(boxed.view[0]) + abs(boxed.view[1]) >= 4 * RING:  # far out of view
        boxed = None
    canvas.surface.set_clip(camera.area)
    if scene.unfolding < WALLS_GONE and not (boxed and fills_view(boxed)):
        fog = None
        if scene.walker and scene.beacon_course and scene.in_fog:
            walker = np.subtract(scene.walker.drawn_at, corner).tolist()
            fog = Fog(board.chunk_cache.seen, walker, scene.beacon_course.flares, corner)
        draw_chunks(context, board.chunk_cache, dimming(scene, board), fog)
    if not scene.unfolding:
        canvas.clickable(camera.area, "board")
    if boxed:
        # The cutout traces the way home from floor. A wall is explained below, by its place on the plane.
        floor = scene.pointed if scene.pointed and board.maze and board.maze.is_floor(scene.pointed) else None
        cutout = replace(scene, camera=boxed, cursor=floor, cursor_is_idle=True)
        cutout = replace(cutout, overview=False, walker=None, on_foot=None)
        draw_board(canvas, cutout, PLANE_STYLE)
    canvas.surface.set_clip(camera.area)
    if scene.walker and scene.beacon_course and not scene.unfolding:
        draw_trail(context, scene.walker, corner)
        if not searching or scene.results:
            draw_course(context, scene.walker, scene.beacon_course, corner)
    if scene.cursor and not scene.unfolding and view.widened(1).holds(scene.cursor):
        draw_pointing(context, scene.cursor, explanation_of(scene), corner)
    canvas.surface.set_clip(None)


def fills_view(cutout: Camera) -> bool:
    margin, (width, height) = PLANE_STYLE.margin, cutout.size
    return cutout.rect(margin, margin, width - 2 * margin, height - 2 * margin).contains(cutout.area)


def dimming(scene: Scene, board: EndlessBoard) -> float:
    """How far the walls step back: wholly under a search, and a little under the trail of a finished run."""
    if scene.moment.phase > Phase.GOAL or (scene.results and scene.results.playing is not None):
        return 1
    if board.cutout:
        return ramp(scene.moment.step, 0, 1)
    return 0.55 if scene.results else 0


def draw_trail(context: BoardContext, walker: Walker, corner: Position) -> None:
    """The walker's trail, over any route that it has been shown."""
    theme, first = context.canvas.theme, max(len(walker.trail) - TRAIL, 0)
    if max(abs(np.subtract(walker.position, corner))) > 8 * RING:  # far out of view
        return
    if walker.guide and (context.scene.results or context.scene.moment.phase == Phase.GOAL):
        colour = theme.route if context.scene.results else blend(theme.floor, theme.route, 0.6)
        draw_path(context, np.subtract(walker.guide, corner), colour, share=0.7 if context.scene.results else 0.2)
    draw_path(context, np.subtract(walker.trail[first:], corner), theme.trail, max(walker.shown - first, 0), 0.25)
    if walker.hint and walker.hint.result:
        draw_hint(context, np.subtract(walker.hint.result, corner))


def draw_course(context: BoardContext, walker: Walker, course: BeaconCourse, corner: Position) -> None:
    """Treasure, flares, the beacons and the walker. Whichever of the last two is out of view gets a compass."""
    canvas, camera, theme, size = context.canvas, context.camera, context.canvas.theme, marker_size(context)

    def pixel_of(square: Point) -> Point:
        return camera.centre(np.subtract(square, corner).tolist())

    if camera.scale >= TREASURE_FROM and not course.is_finished:
        treasure = icon("treasure", round(0.62 * size), theme)
        canvas.stamp_all(treasure, camera.centres(treasures_in_view(context, course, corner)))
    for flare in course.flares:
        if flare.is_spreading:
            tip = disc(max(0.55 * camera.scale, canvas.px(3)), theme.frontier)
            canvas.stamp_all(tip, camera.centres(flare.frontier() - corner))
    for number, leg in enumerate(course.legs if course.length else (), 1):
        if is_inside(context, reached := pixel_of(leg.beacon)):
            canvas.stamp(icon("goal", size, theme, str(number)), reached)
    here, beacon = pixel_of(walker.drawn_at), pixel_of(course.beacon)
    if course.is_finished:
        draw_burst(canvas, here, walker.since_arrival / BURST_SECONDS, theme.route, 2)
        return
    if is_inside(context, beacon):
        canvas.stamp(disc(1.9 * size, theme.route, canvas.px(2)), beacon)
        canvas.stamp(icon("goal", size, theme, "★" if context.scene.unattended else str(course.beacons + 1)), beacon)
    elif not context.scene.unattended:
        draw_compass(context, beacon, theme.route, abs(np.subtract(course.beacon, walker.position)).sum())
    if is_inside(context, here):
        canvas.stamp(icon("walker", size, theme), here)
        draw_burst(canvas, here, walker.since_arrival / BURST_SECONDS, theme.route, 1.4)
    else:
        draw_compass(context, here, theme.trail)


def is_inside(context: BoardContext, point: tuple[float, float]) -> bool:
    area = context.camera.area
    return area.left <= point[0] < area.right and area.top <= point[1] < area.bottom


def treasures_in_view(context: BoardContext, course: BeaconCourse, corner: Position) -> Ints:
    """On ground that has grown, and in fog only those that have been seen."""
    chunk_cache, crop = course.chunk_cache, context.viewport.crop
    places = treasure_places(chunk_cache.world.seed, Box(crop.x + corner[0], crop.y + corner[1], crop.w, crop.h))
    x, y = (places % RING).T
    shown = (
        ~chunk_cache.walls[y, x]
        & (chunk_cache.clocks[y // PATCH, x // PATCH] >= chunk_cache.steps)
        & (chunk_cache.seen[y, x] | (not context.scene.in_fog))
    )
    left = [place for place in places[shown].tolist() if tuple(place) not in course.taken]
    squares: Ints = np.array(left, int).reshape(-1, 2) - corner
    return squares


def draw_compass(context: BoardContext, target: tuple[float, float], colour: int, apart: int | None = None) -> None:
    """On the board's edge, pointing to something beyond it."""
    canvas, inner = context.canvas, context.camera.area.inflate(-context.canvas.px(84), -context.canvas.px(84))
    way = pygame.Vector2(target) - inner.center
    if inner.w <= 0 or inner.h <= 0 or not way:
        return
    x, y = inner.center + way / max(abs(way.x) * 2 / inner.w, abs(way.y) * 2 / inner.h)
    pointer = compass_sprite(canvas.px(22 if apart else 11), round(way.as_polar()[1]), colour, canvas.theme.background)
    canvas.stamp(pointer, (x, y))
    if apart:
        canvas.text(f"{apart:,}", (x, y), 15 if apart < 1000 else 12, canvas.theme.background, BOLD, CENTRE)


@lru_cache(32)
def compass_sprite(radius: int, degrees: int, colour: int, rim_colour: int) -> Surface:
    """A disc with a point."""
    size = 4 * radius + 12, 4 * radius + 12
    large = oversized(size, rim_colour)
    middle, ahead = pygame.Vector2(large.get_rect().center), pygame.Vector2(SMOOTH, 0).rotate(degrees)
    for ink, rim in (rim_colour, radius / 7), (colour, 0):
        sides = (middle + ahead.rotate(turn) * (radius + rim) for turn in (-48, 48))
        pygame.draw.polygon(large, rgb(ink), [middle + ahead * (1.65 * radius + rim), *sides])
        pygame.draw.circle(large, rgb(ink), middle, SMOOTH * (radius + rim))
    return shrunk(large)
