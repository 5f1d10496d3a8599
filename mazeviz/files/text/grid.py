"""Cuts rows of text into a grid of symbols, whether commas, spaces or nothing stand between the squares."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from mazeviz.engine.arrays import Ints, Mask
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_SQUARES, check_size
from mazeviz.files.plausibility import holds_border
from mazeviz.files.text.remarks import Remarks
from mazeviz.files.text.rows import NO_MAZE, SAMPLE_COLUMNS, TOO_LONG, Line, bare, is_double_spaced, sample
from mazeviz.files.text.symbols import END_WORDS, MARKED_COST, SOLID

MAX_CHARACTERS = 3 * MAX_SQUARES**2  # in the rectangle round the rows: the largest maze, drawn three times as wide
MAX_SYMBOLS = 2048  # enough for every marker with every cost
MIN_CHANGES = 8  # fewer symbols than this may fall in evenly spaced columns by chance
NUMBER = re.compile(r"(-?[1-9][0-9]{0,2}|0)(\.0*)?([eE]\+00)?")  # also as a float is printed
WORDS = {"true": "1", "false": "0", "wall": "#", **END_WORDS}


class Codes(dict[str | int, str]):
    """Gives each symbol a character of its own, from code 0 for a blank, so that a row can be one string."""

    def __init__(self) -> None:
        super().__init__()
        self.symbols = [" "]

    def __missing__(self, cell: str | int) -> str:
        symbol = symbol_in(cell) if isinstance(cell, str) else chr(cell)  # str.translate asks by code point
        if symbol not in self.symbols:
            self.symbols.append(symbol)
        if len(self) > MAX_SYMBOLS:
            raise BadInput(NO_MAZE)
        return self.setdefault(cell, chr(self.symbols.index(symbol)))


def symbol_in(cell: str) -> str:
    """
    >>> [symbol_in(cell) for cell in (' "#"', "", "-1.0", "True", "Start", "G3", "'")]
    ['#', ' ', '-1', '1', 'S', 'G3', "'"]
    """
    if len(cell) == 1:
        return cell
    cell = cell.strip().strip("\"'") or " "
    return number[1] if (number := NUMBER.fullmatch(cell)) else WORDS.get(cell.lower(), cell)


@dataclass(frozen=True)
class Grid:
    """The symbol of a square is `symbols[codes[y, x]]`. Short rows are filled up with blanks."""

    codes: Ints
    symbols: Sequence[str]
    line_numbers: Sequence[int]

    @classmethod
    def of(cls, rows: Sequence[Line], separator: str = "") -> Self:
        """A square for each cell between separators, or without a separator for each character."""
        codes, encoded = Codes(), []
        for row in rows:
            text = row.text.strip() if separator == " " else row.text.rstrip(" " + separator if separator else None)
            squares = text[::2] if separator else text
            if not separator or (text[1::2] == separator * (len(squares) - 1) and separator not in squares):
                # A character for each square, which is much quicker.
                encoded.append(squares.translate(codes))
            else:
                cells = text.split(separator.strip(" ") or None)
                check_size(len(cells), 1)
                encoded.append("".join(map(codes.__getitem__, cells)))
        width = max(map(len, encoded))
        if width * len(rows) > MAX_CHARACTERS:
            raise BadInput(TOO_LONG)
        encoding, kind = ("latin-1", "u1") if len(codes.symbols) <= 256 else ("utf-16-le", "<u2")
        data = "".join(row.ljust(width, "\0") for row in encoded).encode(encoding)
        return cls(np.frombuffer(data, kind).reshape(len(rows), width), codes.symbols, [row.number for row in rows])

    @cached_property
    def counts(self) -> Counter[str]:
        # Row by row, since bincount copies what it counts into wider numbers.
        totals = sum((np.bincount(row, minlength=len(self.symbols)) for row in self.codes), np.zeros(1, int))
        return Counter({symbol: total for symbol, total in zip(self.symbols, totals.tolist(), strict=False) if total})

    @cached_property
    def has_inner_blanks(self) -> bool:
        """Whether any blank has symbols on both sides of it in its row."""
        return " " in self.counts and bool(((self.codes == 0) & ~sees_out(self.codes != 0)).any())

    def mask(self, symbols: Iterable[str]) -> Mask:
        wanted = set(symbols)
        mask = np.zeros(self.codes.shape, bool)
        for code, symbol in enumerate(self.symbols):
            if symbol in wanted:
                mask |= self.codes == code
        return mask

    def count(self, symbols: Iterable[str]) -> int:
        return sum(self.counts[symbol] for symbol in symbols)

    def part(self, rows: Ints | slice = slice(None), columns: Ints | slice = slice(None)) -> Self:
        """Some of the rows and columns. `line_of` holds only for a part that has all the rows."""
        return replace(self, codes=self.codes[rows][:, columns])

    def line_of(self, squares: Mask) -> int:
        """The line of the file that has the first of the squares."""
        return self.line_numbers[int(squares.any(axis=1).argmax())]


def grid_of(rows: list[Line], remarks: Remarks) -> Grid:
    filled = [row for row in rows if not row.blank]
    check_size(1, len(filled))
    texts = sample(filled)
    separator = next((mark for mark in ",;\t" if 2 * sum(mark in text for text in texts) > len(texts)), "")
    if separator or has_spaces_between(texts):
        grid = table_of([row for row in rows if bare(row.text)], separator or " ", remarks)
    else:
        grid = characters_of(rows, remarks)
    check_size(*grid.codes.shape)
    blank_lines = sorted({row.number for row in rows} - set(grid.line_numbers) - {rows[0].number})
    if blank_lines and not is_double_spaced(rows):
        remarks.notes.append(f"skipped blank lines, from line {blank_lines[0]} on")
        sides = grid.codes[:, [0, -1]].ravel()
        if grid.has_inner_blanks and np.bincount(sides)[1:].max(initial=0) < len(sides) - 2:  # more than two gaps
            remarks.ask(
                f"line {blank_lines[0]} is blank, but may be a row of floor", "delete it, or write floor as dots"
            )
    return grid


def has_spaces_between(texts: list[str]) -> bool:
    """Whether spaces only part the squares, because floor has a symbol of its own."""
    rows = [text.split() for text in texts]
    cells = {cell for row in rows for cell in row[: SAMPLE_COLUMNS // 25]}  # a sample may end in mid-cell
    if not all(len(symbol_in(cell)) == 1 or NUMBER.fullmatch(cell) or MARKED_COST.fullmatch(cell) for cell in cells):
        return False
    length, count = Counter(map(len, rows)).most_common(1)[0]
    is_even = 4 * count > 3 * len(rows) or length > SAMPLE_COLUMNS // 25
    has_floor = len(cells - set("SsGg$!*")) > 1 and "%" not in cells  # Pacman's dots are food
    has_costs = "S" in cells and any(map(str.isdigit, cells))
    return is_even and (has_costs or (has_floor and length > 1) or any(map(MARKED_COST.fullmatch, cells)))


def table_of(rows: list[Line], separator: str, remarks: Remarks) -> Grid:
    """The cells of a table, without its numbered header and index, or empty columns to the left of an outer wall."""
    if len(rows) > 1 and counts_up(rows[0].text.replace(separator, " ").replace('"', "").split()):
        rows = rows[1:]
    shifts = np.diff([len(row.text) - len(row.text.lstrip()) for row in rows])
    if len(rows) > 3 and (abs(shifts) == 1).all() and len({len(row.text.strip()) for row in rows}) == 1:
        remarks.ask("every second row is shifted by half a square, as on a grid of hexagons")
    grid = Grid.of(rows, separator)
    if len(grid.codes.T) > 1 and counts_up([grid.symbols[code] for code in grid.codes[:, 0]]):
        grid = grid.part(columns=slice(1, None))
    left = int(grid.codes.any(axis=0).argmax())
    trimmed = grid.part(columns=slice(left, None))
    return trimmed if left and (trimmed.codes.all() or holds_border(trimmed.codes != 0)) else grid


def counts_up(cells: list[str]) -> bool:
    runs = ([str(number) for number in range(first, first + len(cells))] for first in (0, 1))
    return len(cells) > 3 and cells in runs


def characters_of(rows: list[Line], remarks: Remarks) -> Grid:
    """Space may be floor here, so only the columns show whether the squares are spaced out."""
    texts = [row.text for row in rows if not row.blank]
    indent, width = min(len(text) - len(text.lstrip()) for text in texts), max(len(text.rstrip()) for text in texts)
    floor_is_blank = any(" " in text.strip() for text in texts) or all(set(text) <= set(SOLID) for text in texts)
    open_row = " " * width if floor_is_blank else None
    grid = Grid.of([Line(row.number, row.text[indent:]) for row in rows if not row.blank or row.text == open_row])
    filled = grid.codes != 0
    if looks_spaced(filled):
        if (pitch := spacing(np.flatnonzero(filled.any(axis=0)))) > 1:
            remarks.notes.append("took the blank columns for spaces between the squares")
            return grid.part(columns=slice(None, None, pitch))
        if any(re.search(r"(\S)( \1){4}", text) for text in sample(rows)):
            remarks.ask("its squares seem to have spaces between them, but its rows do not line up")
    return grid


def sees_out(walls: Mask) -> Mask:
    """The squares that lack a wall to their left, or to their right."""
    return ~(np.logical_or.accumulate(walls, axis=1) & np.logical_or.accumulate(walls[:, ::-1], axis=1)[:, ::-1])


def looks_spaced(filled: Mask) -> bool:
    """Whether hardly any symbol has another beside it."""
    count, pairs = np.count_nonzero(filled), np.count_nonzero(filled[:, 1:] & filled[:, :-1])
    return bool(count >= MIN_CHANGES and 10 * pairs < count and filled.sum(axis=1).max() > 2)


def spacing(indices: Ints) -> int:
    """The widest even spacing that takes in all the indices."""
    return int(np.gcd.reduce(indices - indices[:1])) or 1


def square_width(walls: Mask) -> int:
    """Characters are tall, so some files write each square two or three times across, but only once down."""
    across = walls[:, 1:] != walls[:, :-1]
    width = int(np.gcd.reduce(np.flatnonzero(across.any(axis=0)) + 1, initial=walls.shape[1]))
    if width not in (2, 3) or np.count_nonzero(across) < MIN_CHANGES:
        return 1
    height = np.gcd.reduce(np.flatnonzero((walls[1:] != walls[:-1]).any(axis=1)) + 1)
    return width if height == 1 else 1


def narrowed(grid: Grid, width: int, floor: Iterable[str]) -> Grid:
    """One symbol for each square of `width` characters: its marker, if it has one."""
    codes, is_marked = grid.codes[:, ::width], ~grid.mask(floor)
    for offset in range(1, width):
        codes = np.where(is_marked[:, offset::width], grid.codes[:, offset::width], codes)
    return replace(grid, codes=codes)
