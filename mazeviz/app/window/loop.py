"""Events in and frames out, and sleep while nothing moves."""

import gc
import sys
from math import inf
from time import monotonic

import pygame

from mazeviz.app.app import App
from mazeviz.app.state import State
from mazeviz.app.window.keyboard import Keyboard
from mazeviz.app.window.screen import POINTER_SECONDS, Screen

SWITCH_SECONDS = 0.0002  # the longest that a frame waits for a worker to yield the interpreter
FRAME_OBJECTS = 10_000  # more than a frame makes, or its lists of points would set off collections of 15 ms
IDLE_MS = 20  # between looks for events; event.wait looks every millisecond, which costs more


def tune_interpreter() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.set_threshold(FRAME_OBJECTS)


def run_window(window: pygame.Window, state: State) -> None:
    tune_interpreter()
    try:
        loop(window, App(state))
    finally:
        window.hide()
        state.close()


def present(window: pygame.Window, app: App) -> None:
    surface = window.get_surface()
    app.density = surface.width / window.size[0]
    app.draw(surface)
    window.flip()
    if (title := app.title()) != window.title:
        window.title = title


def loop(window: pygame.Window, app: App) -> None:
    state, screen, keyboard = app.state, Screen(window), Keyboard()
    present(window, app)  # the first frame comes before the engine and its imports, which start with the first update
    busy, last = True, monotonic()
    while state.running:
        screen.follow(full=state.fullscreen)
        busy |= app.busy
        present(window, app)
        screen.pace()
        events = pygame.event.get()
        if not events and not busy and not app.busy:
            events = wait(state.message.seconds if state.message.text else inf, screen)
        # Asked before each update and each frame, so that work which ends in between still gets both.
        busy, now = app.busy, monotonic()
        app.update(now - last)
        last = now
        for event in without_passed_motion(events):
            screen.notice(event)
            keyboard.spell(event)
            app.handle(event)
        keyboard.follow(typing=app.typing)


def without_passed_motion(events: list[pygame.Event]) -> list[pygame.Event]:
    """Only the last of a run of mouse moves, or a drag that edits would fall behind the hand."""
    kept: list[pygame.Event] = []
    for event in events:
        if kept and kept[-1].type == event.type == pygame.MOUSEMOTION:
            kept.pop()
        kept.append(event)
    return kept


def wait(seconds: float, screen: Screen) -> list[pygame.Event]:
    """Sleep so long, or until something happens, or until the pointer is due to go."""
    deadline = monotonic() + min(seconds, POINTER_SECONDS if screen.full and pygame.mouse.get_visible() else inf)
    while not (events := pygame.event.get()) and monotonic() < deadline:
        pygame.time.wait(IDLE_MS)
    return events
