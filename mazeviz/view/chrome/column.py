"""The panel's column of rows. A row that has no room is left out."""

from collections.abc import Sequence
from dataclasses import dataclass

from pygame import Rect

from mazeviz.view.paint.letters import BOLD
from mazeviz.view.paint.pen import RIGHT, Pen


@dataclass
class Column:
    pen: Pen
    room: Rect

    def take(self, height: float) -> Rect | None:
        row = Rect(self.room.topleft, (self.room.w, self.pen.px(height)))
        if row.h > self.room.h:
            return None
        self.room.y, self.room.h = row.bottom, self.room.h - row.h
        return row

    def take_last(self, height: float) -> Rect:
        self.room.h -= self.pen.px(height)
        return Rect(self.room.bottomleft, (self.room.w, self.pen.px(height)))

    def title(self, text: str) -> None:
        if row := self.take(28):
            self.pen.text(text, row.midleft, 18, self.pen.theme.text, BOLD)

    def note(self, text: str, colour: int | None = None) -> None:
        lines = self.pen.lines(text, 13.5, self.room.w)
        if block := self.take(18 * len(lines) + 6):
            for row, line in enumerate(lines):
                at = block.x, block.y + self.pen.px(18 * row + 11)
                self.pen.text(line, at, 13.5, self.pen.theme.quiet if colour is None else colour)

    def figure(self, label: str, value: str) -> None:
        if row := self.take(25):
            self.pen.text(label, row.midleft, 15, self.pen.theme.quiet)
            self.pen.text(value, row.midright, 15, self.pen.theme.text, BOLD, RIGHT)

    def legend(self, entries: Sequence[tuple[int, str, int]]) -> None:
        """At the foot of the column."""
        pen = self.pen
        for colour, label, count in reversed(entries):
            row = self.take_last(26 if self.room.h > pen.px(300) else 21)
            swatch = Rect(row.x, row.centery - pen.px(7), pen.px(15), pen.px(15))
            pen.box(swatch, colour, 4)
            if colour in (pen.theme.untouched, pen.theme.floor):
                pen.box(swatch, pen.theme.search_wall, 4, 1)
            pen.text(label, (row.x + pen.px(24), row.centery), 14.5, pen.theme.text)
            pen.text(f"{count:,}", row.midright, 14.5, pen.theme.quiet, align=RIGHT)

    def scale(self, colours: Sequence[int], label: str) -> None:
        """A row of the legend for something with many colours."""
        pen, row = self.pen, self.take_last(26)
        for index, colour in enumerate(colours[:3]):
            pen.fill(Rect(row.x + index * pen.px(5), row.centery - pen.px(7), pen.px(5), pen.px(15)), colour)
        pen.text(label, (row.x + pen.px(24), row.centery), 14.5, pen.theme.text)
