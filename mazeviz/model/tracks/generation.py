"""The generation of a maze: the tracks of its doors and joins, and the computation that fills all its tracks."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import partial
from math import inf

import numpy as np

from mazeviz.engine import sample_rule, tile_rule
from mazeviz.engine.arrays import Ints, Mask, Position
from mazeviz.engine.components import Components, WallEdits, labelled
from mazeviz.engine.generate import GrowthRule, finish, growth_rule_of
from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import STYLES, Settings
from mazeviz.engine.steps import Pausing
from mazeviz.model.jobs import Computation, LazyResult
from mazeviz.model.moment import Moment, Phase
from mazeviz.model.tracks.growth import GrowthTrack
from mazeviz.model.tracks.sample_rule.track import SampleTrack
from mazeviz.model.tracks.tile_rule.track import TileTrack
from mazeviz.model.tracks.track import Landmark, Track

LARGE = 400 * 250  # squares. In a larger maze a single change is too small to see,
BRIEF = 1.4  # so a finish takes only this many seconds.
LOOSE_PARTS = {"doors": "regions", "joins": "islands"}
GROWTH_TRACKS: dict[GrowthRule, type[GrowthTrack]] = {tile_rule.grow: TileTrack, sample_rule.grow: SampleTrack}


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

    def record(self, walls: Mask, settings: Settings) -> Pausing[Mask]:
        """Run the finish on a copy of the walls, and return that."""
        self.walls, changed = walls, walls.copy()
        for step in finish(self.name, changed, settings):
            if isinstance(step, Components):
                self._begin(step)
            elif step:
                self._add(step)
            yield
        self.complete = True
        return changed

    def _begin(self, components: Components) -> None:
        self.parts_and_changes, self.needs = components.parts, components.needs
        if self.walls.size > LARGE:
            self.pace = self.pace._replace(seconds=BRIEF)
        self.length = 1

    def _add(self, step: WallEdits) -> None:
        done = self.ends[-1] + step.x.size
        self.parts_and_changes[step.y, step.x] = -1 - np.arange(self.ends[-1], done)
        self.batches.append(step)
        self.ends.append(done)
        self.length += 1

    def changed(self, moment: Moment) -> int:
        return self.ends[int(moment.step)] + moment.part if moment.part else self.ends[moment.current]

    def loose(self, moment: Moment) -> int:
        return int(np.count_nonzero(self.needs > self.changed(moment)))

    def parts(self, step: int) -> int:
        return self.ends[step] - self.ends[step - 1]

    def part_at(self, moment: Moment) -> Position | None:
        batch = self.batches[moment.current - 2]
        return int(batch.x[moment.part - 1]), int(batch.y[moment.part - 1])

    def dealt_with(self, since: Moment, until: Moment) -> Ints:
        turns = -self.parts_and_changes
        return np.argwhere((turns > self.changed(since)) & (turns <= self.changed(until)))[:, ::-1]

    def landmarks(self) -> Iterator[Landmark]:
        if self.length > 1 or not self.complete:
            yield Landmark(LOOSE_PARTS[self.name], Moment(self.phase, 1))
            yield Landmark(self.name, Moment(self.phase, inf))


class Generation(Computation):
    """Records growth, and then each finish."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.growth = GROWTH_TRACKS[growth_rule_of(settings)](settings)
        self.finishes = [FinishTrack(name) for name in STYLES[settings.style].finishes]
        self.maze: Maze | None = None
        self.sealed: LazyResult[int] | None = None  # how many regions growth sealed off

    def compute(self) -> Generator[object, None, None]:
        grown = yield from self.growth.record()
        self.growth.complete, walls = True, grown.walls
        self.sealed = LazyResult(partial(count_sealed, walls))
        for track in self.finishes:
            walls = yield from track.record(walls, self.settings)
        self.maze, self.done = replace(grown, walls=walls, outside=self.growth.outside), True


def count_sealed(walls: Mask) -> Pausing[int]:
    _, regions = yield from labelled(~walls, corners=False)
    return regions - 1
