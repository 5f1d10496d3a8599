from collections import Counter

import pygame
import pytest

from docs.keys import KEYS_PAGE, keys_page
from mazeviz.app.input.chords import chord
from mazeviz.app.input.keys import lookup, press
from mazeviz.app.input.table import KEYS, MODAL
from mazeviz.view.canvas import Canvas
from tests.driver import Driver, key_event

SHIFT, CTRL, ALT = pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL, pygame.KMOD_LALT
ALL = [key for keys in KEYS.values() for key in keys]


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


def test_no_chord_has_two_meanings_and_every_hint_names_the_key_that_would_answer():
    assert max(Counter(name for key in ALL for name in key.actions).values()) == 1
    for key in ALL + [key for keys in MODAL.values() for key in keys]:
        assert all(lookup(name, {mode})[0] is key for mode in key.hints for name in key.actions)


@pytest.mark.parametrize(
    "keys",
    ["", "Space X X X", "End Z Z", "End", "End Enter", "End Enter End", "End Enter End M M", "End Enter Q End", "End A",
     "End E", "End W", "2", "2 2", "End 2 End", "3", "3 Escape", "L", "Tab", "Shift+O"],
)  # fmt: skip
def test_no_hint_offers_a_key_that_is_then_refused(keys):
    for hint in Driver(size=(400, 300), eased=False).press(keys, draw=False).app.scene().hints:
        press(Driver(size=(400, 300), eased=False).press(keys, draw=False).state, hint.chord)


def test_the_page_of_keys_follows_the_text_size_and_shows_every_key(monkeypatch):
    written, sizes = set(), []
    monkeypatch.setattr(
        Canvas, "text", lambda canvas, text, *_, **__: (written.add(text), sizes.append(canvas.unit))[1] or 0
    )
    Driver(text_size=1.5).press("F1 F1 F1 F1")
    assert {key.about for key in ALL} <= written and set(sizes) == {1.5}


def test_a_held_key_repeats_steps_but_not_toggles():
    driver = Driver(eased=False)
    for name in ("Space", "X"):
        for _ in range(4):
            driver.app.handle(key_event(name))
    assert driver.state.player.paused and driver.state.player.moment.step == 4


def test_the_docs_hold_the_key_table():
    assert keys_page() == KEYS_PAGE.read_text("utf-8"), "run: uv run python -m docs.keys"
