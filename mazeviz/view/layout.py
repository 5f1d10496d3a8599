"""How a frame looks, and where its parts go at any size."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from pygame import Rect

from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.graphics.letters import wrapped

TEXT_SIZES = (0.8, 0.9, 1, 1.15, 1.3, 1.5)
CAPTION_LEAD = 1.25
MAX_PANEL_SHARE = 0.48  # of the window's width
MAX_CAPTION_SHARE = 0.4  # of the window's height


class Metrics(NamedTuple):
    """How large the parts of a frame are, in design pixels. The defaults are for the window at a desk."""

    header: int = 48
    top: int = 48  # of the board
    caption: int = 42  # the usual height of its band
    transport: int = 48
    hints: int = 30
    rail: int = 6  # the thickness of the timeline
    knob: int = 16
    markers: float = 1  # a factor for their size
    caption_sizes: tuple[int, ...] = 20, 18, 16  # of type, for a caption that fits its band
    long_caption_sizes: tuple[int, ...] = 16, 14, 12, 10, 8, 6
    code_size: float = 15  # of type, at most
    wide_panel: int = 460  # for code
    centred: bool = False  # captions and messages
    for_pointing: bool = True  # if so, the timeline has names and buttons, and the panel may invite the mouse


DESK_METRICS = Metrics()
RECORDING_METRICS = Metrics(transport=40, hints=0)
STAGE_METRICS = Metrics(
    header=0, top=22, caption=96, transport=16, hints=0, rail=4, knob=10, markers=1.5,
    caption_sizes=(32, 28, 24), long_caption_sizes=(24, 20, 17, 14, 12, 10, 8, 6), centred=True, for_pointing=False,
    code_size=19, wide_panel=560,
)  # fmt: skip


@dataclass(frozen=True)
class Look:
    theme: str = "dark"
    text_size: float = 1
    present: bool = False  # the board and a large caption
    panel: bool = True
    captions: bool = True
    controls: bool = True  # menus, the transport and hints; a recording has none
    eased: bool = True
    colonies: bool = True  # or else plain walls
    clean: bool = False  # the board alone

    @property
    def metrics(self) -> Metrics:
        return STAGE_METRICS if self.present else DESK_METRICS if self.controls else RECORDING_METRICS


class Layout(NamedTuple):
    """A part that is off, or has no room, is an empty rectangle."""

    unit: float  # real pixels for each design pixel
    window: Rect
    header: Rect
    board: Rect
    panel: Rect
    caption: Rect
    transport: Rect
    hints: Rect

    @property
    def dialogs(self) -> Rect:
        """The room for a dialog: all but the header and the hints."""
        margin = round(6 * self.unit)
        top, bottom = max(self.header.bottom, margin), self.hints.top if self.hints else self.window.bottom - margin
        return Rect(margin, top, max(self.window.w - 2 * margin, 1), max(bottom - top, 1))


def unbroken(text: str) -> str:
    """More line breaks than any screen has room for become spaces."""
    return text if len(text.splitlines()) <= 12 else " ".join(text.split())


@lru_cache(16)
def caption_lines(text: str, unit: float, width: int, band: int, limit: int, metrics: Metrics) -> tuple[int, list[str]]:
    """The largest size in pixels, with its lines, that fits the usual `band`; or else that stays within the `limit`."""
    usual, long = metrics.caption_sizes, metrics.long_caption_sizes
    for design_size, room in [*((size, band) for size in usual), *((size, limit) for size in long)]:
        size = max(round(design_size * unit), 1)
        lines = wrapped(unbroken(text), size, BOLD, max(width, 1))
        if len(lines) * round(CAPTION_LEAD * size) <= room:
            break
    return size, lines


@lru_cache(8)
def lay_out(size: tuple[int, int], look: Look, caption: str = "", *, wide_panel: bool = False) -> Layout:
    """The board makes room for a long `caption`, so that a caption never hides the maze."""
    (width, height), metrics = size, look.metrics
    unit = max(min(width / 1200, height / 720), 0.85) * look.text_size
    unit = max(min(unit, width / 740, height / 500), 0.6)
    framed = width >= 320 and height >= 220 and not look.clean

    def px(design: float) -> int:
        return round(design * unit) if framed else 0

    rest = Rect(px(20), 0, width - 2 * px(20), height - px(6))

    def band(deep: int) -> Rect:
        """Cut a band from the bottom of what is left."""
        rest.h -= deep
        return Rect(rest.x, rest.bottom, rest.w, deep)

    hints, transport = band(px(metrics.hints)), band(px(metrics.transport))
    deep = px(metrics.caption) if look.captions else 0
    if caption and deep:
        type_size, lines = caption_lines(caption, unit, rest.w, deep, int(MAX_CAPTION_SHARE * height), metrics)
        deep = max(deep, len(lines) * round(CAPTION_LEAD * type_size) + px(8))
    caption_band = band(deep)
    header = Rect(rest.x, 0, rest.w, px(metrics.header))
    rest.top, rest.h = px(metrics.top), max(rest.h - px(metrics.top), 1)
    panel = Rect(rest.topright, (0, 0))
    if look.panel and framed and width >= 600 * unit and rest.h >= 280 * unit:
        across = min(px(metrics.wide_panel), int(MAX_PANEL_SHARE * rest.w)) if wide_panel else px(256)
        panel = Rect(rest.right - across, rest.y, across, rest.h)
        rest.w -= panel.w + px(20)
    return Layout(unit, Rect((0, 0), size), header, rest, panel, caption_band, transport, hints)
