"""Sorts the symbols of a grid into kinds that mean the same, such as all the solid blocks."""

from collections import Counter

import numpy as np

from mazeviz.files.plausibility import border, holds_border
from mazeviz.files.text.routes import is_route
from mazeviz.files.text.sheet import Sheet, first
from mazeviz.files.text.strokes import BARS, DASHES
from mazeviz.files.text.symbols import BLANK, ENDS, LINES, MARKS, SOLID

LONE = 2  # a symbol that is no commoner may be a marker


def kinds_of(sheet: Sheet) -> Counter[str]:
    """How many squares each kind has. A kind is its symbols, the commonest first."""
    counts = ground_symbols(sheet)
    kinds: Counter[str] = Counter()
    for family in [*families_of(sheet, counts), *counts]:
        if members := [symbol for symbol, _ in counts.most_common() if symbol in family]:
            kinds["".join(members)] = sum(map(counts.pop, members))
    return kinds


def ground_symbols(sheet: Sheet) -> Counter[str]:
    """Those that may be wall or floor."""
    counts = Counter({symbol: count for symbol, count in sheet.counts.items() if symbol not in MARKS})
    if counts and not sheet.count(SOLID + "."):  # mazeviz writes no such grid, so its marks may be walls
        counts += Counter({mark: sheet.counts[mark] for mark in MARKS if holds_border(sheet.mask(mark))})
    if "*" in counts and is_starred_route(sheet):
        del counts["*"]
    if "%" in counts and "S" not in sheet.counts and " " in counts:
        del counts["."]  # Pacman's dots are food, however many
    if sum(count > LONE for count in counts.values()) > 2 and not has_inner_blanks(sheet):
        del counts[" "]  # blanks that are only at the ends of rows lie outside
    return counts


def families_of(sheet: Sheet, counts: Counter[str]) -> list[str]:
    """The sets of symbols that mean the same in this grid."""
    solids = "".join(symbol for symbol in SOLID if counts[symbol] > LONE) or SOLID.replace("%", "")
    has_lines = sheet.count(BARS) > LONE and sheet.count(DASHES + SOLID) > LONE
    if has_lines and np.count_nonzero(border(sheet.mask(LINES))) > LONE:
        solids += LINES
    dots_may_be_walls = counts.keys() <= set(BLANK + ENDS)
    return [solids] if dots_may_be_walls else [solids, BLANK]


def has_inner_blanks(sheet: Sheet) -> bool:
    return " " in sheet.counts and any(" " in line.text.strip()[:: sheet.pitch] for line in sheet.lines)


def is_starred_route(sheet: Sheet) -> bool:
    """Whether the stars are a route that mazeviz drew across open ground."""
    stars = sheet.mask("*")
    if not sheet.counts.keys() <= set(MARKS + "*.#") or (min(stars.shape) > 2 and border(stars).all()):
        return False
    ends = [first(sheet.mask("S"))] if "S" in sheet.counts else [first(stars)]
    if "G" not in sheet.counts:
        ends.append((stars.shape[1] - 1, stars.shape[0] - 1))
    return "#" in sheet.counts or is_route(stars, sheet.mask(MARKS), ends)
