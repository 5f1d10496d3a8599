"""The settings in the panel. Each row can be nudged either way, and some can be typed."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from mazeviz.app.choices import cycled
from mazeviz.app.editing import next_rule, regrow
from mazeviz.app.playing import change_speed
from mazeviz.app.state import Form, State
from mazeviz.app.viewing import change_text_size, next_theme
from mazeviz.engine.errors import BadInput
from mazeviz.engine.settings import LIMITS, STYLES, Settings, parse_number, parse_size
from mazeviz.view.scene import Control

SIZES = ((8, 5), (14, 8), (28, 16), (56, 32), (112, 64), (280, 160), (700, 400), (2000, 1143), (2000, 2000))


@dataclass(frozen=True)
class Row:
    label: str
    value: Callable[[State], object]
    nudge: Callable[[State, int], None]
    read: Callable[[Settings, str], Settings] | None = None


def settings(state: State) -> Settings:
    return state.show.settings or state.settings


def apply(state: State, new: Settings) -> None:
    if new != state.show.settings:
        regrow(state, new)


def resized(old: Settings, size: tuple[int, int]) -> Settings:
    same = size == (old.width, old.height)
    return old if same else replace(old, width=size[0], height=size[1], picks=())


def nudge_size(state: State, way: int) -> None:
    old = settings(state)
    if further := [size for size in SIZES[::way] if (size[0] * size[1] - old.width * old.height) * way > 0]:
        apply(state, resized(old, further[0]))


def nudge_seed(state: State, way: int) -> None:
    apply(state, replace(settings(state), seed=max(settings(state).seed + way, 0)))


def nudge_depth(state: State, way: int) -> None:
    low, high = LIMITS["depth"]
    apply(state, replace(settings(state), depth=min(max(settings(state).depth + way, low), high)))


def nudge_style(state: State, way: int) -> None:
    apply(state, replace(settings(state), style=cycled(list(STYLES), settings(state).style, way)))


ROWS = (
    Row("Size", lambda state: f"{settings(state).width}×{settings(state).height}", nudge_size,
        lambda old, text: resized(old, parse_size(text))),
    Row("Seed", lambda state: settings(state).seed, nudge_seed,
        lambda old, text: replace(old, seed=parse_number("seed", text))),
    Row("Depth", lambda state: settings(state).depth, nudge_depth,
        lambda old, text: replace(old, depth=parse_number("depth", text))),
    Row("Style", lambda state: settings(state).style, nudge_style),
    Row("Speed", lambda state: f"{state.player.speed:g}×", change_speed),
    Row("Route", lambda state: state.show.rule, next_rule),
    Row("Theme", lambda state: state.look.theme, next_theme),
    Row("Text", lambda state: f"{state.look.text_size:.0%}", change_text_size),
)  # fmt: skip


def controls(state: State) -> list[Control]:
    form, rows = state.form, []
    for index, row in enumerate(ROWS if form else ()):
        focused = form if form and form.focus == index else None
        typed = focused.typed if focused else None
        value = str(row.value(state)) if typed is None else typed
        rows.append(Control(row.label, value, bool(focused), typed is not None, focused.error if focused else ""))
    return rows


def commit(state: State) -> bool:
    """Take what was typed. If it is bad, say why in place, and stay."""
    form = state.form
    if form and form.typed and (read := ROWS[form.focus].read):
        try:
            apply(state, read(settings(state), form.typed))
        except BadInput as error:
            form.error = str(error)[0].upper() + str(error)[1:]
            return False
    state.form = form and Form(form.focus)
    return True


def focus(state: State, index: int) -> bool:
    if state.form and index != state.form.focus and not state.form.error and not commit(state):
        return False
    if not state.form or index != state.form.focus:
        state.form = Form(index)
    return True


def move(state: State, way: int) -> None:
    focus(state, (state.form.focus + way) % len(ROWS) if state.form else 0 if way > 0 else len(ROWS) - 1)


def nudge(state: State, way: int) -> None:
    assert state.form
    state.form = Form(state.form.focus)
    ROWS[state.form.focus].nudge(state, way)


def enter(state: State) -> None:
    if takes_text(state):
        commit(state)
    else:
        nudge(state, 1)


def close(state: State) -> None:
    state.form = None


def takes_text(state: State) -> bool:
    return bool(state.form and ROWS[state.form.focus].read)


def typed(state: State, chord: str) -> bool:
    """Give a key to the row with the focus. True if it took the key, which then fires no shortcut."""
    form, key = state.form, chord.removeprefix("Shift+")
    if not form or not takes_text(state) or (len(key) > 1 and key not in ("Space", "Backspace", "Delete")):
        return False
    if key in ("Backspace", "Delete"):
        form.typed = (str(ROWS[form.focus].value(state)) if form.typed is None else form.typed)[:-1]
    elif key != "Space":
        form.typed = (("" if form.error else form.typed or "") + key.lower())[:24]
    form.error = ""
    return True
