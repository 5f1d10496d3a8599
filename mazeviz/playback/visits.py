"""The history of a search: for each square, when it joined the tree, and until when it led to the frontier."""

from collections.abc import Generator, Iterator

import numpy as np

from mazeviz.engine.arrays import Ints, halved
from mazeviz.engine.search.breadth import THIN
from mazeviz.engine.search.solving import spread
from mazeviz.engine.search.task import Task
from mazeviz.engine.search.tree import Tree
from mazeviz.playback.history import History

FIRST_STAMPING = 60_000  # squares
BAND = 4096  # squares between pauses
BLOCKS = (2, 4, 8, 16, 32)


def packed(joined: Ints, until: Ints) -> Ints:
    """A square's two stamps as one number, which is higher for a heavier square."""
    return (until - joined).astype(np.int64) << 32 | joined


def unpacked(squares: Ints) -> tuple[Ints, Ints]:
    joined = squares.astype(np.int32)
    return joined, joined + (squares >> 32).astype(np.int32)


class Visits(History):
    """Time is in steps, and has nothing to do with the tree's distances unless a step is a layer.

    The arrays are by place, and hold for all steps up to `known`. Breadth-first search is spread over the whole
    maze, so that one history serves every goal, and is ready before the first is picked.
    """

    tree: Tree
    joined: Ints  # 0 for never
    until: Ints  # the last step at which it, or a square below it, joined

    def __init__(self, task: Task) -> None:
        self.task = task
        self.known = 0
        self.heaviest: dict[int, Ints] = {}  # by the side of a block, [y, x]: see `packed`

    def record(self) -> Generator[object, None, None]:
        tree = self.tree = self.task.plant()
        self.joined, self.until = tree.depth, np.zeros_like(tree.depth)
        due = FIRST_STAMPING
        for batch in spread(self.task, tree, ()):
            yield batch
            if tree.size > due:  # stamping starts from scratch, so ever rarer keeps the work in proportion
                yield from self._stamp()
                due = 5 * tree.size
        yield from self._stamp()
        self.done = True

    def _stamp(self) -> Iterator[None]:
        """One pass back over the tree. A stamp only ever rises, and not below `known`, so readers see no change."""
        tree, until = self.tree, self.until
        last = tree.size
        for distance in reversed(range(len(tree.ends))):
            first, end = tree.before(distance), tree.ends[distance]
            if end - first >= THIN:
                yield from self._pass_back(end, last)
                layer, last = tree.order[first:end].astype(np.intp), first
                until[layer] = stamps = np.maximum(until.take(layer), distance + 1)
                np.maximum.at(until, tree.parents(layer), stamps)
                yield
        yield from self._pass_back(0, last)
        yield from self._find_heaviest()
        self.known = len(tree.ends)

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

    def _pass_back(self, first: int, last: int) -> Iterator[None]:
        """The same, a square at a time, for a stretch of the tree's order."""
        tree, until = self.tree, self.until.data
        for end in range(last, first, -BAND):
            places = tree.order[max(end - BAND, first) : end][::-1]
            self.until[places] = np.maximum(self.until.take(places), self.joined.take(places))
            for place, parent in zip(places.tolist(), tree.parents(places).tolist(), strict=True):
                if until[place] > until[parent]:
                    until[parent] = until[place]
            yield
