"""Opens a window on whatever desktop this is."""

import os
import sys

import pygame

from mazeviz.engine.errors import BadInput
from mazeviz.view.theme import ASSETS

CENTRED = 0x2FFF0000  # SDL's position for the middle of a display, whose number goes in the low bits
DESIGN_SIZE = 1280, 720
DESKTOP_SHARE = 2 / 3  # of its width or height; a fixed size is tiny where sizes are physical pixels
TRIM = 80  # pixels of height, for a title bar and a task bar
UNSEEN = ("offscreen", "dummy")  # drivers that SDL falls back on in silence
NO_DISPLAY = "there is no display for the window; generate, solve and record need none"
HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_RENDER_VSYNC": "1",
    "SDL_IME_SHOW_UI": "1",  # the input method's list of candidates
    "SDL_VIDEO_X11_WMCLASS": "mazeviz",  # or a dock calls us python
    "SDL_VIDEO_WAYLAND_WMCLASS": "mazeviz",
}


def open_window(size: tuple[int, int] | None, display: int = 0) -> pygame.Window:
    for name, value in HINTS.items():
        os.environ.setdefault(name, value)
    trouble = NO_DISPLAY
    for driver in drivers():
        if not started(driver):
            continue
        try:
            return new_window(size, display)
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


def new_window(size: tuple[int, int] | None, display: int) -> pygame.Window:
    desktops = pygame.display.get_desktop_sizes()
    if display >= len(desktops):
        raise BadInput(f"there is no display {display}; the displays here count from 0 to {len(desktops) - 1}")
    if pygame.display.get_driver() == "wayland":
        pygame.Window(opengl=True, hidden=True).destroy()  # without OpenGL this raises, where drawing would crash
    size = size or size_on(desktops[display])
    window = pygame.Window("mazeviz", size, (CENTRED | display,) * 2, resizable=True, allow_high_dpi=True)
    pygame.event.post(pygame.Event(pygame.WINDOWDISPLAYCHANGED, display_index=display))  # SDL tells only of moves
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
