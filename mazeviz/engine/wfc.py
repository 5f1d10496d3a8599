"""Growth by wave-function collapse."""

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from mazeviz.engine.arrays import Ints, Mask, Position, Sets
from mazeviz.engine.chance import DRAW_LIMIT, choose, draw, spark_limits
from mazeviz.engine.errors import BadInput
from mazeviz.engine.settings import STYLES, Pick, Settings, within
from mazeviz.engine.tiles import ALL, COUNT, OFFERS, SIDES, UNTOUCHED, kept, members


class Field:
    """The maze's cells inside a margin, as one flat array. A place is an index into it.

    `corner` is the position of the top-left cell.
    """

    def __init__(self, width: int, height: int, depth: int, corner: Position = (0, 0)) -> None:
        self.depth, self.corner = depth, corner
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
        left, top = self.corner
        return (y + (self.margin - top)) * self.stride + x + (self.margin - left)

    def xy(self, places: Ints) -> tuple[Ints, Ints]:
        left, top = self.corner
        places = places.astype(np.int32)  # which divides much faster
        rows = places // self.stride
        return places - rows * self.stride + (left - self.margin), rows + (top - self.margin)

    def set(self, places: Ints, tiles: int) -> None:
        self.flat[places] = tiles
        self.open[places] = tiles == UNTOUCHED

    def rim(self) -> Ints:
        """The cells along both sides of the maze's edge."""
        ring = np.pad(np.ones(np.add(self.cells.shape, 2), bool), self.margin - 1)
        ring[(slice(self.margin + 1, -self.margin - 1),) * 2] = False
        return np.flatnonzero(ring)

    def close(self, places: Ints) -> Ints:
        """Those of these places that were open."""
        places = places.compress(self.open.take(places))
        self.open[places] = False
        return places

    def beside(self, front: Ints) -> Ints:
        """The open neighbours of these places. Closing them side by side gives each only once."""
        return np.concatenate([self.close(near) for near in front + self.sides])

    def around(self, places: Ints) -> Sets:
        """What the neighbours of these places hold, as [side, place]."""
        sets: Sets = self.flat.take(places + self.sides)
        return sets


def offered(around: Sets) -> Sets:
    """For each cell, the tiles that join some tile of some neighbour."""
    left, up, right, down = (offers.take(side) for offers, side in zip(OFFERS, around, strict=True))
    tiles: Sets = left | up | right | down
    return tiles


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
        undecided = places[COUNT[field.flat[places]] != 1]
        field.flat[undecided] = kept(field.flat[undecided], offered(field.around(undecided)))
    return field.cells.copy()


BAND = 32  # rows of draws that fit the processor's cache
LOOK_AHEAD = 256  # times the present limit


def sparks(field: Field, seed: int, limits: Iterable[int]) -> Iterator[Ints]:
    """For each round in turn, the places that spark, in reading order."""
    (left, top), (height, width) = field.corner, field.cells.shape
    columns, rows = np.arange(left, left + width), np.arange(top, top + height)[:, None]
    draws = np.empty((height, width), np.uint32)
    for row in range(0, height, BAND):
        draws[row : row + BAND] = draw(seed, "spark", columns, rows[row : row + BAND])
    horizon = 0
    for limit in limits:
        if limit > horizon:  # list the cells due soon, so that most rounds need not look at them all
            horizon = min(limit * LOOK_AHEAD, DRAW_LIMIT)
            listed = np.flatnonzero((draws <= horizon - 1) & (field.cells == UNTOUCHED))
            y, x = np.divmod(listed, width)
            soon, due = field.place(x + left, y + top), draws.take(listed)
        now = soon.compress(due < limit)
        yield now.compress(field.flat.take(now) == UNTOUCHED)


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
