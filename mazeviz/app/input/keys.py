"""From a chord to its action, and from a mode to its hints."""

from collections.abc import Iterator

from mazeviz.app.actions import form, picking
from mazeviz.app.actions.finding import run_key
from mazeviz.app.focus import Curtain, Picking
from mazeviz.app.input.chords import caps
from mazeviz.app.input.key import Action, Key
from mazeviz.app.input.modes import EXCLUSIVE, mode_of, modes_of
from mazeviz.app.input.table import KEYS, MODAL
from mazeviz.app.state import State
from mazeviz.view.scene import Hint

EVERYWHERE = ("Ctrl+Q", "Ctrl+S")
IN_THE_OUTLINE = ("Ctrl+Z", "Ctrl+Y")


def keys_in(modes: set[str]) -> Iterator[Key]:
    yield from (key for keys in MODAL.values() for key in keys if modes & set(key.only.split()))
    allowed = EVERYWHERE + IN_THE_OUTLINE * ("outline" in modes) if modes & set(EXCLUSIVE) else None
    yield from (key for keys in KEYS.values() for key in keys if not allowed or key.caps in allowed)


def lookup(chord: str, modes: set[str]) -> tuple[Key, Action] | None:
    """Shift is passed over where it has no meaning of its own."""
    for name in (chord, chord.replace("Shift+", "")):
        for key in keys_in(modes):
            if name in key.actions:
                return key, key.actions[name]
    return None


def hints(state: State) -> list[Hint]:
    mode = mode_of(state)
    offered = (key for key in keys_in({mode}) if mode in key.hints and key.when(state))
    return [Hint(caps(key.caps), key.hints[mode], next(iter(key.actions))) for key in offered]


def overlay() -> dict[str, list[Hint]]:
    return {heading: [Hint(caps(key.caps), caps(key.about)) for key in keys] for heading, keys in KEYS.items()}


def press(state: State, chord: str, *, repeat: bool = False) -> None:
    if isinstance(state.focus, Curtain) and chord != "Ctrl+Q":
        if not repeat:  # the first key only brings the show back
            state.focus = state.focus.beneath
        return
    found = lookup(chord, modes_of(state))
    if form.typed(state, chord) or not found or (repeat and not found[0].repeats):
        return
    if isinstance(state.focus, Picking) and not found[0].only:
        picking.close_picker(state)
    run_key(state, *found)
