"""Finds the rows of a maze in a text, among titles, comments, lines of numbers, list syntax and further mazes."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, islice, pairwise
from statistics import median_high
from string import digits
from typing import NamedTuple, Self

import webencodings

from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_SQUARES
from mazeviz.files.text.remarks import ACCEPTED, Remarks
from mazeviz.files.text.symbols import BARS, GOAL_ON_START, JOINTS

NO_MAZE = f"it holds no maze; {ACCEPTED}"
TOO_LONG = f"it is too long for a maze of at most {MAX_SQUARES:,} squares a side"
MAX_LINES = 4 * MAX_SQUARES  # which leaves room for tall rooms, blank rows and titles
MAX_COLUMNS = 32 * MAX_SQUARES  # which leaves room for long numbers, or an indented line for each square of a list
MAX_TITLES = 5  # that the notes name
MIN_ROWS = 3  # of a maze that stands beside another, or among many titles
SAMPLE_LINES, SAMPLE_COLUMNS = 100, 1000
LOOKALIKES = {
    "\r\n": "\n",
    "\r": "\n",
    "\N{NO-BREAK SPACE}": " ",
    "\N{IDEOGRAPHIC SPACE}": " ",
    "\N{VARIATION SELECTOR-16}": "",
    "\N{MINUS SIGN}": "-",
    "\x1a": "",  # the end of a file, in DOS
}

FAMILIAR = "#█%.$!*SG─" + BARS + JOINTS  # symbols that belong in a row, however rare they are
MARKER_LETTERS = "ABEFP"  # these too, unless they are in a word
WORD = re.compile(r"[^\W\d_]{2,}")
SENTENCE = re.compile(r"(?i)\b(?!true|false)([^\W\d_])(?!\1)[^\W\d_]+(,? [^\W\d_]{2}| *[:=]| \d)")
NUMBERS = re.compile(r"(?i)[#(\[]? ?-?\d+([\s,;:x×()\[\]]+-?\d+)*[)\]]?")
SIZE = re.compile(r"(?i)[1-9]\d*[x×][1-9]\d*")
COST_ROW = re.compile(r"(?:(?:#|[SG$!*]\d{0,3}|\d{1,3})(?: +|$))+")
CELL_BREAK = re.compile(r"\s*[,;\t]\s*|\s+")
ORNAMENT = re.compile(r"```|=+|[V^↑↓](\s+[V^↑↓])?")  # a fence, an underline, or arrows at the gaps

# The rows of a list, as JSON, Python and C write them. A pair of numbers is a position.
BRACKETED_ROW = re.compile(r"[\[{](?!\s*\d+[\s,]+\d+\s*[\]}])\s*+(?P<row>[^\[\]{}:]{4,}+)[\]}]")
QUOTED_ROW = re.compile(r"""(["'])(?P<row>[^"'\n]*+)\1""")
BETWEEN_ROWS = re.compile(r"[\s,]*+(?:(?://|#)[^\n]*+\s*+)*+")


class Line(NamedTuple):
    number: int  # from 1
    text: str

    @property
    def blank(self) -> bool:
        return not self.text or self.text.isspace()


@dataclass(frozen=True)
class MazeRows:
    rows: list[Line]  # from the first to the last, with any blank lines among them
    header: str  # the text above and below the rows


def decoded(data: bytes) -> str:
    text, _ = webencodings.decode(data, "utf-8")  # unless a byte-order mark says UTF-16
    for lookalike, plain in LOOKALIKES.items():
        if lookalike[0] in text:
            text = text.replace(lookalike, plain)
    return text


def lines_of(text: str) -> list[Line]:
    if text.count("\n") > MAX_LINES:
        raise BadInput(TOO_LONG)
    lines = [Line(number, line) for number, line in enumerate(text.split("\n"), 1)]
    if any(len(line.text) > MAX_COLUMNS for line in lines):
        raise BadInput(TOO_LONG)
    return lines


def sample(lines: Sequence[Line]) -> list[str]:
    """Enough of the lines that are not blank to tell their style, however large the maze."""
    filled = [line.text for line in lines if not line.blank]
    return [text.strip()[:SAMPLE_COLUMNS] for text in filled[:: len(filled) // SAMPLE_LINES + 1]]


def is_double_spaced(rows: list[Line]) -> bool:
    filled = sum(not row.blank for row in rows)
    return filled >= MIN_ROWS and all(above.blank or below.blank for above, below in pairwise(rows))


def listed_rows(text: str, remarks: Remarks) -> MazeRows | None:
    """The first list of rows in a program or in JSON, if there is one.

    >>> found = listed_rows('{"start": [1, 0], "maze": [[1, 0, 1], [1, 1, 1]]}', Remarks())
    >>> [row.text for row in found.rows], found.header
    (['1, 0, 1', '1, 1, 1'], '{"start": [1, 0], "maze": []}')
    """
    if "[" not in text and "{" not in text:
        return None
    if not (lists := runs_of(BRACKETED_ROW, text) or runs_of(QUOTED_ROW, text)):
        return None
    matches = lists[0]
    if any(len(match[0]) > MAX_COLUMNS for match in matches):
        raise BadInput(TOO_LONG)
    above, below = text[: matches[0].start()], text[matches[-1].end() :]
    if above.rstrip().endswith(("[", "{")) and not re.match(BETWEEN_ROWS.pattern + r"[\]}]", below):
        raise BadInput("its list of rows is damaged, or has been cut short")
    if len(lists) > 1:
        remarks.ask(f"it holds {len(lists)} lists of rows, and the first may not be the maze")
    rows, number, counted = [], 1, 0
    for match in matches:
        number += text.count("\n", counted, match.start())
        counted = match.start()
        rows.append(Line(number, row_in(match)))
    return MazeRows(rows, above + below)


def row_in(match: re.Match[str]) -> str:
    """The text of a listed row, which is a string, a list of cells, or a list that holds one string."""
    if match.re is QUOTED_ROW:
        return match["row"]
    cells = match["row"].replace("\n", " ").replace("\t", " ").rstrip(", ")
    return string["row"] if (string := QUOTED_ROW.fullmatch(cells)) else cells


def runs_of(row_pattern: re.Pattern[str], text: str) -> list[list[re.Match[str]]]:
    """The runs of rows that have only commas and comments between them."""
    runs: list[list[re.Match[str]]] = []
    for match in islice(row_pattern.finditer(text), MAX_LINES):
        if runs and BETWEEN_ROWS.fullmatch(text, runs[-1][-1].end(), match.start()):
            runs[-1].append(match)
        else:
            runs.append([match])
    # Two words in quotes may be a title, so a list of only two rows must be even.
    return [run for run in runs if len(run) > 2 or (len(run) == 2 and len(run[0][0]) == len(run[1][0]) > 4)]


@dataclass(frozen=True)
class RowStyle:
    """What a typical row is like."""

    symbols: frozenset[str]  # the common ones, in upper case
    width: int  # in characters
    cells: int  # between separators or spaces

    @classmethod
    def of(cls, lines: list[Line]) -> Self:
        texts = [bare(text).upper() for text in sample(lines) if not SENTENCE.search(text)] or [""]
        widths = Counter(map(len, texts))
        width = max(widths, key=lambda width: (widths[width] > 1, widths[width] * width))
        texts = [text for text in texts if len(text) >= width / 2]
        rows_with = Counter(symbol for text in texts for symbol in set(text))
        symbols = {symbol for symbol, count in rows_with.items() if count > max(len(texts) / 3, 1)}
        if symbols.isdisjoint(digits) and all(map(NUMBERS.fullmatch, texts)):
            symbols |= set(digits)
        cells = median_high(len(CELL_BREAK.split(text)) for text in texts)
        return cls(frozenset(symbols), width, cells)

    def is_row(self, line: Line) -> bool:
        """A line that may be a damaged row counts as one, so that its odd symbols raise a question.

        >>> style = RowStyle(frozenset("#"), width=7, cells=2)
        >>> [style.is_row(Line(1, text)) for text in ("# My maze", "Maze #3", "9 7", "##oops#", "#S    # in", "A")]
        [False, False, False, True, True, True]
        """
        if min(self.width, len(line.text)) > SAMPLE_COLUMNS / 2:  # too long for a title
            return True
        text = bare(line.text.strip()[:SAMPLE_COLUMNS]).upper()
        if "X" not in self.symbols and (size := SIZE.match(text)) and set(size[0]) - self.symbols != {"X"}:
            return False
        if NUMBERS.fullmatch(text):
            return self.is_row_of_numbers(text)
        is_as_wide = len(text) == self.width
        if self.foreign(text, MARKER_LETTERS) and any(map(self.is_foreign_word, WORD.findall(text))):
            is_framed = text[0] in self.symbols and text[-1] in self.symbols
            is_terrain = " " not in text and any(map(str.isalpha, self.symbols))
            is_annotated = len(text) > self.width > 5 and not self.foreign(text[: self.width - 1])
            has_cells = len(re.split("[,;\t]", text)) == self.cells > 2
            is_damaged = is_as_wide and (is_framed or is_terrain or not self.is_mostly_foreign(text))
            return is_damaged or is_annotated or has_cells
        if ORNAMENT.fullmatch(text) and text[0] not in self.symbols:
            return False
        return is_as_wide or not self.is_mostly_foreign(text, MARKER_LETTERS)

    def is_row_of_numbers(self, text: str) -> bool:
        """Whether a line of numbers is a row, as opposed to a size or a position."""
        cells = len(CELL_BREAK.split(text))
        if self.symbols.isdisjoint(digits):
            return cells == self.cells and len(text) == self.width
        if cells == 1:
            return len(text) >= min(self.width - 1, 5)
        if cells == self.cells:
            return True
        return len(text) > self.width / 2 and (len(text) > 5 or cells > 2) and not self.is_mostly_foreign(text)

    def is_foreign_word(self, word: str) -> bool:
        return len(set(self.foreign(word))) > 1 and self.is_mostly_foreign(word)

    def foreign(self, text: str, allowed: str = "") -> str:
        """The characters of a text that would be odd in a row."""
        return text.translate(dict.fromkeys(map(ord, [*self.symbols, *FAMILIAR, *allowed, *" ,;\t"])))

    def is_mostly_foreign(self, text: str, allowed: str = "") -> bool:
        return 2 * len(self.foreign(text, allowed)) > len(text) - sum(map(text.count, " ,;\t"))

    def is_underline(self, line: Line) -> bool:
        """Whether a line after a title underlines it, or is the empty line of a comment."""
        text = bare(line.text)
        return len(set(text)) == 1 and not text.isalnum() and (len(text) < self.width - 2 or bool(self.foreign(text)))


def bare(text: str) -> str:
    """A line without its margins, or the empty cells that a spreadsheet adds."""
    return text.strip().rstrip(",;\t")


def plain_rows(lines: list[Line], remarks: Remarks) -> MazeRows:
    """The rows of the first maze among the lines."""
    filled = [line for line in lines if bare(line.text)]
    table = [line for line in filled if line.text != GOAL_ON_START]
    if is_even_table(table) and len(table) == table[-1].number - table[0].number + 1:
        return MazeRows(table, GOAL_ON_START if len(table) < len(filled) else "")
    style = RowStyle.of(filled)
    is_row = [style.is_row(line) for line in filled]
    starts = (at for at, line in enumerate(filled) if is_row[at] and not (at and style.is_underline(line)))
    start = next(starts, len(filled))
    rows = filled[start : [*is_row, False].index(False, start)]
    rows = rows[: first_break(rows, lines)]
    end = start + len(rows)
    if not rows or len(rows) < min(len(filled) - len(rows), MIN_ROWS):
        raise BadInput(NO_MAZE)
    skipped = filled[:start] + filled[end:]
    more = [line for line in compress(filled[end:], is_row[end:]) if abs(len(bare(line.text)) - style.width) <= 2]
    if len(more) >= MIN_ROWS and is_outer_wall(rows[-1], rows[0]):
        remarks.notes.append(f"read the first maze only; another starts at line {more[0].number}")
        skipped = [line for line in skipped if line.number < rows[0].number]
    elif more:
        remarks.ask(f"line {more[0].number} looks like a row, but the maze seems to end at line {rows[-1].number}")
    remarks.notes += notes_on(skipped)
    return MazeRows(lines[rows[0].number - 1 : rows[-1].number], "\n".join(bare(line.text) for line in skipped))


def is_even_table(lines: list[Line]) -> bool:
    """Whether all the lines are rows of costs in even columns, as mazeviz writes them, so that none is a title."""
    texts = sample(lines)
    is_even = len({len(line.text) for line in lines}) == len({len(text.split()) for text in texts}) == 1
    return is_even and all(map(COST_ROW.fullmatch, texts))


def first_break(rows: list[Line], lines: list[Line]) -> int | None:
    """How many rows come before a blank line that parts two outer walls, or like blocks of rows."""
    line_spacing = min((below.number - above.number for above, below in pairwise(rows)), default=1)
    for end in range(MIN_ROWS, len(rows) - MIN_ROWS + 1):
        above, below = rows[end - 1 : end + 1]
        if below.number - above.number > line_spacing and lines[above.number].text != " " * len(above.text):
            are_walls = is_outer_wall(above, rows[0]) and is_outer_wall(below, rows[0])
            if are_walls or (len(rows) % end == 0 and not is_outer_wall(rows[-1], rows[0])):
                return end
    return None


def is_outer_wall(row: Line, top: Line) -> bool:
    """Whether a row and the top row are both of one symbol, but for separators, posts and a gap."""
    wall = max(sorted(set(top.text)), key=lambda symbol: (symbol not in " ,;\t+", top.text.count(symbol)))
    squares = [re.sub(r"[,;\t+]| (?=\S)", "", line.text.strip()) for line in (row, top)]
    return wall not in ".0" and all(text.count(wall) >= 0.7 * len(squares[1]) for text in squares)


def notes_on(skipped: list[Line]) -> list[str]:
    named = [Line(number, bare(text)[:40]) for number, text in skipped[:MAX_TITLES]]
    notes = [f"skipped line {number} as a title: {text}" for number, text in named if not NUMBERS.fullmatch(text)]
    if numbers := [text for _, text in named if NUMBERS.fullmatch(text)]:
        notes.append(f"took the numbers {' / '.join(numbers)} for its header")
    if more := skipped[MAX_TITLES:]:
        notes.append(f"skipped {len(more)} more such lines, from line {more[0].number} on")
    return notes
