"""The history of the doors, or of the joins."""

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.engine.finish.parts import Mend, Survey
from mazeviz.playback.moment import Moment


class Mending:
    """Step 1 is the survey, and each later step a batch of changed squares."""

    def __init__(self, survey: Survey, walls: Mask) -> None:
        self.walls = walls  # before any change
        self.needs = survey.needs
        self.parts = survey.parts  # as surveyed, with -n on the nth square to change
        self.batches: list[Mend] = []
        self.ends = [0, 0]  # how many squares have changed after each step

    def add(self, step: Mend) -> None:
        done = self.ends[-1] + step.x.size
        self.parts[step.y, step.x] = -1 - np.arange(self.ends[-1], done)
        self.batches.append(step)
        self.ends.append(done)

    def done(self, moment: Moment) -> int:
        return self.ends[int(moment.step)] + moment.part if moment.part else self.ends[moment.current]

    def loose(self, moment: Moment) -> int:
        return int(np.count_nonzero(self.needs > self.done(moment)))
