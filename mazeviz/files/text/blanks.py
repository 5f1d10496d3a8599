"""Tells the blanks of a grid that are floor from those that lie outside the maze, and asks about ragged rows."""

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.engine.maze import Maze
from mazeviz.files.plausibility import CLOSED, CORNERS, beside, gaps, has_route
from mazeviz.files.reading import GIVE_ENDS, first_squares
from mazeviz.files.regions import neighbours, regions
from mazeviz.files.text.grid import Grid, sees_out
from mazeviz.files.text.remarks import Remarks
from mazeviz.files.text.rows import Line

MIN_OUTLINE = 25  # squares: a shorter outline may be chance


def round_outline(walls: Mask, blanks: Mask) -> Mask:
    """The blanks that see out both across and along the grid, if a nearly closed wall parts them from a maze."""
    nothing = np.zeros_like(walls)
    if walls[CORNERS].all():
        return nothing
    exposed = sees_out(walls) & sees_out(walls.T).T
    outline, passages = walls[beside(exposed) & ~exposed], ~exposed & ~walls
    is_corner_gap = regions(exposed)[1].max() <= 2
    if len(outline) < MIN_OUTLINE or outline.mean() < CLOSED or is_corner_gap:
        return nothing
    holds_maze = regions(passages)[1].max() >= np.count_nonzero(~exposed) / 5
    has_marker_outside = (exposed & ~blanks & (neighbours(passages) == 0)).any()  # other than in front of a gap
    return exposed & blanks if holds_maze and not has_marker_outside else nothing


def check_blank_floor(maze: Maze, grid: Grid, rows: list[Line], remarks: Remarks) -> None:
    """Where floor is blank, spaces that were squeezed out or trimmed off as a margin may have been floor."""
    texts = [row.text.replace(",", " ").replace(";", " ") for row in rows if not row.blank]
    is_indented = all(text.startswith(" ") for text in texts) and grid.codes[:, 0].any()
    is_even = len(set(map(len, texts))) == 1
    is_padded = is_even and all(text.endswith(" ") for text in texts)
    if (is_indented and is_open_side(maze, 0)) or (is_padded and is_open_side(maze, -1)):
        remarks.ask("the blank margin beside its open side may be floor", "delete it, or write floor as dots")
    short = grid.mask(" ")[:, -1:]
    is_ragged = short.any() and not is_even
    may_start_outside = grid.mask(" ")[CORNERS].any() and not (maze.start and maze.goals)
    if not (is_ragged or may_start_outside) or has_route(maze):
        return
    if may_start_outside:
        remarks.ask("it has no route between its corners, which may lie outside it", GIVE_ENDS)
    else:
        squares = [(maze.size[0] - 1, y) for _, y in first_squares(short)]
        doubt = f"it has no route, and line {grid.line_of(short)} is short, as if spaces were lost"
        remarks.ask(doubt, squares=squares)


def is_open_side(maze: Maze, column: int) -> bool:
    """Whether an outer column is mostly floor, or has gaps that a margin might join to make the missing route."""
    side = maze.walls[:, column]
    return bool(side.mean() <= 0.5) or (len(gaps(side)) > 1 and not has_route(maze))


def check_row_lengths(grid: Grid, walls: Mask, remarks: Remarks) -> None:
    """Where floor has a symbol, short rows may end at an outline. One odd row, or an open end, has lost a square."""
    blanks = grid.mask(" ")
    short = blanks[:, -1:]
    is_slip = np.count_nonzero(short) in (1, len(short) - 1)
    lost = blanks & short if is_slip else blanks & short & (neighbours(~walls & ~blanks) > 0)
    if lost.any():
        remarks.ask(f"line {grid.line_of(lost)} has fewer squares than the longest row", squares=first_squares(lost))
