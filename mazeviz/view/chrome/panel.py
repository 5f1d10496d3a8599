"""The side panel: what is going on in this phase, or the settings."""

from pygame import Rect

from mazeviz.view.canvas import Canvas
from mazeviz.view.chrome.column import Column
from mazeviz.view.chrome.controls import draw_controls, draw_tabs
from mazeviz.view.chrome.scoreboard import draw_scoreboard
from mazeviz.view.phases.table import PHASES, view_of
from mazeviz.view.scene import Scene


def draw_panel(canvas: Canvas, scene: Scene, area: Rect) -> None:
    canvas.box(area, canvas.theme.panel, 10)
    canvas.clickable(area, "panel")
    column = Column(canvas, area.inflate(-canvas.px(34), -canvas.px(24)))
    if scene.hints:
        draw_tabs(column, "Settings" if scene.controls else "Inside" if scene.overlays.inside else "Inspect")
    if scene.controls:
        draw_controls(column, scene.controls)
    elif scene.overlays.inside:
        own = scene.of_board(scene.chosen, scene.camera)
        PHASES[own.moment.phase].inside(column, own, own.track)
    elif scene.side_by_side:
        draw_scoreboard(column, scene)
    else:
        view_of(scene, scene.moment.phase).panel(column, scene, scene.track)
