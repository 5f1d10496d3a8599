"""Writes a maze as text that reads back the same."""

from collections.abc import Sequence

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, Position
from mazeviz.engine.maze import Costs, Maze
from mazeviz.files.formats.inks import mark
from mazeviz.files.plausibility import CORNERS
from mazeviz.files.text.grid import looks_spaced, square_width
from mazeviz.files.text.symbols import COVERED, GOAL_ON_START, SPACE_IS_OUTSIDE


def write_text(maze: Maze, route: Sequence[Position] = ()) -> bytes:
    outside = maze.outside if maze.outside is not None and maze.outside.any() else None
    symbols = np.where(maze.walls, np.uint8(ord("#")), np.uint8(ord(".")))
    mark(symbols, maze, route, b"*$!GS")
    if outside is not None:
        symbols[outside] = ord(" ")
    if maze.costs is not None and (maze.costs[~maze.walls] > 1).any():
        symbols = with_costs(symbols, np.where(maze.walls, np.uint8(1), maze.costs))
    elif outside is None and spaces_read_back(maze.walls, symbols != ord(".")):
        symbols[symbols == ord(".")] = ord(" ")
    keys = {SPACE_IS_OUTSIDE: outside is not None, GOAL_ON_START: maze.start in maze.goals}
    lines = [key for key, applies in keys.items() if applies] + covered_markers(maze)
    rows = np.pad(symbols, [(0, 0), (0, 1)], constant_values=ord("\n")).tobytes()
    return rows + "".join(f"{line}\n" for line in lines).encode()


def covered_markers(maze: Maze) -> list[str]:
    """A line for the treasures, and one for the hazards, whose squares show another marker."""
    ends = {maze.start, *maze.goals}
    lines = []
    for name, squares, above in ("treasure", maze.treasures, ends | set(maze.hazards)), ("hazard", maze.hazards, ends):
        if covered := [f"{x},{y}" for x, y in squares if (x, y) in above]:
            lines.append(COVERED.format(name, " ".join(covered)))
    return lines


def spaces_read_back(walls: Mask, filled: Mask) -> bool:
    """Whether spaces for floor could not be taken for margins, blank lines, separators or halves of squares."""
    is_framed = walls[CORNERS].all() and walls.any(axis=1).all() and filled[:, -1].all()
    return bool(is_framed and not looks_spaced(filled) and square_width(walls) == 1)


def with_costs(symbols: Ints, costs: Costs) -> Ints:
    """The characters of a table in even columns. Floor shows its cost, and a marker carries a cost above 1."""
    pairs = symbols.astype(np.uint16) << 8 | costs
    cells = {}
    for pair in np.flatnonzero(np.bincount(pairs.ravel())).tolist():
        symbol, cost = chr(pair >> 8).strip("."), pair & 0xFF
        cells[pair] = symbol if symbol and cost == 1 else f"{symbol}{cost}"
    width = max(map(len, cells.values())) + 1
    table = np.zeros(max(cells) + 1, f"S{width}")
    table[list(cells)] = [cell.rjust(width) for cell in cells.values()]
    characters: Ints = table[pairs].view(np.uint8)
    return characters[:, 1:]
