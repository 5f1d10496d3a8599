"""The maps of the Moving AI benchmarks, by their specification."""

import re

from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze, check_size
from mazeviz.files.text.sheet import Line, Sheet, first

HEADER = re.compile(r"^type \w+\n(height|width) (\d{1,9})\n(?!\1)(height|width) (\d{1,9})\nmap$", re.MULTILINE)
HEAD = 20  # lines, which leaves room for a title
PASSABLE = ".GS"  # ground, ground and swamp
BLOCKED = "@OTW"  # out of bounds twice, trees, and water, which cannot be entered from the ground


def header_of(lines: list[Line]) -> re.Match[str] | None:
    head = [line for line in lines if not line.blank][:HEAD]
    return HEADER.search("\n".join(" ".join(line.text.lower().split()) for line in head))


def is_map(lines: list[Line]) -> bool:
    return header_of(lines) is not None


def read_map(lines: list[Line], invert: bool) -> Maze:
    header = header_of(lines)
    assert header
    size = {header[1]: int(header[2]), header[3]: int(header[4])}
    width, height = size["width"], size["height"]
    check_size(width, height)
    above = header.string.count("\n", 0, header.end()) + 1
    rows = [Line(line.number, line.text.strip()) for line in lines if not line.blank][above:]
    if len(rows) != height:
        raise BadInput(f"the map has {len(rows)} rows, but its header says {height}")
    for row in rows:
        if len(row.text) != width:
            raise BadInput(f"line {row.number} has {len(row.text)} squares, but the map's header says {width}")
    sheet = Sheet.of(rows)
    if unknown := sheet.counts.keys() - set(PASSABLE + BLOCKED):
        cause = f"unknown character {{}}; a Moving AI map has only {PASSABLE}{BLOCKED}"
        raise sheet.fault(first(sheet.mask(unknown)), cause)
    return Maze(sheet.mask(PASSABLE if invert else BLOCKED))
