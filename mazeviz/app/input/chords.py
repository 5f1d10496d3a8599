"""From a key event to a name such as "Ctrl+Shift+Z", whatever the keyboard's layout."""

import string

import pygame

NAMED = {
    pygame.K_SPACE: "Space", pygame.K_RETURN: "Enter", pygame.K_KP_ENTER: "Enter", pygame.K_ESCAPE: "Escape",
    pygame.K_TAB: "Tab", pygame.K_BACKSPACE: "Backspace", pygame.K_DELETE: "Delete",
    pygame.K_LEFT: "Left", pygame.K_RIGHT: "Right", pygame.K_UP: "Up", pygame.K_DOWN: "Down",
    pygame.K_HOME: "Home", pygame.K_END: "End", pygame.K_PAGEUP: "PageUp", pygame.K_PAGEDOWN: "PageDown",
    pygame.K_KP_PLUS: "+", pygame.K_KP_MINUS: "-", pygame.K_F1: "F1", pygame.K_F5: "F5", pygame.K_F11: "F11",
}  # fmt: skip
US_KEYS = {getattr(pygame, f"KSCAN_{letter}"): letter for letter in string.ascii_uppercase}
US_KEYS[pygame.KSCAN_PERIOD] = "."
SYMBOLS = frozenset(string.punctuation + string.digits)


def chord(event: pygame.Event, *, digits: bool = False) -> str:
    """Empty for a key that means nothing here. With `digits`, the top row needs no Shift on a French keyboard."""
    control, alt = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI), event.mod & pygame.KMOD_ALT
    if event.key in NAMED:
        name = NAMED[event.key]
    elif digits and not control and pygame.KSCAN_1 <= event.scancode <= pygame.KSCAN_0:
        return "1234567890"[int(event.scancode) - pygame.KSCAN_1]
    elif event.unicode in SYMBOLS and (not control or alt):  # Windows reports AltGr as Ctrl+Alt
        return str(event.unicode)
    elif pygame.K_a <= event.key <= pygame.K_z:
        name = chr(event.key).upper()
    elif 0x24F < event.key < 0x110000:  # a letter of another alphabet
        name = US_KEYS.get(event.scancode, "")
    else:
        name = ""
    if alt or not name:
        return ""
    return "Ctrl+" * bool(control) + "Shift+" * bool(event.mod & pygame.KMOD_SHIFT) + name
