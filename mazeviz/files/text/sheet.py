"""Text as a rectangle of symbols, each of which knows where in the file it came from."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_SQUARES
from mazeviz.files.regions import positions_in
from mazeviz.files.text.symbols import named

ACCEPTED = "a text maze is a grid of one symbol for wall and one for floor, such as # and space, or is drawn in lines"
TOO_LONG = f"it is too long for a maze of at most {MAX_SQUARES:,} squares a side"
MAX_CHARACTERS = 3 * MAX_SQUARES**2  # in the rectangle round the rows: the largest maze, drawn three times as wide
SAMPLE_LINES, SAMPLE_COLUMNS = 100, 1000


class Line(NamedTuple):
    number: int  # from 1
    text: str

    @property
    def blank(self) -> bool:
        return not self.text or self.text.isspace()


def sample(lines: Sequence[Line]) -> list[str]:
    """Enough of the lines with something in them to tell their style, however large the maze."""
    filled = [line.text for line in lines if not line.blank]
    return [text.strip()[:SAMPLE_COLUMNS] for text in filled[:: len(filled) // SAMPLE_LINES + 1]]


@dataclass(frozen=True)
class Sheet:
    """`codes[y, x]` is a character in upper case. Columns are counted from `indent`, in steps of `pitch`."""

    codes: Ints
    lines: Sequence[Line]
    indent: int = 0
    pitch: int = 1

    @classmethod
    def of(cls, lines: Sequence[Line], indent: int = 0, pitch: int = 1, end: int = 0) -> Self:
        """Short lines end in spaces, up to the longest or the column `end`."""
        rows = [line.text.rstrip().ljust(end)[indent::pitch] for line in lines]
        encoding, kind = ("ascii", "u1") if all(map(str.isascii, rows)) else ("utf-32-le", "<u4")
        codes = np.full((len(rows), max(map(len, rows))), ord(" "), kind)
        for y, row in enumerate(rows):
            upper = row.encode().upper().decode()  # of ASCII alone, since other letters may grow: ß is SS
            codes[y, : len(row)] = np.frombuffer(upper.encode(encoding), codes.dtype)
        return cls(codes, lines, indent, pitch)

    @cached_property
    def counts(self) -> Counter[str]:
        totals = np.zeros(int(self.codes.max()) + 1, int)
        for row in self.codes:  # by rows, since bincount copies what it counts into wider numbers
            totals += np.bincount(row, minlength=len(totals))
        return Counter({chr(code): int(totals[code]) for code in np.flatnonzero(totals)})

    def mask(self, symbols: Iterable[str]) -> Mask:
        codes = [ord(symbol) for symbol in self.counts.keys() & set(symbols)]
        mask = np.zeros(self.codes.shape, bool)
        for code in codes:
            mask |= self.codes == code
        return mask

    def count(self, symbols: str) -> int:
        return sum(self.counts[symbol] for symbol in symbols)

    def part(self, rows: Ints | None = None, columns: Ints | None = None) -> Self:
        """Some of the rows and columns, to look for symbols in."""
        codes = self.codes if rows is None else self.codes[rows]
        return replace(self, codes=codes if columns is None else codes.take(columns, axis=1))

    def unwritten(self) -> Mask:
        """The squares after the end of their line."""
        columns = self.indent + self.pitch * np.arange(self.codes.shape[1])
        return np.array([len(line.text) for line in self.lines])[:, None] <= columns

    def within_border(self) -> Self:
        return replace(self, codes=self.codes[1:-1, 1:-1])

    def positions(self, symbol: str) -> list[Position]:
        return positions_in(self.mask(symbol)) if symbol else []

    def fault(self, position: Position, cause: str) -> BadInput:
        """`{}` in the cause stands for the character there."""
        line, column = self.lines[position[1]], self.indent + position[0] * self.pitch
        symbol = line.text[column : column + 1] or " "
        character = repr(symbol if symbol.isspace() else named(symbol))
        return BadInput(f"line {line.number}, column {column + 1}: {cause.replace('{}', character)}")

    def unknown(self, squares: Mask) -> BadInput:
        return self.fault(first(squares), f"unknown character {{}}; {ACCEPTED}")


def first(mask: Mask) -> Position:
    """The first true square in reading order."""
    y, x = divmod(int(mask.argmax()), mask.shape[1])
    return x, y
