"""A maze drawn in lines. Its posts stand on a lattice, and w×h rooms make (2w + 1)×(2h + 1) squares."""

import re
from collections import Counter

import numpy as np

from mazeviz.engine.arrays import Mask, Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze, check_size
from mazeviz.files.plausibility import border
from mazeviz.files.text.kinds import LONE
from mazeviz.files.text.labels import without_words
from mazeviz.files.text.lattice import Lattice, lattice_of, spacing
from mazeviz.files.text.margins import is_double_spaced
from mazeviz.files.text.markers import known_markers, likely_markers, marked
from mazeviz.files.text.outline import beyond_outline, check_closed, with_outline_gaps
from mazeviz.files.text.sheet import MAX_CHARACTERS, TOO_LONG, Line, Sheet, first, sample
from mazeviz.files.text.strokes import ARROWS, BARS, DASHES, JOINTS
from mazeviz.files.text.walls import walls_of

STROKES = DASHES + BARS + JOINTS + "_"
TRAIL = " *.·•OX@~" + ARROWS  # what a drawn route may leave in a doorway
LEVEL = re.compile(f"[{re.escape(DASHES + JOINTS)}_]")
MAX_LETTERS = 6  # more kinds of letter than this are labels of rooms, not markers


def is_drawing(rows: list[Line]) -> bool:
    counts = Counter("".join(sample(rows)).replace(" ", ""))
    across, upright = (sum(counts[stroke] for stroke in strokes) for strokes in (DASHES + "_", BARS + JOINTS))
    return bool(across or counts.keys() & set(JOINTS)) and upright > 1 and 4 * (across + upright) > counts.total()


def read_drawing(rows: list[Line], notes: list[str]) -> Maze:
    rows = [Line(number, without_words(text.expandtabs())) for number, text in without_stray_blanks(rows)]
    if len(rows) * max(len(row.text) for row in rows) > MAX_CHARACTERS:
        raise BadInput(TOO_LONG)
    sheet = Sheet.of(rows)
    lattice = lattice_of(sheet)
    check_size(*lattice.size)
    walls = walls_of(sheet, lattice)
    beyond = beyond_outline(walls, sheet.part(lattice.rows, lattice.columns).mask(" "))
    walls |= beyond
    check_closed(walls)

    marks = marks_of(sheet, lattice)
    has_gaps = not border(walls).all() or beyond.any()  # which show the ends better than any guess
    markers = known_markers(marks, pairs=()) if has_gaps else likely_markers(sheet, marks, Maze(walls), notes)
    unknown = sheet.mask(sheet.counts.keys() - set(STROKES + TRAIL + markers.symbols + lattice.post))
    if unknown.any():
        check_doorways(sheet, unknown, lattice.doorways(unknown.shape))

    def square_at(position: Position) -> Position:
        x, y = lattice.square_at(position)
        if walls[y, x]:
            raise sheet.fault(position, "the marker {} is neither in a room nor at a gap")
        return x, y

    maze = marked(walls, sheet, markers, square_at)
    return with_outline_gaps(maze, beyond)


def check_doorways(sheet: Sheet, unknown: Mask, doorways: Mask) -> None:
    """A letter in a doorway is no wall if it is rare, or also lies in rooms."""
    in_rooms = set(map(chr, np.unique(sheet.codes[unknown & ~doorways])))
    things = [
        symbol for symbol, count in sheet.counts.items() if symbol.isalpha() and (count <= LONE or symbol in in_rooms)
    ]
    if (blocked := unknown & doorways & ~sheet.mask(things)).any():
        raise sheet.fault(first(blocked), "{} is where a wall may stand, but is neither a line nor a gap")


def without_stray_blanks(rows: list[Line]) -> list[Line]:
    """A row of rooms with no wall in it is blank too, so blank lines stay if the walls are more even with them."""
    filled = [row for row in rows if not row.blank]
    if len(filled) == len(rows) or is_double_spaced(rows):
        return filled
    return max(filled, rows, key=lambda rows: spacing(np.flatnonzero([bool(LEVEL.search(row.text)) for row in rows])))


def marks_of(sheet: Sheet, lattice: Lattice) -> Counter[str]:
    """The symbols that may be markers."""
    marks = {symbol: n for symbol, n in sheet.counts.items() if symbol not in STROKES + ARROWS + lattice.post + " "}
    is_labelled = sum(map(str.isalpha, marks)) > MAX_LETTERS
    return Counter({symbol: n for symbol, n in marks.items() if not (is_labelled and symbol.isalnum())})
