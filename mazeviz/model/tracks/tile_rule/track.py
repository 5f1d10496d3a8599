"""The track of the tile rule: what any cell held, and how many were in each state, at any moment."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.box import Box
from mazeviz.engine.chance import SPAN
from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import STYLES, Settings
from mazeviz.engine.steps import watch
from mazeviz.engine.tile_rule import TileStep, first_step, grow, spark_limits
from mazeviz.engine.tiles import ALL
from mazeviz.engine.weights import tile_chances
from mazeviz.model.moment import Moment
from mazeviz.model.tracks.growth import NO_CELLS, GrowthTrack
from mazeviz.model.tracks.tile_rule.history import Counts, StepSummary, TileHistory
from mazeviz.model.tracks.tile_rule.landmarks import growth_landmarks
from mazeviz.model.tracks.track import Landmark


class Cell(NamedTuple):
    """What is known of one cell at one moment. Steps that have not come yet are None."""

    tiles: int  # its set now
    first: int  # the set that it was given when touched, or all eight
    around: tuple[int, ...]  # its neighbours' sets just before that
    touched: StepSummary | None
    decided: StepSummary | None
    chances: tuple[float, ...]  # for each tile, that the cell takes it from its `first` set


class TileTrack(GrowthTrack):
    unit = "round"
    part_size = 2
    figure = "tiles"

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.facts = (f"depth {settings.depth}",)
        self._landmarks: list[Landmark] = []
        self._changed: tuple[int, Ints] = 0, np.empty(0, int)
        limits = spark_limits(replace(settings, style="connected"))
        rounds = next(round_ for round_, limit in enumerate(limits, 1) if limit > 0.9 * SPAN)
        self.estimated_length = rounds * (settings.depth + 1)

        self.history = TileHistory(settings, lifetime=self.estimated_length)
        self.history.add(first_step(settings), 1)
        self.colour_indices = self.history.colour_indices
        self.summaries = [StepSummary("first", 0, 0, 1, settings.first_cell, NO_CELLS, Counts(decided=1))]
        self.length = 1

    def record(self) -> Generator[object, None, Maze]:
        maze = yield from watch(grow(self.settings, colonies=True), self._add)
        # In one more step, the glow cools and the cells become squares.
        self.summaries.append(replace(self.summaries[-1], kind="done", changed=0, sparks=NO_CELLS))
        self.length += 1
        return Maze(self.history.walls, maze.cells)  # the same walls, in the array that the view has drawn from

    def _add(self, step: TileStep) -> None:
        if not step.x.size:
            return
        number, size = self.length + 1, step.x.size
        touched, chosen = self.history.add(step, number), 0 if step.kind == "adjust" else size
        decided, superposed = self.summaries[-1].counts
        counts = Counts(decided + chosen, superposed + touched - chosen)
        sparks = np.stack([step.x[size - step.sparks :], step.y[size - step.sparks :]], axis=1)
        where = int(step.x[0]), int(step.y[0])
        self.summaries.append(StepSummary(step.kind, step.round, step.sweep, size, where, sparks, counts))
        self.length = number

    def percent_grown(self, step: int) -> int:
        return 100 * self.summaries[max(step, 1) - 1].counts.decided // self.history.cell_count

    def work_at(self, step: int) -> int:
        return self.summaries[max(step, 1) - 1].round

    @property
    def total_work(self) -> int:
        """A counted style may idle through its last rounds."""
        return self.settings.rounds if STYLES[self.settings.style].counted else max(super().total_work, 1)

    def changed_cells(self, step: int) -> Ints:
        y, x = np.divmod(self.changed_by(step), self.settings.width)
        return np.stack([x, y], axis=1)

    def front(self, step: int, cells: Box) -> Ints:
        touched = self.history.touched[cells.y : cells.y + cells.height, cells.x : cells.x + cells.width]
        y, x = np.nonzero((touched > max(step - self.settings.depth - 1, 0)) & (touched <= step))
        return np.stack([x + cells.x, y + cells.y], axis=1)

    def parts(self, step: int) -> int:
        return self.summaries[step - 1].changed if step > 1 else 0

    def part_at(self, moment: Moment) -> Position | None:
        x, y = self.cell_reached(moment)
        return 2 * x + 1, 2 * y + 1

    def changed_by(self, step: int) -> Ints:
        """The cells that a step changed, in reading order, as flat indices.

        This scans the whole field and a frame asks many times, so the last answer is cached.
        """
        known, changed = self._changed  # read once, since an export's thread may ask too
        if known != step:
            steps = self.history.touched if self.summaries[step - 1].kind == "adjust" else self.history.decided
            changed = np.flatnonzero(steps == step)
            self._changed = step, changed
        return changed

    def cell_reached(self, moment: Moment) -> Position:
        """The cell that a part of a step has just dealt with."""
        y, x = divmod(int(self.changed_by(moment.current)[moment.part - 1]), self.settings.width)
        return x, y

    def cell(self, position: Position, moment: Moment) -> Cell:
        (x, y), history = position, self.history
        now = self.step_at(moment)
        if moment.phase == self.phase and moment.part and (y, x) > self.cell_reached(moment)[::-1]:
            now -= 1
        touched, decided = (
            self.summaries[step - 1] if 0 < step <= now else None
            for step in (history.touched[y, x], history.decided[y, x])
        )
        first = int(history.sets[y, x]) if touched else 0
        tiles = int(history.tiles[y, x]) if decided else first
        around = tuple(history.around[:, y, x].tolist()) if first else (0,) * 4
        by_row = tile_chances(self.settings.weights)[:, first or ALL]
        # In a mixed maze, an untouched cell may yet join a colony of any kind.
        chances = by_row[history.weight_rows[y, x]] if touched else by_row.mean(axis=0)
        return Cell(tiles, first or ALL, around, touched, decided, tuple(chances.tolist()))

    def counts(self, moment: Moment) -> Counts:
        if not moment.current:
            return Counts()
        summary = self.summaries[moment.current - 1]
        decided, superposed = summary.counts
        waiting = self.changed_by(moment.current)[moment.part :] if moment.part else np.empty(0, int)
        if summary.kind == "adjust":
            return Counts(decided, superposed - waiting.size)
        collapsing = int(np.count_nonzero(self.history.sets.take(waiting)))
        return Counts(decided - waiting.size, superposed + collapsing)

    def ticks(self, step: int) -> int:
        """How many sweeps and collapses, idle ones too, the engine has made by the end of this step."""
        summary = self.summaries[step - 1]
        if summary.kind == "first":
            return 0
        before = (summary.round - 1) * (self.settings.depth + 1) + summary.sweep
        return before + 1 if summary.kind == "collapse" else before

    def landmarks(self) -> Iterator[Landmark]:
        is_final, found = self.complete, self._landmarks
        if not found:
            found = list(growth_landmarks(self.history, self.summaries[: self.length], self.settings.depth))
            self._landmarks = found if is_final else []  # every frame of a talk asks
        yield from found
        yield from super().landmarks()
