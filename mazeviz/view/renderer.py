"""The one renderer, for the window, pictures and recordings."""

from threading import Lock

from pygame import Rect, Surface

from mazeviz.view.boards import board_areas, draw_boards
from mazeviz.view.canvas import Canvas, Target
from mazeviz.view.chrome.bar import draw_bar
from mazeviz.view.chrome.caption import draw_caption
from mazeviz.view.chrome.cards import draw_card
from mazeviz.view.chrome.header import draw_header
from mazeviz.view.chrome.hints import draw_hints
from mazeviz.view.chrome.keys_page import draw_keys
from mazeviz.view.chrome.listing import draw_listing
from mazeviz.view.chrome.panel import draw_panel
from mazeviz.view.chrome.popups import draw_message, draw_notice, draw_picker
from mazeviz.view.layout import Layout, lay_out
from mazeviz.view.pixels import MASKS, blank
from mazeviz.view.render_cache import RenderCache
from mazeviz.view.scene import Scene
from mazeviz.view.search.visited_set import draw_unshared
from mazeviz.view.theme import load_theme

ONE_AT_A_TIME = Lock()  # a recording draws on another thread, and FreeType crashes if two use it at once


def frame(size: tuple[int, int], scene: Scene) -> tuple[Layout, list[Rect]]:
    """Lay a frame out, and fit the scene's camera to its board. Gives the area of each board too."""
    layout = lay_out(size, scene.look)
    areas = board_areas(scene, layout)
    scene.camera.frame(areas[0], scene.timeline.chapter.size)
    return layout, areas


class Renderer:
    """It keeps only caches, which can be thrown away at any time."""

    def __init__(self) -> None:
        self.cache = RenderCache()

    def draw(self, surface: Surface, scene: Scene) -> list[tuple[Rect, Target]]:
        """Draw a whole frame. Gives the parts that can be clicked, the topmost last."""
        ours = surface if surface.get_masks() == MASKS and surface.get_bitsize() == 32 else blank(surface.size)
        with ONE_AT_A_TIME:
            targets = self._draw(ours, scene)
        self.cache.sweep()
        if ours is not surface:
            surface.blit(ours, (0, 0))
        return targets

    def _draw(self, surface: Surface, scene: Scene) -> list[tuple[Rect, Target]]:
        layout, areas = frame(surface.size, scene)
        canvas = Canvas(surface, load_theme(scene.look.theme), layout.unit, self.cache)
        if scene.keys:
            draw_keys(canvas, scene.keys)
            return canvas.targets

        canvas.fill(surface.get_rect(), canvas.theme.background)
        worded = scene.card and not scene.card.figure
        if scene.card:
            draw_card(
                canvas, scene.card, layout.board.unionall([layout.panel, layout.caption]) if worded else layout.board
            )
        elif scene.walker or scene.explorer or not scene.in_fog:  # or else the maze to be walked unseen is on its way
            draw_boards(canvas, scene, areas)
            draw_unshared(canvas, scene, layout.board)
        if layout.panel and not worded:
            draw_panel(canvas, scene, layout.panel)
        if layout.caption and not worded:
            draw_caption(canvas, scene, layout.caption)
        if scene.fade:
            canvas.veil(surface.get_rect(), scene.fade)
        if layout.header:
            draw_header(canvas, scene, layout.header)
        if layout.hints:
            canvas.draw_cached(
                "hints",
                layout.hints,
                tuple(scene.hints),
                canvas.theme.background,
                lambda: draw_hints(canvas, scene.hints, layout.hints),
            )
        if layout.bar:
            draw_bar(canvas, scene, layout.bar)
        if scene.picker:
            draw_picker(canvas, scene.picker, scene.camera)
        if scene.listing:
            draw_listing(canvas, scene.listing, layout.board)
        free = draw_message(canvas, layout.board, *scene.progress) if scene.progress else layout.board
        if scene.message:
            draw_notice(canvas, layout, free, scene.message)
        return canvas.targets
