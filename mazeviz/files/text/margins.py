"""Where space is floor, tells indentation and blank lines from open squares."""

import re
from itertools import pairwise

from mazeviz.engine.errors import BadInput
from mazeviz.files.text.sheet import Line, sample

ARROW = re.compile(r"[-=]{0,3}[<>←→][-=]{0,3}")


def floor_is_blank(rows: list[Line]) -> bool:
    text = "".join(sample(rows))
    walls_alone = not set(text) & set(".0Oo_-")
    return walls_alone or "%" in text or text.count(" ") >= max(text.count("."), 1)


def without_arrows(rows: list[Line]) -> list[Line]:
    """Blanks the arrows that point at the gaps from beyond the other rows."""
    pointed = [row for row in rows if ARROW.match(row.text.lstrip()) or ARROW.match(row.text.rstrip()[::-1])]
    others = [row.text for row in rows if not row.blank and row not in pointed[:2]]
    if not 0 < len(pointed) <= 2 < len(others):
        return rows
    left, right = min(len(text) - len(text.lstrip()) for text in others), max(len(text.rstrip()) for text in others)

    def blanked(margin: str) -> str:
        return " " * len(margin) if ARROW.fullmatch(margin.strip()) else margin

    return [Line(number, blanked(text[:left]) + text[left:right] + blanked(text[right:])) for number, text in rows]


def indent_of(rows: list[Line], notes: list[str]) -> int:
    """One blank column left of an open side is floor, and more are indentation."""
    texts = [row.text for row in rows if not row.blank]
    indent = min(len(text) - len(text.lstrip()) for text in texts)
    side = "".join(text[indent] for text in texts)
    is_open = " " in (side[0], side[-1]) or 2 * sum(map(side.count, " SGsg$!")) > len(side)
    if not (indent and is_open and floor_is_blank(rows)):
        return indent
    if texts[0][:indent] == " ":
        notes.append("took the blank first column for floor")
        return 0
    notes.append("took the blank left margin for indentation")
    return indent


def with_open_rows(rows: list[Line], indent: int, notes: list[str]) -> list[Line]:
    """Spaces as wide as the grid are floor. Other blank lines go, where they cannot be."""
    filled = [row for row in rows if not row.blank]
    width = max(len(row.text.rstrip()) for row in filled)
    if not floor_is_blank(rows):
        return filled
    if short := [row.number for row in filled if len(row.text) < width]:
        notes.append(f"short rows end in floor, from line {short[0]} on")
    blanks = [row for row in rows if row.blank and row.text != " " * width]
    if not blanks:
        return rows
    double_spaced = len(filled) > 2 and all(above.blank or below.blank for above, below in pairwise(rows))
    sides = [row.text[indent] + row.text.rstrip().ljust(width)[-1] for row in filled]
    closed = sum(not set(pair) & set(" SGsg$!") for pair in sides)
    if not double_spaced and closed < max(len(filled) - 2, 2):
        raise BadInput(f"line {blanks[0].number} is blank: delete it, or fill it with spaces if it is a row of floor")
    notes.append(f"skipped blank lines, from line {blanks[0].number} on")
    return [row for row in rows if not row.blank or row.text == " " * width]
