"""The endless maze: the same growth on a plane with no edge, any window of which can be worked out alone.

There is no first tile, and sparks follow one fixed schedule. A sweep carries news one cell, so a window that is
grown with a wide enough margin is exact.

Each chunk decides its own doors, from the cells in it and in a fixed margin round it. All chunks rank doors alike.
So a door that stays shut is bypassed by better doors, each of which is open or bypassed in turn, and the floor is
as connected as if every door were open: it is one region.
"""

from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import takewhile

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, Position, Sets
from mazeviz.engine.box import Box
from mazeviz.engine.chance import SPAN, draw
from mazeviz.engine.components import labelled, spanning_forest
from mazeviz.engine.doors import CORNER, DEEP, STRAIGHT, Doors
from mazeviz.engine.endless_route import shortest_route
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_SQUARES, Maze
from mazeviz.engine.settings import LIMITS, Settings, within
from mazeviz.engine.steps import Pausing, run
from mazeviz.engine.tile_rule import Field, Growth, spark_limits
from mazeviz.engine.tiles import ALL, flatten
from mazeviz.engine.weights import EVEN, MIXED, Weights, checked_weights

SPARKS_AS_IN = 32  # cells a side: the plane sparks as a connected maze of this size does
CHUNK, MARGIN = 128, 16  # cells. Every seed's doors depend on both.
BATCH_SIDE = 5  # chunks a side that grow together: more would share more margin, but pause less often
CACHED_CHUNKS = 1536  # of 8 kB each: enough for the largest box that a route is searched in
FARTHEST_CELL = 10**9  # from the origin, each way, that can be asked for
FARTHEST_SQUARE = 2 * FARTHEST_CELL + 1
# A route between two allowed squares may pass beyond them. Draws tell squares apart up to 2**31.
WALK_LIMIT = 2 * FARTHEST_CELL + 10**6


@dataclass(frozen=True)
class Journey:
    """A shortest `route` over the plane, with the start first."""

    route: list[Position]

    @property
    def length(self) -> int:
        return len(self.route) - 1


@dataclass(frozen=True, eq=False)
class PlaneHistory:
    """How a window grew, for drawing. Arrays are [y, x], and steps count every sweep and collapse from 1."""

    touched: Ints
    decided: Ints  # the same step as `touched` for a spark
    sets: Sets  # what the cell held in between; all eight tiles for a spark
    tiles: Sets  # as `Endless.cells`
    colonies: Ints  # a hash below 2**32, the same in every window
    founded: Ints  # the step in which the cell's colony began
    weight_rows: Ints  # the cell's row in the tables of `weights`
    walls: Mask  # by square, with the doors open
    doors: Mask  # by square


@dataclass(frozen=True)
class Endless:
    """A maze with no edge, whose floor is one region. Square (2x + i, 2y + j) belongs to cell (x, y).

    >>> Endless(seed=7).walls(-3, 1_000_000, 6, 4).shape
    (4, 6)
    """

    seed: int = 0
    depth: int = 2
    weights: Weights = EVEN  # as in `Settings`

    def __post_init__(self) -> None:
        for name in ("seed", "depth"):
            object.__setattr__(self, name, within(name, getattr(self, name), *LIMITS[name]))
        object.__setattr__(self, "weights", checked_weights(self.weights))

    @property
    def steps(self) -> int:
        """How many sweeps and collapses decide the whole plane."""
        return len(schedule(self.depth)) * (self.depth + 1)

    def cells(self, x: int, y: int, width: int, height: int) -> Sets:
        """The tiles [y, x] of a window given in cells, each as a set of one."""
        return run(_grown_cells(self, _checked_cells(x, y, width, height)))

    def history(self, x: int, y: int, width: int, height: int) -> PlaneHistory:
        """How a window given in cells grew."""
        return run(plane_history(self, _checked_cells(x, y, width, height)))

    def walls(self, x: int, y: int, width: int, height: int) -> Mask:
        """The walls [y, x] of a window given in squares, with the doors open."""
        corner = _checked_square("window's corner", (x, y))
        return self.walls_in(Box(*corner, *_checked_size(width, height, MAX_SQUARES, "squares")))

    def walls_in(self, squares: Box) -> Mask:
        """As `walls`, with no check of the limits."""
        return run(plane_walls(self, squares)).copy()

    def nearest_floor(self, position: Position) -> Position:
        """The floor square fewest moves away, ignoring walls; among equals, the first in reading order."""
        near = Box(*_checked_square("position", position), 1, 1).widened(1)  # every wall square has floor beside it
        x, y = Maze(self.walls_in(near)).nearest_floor((1, 1))
        return near.x + x, near.y + y

    def solve(self, start: Position, goal: Position) -> Journey:
        """A shortest route between two floor squares."""
        return Journey(self.route(_checked_square("start", start), _checked_square("goal", goal)))

    def route(self, start: Position, goal: Position) -> list[Position]:
        """The route of `solve`, whose ends may be anywhere that a walker can get to."""
        return run(plane_route(self, start, goal))


@cache
def schedule(depth: int) -> tuple[int, ...]:
    """The spark limit of each round. The last is above every draw, so that round leaves no cell undecided.

    >>> [len(schedule(depth)) for depth in (1, 2, 8)]
    [70, 26, 16]
    """
    limits = spark_limits(Settings(SPARKS_AS_IN, SPARKS_AS_IN, depth=depth, style="connected"))
    return *takewhile(lambda limit: limit < SPAN, limits), SPAN


def _tile_margin(world: Endless) -> int:
    """How far off a cell can affect a tile. A sweep carries news one cell; a collapse carries only a colony."""
    return world.steps if world.weights == MIXED else len(schedule(world.depth)) * world.depth


def _growth_of(world: Endless, cells: Box, *, colonies: bool) -> Growth:
    field = Field(np.ones((cells.height, cells.width), bool), world.depth, cells.corner)
    return Growth(field, world.seed, schedule(world.depth), world.weights, colonies=colonies)


def _grown_cells(world: Endless, cells: Box) -> Pausing[Sets]:
    outer = cells.widened(_tile_margin(world))
    growth = _growth_of(world, outer, colonies=False)
    for _ in growth.steps():
        yield
    return growth.field.cells[cells.inside(outer)].copy()


@dataclass
class _CacheEntry:
    """The walls of a chunk as packed bits, once it has been grown."""

    bits: Sets | None = None


@lru_cache(CACHED_CHUNKS)
def _cache_entry(world: Endless, chunk: Box) -> _CacheEntry:
    """The caller fills it in, since chunks grow several at a time and with pauses."""
    return _CacheEntry()


def plane_walls(world: Endless, squares: Box) -> Pausing[Mask]:
    """The walls of a box of squares. Work that is stopped and begun again finds its chunks in the cache."""
    chunks = chunks_covering(squares.in_blocks(2))
    walls = np.empty((2 * chunks.height, 2 * chunks.width), bool)
    for batch in chunks.split(BATCH_SIDE * CHUNK):
        entries = {chunk: _cache_entry(world, chunk) for chunk in batch.split(CHUNK)}
        if missing := [chunk for chunk, entry in entries.items() if entry.bits is None]:
            grown = Box.around(missing).widened(MARGIN)
            cells = yield from _grown_cells(world, grown)
            for chunk in missing:
                fresh = with_doors(cells[chunk.widened(MARGIN).inside(grown)], chunk, world.seed)
                entries[chunk].bits = np.packbits(fresh, axis=1)
                yield
        for chunk, entry in entries.items():
            assert entry.bits is not None
            walls[chunk.scaled(2).inside(chunks.scaled(2))] = np.unpackbits(entry.bits, axis=1).view(bool)
        yield
    return walls[squares.inside(chunks.scaled(2))]


def plane_route(world: Endless, start: Position, goal: Position) -> Pausing[list[Position]]:
    """`Endless.route`, with pauses."""
    return shortest_route(partial(plane_walls, world), start, goal)


def plane_history(world: Endless, cells: Box) -> Pausing[PlaneHistory]:
    """The history of a box of cells, with a pause after each step."""
    chunks = chunks_covering(cells)
    outer = chunks.widened(max(world.steps, _tile_margin(world) + MARGIN))  # for the colonies, and for the doors
    growth = _growth_of(world, outer, colonies=True)
    field, colonies = growth.field, growth.colonies
    assert colonies
    touched, decided = np.zeros((2, field.flat.size), np.int16)
    sets = np.full(field.flat.size, ALL, np.uint8)
    for number, step in enumerate(growth.steps(), 1):
        changed = field.index(step.x, step.y)
        if step.kind == "adjust":
            touched[changed], sets[changed] = number, step.sets
        else:
            decided[changed] = number
        yield

    window = field.index(np.arange(cells.x, cells.x + cells.width), np.arange(cells.y, cells.y + cells.height)[:, None])
    tiles, colony = field.flat.take(window), colonies.of_cell.take(window)
    founders = colonies.founders.take(colony)
    walls = with_doors(field.cells[chunks.widened(MARGIN).inside(outer)], chunks, world.seed)
    walls = walls[cells.scaled(2).inside(chunks.scaled(2))].copy()
    return PlaneHistory(
        touched=np.where(touched, touched, decided).take(window),
        decided=decided.take(window),
        sets=sets.take(window),
        tiles=tiles,
        colonies=draw(world.seed, "colony", *field.xy(founders)).astype(np.uint32),
        founded=decided.take(founders),
        weight_rows=colonies.presets.take(colony) if world.weights == MIXED else np.zeros_like(tiles),
        walls=walls,
        doors=flatten(tiles)[1:-1, 1:-1] & ~walls,
    )


def chunks_covering(cells: Box) -> Box:
    """The cells of the chunks that a box of cells reaches into."""
    return cells.in_blocks(CHUNK).scaled(CHUNK)


def with_doors(cells: Sets, chunks: Box, seed: int) -> Mask:
    """The walls of whole chunks, given the cells of the chunks and of their margin."""
    walls = np.empty((2 * chunks.height, 2 * chunks.width), bool)
    for chunk in chunks.split(CHUNK):
        seen = chunk.widened(MARGIN)
        local, bordered = flatten(cells[seen.inside(chunks.widened(MARGIN))]), seen.scaled(2).widened(1)
        _open_forest(local, bordered, seed)
        walls[chunk.scaled(2).inside(chunks.scaled(2))] = local[chunk.scaled(2).inside(bordered)]
    return walls


def _open_forest(walls: Mask, squares: Box, seed: int) -> None:
    """Open the minimum spanning forest of the regions. Doors rank by kind, then by draw, then by position.

    A deep door is chosen only where a double wall runs straight across the whole box, as some weights make it.
    """

    def draws(doors: Doors) -> Ints:
        y, x = np.divmod(doors.near.astype(np.int32), squares.width)  # which divides much faster
        return draw(seed, "door", x + np.int64(squares.x), y + np.int64(squares.y))

    regions, count = run(labelled(~walls, corners=False))
    for kind in (STRAIGHT, CORNER, DEEP):
        doors = _doors_between(regions, kind)
        doors = doors.contenders(draws(doors))
        doors = doors.take(np.lexsort([doors.near + doors.far, draws(doors)]))
        chosen, merged = run(spanning_forest(doors.region, doors.beyond, count + 1))
        walls.put([doors.near[chosen], doors.far[chosen]], False)
        if (count := count - chosen.size) == 1:
            return
        regions = merged.take(regions)  # the walls stay 0


def _doors_between(regions: Ints, kind: int) -> Doors:
    """The doors of one kind, once the better kinds have merged all the regions that they can.

    Any squares with different regions at their two ends are then such a door. Each is found once, from its top left.
    """
    width, flat = regions.shape[1], regions.ravel()
    # From a door's first square: to the floor at one end, to its last square, and to the floor at the other end.
    shapes = {
        STRAIGHT: [(-step, 0, step) for step in (1, width)],
        CORNER: [(across, 0, down) for across in (-1, 1) for down in (-width, width)],
        DEEP: [(-step, step, 2 * step) for step in (1, width)],
    }
    inside = np.zeros(regions.shape, bool)
    inside[1:-1, 1:-1] = True
    is_floor, found = flat > 0, []
    for to_one, to_last, to_other in shapes[kind]:
        first, end = width, flat.size - max(to_other, width)
        here, one, other = (slice(first + offset, end + offset) for offset in (0, to_one, to_other))
        is_door = inside.ravel()[here] & is_floor[one] & is_floor[other] & (flat[one] != flat[other])
        near = np.flatnonzero(is_door) + first
        ends = flat.take(near + to_one), flat.take(near + to_other)
        found.append(Doors(*ends, np.full_like(near, kind), near, near + to_last))
    return Doors.concatenated(found)


def _checked_square(name: str, position: Position) -> Position:
    try:
        x, y = position
    except (TypeError, ValueError) as error:
        raise BadInput(f"the {name} must be two whole numbers, x and y, not {position!r:.60}") from error
    limits = -2 * FARTHEST_CELL, FARTHEST_SQUARE
    return within(f"x of the {name}", x, *limits), within(f"y of the {name}", y, *limits)


def _checked_size(width: int, height: int, largest: int, unit: str) -> tuple[int, int]:
    return within(f"the width in {unit}", width, 1, largest), within(f"the height in {unit}", height, 1, largest)


def _checked_cells(x: int, y: int, width: int, height: int) -> Box:
    limits = -FARTHEST_CELL, FARTHEST_CELL
    corner = within("x in cells", x, *limits), within("y in cells", y, *limits)
    return Box(*corner, *_checked_size(width, height, MAX_SQUARES // 2, "cells"))
