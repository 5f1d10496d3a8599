"""From a key event to a name such as "Ctrl+Shift+Z", whatever the keyboard's layout."""

import string
import sys

import pygame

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


def caps(text: str) -> str:
    """Any text that names keys, as this computer's keyboard has them."""
    return text.replace("Ctrl+", "Cmd+") if sys.platform == "darwin" else text
