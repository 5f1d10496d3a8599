"""The one renderer, for the window, pictures and recordings."""

from threading import Lock

from pygame import Rect, Surface

from mazeviz.view.board import draw_board
from mazeviz.view.chrome.cards import draw_intro, draw_keys, draw_message, draw_picker
from mazeviz.view.chrome.frame import draw_bar, draw_caption, draw_header, draw_hints
from mazeviz.view.chrome.panel import draw_panel
from mazeviz.view.layout import lay_out
from mazeviz.view.paint.pen import Pen, Target
from mazeviz.view.paint.pixels import MASKS, blank
from mazeviz.view.paint.plates import Plates
from mazeviz.view.scene import Scene
from mazeviz.view.theme import load_theme

ONE_AT_A_TIME = Lock()  # a recording draws on another thread, and FreeType crashes if two use it at once


class Renderer:
    """It keeps only caches, which can be thrown away at any time."""

    def __init__(self) -> None:
        self.plates = Plates()

    def draw(self, surface: Surface, scene: Scene) -> list[tuple[Rect, Target]]:
        """Draw a whole frame. Gives the parts that can be clicked, the topmost last."""
        ours = surface if surface.get_masks() == MASKS and surface.get_bitsize() == 32 else blank(surface.size)
        with ONE_AT_A_TIME:
            targets = self._draw(ours, scene)
        self.plates.sweep()
        if ours is not surface:
            surface.blit(ours, (0, 0))
        return targets

    def _draw(self, surface: Surface, scene: Scene) -> list[tuple[Rect, Target]]:
        layout = lay_out(surface.size, scene.look)
        pen = Pen(surface, load_theme(scene.look.theme), layout.unit, self.plates)
        scene.camera.frame(layout.board, scene.timeline.show.size)
        if scene.keys:
            draw_keys(pen, scene.keys)
            return pen.targets

        pen.fill(surface.get_rect(), pen.theme.background)
        if scene.intro:
            draw_intro(pen, layout.board)
        else:
            pen.clickable(layout.board, "board")
            draw_board(pen, scene)
        if layout.panel:
            draw_panel(pen, scene, layout.panel)
        if layout.caption:
            draw_caption(pen, scene, layout.caption)
        if scene.fade:
            pen.veil(surface.get_rect(), scene.fade)
        if layout.header:
            draw_header(pen, scene, layout.header)
        if layout.hints:
            pen.again("hints", layout.hints, tuple(scene.hints), lambda: draw_hints(pen, scene.hints, layout.hints))
        if layout.bar:
            draw_bar(pen, scene, layout.bar)
        if scene.picker:
            draw_picker(pen, scene.picker, scene.camera)
        free = draw_message(pen, layout.board, *scene.progress) if scene.progress else layout.board
        if scene.message:
            draw_message(pen, free, scene.message)
        return pen.targets
