"""The real window, and the loop that feeds the app."""

import os
import sys
from contextlib import suppress
from time import monotonic

import pygame

from mazeviz.app.app import App
from mazeviz.app.state import State
from mazeviz.engine.errors import BadInput
from mazeviz.view.theme import ASSETS

CENTRED = 0x2FFF0000  # SDL's position for the middle of a display, whose number goes in the low bits
SWITCH_SECONDS = 0.0002  # the longest that a frame waits for a worker to yield the interpreter
POINTER_SECONDS = 2  # in full screen, a mouse that rests this long is hidden


def open_window(size: tuple[int, int] | None, display: int = 0) -> pygame.Window:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    chosen = os.environ.get("SDL_VIDEODRIVER")
    if sys.platform == "linux" and not os.environ.get("WAYLAND_DISPLAY"):
        os.environ.setdefault("SDL_VIDEODRIVER", "x11")  # trying the others prints noise
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")  # X takes our pixels as they are
    with suppress(pygame.error):
        pygame.display.init()  # not pygame.init(), which starts audio
    if not pygame.display.get_init() or (pygame.display.get_driver() in ("offscreen", "dummy") and not chosen):
        raise BadInput("there is no display for the window; generate, solve and record need none")
    try:
        desktops = pygame.display.get_desktop_sizes()
        if display >= len(desktops):
            raise BadInput(f"there is no display {display}; the displays here count from 0 to {len(desktops) - 1}")
        width, height = desktops[display]
        zoom = max(height // 1080, 1)
        size = size or (min(1280 * zoom, width), min(720 * zoom, height))
        window = pygame.Window("mazeviz", size, (CENTRED | display,) * 2, resizable=True, allow_high_dpi=True)
    except pygame.error as error:
        raise BadInput(f"cannot open a window: {error}") from error
    window.set_icon(pygame.image.load(ASSETS / "icon.png"))
    pygame.key.set_repeat(230, 65)
    return window


def run_window(window: pygame.Window, state: State) -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    app = App(state)
    present(window, app)  # the first frame comes before the engine and its imports, which start with the first update
    try:
        loop(window, app)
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
    state, clock = app.state, pygame.Clock()
    fullscreen, busy, last, stirred = False, True, monotonic(), monotonic()
    while state.running:
        if state.fullscreen != fullscreen:
            fullscreen = state.fullscreen
            window.set_fullscreen(True) if fullscreen else window.set_windowed()
        busy |= app.busy
        present(window, app)
        clock.tick(60)
        events = pygame.event.get()
        if not events and not busy and not app.busy:
            events = wait(state, hide_pointer=fullscreen and monotonic() - stirred < POINTER_SECONDS)
        # Asked before each update and each frame, so that work which ends in between still gets both.
        busy, now = app.busy, monotonic()
        app.update(now - last)
        last = now
        for event, following in zip(events, [*events[1:], None], strict=False):
            if event.type == pygame.MOUSEMOTION:
                stirred = now
                if following and following.type == pygame.MOUSEMOTION:
                    continue  # a drag that edits would fall behind the hand
            app.handle(event)
        pygame.mouse.set_visible(not fullscreen or now - stirred < POINTER_SECONDS)


def wait(state: State, *, hide_pointer: bool) -> list[pygame.Event]:
    """Sleep until something happens, or until a message or the pointer is due to go."""
    due = state.message.seconds if state.message.text else POINTER_SECONDS if hide_pointer else float("inf")
    deadline = monotonic() + due
    while not (events := pygame.event.get()) and monotonic() < deadline:
        pygame.time.wait(20)  # event.wait polls every millisecond, which costs more
    return events
