"""Widgets that hold a value: a text field, and a stepper for a setting."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

from pygame import Rect

from mazeviz.view.graphics.canvas import CENTRE, Canvas, Point, Target
from mazeviz.view.graphics.colour import blend
from mazeviz.view.graphics.fonts import BOLD, REGULAR
from mazeviz.view.graphics.letters import text_width
from mazeviz.view.graphics.printable import printable
from mazeviz.view.widgets.basic import ROW, TEXT, Focus, Widget, draw_focus_ring
from mazeviz.view.widgets.text_buffer import CHARACTER, TextBuffer, spans

LINE, PADDING = 21, 9


@lru_cache(16)
def line_starts(text: str, size: int, width: int) -> list[int]:
    """Where each line of wrapped text begins. Unlike `wrapped`, it keeps every space, since a caret may be there."""
    starts, used = [0], 0
    for word in re.finditer(r"\n|[^ \n]+ *| +", text):
        if word[0] == "\n":
            starts.append(word.end())
            used = 0
            continue
        is_long = text_width(printable(word[0]), size, REGULAR) > width
        for start, end in spans(CHARACTER, word[0]) if is_long else [(0, len(word[0]))]:
            piece = text_width(printable(word[0][start:end]), size, REGULAR)
            if used and used + piece > width:
                starts.append(word.start() + start)
                used = 0
            used += piece
    return starts


@dataclass(frozen=True)
class TextField(Widget):
    """It shows so many `lines` of wrapped text, and scrolls to keep the caret in view."""

    label: str
    text: TextBuffer
    placeholder: str = ""
    lines: int = 1

    @property
    def name(self) -> str:
        return self.label

    @property
    def buffer(self) -> TextBuffer:
        return self.text

    def height(self, canvas: Canvas, width: int) -> int:
        return canvas.px(ROW + LINE * (self.lines - 1))

    def key(self, chord: str) -> bool:
        return self.text.key(chord)

    def draw(self, canvas: Canvas, rect: Rect, focus: Focus) -> None:
        theme, buffer, focused = canvas.theme, self.text, focus.name == self.name
        canvas.box(rect, theme.background, 7)
        canvas.box(rect, theme.accent if focused else theme.chip, 7, 1.5)
        inner = rect.inflate(-2 * canvas.px(PADDING), -canvas.px(ROW - LINE))
        text = buffer.text[: buffer.caret] + buffer.composing + buffer.text[buffer.caret :]
        caret = buffer.caret + len(buffer.composing)
        starts = line_starts(text, canvas.px(TEXT), max(inner.w, 1)) if self.lines > 1 else [0]
        ends, caret_row = [*starts[1:], len(text)], bisect_right(starts, caret) - 1
        first_row = max(caret_row - self.lines + 1, 0)
        left = inner.x - max(canvas.width(text[starts[caret_row] : caret], TEXT) - inner.w + canvas.px(2), 0)

        def x_of(row: int, index: int) -> int:
            return left + canvas.width(text[starts[row] : min(max(index, starts[row]), ends[row])], TEXT)

        with canvas.clipped_to(rect.inflate(-canvas.px(PADDING), 0)):
            for row in range(first_row, min(first_row + self.lines, len(starts))):
                line = Rect(left, inner.y + (row - first_row) * canvas.px(LINE), inner.w, canvas.px(LINE))
                low, high = (x_of(row, index) for index in buffer.selection)
                if focused and low < high:
                    canvas.fill(Rect(low, line.y, high - low, line.h), blend(theme.background, theme.accent, 0.4))
                shown, colour = (text[starts[row] : ends[row]], theme.text) if text else (self.placeholder, theme.quiet)
                canvas.text(shown, line.midleft, TEXT, colour)
                if focused and row == caret_row:
                    bar = Rect(x_of(row, caret), line.y + canvas.px(1), canvas.px(1.5), line.h - canvas.px(2))
                    canvas.fill(bar, theme.accent)
                    canvas.add_target(bar, Target("caret"))

        def put_caret(at: Point, *, select: bool) -> None:
            row = min(max(first_row + int((at[1] - inner.y) // canvas.px(LINE)), 0), len(starts) - 1)
            line = text[starts[row] : ends[row]].removesuffix("\n")
            gaps = [starts[row], *(starts[row] + end for _, end in spans(CHARACTER, line))]
            nearest = min(gaps, key=lambda index: abs(x_of(row, index) - at[0]))
            focus.name = self.name
            buffer.move_to(min(nearest, len(buffer.text)), select=select)

        press, drag = partial(put_caret, select=False), partial(put_caret, select=True)
        canvas.add_target(rect, Target("widget", self.label, press=press, drag=drag))


class Stepper(Widget):
    """A labelled setting that arrows or buttons change by steps. With `accept`, a value can be typed too."""

    def __init__(
        self,
        label: str,
        value: Callable[[], object],
        step: Callable[[int], object],
        accept: Callable[[str], object] | None = None,
    ) -> None:
        self.label, self.value, self.step, self.accept = label, value, step, accept
        self.typed = TextBuffer(limit=40)

    @property
    def name(self) -> str:
        return self.label

    @property
    def buffer(self) -> TextBuffer | None:
        return self.typed if self.accept else None

    def key(self, chord: str) -> bool:
        if chord in ("Left", "Right") and not self.typed.text:
            self._step(1 if chord == "Right" else -1)
        elif chord == "Enter" and self.typed.text:
            self.blur()
        elif chord == "Backspace" and self.accept and not self.typed.text:
            self.typed.reset(str(self.value())[:-1])
        elif self.accept and (self.typed.text or not chord.startswith("Ctrl+") or chord == "Ctrl+V"):
            return self.typed.key(chord)
        else:
            return False
        return True

    def blur(self) -> None:
        if self.accept and (text := self.typed.text):
            self.typed.reset(text, selected=True)  # if it is refused, typing replaces it
            self.accept(text)
            self.typed.reset("")

    def _step(self, way: int) -> None:
        self.typed.reset("")
        self.step(way)

    def draw(self, canvas: Canvas, rect: Rect, focus: Focus) -> None:
        theme, focused = canvas.theme, focus.name == self.name
        canvas.text(self.label, rect.midleft, 14.5, theme.text if focused else theme.quiet)
        box = Rect(rect.x + canvas.px(68), rect.y, rect.w - canvas.px(68), rect.h)
        if self.typed.text:
            TextField(self.label, self.typed).draw(canvas, box, focus)
            return

        def press(way: int, _: Point) -> None:
            focus.name = self.name
            if way:
                self._step(way)

        canvas.box(box, theme.chip, 7)
        value = canvas.clipped(str(self.value()), 14, box.w - canvas.px(52), BOLD)
        canvas.text(value, box.center, 14, theme.text, BOLD, CENTRE)
        tooltip = "Type a value, or use the arrows" if self.accept else ""
        canvas.add_target(box, Target("widget", self.label, tooltip=tooltip, press=partial(press, 0)))
        for way, mark, word, x in (-1, "‹", "previous", box.x), (1, "›", "next", box.right - canvas.px(28)):
            button = Rect(x, box.y, canvas.px(28), box.h)
            colour = theme.accent if canvas.pointer_in(button) else theme.text
            canvas.text(mark, (button.centerx, button.centery - canvas.px(1)), 20, colour, BOLD, CENTRE)
            name = f"{word} {self.label}".capitalize()
            canvas.add_target(button, Target("widget", name, tooltip=name, press=partial(press, way)))
        if focused:
            draw_focus_ring(canvas, box)
