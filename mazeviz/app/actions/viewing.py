"""Actions that change how the show looks, and leave the show alone."""

from dataclasses import replace
from typing import Any, Literal

from mazeviz.app.actions.choices import cycled, next_rung
from mazeviz.app.focus import Cursor, Curtain, Form
from mazeviz.app.state import State
from mazeviz.model.stop import Overlays
from mazeviz.view.canvas import Point
from mazeviz.view.layout import TEXT_SIZES
from mazeviz.view.theme import THEMES


def zoom(state: State, notches: int, about: Point | None = None) -> None:
    """At the pointer; or else at the walker or cursor, if it is in view."""
    camera = state.camera
    square = state.walking.position if state.walking else state.cursor
    if about is None and square:
        x, y, scale = camera.target
        about = (
            camera.area.centerx + (square[0] + 0.5 - x) * scale,
            camera.area.centery + (square[1] + 0.5 - y) * scale,
        )
    else:
        square = None
    inside = about is not None and camera.area.collidepoint(about)
    camera.zoom(notches, about if about and inside else camera.area.center)
    if square and inside:
        camera.follow(square)
    state.camera_taken = True


def fit(state: State) -> None:
    state.camera.fit()
    state.camera_taken = False


def next_theme(state: State, way: int = 1) -> None:
    state.look = replace(state.look, theme=cycled(THEMES, state.look.theme, way))


def change_text_size(state: State, way: int) -> None:
    state.look = replace(state.look, text_size=next_rung(TEXT_SIZES, state.look.text_size, way))


def toggle_panel(state: State) -> None:
    state.look = replace(state.look, panel=not (state.look.panel or state.overlays.inside))
    state.overlays, state.tour.panel = replace(state.overlays, inside=False), None
    if isinstance(state.focus, Form):
        state.focus = state.focus.beneath


def toggle_look(state: State, name: str) -> None:
    changes: dict[str, Any] = {name: not getattr(state.look, name)}
    state.look = replace(state.look, **changes)


def toggle_clean(state: State) -> None:
    toggle_look(state, "clean")
    if isinstance(state.focus, Form):
        state.focus = state.focus.beneath
    if state.look.clean:
        state.say("Shift+P brings the rest back.")


def draw_curtain(state: State, kind: Literal["blank", "keys"]) -> None:
    state.focus = Curtain(state.focus, kind)


def stop_running(state: State) -> None:
    state.running = False


def toggle_fullscreen(state: State) -> None:
    state.fullscreen = not state.fullscreen


def enter_fullscreen(state: State) -> None:
    state.fullscreen = True


def escape(state: State) -> None:
    """Close what is open. A clicker sends Esc, so in a talk it never leaves full screen."""
    if state.walking:
        state.give_board_to(Cursor())
        state.cursor = state.on_foot.position if state.chapter.plane and state.on_foot else state.cursor
    elif state.tool != "goal":
        state.tool = "goal"
    elif state.overlays != (plain := Overlays(inside=state.overlays.inside)) and not state.look.present:
        state.overlays = plain
    elif not state.look.present:
        state.fullscreen = False
