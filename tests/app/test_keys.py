from collections import Counter

import pygame
import pytest

from docs.keys import KEYS_PAGE, keys_page
from mazeviz.app.commands.table import COMMANDS
from mazeviz.app.keyboard import chord
from mazeviz.app.modes.walking import WALKING_KEYS
from mazeviz.app.presentation import STAGE_KEYS
from mazeviz.view.graphics.canvas import Canvas
from tests.driver import Driver, key_event

SHIFT, CTRL, ALT = pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL, pygame.KMOD_LALT


@pytest.mark.parametrize(
    ("key", "scancode", "text", "mod", "name"),
    [
        (1081, pygame.KSCAN_Q, "й", CTRL, "Ctrl+Q"),  # Russian
        (1095, pygame.KSCAN_X, "Ч", SHIFT, "Shift+X"),
        (1102, pygame.KSCAN_PERIOD, "ю", 0, "."),
        (pygame.K_6, pygame.KSCAN_6, "-", 0, "-"),  # French
        (pygame.K_6, pygame.KSCAN_6, "6", SHIFT, "6"),
        (pygame.K_z, pygame.KSCAN_W, "\x1a", CTRL, "Ctrl+Z"),
        (pygame.K_COMMA, pygame.KSCAN_M, "?", SHIFT, "?"),
        (249, pygame.KSCAN_APOSTROPHE, "ù", 0, ""),
        (pygame.K_s, pygame.KSCAN_S, "s", pygame.KMOD_LGUI, "Ctrl+S"),  # macOS
        (pygame.K_n, pygame.KSCAN_N, "N", pygame.KMOD_CAPS, "N"),
        (pygame.K_TAB, pygame.KSCAN_TAB, "\t", ALT, ""),
    ],
)
def test_keys_are_named_alike_on_any_layout(key, scancode, text, mod, name):
    assert chord(pygame.Event(pygame.KEYDOWN, key=key, scancode=scancode, unicode=text, mod=mod)) == name


def test_no_chord_has_two_meanings():
    assert max(Counter(name for command in COMMANDS.values() for name in command.chords).values()) == 1


@pytest.mark.parametrize("keys", [WALKING_KEYS, STAGE_KEYS])
def test_the_keys_of_modes_name_commands(keys):
    assert set(keys.values()) <= set(COMMANDS)


def test_the_pages_of_keys_show_every_key(monkeypatch):
    written = set()
    monkeypatch.setattr(Canvas, "text", lambda _, text, *__, **___: written.add(text) or 0)
    Driver().press("F1 " * 9)
    assert {command.label.rstrip("…") for command in COMMANDS.values() if command.listed and command.keys} <= written


def test_a_held_key_repeats_steps_but_not_toggles():
    driver = Driver(eased=False)
    for name in ("Space", "X"):
        for _ in range(4):
            driver.ui.handle(key_event(name))
    assert driver.player.paused and driver.player.moment.step == 4


def test_the_docs_hold_the_key_table():
    assert keys_page() == KEYS_PAGE.read_text("utf-8"), "run: uv run python -m docs.keys"
