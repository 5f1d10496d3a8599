"""Formats that say what they mean: wall codes, pyamaze's CSV, Moving AI's maps and our export of a shape."""

import re
from dataclasses import replace
from itertools import permutations

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_SQUARES, Maze, check_size
from mazeviz.files.reading import first_squares
from mazeviz.files.text.grid import Grid, spacing
from mazeviz.files.text.legend import RARE, Legend
from mazeviz.files.text.remarks import ACCEPTED, Remarks
from mazeviz.files.text.rows import TOO_LONG, Line, MazeRows
from mazeviz.files.text.symbols import SPACE_IS_OUTSIDE

WALL_CODES = {f"{code:{base}}": code for code in range(16) for base in "dxX"}
MIN_AGREEING = 0.95  # the share of inner walls on which the rooms of a damaged table still agree
CORNER = 32  # rooms a side, which are enough to tell the order of the bits

PYAMAZE_HEADER = re.compile(r'(?i)\bcell[ ,;\t"]+E[ ,;\t"]+W[ ,;\t"]+N[ ,;\t"]+S\b')
PYAMAZE_ROW = re.compile(r"\(([1-9]\d{0,3}), ?([1-9]\d{0,3})\)" + r'[ ,;\t"]+([01])' * 4)

MOVING_AI_HEADER = re.compile(r"(?i)\btype +\w+\s+(height|width) +(\d{1,9})\s+(?!\1)(height|width) +(\d{1,9})\s+map\b")
MOVING_AI: Legend = {
    **dict.fromkeys(".GSgs", "floor"),  # ground, ground and swamp
    **dict.fromkeys("@OTWotw", "wall"),  # out of bounds twice, trees, and water, which cannot be entered from ground
}
SHAPE_ROW = re.compile(r"(?i)[ #.*$!SG0-9]+")
SHAPE: Legend = {" ": "wall", "#": "wall", ".": "floor"}
HEAD = 2000  # characters in which a header must be, which leaves room for a title


def walls_between(north: Mask, east: Mask, south: Mask, west: Mask) -> tuple[Mask, Mask]:
    """The walls of rooms whose closed sides are given, and the walls about which two neighbours disagree."""
    walls = np.ones((2 * len(north) + 1, 2 * len(north.T) + 1), bool)
    walls[1::2, 1::2] = north & east & south & west
    walls[:-1:2, 1::2], walls[-1, 1::2], walls[1::2, :-1:2], walls[1::2, -1] = north, south[-1], west, east[:, -1]
    disputed = np.zeros_like(walls)
    disputed[2:-1:2, 1::2], disputed[1::2, 2:-1:2] = south[:-1] != north[1:], east[:, :-1] != west[:, 1:]
    return walls | disputed, disputed


def maze_of_rooms(sides: list[Mask], remarks: Remarks) -> Maze:
    check_size(2 * len(sides[0]) + 1, 2 * len(sides[0].T) + 1)
    walls, disputed = walls_between(*sides)
    if disputed.any():
        remarks.ask("some rooms disagree about the wall between them", squares=first_squares(disputed))
    return Maze(walls)


def read_wall_codes(grid: Grid, remarks: Remarks) -> Maze | None:
    """A number from 0 to 15 for each room, with a bit for each side, in whichever order makes neighbours agree."""
    if len(grid.counts) < 4 or min(grid.codes.shape) < 2 or not grid.counts.keys() <= WALL_CODES.keys():
        return None
    codes = np.array([WALL_CODES.get(symbol, 0) for symbol in grid.symbols], np.uint8)[grid.codes]
    corner = codes[:CORNER, :CORNER]

    def disputes(bits: tuple[int, ...]) -> int:
        return int(np.count_nonzero(walls_between(*(corner & bit > 0 for bit in bits))[1]))

    bits = min(permutations((1, 2, 4, 8)), key=disputes)
    sides = [codes & bit > 0 for bit in bits]
    outer = np.concatenate([sides[0][0], sides[1][:, -1], sides[2][-1], sides[3][:, 0]]).mean()
    is_enclosed = abs(outer - 0.5) > 0.25 and all(side.any() and not side.all() for side in sides)
    if is_enclosed and disputes(bits) <= (1 - MIN_AGREEING) * 2 * corner.size:
        return maze_of_rooms(sides if outer > 0.5 else [~side for side in sides], remarks)  # a bit may mean a door
    has_main_pair = sum(count for _, count in grid.counts.most_common(2)) > grid.codes.size / 2
    if not has_main_pair and {symbol.isalpha() for symbol in grid.counts if grid.counts[symbol] > RARE} == {
        True,
        False,
    }:
        raise BadInput(f"its hex digits are no wall codes, since neighbouring rooms disagree; {ACCEPTED}")
    return None


def read_pyamaze(text: str, remarks: Remarks) -> Maze | None:
    """A line for each room: its row and column from 1, and a 1 for each open side."""
    if not (header := PYAMAZE_HEADER.search(text, 0, HEAD)):
        return None
    if text.count("(") > (MAX_SQUARES // 2) ** 2:
        raise BadInput(TOO_LONG)
    numbers = [int(number) for match in PYAMAZE_ROW.finditer(text, header.end()) for number in match.groups()]
    rows, columns, east, west, north, south = np.array(numbers, int).reshape(-1, 6).T
    if not numbers or not rows.size == len(np.unique(rows << 16 | columns)) == rows.max() * columns.max():
        raise BadInput("it lists rooms as pyamaze does, but some are missing, damaged or repeated")
    order = np.lexsort((columns, rows)).reshape(rows.max(), columns.max())
    return maze_of_rooms([is_open[order] == 0 for is_open in (north, east, south, west)], remarks)


def moving_ai_rows(text: str, lines: list[Line]) -> MazeRows | None:
    if not (header := MOVING_AI_HEADER.search(text, 0, HEAD)):
        return None
    size = {header[1].lower(): int(header[2]), header[3].lower(): int(header[4])}
    check_size(size["width"], size["height"])
    below = [Line(number, line.strip()) for number, line in lines[text.count("\n", 0, header.end()) + 1 :]]
    rows = [row for row in below if len(row.text) == size["width"]]
    if len(rows) != size["height"]:
        raise BadInput(f"the map has {len(rows)} rows of {size['width']} squares, but its header says {size['height']}")
    return MazeRows(rows, "")


def shape_grid(lines: list[Line]) -> Grid | None:
    """The squares of a shaped maze as mazeviz writes it: in even columns, with blanks for the outside."""
    if not any(line.text.strip().lower() == SPACE_IS_OUTSIDE for line in lines):
        return None
    rows = [line for line in lines if SHAPE_ROW.fullmatch(line.text)]
    if all(row.blank for row in rows):
        return None
    length = max(len(row.text) for row in rows)
    rows = [row for row in rows if not row.blank or len(row.text) == length]
    if not any(re.search("[0-9]", row.text) for row in rows):
        grid, width = Grid.of(rows), length
    else:  # cells with costs are aligned on their right
        fullest = max((row.text for row in rows), key=lambda text: len(text.split()))
        ends = np.array([cell.end() for cell in re.finditer(r"\S+", fullest)])
        pitch = spacing(ends)
        stops = range((ends[0] - 1) % pitch + 1, length + 1, pitch)
        cells = (",".join(text[max(stop - pitch, 0) : stop].strip() for stop in stops) for _, text in rows)
        grid, width = Grid.of([Line(row.number, text) for row, text in zip(rows, cells, strict=True)], ","), len(stops)
    check_size(width, len(rows))
    return replace(grid, codes=np.pad(grid.codes, [(0, 0), (0, width - len(grid.codes.T))]))
