"""Colonies: all that grew from one spark, or from the first tile. They change no maze."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from mazeviz.engine.arrays import Ints, Mask
from mazeviz.engine.growth.field import Field
from mazeviz.engine.growth.rounds import Growth, GrowthStep
from mazeviz.engine.growth.tiles import OFFERS

NO_COLONY = -1


class ColonyGrowth(Growth):
    """Growth whose steps carry the colony of each of their cells."""

    def __init__(self, field: Field, seed: int, limits: Iterable[int]) -> None:
        super().__init__(field, seed, limits)
        self.colony = np.full(field.flat.size, NO_COLONY, np.int32)  # by place
        self.founded = 0

    def adjust(self) -> GrowthStep:
        step = super().adjust()
        self.colony[self.front] = NO_COLONY  # a cell outside the maze may still have that of an earlier round
        near, around = self.front + self.field.sides, self.field.around(self.front)
        offering = np.stack([offers.take(sets) for offers, sets in zip(OFFERS, around, strict=True)])
        self.colony[self.front] = self._first_colony(near, offering != 0)
        return self._with_colonies(step)

    def collapse(self) -> GrowthStep:
        return self._with_colonies(super().collapse())

    def pick(self, x: int, y: int, tile: int) -> GrowthStep:
        return self._with_colonies(super().pick(x, y, tile))

    def _with_colonies(self, step: GrowthStep) -> GrowthStep:
        places = self.field.place(step.x, step.y)
        self._settle(places.compress(self.colony.take(places) == NO_COLONY))
        return replace(step, colonies=self.colony.take(places))

    def _settle(self, sparks: Ints) -> None:
        """Each spark joins the colony of a touched cell of the maze beside it, or else founds one."""
        near = sparks + self.field.sides
        colonies = self._first_colony(near, self.field.inside.take(near))
        founders = np.flatnonzero(colonies == NO_COLONY)
        colonies[founders] = self.founded + np.arange(founders.size)
        self.founded += founders.size
        self.colony[sparks] = colonies

    def _first_colony(self, near: Ints, counts: Mask) -> Ints:
        """For each cell, the colony of its first neighbour that counts and has one. Both are [side, cell]."""
        first: Ints = np.full(near.shape[1], NO_COLONY, np.int32)
        for colonies in np.where(counts, self.colony.take(near), NO_COLONY):
            first = np.where(first == NO_COLONY, colonies, first)
        return first
