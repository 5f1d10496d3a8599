"""Works out which symbol of a grid is wall and which is floor, from the well-known ones and from the border."""

from collections import Counter
from string import digits

from mazeviz.engine.errors import BadInput
from mazeviz.files.entrances import border
from mazeviz.files.text.judging import (
    is_enclosing,
    is_ground,
    is_in_the_way,
    is_surely_enclosing,
    leads_across,
    may_be_enclosing,
    may_be_paths,
)
from mazeviz.files.text.shapes import holds_border, is_route
from mazeviz.files.text.sheet import ACCEPTED, Sheet, first

SOLID = "#█▓▒■▇▉⬛🧱"  # always wall, and all alike
SURE_WALLS = SOLID + "%"
LIKELY_WALLS = "%1X*W"
SURE_FLOORS = " .·"
LIKELY_FLOORS = "0O_-░□⬜"
MARKS = "SG$!*"  # what mazeviz itself writes on floor
LONE = 2  # a symbol that is no commoner may be a marker


def legend_of(sheet: Sheet, invert: bool, notes: list[str]) -> tuple[str, str]:
    """The symbols of wall and of floor. Either is empty if the grid has none."""
    wall = wall_of(sheet)
    floor = floor_of(sheet, wall)
    if not invert and is_weighted(sheet, wall):
        notes.append("took the digits for floor, so that every move costs the same")
        return wall, digits + "."
    if floor == "X" and wall and wall[0] not in SURE_WALLS:
        wall, floor = floor, wall  # X is the likelier wall, until the border shows otherwise
    if wall.isalpha() and all(any(case in line.text for line in sheet.lines) for case in (wall, wall.lower())):
        raise BadInput(f"it has both {wall} and {wall.lower()}, which may or may not both be wall; write wall as #")
    sure = not wall or wall[0] in SURE_WALLS
    if wall and floor and not (sure and floor in SURE_FLOORS + "*"):
        verdict = judged(sheet, wall, floor)
        if not verdict and not invert:
            remedy = f"write wall as # and floor as space, or use --invert if it is {named(floor)}"
            raise BadInput(f"its border does not show whether {wall} or {named(floor)} is wall; {remedy}")
        if verdict == floor:
            wall, floor = floor, wall
    if invert:
        wall, floor = floor, wall
    if not sure and not invert:
        notes.append(f"took {named(wall)} for wall and {named(floor)} for floor; --invert swaps them")
    return wall, floor


def named(symbol: str) -> str:
    return symbol.strip() or "space"


def is_weighted(sheet: Sheet, wall: str) -> bool:
    """Whether digits give the cost of each square, between walls and ends that are beyond doubt."""
    costs = [digit for digit in digits if sheet.counts[digit] > LONE]
    return wall == "#" and len(costs) > 1 and "S" in sheet.counts and " " not in sheet.counts


def wall_of(sheet: Sheet) -> str:
    counts = sheet.counts
    solid = "".join(symbol for symbol in SOLID if symbol in counts)
    solids = sheet.count(solid)
    if counts["%"] > solids:
        return "%"
    if solids > LONE:
        return solid
    likely = [symbol for symbol in LIKELY_WALLS if symbol in counts and not (symbol == "*" and is_starred_route(sheet))]
    outermost = chr(Counter(border(sheet.codes).tolist()).most_common(1)[0][0])
    encloses = outermost not in SURE_FLOORS + MARKS or outermost in likely
    encloses = encloses and holds_border(sheet.mask(outermost))
    if encloses and outermost not in LIKELY_FLOORS:
        return outermost
    if solid:
        return solid
    if encloses and sheet.count(SURE_FLOORS) > sheet.count("".join(likely)):
        return outermost
    common = [symbol for symbol, count in counts.items() if count > LONE and symbol not in "SG$!"]
    if len(common) == 2:
        floor, wall = sorted(common, key=lambda symbol: (symbol not in SURE_FLOORS, symbol not in LIKELY_FLOORS))
        if floor in SURE_FLOORS + LIKELY_FLOORS and wall not in SURE_FLOORS + "*":
            return wall  # nothing else is left for it
    if likely:
        return next((symbol for symbol in likely if counts[symbol] > LONE), max(likely, key=sheet.count))
    if counts.keys() <= set(SURE_FLOORS + MARKS + "ABEF"):
        return ""
    raise BadInput(f"none of its symbols is a well-known wall or runs round its border; {ACCEPTED}")


def is_starred_route(sheet: Sheet) -> bool:
    """Whether the stars are a route that mazeviz drew across open ground."""
    stars = sheet.mask("*")
    if not sheet.counts.keys() <= set(MARKS + ".#") or (min(stars.shape) > 2 and border(stars).all()):
        return False
    ends = [first(sheet.mask("S"))] if "S" in sheet.counts else [first(stars)]
    if "G" not in sheet.counts:
        ends.append((stars.shape[1] - 1, stars.shape[0] - 1))
    return "#" in sheet.counts or is_route(stars, sheet.mask("SG$!"), ends)


def floor_of(sheet: Sheet, wall: str) -> str:
    if wall == "%" and "S" not in sheet.counts and not sheet.count("0_-"):
        return " "  # Pacman's dots are food, however many
    others = {symbol: count for symbol, count in sheet.counts.most_common() if symbol not in wall + MARKS}
    sure = [symbol for symbol in others if symbol in SURE_FLOORS]
    if sure[1:] and not any(" " in line.text.strip()[:: sheet.pitch] for line in sheet.lines):
        sure.remove(" " if " " in sure else sure[1])  # blanks that are only at the ends of rows are no floor
    common = [symbol for symbol, count in others.items() if count > LONE or symbol in LIKELY_FLOORS + "1"]
    if sure and (not common or common[0] not in LIKELY_FLOORS + "1" or others[common[0]] < others[sure[0]]):
        return sure[0]
    return common[0] if common else "*" * ("*" in sheet.counts and wall != "*")


def judged(sheet: Sheet, usual: str, other: str) -> str | None:
    """Which of the two is wall, or None if that is in doubt. The unusual one needs the better evidence."""
    as_usual, as_other, sure = sheet.mask(usual), sheet.mask(other), usual[0] in SURE_WALLS
    if other in SURE_FLOORS:
        return None if may_be_paths(as_usual, as_other) else usual
    if is_ground(as_other, as_usual):
        return usual
    if usual + other == "10" and leads_across(as_usual, as_other):  # many write 1 for floor
        return other
    if is_enclosing(as_usual):
        return usual
    is_plain = usual in "XW" and other in LIKELY_FLOORS
    if not sure and may_be_enclosing(as_other):
        return other if is_surely_enclosing(as_other) else usual if is_plain else None
    is_known = sure or usual in LIKELY_WALLS
    return usual if is_plain or (is_known and is_in_the_way(as_usual, as_other, sure=sure)) else None
