"""The real window's loop: events in and frames out, and sleep while nothing moves."""

import ctypes
import gc
import sys
from dataclasses import replace
from math import inf
from time import monotonic
from typing import NamedTuple

import pygame
from pygame import Event

from mazeviz.app.app import App
from mazeviz.app.desktop import Screen, placement, window_on
from mazeviz.app.interface import Interface
from mazeviz.app.keyboard import Keyboard
from mazeviz.app.presentation import Presentation
from mazeviz.app.presenter_window import PresenterWindow

SWITCH_SECONDS = 0.0002  # the longest that a frame waits for a worker to yield the interpreter
FRAME_OBJECTS = 10_000  # more than a frame makes, or its lists of points would set off collections of 15 ms
M_ARENA_MAX = -8  # glibc's number for that option
IDLE_MS = 20  # between looks for events; event.wait looks every millisecond, which costs more
COLLECT_SECONDS = 0.5  # of rest, after which garbage is collected
POINTER_SECONDS = 2  # in full screen, a mouse that rests this long is hidden
CASCADE = 80  # pixels
CLOCK_SECONDS = 0.25  # between looks at the presenter's clock
SLOW_FRAME_SECONDS = 0.006  # after which the presenter's window waits for a quicker one
KEY_EVENTS = pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT, pygame.TEXTEDITING, pygame.WINDOWFOCUSLOST
BAD_FILE_NAME = "That file’s name is not UTF-8, so it cannot be dropped. Rename it, or use File, Open."


def tune_interpreter() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.set_threshold(FRAME_OBJECTS)
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_ARENA_MAX, 1)  # or each job's thread keeps a heap of its own, with all that it has freed


def run_window(window: pygame.Window, app: App, room_display: int | None = None) -> None:
    """`room_display` is the one that the user chose for a talk, if any."""
    tune_interpreter()
    loop = MainLoop(window, Interface(app), room_display)
    try:
        loop.run()
    finally:
        loop.close_presenter_window()
        window.hide()
        if app.preferences and loop.screen.chosen_size:
            app.remember(replace(app.preferences, window=loop.screen.chosen_size))
        app.close()


class SecondWindow(NamedTuple):
    screen: Screen
    content: PresenterWindow


class MainLoop:
    def __init__(self, window: pygame.Window, interface: Interface, room_display: int | None = None) -> None:
        self.screen, self.interface, self.app = Screen(window), interface, interface.app
        self.room_display = room_display
        self.home_display = self.screen.display = room_display or 0  # where the window is between talks
        self.second: SecondWindow | None = None
        self.keyboard = Keyboard()
        self.pointer_moved = monotonic()
        self.collect_at = inf  # when garbage is next due to be collected

    def run(self) -> None:
        app, interface = self.app, self.interface
        self.show_frame(is_moving=True)  # before the engine and its imports, which start with the first update
        busy, last = True, monotonic()
        while app.running:
            self.arrange_windows()
            busy |= interface.busy
            self.show_frame(is_moving=interface.busy)
            self.screen.pace()
            events = next_events(app)
            is_settling = self.second and self.second.content.steps_left
            if not events and not busy and not interface.busy and not is_settling:
                events = self.wait_for_events()
            # Asked before each update and each frame, so that work which ends in between still gets both.
            busy, now = interface.busy, monotonic()
            interface.update(now - last)
            last = now
            if events or busy:
                self.collect_at = now + COLLECT_SECONDS
            for event in without_passed_motion(events):
                self.handle(event)
            self.keyboard.follow(typing=bool(interface.buffer))
            if interface.buffer:
                pygame.key.set_text_input_rect([side / interface.density for side in interface.caret])

    def show_frame(self, *, is_moving: bool) -> None:
        start = monotonic()
        surface, self.interface.density = self.screen.surface()
        self.interface.draw(surface)
        self.screen.window.flip()
        self.screen.set_title(self.app.title())
        if self.second:
            (screen, content), is_late = self.second, monotonic() - start > SLOW_FRAME_SECONDS
            if content.draw_step(screen.surface()[0], surface, is_moving=is_moving, is_late=is_late):
                screen.window.flip()

    def handle(self, event: Event) -> None:
        """Keys work alike in both windows, since either may have the focus when the clicker is pressed."""
        second, window = self.second, getattr(event, "window", None) or self.screen.window
        self.keyboard.spell(event)
        if event.type == pygame.MOUSEMOTION:
            self.pointer_moved = monotonic()
        if window is self.screen.window or event.type in KEY_EVENTS:
            self.screen.notice(event)
            self.interface.handle(event)
        elif second and window is second.screen.window:
            second.screen.notice(event)
            if event.type == pygame.WINDOWCLOSE:
                self.app.want_notes(False)
            with self.interface.handling_input():
                if for_room := second.content.handle(event, second.screen.surface()[1]):
                    self.interface.handle_from_presenter(for_room)

    def arrange_windows(self) -> None:
        """Open, place or close the presenter's window. Displays come and go, so this is done for each frame."""
        app, displays = self.app, len(pygame.display.get_desktop_sizes())
        stage = app.controller if isinstance(app.controller, Presentation) else None
        wanted = stage if (displays > 1 if app.wants_notes is None else app.wants_notes) else None
        if self.second and self.second.content.stage is not wanted:
            self.close_presenter_window()
        if not stage:
            goes_home = self.screen.sent_to not in (None, self.home_display) and self.home_display < displays
            self.screen.follow(full=app.fullscreen, display=self.home_display if goes_home else None)
            self.home_display = self.screen.display
        elif not wanted:
            self.screen.follow(full=app.fullscreen, display=self.screen.sent_to)
        else:
            places = placement(displays, self.home_display, self.room_display, swapped=stage.swapped)
            if places.room != self.screen.sent_to:  # SDL would minimise whichever window is in the way
                self.close_presenter_window()
            self.screen.follow(full=app.fullscreen and places.room is not None, display=places.room)
            self.second = self.second or self.open_presenter_window(stage, places.presenter)
            is_apart = self.second.screen.display != self.screen.display  # a display that is switched off stays listed
            self.second.screen.follow(full=self.screen.full and is_apart)
        pygame.mouse.set_visible(not self.screen.full or monotonic() - self.pointer_moved < POINTER_SECONDS)

    def open_presenter_window(self, stage: Presentation, display: int | None) -> SecondWindow:
        screen = Screen(window_on(display or 0, "presenter - mazeviz"))
        screen.display = display or 0
        if display is None:  # on one display, it must not hide the room's window wholly
            (x, y), (width, height) = screen.window.position, screen.window.size
            screen.window.size = max(width - CASCADE, CASCADE), max(height - CASCADE, CASCADE)
            screen.window.position = x + CASCADE, y + CASCADE
        stage.has_notes_window = True
        return SecondWindow(screen, PresenterWindow(self.app, stage))

    def close_presenter_window(self) -> None:
        if self.second:
            stage = self.second.content.stage
            stage.has_notes_window, stage.spot = False, None
            self.second.screen.window.destroy()
            self.second = None
            self.screen.window.focus()

    def wait_for_events(self) -> list[Event]:
        """Sleep until something happens, or until a message, the pointer or a clock is due to change."""
        app = self.app
        hides_pointer = self.screen.full and pygame.mouse.get_visible()
        waits = [app.message_seconds if app.message else inf, POINTER_SECONDS if hides_pointer else inf]
        deadline = monotonic() + min(*waits, CLOCK_SECONDS if self.second else inf)
        while not (events := next_events(app)) and monotonic() < deadline and not app.solver_files.has_news:
            self.collect_garbage_if_due()
            pygame.time.wait(IDLE_MS)
        return events

    def collect_garbage_if_due(self) -> None:
        """Python counts objects, not bytes, so it can leave a cycle that holds a whole maze for hours."""
        if monotonic() >= self.collect_at:
            self.collect_at = inf
            gc.collect()


def next_events(app: App) -> list[Event]:
    try:
        return pygame.event.get()
    except (SystemError, UnicodeDecodeError):  # pygame decodes a dropped file's name, and fails
        app.warn(BAD_FILE_NAME)
        return [Event(pygame.WINDOWFOCUSLOST)]  # the events that went with it may have released a key


def without_passed_motion(events: list[Event]) -> list[Event]:
    """Only the last of a run of mouse moves, or a drag that edits would fall behind the hand."""
    kept: list[Event] = []
    for event in events:
        if kept and kept[-1].type == event.type == pygame.MOUSEMOTION:
            kept.pop()
        kept.append(event)
    return kept
