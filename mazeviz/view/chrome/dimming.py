"""Dimming all that is behind a dialog."""

from collections.abc import Callable, Hashable, Sequence

from pygame import BLEND_RGB_MULT, Rect

from mazeviz.view.chrome.bars import draw_header
from mazeviz.view.graphics.canvas import Canvas
from mazeviz.view.graphics.colour import rgb
from mazeviz.view.graphics.render_cache import Same
from mazeviz.view.layout import Layout
from mazeviz.view.scene import Controls, Scene
from mazeviz.view.widgets.dialog import Dialog

DIMMED = "dimmed"  # the slot of the render cache
DARK_THEME_LIGHT, LIGHT_THEME_LIGHT = 80, 140  # how much of each colour is left, of 255


def dimming_dialog(scene: Scene) -> Dialog | None:
    """The topmost dialog that dims what is behind it."""
    dialogs = scene.controls.dialogs if scene.controls else ()
    return next((dialog for dialog in reversed(dialogs) if dialog.dims and not dialog.docked), None)


def dialogs_in_front(scene: Scene) -> Sequence[Dialog]:
    """Those that are not dimmed, from the bottom up."""
    dialogs, dimming = scene.controls.dialogs if scene.controls else (), dimming_dialog(scene)
    return dialogs[dialogs.index(dimming) :] if dimming else dialogs


def draw_dimmed(canvas: Canvas, scene: Scene, layout: Layout, draw_show: Callable[[], object]) -> None:
    """The show, and any dialogs behind the one that dims. While all that stands still, it comes from the cache."""
    controls, dialog = scene.controls, dimming_dialog(scene)
    assert controls and dialog
    behind = controls.dialogs[: controls.dialogs.index(dialog)]
    keeps_header = bool(dialog.tab and layout.header)

    def draw() -> None:
        draw_show()
        for each in behind:
            each.draw(canvas, layout)
        top = layout.header.bottom - canvas.px(4) if keeps_header else 0
        bottom = layout.hints.top if layout.hints else layout.window.bottom  # the hints are the dialog's own
        light = LIGHT_THEME_LIGHT if min(rgb(canvas.theme.background)) > 128 else DARK_THEME_LIGHT
        canvas.surface.fill((light,) * 3, Rect(0, top, layout.window.w, bottom - top), BLEND_RGB_MULT)

    if controls.is_still and not behind:
        version = Same(dialog), version_of_still_show(scene, controls)
        canvas.draw_cached(DIMMED, layout.window, version, canvas.theme.background, draw)
    else:
        canvas.cache.drop(DIMMED)
        draw()
    if keeps_header:  # again, so that its buttons follow the mouse
        canvas.pointer = controls.pointer
        draw_header(canvas, scene, layout.header)


def version_of_still_show(scene: Scene, controls: Controls) -> Hashable:
    """All of the show that a dialog can change, as the outline does by undo."""
    board = Same(scene.timeline), scene.moment, scene.camera.view, scene.look, scene.overlays, scene.cursor
    words = scene.caption, scene.card, scene.paused, bool(controls.message)
    return board, words, controls.document, controls.tabs, controls.transport, controls.actions, controls.in_use
