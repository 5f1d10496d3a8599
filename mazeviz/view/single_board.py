"""The board: the maze in its present phase, what stands on it, and a map when zoomed in."""

from dataclasses import replace
from math import ceil

import numpy as np
from pygame import Rect

from mazeviz.model.moment import Moment, Phase
from mazeviz.view.camera import Camera
from mazeviz.view.graphics.canvas import Canvas, faded
from mazeviz.view.graphics.colour import ramp
from mazeviz.view.inspector import draw_pointing
from mazeviz.view.layers.board_context import USUAL_STYLE, BoardContext, GroundStyle
from mazeviz.view.layers.markers import draw_cursor, draw_markers, icon, marker_size, nudged_into_view
from mazeviz.view.layers.paths import BURST_SECONDS, draw_burst
from mazeviz.view.layers.viewport import viewport_for
from mazeviz.view.phases import explanation_of, growth_view, view_of
from mazeviz.view.scene import Scene
from mazeviz.view.search.unfolded import WALLS_GONE, draw_unfolded
from mazeviz.view.user_search.board import draw_user_marks

OVERHANG = 10  # design pixels, by which a marker on the maze's edge may stand out of the board
MAP_STEPS = 40  # in a phase: the map is too small to need more


def draw_board(canvas: Canvas, scene: Scene, style: GroundStyle = USUAL_STYLE) -> None:
    camera, moment = scene.camera, scene.moment
    fits = camera.area and canvas.surface.get_rect().contains(camera.area)  # a tiny window has no room for four boards
    if not fits or not (viewport := viewport_for(camera)):
        return
    context = BoardContext(canvas, scene, viewport, style)
    canvas.surface.set_clip(camera.area)
    answer, search = scene.board.answer, scene.board.search
    if scene.unfolding and search and answer and answer.diagram.result and moment.phase >= Phase.SEARCH:
        if scene.unfolding < WALLS_GONE:
            draw_phase(context)
            canvas.veil(camera.area, ramp(scene.unfolding, 0, WALLS_GONE))
        draw_unfolded(context, search, answer.diagram.result)
        canvas.surface.set_clip(None)
        return
    canvas.clickable(camera.area, "board", number=scene.index)
    draw_phase(context)
    if (growth := scene.board.growth) and not scene.in_fog:
        growth_view(growth).marks(context, growth)
    canvas.surface.set_clip(camera.area.inflate(2 * canvas.px(OVERHANG), 2 * canvas.px(OVERHANG)))
    draw_cursor_and_markers(context)
    canvas.surface.set_clip(None)
    if scene.overview and not camera.fitted and min(camera.area.size) > canvas.px(260):
        draw_overview(context)


def draw_phase(context: BoardContext) -> None:
    view_of(context.scene.track).board(context, context.scene.track)


def draw_cursor_and_markers(context: BoardContext) -> None:
    canvas, scene, camera, moment = context.canvas, context.scene, context.camera, context.scene.moment
    maze = scene.board.maze if moment.phase >= Phase.GOAL else None
    if moment.part and (square := scene.track.part_at(moment)):
        if explanation := explanation_of(scene):
            draw_pointing(context, square, explanation)
        draw_cursor(context, square, canvas.theme.collapsed, 0 if maze else 4, scene.track.part_size)
    elif scene.cursor:
        draw_pointing(context, scene.cursor, explanation_of(scene))
    if not maze:
        return
    draw_markers(context, maze)
    if search := scene.board.user_search:
        draw_user_marks(context, search)
    if walker := scene.on_foot:
        share = walker.since_arrival / BURST_SECONDS
        draw_burst(canvas, camera.centre(walker.drawn_at), share, canvas.theme.route, 1.4)
    picks_goal = not maze.goals and scene.tool == "goal" and scene.cursor != scene.stop_cursor
    if scene.cursor and picks_goal:  # where a click would put it
        preview = faded(icon("goal", marker_size(context), canvas.theme), 0.59)
        corner = camera.centres(np.array(maze.nearest_floor(scene.cursor))) - preview.width / 2
        canvas.surface.blit(preview, nudged_into_view(context, corner, preview.width).tolist())


def draw_overview(context: BoardContext) -> None:
    """A small map of the whole maze in a corner of the board, with a frame round the part in view."""
    canvas, scene, main = context.canvas, context.scene, context.camera
    scale = canvas.px(132) / max(main.size)
    area = Rect(0, 0, *np.maximum(np.multiply(main.size, scale), canvas.px(6)).tolist())
    area.bottomleft = main.area.x + canvas.px(14), main.area.bottom - canvas.px(14)
    here = scene.on_foot.drawn_at if scene.on_foot else scene.cursor
    if here and area.inflate(canvas.px(10), canvas.px(10)).collidepoint(main.centre(here)):  # get out of the way
        area.right = main.area.right - canvas.px(14)
    frame = area.inflate(canvas.px(10), canvas.px(10))
    canvas.box(frame, canvas.theme.panel, 6)
    canvas.box(frame, canvas.theme.quiet, 6, 1)
    camera = Camera()
    camera.area, camera.size = area, main.size
    camera.view = camera.target = main.size[0] / 2, main.size[1] / 2, scale
    rough, stride = scene, ceil(scene.track.expected / MAP_STEPS)
    if not scene.paused and stride <= scene.moment.step < scene.track.length and not scene.moment.part:
        rough = replace(scene, moment=Moment(scene.moment.phase, scene.moment.step // stride * stride))  # never ahead

    def draw_map() -> None:
        if viewport := viewport_for(camera):
            draw_phase(BoardContext(canvas, rough, viewport, is_map=True))

    shares = scene.all_routes and scene.board.answer and scene.board.answer.shares.done
    version = scene.board, rough.moment, scene.track.length, scene.look, scene.overlays, shares
    canvas.surface.set_clip(area)
    if scene.walker:  # whose every move and hint changes it
        draw_map()
    else:
        canvas.draw_cached(("map", scene.index), area, version, canvas.theme.panel, draw_map)
    canvas.surface.set_clip(frame)
    if scene.moment.phase >= Phase.GOAL and (maze := scene.board.maze) and (viewport := viewport_for(camera)):
        draw_markers(BoardContext(canvas, scene, viewport, is_map=True), maze)
    canvas.box(camera.rect(*main.crop()).inflate(canvas.px(4), canvas.px(4)), canvas.theme.accent, 2, 2)
    canvas.surface.set_clip(None)
    canvas.clickable(area, "overview")
