"""Works out which symbol of a grid is wall and which is floor, from the well-known ones and from the border."""

from collections import Counter

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.engine.errors import BadInput
from mazeviz.files.entrances import border, border_gaps
from mazeviz.files.text.shapes import holds_border, is_route, joins, largest_piece
from mazeviz.files.text.sheet import ACCEPTED, Sheet, first

SOLID = "#█▓▒■▇▉⬛🧱"  # always wall, and all alike
LIKELY_WALLS = "%1X*W"
SURE_FLOORS = " .·"
LIKELY_FLOORS = "0O_-░□⬜"
MARKS = "SG$!*"  # what mazeviz itself writes on floor
LONE = 2  # a symbol that is no commoner may be a marker


def legend_of(sheet: Sheet, invert: bool, notes: list[str]) -> tuple[str, str]:
    """The symbols of wall and of floor. Either is empty if the grid has none."""
    wall = wall_of(sheet)
    floor = floor_of(sheet, wall)
    if wall.isalpha() and all(any(case in line.text for line in sheet.lines) for case in (wall, wall.lower())):
        raise BadInput(f"it has both {wall} and {wall.lower()}, which may or may not both be wall; write wall as #")
    sure = not wall or wall[0] in SOLID + "%"
    if wall and floor not in SURE_FLOORS + "*":
        verdict = judged(sheet, wall, floor)
        if sure and verdict != wall:
            verdict = None
        if not verdict and not invert:
            remedy = f"write wall as # and floor as space, or use --invert if it is {floor}"
            raise BadInput(f"its border does not show whether {wall} or {floor} is wall; {remedy}")
        if verdict == floor:
            wall, floor = floor, wall
    if invert:
        wall, floor = floor, wall
    if not sure and not invert:
        notes.append(f"took {wall} for wall and {floor.strip() or 'space'} for floor; --invert swaps them")
    return wall, floor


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
    if likely:
        return max(likely, key=sheet.count)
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
    if wall == "%" and "S" not in sheet.counts:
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
    """Which of two symbols, such as 1 and 0, is wall. The unusual one needs the better evidence."""
    as_usual, as_other = sheet.mask(usual), sheet.mask(other)
    if holds_border(as_usual) and (border(as_usual).all() or has_passages(as_usual) or has_lattice(as_usual)):
        return usual
    if holds_border(as_other) and has_passages(as_other):
        whole = largest_piece(~as_other) >= 0.9 * np.count_nonzero(~as_other)
        in_margin = len(border_gaps(as_usual[1:-1, 1:-1])) == 2  # it may be a maze of the usual kind, with a margin
        return other if whole or (has_lattice(as_other) and not in_margin) else None
    if usual[0] not in SOLID + LIKELY_WALLS:
        return None

    # On open ground, floor is what leads from end to end.
    marks, (height, width) = ~as_usual & ~as_other, as_usual.shape
    start, goal = (0, 0), (width - 1, height - 1)
    if np.count_nonzero(marks) == 2:
        start, goal = ((x, y) for y, x in np.argwhere(marks).tolist())
    if joins(~as_usual, start, goal):
        return usual
    if joins(~as_other, start, goal):
        return None
    return usual if usual[0] in SOLID or largest_piece(as_other) > 2 * largest_piece(as_usual) else None


def has_passages(walls: Mask) -> bool:
    """Whether one piece of floor takes up a good part of the inside."""
    return min(walls.shape) > 4 and 4 * largest_piece(~walls) >= walls[1:-1, 1:-1].size


def has_lattice(walls: Mask) -> bool:
    """Whether posts and rooms alternate, as they do in most mazes."""
    return min(walls.shape) > 5 and bool(walls[::2, ::2].all() and not walls[1::2, 1::2].any())
