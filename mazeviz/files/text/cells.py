"""Cuts the rows of a grid into squares, whether commas, spaces or nothing stand between them."""

import re
from functools import lru_cache
from itertools import pairwise

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_SQUARES, check_size
from mazeviz.files.plausibility import holds_border
from mazeviz.files.text.labels import NAMES, without_labels
from mazeviz.files.text.margins import margins_of, with_open_rows
from mazeviz.files.text.numbering import without_numbering
from mazeviz.files.text.several import check_undivided
from mazeviz.files.text.sheet import ACCEPTED, MAX_CHARACTERS, SAMPLE_COLUMNS, TOO_LONG, Line, Sheet, sample
from mazeviz.files.text.symbols import NUMBERS, symbol_for

SEPARATORS = ",;\t"
NUMBER = re.compile(r"(-?[1-9][0-9]{0,2}|0)(\.0*)?([eE]\+00)?")  # also as a float is printed
WORDS = {"true": "1", "false": "0", "wall": "#", **NAMES}
SPACED_WALL = re.compile(r"(\S)( \1){4}")
SPACED_ROW = re.compile(r"\S( \S){2,} ?")
FEWEST_SPACED = 8  # with fewer symbols, it may be chance that none is next to another


def sheet_of(rows: list[Line], notes: list[str]) -> Sheet:
    rows = without_labels(rows)
    filled = [row for row in rows if not row.blank]
    check_size(1, len(filled))
    check_undivided(rows)
    texts = sample(filled)
    for separator in SEPARATORS:
        if 2 * sum(separator in text for text in texts) > len(texts):
            return separated(filled, separator)
    if is_staggered(filled):
        raise BadInput(
            "every second row is shifted by half a square, as on a grid of hexagons; moves here are four-way"
        )
    if is_worded(texts):
        return separated([Line(number, single_spaced(text).replace(" ", ",")) for number, text in filled], ",")
    return unseparated(rows, notes)


def is_staggered(rows: list[Line]) -> bool:
    indents = [len(row.text) - len(row.text.lstrip()) for row in rows]
    take_turns = len(rows) > 3 and all(abs(above - below) == 1 for above, below in pairwise(indents))
    return take_turns and all(SPACED_ROW.fullmatch(text) for text in sample(rows))


def is_worded(texts: list[str]) -> bool:
    """Whether spaces only stand between the squares, and floor has a symbol of its own."""
    rows = [text.split() for text in texts]
    cells = {cell for row in rows for cell in row[: SAMPLE_COLUMNS // 10]}  # a sample may end in mid-cell
    visible = len(cells - set("SsGg$!*")) > 1 and "%" not in cells  # Pacman's dots are food
    is_no_chance = len(set(map(len, texts))) == 1 or any(map(str.isdigit, cells)) or min(len(rows), len(rows[0])) > 3
    is_even = len({len(row) for row in rows}) == 1 and is_no_chance
    return visible and is_even and len(rows[0]) > 2 and all(map(symbol_of, cells))


def single_spaced(text: str) -> str:
    return " ".join(text.split()) if "  " in text else text.strip()


def separated(rows: list[Line], separator: str) -> Sheet:
    rows = [Line(row.number, symbols_of(row, separator)) for row in without_numbering(rows, separator)]
    filled = [row for row in rows if not row.blank]
    if not filled:
        raise BadInput(f"it holds no maze; {ACCEPTED}")
    indent = min(len(row.text) - len(row.text.lstrip()) for row in filled)
    sides = [row.text.rstrip()[indent] + row.text[-1] for row in filled]
    may_be_floor = any(" " in row.text.strip() for row in filled) and sum(" " in pair for pair in sides) > 2
    if may_be_floor and len(filled) < len(rows):
        blank = next(row.number for row in rows if row.blank)
        raise BadInput(f"line {blank} is empty: delete it, or give floor a symbol if it is a row of floor")
    sheet = Sheet.of(filled, indent)
    is_open_ground = may_be_floor and not holds_border(~sheet.mask(" "))  # where an empty column is floor too
    return Sheet.of(filled) if indent and is_open_ground else sheet


def symbols_of(row: Line, separator: str) -> str:
    """A character for each cell.

    >>> symbols_of(Line(1, '1, "#",,,true,0.0'), ",")
    '1#  10'
    """
    check_size(row.text.rstrip(separator).count(separator) + 1, 1)
    cells = separator + row.text.replace(" ", "").replace('"', "").replace("'", "") + separator
    for _ in range(2):  # since neighbouring empty cells share a separator
        cells = cells.replace(2 * separator, f"{separator} {separator}")
    if cells[::2] == separator * (len(cells) // 2 + 1):
        return cells[1::2]
    values = cells[1:-1].split(separator)
    symbols = list(map(symbol_of, values))
    if "" in symbols:
        raise BadInput(f"line {row.number}: {values[symbols.index('')][:20]!r} is not one symbol; {ACCEPTED}")
    return "".join(symbols)


@lru_cache(maxsize=64)
def symbol_of(cell: str) -> str:
    """Empty if the cell is no symbol."""
    if (number := NUMBER.fullmatch(cell)) and int(number[1]) in NUMBERS:
        return symbol_for(int(number[1]))
    return cell if len(cell) == 1 else WORDS.get(cell.lower(), "")


def unseparated(rows: list[Line], notes: list[str]) -> Sheet:
    """Space may be floor here, so only their columns show whether the squares are spaced out."""
    left, right = margins_of(rows, notes)
    most_symbols = max(len(row.text.strip()) - row.text.strip().count(" ") for row in rows)
    if most_symbols > MAX_SQUARES or len(rows) * (right - left) > MAX_CHARACTERS:
        raise BadInput(TOO_LONG)
    rows = with_open_rows(rows, left, right, notes)
    sheet = Sheet.of(rows, left, end=right)
    symbols = sheet.codes != ord(" ")
    if looks_spaced(symbols):
        columns = np.flatnonzero(symbols.any(axis=0))
        pitch = int(np.gcd.reduce(columns - columns[0]))
        if pitch == 1 and any(SPACED_WALL.search(text) for text in sample(rows)):
            raise BadInput("its squares seem to have spaces between them, but its rows do not line up")
        if pitch > 1:
            notes.append("took the blank columns for spaces between the squares")
            sheet = Sheet.of(rows, left + int(columns[0]), pitch)
    check_size(*sheet.codes.shape)
    return sheet


def looks_spaced(symbols: Mask) -> bool:
    """Whether hardly any symbol has another beside it."""
    count, pairs = np.count_nonzero(symbols), np.count_nonzero(symbols[:, 1:] & symbols[:, :-1])
    return bool(count >= FEWEST_SPACED and 10 * pairs < count and symbols.sum(axis=1).max() > 2)
