"""A grid of symbols, one for each square."""

from collections import Counter
from dataclasses import replace

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.files.plausibility import border
from mazeviz.files.regions import main_share, neighbours
from mazeviz.files.text.blanks import blanks_outside
from mazeviz.files.text.extras import with_extras
from mazeviz.files.text.legend import legend_of
from mazeviz.files.text.markers import PACMAN, likely_markers, marked
from mazeviz.files.text.outline import with_outline_gaps
from mazeviz.files.text.sheet import Sheet
from mazeviz.files.text.strokes import ARROWS
from mazeviz.files.text.symbols import BLANK, ENDS, MARKS, SOLID

NEARLY_ALL = 0.9
FEW_WALLS = 20  # so few are an obstacle
FEWEST_CHANGES = 8  # between wall and floor along the rows: fewer may fall in even columns by chance


def read_grid(sheet: Sheet, stated_wall: str, invert: bool, notes: list[str]) -> Maze:
    wall, floor = legend_of(sheet, stated_wall, invert, notes)
    walls = sheet.mask(wall)
    if (width := square_width(walls)) > 1:
        notes.append(f"took {width} characters for each square")
        sheet = narrowed(sheet, width, floor)
        walls = sheet.mask(wall)
    outside = blanks_outside(sheet, walls, floor)
    if outside.any():
        notes.append("took the blanks outside its outline for wall")
    others = others_of(sheet, wall + floor + " ")
    plain = with_outline_gaps(Maze(walls | outside), outside)
    markers = PACMAN.among(others) if is_pacman(wall + floor, others) else likely_markers(sheet, others, plain, notes)
    extras = others.keys() - set(markers.symbols)
    if extras and others[markers.start] > 1:
        raise sheet.unknown(sheet.mask(extras))
    maze = with_outline_gaps(marked(plain.walls, sheet, markers), outside)
    if markers.goal == "E" and others["E"] == 1 and not maze.start:
        entered = with_outline_gaps(replace(maze, start=maze.goals[0], goals=()), outside)
        if entered.goals:
            notes.append("took E for the entrance, and the gaps for exits")
            maze = entered
    if not (maze.start or maze.goals or outside.any()):
        check_shaped(sheet, walls, floor)
    return with_extras(maze, sheet, extras, markers, notes) if extras else maze


def others_of(sheet: Sheet, ground: str) -> Counter[str]:
    """The symbols that may be markers, with their counts."""
    others = Counter({symbol: count for symbol, count in sheet.counts.items() if symbol not in ground})
    is_ours = others.keys() <= set(MARKS + ENDS + "*") and set(ground) <= set(SOLID + BLANK)
    if is_ours and (others["*"] > 1 or neighbours(sheet.mask(MARKS))[sheet.mask("*")].any()):
        del others["*"]  # a route, as mazeviz draws it
    if not sheet.mask(others.keys() & set(ARROWS))[1:-1, 1:-1].any():
        others -= Counter({arrow: others[arrow] for arrow in ARROWS})  # they only point through the gaps
    return others


def is_pacman(ground: str, others: Counter[str]) -> bool:
    if "S" in others:
        return False
    has_ghosts = others[PACMAN.start] == 1 and others[PACMAN.hazard] > 1
    return has_ghosts or ("%" in ground and ("." in others or others.keys() <= set(PACMAN.symbols)))


def check_shaped(sheet: Sheet, walls: Mask, floor: str) -> None:
    """Strokes on a blank page may as well be paths, or a picture."""
    if not floor.startswith(" ") or border(walls).mean() >= 0.5:
        return
    if sheet.unwritten()[:, -1].mean() > 0.5:
        raise BadInput("it has no outer wall, no ends and rows of uneven length; mark its ends with S and G")
    if may_be_tunnels(walls):
        raise BadInput(
            "its walls are all one piece and enclose nothing, so they may be paths; mark its ends with S and G"
        )


def may_be_tunnels(walls: Mask) -> bool:
    return bool(np.count_nonzero(walls) > FEW_WALLS and border(walls).mean() < 0.5 and main_share(walls) > NEARLY_ALL)


def square_width(walls: Mask) -> int:
    """Characters are tall, so some write each square two or three times across, but only once down."""
    across, down = walls[:, 1:] != walls[:, :-1], walls[1:] != walls[:-1]
    width = int(np.gcd.reduce(np.flatnonzero(across.any(axis=0)) + 1, initial=walls.shape[1]))
    height = np.gcd.reduce(np.flatnonzero(down.any(axis=1)) + 1)
    return width if width <= 3 and height == 1 and np.count_nonzero(across) >= FEWEST_CHANGES else 1


def narrowed(sheet: Sheet, width: int, floor: str) -> Sheet:
    """One character for each square: its marker, if it has one."""
    codes, is_marked = sheet.codes[:, ::width], ~sheet.mask(floor + " ")
    for offset in range(1, width):
        codes = np.where(is_marked[:, offset::width], sheet.codes[:, offset::width], codes)
    return replace(sheet, codes=codes, pitch=sheet.pitch * width)
