"""Growth: rounds of adjust sweeps and a collapse, worked only where the front is."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Literal

import numpy as np

from mazeviz.engine.arrays import Ints, Sets
from mazeviz.engine.chance import SPAN, choose, draw, spark_limits
from mazeviz.engine.growth.field import Field
from mazeviz.engine.growth.tiles import ALL, COUNT, UNTOUCHED
from mazeviz.engine.settings import Settings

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


def first_tile(settings: Settings) -> Sets:
    """The top-left cell before round 1, as an array of one."""
    origin = np.zeros(1, np.intp)
    return choose(settings.seed, np.full(1, ALL, np.uint8), origin, origin)


def sparks(field: Field, settings: Settings) -> Iterator[Ints]:
    """For each round in turn, the untouched cells that spark."""
    draws = np.empty(field.cells.shape, np.uint32)
    for y in range(0, settings.height, 32):  # in bands that fit the processor's cache
        rows = np.arange(y, min(y + 32, settings.height))[:, None]
        draws[y : y + 32] = draw(settings.seed, "spark", np.arange(settings.width), rows)
    horizon = 0
    for limit in spark_limits(settings):
        if limit > horizon:  # list the cells due soon, so that most rounds need not look at them all
            horizon = min(limit * 256, SPAN)
            y_soon, x_soon = np.nonzero((draws <= horizon - 1) & (field.cells == UNTOUCHED))
            soon, due = field.place(x_soon, y_soon), draws[y_soon, x_soon]
        now = soon.compress(due < limit)
        yield now.compress(field.flat.take(now) == UNTOUCHED)


class Growth:
    """A field in mid-growth."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.field = Field(settings.width, settings.height, settings.depth)
        self.rim = self.field.rim() if self.field.spills else NOWHERE
        self.sparks = sparks(self.field, settings)
        self.undecided = settings.width * settings.height - 1
        self.front = self.field.place(np.zeros(1, int), np.zeros(1, int))  # what the last step changed
        self.touched = [NOWHERE]  # by this round's sweeps
        self.field.set(self.front, first_tile(settings))

    def adjust(self, round_: int, sweep: int) -> GrowthStep:
        field = self.field
        places = field.beside(self.front)
        if sweep == 1 and self.front.size:  # the wiped margin fills again, all along the edge
            places = np.concatenate([places, self.rim.compress(field.open.take(self.rim))])
        self.front, around = field.sweep(places)
        self.touched.append(self.front)
        inside = field.inside.take(self.front)
        shown = self.front.compress(inside)
        around = around.compress(inside, axis=1)
        return GrowthStep("adjust", round_, sweep, *field.xy(shown), field.flat.take(shown), around)

    def collapse(self, round_: int) -> GrowthStep:
        field = self.field
        touched, self.touched = np.concatenate(self.touched), [NOWHERE]
        inside = field.inside.take(touched)
        field.set(touched.compress(~inside), np.zeros(1, np.uint8))
        touched = touched.compress(inside)
        picked = COUNT.take(field.flat.take(touched)) == 1
        sparked = next(self.sparks)
        field.flat[sparked] = ALL
        places = np.concatenate([touched.compress(~picked), sparked])
        x, y = field.xy(places)
        tiles = choose(self.settings.seed, field.flat.take(places), x, y)
        field.set(places, tiles)
        self.undecided -= places.size
        self.front = np.concatenate([places, touched.compress(picked)])
        return GrowthStep("collapse", round_, self.settings.depth, x, y, tiles, sparks=sparked.size)

    def picks(self, round_: int, sweep: int) -> Iterator[GrowthStep]:
        """Decide the cells picked by hand at this point. A pick that has become impossible is passed over."""
        now = (round_ - 1) * (self.settings.depth + 1) + sweep
        for x, y, tile, after in self.settings.picks:
            held = int(self.field.cells[y, x]) or ALL
            if after == now and held >> tile & 1 and COUNT[held] > 1:
                sets = np.array([1 << tile], np.uint8)
                step = GrowthStep("pick", round_, sweep, np.array([x]), np.array([y]), sets)
                place = self.field.place(step.x, step.y)
                self.field.set(place, sets)
                self.undecided -= 1
                self.front = np.union1d(self.front, place)
                self.touched.append(place if held == ALL else NOWHERE)
                yield step


def grow(settings: Settings) -> Generator[GrowthStep, None, Sets]:
    """Yield every sweep and collapse, and return the cells."""
    growth, classic = Growth(settings), settings.style == "classic"
    for round_ in range(1, settings.rounds + 1) if classic else count(1):
        for sweep in range(settings.depth):
            yield from growth.picks(round_, sweep)
            yield growth.adjust(round_, sweep + 1)
        yield from growth.picks(round_, settings.depth)
        yield growth.collapse(round_)
        if not classic and not growth.undecided:
            break
    yield from growth.picks(settings.rounds + 1, 0)
    return growth.field.cells.copy()
