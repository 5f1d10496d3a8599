"""The tile rule, which is the article's variant of wave-function collapse: rounds of adjust sweeps and a collapse.

docs/rules.md has the same rules, one cell at a time. Superposition spreads but never narrows, so here a sweep
looks only at the untouched cells beside the *front*, which is the cells that the last step changed.
"""

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from mazeviz.engine.arrays import Ints, Mask, Position, Sets
from mazeviz.engine.chance import SPAN, draw
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import STYLES, Pick, Settings, within
from mazeviz.engine.tiles import ALL, COUNT, OFFERS, SIDES, UNTOUCHED, flatten, offered
from mazeviz.engine.weights import MIXED, PRESETS, Weights, weighted_choice

NO_CELLS: Ints = np.empty(0, np.intp)
NO_COLONY = -1
DRAW_ROWS = 32  # rows of draws that fit the processor's cache
LOOK_AHEAD = 256  # times the present spark limit


@dataclass(frozen=True)
class TileStep:
    """The cells (x, y) that one step changed, and the `sets` that they now hold."""

    kind: Literal["adjust", "collapse", "pick"]
    round: int
    sweep: int  # how many of this round's sweeps are done
    x: Ints
    y: Ints
    sets: Sets
    around: Sets | None = None  # adjust: each cell's neighbours before the sweep, as [side, cell]
    sparks: int = 0  # collapse: this many of the cells, the last ones, were untouched
    colonies: Ints | None = None  # if they are followed: each cell's colony, numbered from 0 in order of founding
    weight_rows: Ints | None = None  # with `mixed`: each cell's preset


class Field:
    """The cells within a margin, as one flat array. A cell is known by its index in that array.

    `inside[y, x]` says which cells belong to the maze, and `corner` is the position of the top-left cell.
    """

    def __init__(self, inside: Mask, depth: int, corner: Position = (0, 0)) -> None:
        self.depth, self.corner = depth, corner
        self.margin: int = depth + 2
        self.stride: int = inside.shape[1] + 2 * self.margin
        self.sides = np.array([[dx + dy * self.stride] for dx, dy in SIDES])
        self.inside: Mask = np.pad(inside, self.margin).ravel()
        self.flat: Sets = np.zeros(self.inside.size, np.uint8)
        self.cells: Sets = self.flat.reshape(-1, self.stride)[self.margin : -self.margin, self.margin : -self.margin]
        # A way out and back in takes three sweeps at a straight edge, and two at a notch.
        self.outside_matters = depth >= (3 if inside.all() else 2)
        self.open: Mask = self.inside | self.outside_matters  # the untouched cells that a sweep should look at

    def index(self, x: Ints, y: Ints) -> Ints:
        left, top = self.corner
        return (y + (self.margin - top)) * self.stride + x + (self.margin - left)

    def xy(self, cells: Ints) -> tuple[Ints, Ints]:
        left, top = self.corner
        x = cells.astype(np.int32)  # which divides much faster
        y = x // self.stride
        x -= y * self.stride
        x += left - self.margin
        y += top - self.margin
        return x, y

    def set(self, cells: Ints, tiles: int) -> None:
        self.flat[cells] = tiles
        self.open[cells] = tiles == UNTOUCHED

    def claim(self, cells: Ints) -> Ints:
        """The open ones among these cells, which are then open no longer."""
        cells = cells.compress(self.open.take(cells))
        self.open[cells] = False
        return cells

    def claim_neighbours(self, cells: Ints) -> Ints:
        """The open neighbours of these cells. Claiming them side by side gives each only once."""
        return np.concatenate([self.claim(neighbours) for neighbours in cells + self.sides])

    def around(self, cells: Ints) -> Sets:
        """What the neighbours of these cells hold, as [side, cell]."""
        sets: Sets = self.flat.take(cells + self.sides)
        return sets

    def close_idle_outside(self) -> None:
        """Between rounds: stop sweeping the outside cells that are too far from any untouched cell to affect it."""
        near = self.inside & self.open
        for _ in range(self.depth - 1):
            before = near.copy()
            for step in (1, self.stride):
                near[step:] |= before[:-step]
                near[:-step] |= before[step:]
        self.open &= near


class Colonies:
    """The colony of each touched cell. A colony is all that grew from one spark, or from the first tile."""

    def __init__(self, field: Field, seed: int) -> None:
        self.field, self.seed = field, seed
        self.of_cell = np.full(field.flat.size, NO_COLONY, np.int32)
        self.count = 0
        self.founders = np.zeros(field.flat.size, np.int32)  # by colony: its first cell
        self.presets = np.zeros(field.flat.size, np.uint8)  # by colony: its weights in a `mixed` maze

    def add_swept(self, cells: Ints, around: Sets) -> None:
        """Each cell that a sweep touched joins the colony of a neighbour that offered it a tile."""
        offering = np.stack([offers.take(sets) != 0 for offers, sets in zip(OFFERS, around, strict=True)])
        self.of_cell[cells] = self._first_colony(cells + self.field.sides, offering)

    def add_sparks(self, cells: Ints) -> None:
        """Each spark joins the colony of a touched cell of the maze beside it, or else founds a colony."""
        neighbours = cells + self.field.sides
        colonies = self._first_colony(neighbours, self.field.inside.take(neighbours))
        founding = colonies == NO_COLONY
        founders = cells.compress(founding)
        new = np.arange(self.count, self.count + founders.size)
        colonies[founding], self.founders[new] = new, founders
        self.presets[new] = colony_presets(self.seed, *self.field.xy(founders))
        self.of_cell[cells] = colonies
        self.count += founders.size

    def _first_colony(self, neighbours: Ints, eligible: Mask) -> Ints:
        """For each cell, the colony of its first eligible neighbour that has one. Both arrays are [side, cell]."""
        first: Ints = np.full(neighbours.shape[1], NO_COLONY, np.int32)
        for colonies in np.where(eligible, self.of_cell.take(neighbours), NO_COLONY):
            first = np.where(first == NO_COLONY, colonies, first)
        return first


class Growth:
    """A field in mid-growth. `limits` are the spark limits of its rounds."""

    def __init__(self, field: Field, seed: int, limits: Iterable[int], weights: Weights, *, colonies: bool) -> None:
        self.field, self.seed, self.weights = field, seed, weights
        self.colonies = Colonies(field, seed) if colonies or weights == MIXED else None
        self.sparks = sparks(field, seed, limits)
        self.undecided = np.count_nonzero(field.inside)
        self.round, self.sweep = 1, 0
        self.front = NO_CELLS
        self.superposed: list[Ints] = []  # by this round's sweeps, inside the maze
        self.spilled = [NO_CELLS]  # by this round's sweeps, outside the maze
        self.picked = NO_CELLS  # in this round
        self.rim = NO_CELLS  # the outside cells that decided cells touch again after each wipe
        self.wiped = 0  # outside cells, since the idle ones were last closed

    def steps(self, picks: Iterable[Pick] = (), rounds: int | None = None) -> Iterator[TileStep]:
        """Grow for this many rounds, or else until every cell is decided."""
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

    def adjust(self) -> TileStep:
        """One sweep: each untouched cell takes the tiles that its neighbours offer, unless that is none or all."""
        field = self.field
        self.sweep += 1
        cells = field.claim_neighbours(self.front)
        refills = field.outside_matters and self.sweep == 1 and self.front.size
        if refills:
            cells = np.concatenate([cells, field.claim(self.rim)])
        around = field.around(cells)
        sets = offered(around)
        stays_untouched = (sets == UNTOUCHED) | (sets == ALL)
        field.open[cells.compress(stays_untouched)] = True
        touched = np.flatnonzero(~stays_untouched)
        cells, sets, around = cells.take(touched), sets.take(touched), around.take(touched, axis=1)
        field.flat[cells] = sets
        self.front = cells
        if self.colonies:
            self.colonies.add_swept(cells, around)
        if field.outside_matters:
            inside = field.inside.take(cells)
            self.spilled.append(cells.compress(~inside))
            cells, sets, around = cells.compress(inside), sets.compress(inside), around.compress(inside, axis=1)
        if refills:
            self.rim = self.spilled[-1]
        self.superposed.append(cells)
        return TileStep("adjust", self.round, self.sweep, *field.xy(cells), sets, around, 0, *self._colonies(cells))

    def collapse(self) -> TileStep:
        """Each superposed cell takes one of its tiles, and a few untouched cells spark."""
        field = self.field
        self._wipe_outside()
        sparked = next(self.sparks)
        field.set(sparked, ALL)
        if self.colonies and sparked.size:
            self.colonies.add_sparks(sparked)
        cells = np.concatenate([*self.superposed, sparked])
        if self.picked.size:
            cells = cells.compress(~np.isin(cells, self.picked))
        x, y = field.xy(cells)
        colonies, weight_rows = self._colonies(cells)
        # The round is not part of the draw: a cell that a pick reaches a round sooner should take the same tile.
        tiles = weighted_choice(field.flat.take(cells), draw(self.seed, "tile", x, y), self.weights, weight_rows)
        field.flat[cells] = tiles
        step = TileStep("collapse", self.round, self.sweep, x, y, tiles, None, sparked.size, colonies, weight_rows)
        self.undecided -= cells.size
        self.front = np.concatenate([cells, self.picked])
        self.superposed, self.picked = [], NO_CELLS
        self.round, self.sweep = self.round + 1, 0
        return step

    def allows(self, x: int, y: int, tile: int) -> bool:
        """Whether the cell may still take this tile."""
        tiles = int(self.field.flat[self.field.index(np.array(x), np.array(y))]) or ALL
        return bool(tiles >> tile & 1 and COUNT[tiles] > 1)

    def pick(self, x: int, y: int, tile: int) -> TileStep:
        """Decide one cell by hand."""
        xs, ys, sets = np.array([x]), np.array([y]), np.array([1 << tile], np.uint8)
        cell = self.field.index(xs, ys)
        if self.colonies and self.field.flat[cell] == UNTOUCHED:
            self.colonies.add_sparks(cell)
        self.field.set(cell, 1 << tile)
        self.undecided -= 1
        self.picked = np.append(self.picked, cell)
        if cell not in self.front:
            self.front = np.append(self.front, cell)
        return TileStep("pick", self.round, self.sweep, xs, ys, sets, None, 0, *self._colonies(cell))

    def _wipe_outside(self) -> None:
        spilled, self.spilled = np.concatenate(self.spilled), [NO_CELLS]
        self.field.set(spilled, UNTOUCHED)
        self.wiped += spilled.size
        if self.wiped > self.field.flat.size // 32:  # about as much work as a pass over the field
            self.field.close_idle_outside()
            self.wiped = 0

    def _colonies(self, cells: Ints) -> tuple[Ints | None, Ints | None]:
        """The `colonies` and `weight_rows` of a step that changed these cells."""
        if not self.colonies:
            return None, None
        colonies = self.colonies.of_cell.take(cells)
        return colonies, self.colonies.presets.take(colonies) if self.weights == MIXED else None


def spark_limits(settings: Settings) -> Iterator[int]:
    """For each round in turn: an untouched cell sparks if its draw is below this.

    The sums are in whole numbers, because floating point may round differently on another machine.
    """
    cells, shallow = settings.cell_count, settings.depth == 1
    # Walls cover the field in a time that goes with the cube root of its area. At depth 1 they
    # die out instead, so there the rate rises early, and lingers where sparks fill the field gently.
    root = next(root for root in count(1) if root**3 >= cells)
    steady_rounds = 10 if shallow else 1 + 5 * root // (2 * settings.depth)
    odds, against = SPAN, SPAN * cells  # of a spark in this round
    no_spark = SPAN * SPAN  # the chance of none so far, in units of 1 / SPAN²
    for round_ in count(1):
        if round_ > steady_rounds and not STYLES[settings.style].counted:
            lingers = shallow and against // 10_000 < odds < against // 50
            odds = odds * 17 // 16 if lingers else odds * 3
        no_spark = no_spark * against // (against + odds)
        yield SPAN - no_spark // SPAN


def sparks(field: Field, seed: int, limits: Iterable[int]) -> Iterator[Ints]:
    """For each round in turn, the cells that spark, in reading order.

    Each cell has one draw, and sparks in the first round whose limit is above the draw, if it is still untouched.
    """
    (left, top), (height, width), margin = field.corner, field.cells.shape, field.margin
    columns, rows = np.arange(left - margin, left + width + margin), np.arange(top, top + height)[:, None]
    draws = np.zeros((height + 2 * margin, field.stride), np.uint32)
    for row in range(0, height, DRAW_ROWS):
        draws[margin:-margin][row : row + DRAW_ROWS] = draw(seed, "spark", columns, rows[row : row + DRAW_ROWS])
    horizon = 0
    for limit in limits:
        if limit > horizon:  # list the cells that are due soon, so that most rounds need not look at them all
            horizon = min(limit * LOOK_AHEAD, SPAN)
            soon = np.flatnonzero((draws.ravel() <= horizon - 1) & (field.flat == UNTOUCHED) & field.inside)
            their_draws = draws.take(soon)
        due = soon.compress(their_draws < limit)
        yield due.compress(field.flat.take(due) == UNTOUCHED)


def colony_presets(seed: int, x: Ints, y: Ints) -> Ints:
    """In a `mixed` maze: which preset a colony takes if it is founded at each of these cells."""
    return draw(seed, "weights", x, y) * len(PRESETS) >> 32


def first_step(settings: Settings) -> TileStep:
    """The first tile, as a pick before round 1."""
    x, y = np.array([settings.first_cell]).T
    rows = colony_presets(settings.seed, x, y) if settings.weights == MIXED else None
    tiles = weighted_choice(np.array([ALL], np.uint8), draw(settings.seed, "tile", x, y), settings.weights, rows)
    return TileStep("pick", 0, 0, x, y, tiles, colonies=np.zeros(1, int), weight_rows=rows)


def first_tile(settings: Settings) -> Sets:
    """What the first cell holds before round 1, as an array of one."""
    return first_step(settings).sets


def grow(settings: Settings, *, colonies: bool = False) -> Generator[TileStep, None, Maze]:
    """Yield every sweep, collapse and pick of a maze, and return it. An impossible pick is passed over."""
    field = Field(settings.inside, settings.depth)
    growth = Growth(field, settings.seed, spark_limits(settings), settings.weights, colonies=colonies)
    growth.pick(*settings.first_cell, first_tile(settings).item().bit_length() - 1)
    yield from growth.steps(settings.picks, settings.rounds if STYLES[settings.style].counted else None)
    return Maze(flatten(field.cells), field.cells.copy())


def adjust(cells: ArrayLike, sweeps: int = 1) -> Sets:
    """Any cells after a round's sweeps, on a field that does not end at their edge.

    >>> adjust([[0, 16, 0]])
    array([[49, 16, 82]], dtype=uint8)
    """
    sets = np.asarray(cells)
    if sets.ndim != 2 or not sets.size or sets.dtype.kind not in "iu" or sets.min() < 0 or sets.max() > ALL:
        raise BadInput("cells must be a two-dimensional array of whole numbers from 0 to 255")
    field = Field(np.ones(sets.shape, bool), within("sweeps", sweeps, 0, 1000))
    field.cells[:] = sets
    everywhere = np.arange(field.stride, field.flat.size - field.stride)
    for _ in range(sweeps):
        undecided = everywhere[COUNT[field.flat[everywhere]] != 1]
        before = field.flat[undecided]
        kept = offered(field.around(undecided)) & np.where(before == UNTOUCHED, ALL, before)
        field.flat[undecided] = np.where(kept == ALL, UNTOUCHED, kept)
    return field.cells.copy()
