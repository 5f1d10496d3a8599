"""The key table. It feeds dispatch, the hints, the overlay and docs/keys.md."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from mazeviz.app.actions import clipboard, cursor, editing, filing, form, picking, playing, touring, viewing, walking
from mazeviz.app.focus import Curtain, Picking
from mazeviz.app.state import State
from mazeviz.playback.moment import BEGINNING, END
from mazeviz.view.scene import Hint

Action = Callable[[State], object]
ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


@dataclass(frozen=True)
class Key:
    """`hints` maps modes (see `State.mode`) to a short label. With `only`, it works in just those modes."""

    caps: str
    about: str
    actions: dict[str, Action]
    hints: dict[str, str] = field(default_factory=dict)
    only: str = ""
    repeats: bool = False


def on(chords: str, action: Callable[..., object], *arguments: object, **named: object) -> dict[str, Action]:
    return dict.fromkeys(chords.split(), lambda state: action(state, *arguments, **named))


def arrows(action: Callable[..., object]) -> dict[str, Action]:
    return {
        "Shift+" * far + name: partial(action, dx=dx, dy=dy, far=far)
        for name, (dx, dy) in ARROWS.items()
        for far in (False, True)
    }


def both(ahead: str, back: str, action: Callable[[State, int], object]) -> dict[str, Action]:
    return on(ahead, action, 1) | on(back, action, -1)


def hint(modes: str, label: str) -> dict[str, str]:
    return dict.fromkeys(modes.split(), label)


# fmt: off
KEYS: dict[str, list[Key]] = {
    "Play": [
        Key("Space", "Play or pause", on("Space", playing.play_or_pause), hint("grow finish search", "play / pause")),
        Key("X", "One step forward", on("X", playing.step, 1), hint("grow finish search", "step"), repeats=True),
        Key("Z", "One step back", on("Z", playing.step, -1), hint("grow finish search", "back"), repeats=True),
        Key("Shift+X / Z", "By one cell or square", both("Shift+X", "Shift+Z", playing.fine_step), repeats=True),
        Key("V", "Play backwards", on("V", playing.play_backwards)),
        Key("Home", "The beginning", on("Home", playing.jump, BEGINNING)),
        Key("End", "The finished maze or route", on("End", playing.jump, END), hint("grow finish search", "skip")),
        Key("+ / U", "Faster", on("+ = U", playing.change_speed, 1)),
        Key("- / J", "Slower", on("- _ J", playing.change_speed, -1)),
        Key("R", "Play the search again", on("R", playing.replay_search), hint("solved", "replay")),
    ],
    "Talk": [
        Key("PageDown", "Play to the next stop", on("PageDown", touring.next_stop)),
        Key("PageUp", "Back one stop", on("PageUp", touring.previous_stop)),
        Key("K", "Add or remove a stop here", on("K", touring.toggle_stop)),
        Key("B / .", "Blank the screen", on("B .", viewing.draw_curtain, "blank")),
        Key("F11", "Full screen, on or off", on("F11", viewing.toggle_fullscreen)),
        Key("F5", "Full screen", on("F5", viewing.enter_fullscreen)),
        Key("L", "Loop unattended", on("L", playing.toggle_loop), hint("loop", "stop the loop")),
    ],
    "Maze": [
        Key("Arrows", "Move the cursor; Shift strides", arrows(cursor.move_cursor),
            hint("grow", "inspect") | hint("goal tool search solved", "move cursor"), repeats=True),
        Key("Enter", "Goal here; in growth, pick a tile", on("Enter", editing.act),
            hint("grow", "pick a tile") | hint("goal search solved", "goal here") | hint("tool", "use the tool")),
        Key("S", "Start here", on("S", editing.use, "start"), hint("goal", "start here")),
        Key("N", "A new maze", on("N", editing.new_maze), hint("grow finish goal search solved", "new maze")),
        Key("Tab", "Settings: size, seed, style…", both("Tab", "Shift+Tab", form.move),
            hint("grow finish", "settings") | hint("form", "next")),
        Key("Ctrl+Z", "Undo", on("Ctrl+Z", playing.undo), hint("tool", "undo")),
        Key("Ctrl+Shift+Z", "Redo", on("Ctrl+Shift+Z Ctrl+Y", playing.undo, redo=True)),
    ],
    "Explore": [
        Key("W", "Walk the maze; Shift runs", on("W", walking.toggle_walk),
            hint("goal solved", "walk") | hint("walk arrived", "stop walking")),
        Key("A", "Light up all shortest routes", on("A", editing.toggle_all_routes), hint("solved", "all routes")),
        Key("T", "Treasure here", on("T", editing.use, "treasure"), hint("goal solved", "treasure")),
        Key("H", "Hazard here", on("H", editing.use, "hazard"), hint("goal solved", "hazard")),
        Key("G", "A further goal here", on("G", editing.use, "more")),
        Key("Delete", "Remove the marker here", on("Delete Backspace", editing.erase)),
        Key("E", "Wall tool, on or off", on("E", editing.choose_tool, "wall"), hint("goal solved", "walls")),
        Key("M", "Route: shortest, safe, collect", on("M", editing.next_rule), hint("solved", "route rule")),
        Key("D", "Fog, for the walker", on("D", walking.toggle_fog), hint("walk", "fog")),
        Key("Y", "Show the walker the way", on("Y", walking.ask_way), hint("walk", "show the way")),
    ],
    "Files": [
        Key("Ctrl+S", "Save the show", on("Ctrl+S", filing.save)),
        Key("Ctrl+P", "Save this picture", on("Ctrl+P", filing.ask_picture)),
        Key("Ctrl+R", "Record the show, or cancel", on("Ctrl+R", filing.toggle_recording)),
        Key("Ctrl+C", "Copy this maze’s command", on("Ctrl+C", clipboard.copy_command)),
        Key("Ctrl+V", "Paste a text maze", on("Ctrl+V", clipboard.paste_maze)),
        Key("Ctrl+O", "Bring back kept work", on("Ctrl+O", filing.resume)),
        Key("Ctrl+Q", "Quit", on("Ctrl+Q", viewing.stop_running)),
    ],
    "View": [
        Key("I / O", "Zoom in, out", both("I", "O", viewing.zoom), repeats=True),
        Key("F", "Fit the maze", on("F", viewing.fit)),
        Key("C", "Colours: dark, light, contrast", on("C", viewing.next_theme)),
        Key("Ctrl+↑ / ↓", "Larger, smaller text", both("Ctrl+Up", "Ctrl+Down", viewing.change_text_size)),
        Key("P", "Show or hide the panel", on("P", viewing.toggle_panel)),
        Key("Shift+P", "The board alone", on("Shift+P", viewing.toggle_clean)),
        Key("Shift+C", "Colonies or plain walls", on("Shift+C", viewing.toggle_look, "colonies")),
        Key("Esc", "Close; leave full screen", on("Escape", viewing.escape), hint("tool", "put the tool away")),
        Key("F1", "All keys; also ?", on("F1 ?", viewing.draw_curtain, "keys"),
            hint("grow finish goal tool search solved walk arrived form loop", "all keys")),
    ],
}
# While something else has the arrows, these come first.
MODAL: dict[str, list[Key]] = {
  "In the tile picker": [
    Key("← →", "Choose a tile", both("Right Down Tab", "Left Up Shift+Tab", picking.move_picker),
        hint("picker", "choose a tile"), "picker", repeats=True),
    Key("Enter", "Take the chosen tile", on("Enter Space", picking.pick), hint("picker", "take it"), "picker"),
    Key("1 to 8", "Take a tile by its number", {str(n + 1): partial(picking.pick, place=n) for n in range(8)},
        only="picker"),
    Key("Esc", "Leave the cell as it is", on("Escape", picking.close_picker), hint("picker", "cancel"), "picker"),
  ],
  "In the settings": [
    Key("↑ ↓", "Choose a setting", both("Down", "Up", form.move), hint("form", "choose"), "form", repeats=True),
    Key("← →", "Change it", both("Right", "Left", form.nudge), hint("form", "change"), "form"),
    Key("Enter", "Take what was typed", on("Enter", form.enter), hint("form", "apply"), "form"),
    Key("Esc", "Back to the maze", on("Escape", form.close), hint("form", "back to the maze"), "form"),
  ],
  "While walking": [
    Key("Arrows", "Walk", arrows(walking.walk), hint("walk", "walk"), "walk arrived", repeats=True),
    Key("Shift+Arrows", "Run to the next turn or junction", {}, hint("walk", "run"), "walk"),
    Key("Enter", "Play the search over the trail", on("Enter", playing.replay_search),
        hint("walk", "show the answer") | hint("arrived", "play the search"), "walk arrived"),
  ],
}
# fmt: on


def keys_in(mode: str) -> Iterator[Key]:
    yield from (key for keys in MODAL.values() for key in keys if mode in key.only.split())
    for keys in KEYS.values():
        yield from keys


def lookup(chord: str, mode: str) -> tuple[Key, Action] | None:
    """Shift is passed over where it has no meaning of its own."""
    for name in (chord, chord.replace("Shift+", "")):
        for key in keys_in(mode):
            if name in key.actions:
                return key, key.actions[name]
    return None


def hints(mode: str) -> list[Hint]:
    return [Hint(key.caps, key.hints[mode], next(iter(key.actions), "")) for key in keys_in(mode) if mode in key.hints]


def overlay() -> dict[str, list[Hint]]:
    return {heading: [Hint(key.caps, key.about) for key in keys] for heading, keys in KEYS.items()}


def press(state: State, chord: str, *, repeat: bool = False) -> None:
    if isinstance(state.focus, Curtain) and chord != "Ctrl+Q":
        if not repeat:  # the first key only brings the show back
            state.focus = state.focus.beneath
        return
    found = lookup(chord, state.mode)
    if form.typed(state, chord) or not found or (repeat and not found[0].repeats):
        return
    if isinstance(state.focus, Picking) and not found[0].only:
        picking.close_picker(state)
    found[1](state)
