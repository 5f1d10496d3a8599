"""Breadth-first search, a layer at a step."""

from collections.abc import Iterator
from math import inf

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.playback.histories.turns import Ranked
from mazeviz.playback.moment import Moment
from mazeviz.playback.tracks.search import Progress, SearchTrack
from mazeviz.playback.tracks.track import CloseUp, Landmark

FIRST_LAYERS = 11  # where the story stops to look


class LayerTrack(SearchTrack):
    """Step n adds the layer at distance n - 1. A part of it is one square of the layer before leaving the queue."""

    @property
    def size(self) -> int:
        return self.tree.before(self.steps)

    def frontier(self, moment: Moment) -> Ints:
        return self.tree.order[slice(*self.progress(moment))]

    def ranked(self, moment: Moment) -> Ranked:
        queue = self.frontier(moment)
        return Ranked(queue, self.tree.depth.take(queue) - 1, np.zeros_like(queue))

    def progress(self, moment: Moment) -> Progress:
        """The two ends of the queue, as indices into the tree's order."""
        if moment.phase < self.phase or not self.steps:
            return Progress()
        tree = self.tree
        step = self.steps if moment.phase > self.phase else moment.current - (moment.part > 0)
        taken, seen = (tree.before(min(max(layers, 0), self.steps)) for layers in (step - 1, step))
        if moment.part and step < self.steps:
            expanded = tree.order[taken : taken + moment.part]
            seen += int(np.isin(tree.parents(tree.layer(step)), expanded).sum())
        return Progress(taken + moment.part, seen)

    def still_to_join(self, moment: Moment) -> Ints:
        """In part of a step, the places of its layer that have not been reached yet."""
        last = self.tree.ends[moment.current - 1] if moment.part and moment.current <= self.steps else 0
        return self.tree.order[self.progress(moment).seen : last]

    def distance(self, square: Position, moment: Moment) -> int | None:
        """From the start, if the tree holds this square by this moment."""
        if not self.steps or (distance := self.tree.distance(square)) is None or distance >= self.steps:
            return None
        so_far = self.tree.layer(distance)[: max(self.progress(moment).seen - self.tree.before(distance), 0)]
        return distance if self.tree.place(square) in so_far else None

    def parts(self, step: int) -> int:
        return len(self.tree.layer(step - 2)) if step > 1 else 0

    def part_at(self, moment: Moment) -> Position | None:
        return self.tree.position(self.tree.layer(moment.current - 2)[moment.part - 1])

    def landmarks(self) -> Iterator[Landmark]:
        close_up = CloseUp(self.task.start, FIRST_LAYERS // 2 + 1)
        if not self.complete or self.steps > FIRST_LAYERS:
            yield Landmark("layers", Moment(self.phase, FIRST_LAYERS), close_up)
            yield Landmark("queue", Moment(self.phase, FIRST_LAYERS, 1), close_up)
        if self.complete and self.steps > 2 * FIRST_LAYERS:
            yield from (Landmark(name, Moment(self.phase, 3 * self.steps // 5)) for name in ("spread", "unfolded"))
        if not self.solution or (self.solution.length is not None and not self.solution.legs):
            yield Landmark("reached", Moment(self.phase, inf))
