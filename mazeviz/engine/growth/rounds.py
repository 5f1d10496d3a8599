"""Growth: rounds of adjust sweeps and a collapse, worked only where the front is."""

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from mazeviz.engine.arrays import Ints, Sets
from mazeviz.engine.chance import choose, spark_limits
from mazeviz.engine.growth.field import Field, offered
from mazeviz.engine.growth.sparks import sparks
from mazeviz.engine.growth.tiles import ALL, COUNT, UNTOUCHED, members
from mazeviz.engine.settings import STYLES, Pick, Settings

NOWHERE: Ints = np.empty(0, np.intp)


@dataclass(frozen=True)
class GrowthStep:
    """The cells (x, y) that one step changed, and the `sets` that they now hold."""

    kind: Literal["adjust", "collapse", "pick"]
    round: int
    sweep: int  # how many of this round's sweeps are done
    x: Ints
    y: Ints
    sets: Sets
    around: Sets | None = None  # adjust: each cell's neighbours before the sweep, as [side, cell]
    sparks: int = 0  # collapse: this many of the cells, the last ones, were untouched
    colonies: Ints | None = None  # in `history` only: each cell's colony, numbered from 0 in order of founding


def first_tile(settings: Settings) -> Sets:
    """The top-left cell before round 1, as an array of one."""
    origin = np.zeros(1, np.intp)
    return choose(settings.seed, np.full(1, ALL, np.uint8), origin, origin)


class Growth:
    """A field in mid-growth. `limits` are the spark limits of its rounds."""

    def __init__(self, field: Field, seed: int, limits: Iterable[int]) -> None:
        self.field, self.seed = field, seed
        self.rim = field.rim() if field.spills else NOWHERE
        self.sparks = sparks(field, seed, limits)
        self.undecided = field.cells.size
        self.round, self.sweep = 1, 0
        self.front = NOWHERE  # what the last step changed
        self.superposed: list[Ints] = []  # by this round's sweeps, inside the maze
        self.spilled = [NOWHERE]  # and outside it
        self.picked = NOWHERE  # in this round

    def steps(self, picks: Iterable[Pick] = (), rounds: int | None = None) -> Iterator[GrowthStep]:
        """Grow for so many rounds, or else until every cell is decided."""
        due = defaultdict(list)
        for pick in picks:
            due[pick.after].append(pick)
        depth = self.field.depth
        while True:
            for x, y, tile, _ in due.pop((self.round - 1) * (depth + 1) + self.sweep, []):
                if self.allows(x, y, tile):
                    yield self.pick(x, y, tile)
            if rounds is not None and self.round > rounds:
                return
            yield self.adjust() if self.sweep < depth else self.collapse()
            if rounds is None and self.sweep == 0 and not self.undecided:
                return

    def adjust(self) -> GrowthStep:
        """One sweep. Superposition never narrows, so only untouched cells can change."""
        field = self.field
        self.sweep += 1
        places = field.beside(self.front)
        if self.sweep == 1 and self.front.size:  # the wiped margin fills again, all along the edge
            places = np.concatenate([places, field.close(self.rim)])
        around = field.around(places)
        sets = offered(around)
        stays = (sets == UNTOUCHED) | (sets == ALL)
        field.open[places.compress(stays)] = True
        touched = np.flatnonzero(~stays)
        places, sets, around = places.take(touched), sets.take(touched), around.take(touched, axis=1)
        field.flat[places] = sets
        self.front = places
        if field.spills:
            inside = field.inside.take(places)
            self.spilled.append(places.compress(~inside))
            places, sets, around = places.compress(inside), sets.compress(inside), around.compress(inside, axis=1)
        self.superposed.append(places)
        return GrowthStep("adjust", self.round, self.sweep, *field.xy(places), sets, around)

    def collapse(self) -> GrowthStep:
        field = self.field
        field.set(np.concatenate(self.spilled), UNTOUCHED)
        sparked = next(self.sparks)
        field.set(sparked, ALL)
        places = np.concatenate([*self.superposed, sparked])
        if self.picked.size:
            places = places.compress(~np.isin(places, self.picked))
        x, y = field.xy(places)
        tiles = field.flat[places] = choose(self.seed, field.flat.take(places), x, y)
        self.undecided -= places.size
        self.front = np.concatenate([places, self.picked])
        self.superposed, self.spilled, self.picked = [], [NOWHERE], NOWHERE
        step = GrowthStep("collapse", self.round, self.sweep, x, y, tiles, sparks=sparked.size)
        self.round, self.sweep = self.round + 1, 0
        return step

    def allows(self, x: int, y: int, tile: int) -> bool:
        """Whether the cell may still take this tile."""
        held = int(self.field.flat[self.field.place(np.array(x), np.array(y))]) or ALL
        return bool(held >> tile & 1 and COUNT[held] > 1)

    def pick(self, x: int, y: int, tile: int) -> GrowthStep:
        """Decide one cell by hand."""
        step = GrowthStep("pick", self.round, self.sweep, np.array([x]), np.array([y]), np.array([1 << tile], np.uint8))
        place = self.field.place(step.x, step.y)
        self.field.set(place, 1 << tile)
        self.undecided -= 1
        self.picked = np.append(self.picked, place)
        if place not in self.front:
            self.front = np.append(self.front, place)
        return step


def grow(settings: Settings, kind: type[Growth] = Growth) -> Generator[GrowthStep, None, Sets]:
    """Yield every sweep, collapse and pick of a maze, and return its cells. An impossible pick is passed over."""
    field = Field(settings.width, settings.height, settings.depth)
    growth = kind(field, settings.seed, spark_limits(settings))
    growth.pick(0, 0, *members(first_tile(settings).item()))
    yield from growth.steps(settings.picks, settings.rounds if STYLES[settings.style].counted else None)
    return field.cells.copy()
