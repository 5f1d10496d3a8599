"""The pieces of wall, and the squares that can be filled to bring them together."""

from dataclasses import dataclass

import numpy as np

from mazeviz.engine.arrays import Ints, Mask
from mazeviz.engine.chance import draw, ranking
from mazeviz.engine.finish.columns import Columns
from mazeviz.engine.finish.parts import firsts, spanning_forest
from mazeviz.engine.finish.pauses import Pausing, in_bands
from mazeviz.engine.finish.rings import FIRST_ARC, LAST_ARC, RING, STUB


@dataclass(frozen=True)
class Gaps(Columns):
    """Floor squares that could be filled, with the pieces of wall at their first and last arc."""

    square: Ints  # an index into the flat walls
    first: Ints
    last: Ints


class Islands:
    """The walls, with `pieces` that number them as they were before any join. The border's piece is 1."""

    def __init__(self, walls: Mask, pieces: Ints, count: int, seed: int) -> None:
        self.walls, self.pieces, self.count, self.seed = walls, pieces, count, seed
        self.width = walls.shape[1]
        self.group: Ints = np.arange(count + 1)  # equal for pieces that are joined
        self.ring = np.array([dx + dy * self.width for dx, dy in RING])
        self.filled: list[Ints] = [np.empty(0, np.intp)]

    def loose(self) -> Mask:
        """For each piece, whether it is apart from the largest group, which the others reach out to."""
        loose: Mask = self.group != np.bincount(self.group[1:]).argmax()
        loose[0] = False
        return loose

    def floor_near(self, loose: Mask, reach: int) -> Pausing[list[Ints]]:
        """The floor near these pieces, in four lots. No two squares in a lot touch, so a lot is judged all at once."""
        near = np.concatenate((yield from in_bands(loose.take, self.pieces))).reshape(self.walls.shape)
        for _ in range(reach):
            squares = np.flatnonzero(near)
            yield from in_bands(lambda band: near.put(band + self.ring[:, None], True, mode="clip"), squares)
        near &= ~self.walls
        lots: list[Ints] = []
        for top, left in np.ndindex(2, 2):
            yield
            lot = np.zeros_like(near)
            lot[top::2, left::2] = near[top::2, left::2]
            lots.append(np.flatnonzero(lot))
        return lots

    def gaps(self, squares: Ints, shape: Mask) -> Pausing[Gaps]:
        """Those of the squares that are floor, with a ring of this shape."""

        def among(squares: Ints) -> Gaps:
            rings = np.zeros(squares.size, np.uint8)
            for bit, offset in enumerate(self.ring):
                rings += self.walls.take(squares + offset) * np.uint8(1 << bit)
            fits = shape.take(rings) & ~self.walls.take(squares)
            squares, rings = squares.compress(fits), rings.compress(fits)
            first, last = (self.pieces.take(squares + self.ring[arc].take(rings)) for arc in (FIRST_ARC, LAST_ARC))
            return Gaps(squares, first, last)

        return Gaps.gathered((yield from in_bands(among, squares)))

    def shuffled(self, gaps: Gaps) -> Gaps:
        y, x = np.divmod(gaps.square, self.width)
        return gaps.take(ranking(draw(self.seed, "join", x, y)))

    def fill(self, gaps: Gaps) -> int:
        self.walls.put(gaps.square, True)
        self.pieces.put(gaps.square, gaps.first)
        self.filled.append(gaps.square)
        return gaps.square.size

    def bridge(self, squares: Ints, shape: Mask) -> Pausing[int]:
        """Fill a spanning forest of the gaps between two groups. Gives how many they were."""
        gaps = yield from self.gaps(squares, shape)
        gaps = self.shuffled(gaps.where(self.group[gaps.first] != self.group[gaps.last]))
        yield
        groups = int(self.group.max()) + 1
        chosen, merged = yield from spanning_forest(self.group[gaps.first], self.group[gaps.last], groups)
        self.group = merged[self.group]
        return self.fill(gaps.take(chosen))

    def stub(self, squares: Ints, wanting: Mask) -> Pausing[int]:
        """Thicken by one square each group that is `wanting` that, and strike it off. Gives how many they were."""
        gaps = yield from self.gaps(squares, STUB)
        gaps = self.shuffled(gaps.where(wanting[self.group[gaps.first]]))
        groups, best = firsts(self.group[gaps.first], wanting.size)
        wanting[groups] = False
        return self.fill(gaps.take(best))
