"""What the seed puts on the plane: a line of beacons, ever farther apart, and treasure."""

from collections.abc import Callable, Sequence
from functools import partial
from time import thread_time
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.box import Box
from mazeviz.engine.chance import SPAN, draw
from mazeviz.engine.endless import WALK_LIMIT, plane_route
from mazeviz.engine.endless_route import MAX_APART, DetourTooLong
from mazeviz.engine.steps import Pausing
from mazeviz.model.chapter import REACH, Plane, within_reach
from mazeviz.model.chunk_cache import CHUNK_SQUARES, RING, ChunkCache
from mazeviz.model.flare import Flare
from mazeviz.model.jobs import LazyResult
from mazeviz.model.walk import CourseProgress
from mazeviz.model.walker import LIT, SIGHT

LEGS = (22, 44, 80, 140, 240, 400, 640, MAX_APART - 2)  # squares, with no walls. The nearest floor may be 2 more.
TREASURE_POINTS, LEG_POINTS = 10, 100  # the second for a leg walked in the fewest moves
TREASURE_MOVES = 12  # of a detour, which a treasure pays for
TREASURE_GRID = 18  # squares a side. Each such block has one place for treasure, which counts if it is floor.
LONGEST_WAIT = 0.08  # CPU seconds of a frame, for a route that is missing at the beacon


def beacon_after(plane: Plane, start: Position, leg: int, apart: int | None = None) -> Position:
    """The beacon of a leg, counted from 0. The course always heads east, so it never doubles back."""
    apart = apart or LEGS[min(leg, len(LEGS) - 1)]
    share = int(draw(plane.seed, f"beacon {leg}", np.array([start[0]]), np.array([start[1]]))[0]) / SPAN
    down = round(apart * (1.3 * share - 0.65))
    way = [apart - abs(down), down]
    x, y = (at + (step if abs(at + step) < REACH - 2 else -step) for at, step in zip(start, way, strict=True))
    return plane.world.nearest_floor(within_reach((x, y)))


def treasure_places(seed: int, squares: Box) -> Ints:
    """Rows of x, y, for every block that the box reaches into."""
    blocks = squares.in_blocks(TREASURE_GRID)
    ys, xs = np.indices((blocks.height, blocks.width)).reshape(2, -1) + np.array([[blocks.y], [blocks.x]])
    down, across = np.divmod(draw(seed, "treasure", xs, ys) % TREASURE_GRID**2, TREASURE_GRID)
    return np.stack([xs * TREASURE_GRID + across, ys * TREASURE_GRID + down], axis=1)


def best_way(plane: Plane, start: Position, goal: Position) -> Pausing[list[Position]]:
    """A shortest route, or an empty list if it strays too far to be found."""
    try:
        return (yield from plane_route(plane.world, start, goal))
    except DetourTooLong:
        return []


class Leg(NamedTuple):
    """The way from one beacon to the next, once it has been walked."""

    start: Position
    beacon: Position
    moves: int
    fewest: int
    points: int
    helped: bool
    treasures: int  # that were taken on the way


def scored_leg(start: Position, beacon: Position, moves: int, treasures: int, helped: bool, fewest: int) -> Leg:
    fewest = fewest if fewest > 0 else moves  # no route was found but the walker's own
    charged = max(moves - TREASURE_MOVES * treasures, fewest)
    return Leg(start, beacon, moves, fewest, 0 if helped else round(LEG_POINTS * fewest / charged), helped, treasures)


class BeaconCourse:
    """The endless maze as a walker meets it: the next beacon, the treasure taken and the score."""

    length: int | None = None  # in beacons, if it has an end
    flares: Sequence[Flare] = ()  # that have been sent

    def __init__(
        self, plane: Plane, chunk_cache: ChunkCache, progress: CourseProgress, *, helped: bool = False
    ) -> None:
        self.plane, self.chunk_cache = plane, chunk_cache
        self.beacons, self.score, self.taken = progress.beacons, progress.score, set(progress.treasures)
        self.legs: list[Leg] = []  # that have been walked since the course was loaded
        self._unscored: list[tuple[LazyResult[list[Position]], Callable[[int], Leg]]] = []  # legs that await a route
        self._mapped: set[Position] = set()  # the chunks whose fog is up to date
        self._begin_leg(progress.leg_start)
        self.moves, self.leg_treasures, self.helped = progress.moves, progress.leg_treasures, helped

    def progress_at(self, position: Position) -> CourseProgress:
        taken = tuple(sorted(self.taken))
        return CourseProgress(position, self.leg_start, self.beacons, self.moves, self.score, taken, self.leg_treasures)

    @property
    def is_finished(self) -> bool:
        return self.beacons == self.length

    @property
    def has_set_out(self) -> bool:
        return bool(self.moves or self.beacons)

    @property
    def just_walked(self) -> Leg | None:
        """The last leg, until the walker moves on from its beacon."""
        return self.legs[-1] if self.legs and not self.moves and not self._unscored else None

    @property
    def best(self) -> LazyResult[list[Position]]:
        """The route to work out in the background: that of the first leg without a score."""
        return self._unscored[0][0] if self._unscored else self._route

    def is_floor(self, square: Position) -> bool:
        return max(map(abs, square)) <= WALK_LIMIT and not self.chunk_cache.walls_in(Box(*square, 1, 1)).item()

    def reveal(self, square: Position) -> None:
        xs, ys = ((LIT + square) % RING).T
        self.chunk_cache.seen[ys, xs] = True

    def update_map(self, trail: Sequence[Position]) -> None:
        """Lift the fog along the trail, in the chunks that have been loaded since the last call."""
        loaded, seen = set(self.chunk_cache.loaded.values()), self.chunk_cache.seen
        for chunk in loaded - self._mapped:
            box = Box(*chunk, 1, 1).scaled(CHUNK_SQUARES)
            near = np.array(list(filter(box.widened(SIGHT).holds, set(trail))), int).reshape(-1, 1, 2)
            lit = (near + LIT - box.corner).reshape(-1, 2)
            xs, ys = lit[((lit >= 0) & (lit < CHUNK_SQUARES)).all(axis=1)].T
            part = seen[box.y % RING :, box.x % RING :][:CHUNK_SQUARES, :CHUNK_SQUARES]
            part[:], part[ys, xs] = False, True
        self._mapped = loaded

    def enter(self, square: Position, heading: Position) -> bool:
        self.moves += 1
        holds_treasure = list(square) in treasure_places(self.plane.seed, Box(*square, 1, 1)).tolist()
        found_treasure, found_beacon = holds_treasure and square not in self.taken, square == self.beacon
        if found_treasure:
            self.taken.add(square)
            self.score += TREASURE_POINTS
            self.leg_treasures += 1
        if found_beacon:
            self._end_leg()
        return found_treasure or found_beacon

    def next_beacon(self) -> Position:
        return beacon_after(self.plane, self.leg_start, self.beacons)

    def fewest_moves(self) -> int | None:
        """Of the present leg, or None if that would stall the frame. The background has nearly always found it."""
        if not self._route.done:
            deadline = thread_time() + LONGEST_WAIT
            if any(thread_time() > deadline for _ in self._route.compute()):
                return None
        return len(self._route.result or ()) - 1

    def _begin_leg(self, start: Position) -> None:
        self.leg_start, self.moves, self.leg_treasures, self.helped = start, 0, 0, False
        self.beacon = self.next_beacon()
        self._route = LazyResult(partial(best_way, self.plane, start, self.beacon))

    def _end_leg(self) -> None:
        leg = partial(scored_leg, self.leg_start, self.beacon, self.moves, self.leg_treasures, self.helped)
        if self._unscored or (fewest := self.fewest_moves()) is None:
            self._unscored.append((self._route, leg))
        else:
            self._add_leg(leg(fewest))
        self.beacons += 1
        self._begin_leg(self.beacon)

    def score_late_legs(self) -> bool:
        """Score the legs whose best route has been found since they were walked. Gives whether there were any."""
        scored = len(self.legs)
        while self._unscored and self.best.done:
            route, leg = self._unscored.pop(0)
            self._add_leg(leg(len(route.result or ()) - 1))
        return len(self.legs) > scored

    def _add_leg(self, leg: Leg) -> None:
        self.legs.append(leg)
        self.score += leg.points
