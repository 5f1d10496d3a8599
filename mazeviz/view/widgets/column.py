"""The panel's column of rows: titles, figures, legends and pseudo-code. A row that has no room is left out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from pygame import Rect

from mazeviz.view.graphics.canvas import RIGHT, Canvas, cross, disc
from mazeviz.view.graphics.colour import blend
from mazeviz.view.graphics.fonts import BOLD, REGULAR

Shape = Literal["wall", "line", "dots", "floor", "ring", "frame", "cross"]
INDENT = 12
CODE_SIZES = 13.5, 12.5, 11.5


@dataclass
class Column:
    canvas: Canvas
    room: Rect

    def take(self, height: float) -> Rect | None:
        row = Rect(self.room.topleft, (self.room.w, self.canvas.px(height)))
        if row.h > self.room.h:
            return None
        self.room.y, self.room.h = row.bottom, self.room.h - row.h
        return row

    def take_last(self, height: float) -> Rect:
        self.room.h -= self.canvas.px(height)
        return Rect(self.room.bottomleft, (self.room.w, self.canvas.px(height)))

    def title(self, text: str) -> None:
        if row := self.take(34):
            self.canvas.text(text, row.midleft, 18, self.canvas.theme.text, BOLD)

    def note(self, text: str, colour: int | None = None) -> None:
        lines = self.canvas.lines(text, 13.5, self.room.w)
        if block := self.take(19 * len(lines) + 10):
            for row, line in enumerate(lines):
                at = block.x, block.y + self.canvas.px(19 * row + 11)
                self.canvas.text(line, at, 13.5, self.canvas.theme.quiet if colour is None else colour)

    def line(self, text: str, size: float, colour: int, weight: int = REGULAR) -> None:
        if row := self.take(21):
            self.canvas.text(text, row.midleft, size, colour, weight)

    def figure(self, label: str, value: str) -> None:
        if row := self.take(25):
            self.canvas.text(label, row.midleft, 15, self.canvas.theme.quiet)
            self.canvas.text(value, row.midright, 15, self.canvas.theme.text, BOLD, RIGHT)

    def large_figure(self, label: str, value: str, colour: int | None = None) -> None:
        canvas = self.canvas
        if row := self.take(76):
            ink = canvas.theme.text if colour is None else colour
            canvas.text(value, (row.x, row.y + canvas.px(26)), 36, ink, BOLD)
            canvas.text(label, (row.x, row.y + canvas.px(57)), 15, canvas.theme.quiet)

    def footnote(self, text: str) -> None:
        if self.room.h >= self.canvas.px(24):
            self.canvas.text(text, self.take_last(24).midleft, 13.5, self.canvas.theme.quiet)

    def legend_row(
        self, shape: Shape, colour: int, label: str, note: str = "", count: int | None = None, height: float = 32
    ) -> None:
        """A sample as the board draws it, and its meaning."""
        canvas, theme = self.canvas, self.canvas.theme
        if not (row := self.take(height)):
            return
        x, y, px = row.x, row.centery, canvas.px
        if shape == "wall":
            canvas.box(Rect(x, y - px(5.5), px(26), px(11)), colour, 6)
        elif shape == "line":
            canvas.fill(Rect(x, y - px(1), px(26), px(2)), colour)
        elif shape == "floor":
            canvas.box(Rect(x, y - px(9), px(26), px(18)), colour, 3)
        elif shape == "ring":
            canvas.stamp(disc(px(15), colour, px(2)), (x + px(13), y))
        elif shape == "frame":
            canvas.box(Rect(x + px(4), y - px(9), px(18), px(18)), colour, 4, 2)
        elif shape == "cross":
            canvas.stamp(cross(px(11), colour), (x + px(13), y))
        else:
            canvas.stamp(disc(px(11), colour), (x + px(6), y))
            canvas.stamp(disc(px(6), colour), (x + px(21), y))
        canvas.text(label, (x + px(38), y), 15, theme.text)
        if count is not None:
            canvas.text(f"{count:,}", row.midright, 15, theme.quiet, align=RIGHT)
        if note and (below := self.take(18)):
            canvas.text(note, (x + px(38), below.y + px(4)), 13, theme.quiet)


def draw_code(column: Column, lines: Sequence[str], lit: Collection[int]) -> None:
    """Pseudo-code, in which two spaces indent a line. The type is as large as lets every line fit."""
    canvas, theme = column.canvas, column.canvas.theme

    def indent_of(line: str) -> int:
        return canvas.px(4 + INDENT * (len(line) - len(line.lstrip())) / 2)

    width = column.room.w + canvas.px(8)  # with some of the panel's margin
    for size in CODE_SIZES:
        if all(indent_of(line) + canvas.width(line.lstrip(), size) <= width for line in lines):
            break
    for number, line in enumerate(lines):
        if not (row := column.take(21)):
            return
        if number in lit:
            canvas.box(row.inflate(canvas.px(12), 0), blend(theme.chip, theme.accent, 0.12), 4)
            canvas.fill(Rect(row.x - canvas.px(6), row.y, canvas.px(3), row.h), theme.accent)
        colour = theme.text if number in lit else theme.quiet
        canvas.text(line.lstrip(), (row.x + indent_of(line), row.centery), size, colour)
    column.take(10)
