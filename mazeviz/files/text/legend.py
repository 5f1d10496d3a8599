"""Works out which symbols of a grid are wall and which are floor, from the well-known ones and from their shape."""

from collections import Counter
from string import digits

from mazeviz.engine.errors import BadInput
from mazeviz.files.plausibility import border, holds_border
from mazeviz.files.text.kinds import LONE, kinds_of
from mazeviz.files.text.pairing import main_pair
from mazeviz.files.text.sheet import Sheet
from mazeviz.files.text.symbols import BLANK, SOLID, named
from mazeviz.files.text.weighing import lead_of

MIN_LEAD = 1.5  # in merit and leaning together


def legend_of(sheet: Sheet, stated_wall: str, invert: bool, notes: list[str]) -> tuple[str, str]:
    """The symbols of wall and of floor. Either is empty if the grid has none. A key in the file settles it."""
    if not invert and is_weighted(sheet):
        notes.append("took the digits for floor, so that every move costs the same")
        return "#", digits + "."
    frame = frame_of(sheet)
    inside = sheet.within_border() if frame else sheet
    wall, floor = main_pair(inside)
    check_case(sheet, wall)
    is_plain = not wall or (wall[0] in SOLID and floor[:1] in BLANK)
    if wall and floor:
        stated = {wall: MIN_LEAD, floor: -MIN_LEAD}
        lead = stated.get(stated_wall) or lead_of(inside, wall, floor)
        if abs(lead) < MIN_LEAD and not invert:
            remedy = f"write '{named(wall)} = wall' above it, or use --invert if {named(floor)} is"
            raise BadInput(f"it does not show whether {named(wall)} or {named(floor)} is wall; {remedy}")
        if lead <= -MIN_LEAD:
            wall, floor = floor, wall
    if invert:
        wall, floor = floor, wall
    elif floor and not is_plain:
        notes.append(f"took {named(wall)} for wall and {named(floor)} for floor; --invert swaps them")
    return wall + frame, floor


def is_weighted(sheet: Sheet) -> bool:
    """Whether digits give the cost of each square, between walls and ends that are beyond doubt."""
    costs = [digit for digit in digits if sheet.counts[digit] > LONE]
    return sheet.counts["#"] > LONE and len(costs) > 1 and "S" in sheet.counts and " " not in sheet.counts


def frame_of(sheet: Sheet) -> str:
    """The symbols that run round the border and nowhere else, if the inside has a wall and a floor of its own."""
    if min(sheet.codes.shape) < 4:
        return ""
    ring = Counter(map(chr, border(sheet.codes).tolist()))
    only_there = (kind for kind, count in kinds_of(sheet).items() if LONE < count == sum(ring[each] for each in kind))
    frame = "".join(only_there)
    if not frame or frame[0] in SOLID + BLANK or not holds_border(sheet.mask(frame)):
        return ""
    return frame if sum(count > LONE for count in kinds_of(sheet.within_border()).values()) > 1 else ""


def check_case(sheet: Sheet, wall: str) -> None:
    if wall.isalpha() and all(any(case in line.text for line in sheet.lines) for case in (wall, wall.lower())):
        raise BadInput(f"it has both {wall} and {wall.lower()}, which may or may not both be wall; write wall as #")
