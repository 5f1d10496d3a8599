"""The board: the maze in its present phase, what stands on it, and a map when zoomed in."""

from dataclasses import replace
from math import ceil

import numpy as np
from pygame import Rect

from mazeviz.playback.moment import Moment, Phase
from mazeviz.view.easel import Easel
from mazeviz.view.markers import draw_cursor, draw_markers, draw_picks, draw_pointed_out, icon, marker_size
from mazeviz.view.paint.camera import Camera
from mazeviz.view.paint.colour import ramp
from mazeviz.view.paint.pen import Pen, faded
from mazeviz.view.paint.sheet import sheet_for
from mazeviz.view.phases.search.unfolded import WALLS_GONE, draw_unfolded
from mazeviz.view.phases.table import PHASES
from mazeviz.view.reward import BURST_SECONDS, draw_burst
from mazeviz.view.scene import Scene

PROUD = 10  # design pixels, by which a marker on the maze's edge may stand out of the board
MAP_STEPS = 40  # in a phase: the map is too small to need more


def draw_board(pen: Pen, scene: Scene) -> None:
    camera, moment = scene.camera, scene.moment
    fits = camera.area and pen.surface.get_rect().contains(camera.area)  # a tiny window has no room for four boards
    if not fits or not (sheet := sheet_for(camera)):
        return
    easel = Easel(pen, scene, sheet)
    pen.surface.set_clip(camera.area)
    findings, search = scene.board.findings, scene.board.search
    if scene.unfolding and search and findings and findings.diagram.result and moment.phase >= Phase.SEARCH:
        if scene.unfolding < WALLS_GONE:
            draw_phase(easel)
            pen.veil(camera.area, ramp(scene.unfolding, 0, WALLS_GONE))
        draw_unfolded(easel, search, findings.diagram.result)
        pen.surface.set_clip(None)
        return
    pen.clickable(camera.area, "board", number=scene.index)
    draw_phase(easel)
    if not scene.in_fog:
        draw_picks(easel)
    draw_pointed_out(easel)
    pen.surface.set_clip(camera.area.inflate(2 * pen.px(PROUD), 2 * pen.px(PROUD)))
    maze = scene.board.maze if moment.phase >= Phase.GOAL else None
    if moment.part and (square := scene.track.part_at(moment)):
        draw_cursor(easel, square, pen.theme.collapsed, 0 if maze else 4)
    elif scene.cursor:
        draw_cursor(easel, scene.cursor, pen.theme.accent, 6 if maze else 4)
    if maze:
        draw_markers(easel, maze)
        if scene.walker and scene.walking:
            draw_burst(
                pen,
                camera.centre(scene.walker.drawn_at),
                scene.walker.since_arrival / BURST_SECONDS,
                pen.theme.route,
                1.4,
            )
        if scene.cursor and not maze.goals and scene.tool == "goal":
            ghost = faded(icon("goal", marker_size(easel), pen.theme), 0.59)
            pen.stamp(ghost, camera.centre(maze.nearest_floor(scene.cursor)))
    pen.surface.set_clip(None)
    if scene.overview and not camera.fitted and min(camera.area.size) > pen.px(260):
        draw_overview(easel)


def draw_phase(easel: Easel) -> None:
    PHASES[easel.scene.moment.phase].board(easel, easel.scene.track)


def draw_overview(easel: Easel) -> None:
    pen, scene, main = easel.pen, easel.scene, easel.camera
    scale = pen.px(132) / max(main.size)
    area = Rect(0, 0, *np.maximum(np.multiply(main.size, scale), pen.px(6)).tolist())
    area.bottomleft = main.area.x + pen.px(14), main.area.bottom - pen.px(14)
    here = scene.walker.drawn_at if scene.walker and scene.walking else scene.cursor
    if here and area.inflate(pen.px(10), pen.px(10)).collidepoint(main.centre(here)):  # get out of the way
        area.right = main.area.right - pen.px(14)
    frame = area.inflate(pen.px(10), pen.px(10))
    pen.box(frame, pen.theme.panel, 6)
    pen.box(frame, pen.theme.quiet, 6, 1)
    camera = Camera()
    camera.area, camera.size = area, main.size
    camera.view = camera.target = main.size[0] / 2, main.size[1] / 2, scale
    stride = ceil(scene.track.expected / MAP_STEPS)
    rough = replace(
        scene, moment=Moment(scene.moment.phase, min(ceil(scene.moment.current / stride) * stride, scene.track.length))
    )

    def draw_map() -> None:
        if sheet := sheet_for(camera):
            draw_phase(Easel(pen, rough, sheet, is_map=True))

    shares = scene.all_routes and scene.board.answer and scene.board.answer.shares.done
    walk = scene.walker and (scene.walker, scene.walker.shown, bool(scene.in_fog))
    version = scene.board, rough.moment, scene.track.length, scene.look, scene.lens, shares, walk
    pen.surface.set_clip(area)
    pen.again(("map", scene.index), area, version, pen.theme.panel, draw_map)
    pen.surface.set_clip(frame)
    if scene.moment.phase >= Phase.GOAL and (maze := scene.board.maze) and (sheet := sheet_for(camera)):
        draw_markers(Easel(pen, scene, sheet, is_map=True), maze)
    pen.box(camera.rect(*main.crop()).inflate(pen.px(4), pen.px(4)), pen.theme.accent, 2, 2)
    pen.surface.set_clip(None)
    pen.clickable(area, "overview")
