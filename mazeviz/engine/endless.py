"""The endless maze."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import takewhile

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, Position, Sets
from mazeviz.engine.box import Box
from mazeviz.engine.chance import DRAW_LIMIT, draw, spark_limits
from mazeviz.engine.components import spanning_forest
from mazeviz.engine.doors import DEEP, possible_doors, sealed_regions
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_SQUARES, Maze
from mazeviz.engine.search.solving import solve
from mazeviz.engine.settings import LIMITS, Settings, within
from mazeviz.engine.steps import run
from mazeviz.engine.tiles import ALL, flatten
from mazeviz.engine.wfc import ColonyGrowth, Field, Growth

SPARKS_AS_IN = 32  # cells a side: the plane sparks as a connected maze of this size does


@cache
def schedule(depth: int) -> tuple[int, ...]:
    """The spark limit of each round. The last is above every draw, so that round leaves no cell undecided.

    >>> [len(schedule(depth)) for depth in (1, 2, 8)]
    [70, 26, 16]
    """
    limits = spark_limits(Settings(SPARKS_AS_IN, SPARKS_AS_IN, depth=depth, style="connected"))
    return *takewhile(lambda limit: limit < DRAW_LIMIT, limits), DRAW_LIMIT


def field_for(box: Box, depth: int) -> Field:
    return Field(box.width, box.height, depth, box.corner)


def grown(box: Box, seed: int, depth: int) -> Sets:
    """The cells of a box. A sweep carries news one cell, so nothing beyond one cell for each sweep can matter."""
    outer = box.widened(len(schedule(depth)) * depth)
    field = field_for(outer, depth)
    for _ in Growth(field, seed, schedule(depth)).steps():
        pass
    return field.cells[box.inside(outer)].copy()


CHUNK, MARGIN = 128, 16  # cells. Every seed's doors rest on both.


def chunks_round(box: Box) -> Box:
    """The cells of the chunks that this box of cells reaches into."""
    return box.in_blocks(CHUNK).scaled(CHUNK)


def with_doors(cells: Sets, chunks: Box, seed: int) -> Mask:
    """The walls of whole chunks, given the cells of those and their margin."""
    walls = np.empty((2 * chunks.height, 2 * chunks.width), bool)
    for y in range(chunks.y, chunks.y + chunks.height, CHUNK):
        for x in range(chunks.x, chunks.x + chunks.width, CHUNK):
            chunk = Box(x, y, CHUNK, CHUNK)
            seen = chunk.widened(MARGIN)
            local, bordered = flatten(cells[seen.inside(chunks.widened(MARGIN))]), seen.scaled(2).widened(1)
            open_forest(local, bordered, seed)
            walls[chunk.scaled(2).inside(chunks.scaled(2))] = local[chunk.scaled(2).inside(bordered)]
    return walls


def open_forest(walls: Mask, squares: Box, seed: int) -> None:
    """Open the minimum spanning forest of the regions: straight doors first, then by draw, then by position."""
    regions, count = run(sealed_regions(walls))
    doors = run(possible_doors(walls, regions))
    doors = doors.where(doors.kind != DEEP)
    y, x = np.divmod(doors.near, squares.width)
    doors = doors.take(np.lexsort((doors.near, draw(seed, "door", x + squares.x, y + squares.y), doors.kind)))
    chosen, _ = run(spanning_forest(doors.region, doors.beyond, count + 1))
    walls.put(doors.near[chosen], False)


@dataclass(frozen=True, eq=False)
class PlaneHistory:
    """Arrays [y, x]: the last two by square, the others by cell. Steps count every sweep and collapse from 1."""

    touched: Ints
    decided: Ints  # the same step as `touched` for a spark
    sets: Sets  # what the cell held in between; all eight tiles for a spark
    tiles: Sets  # as `Endless.cells`
    colonies: Ints  # a hash below 2**32, the same in every window
    founded: Ints  # the step in which the cell's colony began
    walls: Mask  # with the doors open
    doors: Mask


def plane_history(box: Box, seed: int, depth: int) -> Generator[None, None, PlaneHistory]:
    """With a pause after each step."""
    chunks, rounds = chunks_round(box), len(schedule(depth))
    # A collapse carries no tile to a neighbour, but it does carry a colony.
    outer = chunks.widened(rounds * depth + max(rounds, MARGIN))
    field = field_for(outer, depth)
    growth = ColonyGrowth(field, seed, schedule(depth))
    touched, decided = np.zeros((2, field.flat.size), np.int16)
    sets = np.full(field.flat.size, ALL, np.uint8)
    hashes, founded = [], []  # of the colonies, in order of founding
    known = 0
    for number, step in enumerate(growth.steps(), 1):
        places = field.place(step.x, step.y)
        if step.kind == "adjust":
            touched[places], sets[places] = number, step.sets
        else:
            decided[places] = number
            founders, known = growth.colony.take(places) >= known, growth.founded
            hashes.append(draw(seed, "colony", step.x[founders], step.y[founders]).astype(np.uint32))
            founded.append(np.full(hashes[-1].size, number, np.int16))
        yield

    window = field.place(np.arange(box.x, box.x + box.width), np.arange(box.y, box.y + box.height)[:, None])
    tiles, colonies = field.flat.take(window), growth.colony.take(window)
    walls = with_doors(field.cells[chunks.widened(MARGIN).inside(outer)], chunks, seed)
    walls = walls[box.scaled(2).inside(chunks.scaled(2))].copy()
    return PlaneHistory(
        touched=np.where(touched, touched, decided).take(window),
        decided=decided.take(window),
        sets=sets.take(window),
        tiles=tiles,
        colonies=np.concatenate(hashes).take(colonies),
        founded=np.concatenate(founded).take(colonies),
        walls=walls,
        doors=flatten(tiles)[1:-1, 1:-1] & ~walls,
    )


FARTHEST_CELL = 10**9  # from the origin, each way. A draw tells places apart up to 2**31 squares.
FARTHEST_SQUARE = 2 * FARTHEST_CELL + 1
MAX_APART = 1000  # moves between the ends of a route, if there were no walls
SMALL = (2 * CHUNK) ** 2  # cells: the chunks round a walker


@dataclass(frozen=True)
class Journey:
    """A shortest `route` over the plane, with the start first."""

    route: list[Position]

    @property
    def length(self) -> int:
        return len(self.route) - 1


@dataclass(frozen=True)
class Endless:
    """A maze with no edge, whose floor is one region. Square (2x + i, 2y + j) belongs to cell (x, y).

    >>> Endless(seed=7).walls(-3, 1_000_000, 6, 4).shape
    (4, 6)
    """

    seed: int = 0
    depth: int = 2

    def __post_init__(self) -> None:
        for name in ("seed", "depth"):
            object.__setattr__(self, name, within(name, getattr(self, name), *LIMITS[name]))

    @property
    def steps(self) -> int:
        """How many sweeps and collapses decide the whole plane."""
        return len(schedule(self.depth)) * (self.depth + 1)

    def cells(self, x: int, y: int, width: int, height: int) -> Sets:
        """The tiles [y, x] of a window given in cells, each as a set of one."""
        return grown(_cell_window(x, y, width, height), self.seed, self.depth)

    def history(self, x: int, y: int, width: int, height: int) -> PlaneHistory:
        """How a window given in cells came to be."""
        return run(plane_history(_cell_window(x, y, width, height), self.seed, self.depth))

    def walls(self, x: int, y: int, width: int, height: int) -> Mask:
        """The walls [y, x] of a window given in squares, with the doors open."""
        return self._walls(Box(*_square("window's corner", (x, y)), *_size(width, height, MAX_SQUARES, "squares")))

    def nearest_floor(self, position: Position) -> Position:
        """The floor square fewest moves away, ignoring walls; among equals, the first in reading order."""
        near = Box(*_square("position", position), 1, 1).widened(1)  # every wall square has floor beside it
        x, y = Maze(self._walls(near)).nearest_floor((1, 1))
        return near.x + x, near.y + y

    def solve(self, start: Position, goal: Position) -> Journey:
        """A shortest route between two floor squares."""
        start, goal = self._on_floor("start", start), self._on_floor("goal", goal)
        across, down = abs(start[0] - goal[0]), abs(start[1] - goal[1])
        if (apart := across + down) > MAX_APART:
            raise BadInput(f"the start and the goal can be at most {MAX_APART:,} squares apart, not {apart:,}")
        ends = Box(min(start[0], goal[0]), min(start[1], goal[1]), across + 1, down + 1)
        margin = 16 + apart // 4  # enough for most routes
        while True:
            box = ends.widened(margin)
            here, there = ((x - box.x, y - box.y) for x, y in (start, goal))
            route = solve(Maze(self._walls(box)), here, there).route
            # A route that left the box would spend two moves on each square of the margin.
            needed = 2 * margin if route is None else (len(route) - 1 - apart) // 2
            if route is not None and needed <= margin:
                return Journey([(x + box.x, y + box.y) for x, y in route])
            margin = needed

    def _on_floor(self, name: str, position: Position) -> Position:
        x, y = _square(name, position)
        if self._walls(Box(x, y, 1, 1)).item():
            raise BadInput(f"the {name} {x},{y} is on a wall")
        return x, y

    def _walls(self, squares: Box) -> Mask:
        chunks = chunks_round(squares.in_blocks(2))
        walls_of = _recent_walls if chunks.width * chunks.height <= SMALL else _fresh_walls
        return walls_of(chunks, self.seed, self.depth)[squares.inside(chunks.scaled(2))].copy()


def _fresh_walls(chunks: Box, seed: int, depth: int) -> Mask:
    return with_doors(grown(chunks.widened(MARGIN), seed, depth), chunks, seed)


_recent_walls = lru_cache(maxsize=16)(_fresh_walls)  # so that asking square by square does not grow a chunk each time


def _square(name: str, position: Position) -> Position:
    try:
        x, y = position
    except (TypeError, ValueError) as error:
        raise BadInput(f"the {name} must be two whole numbers, x and y, not {position!r:.60}") from error
    reach = -2 * FARTHEST_CELL, FARTHEST_SQUARE
    return within(f"x of the {name}", x, *reach), within(f"y of the {name}", y, *reach)


def _size(width: int, height: int, most: int, unit: str) -> tuple[int, int]:
    return within(f"the width in {unit}", width, 1, most), within(f"the height in {unit}", height, 1, most)


def _cell_window(x: int, y: int, width: int, height: int) -> Box:
    reach = -FARTHEST_CELL, FARTHEST_CELL
    corner = within("x in cells", x, *reach), within("y in cells", y, *reach)
    return Box(*corner, *_size(width, height, MAX_SQUARES // 2, "cells"))
