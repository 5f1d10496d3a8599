"""A maze drawn in lines. Its posts stand on a lattice, and w×h rooms make (2w + 1)×(2h + 1) squares."""

from collections import Counter

import numpy as np

from mazeviz.engine.arrays import Mask, Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze, check_size
from mazeviz.files.text.lattice import Lattice, lattice_of
from mazeviz.files.text.markers import marked, markers_among
from mazeviz.files.text.shapes import holds_border
from mazeviz.files.text.sheet import Line, Sheet, first, sample
from mazeviz.files.text.strokes import BARS, DASHES, DOWN, JOINTS, LEFT, RIGHT, UP

STROKES = DASHES + BARS + JOINTS + "_"
TRAIL = " *.·•OX@:^V<>←↑→↓~"  # what a drawn route may leave in a doorway
MOST_LETTERS = 6  # more kinds of letter than this are labels of rooms, not markers


def is_drawing(rows: list[Line]) -> bool:
    counts = Counter("".join(sample(rows)).replace(" ", ""))
    across, upright = (sum(counts[stroke] for stroke in strokes) for strokes in (DASHES + "_", BARS + JOINTS))
    return bool(across or counts.keys() & set(JOINTS)) and upright > 1 and 4 * (across + upright) > counts.total()


def read_drawing(rows: list[Line], notes: list[str]) -> Maze:
    sheet = Sheet.of(without_blanks(rows))
    lattice = lattice_of(sheet)
    check_size(*lattice.size)
    walls = np.ones(lattice.size[::-1], bool)
    walls[1::2, 1::2] = False
    walls[::2, 1::2] = level_walls(sheet, lattice)
    walls[1::2, ::2] = upright_walls(sheet, lattice)
    if not holds_border(walls) and min(walls.shape) > 5:
        raise BadInput("its outer wall is not drawn all round; a drawing needs a rectangle, with a gap or two at most")
    if walls[2:-1:2, 1::2].all() and walls[1::2, 2:-1:2].all():
        raise BadInput("its lines leave no way from any room to another, so it is a table or a frame, not a maze")

    markers = markers_among(marks_of(sheet, lattice), notes)
    doorways = lattice.doorways(sheet.codes.shape)
    unknown = sheet.counts.keys() - set(STROKES + TRAIL + markers.symbols + lattice.post)
    if (blocked := sheet.mask(unknown) & doorways).any():
        raise sheet.fault(first(blocked), "{} is where a wall may stand, but is neither a line nor a gap")

    def square_at(position: Position) -> Position:
        x, y = lattice.square_at(position)
        if walls[y, x]:
            raise sheet.fault(position, "the marker {} is neither in a room nor at a gap")
        return x, y

    return marked(walls, sheet, markers, square_at)


def without_blanks(rows: list[Line]) -> list[Line]:
    """A blank line stays only as a row of rooms with no wall in it, between two rows of posts."""

    def has_dashes(row: Line) -> bool:
        return any(dash in row.text for dash in DASHES + "+")

    filled = [Line(row.number, row.text.expandtabs()) for row in rows if not row.blank]
    kept, has_room_rows = filled[:1], not all(map(has_dashes, filled))
    for row in filled[1:]:
        if has_room_rows and row.number == kept[-1].number + 2 and has_dashes(row) and has_dashes(kept[-1]):
            kept.append(Line(row.number - 1, ""))
        kept.append(row)
    return kept


def level_walls(sheet: Sheet, lattice: Lattice) -> Mask:
    """Whether a wall runs from each post to the next on its right."""
    rows, columns = lattice.rows, lattice.columns
    lines = sheet.part(rows)
    if columns.step == 1:
        return (lines.mask(RIGHT)[:, :-1] & lines.mask(LEFT)[:, 1:])[:, columns.start : columns[-1]]
    dashes, blanks = lines.mask("_" if lattice.low else DASHES), lines.mask(" ")
    between = [slice(columns.start + offset, columns[-1], columns.step) for offset in range(1, columns.step)]
    walls: Mask = np.logical_or.reduce([dashes[:, each] for each in between])
    # A line may stop short of its posts, as in + - +, but a hole in its middle or at one end leaves it in doubt.
    holes = [blanks[:, each] for each in between]
    broken = walls & np.logical_or.reduce([hole != mirrored for hole, mirrored in zip(holes, holes[::-1], strict=True)])
    broken |= walls & holes[len(holes) // 2]
    if broken.any():
        x, y = first(broken)
        raise sheet.fault((columns[x] + 1, rows[y]), "a wall is only half drawn; it must reach from post to post")
    return walls


def upright_walls(sheet: Sheet, lattice: Lattice) -> Mask:
    """Whether a wall runs from each post to the next below it."""
    rows, columns = lattice.rows, lattice.columns
    lines = sheet.part(columns=columns)
    if rows.step == 1 and not lattice.low:
        return (lines.mask(DOWN)[:-1] & lines.mask(UP)[1:])[rows.start : rows[-1]]
    bars = lines.mask(BARS)
    offsets = range(1, rows.step + lattice.low)
    between = [bars[rows.start + offset : rows[-1] + 1 : rows.step] for offset in offsets]
    walls: Mask = np.logical_or.reduce(between)
    if (broken := walls & ~np.logical_and.reduce(between)).any():
        x, y = first(broken)
        raise sheet.fault((columns[x], rows[y] + 1), "a wall is only half drawn; it must reach from post to post")
    return walls


def marks_of(sheet: Sheet, lattice: Lattice) -> Counter[str]:
    """The symbols that may be markers: those that are no part of a word, a route or the lines."""
    marks = Counter({symbol: n for symbol, n in sheet.counts.items() if symbol not in STROKES + lattice.post + " "})
    letters = [symbol for symbol in marks if symbol.isalpha()]
    if letters:
        lettered = sheet.mask(set(letters) - set("OXV"))
        paired = lettered[:, 1:] & lettered[:, :-1] & (sheet.codes[:, 1:] != sheet.codes[:, :-1])
        in_words = {chr(code) for code in np.unique([sheet.codes[:, 1:][paired], sheet.codes[:, :-1][paired]])}
        for letter in letters if len(letters) > MOST_LETTERS else in_words if len(in_words) > 2 else ():
            del marks[letter]
    for arrow in "^V<>←↑→↓":
        del marks[arrow]
    return marks
