"""Somebody on the endless plane: where they are on the course, and what they have won."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import NamedTuple

from mazeviz.engine.arrays import Position
from mazeviz.engine.box import Box
from mazeviz.engine.endless import WALK_LIMIT
from mazeviz.engine.steps import run
from mazeviz.model.chapter import Plane
from mazeviz.model.chunk_cache import CHUNK_SQUARES, RING, ChunkCache
from mazeviz.model.computation import LazyResult
from mazeviz.model.course import beacon_after, treasure_places
from mazeviz.model.feet import SIGHT, Feet, in_sight

TRAIL = 3000  # moves that are remembered, at least
TREASURE_POINTS, LEG_POINTS = 10, 100  # the second for a leg walked in the fewest moves
FRESH = 10  # moves, for which an arrival is still news


@dataclass(frozen=True)
class Standing:
    """All of an exploration that is saved."""

    position: Position
    leg_start: Position
    beacons: int = 0  # reached so far
    moves: int = 0  # on this leg
    score: int = 0
    treasures: tuple[Position, ...] = ()  # taken


class Leg(NamedTuple):
    start: Position
    beacon: Position
    moves: int
    fewest: int
    points: int


class Explorer(Feet):
    def __init__(self, plane: Plane, chunk_cache: ChunkCache, standing: Standing) -> None:
        super().__init__(standing.position)
        self.plane, self.chunk_cache = plane, chunk_cache
        self.beacons, self.score, self.taken = standing.beacons, standing.score, set(standing.treasures)
        self.last_leg: Leg | None = None
        self.guide: list[Position] = []  # a way that the user has been shown
        self.clue: LazyResult[list[Position]] | None = None
        self._set_off(standing.leg_start)
        self.moves = standing.moves

    @classmethod
    def at(cls, plane: Plane, chunk_cache: ChunkCache, position: Position) -> "Explorer":
        start = plane.world.nearest_floor(position)
        return cls(plane, chunk_cache, Standing(start, start))

    @property
    def standing(self) -> Standing:
        return Standing(self.position, self.leg_start, self.beacons, self.moves, self.score, tuple(sorted(self.taken)))

    @property
    def has_set_out(self) -> bool:
        return bool(self.moves or self.beacons)

    @property
    def just_arrived(self) -> Leg | None:
        return self.last_leg if self.moves < FRESH else None

    def way_to(self, start: Position, goal: Position) -> Generator[None, None, list[Position]]:
        yield
        return self.plane.world.route(start, goal)

    def is_floor(self, square: Position) -> bool:
        return max(map(abs, square)) <= WALK_LIMIT and not self.chunk_cache.walls_in(Box(*square, 1, 1)).item()

    def step_to(self, square: Position, heading: Position) -> bool:
        self.moves += 1
        self.clue = None
        if len(self.trail) > 2 * TRAIL:
            del self.trail[:TRAIL]
        found = (
            square not in self.taken and list(square) in treasure_places(self.plane.seed, Box(*square, 1, 1)).tolist()
        )
        if found:
            self.taken.add(square)
            self.score += TREASURE_POINTS
        if arrived := square == self.beacon:
            self._arrive()
        self.look()
        return found or arrived

    def look(self) -> None:
        x, y = self.position
        if self.chunk_cache.has((x // CHUNK_SQUARES, y // CHUNK_SQUARES)):
            across, down = in_sight(self.chunk_cache.walls_in(Box(x, y, 1, 1).widened(SIGHT)))
            self.chunk_cache.seen[(y + down) % RING, (x + across) % RING] = True

    def _set_off(self, start: Position) -> None:
        self.leg_start, self.moves = start, 0
        beacon = self.beacon = beacon_after(self.plane, start, self.beacons)
        self.best = LazyResult(lambda: self.way_to(start, beacon))

    def _arrive(self) -> None:
        fewest = len(self.best.result or run(self.best.steps())) - 1
        points = round(LEG_POINTS * fewest / max(self.moves, fewest))
        self.last_leg = Leg(self.leg_start, self.beacon, self.moves, fewest, points)
        self.beacons, self.score, self.guide = self.beacons + 1, self.score + points, []
        self.celebrate()
        self._set_off(self.beacon)
