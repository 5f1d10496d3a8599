"""The history of a search: for each square, when it joined the tree, and until when it led to the frontier."""

from collections.abc import Generator, Iterator

import numpy as np

from mazeviz.engine.arrays import Ints, halved
from mazeviz.engine.search.solving import spread
from mazeviz.engine.search.task import Task
from mazeviz.engine.search.tree import Tree
from mazeviz.playback.histories.history import History
from mazeviz.playback.histories.upwards import pass_up

FIRST_STAMPING = 60_000  # squares
BAND = 32_768  # squares between pauses
BLOCKS = (2, 4, 8, 16, 32)


def packed(joined: Ints, until: Ints) -> Ints:
    """A square's two stamps as one number, which is higher for a heavier square."""
    return (until - joined).astype(np.int64) << 32 | joined


def unpacked(squares: Ints) -> tuple[Ints, Ints]:
    joined = squares.astype(np.int32)
    return joined, joined + (squares >> 32).astype(np.int32)


class Visits(History):
    """Time is in steps, and a step is a layer. See `Turns` for a history in which it is a square.

    The arrays are by place, and hold for all steps up to `known`. Breadth-first search is spread over the whole
    maze, so that one history serves every goal, and is ready before the first is picked.
    """

    tree: Tree
    joined: Ints  # 0 for never
    until: Ints  # the last step at which it, or a square that hangs from it, joined

    def __init__(self, task: Task) -> None:
        self.task = task
        self.known = 0
        self.heaviest: dict[int, Ints] = {}  # by the side of a block, [y, x]: see `packed`

    def record(self) -> Generator[object, None, None]:
        tree = self.tree = self.task.plant()
        self.until = np.zeros(tree.depth.size, np.int32)
        self._begin()
        due, stamped = FIRST_STAMPING, 0
        for batch in spread(self.task, tree, self.task.goals if self.task.rank else ()):
            yield batch
            if tree.size > due:  # each pass goes over the whole tree, so ever rarer keeps the work in proportion
                yield from self._stamp(stamped)
                due, stamped = 5 * tree.size, tree.size
        yield from self._stamp(stamped)
        self.done = True

    def _begin(self) -> None:
        self.joined = self.tree.depth

    def _add(self, first: int, places: Ints) -> None:
        """Stamp a stretch of the tree's order as if nothing hung from it."""
        self.until[places] = self.joined.take(places)

    def _steps(self) -> int:
        return len(self.tree.ends)

    def _stamp(self, stamped: int) -> Iterator[None]:
        """A stamp only ever rises, and only beyond `known`, so readers see no change."""
        tree = self.tree
        for first in range(stamped, tree.size, BAND):
            self._add(first, tree.order[first : min(first + BAND, tree.size)].astype(np.intp))
            yield
        yield from pass_up(tree, tree.order[: tree.size], () if self.task.rank else tree.ends, self.until)
        yield from self._find_heaviest()
        self.known = self._steps()

    def _find_heaviest(self) -> Iterator[None]:
        """From afar, a block shows its heaviest square. An average would wash the trunks out."""
        joined, until = self.tree.grid(self.joined), self.tree.grid(self.until)
        for side in BLOCKS:
            self.heaviest.setdefault(side, np.zeros([-(-length // side) for length in joined.shape], np.int64))
        for top in range(0, len(joined), BLOCKS[-1]):
            rows = slice(top, top + BLOCKS[-1])
            if joined[rows].any():
                band = packed(joined[rows], until[rows])
                for side in BLOCKS:
                    band = halved(band, np.maximum)
                    self.heaviest[side][top // side : top // side + len(band)] = band
                yield
