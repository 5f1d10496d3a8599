"""Text mazes: ours, and the conventions of CS50, Advent of Code and Pacman."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MOST_MARKERS, MOST_SQUARES, Maze, check_size

WALLS = "#█%"
WORD = re.compile(r"[^\W\d_]{2,}")
NO_WORD = re.compile(r"(?i)(.)\1+|[sg]+|[ab]{2}|[se]{2}|[pgo]+")  # markers side by side, or a run of one letter
BANNER = re.compile(r"^\s*[#█%]+\s|\s[#█%]+$")
Line = tuple[int, str]  # its number, from 1, and its text


@dataclass(frozen=True)
class Convention:
    start: str
    goals: str
    treasures: str = "$"
    hazards: str = "!"
    walls: str = "#█"


OURS, CS50, ADVENT = Convention("S", "G"), Convention("A", "B"), Convention("S", "E")
PACMAN = Convention("P", ".", "O", "G", "%")


def read_text(data: bytes) -> tuple[Maze, list[str]]:
    """The maze, and notes on what was skipped."""
    if len(data) > 4 * MOST_SQUARES**2 or max(data.count(b"\n"), data.count(b"\r")) > 4 * MOST_SQUARES:
        raise BadInput(f"it is too long for a maze of at most {MOST_SQUARES:,} squares a side")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"line {line} is not UTF-8 text; save a text maze as UTF-8") from error
    raw = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    lines = [(number, line.rstrip()) for number, line in enumerate(raw, 1) if line.strip()]
    check_size(max((len(line) for _, line in lines), default=1), 1)
    rows, titles = without_titles(lines)
    if not rows:
        raise BadInput("it holds no maze: draw one with # for wall and space for floor")
    notes = [f"skipped line {number} as a title: {line.strip()[:40]}" for number, line in titles[:5]]
    if titles[5:]:
        notes.append(f"skipped as titles too: lines {', '.join(str(number) for number, _ in titles[5:])}")
    return parse(rows, raw), notes


def without_titles(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    plain = [index for index, (_, line) in enumerate(lines) if not has_word(line)]
    width = max((len(lines[index][1]) for index in plain), default=0)
    first, last = 0, len(lines)
    while first < last and is_title(lines[first][1], width):
        first += 1
    while first < last and is_title(lines[last - 1][1], width):
        last -= 1
    return lines[first:last], lines[:first] + lines[last:]


def has_word(line: str) -> bool:
    return any(not NO_WORD.fullmatch(word[0]) for word in WORD.finditer(line))


def is_title(line: str, width: int) -> bool:
    """A line with a word in it, unless it could as well be a damaged row.

    >>> [is_title(line, 9) for line in ("# My maze", "## Maze #3 ##", "##oops###", "# oops  #", "######### in")]
    [True, True, False, False, False]
    """
    walls = sum(map(line.count, WALLS))
    inner = sum(map(BANNER.sub("", line).count, WALLS))
    fits = len(line) == width and (walls + line.count(".") >= width / 2 or (walls > 1 and line[-1] in WALLS))
    whole_row = len(line) - len(line.lstrip(WALLS)) >= max(width, 4)
    return has_word(line) and inner <= 1 and not fits and not whole_row


def parse(rows: list[Line], raw: list[str]) -> Maze:
    body = "\n".join(line.lstrip() for _, line in rows)
    convention = convention_of(body)
    dotted = convention != PACMAN and body.count(".") > body.count(" ")
    indent = min(len(line) - len(line.lstrip(" ")) for _, line in rows)
    if not dotted and any(line[indent] == " " for _, line in rows[:1] + rows[-1:]):
        indent = 0  # an open side, rather than an indented maze
    width = max(len(line) for _, line in rows) - indent
    check_size(width, len(rows))

    letters = convention.start + convention.goals + convention.treasures + convention.hazards
    unknown = re.compile(f"[^{re.escape(convention.walls + letters + letters.lower() + ' .'[dotted])}*]")
    for number, line in rows:
        if found := unknown.search(line, indent):
            raise BadInput(f"line {number}, column {found.start() + 1}: unknown character {found[0]!r}")
        if dotted and len(line) - indent < width:
            raise BadInput(f"line {number} has {len(line) - indent} squares, but the longest row has {width}")

    rows = with_open_rows(rows, raw, indent, width)
    check_size(width, len(rows))
    text = "".join(line[indent:].ljust(width) for _, line in rows).replace("█", "#")
    grid = np.frombuffer(text.encode().upper(), np.uint8).reshape(-1, width)
    if sum(np.count_nonzero(grid == ord(letter)) for letter in letters[1:]) > MOST_MARKERS:
        raise BadInput(f"it has more than {MOST_MARKERS:,} markers")

    def squares(letter: str) -> tuple[Position, ...]:
        return tuple((at % width, at // width) for at in np.flatnonzero(grid == ord(letter))[:MOST_MARKERS].tolist())

    starts, *markers = map(squares, letters)
    if starts[1:]:
        x, y = starts[1]
        raise BadInput(f"line {rows[y][0]}, column {indent + x + 1}: a second start; a maze has one")
    return Maze(grid == ord(convention.walls[0]), None, starts[0] if starts else None, *markers)


def convention_of(body: str) -> Convention:
    if body.count("%") > body.count("#") + body.count("█"):
        return PACMAN

    def fit(convention: Convention) -> int:
        return sum(letter in body or letter.lower() in body for letter in (convention.start, convention.goals))

    return max(OURS, ADVENT, CS50, key=fit)


def with_open_rows(rows: list[Line], raw: list[str], indent: int, width: int) -> list[Line]:
    """A blank line among the rows is dropped where it cannot be a row of floor."""
    numbers = {number for number, _ in rows}
    blanks = [number for number in range(rows[0][0], rows[-1][0]) if number not in numbers]
    double_spaced = len(rows) > 2 and not any(number + 1 in numbers for number in numbers)
    closed = sum(line[indent] in WALLS and line[-1] in WALLS and len(line) == indent + width for _, line in rows)
    if double_spaced or closed >= max(len(rows) - 2, 2):
        return rows
    for number in blanks:
        if len(raw[number - 1]) < indent + width:
            raise BadInput(f"line {number} is blank: delete it, or fill it with spaces if it is a row of floor")
    return sorted(rows + [(number, "") for number in blanks])


def write_text(maze: Maze, route: Sequence[Position] = ()) -> bytes:
    """Floor is written as dots where spaces would be taken for blank lines or trimmed away."""
    walls = maze.walls
    spaces = walls.any(axis=1).all() and walls[:, 0].any() and walls[:, -1].any()
    grid = np.full((walls.shape[0], walls.shape[1] + 1), ord("\n"), np.uint8)
    grid[:, :-1] = np.where(walls, np.uint8(ord("#")), np.uint8(ord(" " if spaces else ".")))
    start = [maze.start] if maze.start else []
    for letter, squares in zip("*$!GS", (route, maze.treasures, maze.hazards, maze.goals, start), strict=True):
        x, y = np.array(squares, int).reshape(-1, 2).T
        grid[y, x] = ord(letter)
    return grid.tobytes()
