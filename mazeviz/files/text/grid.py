"""A grid of symbols, one for each square."""

from collections import Counter

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.files.entrances import with_entrances
from mazeviz.files.text.legend import legend_of
from mazeviz.files.text.markers import PACMAN, likely_markers, marked
from mazeviz.files.text.shapes import holds_border, is_route, neighbours
from mazeviz.files.text.sheet import ACCEPTED, Sheet, first
from mazeviz.files.text.strokes import ARROWS


def read_grid(sheet: Sheet, invert: bool, notes: list[str]) -> Maze:
    wall, floor = legend_of(sheet, invert, notes)
    walls = sheet.mask(wall)
    check_single(sheet, walls)
    others = Counter({symbol: count for symbol, count in sheet.counts.items() if symbol not in wall + floor})
    if others.pop(" ", 0):
        walls |= outside(sheet, walls)
    if others["*"] > 1 or (others["*"] and neighbours(sheet.mask("SG$!"))[sheet.mask("*")].any()):
        del others["*"]  # a route, as mazeviz draws it
    if not sheet.mask(others.keys() & set(ARROWS))[1:-1, 1:-1].any():
        others -= Counter({arrow: others[arrow] for arrow in ARROWS})  # they only point through the gaps
    is_pacman = "%" in wall + floor and "S" not in others
    markers = PACMAN if is_pacman else likely_markers(others, notes)
    unknown = others.keys() - set(markers.symbols + "*")
    drawn = sheet.mask(unknown)
    unreadable = sheet.fault(first(drawn), f"unknown character {{}}; {ACCEPTED}")
    if unknown and others[markers.start] > 1:
        raise unreadable
    maze = with_entrances(marked(walls, sheet, markers))
    if unknown:
        ends = (maze.start or maze.default_start, *(maze.goals or [maze.default_goal]))
        if not is_route(drawn, sheet.mask(markers.symbols), ends):
            raise unreadable
        notes.append(f"took {' '.join(sorted(unknown)[:8])} for a route drawn on the floor")
    return maze


def outside(sheet: Sheet, walls: Mask) -> Mask:
    """Where floor has a symbol, blanks lie outside the outline, so no floor may touch them."""
    blanks = sheet.mask(" ")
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


def check_single(sheet: Sheet, walls: Mask) -> None:
    """A blank line between two outer walls parts two mazes."""
    steps = np.diff([line.number for line in sheet.lines])
    solid = walls.mean(axis=1) >= min(walls[0].mean(), walls[-1].mean())
    for y in np.flatnonzero(steps > steps.min(initial=steps.sum())).tolist():
        if (
            1 < y < len(walls) - 3
            and holds_border(walls[: y + 1])
            and holds_border(walls[y + 1 :])
            and solid[y : y + 2].all()
        ):
            raise BadInput(f"a second maze starts at line {sheet.lines[y + 1].number}; a file holds one")
