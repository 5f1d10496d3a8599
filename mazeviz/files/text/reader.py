"""Finds out what kind of text a maze is written in, and hands it to the reader of that kind."""

import webencodings

from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_SQUARES, Maze
from mazeviz.files.reading import Reading, ReadOptions
from mazeviz.files.text.cells import sheet_of
from mazeviz.files.text.drawing import is_drawing, read_drawing
from mazeviz.files.text.freehand import is_frame, is_freehand
from mazeviz.files.text.grid import read_grid
from mazeviz.files.text.keys import gives_positions, stated_wall
from mazeviz.files.text.lists import unlisted
from mazeviz.files.text.moving_ai import is_map, read_map
from mazeviz.files.text.several import first_maze
from mazeviz.files.text.sheet import ACCEPTED, TOO_LONG, Line
from mazeviz.files.text.titles import without_titles

MAX_LINES = 4 * MAX_SQUARES  # which leaves room for tall rooms, blank rows and titles
MAX_COLUMNS = 8 * MAX_SQUARES
UNUSED_POSITIONS = "its positions may be x,y or row,column, so they are not used: give --start and --goal"
LOOKALIKES = {
    "\r\n": "\n",
    "\r": "\n",
    "\N{NO-BREAK SPACE}": " ",
    "\N{IDEOGRAPHIC SPACE}": " ",
    "\N{VARIATION SELECTOR-16}": "",
    "\x1a": "",  # the end of a file, in DOS
}


def read_text(data: bytes, options: ReadOptions | None = None) -> Reading:
    invert = bool(options and options.invert)
    notes: list[str] = []  # each step adds to them where it had to judge what was meant
    text, _ = webencodings.decode(data, "utf-8")  # unless a byte-order mark says UTF-16
    for lookalike, plain in LOOKALIKES.items():
        if lookalike[0] in text:
            text = text.replace(lookalike, plain)
    lines = unlisted(text) or lines_of(text)
    if is_map(lines):
        return Reading(read_map(lines, invert))
    rows = without_titles(lines, notes)
    if not rows:
        raise BadInput(f"it holds no maze; {ACCEPTED}")
    rows = first_maze(rows, notes)
    for row in rows:
        if "\N{REPLACEMENT CHARACTER}" in row.text:
            raise BadInput(f"line {row.number} is not UTF-8 text; save a text maze as UTF-8")
    maze = drawn_maze(rows, invert, notes) if is_drawing(rows) else None
    maze = maze or read_grid(sheet_of(rows, notes), stated_wall(text), invert, notes)
    if gives_positions(text) and not (maze.start and maze.goals):
        notes.append(UNUSED_POSITIONS)
    return Reading(maze, tuple(notes))


def drawn_maze(rows: list[Line], invert: bool, notes: list[str]) -> Maze | None:
    """None if its lines part no rooms, but are the walls or the frame of a grid."""
    try:
        maze = read_drawing(rows, notes)
    except BadInput:
        if not (is_freehand(rows) or is_frame(rows)):
            raise
        notes.append("took each character for a square, since its lines mark out no even rooms")
        return None
    if invert:
        raise BadInput("it is drawn in lines, which can only be walls, so it cannot be inverted")
    return maze


def lines_of(text: str) -> list[Line]:
    if text.count("\n") > MAX_LINES:
        raise BadInput(TOO_LONG)
    lines = text.split("\n")
    if max(map(len, lines)) > MAX_COLUMNS:
        raise BadInput(TOO_LONG)
    return [Line(number, line) for number, line in enumerate(lines, 1)]
