"""The widget interface, and the plain widgets: labels, buttons, sliders, rows and stacks.

A widget measures and draws itself, and gives the canvas a target for the mouse. Most are made afresh for each frame.
Sizes are in design pixels, but for the rectangles and measures, which are in real ones.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Literal

import pygame
from pygame import Rect, Surface

from mazeviz.view.graphics.canvas import CENTRE, RIGHT, Canvas, Point, Target, disc, oversized, shrunk
from mazeviz.view.graphics.colour import blend, rgb
from mazeviz.view.graphics.fonts import BOLD, REGULAR
from mazeviz.view.graphics.theme import Theme
from mazeviz.view.widgets.text_buffer import TextBuffer

TEXT, SMALL = 15, 13.5
ROW = 32  # the height of a control
ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
ICONS = {
    "play": [[(0.22, 0.08), (0.92, 0.5), (0.22, 0.92)]],
    "pause": [[(x, 0.1), (x + 0.26, 0.1), (x + 0.26, 0.9), (x, 0.9)] for x in (0.14, 0.6)],
    "forward": [[(0.08, 0.1), (0.72, 0.5), (0.08, 0.9)], [(0.74, 0.1), (0.9, 0.1), (0.9, 0.9), (0.74, 0.9)]],
    "back": [[(0.92, 0.1), (0.28, 0.5), (0.92, 0.9)], [(0.1, 0.1), (0.26, 0.1), (0.26, 0.9), (0.1, 0.9)]],
}  # polygons in a unit square


@dataclass
class Focus:
    """The name of the widget that gets the keys."""

    name: str = ""


class Widget:
    @property
    def name(self) -> str:
        """Unique in its dialog. A widget with no name cannot take the focus."""
        return ""

    @property
    def buffer(self) -> TextBuffer | None:
        """Where typed text goes while the widget has the focus."""
        return None

    def leaves(self) -> Iterator["Widget"]:
        yield self

    def width(self, canvas: Canvas) -> int:
        """The least that it needs."""
        return 0

    def height(self, canvas: Canvas, width: int) -> int:
        return canvas.px(ROW)

    def draw(self, canvas: Canvas, rect: Rect, focus: Focus) -> None:
        raise NotImplementedError

    def key(self, chord: str) -> bool:
        """Handle a key while it has the focus. Gives whether the key was used."""
        return False

    def blur(self) -> None:
        """The focus is about to leave. Raising BadInput keeps it here."""


def draw_focus_ring(canvas: Canvas, rect: Rect, radius: float = 7) -> None:
    canvas.box(rect, canvas.theme.accent, radius, 2)


def draw_key_cap(canvas: Canvas, keys: str, left: int, middle: int) -> int:
    """Gives the cap's width."""
    cap = Rect(left, 0, canvas.width(keys, 12.5, BOLD) + canvas.px(14), canvas.px(21))
    cap.centery = middle
    canvas.box(cap, canvas.theme.chip, 5)
    canvas.text(keys, cap.center, 12.5, canvas.theme.text, BOLD, CENTRE)
    return cap.w


@lru_cache(32)
def icon_picture(name: str, side: int, colour: int) -> Surface:
    large = oversized((side, side), colour)
    for polygon in ICONS[name]:
        pygame.draw.polygon(large, rgb(colour), [(x * large.width, y * large.height) for x, y in polygon])
    return shrunk(large)


@dataclass(frozen=True)
class Label(Widget):
    """Text that wraps. `role` names its colour in the theme."""

    text: str
    size: float = SMALL
    role: str = "quiet"
    weight: int = REGULAR

    def height(self, canvas: Canvas, width: int) -> int:
        return len(canvas.lines(self.text, self.size, width, self.weight)) * canvas.px(1.4 * self.size)

    def draw(self, canvas: Canvas, rect: Rect, focus: Focus) -> None:
        pitch, colour = canvas.px(1.4 * self.size), getattr(canvas.theme, self.role)
        for row, line in enumerate(canvas.lines(self.text, self.size, rect.w, self.weight)):
            canvas.text(line, (rect.x, rect.y + pitch * (row + 0.5)), self.size, colour, self.weight)


@dataclass(frozen=True)
class Note(Widget):
    """A few words on one line, to stand in a row of buttons."""

    text: str
    role: str = "quiet"
    tooltip: str = ""

    def width(self, canvas: Canvas) -> int:
        return canvas.width(self.text, SMALL)

    def draw(self, canvas: Canvas, rect: Rect, focus: Focus) -> None:
        canvas.text(self.text, rect.midleft, SMALL, getattr(canvas.theme, self.role))
        canvas.add_target(rect, Target("panel", tooltip=self.tooltip))


@dataclass(frozen=True)
class CustomWidget(Widget):
    """Anything else, drawn by a function."""

    paint: Callable[[Canvas, Rect], object]
    design_height: float

    def height(self, canvas: Canvas, width: int) -> int:
        return canvas.px(self.design_height)

    def draw(self, canvas: Canvas, rect: Rect, focus: Focus) -> None:
        self.paint(canvas, rect)


@dataclass(frozen=True)
class Button(Widget):
    """With an `icon`, the label is not drawn, so give a tooltip. With `keys`, it is a key cap and a label."""

    label: str
    action: Callable[[], object] = field(compare=False)
    style: Literal["chip", "flat", "tab", "primary", "round"] = "chip"
    selected: bool = False
    enabled: bool = True
    tooltip: str = ""
    icon: str = ""
    keys: str = ""
    on_hover: Callable[[], object] | None = field(default=None, compare=False)
    target_name: str = ""  # if another control has the same label

    @property
    def name(self) -> str:
        return self.label if self.enabled else ""

    def width(self, canvas: Canvas) -> int:
        if self.icon:
            return canvas.px(40 if self.style == "round" else ROW)
        if self.keys:
            return canvas.width(self.keys, 12.5, BOLD) + canvas.width(self.label, SMALL) + canvas.px(30)
        return canvas.width(self.label, 14, BOLD) + canvas.px(18 if self.style == "flat" else 24)

    def key(self, chord: str) -> bool:
        if chord in ("Enter", "Space"):
            self.action()
        return chord in ("Enter", "Space")

    def draw(self, canvas: Canvas, rect: Rect, focus: Focus) -> None:
        theme = canvas.theme
        paper, ink = self._colours(theme, hovered=self.enabled and bool(canvas.pointer_in(rect)))
        if self.style == "round":
            canvas.stamp(disc(rect.w, ink), rect.center)
            ink = theme.background
        elif paper is not None and not self.keys:
            canvas.box(rect, paper, 7)
        if self.icon:
            canvas.stamp(icon_picture(self.icon, canvas.px(17), ink), rect.center)
        elif self.keys:
            cap = draw_key_cap(canvas, self.keys, rect.x, rect.centery)
            canvas.text(self.label, (rect.x + cap + canvas.px(7), rect.centery), SMALL, ink)
        else:
            canvas.text(canvas.clipped(self.label, 14, rect.w, BOLD), rect.center, 14, ink, BOLD, CENTRE)
        if self.name and focus.name == self.name:
            draw_focus_ring(canvas, rect.inflate(canvas.px(6), canvas.px(6)), 9)
        press = (lambda _: self.action()) if self.enabled else None
        on_hover, name = self.on_hover, self.target_name or self.label
        hover = (lambda _: on_hover()) if on_hover else None
        canvas.add_target(rect, Target("widget", name, tooltip=self.tooltip, press=press, hover=hover))

    def _colours(self, theme: Theme, *, hovered: bool) -> tuple[int | None, int]:
        """The colours of the background, if there is one, and of the label."""
        if not self.enabled:
            return theme.chip if self.style in ("chip", "primary") else None, blend(theme.quiet, theme.chip, 0.45)
        if self.style == "primary" or (self.style == "chip" and self.selected):
            return blend(theme.accent, theme.text, 0.25 if hovered else 0), theme.background
        if self.style == "chip":
            return blend(theme.chip, theme.text, 0.1 if hovered else 0), theme.text
        if self.style == "round":
            return None, theme.accent if hovered else theme.text
        if self.selected or hovered:
            return theme.chip, theme.text
        return None, theme.quiet if self.style == "tab" or self.keys else theme.text


@dataclass(frozen=True)
class Slider(Widget):
    """A whole number from 0 to `top`, with a picture at its left. `change` is told whether a drag goes on."""

    label: str
    value: int
    top: int
    change: Callable[[int, bool], object]
    paint: Callable[[Canvas, Rect], object]

    @property
    def name(self) -> str:
        return self.label

    def height(self, canvas: Canvas, width: int) -> int:
        return canvas.px(28)

    def key(self, chord: str) -> bool:
        values = {"Left": self.value - 1, "Right": self.value + 1, "Home": 0, "End": self.top}
        values |= {str(digit): digit for digit in range(10)}
        if chord in values:
            self.change(min(max(values[chord], 0), self.top), False)
        return chord in values

    def draw(self, canvas: Canvas, rect: Rect, focus: Focus) -> None:
        theme = canvas.theme
        self.paint(canvas, Rect(rect.topleft, (rect.h, rect.h)))
        rail = Rect(rect.x + rect.h + canvas.px(16), 0, rect.w - rect.h - canvas.px(44), canvas.px(6))
        rail.centery = rect.centery
        filled = Rect(rail.topleft, (rail.w * self.value // self.top, rail.h))
        canvas.box(rail, theme.chip, 3)
        canvas.box(filled, theme.accent, 3)
        if focus.name == self.name:
            canvas.stamp(disc(canvas.px(24), theme.accent, canvas.px(2)), filled.midright)
        canvas.stamp(disc(canvas.px(15), theme.text), filled.midright)
        canvas.text(str(self.value), rect.midright, TEXT, theme.text, BOLD, RIGHT)

        def slide(at: Point, *, dragging: bool) -> None:
            focus.name = self.name
            self.change(min(max(round((at[0] - rail.x) / max(rail.w, 1) * self.top), 0), self.top), dragging)

        area = Rect(rail.x - canvas.px(12), rect.y, rail.w + canvas.px(24), rect.h)
        press, drag = partial(slide, dragging=False), partial(slide, dragging=True)
        canvas.add_target(area, Target("widget", self.label, press=press, drag=drag))


@dataclass(frozen=True)
class Row(Widget):
    """Widgets side by side: at their own widths from the left or the right, or sharing the width evenly.

    With "rest", the first takes all that the others leave.
    """

    children: tuple[Widget, ...]
    align: Literal["left", "right", "fill", "rest"] = "left"
    gap: float = 8

    def leaves(self) -> Iterator[Widget]:
        for child in self.children:
            yield from child.leaves()

    def width(self, canvas: Canvas) -> int:
        return sum(child.width(canvas) + canvas.px(self.gap) for child in self.children) - canvas.px(self.gap)

    def height(self, canvas: Canvas, width: int) -> int:
        places = self.places(canvas, Rect(0, 0, width, 0))
        return max((child.height(canvas, place.w) for child, place in places), default=0)

    def places(self, canvas: Canvas, rect: Rect) -> list[tuple[Widget, Rect]]:
        gap, count = canvas.px(self.gap), len(self.children)
        spare = rect.w - self.width(canvas)
        x = rect.x + (max(spare, 0) if self.align == "right" else 0)
        places: list[tuple[Widget, Rect]] = []
        for child in self.children:
            width = (rect.w + gap) // count - gap if self.align == "fill" else child.width(canvas)
            if self.align == "rest" and not places:
                width += max(spare, 0)
            places.append((child, Rect(x, rect.y, width, rect.h)))
            x += width + gap
        return places

    def draw(self, canvas: Canvas, rect: Rect, focus: Focus) -> None:
        for child, place in self.places(canvas, rect):
            if place.right <= rect.right:  # in a tiny window, the last ones are left out
                child.draw(canvas, place, focus)


@dataclass(frozen=True)
class Stack(Widget):
    """Widgets from top to bottom."""

    children: tuple[Widget, ...]
    gap: float = 8

    def leaves(self) -> Iterator[Widget]:
        for child in self.children:
            yield from child.leaves()

    def height(self, canvas: Canvas, width: int) -> int:
        return sum(child.height(canvas, width) + canvas.px(self.gap) for child in self.children) - canvas.px(self.gap)

    def draw(self, canvas: Canvas, rect: Rect, focus: Focus) -> None:
        y = rect.y
        for child in self.children:
            place = Rect(rect.x, y, rect.w, child.height(canvas, rect.w))
            child.draw(canvas, place, focus)
            y = place.bottom + canvas.px(self.gap)
