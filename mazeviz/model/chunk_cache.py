"""The chunks of the endless maze that are loaded, and how far each patch of them has grown on screen.

The arrays are ring buffers: a position is found in them modulo their size. So travel costs no memory but the
compressed clocks of the chunks that were left behind.
"""

import zlib
from functools import partial
from itertools import product

import numpy as np

from mazeviz.engine.arrays import Floats, Ints, Mask, Position, halved
from mazeviz.engine.box import Box
from mazeviz.engine.endless import CHUNK, Endless, PlaneHistory, plane_history
from mazeviz.model.jobs import LazyResult
from mazeviz.model.tracks.growth import colony_colours

CHUNK_SQUARES = 2 * CHUNK  # squares a side, of a chunk
SLOTS = 12  # chunks a side: the widest view, and one more each way
RING = SLOTS * CHUNK_SQUARES  # squares
PATCH = 8  # squares a side. Each patch has a clock of its own, in steps of growth.
UNGROWN = 30_000  # the step of a cell that is not loaded
DOOR_STEPS, COOLING = 3, 9  # after the last collapse: when the doors open, and when all is still
RATE, USUAL_STEPS = 30, 78  # steps a second at the default depth, and the steps that it has


class ChunkCache:
    def __init__(self, world: Endless) -> None:
        self.world, self.steps = world, world.steps
        cells = (RING // 2,) * 2
        self.touched, self.decided = np.full((2, *cells), UNGROWN, np.int16)
        self.sets, self.tiles, self.colour_indices, self.weight_rows = np.zeros((4, *cells), np.uint8)
        self.walls, self.doors, self.seen = np.zeros((3, RING, RING), bool)
        self.cell_walls = np.zeros(cells, np.uint8)  # how much of each cell is wall, from 0 to 240
        self.clocks: Floats = np.zeros((RING // PATCH,) * 2, np.float32)
        self.loaded: dict[Position, Position] = {}  # by slot, its chunk
        self.saved_clocks: dict[Position, bytes] = {}  # the clocks of chunks that have left
        self.pending: dict[Position, LazyResult[PlaneHistory]] = {}
        self.loads = self.ticks = 0  # counts of the changes to the arrays, and to the clocks
        self.growing = False

    @property
    def final_clock(self) -> int:
        """The clock of a patch that has nothing more to show."""
        return self.steps + COOLING

    def has(self, chunk: Position) -> bool:
        return self.loaded.get((chunk[0] % SLOTS, chunk[1] % SLOTS)) == chunk

    def walls_in(self, box: Box) -> Mask:
        """The walls of a box of squares. Chunks that are not loaded are grown at once."""
        chunks = box.in_blocks(CHUNK_SQUARES)
        if not all(map(self.has, chunks_of(chunks))):
            return self.world.walls_in(box)
        xs, ys = np.arange(box.x, box.x + box.width), np.arange(box.y, box.y + box.height)
        walls: Mask = self.walls[ys[:, None] % RING, xs % RING]
        return walls

    def reveal_grown(self, squares: Ints) -> None:
        """Lift the fog from those of these rows of x, y that are loaded, and finish their growth at once."""
        box = Box(*squares.min(axis=0).tolist(), *(np.ptp(squares, axis=0) + 1).tolist())
        chunks = squares // CHUNK_SQUARES
        for chunk in filter(self.has, chunks_of(box.in_blocks(CHUNK_SQUARES))):
            xs, ys = (squares[(chunks == chunk).all(axis=1)] % RING).T
            self.seen[ys, xs] = True
        for x, y in chunks_of(box.in_blocks(PATCH).widened(1)):  # a square's clock is a blend of nearby patches
            if self.has((x * PATCH // CHUNK_SQUARES, y * PATCH // CHUNK_SQUARES)):
                self.clocks[y % len(self.clocks), x % len(self.clocks)] = self.final_clock
        self.ticks += 1

    def fetch(self, view: Box) -> list[LazyResult[PlaneHistory]]:
        """Load the chunks that have been grown. Returns the job for the next, which is the nearest to the view."""
        near = set(chunks_of(view.widened(CHUNK_SQUARES // 2).in_blocks(CHUNK_SQUARES)))
        for chunk, job in list(self.pending.items()):
            if job.done or chunk not in near:
                del self.pending[chunk]
            if job.result and chunk in near:
                self._load(chunk, job.result)
        middle = (view.x + view.width / 2) / CHUNK_SQUARES - 0.5, (view.y + view.height / 2) / CHUNK_SQUARES - 0.5
        missing = [chunk for chunk in near if not self.has(chunk)]
        if missing and not self.pending:
            x, y = chunk = min(missing, key=lambda chunk: (np.hypot(*np.subtract(chunk, middle)), chunk))
            box = Box(x * CHUNK, y * CHUNK, CHUNK, CHUNK)
            self.pending[chunk] = LazyResult(partial(plane_history, self.world, box))
        return list(self.pending.values())

    def _load(self, chunk: Position, history: PlaneHistory) -> None:
        slot = chunk[0] % SLOTS, chunk[1] % SLOTS
        squares, cells, patches = (
            Box(*slot, 1, 1).scaled(CHUNK_SQUARES // side).inside(Box(0, 0, 0, 0)) for side in (1, 2, PATCH)
        )
        if (evicted := self.loaded.get(slot)) and self.clocks[patches].any():
            self.saved_clocks[evicted] = self._packed(self.clocks[patches])
        self.clocks[patches] = self._unpacked(self.saved_clocks.pop(chunk)) if chunk in self.saved_clocks else 0
        self.touched[cells], self.decided[cells] = history.touched, history.decided
        self.sets[cells], self.tiles[cells] = history.sets, history.tiles
        self.weight_rows[cells] = history.weight_rows
        ages = history.touched - history.founded
        self.colour_indices[cells] = colony_colours(history.colonies, ages, 0.8 * self.steps)
        self.walls[squares], self.doors[squares] = history.walls, history.doors
        self.cell_walls[cells] = halved(history.walls.view(np.uint8), np.add) * 60
        self.loaded[slot] = chunk
        self.loads, self.growing = self.loads + 1, True

    def _packed(self, clocks: Floats) -> bytes:
        return zlib.compress((clocks * (255 / self.final_clock)).round().astype(np.uint8).tobytes())

    def _unpacked(self, packed: bytes) -> Floats:
        levels = np.frombuffer(zlib.decompress(packed), np.uint8).reshape(CHUNK_SQUARES // PATCH, -1)
        return levels / 255 * self.final_clock

    def grow(self, view: Box, middle: tuple[float, float], reach: tuple[float, float], seconds: float) -> None:
        """Advance the clocks: to the end within the first `reach` of the middle, and ever less out to the second."""
        patches = view.widened(2 * PATCH).in_blocks(PATCH)
        xs, ys = np.arange(patches.x, patches.x + patches.width), np.arange(patches.y, patches.y + patches.height)
        distances = np.hypot((xs + 0.5) * PATCH - middle[0], (ys[:, None] + 0.5) * PATCH - middle[1])
        wanted = self.final_clock * ((reach[1] - distances) / (reach[1] - reach[0])).clip(0, 1)
        chunks = patches.in_blocks(CHUNK_SQUARES // PATCH)
        loaded = np.reshape(list(map(self.has, chunks_of(chunks))), (chunks.height, chunks.width))
        wanted *= loaded[ys * PATCH // CHUNK_SQUARES - chunks.y][:, xs * PATCH // CHUNK_SQUARES - chunks.x]
        ring = np.ix_(ys % len(self.clocks), xs % len(self.clocks))
        clocks = self.clocks[ring]
        behind = (wanted - clocks).clip(0)
        self.growing = bool((behind > 0.01).any())
        if self.growing:
            # The ground under the walker hurries, so that nobody stands on nothing.
            hurry = np.where(distances < 1.5 * PATCH, 5, 1)
            self.clocks[ring] = clocks + np.minimum(behind, seconds * RATE * hurry * self.steps / USUAL_STEPS)
            self.ticks += 1


def chunks_of(box: Box) -> list[Position]:
    """The positions in a box of chunks or patches, in reading order."""
    return [(x, y) for y, x in product(range(box.y, box.y + box.height), range(box.x, box.x + box.width))]
