"""A few lines of pseudo-code, with the lines that are running lit."""

from collections.abc import Collection, Sequence

from pygame import Rect

from mazeviz.view.chrome.column import Column
from mazeviz.view.colour import blend
from mazeviz.view.text.fonts import MEDIUM

INDENT = 12


def draw_code(column: Column, lines: Sequence[str], lit: Collection[int], special: int | None = None) -> None:
    """Two spaces indent a line. The `special` line, which a choice changes, has the accent colour."""
    canvas, theme = column.canvas, column.canvas.theme
    for number, line in enumerate(lines):
        if not (row := column.take(21)):
            return
        if number in lit:
            canvas.box(row.inflate(canvas.px(12), 0), blend(theme.chip, theme.accent, 0.12), 4)
            canvas.fill(Rect(row.x - canvas.px(6), row.y, canvas.px(3), row.h), theme.accent)
        indent = canvas.px(4 + INDENT * (len(line) - len(line.lstrip())) / 2)
        colour = theme.accent if number == special else theme.text if number in lit else theme.quiet
        canvas.text(line.lstrip(), (row.x + indent, row.centery), 13.5, colour, MEDIUM)
    column.take(10)
