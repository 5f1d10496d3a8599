"""The part of the plane that is at hand, and how far each bit of it has grown on screen.

The arrays are rings: a position is found in them modulo their size. So travel costs no memory but a note of
what has grown.
"""

import zlib
from functools import partial
from itertools import product

import numpy as np

from mazeviz.engine.arrays import Floats, Mask, Position, halved
from mazeviz.engine.box import Box
from mazeviz.engine.endless import CHUNK, PlaneHistory, plane_history
from mazeviz.model.chapter import REACH, Plane
from mazeviz.model.computation import LazyResult
from mazeviz.model.tracks.growth_history import colour_indices_of

CHUNK_SQUARES = 2 * CHUNK  # squares a side, of a chunk
SLOTS = 12  # chunks a side: the widest view, and one more each way
RING = SLOTS * CHUNK_SQUARES  # squares
PATCH = 8  # squares a side. Each plot has a clock of its own, in steps of growth.
UNGROWN = 30_000  # the step of a cell that is not at hand
DOOR_STEPS, COOLING = 3, 9  # after the last collapse: when the doors open, and when all is still
RATE, USUAL_STEPS = 30, 78  # steps a second, at the default depth, which has so many


class ChunkCache:
    def __init__(self, plane: Plane) -> None:
        self.plane, self.world = plane, plane.world
        self.steps = self.world.steps
        cells = (RING // 2,) * 2
        self.touched, self.decided = np.full((2, *cells), UNGROWN, np.int16)
        self.sets, self.tiles, self.colour_indices = np.zeros((3, *cells), np.uint8)
        self.walls, self.doors, self.seen = np.zeros((3, RING, RING), bool)
        self.blocks = {2: np.zeros(cells, np.uint8)}  # their wall, from 0 to 240
        self.clocks: Floats = np.zeros((RING // PATCH,) * 2, np.float32)
        self.at_hand: dict[Position, Position] = {}  # by slot, its chunk
        self.remembered: dict[Position, bytes] = {}  # the clocks of chunks that have left
        self.pending: dict[Position, LazyResult[PlaneHistory]] = {}
        self.loads = self.ticks = 0  # each change to the arrays, and to the clocks, counts
        self.growing = False

    @property
    def final_clock(self) -> int:
        """The clock of a plot that has nothing more to show."""
        return self.steps + COOLING

    def has(self, chunk: Position) -> bool:
        return self.at_hand.get((chunk[0] % SLOTS, chunk[1] % SLOTS)) == chunk

    def walls_in(self, box: Box) -> Mask:
        """Nobody waits for a job: what is not at hand is grown there and then."""
        chunks = box.in_blocks(CHUNK_SQUARES)
        if not all(map(self.has, chunks_of(chunks))):
            x, y = (min(max(at, -REACH), REACH) for at in box.corner)
            return self.world.walls(x, y, box.width, box.height)
        walls: Mask = self.walls[
            np.arange(box.y, box.y + box.height)[:, None] % RING, np.arange(box.x, box.x + box.width) % RING
        ]
        return walls

    def fetch(self, view: Box) -> list[LazyResult[PlaneHistory]]:
        """Take in the chunks that have been grown. Gives the next to grow, which is the nearest to the view."""
        near = set(chunks_of(view.widened(CHUNK_SQUARES // 2).in_blocks(CHUNK_SQUARES)))
        for chunk, study in list(self.pending.items()):
            if study.done or chunk not in near:
                del self.pending[chunk]
            if study.result and chunk in near:
                self._take_in(chunk, study.result)
        middle = (view.x + view.width / 2) / CHUNK_SQUARES - 0.5, (view.y + view.height / 2) / CHUNK_SQUARES - 0.5
        missing = [chunk for chunk in near if not self.has(chunk) and max(map(abs, chunk)) <= REACH // CHUNK_SQUARES]
        if missing and not self.pending:
            x, y = chunk = min(missing, key=lambda chunk: (np.hypot(*np.subtract(chunk, middle)), chunk))
            box = Box(x * CHUNK, y * CHUNK, CHUNK, CHUNK)
            self.pending[chunk] = LazyResult(partial(plane_history, box, self.plane.seed, self.plane.depth))
        return list(self.pending.values())

    def _take_in(self, chunk: Position, ground: PlaneHistory) -> None:
        slot = chunk[0] % SLOTS, chunk[1] % SLOTS
        squares, cells, plots = (
            Box(*slot, 1, 1).scaled(CHUNK_SQUARES // side).inside(Box(0, 0, 0, 0)) for side in (1, 2, PATCH)
        )
        if (left := self.at_hand.get(slot)) and self.clocks[plots].any():
            self.remembered[left] = zlib.compress(
                (self.clocks[plots] * (255 / self.final_clock)).round().astype(np.uint8).tobytes()
            )
        self.clocks[plots] = 0
        if clocks := self.remembered.pop(chunk, None):
            self.clocks[plots] = (
                np.frombuffer(zlib.decompress(clocks), np.uint8).reshape(CHUNK_SQUARES // PATCH, -1)
                / 255
                * self.final_clock
            )
        self.touched[cells], self.decided[cells] = ground.touched, ground.decided
        self.sets[cells], self.tiles[cells] = ground.sets, ground.tiles
        self.colour_indices[cells] = colour_indices_of(
            ground.colonies, ground.touched - ground.founded, 0.8 * self.steps
        )
        self.walls[squares], self.doors[squares], self.seen[squares] = ground.walls, ground.doors, False
        self.blocks[2][cells] = halved(ground.walls.view(np.uint8), np.add) * 60
        self.at_hand[slot] = chunk
        self.loads, self.growing = self.loads + 1, True

    def grow(self, view: Box, middle: tuple[float, float], reach: tuple[float, float], seconds: float) -> None:
        """Wind the clocks on: all the way within the first `reach` of the middle, and ever less out to the second."""
        plots = view.widened(2 * PATCH).in_blocks(PATCH)
        xs, ys = np.arange(plots.x, plots.x + plots.width), np.arange(plots.y, plots.y + plots.height)
        distances = np.hypot((xs + 0.5) * PATCH - middle[0], (ys[:, None] + 0.5) * PATCH - middle[1])
        wanted = self.final_clock * ((reach[1] - distances) / (reach[1] - reach[0])).clip(0, 1)
        chunks = plots.in_blocks(CHUNK_SQUARES // PATCH)
        at_hand = np.reshape(list(map(self.has, chunks_of(chunks))), (chunks.height, chunks.width))
        wanted *= at_hand[ys * PATCH // CHUNK_SQUARES - chunks.y][:, xs * PATCH // CHUNK_SQUARES - chunks.x]
        ring = np.ix_(ys % len(self.clocks), xs % len(self.clocks))
        clocks = self.clocks[ring]
        behind = (wanted - clocks).clip(0)
        self.growing = bool((behind > 0.01).any())
        if self.growing:
            # The ground under the walker hurries, so that nobody stands on nothing.
            hurry = 1 + 4 * (distances < 1.5 * PATCH)
            self.clocks[ring] = clocks + np.minimum(behind, seconds * RATE * hurry * self.steps / USUAL_STEPS)
            self.ticks += 1


def chunks_of(box: Box) -> list[Position]:
    """In reading order."""
    return [(x, y) for y, x in product(range(box.y, box.y + box.height), range(box.x, box.x + box.width))]
