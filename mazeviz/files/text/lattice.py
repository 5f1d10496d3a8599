"""Finds the rows and columns of characters in which the posts of a drawing stand."""

from dataclasses import dataclass

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, Position
from mazeviz.engine.errors import BadInput
from mazeviz.files.text.sheet import Sheet, first
from mazeviz.files.text.strokes import BARS, DASHES, JOINTS

POSTS = "+O*.#·•"
ON_A_LATTICE = "a drawing needs rooms of one size, in straight rows and columns"


@dataclass(frozen=True)
class Lattice:
    """`post` is the symbol of a post, if there is one. Underscores are `low`: they share a row with the room above."""

    columns: range
    rows: range
    post: str
    low: bool

    @property
    def size(self) -> tuple[int, int]:
        """Width and height in squares."""
        return 2 * len(self.columns) - 1, 2 * len(self.rows) - 1

    def square_at(self, position: Position) -> Position:
        """A character beyond the outer wall belongs to the nearest square of that wall."""
        x, y = index_along(self.columns, position[0]), index_along(self.rows, position[1])
        in_room_above = self.low and self.rows[0] < position[1] and position[1] in self.rows
        return x, y - in_room_above

    def doorways(self, shape: tuple[int, ...]) -> Mask:
        """The characters between neighbouring posts."""
        mask = np.zeros(shape, bool)
        inside = mask[self.rows[0] : self.rows[-1] + 1, self.columns[0] : self.columns[-1] + 1]
        inside[:: self.rows.step] = not self.low
        inside[:, :: self.columns.step] = True
        inside[:: self.rows.step, :: self.columns.step] = False
        return mask


def index_along(posts: range, at: int) -> int:
    """Posts are the even squares, and whatever lies between two is one odd square."""
    passed, beyond = divmod(min(max(at, posts[0]), posts[-1]) - posts[0], posts.step)
    return 2 * passed + bool(beyond)


def lattice_of(sheet: Sheet) -> Lattice:
    counts = sheet.counts
    low = counts["_"] > sum(counts[dash] for dash in DASHES + JOINTS)
    level, upright = sheet.mask("_" if low else DASHES + JOINTS), sheet.mask(BARS + JOINTS)
    boxed = sum(counts[joint] for joint in JOINTS) > max(counts["+"], 1)
    left, right = np.flatnonzero(upright.any(axis=0))[[0, -1]]
    in_rows = level[:, left + 1 : right].sum(axis=1)  # what is beside the drawing, such as ->, is no part of it
    if not in_rows.any():
        raise BadInput(f"its lines enclose no rooms; {ON_A_LATTICE}")
    rows = evenly_spaced(in_rows)

    corner = chr(sheet.codes[rows[0], left])
    post = corner if corner in POSTS else "+" if "+" in counts and not low else ""
    in_columns = upright[rows[0] : rows[-1] + 1].sum(axis=0)
    if post and not low:
        in_columns[left:right] += (
            sheet.part(range(rows[0], rows[-1] + 1, rows[-1] - rows[0] or 1)).mask(post).sum(axis=0)[left:right]
        )
    if len(rows) < 2 or np.count_nonzero(in_columns) < 2:
        raise BadInput(f"its lines enclose no rooms; {ON_A_LATTICE}")
    columns = evenly_spaced(in_columns)

    # Only box-drawing characters can show a wall with no character between its posts.
    if not boxed and columns.step == 1:
        x = int(np.where(in_columns > 0, in_columns, in_columns.max() + 1).argmin())
        raise sheet.fault((x, int(upright[:, x].argmax())), f"{{}} is out of line; {ON_A_LATTICE}")
    if not boxed and not low and rows.step == 1:
        raise BadInput(f"its walls are not on every second line, or every third; {ON_A_LATTICE}")
    beyond = upright.copy()
    beyond[rows[0] : rows[-1] + 1] = False
    if np.count_nonzero(beyond) > 2:  # one or two may be the shafts of arrows
        raise sheet.fault(first(beyond), "a wall runs on beyond the top or bottom of the drawing")
    return Lattice(columns, rows, post, low)


def evenly_spaced(strokes: Ints) -> range:
    """The widest even spacing that has a place for every stroke."""
    places = np.flatnonzero(strokes)
    return range(places[0], places[-1] + 1, int(np.gcd.reduce(places - places[0])) or 1)
