"""The one renderer, for the window, pictures and recordings."""

from copy import copy
from dataclasses import replace
from functools import partial
from threading import Lock

from pygame import Rect, Surface

from mazeviz.view.chrome.bars import draw_buttons, draw_header, draw_stage_buttons, draw_transport
from mazeviz.view.chrome.cards import draw_card
from mazeviz.view.chrome.dimming import DIMMED, dialogs_in_front, dimming_dialog, draw_dimmed
from mazeviz.view.chrome.messages import draw_caption, draw_message, draw_progress, draw_spot, draw_tooltip
from mazeviz.view.graphics.canvas import Canvas, Target
from mazeviz.view.graphics.pixels import MASKS, blank
from mazeviz.view.graphics.render_cache import RenderCache
from mazeviz.view.graphics.theme import load_theme
from mazeviz.view.layout import Layout, lay_out
from mazeviz.view.phases import PANEL_CORNER, draw_panel
from mazeviz.view.question import draw_question
from mazeviz.view.scene import Controls, Scene
from mazeviz.view.search.visited_set import draw_branch_chart
from mazeviz.view.side_by_side import board_areas, draw_boards

ONE_AT_A_TIME = Lock()  # a recording draws on another thread, and FreeType crashes if two use it at once


def lay_out_and_fit(size: tuple[int, int], scene: Scene) -> tuple[Layout, list[Rect]]:
    """Lay a frame out, and fit the scene's camera to its board. Gives the area of each board too."""
    is_card = scene.card and not scene.card.figure
    layout = lay_out(size, scene.look, "" if is_card else scene.caption, wide_panel=scene.has_wide_panel)
    areas = board_areas(scene, layout)
    scene.camera.frame(areas[0], scene.timeline.chapter.size)
    return layout, areas


class Renderer:
    """It keeps only caches, which can be thrown away at any time."""

    def __init__(self) -> None:
        self.cache = RenderCache()

    def draw(self, surface: Surface, scene: Scene) -> list[tuple[Rect, Target]]:
        """Draw a whole frame, and leave the scene as it is. Gives the parts that can be clicked, the topmost last."""
        is_native = surface.get_masks() == MASKS and surface.get_bitsize() == 32  # on macOS, it has alpha
        ours = surface if is_native else self.cache.get("frame", surface.size, lambda: blank(surface.size))
        with ONE_AT_A_TIME:
            targets = self._draw(ours, scene)
        if DIMMED not in self.cache.slots:  # the board's caches are needed again when the dialog closes
            self.cache.sweep(scene.timeline)
        if ours is not surface:
            surface.blit(ours, (0, 0))
        return targets

    def _draw(self, surface: Surface, scene: Scene) -> list[tuple[Rect, Target]]:
        scene = replace(scene, camera=copy(scene.camera))  # so that the scene can be drawn at another size too
        layout, areas = lay_out_and_fit(surface.size, scene)
        canvas = Canvas(surface, load_theme(scene.look.theme), layout.unit, self.cache)
        draw_show = partial(draw_board_and_bars, canvas, scene, layout, areas)
        if dimming_dialog(scene):
            draw_dimmed(canvas, scene, layout, draw_show)
        else:
            self.cache.drop(DIMMED)
            draw_show()
        if scene.controls:
            draw_controls(canvas, scene, scene.controls, layout)
        if scene.spot:
            draw_spot(canvas, scene.spot)
        return canvas.targets


def draw_board_and_bars(canvas: Canvas, scene: Scene, layout: Layout, areas: list[Rect]) -> None:
    draw_background(canvas, scene, layout, areas)
    draw_content(canvas, scene, layout, areas)
    if scene.fade:
        canvas.veil(layout.board, scene.fade)
    canvas.pointer = scene.controls.pointer if scene.controls and not dimming_dialog(scene) else None
    if layout.header:
        draw_header(canvas, scene, layout.header)
    if layout.transport:
        draw_transport(canvas, scene, layout.transport)


def draw_background(canvas: Canvas, scene: Scene, layout: Layout, areas: list[Rect]) -> None:
    """Fill only what the boards and the panel leave uncovered, since a whole fill is a tenth of a quiet frame."""
    panel = [layout.panel.inflate(0, -2 * canvas.px(PANEL_CORNER))] if shows_panel(scene, layout) else []
    canvas.fill_around(layout.window, panel + covered_by_boards(scene, layout, areas), canvas.theme.background)


def shows_panel(scene: Scene, layout: Layout) -> bool:
    is_docked_over = scene.controls and any(dialog.docked for dialog in scene.controls.dialogs)
    return bool(layout.panel) and not is_docked_over and not (scene.card and not scene.card.figure)


def covered_by_boards(scene: Scene, layout: Layout, areas: list[Rect]) -> list[Rect]:
    """What the boards are sure to paint over."""
    if scene.card or scene.unfolding or (scene.in_fog and not scene.walker):
        return []
    maze = scene.camera.maze_area.inflate(-4, -4).move(-areas[0].x, -areas[0].y)  # all boards show the same view
    return [maze.move(area.topleft) for area in areas if min(maze.size) > 0 and layout.window.contains(area)]


def draw_content(canvas: Canvas, scene: Scene, layout: Layout, areas: list[Rect]) -> None:
    """The boards with their panel and caption, or a card in their place."""
    if scene.card and not scene.card.figure:
        if scene.card.over_board:
            draw_boards(canvas, scene, areas)
        draw_card(canvas, scene, scene.card, layout.board.unionall([layout.panel, layout.caption]))
        return
    if scene.card:
        draw_card(canvas, scene, scene.card, layout.board)
    elif scene.walker or not scene.in_fog:  # or else the maze to be walked unseen is still on its way
        draw_boards(canvas, scene, areas)
        draw_branch_chart(canvas, scene, layout.board)
        if scene.question:
            draw_question(canvas, scene, scene.question, layout, areas)
    if shows_panel(scene, layout):
        draw_panel(canvas, scene, layout.panel)
    if layout.caption and not (scene.controls and scene.controls.message):
        draw_caption(canvas, scene, layout.caption)


def draw_controls(canvas: Canvas, scene: Scene, controls: Controls, layout: Layout) -> None:
    """All that lies over the content, from the bottom up."""
    canvas.pointer = controls.pointer
    if layout.hints:
        draw_buttons(canvas, "hints", controls.hints, layout.hints)
    if controls.stage_buttons:
        draw_stage_buttons(canvas, controls.stage_buttons, layout.board if layout.panel else layout.window)
    if controls.progress:
        draw_progress(canvas, layout, controls.progress)
    if controls.message:
        draw_message(canvas, scene, layout, controls)
    for dialog in dialogs_in_front(scene):
        dialog.draw(canvas, layout)
    if controls.tooltip:
        draw_tooltip(canvas, controls.tooltip)
