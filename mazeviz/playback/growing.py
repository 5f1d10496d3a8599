"""The history of a maze's making. It only ever gains facts, so any moment is a comparison of step numbers."""

from collections.abc import Generator
from dataclasses import dataclass, replace

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, Position
from mazeviz.engine.chance import SPAN, spark_limits
from mazeviz.engine.finish.parts import Mend, Survey
from mazeviz.engine.generation import generate
from mazeviz.engine.growth.rounds import GrowthStep, first_tile
from mazeviz.engine.growth.tiles import ALL, flatten
from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import Settings
from mazeviz.engine.steps import watch
from mazeviz.playback.mending import Mending
from mazeviz.playback.moment import Moment, Phase
from mazeviz.playback.worker import Worker


@dataclass(frozen=True)
class Beat:
    """One step of growth that changed something, with the totals after it."""

    kind: str  # "first", "done", or that of the engine's step
    round: int
    sweep: int
    changed: int
    where: Position  # one of the cells that changed
    sparks: Ints  # rows of x, y
    decided: int
    superposed: int
    fresh: int  # decided by the latest collapse, and sparked by it
    sparked: int


@dataclass(frozen=True)
class Cell:
    """What is known of one cell at one moment. Steps that have not come yet are None."""

    tiles: int  # its set now
    first: int  # the set that it was given when touched, or all eight
    around: tuple[int, ...]  # its neighbours' sets just before that
    touched: Beat | None
    decided: Beat | None


def cell_of(square: Position, settings: Settings) -> Position:
    """The cell that holds a square; for the border, the nearest."""
    x, y = (max(side - 1, 0) // 2 for side in square)
    return min(x, settings.width - 1), min(y, settings.height - 1)


class Growing:
    """Steps count from 1, which is the first tile. In `touched` and `decided`, 0 means never."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        shape = settings.height, settings.width
        self.touched, self.decided = np.zeros(shape, np.int32), np.zeros(shape, np.int32)
        self.sets, self.tiles = np.zeros(shape, np.uint8), np.zeros(shape, np.uint8)
        self.around = np.zeros((4, *shape), np.uint8)
        self.beats: list[Beat] = []
        self.grown: Mask | None = None  # the walls as growth left them
        self.mendings: dict[Phase, Mending] = {}
        self._changed: tuple[int, Ints] = 0, np.empty(0, int)
        limits = spark_limits(replace(settings, style="connected"))
        rounds = next(round_ for round_, limit in enumerate(limits, 1) if limit > 0.9 * SPAN)
        self.estimate = rounds * (settings.depth + 1)

        self.touched[0, 0] = self.decided[0, 0] = 1
        self.tiles[:1, 0] = first_tile(settings)
        self.beats.append(Beat("first", 0, 0, 1, (0, 0), np.empty((0, 2), int), 1, 0, 1, 0))
        self.worker = Worker(self._record())

    def _record(self) -> Generator[object, None, Maze]:
        maze = yield from watch(generate(self.settings), self._add)
        if self.grown is None:
            self._close()
        return maze

    def _close(self) -> Mask:
        """A last step, in which the glow cools and the cells become squares."""
        last = self.beats[-1]
        self.beats.append(replace(last, kind="done", changed=0, sparks=last.sparks[:0], fresh=0, sparked=0))
        self.grown = flatten(self.tiles)
        return self.grown

    def _add(self, step: GrowthStep | Survey | Mend) -> None:
        if isinstance(step, Mend):
            self.mendings[max(self.mendings)].add(step)
        elif step.kind == "regions":
            self.mendings[Phase.DOORS] = Mending(step, self._close())
        elif isinstance(step, Survey):
            doors = self.mendings[Phase.DOORS]
            self.mendings[Phase.JOINS] = Mending(step, doors.walls & (doors.parts >= 0))
        elif step.x.size:
            self.beats.append(self._beat(step))

    def _beat(self, step: GrowthStep) -> Beat:
        number, last, size = len(self.beats) + 1, self.beats[-1], step.x.size
        cells = step.y * self.settings.width + step.x
        untouched = cells.compress(self.touched.take(cells) == 0)
        self.touched.put(untouched, number)
        sparks = np.stack([step.x, step.y], axis=1)[size - step.sparks :].copy()
        where = int(step.x[0]), int(step.y[0])
        beat = replace(last, kind=step.kind, round=step.round, sweep=step.sweep, changed=size, where=where)
        beat = replace(beat, sparks=sparks, superposed=last.superposed + untouched.size)
        if step.around is not None:
            self.sets.put(cells, step.sets)
            self.around.reshape(4, -1)[:, cells] = step.around
            return beat
        self.tiles.put(cells, step.sets)
        self.decided.put(cells, number)
        beat = replace(beat, decided=last.decided + size, superposed=beat.superposed - size)
        return replace(beat, fresh=size, sparked=step.sparks) if step.kind == "collapse" else beat

    def changed_by(self, step: int) -> Ints:
        """The cells that a step changed, in reading order, as flat indices.

        It scans the whole field and a frame asks many times, so the last answer is kept.
        """
        if self._changed[0] != step:
            steps = self.touched if self.beats[step - 1].kind == "adjust" else self.decided
            self._changed = step, np.flatnonzero(steps == step)
        return self._changed[1]

    def cursor(self, moment: Moment) -> Position:
        """The cell that a part of a step has just reached."""
        y, x = divmod(int(self.changed_by(moment.current)[moment.part - 1]), self.settings.width)
        return x, y

    def cell(self, position: Position, moment: Moment) -> Cell:
        x, y = position
        now = moment.current if moment.phase == Phase.GROW else len(self.beats)
        if moment.phase == Phase.GROW and moment.part and (y, x) > self.cursor(moment)[::-1]:
            now -= 1
        touched, decided = (
            self.beats[step - 1] if 0 < step <= now else None for step in (self.touched[y, x], self.decided[y, x])
        )
        first = int(self.sets[y, x]) if touched else 0
        tiles = int(self.tiles[y, x]) if decided else first
        around = tuple(self.around[:, y, x].tolist()) if first else (0,) * 4
        return Cell(tiles, first or ALL, around, touched, decided)

    def counts(self, moment: Moment) -> tuple[int, int, int, int]:
        """How many cells are decided, superposed, fresh from the latest collapse, and sparked by it."""
        if not moment.current:
            return 0, 0, 0, 0
        beat = self.beats[moment.current - 1]
        waiting = self.changed_by(moment.current)[moment.part :] if moment.part else np.empty(0, int)
        if beat.kind == "adjust":
            return beat.decided, beat.superposed - waiting.size, beat.fresh, beat.sparked
        collapsing = int(np.count_nonzero(self.sets.take(waiting)))
        sparked = beat.sparked - (waiting.size - collapsing)
        return beat.decided - waiting.size, beat.superposed + collapsing, beat.fresh - waiting.size, sparked

    def ticks(self, step: int) -> int:
        """How many sweeps and collapses, idle ones too, the engine has made by the end of this step."""
        beat = self.beats[step - 1]
        if beat.kind == "first":
            return 0
        return (beat.round - 1) * (self.settings.depth + 1) + beat.sweep + (beat.kind == "collapse")
