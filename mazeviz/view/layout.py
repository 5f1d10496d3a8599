"""Where the parts of the frame go, at any size."""

from dataclasses import dataclass
from functools import lru_cache

from pygame import Rect

TEXT_SIZES = (0.8, 0.9, 1, 1.15, 1.3, 1.5)


@dataclass(frozen=True)
class Look:
    theme: str = "dark"
    text_size: float = 1
    present: bool = False  # large captions in a quiet frame
    panel: bool = True
    captions: bool = True
    hints: bool = True
    eased: bool = True
    colonies: bool = True  # or else plain walls
    clean: bool = False  # the board alone


@dataclass(frozen=True)
class Layout:
    """A part that is off, or has no room, is an empty rectangle."""

    unit: float
    header: Rect
    board: Rect
    panel: Rect
    caption: Rect
    bar: Rect
    hints: Rect


@lru_cache(8)
def lay_out(size: tuple[int, int], look: Look) -> Layout:
    width, height = size
    unit = max(min(width / 1200, height / 720), 0.85) * look.text_size
    unit = max(min(unit, width / 700, height / 480), 0.6)
    framed = width >= 320 and height >= 220 and not look.clean
    margin = round(24 * unit) if framed else 0
    rest = Rect(margin, 0, width - 2 * margin, height - margin // 3)

    def band(depth: float, wanted: bool = True) -> Rect:
        """Cut a band from the bottom of what is left."""
        deep = round(depth * unit) if wanted and framed else 0
        rest.h -= deep
        return Rect(rest.x, rest.bottom, rest.w, deep)

    hints = band(34, look.hints)
    bar = band(20)
    caption = band(96 if look.present else 46, look.captions)
    header = Rect(rest.x, 0, rest.w, round((44 if look.present else 58) * unit) if framed else 0)
    rest.top, rest.h = header.h, rest.h - header.h
    panel = Rect(rest.topright, (0, 0))
    if look.panel and framed and width >= 600 * unit and rest.h >= 280 * unit:
        panel = Rect(rest.right - round(256 * unit), rest.y, round(256 * unit), rest.h)
        rest.w -= panel.w + round(20 * unit)
    return Layout(unit, header, rest, panel, caption, bar, hints)
