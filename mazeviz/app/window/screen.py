"""The window on its display: full screen, the resting pointer and the pace of frames."""

from math import ceil
from time import monotonic, perf_counter, sleep

import pygame

POINTER_SECONDS = 2  # in full screen, a mouse that rests this long is hidden
USUAL_RATE = 60  # frames a second, where a display does not tell
HIGHEST_RATE = 125  # more would take the interpreter from the engine, for nothing that shows


def frame_seconds(refresh_rate: int) -> float:
    """A whole number of refreshes, so that motion is even.

    >>> [round(1 / frame_seconds(rate)) for rate in (0, 50, 60, 120, 144, 240)]
    [60, 50, 60, 120, 72, 120]
    """
    rate = refresh_rate or USUAL_RATE
    return ceil(rate / HIGHEST_RATE) / rate


class Screen:
    def __init__(self, window: pygame.Window) -> None:
        self.window = window
        self.display = 0
        self.full = False
        self.maximised = False  # when last in a frame
        self.stirred = monotonic()
        self.frame_due = perf_counter()

    def notice(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.MOUSEMOTION:
                self.stirred = monotonic()
            case pygame.WINDOWDISPLAYCHANGED:
                self.display = event.display_index
            case pygame.WINDOWMAXIMIZED | pygame.WINDOWRESTORED if not self.full:
                self.maximised = event.type == pygame.WINDOWMAXIMIZED

    def follow(self, *, full: bool) -> None:
        if full and not self.full:
            self.window.set_fullscreen(True)
        elif self.full and not full:
            self.window.set_windowed()
            if self.maximised:  # which X11 forgets
                self.window.maximize()
        self.full = full
        pygame.mouse.set_visible(not full or monotonic() - self.stirred < POINTER_SECONDS)

    def pace(self) -> None:
        """Wait out the frame. Where the flip has waited for the display, nothing is left of it."""
        rates = dict(enumerate(pygame.display.get_desktop_refresh_rates()))  # displays come and go
        now = perf_counter()
        self.frame_due = max(self.frame_due + frame_seconds(rates.get(self.display, 0)), now)
        sleep(self.frame_due - now)
