"""The settings in the panel. Each row can be nudged either way, and some can be typed."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from mazeviz.app.actions.choices import cycled
from mazeviz.app.actions.editing import next_rule, regrow
from mazeviz.app.actions.playing import change_speed
from mazeviz.app.actions.showing import next_solver
from mazeviz.app.actions.viewing import change_text_size, next_theme, toggle_look
from mazeviz.app.focus import Form
from mazeviz.app.state import State
from mazeviz.engine.errors import BadInput
from mazeviz.engine.settings import LIMITS, STYLES, Settings, parse_number, parse_size
from mazeviz.engine.solvers import SOLVERS
from mazeviz.view.scene import Control

SIZES = ((8, 5), (14, 8), (28, 16), (56, 32), (112, 64), (280, 160), (700, 400), (2000, 1143), (2000, 2000))


@dataclass(frozen=True)
class Row:
    label: str
    value: Callable[[State], object]
    nudge: Callable[[State, int], None]
    read: Callable[[Settings, str], Settings] | None = None


def settings(state: State) -> Settings:
    return state.chapter.settings or state.settings


def apply(state: State, new: Settings) -> None:
    if new != (state.settings if state.chapter.plane else state.chapter.settings):
        old = settings(state)
        regrow(state, new)
        changes = {"size": (new.width, new.height) != (old.width, old.height), "depth": new.depth != old.depth}
        state.fixed |= {name for name, changed in (changes | {"style": new.style != old.style}).items() if changed}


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
    Row("Route", lambda state: state.chapter.rule, next_rule),
    Row("Solver", lambda state: SOLVERS[state.chapter.solver].title, next_solver),
    Row("Theme", lambda state: state.look.theme, next_theme),
    Row("Walls", lambda state: "colonies" if state.look.colonies else "plain",
        lambda state, _: toggle_look(state, "colonies")),
    Row("Text", lambda state: f"{state.look.text_size:.0%}", change_text_size),
)  # fmt: skip


def form_of(state: State) -> Form | None:
    return state.focus if isinstance(state.focus, Form) else None


def controls(state: State) -> list[Control]:
    form, rows = form_of(state), []
    for index, row in enumerate(ROWS if form else ()):
        focused = form if form and form.row == index else None
        typed = focused.typed if focused else None
        value = str(row.value(state)) if typed is None else typed
        rows.append(Control(row.label, value, bool(focused), typed is not None, focused.error if focused else ""))
    return rows


def go_to(state: State, row: int) -> None:
    state.focus = Form(state.beneath, row)


def commit(state: State, form: Form) -> bool:
    """Take what was typed. If it is bad, say why in place, and stay."""
    if form.typed and (read := ROWS[form.row].read):
        try:
            apply(state, read(settings(state), form.typed))
        except BadInput as error:
            state.focus = replace(form, error=str(error)[0].upper() + str(error)[1:])
            return False
    go_to(state, form.row)
    return True


def choose(state: State, row: int) -> bool:
    form = form_of(state)
    if form and row == form.row:
        return True
    if form and not form.error and not commit(state, form):
        return False
    go_to(state, row)
    return True


def move(state: State, way: int) -> None:
    form = form_of(state)
    choose(state, (form.row + way) % len(ROWS) if form else 0 if way > 0 else len(ROWS) - 1)


def nudge(state: State, way: int) -> None:
    if form := form_of(state):
        go_to(state, form.row)
        ROWS[form.row].nudge(state, way)


def enter(state: State) -> None:
    if (form := form_of(state)) and takes_text(state):
        commit(state, form)
    else:
        nudge(state, 1)


def close(state: State) -> None:
    if form := form_of(state):
        state.focus = form.beneath


def takes_text(state: State) -> bool:
    return bool((form := form_of(state)) and ROWS[form.row].read)


def typed(state: State, chord: str) -> bool:
    """Give a key to the row with the focus. True if it took the key, which then fires no shortcut."""
    form, key = form_of(state), chord.removeprefix("Shift+")
    if not form or not takes_text(state) or (len(key) > 1 and key not in ("Space", "Backspace", "Delete")):
        return False
    text = form.typed
    if key in ("Backspace", "Delete"):
        text = (str(ROWS[form.row].value(state)) if text is None else text)[:-1]
    elif key != "Space":
        text = (("" if form.error else text or "") + key.lower())[:24]
    state.focus = replace(form, typed=text, error="")
    return True
