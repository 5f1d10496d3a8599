"""A rectangle of the plane, in cells or in squares."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mazeviz.engine.arrays import Position


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @staticmethod
    def around(boxes: Sequence["Box"]) -> "Box":
        """The smallest box that holds them all."""
        left, top = min(box.x for box in boxes), min(box.y for box in boxes)
        right, bottom = max(box.x + box.width for box in boxes), max(box.y + box.height for box in boxes)
        return Box(left, top, right - left, bottom - top)

    @property
    def corner(self) -> Position:
        return self.x, self.y

    def holds(self, position: Position) -> bool:
        return 0 <= position[0] - self.x < self.width and 0 <= position[1] - self.y < self.height

    def widened(self, margin: int) -> "Box":
        return Box(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def scaled(self, factor: int) -> "Box":
        """The same box in units that are `factor` times smaller."""
        return Box(*(number * factor for number in self))

    def in_blocks(self, side: int) -> "Box":
        """The blocks, `side` units a side, that this box reaches into.

        >>> Box(-1, 4, 6, 4).in_blocks(4)
        Box(x=-1, y=1, width=3, height=1)
        """
        left, top = self.x // side, self.y // side
        right, bottom = (self.x + self.width - 1) // side, (self.y + self.height - 1) // side
        return Box(left, top, right - left + 1, bottom - top + 1)

    def split(self, side: int) -> Iterator["Box"]:
        """This box in pieces of at most `side` units a side, in reading order.

        >>> [*Box(1, 0, 6, 3).split(4)]
        [Box(x=1, y=0, width=4, height=3), Box(x=5, y=0, width=2, height=3)]
        """
        right, bottom = self.x + self.width, self.y + self.height
        for y in range(self.y, bottom, side):
            for x in range(self.x, right, side):
                yield Box(x, y, min(side, right - x), min(side, bottom - y))

    def inside(self, outer: "Box") -> tuple[slice, slice]:
        """Where this box lies in a [y, x] array of the outer one."""
        left, top = self.x - outer.x, self.y - outer.y
        return slice(top, top + self.height), slice(left, left + self.width)
