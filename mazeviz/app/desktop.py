"""Opens a window on whatever desktop this is, and looks after it: full screen, the pointer and the pace of frames."""

import os
import sys
from math import ceil
from time import perf_counter, sleep
from typing import NamedTuple

import pygame

from mazeviz.assets_folder import ASSETS
from mazeviz.engine.errors import BadInput

CENTRED = 0x2FFF0000  # SDL's position for the middle of a display, whose number goes in the low bits
DESIGN_SIZE = 1280, 720
DESKTOP_SHARE = 2 / 3  # of its width or height; a fixed size is tiny where sizes are physical pixels
TRIM = 80  # pixels of height, for a title bar and a task bar
UNSEEN = ("offscreen", "dummy")  # drivers that SDL falls back on in silence
NO_DISPLAY = "there is no display for the window; generate, solve and record need none"
HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_RENDER_VSYNC": "1",  # it counts only where the window's surface is a texture, so not on Windows or X11
    "SDL_IME_SHOW_UI": "1",  # the input method's list of candidates
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",  # or the click that gives a window the focus is dropped
    "SDL_VIDEO_MAC_FULLSCREEN_SPACES": "0",  # a second change during the slide into a Space would raise
    "SDL_VIDEO_X11_WMCLASS": "mazeviz",  # or a dock calls us python
    "SDL_VIDEO_WAYLAND_WMCLASS": "mazeviz",
}


def open_window(
    size: tuple[int, int] | None, display: int = 0, remembered: tuple[int, int] | None = None
) -> pygame.Window:
    """With no `size`, it has the `remembered` one as far as that fits, or else one that suits the desktop."""
    for name, value in HINTS.items():
        os.environ.setdefault(name, value)
    trouble = NO_DISPLAY
    for driver in drivers():
        if not started(driver):
            continue
        try:
            return new_window(size, display, remembered)
        except pygame.error as error:
            trouble = f"cannot open a window: {error}"
            pygame.display.quit()
    raise BadInput(trouble)


def drivers() -> list[str]:
    """Those to try, best first. An empty name leaves the choice to SDL."""
    if chosen := os.environ.get("SDL_VIDEODRIVER"):
        return [chosen]
    if sys.platform != "linux":
        return [""]
    # SDL would try X11 first, which a Wayland desktop stretches. Trying any others prints noise.
    return ["wayland", "x11"] if os.environ.get("WAYLAND_DISPLAY") else ["x11"]


def started(driver: str) -> bool:
    if driver:
        os.environ["SDL_VIDEODRIVER"] = driver
    if driver == "x11":
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")  # X takes our pixels as they are
    try:
        pygame.display.init()  # not pygame.init(), which starts audio
    except pygame.error:
        return False
    return bool(driver) or pygame.display.get_driver() not in UNSEEN


def new_window(size: tuple[int, int] | None, display: int, remembered: tuple[int, int] | None) -> pygame.Window:
    desktops = pygame.display.get_desktop_sizes()
    if display >= len(desktops):
        raise BadInput(f"there is no display {display}; the displays here count from 0 to {len(desktops) - 1}")
    if pygame.display.get_driver() == "wayland":
        pygame.Window(opengl=True, hidden=True).destroy()  # without OpenGL this raises, where drawing would crash
    room_x, room_y = desktops[display]
    if remembered and not size:
        size = min(remembered[0], room_x), min(remembered[1], room_y - TRIM)
    return window_on(display, "mazeviz", size)


def window_on(display: int, title: str, size: tuple[int, int] | None = None) -> pygame.Window:
    size = size or size_on(pygame.display.get_desktop_sizes()[display])
    window = pygame.Window(title, size, (CENTRED | display,) * 2, resizable=True, allow_high_dpi=True)
    pygame.event.post(pygame.Event(pygame.WINDOWDISPLAYCHANGED, display_index=display, window=window))  # SDL would not
    window.set_icon(pygame.image.load(ASSETS / "icon.png"))
    return window


def size_on(desktop: tuple[int, int]) -> tuple[int, int]:
    """
    >>> size_on((1024, 768)), size_on((1920, 1080)), size_on((2880, 1800))
    ((1024, 688), (1280, 720), (1920, 1080))
    """
    (room_x, room_y), (width, height) = desktop, DESIGN_SIZE
    zoom = max(DESKTOP_SHARE * min(room_x / width, room_y / height), 1)
    return min(round(zoom * width), room_x), min(round(zoom * height), room_y - TRIM)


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
    """A window, and the display that it is on."""

    def __init__(self, window: pygame.Window) -> None:
        self.window = window
        self.display = 0
        self.sent_to: int | None = None  # the display that it was last asked to be on
        self.full = False
        self.maximised = False  # when last in a frame
        self.first_size = window.size
        self.chosen_size: tuple[int, int] | None = None  # that the user gave the window, by dragging its frame
        self.frame_due = perf_counter()

    def notice(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.WINDOWDISPLAYCHANGED:
                self.display = event.display_index
            case pygame.WINDOWMAXIMIZED | pygame.WINDOWRESTORED if not self.full:
                self.maximised = event.type == pygame.WINDOWMAXIMIZED

    def follow(self, *, full: bool, display: int | None = None) -> None:
        """Go to full screen or back. With a `display`, move there first."""
        is_plain = not (full or self.full or self.maximised)
        if is_plain and self.window.size not in (self.first_size, *pygame.display.get_desktop_sizes()):
            self.chosen_size = self.window.size
        if display is not None and display != self.sent_to:
            self.window.set_windowed()
            self.window.position = (CENTRED | display,) * 2
            self.full, self.display = False, display
        self.sent_to = display
        if full and not self.full:
            self.window.set_fullscreen(True)
        elif self.full and not full:
            self.window.set_windowed()
            if self.maximised:  # which X11 forgets
                self.window.maximize()
        self.full = full

    def surface(self) -> tuple[pygame.Surface, float]:
        """The window's surface, and its pixels for each of the window's points."""
        surface = self.window.get_surface()
        return surface, surface.width / self.window.size[0]

    def set_title(self, title: str) -> None:
        if title != self.window.title:
            self.window.title = title

    def pace(self) -> None:
        """Sleep out the frame. Only on macOS and Wayland does the flip itself wait for the display."""
        rates = dict(enumerate(pygame.display.get_desktop_refresh_rates()))  # displays come and go
        now = perf_counter()
        self.frame_due = max(self.frame_due + frame_seconds(rates.get(self.display, 0)), now)
        sleep(self.frame_due - now)


class Placement(NamedTuple):
    """The displays of the two windows during a talk. None leaves a window where it is, in its frame."""

    room: int | None = None
    presenter: int | None = None


def placement(displays: int, home: int, chosen: int | None, *, swapped: bool) -> Placement:
    """`home` is where the user was working. The room gets the `chosen` display, or else another one.

    >>> placement(2, 0, None, swapped=False), placement(2, 1, 1, swapped=True), placement(1, 0, None, swapped=False)
    (Placement(room=1, presenter=0), Placement(room=0, presenter=1), Placement(room=None, presenter=None))
    """
    if displays < 2:
        return Placement()

    def other_than(display: int) -> int:
        return 1 if display == 0 else 0

    room = other_than(home) if chosen is None or chosen >= displays else chosen
    presenter = other_than(room) if home == room or home >= displays else home
    return Placement(presenter, room) if swapped else Placement(room, presenter)
