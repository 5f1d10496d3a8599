"""Picks the two kinds of symbol in a grid that are its wall and its floor, whichever way round."""

from collections import Counter

from mazeviz.engine.errors import BadInput
from mazeviz.files.plausibility import border, holds_border
from mazeviz.files.text.kinds import LONE, kinds_of
from mazeviz.files.text.sheet import ACCEPTED, Sheet
from mazeviz.files.text.symbols import BLANK, ENDS, SOLID, leaning

MOSTLY = 2 / 3  # of the squares are wall or floor
MANY_BLANKS = 0.1  # of the squares: so many are floor, even beside a longer drawn route
OPEN_GROUND = BLANK + "0"


def main_pair(sheet: Sheet) -> tuple[str, str]:
    """The one that leans more to wall is first. Either is empty if the grid has none."""
    kinds = kinds_of(sheet)
    outer = outer_kind(sheet, kinds)

    def is_evident(kind: str) -> bool:
        return kind == outer or kind[0] in SOLID or (kind[0] in BLANK and kinds[kind] > MANY_BLANKS * kinds.total())

    common = [kind for kind, count in kinds.most_common() if count > LONE]
    main = sorted(common, key=is_evident, reverse=True)[:2]
    if len(main) < 2:
        return sparse_pair(kinds, "".join(main), outer)
    if kinds[main[0]] + kinds[main[1]] < MOSTLY * kinds.total() and main[0][0] not in SOLID:
        raise BadInput(f"it has no two main symbols, so it may be a code for the walls of each room; {ACCEPTED}")
    wall, floor = sorted(main, key=leaning, reverse=True)
    return wall, floor


def outer_kind(sheet: Sheet, kinds: Counter[str]) -> str:
    """The one that runs round the border, if any does."""
    outermost = chr(Counter(border(sheet.codes).tolist()).most_common(1)[0][0])
    return next((kind for kind in kinds if outermost in kind and holds_border(sheet.mask(kind))), "")


def sparse_pair(kinds: Counter[str], common: str, outer: str) -> tuple[str, str]:
    """A small or nearly empty grid has one common kind at most. A rare one counts only if it is well known."""
    rare = sorted(kinds.keys() - {common}, key=lambda kind: (leaning(kind), kind))
    rare_wall = "".join(kind for kind in rare[-1:] if leaning(kind) > 0)
    rare_floor = "".join(kind for kind in rare[:1] if leaning(kind) < 0 or kind in "01")
    if common and (leaning(common) > 0 or (common == outer and common[0] not in OPEN_GROUND)):
        return common, rare_floor
    floor = common or rare_floor * (rare_floor != rare_wall)
    if rare_wall or (floor and floor[0] in OPEN_GROUND) or set(kinds) <= set(ENDS):
        return rare_wall, floor * (floor not in ENDS)
    raise BadInput(f"none of its symbols is a well-known wall or runs round its border; {ACCEPTED}")
