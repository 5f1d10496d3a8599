"""The board: the maze in its present phase, what stands on it, and a map when zoomed in."""

from dataclasses import replace

import numpy as np
from pygame import Rect

from mazeviz.playback.moment import Phase
from mazeviz.view.easel import Easel
from mazeviz.view.markers import draw_cursor, draw_markers, draw_picks, icon, marker_size
from mazeviz.view.paint.camera import Camera
from mazeviz.view.paint.pen import faded
from mazeviz.view.phases.table import PHASES


def draw_board(easel: Easel) -> None:
    pen, scene, camera = easel.pen, easel.scene, easel.camera
    if not camera.area or not camera.crop():
        return
    pen.surface.set_clip(camera.area)
    draw_phase(easel)
    if not scene.in_fog:
        draw_picks(easel)
    # Markers on the maze's edge may stand a little proud of the board.
    pen.surface.set_clip(camera.area.inflate(2 * pen.px(10), 2 * pen.px(10)))
    if square := scene.timeline.part_at(scene.moment):
        draw_cursor(easel, square, pen.theme.collapsed, 0 if scene.moment.phase == Phase.SEARCH else 4)
    elif scene.cursor:
        draw_cursor(easel, scene.cursor, pen.theme.accent, 4 if scene.moment.phase < Phase.GOAL else 6)
    if scene.moment.phase >= Phase.GOAL and (maze := easel.board.maze):
        draw_markers(easel, maze)
        if scene.cursor and not maze.goals and scene.tool == "goal":
            ghost = faded(icon("goal", marker_size(easel), pen.theme), 0.59)
            pen.stamp(ghost, camera.centre(maze.nearest_floor(scene.cursor)))
    pen.surface.set_clip(None)
    if scene.overview and not camera.fitted and min(camera.area.size) > pen.px(260):
        draw_overview(easel)


def draw_phase(easel: Easel) -> None:
    PHASES[easel.moment.phase].board(easel, easel.board.tracks[easel.moment.phase])


def draw_overview(easel: Easel) -> None:
    pen, main = easel.pen, easel.camera
    scale = pen.px(132) / max(main.size)
    area = Rect(0, 0, *np.maximum(np.multiply(main.size, scale), pen.px(6)).tolist())
    area.bottomleft = main.area.x + pen.px(14), main.area.bottom - pen.px(14)
    here = easel.scene.walker.drawn_at if easel.scene.walker and easel.scene.walking else easel.scene.cursor
    if here and area.inflate(pen.px(10), pen.px(10)).collidepoint(main.centre(here)):  # get out of the way
        area.right = main.area.right - pen.px(14)
    frame = area.inflate(pen.px(10), pen.px(10))
    pen.box(frame, pen.theme.panel, 6)
    pen.box(frame, pen.theme.quiet, 6, 1)
    camera = Camera()
    camera.area, camera.size, camera.view = area, main.size, (main.size[0] / 2, main.size[1] / 2, scale)
    small = replace(easel, camera=camera)
    pen.surface.set_clip(area)
    draw_phase(small)
    pen.surface.set_clip(frame)
    if easel.moment.phase >= Phase.GOAL and (maze := easel.board.maze):
        draw_markers(small, maze)
    pen.box(camera.rect(*main.crop()).inflate(pen.px(4), pen.px(4)), pen.theme.accent, 2, 2)
    pen.surface.set_clip(None)
    pen.clickable(area, "overview")
