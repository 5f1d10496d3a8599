"""Text mazes: ours, and the conventions of CS50, Advent of Code and Pacman."""

import re
from dataclasses import dataclass

import numpy as np

from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MOST_MARKERS, MOST_SQUARES, Maze, check_size
from mazeviz.files.reading import Reading
from mazeviz.files.text.titles import WALLS, Line, without_titles


@dataclass(frozen=True)
class Convention:
    start: str
    goals: str
    treasures: str = "$"
    hazards: str = "!"
    walls: str = "#█"


OURS, CS50, ADVENT = Convention("S", "G"), Convention("A", "B"), Convention("S", "E")
PACMAN = Convention("P", ".", "O", "G", "%")


def read_text(data: bytes) -> Reading:
    if len(data) > 4 * MOST_SQUARES**2 or max(data.count(b"\n"), data.count(b"\r")) > 4 * MOST_SQUARES:
        raise BadInput(f"it is too long for a maze of at most {MOST_SQUARES:,} squares a side")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"line {line} is not UTF-8 text; save a text maze as UTF-8") from error
    raw = text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ").split("\n")
    lines = [(number, line.rstrip()) for number, line in enumerate(raw, 1) if line.strip()]
    check_size(max((len(line) for _, line in lines), default=1), 1)
    rows, titles = without_titles(lines)
    if not rows:
        raise BadInput("it holds no maze: draw one with # for wall and space for floor")
    notes = [f"skipped line {number} as a title: {line.strip()[:40]}" for number, line in titles[:5]]
    if titles[5:]:
        notes.append(f"skipped as titles too: lines {', '.join(str(number) for number, _ in titles[5:])}")
    return Reading(parse(rows, raw, notes), tuple(notes))


def parse(rows: list[Line], raw: list[str], notes: list[str]) -> Maze:
    """Adds to `notes` wherever it had to judge what was meant."""
    body = "\n".join(line.lstrip() for _, line in rows)
    convention = convention_of(body)
    dotted = convention != PACMAN and body.count(".") > body.count(" ")
    indent = min(len(line) - len(line.lstrip()) for _, line in rows)
    left = [line[indent] for _, line in rows]
    if indent and not dotted and (" " in (left[0], left[-1]) or 2 * sum(map(left.count, WALLS)) < len(left)):
        indent *= rows[0][1][:indent] != " "
        notes.append(
            "took the blank left margin for indentation" if indent else "took the blank first column for floor"
        )
    width = max(len(line) for _, line in rows) - indent
    check_size(width, len(rows))

    letters = convention.start + convention.goals + convention.treasures + convention.hazards
    unknown = re.compile(f"[^{re.escape(convention.walls + letters + letters.lower() + ' .'[dotted])}*]")
    for number, line in rows:
        if found := unknown.search(line, indent):
            raise BadInput(f"line {number}, column {found.start() + 1}: unknown character {found[0]!r}")
        if dotted and len(line) - indent < width:
            raise BadInput(f"line {number} has {len(line) - indent} squares, but the longest row has {width}")

    if short := [number for number, _ in rows if len(raw[number - 1]) < indent + width]:
        notes.append(f"short rows end in floor, from line {short[0]} on")
    rows = with_open_rows(rows, raw, indent, width, notes)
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


def with_open_rows(rows: list[Line], raw: list[str], indent: int, width: int, notes: list[str]) -> list[Line]:
    """Among the rows, spaces as wide as the grid are floor. Other blank lines go, where they cannot be."""
    numbers, full = {number for number, _ in rows}, " " * (indent + width)
    gaps = [number for number in range(rows[0][0], rows[-1][0]) if number not in numbers]
    double_spaced = len(rows) > 2 and not any(number + 1 in numbers for number in numbers)
    closed = sum(line[indent] in WALLS and line[-1] in WALLS and len(line) == len(full) for _, line in rows)
    blanks = [number for number in gaps if raw[number - 1] != full]
    if blanks and not double_spaced and closed < max(len(rows) - 2, 2):
        raise BadInput(f"line {blanks[0]} is blank: delete it, or fill it with spaces if it is a row of floor")
    edges = [number for number in (rows[0][0] - 1, rows[-1][0] + 1) if raw[number - 1 : number] == [full]]
    if blanks or edges:
        notes.append(f"skipped blank lines, from line {min(blanks + edges)} on")
    return sorted(rows + [(number, "") for number in gaps if raw[number - 1] == full])
