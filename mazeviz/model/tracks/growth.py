"""The track of growth: what any cell held, and how many were in each state, at any moment."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, Position
from mazeviz.engine.chance import SPAN, spark_limits
from mazeviz.engine.components import labelled
from mazeviz.engine.settings import STYLES, Settings
from mazeviz.engine.tiles import ALL
from mazeviz.engine.weights import tile_chances
from mazeviz.engine.wfc import GrowthStep, first_step
from mazeviz.model.moment import Moment, Phase
from mazeviz.model.tracks.growth_history import Counts, GrowthHistory, StepSummary
from mazeviz.model.tracks.landmarks import growth_landmarks
from mazeviz.model.tracks.track import Landmark, Track


@dataclass(frozen=True)
class Cell:
    """What is known of one cell at one moment. Steps that have not come yet are None."""

    tiles: int  # its set now
    first: int  # the set that it was given when touched, or all eight
    around: tuple[int, ...]  # its neighbours' sets just before that
    touched: StepSummary | None
    decided: StepSummary | None
    chances: tuple[float, ...] = (1 / 8,) * 8  # for each tile, that the cell takes it from its `first` set


class GrowthTrack(Track):
    cursor_size = 2

    def __init__(self, settings: Settings) -> None:
        super().__init__(Phase.GROW)
        self.settings = settings
        self._landmarks: list[Landmark] = []
        self._changed: tuple[int, Ints] = 0, np.empty(0, int)
        limits = spark_limits(replace(settings, style="connected"))
        rounds = next(round_ for round_, limit in enumerate(limits, 1) if limit > 0.9 * SPAN)
        self.estimated_length = rounds * (settings.depth + 1)

        self.history = GrowthHistory(settings, lifetime=self.estimated_length)
        self.history.add(first_step(settings), 1)
        no_sparks, counts = np.empty((0, 2), int), Counts(decided=1, fresh=1)
        self.summaries = [StepSummary("first", 0, 0, 1, settings.first_cell, no_sparks, counts)]
        self.length = 1

    @property
    def rounds(self) -> int:
        """How many rounds growth took, once it is complete."""
        return self.settings.rounds if STYLES[self.settings.style].counted else max(self.summaries[-1].round, 1)

    def add(self, step: GrowthStep) -> None:
        number, size, counts = self.length + 1, step.x.size, self.summaries[-1].counts
        counts = counts._replace(superposed=counts.superposed + self.history.add(step, number))
        if step.kind != "adjust":
            counts = counts._replace(decided=counts.decided + size, superposed=counts.superposed - size)
        if step.kind == "collapse":
            counts = counts._replace(fresh=size, sparked=step.sparks)
        sparks = np.stack([step.x[size - step.sparks :], step.y[size - step.sparks :]], axis=1)
        self.summaries.append(
            StepSummary(step.kind, step.round, step.sweep, size, (int(step.x[0]), int(step.y[0])), sparks, counts)
        )
        self.length = number

    def close(self) -> Mask:
        """Add a last step, in which the glow cools and the cells become squares. Returns the walls."""
        last = self.summaries[-1]
        counts = last.counts._replace(fresh=0, sparked=0)
        self.summaries.append(replace(last, kind="done", changed=0, sparks=last.sparks[:0], counts=counts))
        self.length, self.complete = len(self.summaries), True
        return self.history.walls

    def count_sealed(self) -> Generator[None, None, int]:
        """Count the regions of floor, but the largest, once growth is complete."""
        _, regions = yield from labelled(~self.history.walls, corners=False)
        return regions - 1

    def parts(self, step: int) -> int:
        return self.summaries[step - 1].changed if step > 1 else 0

    def part_at(self, moment: Moment) -> Position | None:
        x, y = self.cell_reached(moment)
        return 2 * x + 1, 2 * y + 1

    def changed_by(self, step: int) -> Ints:
        """The cells that a step changed, in reading order, as flat indices.

        This scans the whole field and a frame asks many times, so the last answer is cached.
        """
        if self._changed[0] != step:
            steps = self.history.touched if self.summaries[step - 1].kind == "adjust" else self.history.decided
            self._changed = step, np.flatnonzero(steps == step)
        return self._changed[1]

    def summary_at(self, moment: Moment) -> StepSummary:
        """The summary of the current step: before growth the first, and after growth the last."""
        return self.summaries[max(moment.current, 1) - 1 if moment.phase == self.phase else -1]

    def cell_reached(self, moment: Moment) -> Position:
        """The cell that a part of a step has just dealt with."""
        y, x = divmod(int(self.changed_by(moment.current)[moment.part - 1]), self.settings.width)
        return x, y

    def cell(self, position: Position, moment: Moment) -> Cell:
        (x, y), history = position, self.history
        now = moment.current if moment.phase == self.phase else self.length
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
        decided, superposed, fresh, sparked = summary.counts
        waiting = self.changed_by(moment.current)[moment.part :] if moment.part else np.empty(0, int)
        if summary.kind == "adjust":
            return Counts(decided, superposed - waiting.size, fresh, sparked)
        collapsing = int(np.count_nonzero(self.history.sets.take(waiting)))
        sparked -= waiting.size - collapsing
        return Counts(decided - waiting.size, superposed + collapsing, fresh - waiting.size, sparked)

    def ticks(self, step: int) -> int:
        """How many sweeps and collapses, idle ones too, the engine has made by the end of this step."""
        summary = self.summaries[step - 1]
        if summary.kind == "first":
            return 0
        before = (summary.round - 1) * (self.settings.depth + 1) + summary.sweep
        return before + 1 if summary.kind == "collapse" else before

    def landmarks(self) -> Iterator[Landmark]:
        if not self._landmarks:  # every frame of a talk asks
            found = list(growth_landmarks(self.history, self.summaries[: self.length], self.settings.depth))
            self._landmarks = found if self.complete else []
            return iter(found)
        return iter(self._landmarks)
