"""Tells the titles, comments and lines of numbers round a text maze from its rows."""

import re
from collections import Counter
from dataclasses import dataclass
from statistics import median_high

from mazeviz.files.text.sheet import Line, sample

WORD = re.compile(r"[^\W\d_]{2,}")
NO_WORD = re.compile(r"(?i).?|(.)\1+|[sg]+|[ab]{2}|[se]{2}|[sf]{2}|[pgo]+")  # one letter, or markers side by side
VALUE = re.compile(r"(?i)\b(true|false)\b")
ORNAMENT = re.compile(r"^\s*([^\w\s])\1*\s|\s([^\w\s])\2*$|#\d|\d%")  # the walls that a title may have
RULE = re.compile(r"={3,}|-{3,}|#|//")  # an underline, or an empty line of a comment
NUMBERS = re.compile(r"(?i)[#(\[]? ?-?\d+([\s,;:x×()\[\]]+-?\d+)*[)\]]?")
FIELDS = re.compile(r"(?i)(\d+ +){2,}[a-z]( +\d+)*")  # numbers with a letter among them, such as a heading
SIZE = re.compile(r"[1-9]\d*x[1-9]\d*[^\w\s]")  # as in 10x10* o12, where a key to the symbols follows
POINTERS = re.compile(r"[vV^↑↓](\s+[vV^↑↓])?")  # arrows above or below the gaps
LIST_OF_NOTHING = re.compile(r"[,;\t]+")  # how a spreadsheet saves a blank row
CELLS = re.compile("[,;\t]")
FEW_LETTERS = 4  # in one row: wall, floor, start and goal
MAX_NAMED, MAX_TITLES, LONGEST_TITLE = 5, 500, 1000


@dataclass(frozen=True)
class Style:
    """What the rows look like: the symbols that they are mostly made of, their width, and one of them."""

    ink: str
    width: int
    row: str


def without_titles(lines: list[Line], notes: list[str]) -> list[Line]:
    """The lines from the first row to the last, with the blank ones among them."""
    filled = [line for line in lines if not line.blank and not LIST_OF_NOTHING.fullmatch(line.text)]
    style = style_of(filled)
    start = count_skipped(filled, style)
    end = len(filled) - count_skipped(filled[start:][::-1], style)
    skipped = filled[:start] + filled[end:]
    if end - start < min(len(skipped), 3) or start == end:
        return []
    notes += notes_on(skipped, style)
    top, bottom = (next(at for at, line in enumerate(lines) if line is row) for row in (filled[start], filled[end - 1]))
    for beside in lines[top - 1 : top] + lines[bottom + 1 : bottom + 2]:
        if beside.text == " " * style.width:
            notes.append(f"skipped line {beside.number}, which is blank")
    return lines[top : bottom + 1]


def notes_on(skipped: list[Line], style: Style) -> list[str]:
    numbers = [line for line in skipped[:MAX_NAMED] if is_numbers(bare(line.text), style)]
    titles = [line for line in skipped[:MAX_NAMED] if line not in numbers]
    notes = [f"skipped line {number} as a title: {bare(text)[:40]}" for number, text in titles]
    if numbers:
        notes.append("skipped the numbers " + " / ".join(bare(text)[:40] for _, text in numbers))
    if more := skipped[MAX_NAMED:]:
        notes.append(f"skipped {len(more)} more such lines, from line {more[0].number} on")
    return notes


def style_of(lines: list[Line]) -> Style:
    texts = [text for text in sample(lines) if len(set(filter(str.isalpha, VALUE.sub("", text)))) <= FEW_LETTERS]
    counts = Counter("".join(texts).upper().replace(" ", ""))
    rows_with = Counter(symbol for text in texts for symbol in set(text.upper()))
    common = [symbol for symbol, count in counts.items() if 20 * count >= counts.total()]
    ink = "".join(symbol for symbol in common if rows_with[symbol] > max(symbol.isalnum() * len(texts) / 4, 1))
    rows = sorted((text for text in texts if not has_word(text, ink)), key=len) or [""]
    widths = [len(line.text.rstrip()) for line in lines if line.text.strip()[: len(rows[-1])] in rows[len(rows) // 2 :]]
    return Style(ink, median_high(widths or [0]), rows[len(rows) * 3 // 4])


def count_skipped(lines: list[Line], style: Style) -> int:
    """How many of the lines come before the first row."""
    for count, line in enumerate(lines):
        text = bare(line.text)
        if count == MAX_TITLES or len(text) > LONGEST_TITLE:
            return count
        is_rule = (
            RULE.fullmatch(text)
            and style.width > 2
            and (text[0] not in style.ink or len(text) < max(style.width - 2, 3))
        )
        underlines = is_rule and count
        points = style.width > 2 and POINTERS.fullmatch(text)
        if not (
            text == "```"
            or underlines
            or points
            or SIZE.match(text)
            or is_numbers(text, style)
            or is_title(line.text.rstrip(" ,;\t"), style)
        ):
            return count
    return len(lines)


def bare(text: str) -> str:
    """Without the empty cells that a spreadsheet adds."""
    return text.strip().rstrip(",;\t")


def is_numbers(text: str, style: Style) -> bool:
    """A size or a position, as opposed to a row of digits."""
    if not (NUMBERS.fullmatch(text) or (FIELDS.fullmatch(text) and not any(map(str.isdigit, style.ink)))):
        return False
    if not any(map(str.isdigit, style.ink)):
        return True
    numbers, cells = re.findall(r"\d+", text), re.split(r"[\s,;]+", style.row)
    if any(len(number) > 4 and set(number) <= set(style.ink) for number in numbers):  # too long for a size
        return False
    if len(cells) == 1:  # the rows have no separators
        return len(numbers) > 1 or len(text) <= min(4, len(style.row) - 2)
    foreign = any(number not in style.ink or number[1:] for number in numbers)
    return len(numbers) <= min(6 if foreign else 2, len(cells) - 1)


def has_word(text: str, ink: str) -> bool:
    runs = WORD.findall(VALUE.sub("", text).upper())
    return any(not NO_WORD.fullmatch("".join(letter for letter in run if letter not in ink)) for run in runs)


def is_title(text: str, style: Style) -> bool:
    """A line with a word in it, unless it could as well be a damaged row.

    >>> [is_title(text, Style("#", 9, "")) for text in ("# My maze", "## Maze #3 ##", "##oops###", "#S      # in")]
    [True, True, False, False]
    """
    ink, width = style.ink, style.width

    def inked(part: str) -> int:
        return sum(map(part.upper().count, ink))

    framed = inked(text) > 1 and text[-1] in ink and text.lstrip()[0] in ink
    as_wide = len(text) == width and (framed or inked(text) >= width / 2)
    squares = re.match(rf"(?:[{re.escape(ink)}#█%. $!*]|\b[SGABEFP]\b)*", text)
    annotated = squares and squares[0].strip() and len(squares[0]) >= max(width - 1, 5) and not framed
    words = "".join(ORNAMENT.sub("", text).split())
    drawn = inked(words) > max(len(words) / 2, 3) or sum(map(words.count, "#█%")) > 1
    is_row = len(CELLS.split(style.row)) > 2 and not set(ink).isdisjoint(map(str.strip, CELLS.split(text.upper())[1:]))
    return has_word(text, ink) and not (as_wide or annotated or drawn or is_row)
