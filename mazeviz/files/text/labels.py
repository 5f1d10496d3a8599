"""The words and arrows with which people point out the ends of a maze."""

import re

from mazeviz.files.text.margins import extent
from mazeviz.files.text.sheet import Line

WORD = re.compile(r"[A-Za-z]{2,}")
NAMES = {
    **dict.fromkeys(["start", "entrance", "entry", "in", "ss"], "S"),
    **dict.fromkeys(["goal", "end", "finish", "exit", "out", "gg", "ee"], "G"),
}
ARROW = r"[-=]{0,3}[<>←→][-=]{0,3}"
LABEL = re.compile(rf"\s*([A-Za-z]*) ?{ARROW} ?([A-Za-z]*)\s*")
MAX_LABELS = 2


def without_words(text: str) -> str:
    """A word that names an end becomes its marker, and any other becomes floor.

    >>> without_words("|START| hall|xxx|")
    '|S    |     |   |'
    """
    if text.upper() == text.lower():  # no letters, which is quicker to tell than no words
        return text
    return WORD.sub(lambda word: NAMES.get(word[0].lower(), "").ljust(len(word[0])), text)


def without_labels(rows: list[Line]) -> list[Line]:
    """Blanks the arrows that point at the gaps from beyond the other rows. One that names an end marks its gap."""
    pointed = [row for row in rows if any(arrow in row.text for arrow in "<>←→")]
    if not 0 < len(pointed) <= MAX_LABELS or not (
        others := [row.text for row in rows if not row.blank and row not in pointed]
    ):
        return rows
    left, right = extent(others)
    return [Line(row.number, unlabelled(row.text, left, right)) if row in pointed else row for row in rows]


def unlabelled(text: str, left: int, right: int) -> str:
    """
    >>> unlabelled("IN->  #   <- exit", 4, 9)
    '    S # G'
    """
    before, squares, after = text[:left], list(text[left:right].ljust(right - left)), text[right:]
    for margin, gap in ((before, 0), (after, -1)):
        if label := LABEL.fullmatch(margin):
            name = (label[1] + label[2]).lower()
            if name and name not in NAMES:
                return text
            if squares[gap] in " .":
                squares[gap] = NAMES.get(name, squares[gap])
        elif margin.strip():
            return text
    return " " * left + "".join(squares)
