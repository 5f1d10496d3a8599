"""The system's text input, and what keys type without it.

While text input is on, an input method swallows letters. While it is off, SDL tells only what a key types alone.
So it is on just for typing, and symbols that need Shift or AltGr are looked up in the likeliest layout.
"""

import sys
import tomllib
from dataclasses import dataclass
from functools import cache

import pygame

from mazeviz.view.theme import ASSETS

REPEAT_MS = 230, 65  # before a held key repeats, and between repeats
ROWS = (
    "1 2 3 4 5 6 7 8 9 0 MINUS EQUALS",
    "Q W E R T Y U I O P LEFTBRACKET RIGHTBRACKET",
    "A S D F G H J K L SEMICOLON APOSTROPHE BACKSLASH",
    "Z X C V B N M COMMA PERIOD SLASH",
)
PLACES: list[int] = [getattr(pygame, f"KSCAN_{name}") for row in ROWS for name in row.split()]
SCANCODES = 512


@dataclass(frozen=True)
class Layout:
    """What the key in each of PLACES types."""

    alone: str
    shift: str
    alt: str
    mac: bool = False


@cache
def layouts() -> list[Layout]:
    return [Layout(**lines) for lines in tomllib.loads((ASSETS / "keyboards.toml").read_text("utf-8")).values()]


def likeliest_layout() -> Layout:
    """Asked at each key, since the user may switch at any time."""
    # Indexed by a key, this gives the item at that key's scancode. pygame has no other view of the key map.
    place_of = pygame.key.ScancodeWrapper(range(SCANCODES))  # type: ignore[arg-type]

    def likeness(layout: Layout) -> tuple[int, bool]:
        # On AZERTY, SDL calls the top row digits although it types symbols, so digits prove nothing.
        keys = [(key, place) for key, place in zip(layout.alone, PLACES, strict=True) if not key.isdigit()]
        return sum(place_of[ord(key)] == place for key, place in keys), layout.mac == (sys.platform == "darwin")

    return max(layouts(), key=likeness)


def typed_by(event: pygame.Event, layout: Layout) -> str:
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
        if typing != self.typing:
            self.typing = typing
            pygame.key.start_text_input() if typing else pygame.key.stop_text_input()

    def spell(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.scancode in PLACES:
            event.unicode = typed_by(event, likeliest_layout())
