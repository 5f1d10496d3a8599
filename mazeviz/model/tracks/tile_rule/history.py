"""The history of growth by the tile rule: a summary of each step, and for each cell the steps at which it changed."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, Position, Sets
from mazeviz.engine.settings import Settings
from mazeviz.engine.tile_rule import TileStep
from mazeviz.engine.tiles import AVERAGE
from mazeviz.model.tracks.growth import PLAIN_WALL, colony_colours


class Counts(NamedTuple):
    """How many cells are in each state."""

    decided: int = 0
    superposed: int = 0


@dataclass(frozen=True)
class StepSummary:
    """One step of growth that changed something, with the counts after it."""

    kind: str  # "first", "done", or that of the engine's step
    round: int
    sweep: int
    changed: int
    where: Position  # one of the cells that changed
    sparks: Ints  # rows of x, y
    counts: Counts


CROWD = 8  # colonies founded in one step


class TileHistory:
    """What happened to each cell, and in which step, as arrays [y, x].

    Steps count from 1, which is the first tile, and 0 means never.
    """

    def __init__(self, settings: Settings, lifetime: int) -> None:
        shape = settings.height, settings.width
        self.lifetime = lifetime
        self.inside, self.cell_count = settings.inside, settings.cell_count  # the cells that belong to the maze
        self.weight_rows = np.zeros(shape, np.uint8)  # the cell's row in the tables of `weights`, once touched
        self.touched, self.decided = np.zeros((2, *shape), np.int32)
        self.sets: Sets = np.zeros(shape, np.uint8)  # what the first sweep to touch it gave it; none if it sparked
        self.around: Sets = np.zeros((4, *shape), np.uint8)  # by side: its neighbours' sets just before that sweep
        self.tiles: Sets = np.zeros(shape, np.uint8)
        self.colour_indices = np.full(shape, PLAIN_WALL, np.uint8)
        self.walls: Mask = np.ones((2 * shape[0] + 2, 2 * shape[1] + 2), bool)  # by square, of the tiles so far
        self.founded = np.zeros(self.tiles.size, np.int32)  # by colony: the step that it began in
        self.colonies = 0

    def add(self, step: TileStep, number: int) -> int:
        """Record a step. Returns how many of its cells were untouched."""
        assert step.colonies is not None
        width = self.tiles.shape[1]
        cells = step.y.astype(np.intp) * width + step.x
        fresh = self.touched.take(cells) == 0
        self.touched.put(cells.compress(fresh), number)
        if step.weight_rows is not None:
            self.weight_rows.put(cells, step.weight_rows)
        if step.around is not None:
            self.sets.put(cells, step.sets)
            self.around.reshape(4, -1)[:, cells] = step.around
        else:
            self.tiles.put(cells, step.sets)
            self.decided.put(cells, number)
            for row, column in np.ndindex(2, 2):
                self.walls[2 * step.y + 1 + row, 2 * step.x + 1 + column] = AVERAGE[:, row, column].take(step.sets)
        before, self.colonies = self.colonies, max(self.colonies, int(step.colonies.max()) + 1)
        # The crowd of tiny colonies that fills the last hollows would all be bright centres, so they begin old.
        crowded = self.colonies - before > CROWD and number > 0.7 * self.lifetime
        self.founded[before : self.colonies] = number - 2 * self.lifetime // 5 if crowded else number
        colonies = step.colonies.compress(fresh)
        ages = number - self.founded.take(colonies)
        self.colour_indices.put(cells.compress(fresh), colony_colours(colonies, ages, self.lifetime))
        return colonies.size


def cell_of(square: Position, settings: Settings) -> Position:
    """The cell that holds a square; for the border, the nearest."""
    x, y = (max(side - 1, 0) // 2 for side in square)
    return min(x, settings.width - 1), min(y, settings.height - 1)
