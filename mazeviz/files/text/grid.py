"""A grid of symbols, one for each square."""

from collections import Counter
from dataclasses import replace

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.files.entrances import border
from mazeviz.files.text.extras import with_extras
from mazeviz.files.text.legend import legend_of
from mazeviz.files.text.markers import PACMAN, likely_markers, marked
from mazeviz.files.text.outline import round_outline, with_outline_gaps
from mazeviz.files.text.shapes import neighbours
from mazeviz.files.text.sheet import Sheet, first
from mazeviz.files.text.strokes import ARROWS

FEWEST_CHANGES = 8  # between wall and floor along the rows: fewer may fall in even columns by chance


def read_grid(sheet: Sheet, invert: bool, notes: list[str]) -> Maze:
    wall, floor = legend_of(sheet, invert, notes)
    walls = sheet.mask(wall)
    if (width := square_width(walls)) > 1:
        notes.append(f"took {width} characters for each square")
        sheet = narrowed(sheet, width, floor)
        walls = sheet.mask(wall)
    outside = round_outline(walls, sheet.mask(" ")) if floor == " " else blanks_outside(sheet, walls)
    if outside.any():
        notes.append("took the blanks outside its outline for wall")
    others = Counter({symbol: count for symbol, count in sheet.counts.items() if symbol not in wall + floor + " "})
    if others["*"] > 1 or (others["*"] and neighbours(sheet.mask("SG$!"))[sheet.mask("*")].any()):
        del others["*"]  # a route, as mazeviz draws it
    if not sheet.mask(others.keys() & set(ARROWS))[1:-1, 1:-1].any():
        others -= Counter({arrow: others[arrow] for arrow in ARROWS})  # they only point through the gaps
    is_pacman = "%" in wall + floor and "S" not in others and ("." in others or others.keys() <= set(PACMAN.symbols))
    markers = PACMAN if is_pacman else likely_markers(others, notes)
    extras = others.keys() - set(markers.symbols + "*")
    if extras and others[markers.start] > 1:
        raise sheet.unknown(sheet.mask(extras))
    maze = with_outline_gaps(marked(walls | outside, sheet, markers), outside)
    if markers.goal == "E" and others["E"] == 1 and not maze.start:
        entered = with_outline_gaps(replace(maze, start=maze.goals[0], goals=()), outside)
        if entered.goals:
            notes.append("took E for the entrance, and the gaps for exits")
            maze = entered
    if not (maze.start or maze.goals or outside.any()):
        check_shaped(sheet, walls)
    return with_extras(maze, sheet, extras, markers, notes) if extras else maze


def check_shaped(sheet: Sheet, walls: Mask) -> None:
    """Ragged strokes on a blank page may as well be paths, or a picture."""
    short_rows = sum(len(line.text) <= sheet.indent + (walls.shape[1] - 1) * sheet.pitch for line in sheet.lines)
    if 2 * short_rows > len(walls) and border(walls).mean() < 0.5:
        raise BadInput("it has no outer wall, no ends and rows of uneven length; mark its ends with S and G")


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


def blanks_outside(sheet: Sheet, walls: Mask) -> Mask:
    """Where floor has a symbol, blanks lie outside the outline, so no floor may touch them."""
    blanks = sheet.mask(" ") & ~walls
    if not blanks.any():
        return blanks
    touched = blanks & (neighbours(~walls & ~blanks) > 0)
    beyond_rows = np.logical_and.accumulate(blanks[:, ::-1], axis=1)[:, ::-1]
    x, y = first(touched)
    if touched.any() and not beyond_rows[y, x]:
        raise sheet.fault((x, y), "unknown character {}, since floor has a symbol here")
    short_rows = np.flatnonzero(blanks[:, -1])
    if touched.any() or len(short_rows) in (1, len(blanks) - 1):  # one odd row is a slip, not an outline
        y = y if touched.any() else short_rows[0]
        length, longest = np.count_nonzero(~beyond_rows[y]), blanks.shape[1]
        raise BadInput(f"line {sheet.lines[y].number} has {length} squares, but the longest row has {longest}")
    return blanks
