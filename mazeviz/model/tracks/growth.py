"""What a growth rule records for the timeline. Outside the rule's own files, nothing knows more of growth than this."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterator
from math import inf

import numpy as np

from mazeviz.engine.arrays import Ints
from mazeviz.engine.box import Box
from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import Settings
from mazeviz.model.moment import Moment, Phase
from mazeviz.model.tracks.track import Landmark, Track

# A wall's colour index is the hue of its colony × AGES + its age in that colony, or else PLAIN_WALL.
HUES, AGES = 8, 31
PLAIN_WALL = HUES * AGES
NO_CELLS: Ints = np.empty((0, 2), int)


def colony_colours(colonies: Ints, ages: Ints, lifetime: float) -> Ints:
    """`lifetime` is the age of an old colony, in steps. Young ages get more shades, to bring out its centre."""
    shades = np.minimum(np.sqrt(ages / lifetime) * AGES, AGES - 1).astype(np.uint8)
    indices: Ints = (colonies % HUES).astype(np.uint8) * np.uint8(AGES) + shades
    return indices


class GrowthTrack(Track, ABC):
    """The steps of one rule, counted from 1. Its view reads whatever else a subclass records."""

    unit = "step"  # in which the rule counts its work, when mazes are compared
    colour_indices: Ints | None = None  # [y, x] by cell, if the rule colours its walls. The finished maze keeps them.
    hue = 0  # of the colony colour that stands for its walls in a legend
    facts: tuple[str, ...] = ()  # the rule's own settings, as a recording states them
    figure = ""  # the one that introduces the rule, while the playhead waits at the beginning

    def __init__(self, settings: Settings) -> None:
        super().__init__(Phase.GROW)
        self.settings, self.outside = settings, settings.outside

    @abstractmethod
    def record(self) -> Generator[object, None, Maze]:
        """Run the rule, and return its maze. Frames are drawn meanwhile, so record a step before raising `length`."""

    @abstractmethod
    def percent_grown(self, step: int) -> int:
        """How much of the maze is decided after a step, which may be 0."""

    def step_at(self, moment: Moment) -> int:
        """The step that is under way or has just ended; after growth, the last."""
        return moment.current if moment.phase == self.phase else self.length

    def work_at(self, step: int) -> int:
        """How many of its `unit` the rule has begun by this step. Mazes side by side keep level by this."""
        return step

    @property
    def total_work(self) -> int:
        return self.work_at(self.length)

    def changed_cells(self, step: int) -> Ints:
        """The cells that a step changed, as rows of x, y. When nobody steers the camera, it dives to one of them."""
        return NO_CELLS

    def front(self, step: int, cells: Box) -> Ints:
        """Those of these cells that have changed lately, as rows of x, y. That camera drifts along them."""
        return NO_CELLS

    def landmarks(self) -> Iterator[Landmark]:
        yield Landmark("grown", Moment(self.phase, inf))
