"""Finds the rows and columns of characters in which the posts of a drawing stand."""

from dataclasses import dataclass

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, Position
from mazeviz.engine.errors import BadInput
from mazeviz.files.text.sheet import Sheet, first
from mazeviz.files.text.strokes import BARS, DASHES, JOINTS

POSTS = "+O*.#·•"
IN_LINE = "a drawing needs its rooms in straight rows and columns"
MOSTLY = 0.9


@dataclass(frozen=True)
class Lattice:
    """`post` is the symbol of a post, if there is one. Underscores are `low`: they share a row with the room above."""

    columns: Ints
    rows: Ints
    post: str
    low: bool

    @property
    def size(self) -> tuple[int, int]:
        """Width and height in squares."""
        return 2 * len(self.columns) - 1, 2 * len(self.rows) - 1

    def square_at(self, position: Position) -> Position:
        """A character beyond the outer wall belongs to the nearest square of that wall."""
        x, y = square_along(self.columns, position[0]), square_along(self.rows, position[1])
        in_room_above = self.low and position[1] in self.rows[1:]
        return x, y - in_room_above

    def doorways(self, shape: tuple[int, ...]) -> Mask:
        """The characters between neighbouring posts."""
        mask = np.zeros(shape, bool)
        mask[self.rows, self.columns[0] : self.columns[-1]] = not self.low
        mask[self.rows[0] : self.rows[-1] + 1, self.columns] = True
        mask[np.ix_(self.rows, self.columns)] = False
        return mask


def square_along(posts: Ints, at: int) -> int:
    """Posts are the even squares, and whatever lies between two is one odd square."""
    at = min(max(at, posts[0]), posts[-1])
    return 2 * int(np.searchsorted(posts, at)) - (at not in posts)


def lattice_of(sheet: Sheet) -> Lattice:
    low = sheet.count("_") > sheet.count(DASHES + JOINTS)
    level, upright = sheet.mask("_" if low else DASHES + JOINTS), sheet.mask(BARS + JOINTS)
    left, right = np.flatnonzero(upright.any(axis=0))[[0, -1]]
    rows = np.flatnonzero(level[:, left + 1 : right].any(axis=1))  # an arrow beside the drawing is no part of it
    if len(rows) < 2:
        raise BadInput(f"its lines enclose no rooms; {IN_LINE}")
    inside = upright[rows[0] : rows[-1] + 1]
    columns = np.flatnonzero(inside.any(axis=0))
    running_on = upright & inside.any(axis=0)  # a bar in another column is the shaft of an arrow
    running_on[rows[0] : rows[-1] + 1] = False
    if running_on.any():
        raise sheet.fault(first(running_on), "a wall runs on beyond the top or bottom of the drawing")
    if len(columns) < 2:
        raise BadInput(f"its lines enclose no rooms; {IN_LINE}")

    side = sheet.part(rows, columns[:1])
    post = max(POSTS, key=side.count) if side.count(POSTS) else "+" * ("+" in sheet.counts)
    if low:
        lattice = by_underscores(level, upright, rows, columns, post)
    elif post:
        lattice = by_posts(sheet, rows, columns, post)
    else:
        lattice = Lattice(evenly_spaced(columns), evenly_spaced(rows), post, low)

    # Only box-drawing characters can show a wall with no character between its posts.
    if sheet.count(JOINTS) <= max(sheet.count("+"), 1):
        if np.diff(lattice.columns).min() == 1:
            x = int(min(columns, key=lambda column: inside[:, column].sum()))
            raise sheet.fault((x, int(upright[:, x].argmax())), f"{{}} may be out of line; {IN_LINE}")
        if np.diff(lattice.rows).min() == 1 and not low:
            raise BadInput(f"two rows of its walls have no row of rooms between them; {IN_LINE}")
    return lattice


def by_posts(sheet: Sheet, rows: Ints, columns: Ints, post: str) -> Lattice:
    """Where posts are drawn, rooms may differ in size."""
    posts = sheet.mask(post)[rows[0] : rows[-1] + 1, : columns[-1] + 1]
    outer_rows = posts[0] | posts[-1]
    post_columns: Ints = np.flatnonzero(outer_rows | (2 * posts[rows - rows[0]].sum(axis=0) > len(rows)))
    post_columns = post_columns[post_columns >= columns[0]]
    if not np.isin(columns, post_columns).all():
        post_columns = evenly_spaced(np.union1d(columns, post_columns))
    post_rows = rows[0] + np.flatnonzero(posts[:, columns[0]] & posts[:, columns[-1]])
    post_rows = np.union1d(rows, post_rows)
    if posts[np.ix_(post_rows - rows[0], post_columns)].mean() > MOSTLY:
        return Lattice(post_columns, post_rows, post, low=False)
    return Lattice(evenly_spaced(post_columns), evenly_spaced(post_rows), post, low=False)


def by_underscores(level: Mask, upright: Mask, rows: Ints, columns: Ints, post: str) -> Lattice:
    """Posts may show only as breaks in the underscores, or as the places where bars begin and end."""
    lines, bars = level[rows], upright[rows[0] : rows[-1] + 1]
    with_breaks = np.union1d(columns, np.flatnonzero((lines[:, :-2] & ~lines[:, 1:-1] & lines[:, 2:]).any(axis=0)) + 1)
    with_ends = np.union1d(rows, rows[0] + np.flatnonzero((bars[:-1] != bars[1:]).any(axis=1)))
    return Lattice(
        evenly_spaced(with_breaks if spacing(with_breaks) > 1 else columns), evenly_spaced(with_ends), post, low=True
    )


def evenly_spaced(places: Ints) -> Ints:
    """The widest even spacing that takes in all these places."""
    return np.arange(places[0], places[-1] + 1, spacing(places))


def spacing(places: Ints) -> int:
    return int(np.gcd.reduce(places - places[:1])) or 1
