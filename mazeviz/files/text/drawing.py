"""Reads a maze that is drawn in lines. Its posts stand on a lattice, and w×h rooms make (2w + 1)×(2h + 1) squares."""

import re
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from mazeviz.engine.arrays import Ints, Mask
from mazeviz.engine.maze import check_size
from mazeviz.files.plausibility import CORNERS, border
from mazeviz.files.reading import first_squares
from mazeviz.files.regions import neighbours
from mazeviz.files.text.grid import Grid, spacing
from mazeviz.files.text.remarks import Remarks
from mazeviz.files.text.rows import Line, is_double_spaced, sample
from mazeviz.files.text.symbols import ARROWS, BARS, DASHES, DOWN, END_WORDS, JOINTS, LEFT, RIGHT, UP

POSTS = "+oO*.#·•"
LEVEL = re.compile(f"[{re.escape(DASHES + JOINTS)}_]")
MAX_GAPS = 4  # or, in a large maze, one room in five along the border


@dataclass(frozen=True)
class DrawnRooms:
    walls: Mask
    marks: Grid  # what is written in each square, other than lines


@dataclass(frozen=True)
class Lattice:
    """The columns and rows of characters in which the posts stand."""

    columns: Ints
    rows: Ints
    post: str  # the symbol of a post, if there is one
    is_low: bool  # underscores share their row with the room above


def is_drawing(rows: list[Line]) -> bool:
    counts = Counter("".join(sample(rows)).replace(" ", ""))
    level, upright = (sum(counts[stroke] for stroke in strokes) for strokes in (DASHES + "_", BARS + JOINTS))
    return bool(level or counts.keys() & set(JOINTS)) and upright > 1 and 4 * (level + upright) > counts.total()


def read_drawing(rows: list[Line], remarks: Remarks) -> DrawnRooms | None:
    """None if the lines mark out no even rooms."""
    rows = without_stray_blanks(rows)
    grid = Grid.of([Line(number, without_words(text.expandtabs())) for number, text in rows])
    if not (lattice := lattice_of(grid)):
        return None
    height, width = 2 * len(lattice.rows) - 1, 2 * len(lattice.columns) - 1
    check_size(width, height)
    walls, broken = np.ones((height, width), bool), np.zeros((height, width), bool)
    walls[1::2, 1::2] = False
    walls[::2, 1::2], broken[::2, 1::2] = level_walls(grid, lattice)
    walls[1::2, ::2], broken[1::2, ::2] = upright_walls(grid, lattice)
    if walls[2:-1:2, 1::2].all() and walls[1::2, 2:-1:2].all():
        return None  # a table, or a frame round a grid
    if broken.any():
        remarks.ask("a wall is only half drawn", squares=first_squares(broken))
    lacks_corner = grid.part(lattice.rows, lattice.columns).mask(" ")[CORNERS] & (neighbours(walls)[CORNERS] == 0)
    sides = border(walls)[1::2]
    most_gaps = 2 if lacks_corner.any() else max(MAX_GAPS, len(sides) / 5)  # a corner room may have both gaps
    if np.count_nonzero(~sides) > most_gaps:
        remarks.ask("part of its outer wall is missing, or it is no rectangle")
    return DrawnRooms(walls, marks_of(grid, lattice, walls.shape))


def without_stray_blanks(rows: list[Line]) -> list[Line]:
    """A row of rooms with no wall in it is blank too, so blank lines stay if the walls are more even with them."""
    filled = [row for row in rows if not row.blank]
    if len(filled) == len(rows) or is_double_spaced(rows):
        return filled
    return max(filled, rows, key=lambda rows: spacing(np.flatnonzero([bool(LEVEL.search(row.text)) for row in rows])))


def without_words(text: str) -> str:
    """A word that names an end becomes its marker, and any other becomes floor.

    >>> without_words("|START| hall|")
    '|S    |     |'
    """
    if text.upper() == text.lower():  # no letters, which is quicker to tell than no words
        return text
    return re.sub("[A-Za-z]{2,}", lambda word: END_WORDS.get(word[0].lower(), "").ljust(len(word[0])), text)


def lattice_of(grid: Grid) -> Lattice | None:
    is_low = grid.count("_") > grid.count(DASHES + JOINTS)
    level, upright = grid.mask("_" if is_low else DASHES + JOINTS), grid.mask(BARS + JOINTS)
    if not upright.any():
        return None
    left, right = np.flatnonzero(upright.any(axis=0))[[0, -1]]
    rows = np.flatnonzero(level[:, left + 1 : right].any(axis=1))  # an arrow beside the drawing is no part of it
    if len(rows) < 2:
        return None
    bars = upright[rows[0] : rows[-1] + 1]
    columns = np.flatnonzero(bars.any(axis=0))
    if len(columns) < 2 or np.count_nonzero(upright[:, columns]) > np.count_nonzero(bars):
        return None  # a wall runs on beyond the top or the bottom

    side = grid.part(rows, columns[:1])
    post = max(POSTS, key=side.count) if side.count(POSTS) else "+"
    if is_low:  # posts show only as breaks in the underscores, and as the places where bars begin and end
        breaks = np.flatnonzero((level[:, :-2] & ~level[:, 1:-1] & level[:, 2:]).any(axis=0)) + 1
        with_breaks = np.union1d(columns, breaks)
        columns = with_breaks if spacing(with_breaks) > 1 else columns
        rows = np.union1d(rows, rows[0] + np.flatnonzero((bars[:-1] != bars[1:]).any(axis=1)))
    posts = grid.mask(post)[:, columns[0] : columns[-1] + 1]
    if not is_low:
        columns = np.union1d(columns, columns[0] + np.flatnonzero(posts[rows[0]] | posts[rows[-1]]))
        rows = np.union1d(rows, rows[0] + np.flatnonzero((posts[:, 0] & posts[:, -1])[rows[0] : rows[-1]]))
    if is_low or posts[rows][:, columns - columns[0]].mean() < 0.9:  # only drawn posts can show uneven rooms
        rows, columns = (np.arange(lines[0], lines[-1] + 1, spacing(lines)) for lines in (rows, columns))

    # Only box-drawing characters can show a wall with no character between its posts.
    is_crowded = np.diff(columns).min() == 1 or (np.diff(rows).min() == 1 and not is_low)
    if is_crowded and grid.count(JOINTS) <= max(grid.count("+"), 1):
        return None
    return Lattice(columns, rows, post, is_low)


def level_walls(grid: Grid, lattice: Lattice) -> tuple[Mask, Mask]:
    """Whether a wall runs from each post to the next on its right, and whether that wall has a hole."""
    lines, columns = grid.part(rows=lattice.rows), lattice.columns
    if np.diff(columns).max() == 1:
        walls = lines.mask(RIGHT)[:, columns[:-1]] & lines.mask(LEFT)[:, columns[1:]]
        return walls, np.zeros_like(walls)
    walls = count_between(lines.mask("_" if lattice.is_low else DASHES), columns) > 0
    blanks = lines.mask(" ")
    holes = count_between(blanks, columns)
    stops_short = (holes == 2) & blanks[:, columns[:-1] + 1] & blanks[:, columns[1:] - 1]  # as in + - +
    return walls, walls & (holes > 0) & ~stops_short


def upright_walls(grid: Grid, lattice: Lattice) -> tuple[Mask, Mask]:
    """Whether a wall runs from each post to the next below it, and whether that wall has a hole."""
    lines, rows = grid.part(columns=lattice.columns), lattice.rows
    heights = np.diff(rows) if lattice.is_low else np.diff(rows) - 1
    if not heights.any():
        walls = lines.mask(DOWN)[rows[:-1]] & lines.mask(UP)[rows[1:]]
        return walls, np.zeros_like(walls)
    bars = lines.mask(BARS)
    lengths = count_between(np.ascontiguousarray(bars.T), rows).T
    if lattice.is_low:
        lengths += bars[rows[1:]]
    return lengths > 0, (lengths > 0) & (lengths < heights[:, None])


def count_between(mask: Mask, posts: Ints) -> Ints:
    """In each row, how many characters are true between each post and the next."""
    so_far = mask.cumsum(axis=1, dtype=np.uint16)
    counts: Ints = so_far.take(posts[1:] - 1, axis=1) - so_far.take(posts[:-1], axis=1)
    return counts


def marks_of(grid: Grid, lattice: Lattice, shape: tuple[int, ...]) -> Grid:
    """The symbols of a drawing that are no lines, each in its square. Beyond the outer wall counts as on it."""
    strokes = DASHES + BARS + JOINTS + "_ " + ARROWS + lattice.post
    ys, xs = np.nonzero(grid.mask(grid.counts.keys() - set(strokes)))
    rows, columns = squares_along(lattice.rows, ys), squares_along(lattice.columns, xs)
    if lattice.is_low:
        rows -= np.isin(ys, lattice.rows[1:])
    codes = np.zeros(shape, grid.codes.dtype)
    is_letter = np.array([symbol.isalnum() for symbol in grid.symbols])[grid.codes[ys, xs]]
    for chosen in (~is_letter, is_letter):  # so that a marker covers a drawn route
        codes[rows[chosen], columns[chosen]] = grid.codes[ys[chosen], xs[chosen]]
    return replace(grid, codes=codes)


def squares_along(posts: Ints, characters: Ints) -> Ints:
    """Posts are the even squares, and whatever lies between two posts is one odd square."""
    characters = characters.clip(posts[0], posts[-1])
    squares = 2 * np.searchsorted(posts, characters)
    return np.where(np.isin(characters, posts), squares, squares - 1)
