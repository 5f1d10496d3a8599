"""Growth: rounds of adjust sweeps and a collapse, worked only where the front is."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from mazeviz.engine.arrays import Ints, Mask, Sets
from mazeviz.engine.chance import SPAN, choose, draw, spark_limits
from mazeviz.engine.errors import BadInput
from mazeviz.engine.settings import Settings, within
from mazeviz.engine.tiles import ALL, COUNT, OFFERS, SIDES, UNTOUCHED, kept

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


class Field:
    """The maze's cells inside a margin, as one flat array. A place is an index into it."""

    def __init__(self, width: int, height: int, depth: int) -> None:
        # Cells outside the maze reach those inside only from the third sweep on.
        self.spills = depth >= 3
        self.margin = depth + 2
        self.stride = width + 2 * self.margin
        self.inside: Mask = np.pad(np.ones((height, width), bool), self.margin).ravel()
        self.flat: Sets = np.zeros(self.inside.size, np.uint8)
        self.cells: Sets = self.flat.reshape(-1, self.stride)[(slice(self.margin, -self.margin),) * 2]
        self.open: Mask = self.inside | self.spills  # undecided, and not yet reached by a sweep
        self.sides = np.array([[dx + dy * self.stride] for dx, dy in SIDES])

    def place(self, x: Ints, y: Ints) -> Ints:
        return (y + self.margin) * self.stride + x + self.margin

    def xy(self, places: Ints) -> tuple[Ints, Ints]:
        rows = places // self.stride
        return places - rows * self.stride - self.margin, rows - self.margin

    def set(self, places: Ints, sets: Sets) -> None:
        self.flat[places] = sets
        self.open[places] = sets == UNTOUCHED

    def rim(self) -> Ints:
        """The cells along both sides of the maze's edge."""
        ring = np.pad(np.ones(np.add(self.cells.shape, 2), bool), self.margin - 1)
        ring[(slice(self.margin + 1, -self.margin - 1),) * 2] = False
        return np.flatnonzero(ring)

    def beside(self, front: Ints) -> Ints:
        """The open neighbours of these places, each once. Only they can change in the next sweep."""
        found = []
        for near in front + self.sides:
            near = near.compress(self.open.take(near))
            self.open[near] = False
            found.append(near)
        return np.concatenate(found)

    def sweep(self, places: Ints) -> tuple[Ints, Sets]:
        """Adjust these undecided cells, all at once. Gives those that changed, and their old neighbours."""
        around = self.flat.take(places + self.sides)
        left, up, right, down = (offers.take(side) for offers, side in zip(OFFERS, around, strict=True))
        before = self.flat.take(places)
        after = kept(before, left | up | right | down)
        self.set(places, after)
        changed = after != before
        return places.compress(changed), around.compress(changed, axis=1)


def adjust(cells: ArrayLike, sweeps: int = 1) -> Sets:
    """These cells after a round's sweeps, on a field that does not end at their edge.

    >>> adjust([[0, 16, 0]])
    array([[49, 16, 82]], dtype=uint8)
    """
    sets = np.asarray(cells)
    if sets.ndim != 2 or not sets.size or sets.dtype.kind not in "iu" or sets.min() < 0 or sets.max() > ALL:
        raise BadInput("cells must be a two-dimensional array of whole numbers from 0 to 255")
    field = Field(sets.shape[1], sets.shape[0], within("sweeps", sweeps, 0, 1000))
    field.cells[:] = sets
    places = np.arange(field.stride, field.flat.size - field.stride)
    for _ in range(sweeps):
        field.sweep(places[COUNT[field.flat[places]] != 1])
    return field.cells.copy()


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
