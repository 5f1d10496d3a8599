"""Python source with line numbers. Long lines wrap, and a long file scrolls to the line that is lit."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pygame import Rect

from mazeviz.view.graphics.canvas import Canvas, Point
from mazeviz.view.graphics.colour import blend
from mazeviz.view.graphics.monospace import column_width, fitting, shortened, write_code

LEAD = 1.36  # the height of a row, in sizes of type
MIN_SIZE = 12  # design pixels
WRAPPED_SHARE = 0.9  # of the largest size, for lines that wrap
LONGEST_LINE = 300  # characters that are shown
# A string is matched so that a # inside it is passed over.
COMMENTS = re.compile(
    r"""(?P<comment>^ *(?P<quotes>'''|\"\"\")(?s:.*?)(?P=quotes)|#.*)|(?P<quote>['"])(?:\\.|[^\\\n])*?(?P=quote)""",
    re.MULTILINE,
)


class CodeRow(NamedTuple):
    line: int  # from 1
    code: str
    comment: str  # which follows the code


@lru_cache(8)
def lines_of(source: str) -> list[CodeRow]:
    """A docstring counts as a comment.

    >>> lines_of("\\tx = '#'  # why\\n")
    [CodeRow(line=1, code="    x = '#'  ", comment='# why')]
    """
    lines = [shortened(line[: 2 * LONGEST_LINE].expandtabs(4).rstrip(), LONGEST_LINE) for line in source.split("\n")]
    text = "\n".join(lines).rstrip("\n")
    without = COMMENTS.sub(lambda found: "\n" * found[0].count("\n") if found["comment"] else found[0], text)
    rows = []
    for number, (line, code) in enumerate(zip(text.split("\n"), without.split("\n"), strict=True), 1):
        code = code if line.startswith(code) else line
        rows.append(CodeRow(number, code, line[len(code) :]))
    return rows


@lru_cache(8)
def wrapped_rows(source: str, columns: int) -> list[CodeRow]:
    rows = []
    for number, code, comment in lines_of(source):
        indent = " " * min(len(code) - len(code.lstrip()) + 4, columns // 2)
        while (end := fitting(line := code + comment, columns)) < len(line):
            space = line.rfind(" ", len(indent) + columns // 4, end + 1)
            end = max(space if space > 0 else end, len(indent) + 1)
            rows.append(CodeRow(number, code[:end], line[len(code) : end]))
            rest = line[end:].lstrip()
            comment = rest[max(len(rest) - len(comment), 0) :]
            code = indent + rest[: len(rest) - len(comment)]
        rows.append(CodeRow(number, code, comment))
    return rows


@lru_cache(8)
def index_of_rows(source: str, columns: int) -> tuple[dict[int, int], list[int], int]:
    """The first row of each line, the rows that begin a function, and the one that begins `search`."""
    rows = wrapped_rows(source, columns)
    first_rows = {row.line: place for place, row in reversed(list(enumerate(rows)))}
    functions = [place for place, row in enumerate(rows) if row.code.startswith(("def ", "class "))]
    return first_rows, functions, next((at for at in functions if rows[at].code.startswith("def search(")), 0)


@lru_cache(8)
def widest(source: str) -> int:
    return max(len(row.code + row.comment) for row in lines_of(source))


def draw_scrollbar(canvas: Canvas, name: str, area: Rect, shown: range, total: int) -> None:
    """A bar beside an area that shows some of so many rows. The wheel then sets `Scene.scrolled` for that name."""
    if 0 < len(shown) < total:
        share, theme = area.h / total, canvas.theme
        track = Rect(area.right + canvas.px(10), area.y, canvas.px(3), area.h)
        thumb = Rect(track.x, track.y + shown.start * share, track.w, max(len(shown) * share, canvas.px(8)))
        canvas.fill(track, theme.chip)
        canvas.fill(thumb.clamp(track), blend(theme.panel, theme.quiet, 0.7))
    canvas.clickable(area, "listing", name, shown.start)


class Listing:
    def __init__(self, canvas: Canvas, source: str, width: int, largest: float, *, numbered: bool = True) -> None:
        """The type is the `largest`, in design pixels, unless a little smaller saves lines from wrapping."""
        self.canvas, self.source = canvas, source
        self.margin = len(str(len(lines_of(source)))) + 1 if numbered else 0  # columns
        smallest = max(0.8 * largest, MIN_SIZE)
        sizes = range(canvas.px(max(largest, smallest)), canvas.px(smallest) - 2, -1)  # a pixel less, for rounding
        fits = (size for size in sizes if column_width(size) * (self.margin + widest(source)) <= width)
        self.size = next(fits, canvas.px(max(WRAPPED_SHARE * largest, smallest)))
        self.columns = max(width // column_width(self.size) - self.margin, 8)
        self.pitch = round(LEAD * self.size)
        self.rows = wrapped_rows(source, self.columns)

    def top_row(self, line: int, count: int) -> int:
        """The first of `count` rows that show a line. It stays put for as long as it can, so the eye can follow."""
        first_rows, functions, search = index_of_rows(self.source, self.columns)
        if line not in first_rows:
            return search
        first, end = first_rows[line], first_rows.get(line + 1, len(self.rows))
        top = min(search, max(len(self.rows) - count, 0))
        if not top <= first < end <= top + count:
            top = max((place for place in functions if place <= first), default=0)
        while end > top + count and top < first:
            top = min(top + max(count // 2, 1), first)
        return top

    def draw(self, area: Rect, lit: Sequence[int], colour: int, scrolled_to: int | None = None) -> None:
        """`lit` lines have a bar of that colour. `scrolled_to` is the row that the user has put at the top."""
        canvas, theme, count = self.canvas, self.canvas.theme, area.h // self.pitch
        top = self.top_row(lit[0] if lit else 0, count) if scrolled_to is None else scrolled_to
        top = max(min(top, len(self.rows) - count), 0)
        with canvas.clipped_to(area.inflate(canvas.px(16), 0)):
            for place, row in enumerate(self.rows[top : top + count], top):
                band = Rect(area.x, area.y + (place - top) * self.pitch, area.w, self.pitch).inflate(canvas.px(16), 0)
                if row.line in lit:
                    canvas.fill(band, blend(theme.chip, colour, 0.16))
                    canvas.fill(Rect(band.topleft, (canvas.px(3), band.h)), colour)
                is_first = not place or self.rows[place - 1].line != row.line
                self._write(row, (area.x, band.centery), colour if row.line in lit else None, numbered=is_first)
        draw_scrollbar(canvas, "code", area, range(top, top + count), len(self.rows))

    def _write(self, row: CodeRow, at: Point, lit_colour: int | None, *, numbered: bool) -> None:
        canvas, theme, step, (x, y) = self.canvas, self.canvas.theme, column_width(self.size), at
        faint = blend(theme.panel, theme.quiet, 0.8)
        ink = blend(theme.text, theme.quiet, 0.4) if lit_colour is None else theme.text
        if numbered and self.margin:
            number = str(row.line).rjust(self.margin - 1)
            write_code(canvas, number, (x - step // 3, y), self.size, faint if lit_colour is None else lit_colour)
        x += self.margin * step
        if row.code.isascii():
            write_code(canvas, row.code, (x, y), self.size, ink)
            write_code(canvas, row.comment, (x + len(row.code) * step, y), self.size, faint)
        else:  # where the code ends is not known from its length
            write_code(canvas, row.code + row.comment, (x, y), self.size, ink)
