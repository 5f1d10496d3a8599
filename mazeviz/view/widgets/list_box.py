"""A list to choose from: the body of every menu, and of the palette, the outline and the file dialogs."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from mazeviz.view.graphics.canvas import RIGHT, Canvas, Point, Target
from mazeviz.view.graphics.colour import blend
from mazeviz.view.graphics.fonts import BOLD, REGULAR
from mazeviz.view.widgets.basic import TEXT, Focus, Widget

ENTRY, DIVIDER = 28, 9  # heights


class Entry(NamedTuple):
    label: str
    aside: str = ""  # at the right, quieter
    enabled: bool = True
    checked: bool = False
    bold: bool = False
    indent: int = 0  # in design pixels
    divider: bool = False  # a line above it, in a list that does not scroll
    tooltip: str = ""


class ListBox(Widget):
    """With `rows`, it shows that many entries and scrolls. `activate` is called for Enter, and for a click.

    If `select_first`, a click only selects an entry, and a second click on it activates it.
    """

    name = "list"

    def __init__(
        self,
        entries: Sequence[Entry],
        activate: Callable[[int], object],
        *,
        rows: int | None = None,
        select_first: bool = False,
        on_hover: Callable[[int], object] | None = None,
    ) -> None:
        self.activate, self.rows, self.select_first, self.on_hover = activate, rows, select_first, on_hover
        self.fill(entries)

    def fill(self, entries: Sequence[Entry], selected: int | None = None) -> None:
        """By default the first entry that is enabled is selected. -1 selects none."""
        self.entries, self.first, self.selected = entries, 0, -1
        if selected is None:
            self.move(1)
        else:
            self.select(min(selected, len(entries) - 1))

    def select(self, index: int) -> None:
        self.selected = index
        if self.rows and index >= 0:
            self.first = max(min(self.first, index - 1), index - self.rows + 2, 0)
            self.scroll(0)

    def move(self, way: int) -> None:
        """To the next entry that is enabled, round the ends."""
        count = len(self.entries)
        here = self.selected if self.selected >= 0 or way > 0 else count
        onward = ((here + way * step) % count for step in range(1, count + 1))
        self.select(next((index for index in onward if self.entries[index].enabled), -1))

    def scroll(self, rows: int) -> None:
        if self.rows:
            self.first = max(min(self.first + rows, len(self.entries) - self.rows), 0)

    def key(self, chord: str) -> bool:
        page = self.rows or len(self.entries)
        match chord:
            case "Down" | "Up":
                self.move(1 if chord == "Down" else -1)
            case "Home" | "PageUp":
                self.selected = -1 if chord == "Home" else max(self.selected - page, -1)
                self.move(1)
            case "End" | "PageDown":
                count = len(self.entries)
                self.selected = count if chord == "End" else min(self.selected + page, count)
                self.move(-1)
            case "Enter" if self.selected >= 0:
                self.activate(self.selected)
            case _:
                return False
        return True

    def width(self, canvas: Canvas) -> int:
        widths = (canvas.width(e.label, TEXT) + canvas.width(e.aside, 13) + canvas.px(e.indent) for e in self.entries)
        return max(widths, default=0) + canvas.px(50)

    def height(self, canvas: Canvas, width: int) -> int:
        if self.rows:
            return self.rows * canvas.px(ENTRY)
        return len(self.entries) * canvas.px(ENTRY) + sum(canvas.px(DIVIDER) for e in self.entries if e.divider)

    def places(self, canvas: Canvas, rect: Rect) -> Iterator[tuple[int, Rect]]:
        y, last = rect.y, min(self.first + (self.rows or len(self.entries)), len(self.entries))
        for index in range(self.first, last):
            if self.entries[index].divider and not self.rows:
                y += canvas.px(DIVIDER)
            yield index, Rect(rect.x, y, rect.w, canvas.px(ENTRY))
            y += canvas.px(ENTRY)

    def draw(self, canvas: Canvas, rect: Rect, focus: Focus) -> None:
        if self.rows and len(self.entries) > self.rows:
            rect = self._draw_scroll_bar(canvas, rect, self.rows)
        for index, place in self.places(canvas, rect):
            if place.bottom > rect.bottom:
                break
            entry = self.entries[index]
            if index == self.selected:
                canvas.box(place, blend(canvas.theme.chip, canvas.theme.accent, 0.25), 6)
            elif entry.enabled and canvas.pointer_in(place):
                canvas.box(place, canvas.theme.chip, 6)
            draw_entry(canvas, entry, place)
            press = partial(self._press, index, focus) if entry.enabled else None
            hover = partial(self._hover, index) if self.on_hover else None
            canvas.add_target(place, Target("widget", entry.label, index, entry.tooltip, press=press, hover=hover))

    def _press(self, index: int, focus: Focus, _: Point) -> None:
        was_selected, self.selected = index == self.selected, min(index, len(self.entries) - 1)
        if self.select_first:
            focus.name = self.name
        if self.selected == index and (was_selected or not self.select_first):
            self.activate(index)

    def _hover(self, index: int, _: Point) -> None:
        if self.on_hover:
            self.on_hover(index)

    def _draw_scroll_bar(self, canvas: Canvas, rect: Rect, rows: int) -> Rect:
        """Gives the room that is left for the entries."""
        rail = Rect(rect.right - canvas.px(6), rect.y, canvas.px(6), rect.h)
        thumb = Rect(rail.topleft, (rail.w, max(rail.h * rows // len(self.entries), canvas.px(20))))
        thumb.y += (rail.h - thumb.h) * self.first // (len(self.entries) - rows)
        canvas.box(rail, canvas.theme.chip, 3)
        canvas.box(thumb, canvas.theme.quiet, 3)

        def drag(at: Point) -> None:
            self.scroll(round((at[1] - rail.y) / max(rail.h, 1) * len(self.entries) - rows / 2) - self.first)

        canvas.add_target(rail.inflate(canvas.px(10), 0), Target("widget", "scroll bar", press=drag, drag=drag))
        return Rect(rect.topleft, (rect.w - canvas.px(14), rect.h))


def draw_entry(canvas: Canvas, entry: Entry, place: Rect) -> None:
    theme, weight = canvas.theme, BOLD if entry.bold else REGULAR
    ink = theme.text if entry.enabled else theme.quiet if entry.bold else blend(theme.quiet, theme.panel, 0.35)
    left, right = place.x + round(canvas.unit * (10 + entry.indent)), place.right - canvas.px(10)
    if entry.divider:
        line = Rect(place.x + canvas.px(6), place.y - canvas.px(DIVIDER / 2), place.w - canvas.px(12), 1)
        canvas.fill(line, blend(theme.chip, theme.quiet, 0.2))
    if entry.checked:
        canvas.text("✓", (place.x + canvas.px(8), place.centery), 13, theme.accent, BOLD)
    aside = canvas.clipped(entry.aside, 13, place.w // 2)
    aside_width = canvas.text(aside, (right, place.centery), 13, theme.quiet if entry.enabled else ink, align=RIGHT)
    label = canvas.clipped(entry.label[:200], TEXT, right - left - aside_width - canvas.px(12), weight)
    canvas.text(label, (left, place.centery), TEXT, ink, weight)
