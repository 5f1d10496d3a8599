"""From key events to chords such as "Ctrl+Shift+Z", whatever the keyboard's layout.

While text input is on, an input method swallows letters. While it is off, SDL tells only what a key types alone.
So it is on just for typing, and symbols that need Shift or AltGr are looked up in the likeliest layout.
"""

import string
import sys
import tomllib
from functools import cache
from typing import NamedTuple

import pygame

from mazeviz.assets_folder import ASSETS

NAMED = {
    pygame.K_SPACE: "Space", pygame.K_RETURN: "Enter", pygame.K_KP_ENTER: "Enter", pygame.K_ESCAPE: "Escape",
    pygame.K_TAB: "Tab", pygame.K_BACKSPACE: "Backspace", pygame.K_DELETE: "Delete",
    pygame.K_LEFT: "Left", pygame.K_RIGHT: "Right", pygame.K_UP: "Up", pygame.K_DOWN: "Down",
    pygame.K_HOME: "Home", pygame.K_END: "End", pygame.K_PAGEUP: "PageUp", pygame.K_PAGEDOWN: "PageDown",
    pygame.K_KP_PLUS: "+", pygame.K_KP_MINUS: "-",
    **{getattr(pygame, f"K_KP_{digit}"): digit for digit in string.digits},
    **{getattr(pygame, f"K_F{number}"): f"F{number}" for number in range(1, 13)},
}  # fmt: skip
US_KEYS = {
    pygame.KSCAN_COMMA: ",", pygame.KSCAN_PERIOD: ".", pygame.KSCAN_LEFTBRACKET: "[", pygame.KSCAN_RIGHTBRACKET: "]",
    **{getattr(pygame, f"KSCAN_{letter}"): letter for letter in string.ascii_uppercase},
}  # fmt: skip
TOP_ROW = {getattr(pygame, f"KSCAN_{digit}"): digit for digit in string.digits}
SYMBOLS = frozenset(string.punctuation + string.digits)
SIGNS = frozenset("+-=")  # with Ctrl, these win over a digit on the same key
OTHER_ALPHABETS = range(0x250, 0x110000)


def chord(event: pygame.Event, *, digits: bool = False) -> str:
    """Empty for a key that means nothing here. A symbol's name leaves out the Shift or AltGr that typed it.

    With `digits` or Ctrl, the top row needs no Shift on a French keyboard.
    """
    alt = event.mod & pygame.KMOD_ALT
    control = "Ctrl+" if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not alt else ""  # Ctrl+Alt is AltGr
    wants_digit = event.unicode not in SIGNS if control else digits
    if event.key in NAMED:
        name = NAMED[event.key]
    elif wants_digit and event.scancode in TOP_ROW:
        return control + TOP_ROW[event.scancode]
    elif event.unicode in SYMBOLS:
        return control + str(event.unicode)
    elif pygame.K_a <= event.key <= pygame.K_z:
        name = chr(event.key).upper()
    elif event.key in OTHER_ALPHABETS:
        name = US_KEYS.get(event.scancode, "")
    else:
        name = ""
    if alt or not name:
        return ""
    return control + ("Shift+" if event.mod & pygame.KMOD_SHIFT else "") + name


def for_this_keyboard(text: str) -> str:
    """Any text that names keys, as this computer's keyboard has them."""
    return text.replace("Ctrl+", "Cmd+") if sys.platform == "darwin" else text


REPEAT_MS = 230, 65  # before a held key repeats, and between repeats
ROWS = (
    "1 2 3 4 5 6 7 8 9 0 MINUS EQUALS",
    "Q W E R T Y U I O P LEFTBRACKET RIGHTBRACKET",
    "A S D F G H J K L SEMICOLON APOSTROPHE BACKSLASH",
    "Z X C V B N M COMMA PERIOD SLASH",
)
PLACES: list[int] = [getattr(pygame, f"KSCAN_{name}") for row in ROWS for name in row.split()]
SCANCODES = 512


class KeyboardLayout(NamedTuple):
    """What the key in each of PLACES types."""

    alone: str
    shift: str
    alt: str
    mac: bool = False


@cache
def layouts() -> list[KeyboardLayout]:
    return [KeyboardLayout(**lines) for lines in tomllib.loads((ASSETS / "keyboards.toml").read_text("utf-8")).values()]


def likeliest_layout() -> KeyboardLayout:
    """Asked at each key, since the user may switch at any time."""
    # Indexed by a key, this gives the item at that key's scancode. pygame has no other view of the key map.
    place_of = pygame.key.ScancodeWrapper(range(SCANCODES))  # type: ignore[arg-type]

    def likeness(layout: KeyboardLayout) -> tuple[int, bool]:
        # On AZERTY, SDL calls the top row digits although it types symbols, so digits prove nothing.
        keys = [(key, place) for key, place in zip(layout.alone, PLACES, strict=True) if not key.isdigit()]
        return sum(place_of[ord(key)] == place for key, place in keys), layout.mac == (sys.platform == "darwin")

    return max(layouts(), key=likeness)


def typed_by(event: pygame.Event, layout: KeyboardLayout) -> str:
    """As `event.unicode` would be with text input on, as far as digits and symbols go."""
    place = PLACES.index(event.scancode)
    if event.key != ord(layout.alone[place]) and not pygame.K_0 <= event.key <= pygame.K_9:
        return str(event.unicode)  # here the real layout differs from ours
    if event.mod & (pygame.KMOD_ALT | pygame.KMOD_MODE):
        return layout.alt[place].strip()
    return (layout.shift if event.mod & pygame.KMOD_SHIFT else layout.alone)[place].strip()


class Keyboard:
    def __init__(self) -> None:
        self.typing = False
        pygame.key.stop_text_input()
        pygame.key.set_repeat(*REPEAT_MS)

    def follow(self, *, typing: bool) -> None:
        if typing and not self.typing:
            pygame.key.start_text_input()
        elif self.typing and not typing:
            pygame.key.stop_text_input()
        self.typing = typing

    def spell(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.scancode in PLACES:
            event.unicode = typed_by(event, likeliest_layout())


def key_label(chord: str) -> str:
    """A chord as menus and hints show it.

    >>> key_label("Shift+Escape"), key_label("Ctrl+Left")
    ('Shift+Esc', 'Ctrl+←')
    """
    short = {"Escape": "Esc", "Left": "←", "Right": "→", "Up": "↑", "Down": "↓"}
    modifiers, plus, key = chord.rpartition("+")
    return for_this_keyboard(modifiers + plus + short.get(key, key))
