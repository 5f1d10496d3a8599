"""The generation of a maze: the tracks of its doors and joins, and the computation that fills all its tracks."""

from collections.abc import Generator, Iterator
from math import inf

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, Position
from mazeviz.engine.components import Components, WallEdits
from mazeviz.engine.generate import generate_with_colonies
from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import STYLES, Settings
from mazeviz.engine.steps import watch
from mazeviz.engine.wfc import GrowthStep
from mazeviz.model.jobs import Computation
from mazeviz.model.moment import Moment, Phase
from mazeviz.model.tracks.growth import GrowthTrack
from mazeviz.model.tracks.track import Landmark, Track

LARGE = 400 * 250  # squares. In a larger maze a single change is too small to see,
BRIEF = 1.4  # so a finish takes only this many seconds.
LOOSE_PARTS = {"doors": "regions", "joins": "islands"}


class FinishTrack(Track):
    """Doors or joins. Step 1 shows the loose parts, and each later step is a batch of changed squares."""

    walls: Mask  # before any change
    parts_and_changes: Ints  # [y, x]: n in loose part n, and -n on the nth square to change
    needs: Ints  # for each part, how many squares must change before it is attached

    def __init__(self, name: str) -> None:
        super().__init__(Phase[name.upper()])
        self.name = name
        self.opens = name == "doors"  # or else it adds walls
        self.batches: list[WallEdits] = []
        self.ends = [0, 0]  # how many squares have changed after each step

    def begin(self, components: Components, walls: Mask) -> None:
        self.walls, self.parts_and_changes, self.needs = walls, components.parts, components.needs
        if walls.size > LARGE:
            self.pace = self.pace._replace(seconds=BRIEF)
        self.length = 1

    def add(self, step: WallEdits) -> None:
        done = self.ends[-1] + step.x.size
        self.parts_and_changes[step.y, step.x] = -1 - np.arange(self.ends[-1], done)
        self.batches.append(step)
        self.ends.append(done)
        self.length += 1

    def close(self) -> Mask:
        """Returns the walls after all changes."""
        walls = self.walls.copy()
        for batch in self.batches:
            walls[batch.y, batch.x] = not self.opens
        self.complete = True
        return walls

    def changed(self, moment: Moment) -> int:
        return self.ends[int(moment.step)] + moment.part if moment.part else self.ends[moment.current]

    def loose(self, moment: Moment) -> int:
        return int(np.count_nonzero(self.needs > self.changed(moment)))

    def parts(self, step: int) -> int:
        return self.ends[step] - self.ends[step - 1]

    def part_at(self, moment: Moment) -> Position | None:
        batch = self.batches[moment.current - 2]
        return int(batch.x[moment.part - 1]), int(batch.y[moment.part - 1])

    def landmarks(self) -> Iterator[Landmark]:
        if self.length > 1 or not self.complete:
            yield Landmark(LOOSE_PARTS[self.name], Moment(self.phase, 1))
            yield Landmark(self.name, Moment(self.phase, inf))


class Generation(Computation):
    """Runs the engine, and records each step in the track that it belongs to."""

    def __init__(self, settings: Settings) -> None:
        self.growth = GrowthTrack(settings)
        self.finishes = [FinishTrack(name) for name in STYLES[settings.style].finishes]
        self.maze: Maze | None = None
        self._recording: GrowthTrack | FinishTrack = self.growth

    def compute(self) -> Generator[object, None, None]:
        maze = yield from watch(generate_with_colonies(self.growth.settings), self._add)
        self._recording.close()
        self.maze, self.done = maze, True

    def _add(self, step: GrowthStep | Components | WallEdits | None) -> None:
        match step, self._recording:
            case GrowthStep(), GrowthTrack() as growth if step.x.size:
                growth.add(step)
            case WallEdits(), FinishTrack() as finish:
                finish.add(step)
            case Components(), ended:
                self._recording = next(finish for finish in self.finishes if not finish.length)
                self._recording.begin(step, ended.close())
