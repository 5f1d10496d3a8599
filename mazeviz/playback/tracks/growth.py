"""Growth, step by step."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, Position
from mazeviz.engine.chance import SPAN, spark_limits
from mazeviz.engine.growth.rounds import GrowthStep, first_tile
from mazeviz.engine.growth.tiles import ALL
from mazeviz.engine.settings import Settings
from mazeviz.playback.moment import BEGINNING, Moment, Phase
from mazeviz.playback.tracks.cells import Stamps
from mazeviz.playback.tracks.track import CloseUp, Landmark, Track

CORNER = ((0, 0), (1, 0), (0, 1))


class Counts(NamedTuple):
    """Of cells."""

    decided: int = 0
    superposed: int = 0
    fresh: int = 0  # decided by the latest collapse
    sparked: int = 0  # of those


@dataclass(frozen=True)
class Beat:
    """One step of growth that changed something, with the counts after it."""

    kind: str  # "first", "done", or that of the engine's step
    round: int
    sweep: int
    changed: int
    where: Position  # one of the cells that changed
    sparks: Ints  # rows of x, y
    counts: Counts


@dataclass(frozen=True)
class Cell:
    """What is known of one cell at one moment. Steps that have not come yet are None."""

    tiles: int  # its set now
    first: int  # the set that it was given when touched, or all eight
    around: tuple[int, ...]  # its neighbours' sets just before that
    touched: Beat | None
    decided: Beat | None


class GrowthTrack(Track):
    grain = 2

    def __init__(self, settings: Settings) -> None:
        super().__init__(Phase.GROW)
        self.settings = settings
        self._changed: tuple[int, Ints] = 0, np.empty(0, int)
        limits = spark_limits(replace(settings, style="connected"))
        rounds = next(round_ for round_, limit in enumerate(limits, 1) if limit > 0.9 * SPAN)
        self.guess = rounds * (settings.depth + 1)

        self.stamps = Stamps(settings, lifetime=self.guess)
        zero = np.zeros(1, int)
        self.stamps.add(GrowthStep("pick", 0, 0, zero, zero, first_tile(settings), colonies=zero), 1)
        self.beats = [Beat("first", 0, 0, 1, (0, 0), np.empty((0, 2), int), Counts(decided=1, fresh=1))]
        self.length = 1

    def add(self, step: GrowthStep) -> None:
        number, size, counts = self.length + 1, step.x.size, self.beats[-1].counts
        counts = counts._replace(superposed=counts.superposed + self.stamps.add(step, number))
        if step.kind != "adjust":
            counts = counts._replace(decided=counts.decided + size, superposed=counts.superposed - size)
        if step.kind == "collapse":
            counts = counts._replace(fresh=size, sparked=step.sparks)
        sparks = np.stack([step.x[size - step.sparks :], step.y[size - step.sparks :]], axis=1)
        self.beats.append(
            Beat(step.kind, step.round, step.sweep, size, (int(step.x[0]), int(step.y[0])), sparks, counts)
        )
        self.length = number

    def close(self) -> Mask:
        """A last step, in which the glow cools and the cells become squares."""
        last = self.beats[-1]
        counts = last.counts._replace(fresh=0, sparked=0)
        self.beats.append(replace(last, kind="done", changed=0, sparks=last.sparks[:0], counts=counts))
        self.length, self.complete = len(self.beats), True
        return self.stamps.walls

    def parts(self, step: int) -> int:
        return self.beats[step - 1].changed if step > 1 else 0

    def part_at(self, moment: Moment) -> Position | None:
        x, y = self.cell_reached(moment)
        return 2 * x + 1, 2 * y + 1

    def changed_by(self, step: int) -> Ints:
        """The cells that a step changed, in reading order, as flat indices.

        It scans the whole field and a frame asks many times, so the last answer is kept.
        """
        if self._changed[0] != step:
            steps = self.stamps.touched if self.beats[step - 1].kind == "adjust" else self.stamps.decided
            self._changed = step, np.flatnonzero(steps == step)
        return self._changed[1]

    def cell_reached(self, moment: Moment) -> Position:
        """The cell that a part of a step has just dealt with."""
        y, x = divmod(int(self.changed_by(moment.current)[moment.part - 1]), self.settings.width)
        return x, y

    def cell(self, position: Position, moment: Moment) -> Cell:
        (x, y), stamps = position, self.stamps
        now = moment.current if moment.phase == self.phase else self.length
        if moment.phase == self.phase and moment.part and (y, x) > self.cell_reached(moment)[::-1]:
            now -= 1
        touched, decided = (
            self.beats[step - 1] if 0 < step <= now else None for step in (stamps.touched[y, x], stamps.decided[y, x])
        )
        first = int(stamps.sets[y, x]) if touched else 0
        tiles = int(stamps.tiles[y, x]) if decided else first
        around = tuple(stamps.around[:, y, x].tolist()) if first else (0,) * 4
        return Cell(tiles, first or ALL, around, touched, decided)

    def counts(self, moment: Moment) -> Counts:
        if not moment.current:
            return Counts()
        beat = self.beats[moment.current - 1]
        decided, superposed, fresh, sparked = beat.counts
        waiting = self.changed_by(moment.current)[moment.part :] if moment.part else np.empty(0, int)
        if beat.kind == "adjust":
            return Counts(decided, superposed - waiting.size, fresh, sparked)
        collapsing = int(np.count_nonzero(self.stamps.sets.take(waiting)))
        sparked -= waiting.size - collapsing
        return Counts(decided - waiting.size, superposed + collapsing, fresh - waiting.size, sparked)

    def ticks(self, step: int) -> int:
        """How many sweeps and collapses, idle ones too, the engine has made by the end of this step."""
        beat = self.beats[step - 1]
        if beat.kind == "first":
            return 0
        return (beat.round - 1) * (self.settings.depth + 1) + beat.sweep + (beat.kind == "collapse")

    def landmarks(self) -> Iterator[Landmark]:
        def at(name: str, step: int, cell: Position) -> Landmark:
            # From the corner, growth goes only one way. A spark needs something round it to be placed by.
            reach = 9 if name == "spark" else (self.settings.depth + 1) * (1 if cell in CORNER else 2) + 1
            return Landmark(name, Moment(self.phase, step), CloseUp((2 * cell[0] + 2, 2 * cell[1] + 2), reach))

        yield Landmark("tiles", BEGINNING)
        yield at("first", 1, (0, 0))
        beats = self.beats
        sweep = next((step for step, beat in enumerate(beats, 1) if beat.kind == "adjust"), len(beats))
        collapse = next((step for step, beat in enumerate(beats, 1) if step > sweep and beat.kind == "collapse"), 0)
        if collapse:
            for name, step in ("sweep", sweep), ("sweeps", collapse - 1), ("collapse", collapse):
                yield at(name, step, beats[sweep - 1].where)
        for step, beat in enumerate(beats, 1):
            if len(beat.sparks) and step != collapse:
                yield at("spark", step, tuple(beat.sparks[0].tolist()))
                break
        yield Landmark("grown", Moment(self.phase, inf))
