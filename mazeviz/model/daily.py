"""The daily run: five beacons on the endless maze, which the date fixes."""

import re
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from datetime import date
from functools import lru_cache
from itertools import accumulate
from math import inf
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Position
from mazeviz.engine.chance import draw
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.engine.solve import solve
from mazeviz.engine.weights import MIXED
from mazeviz.model.beacon_course import BeaconCourse
from mazeviz.model.chapter import Chapter, Plane
from mazeviz.model.chunk_cache import ChunkCache
from mazeviz.model.flare import Flare, layers_round
from mazeviz.model.walk import CourseProgress, LegResult

# The fewest on each leg, give or take a fifth. In fog, people take about twice that.
LEG_MOVES = (40, 60, 80, 100, 120)
FLARES = 3  # for each run


class PlannedLeg(NamedTuple):
    route: list[Position]  # a shortest one, from the last beacon to the next
    bfs: int  # squares expanded
    astar: int


class DayScore(NamedTuple):
    day: date
    score: int | None  # of its first run, if that was finished without help
    is_on_screen: bool


def parse_day(text: str) -> date:
    """
    >>> parse_day(" 2028-02-29 ")
    datetime.date(2028, 2, 29)
    """
    if found := re.fullmatch(r"([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})", text.strip()):
        with suppress(ValueError):
            return date(*map(int, found.groups()))
    raise BadInput(f"a day is a calendar date such as {date.today()}, not {text!r:.40}")


def daily_chapter(day: date) -> Chapter:
    seed = int(day.isoformat().replace("-", ""))
    return Chapter(Plane(seed, weights=MIXED), f"daily {day}")


@lru_cache(2)
def planned_legs(plane: Plane) -> tuple[PlannedLeg, ...]:
    legs, start = [], plane.world.nearest_floor(plane.at)
    for number, usual in enumerate(LEG_MOVES):
        luck = int(draw(plane.seed, "daily leg", np.array([number]), np.array([0]))[0])
        moves = usual * (80 + luck % 41) // 100
        legs.append(planned_leg(plane, start, moves, luck // 41))
        start = legs[-1].route[-1]
    return tuple(legs)


def planned_leg(plane: Plane, start: Position, moves: int, luck: int) -> PlannedLeg:
    """The beacon is exactly so many moves away, which keeps every day's run about as long. It lies to the east."""
    tree, box = layers_round(plane.world, start, moves)
    layer = sorted(map(tree.position, tree.layer(moves).tolist()))
    eastern = layer[2 * len(layer) // 3 :]
    goal = eastern[luck % len(eastern)]
    maze = Maze(plane.world.walls_in(box), start=tree.start, goals=(goal,))
    bfs, astar = (solve(maze, solver=solver) for solver in ("bfs", "astar"))
    return PlannedLeg([(x + box.x, y + box.y) for x, y in bfs.route or ()], bfs.expanded, astar.expanded)


class DailyCourse(BeaconCourse):
    """A course with a finish line, and with flares in place of hints. Only an earlier release marks a leg as helped."""

    length = len(LEG_MOVES)

    def __init__(self, plane: Plane, chunk_cache: ChunkCache) -> None:
        self.plan = planned_legs(plane)
        start = self.plan[0].route[0]
        super().__init__(plane, chunk_cache, CourseProgress(start, start))
        self.flares: list[Flare] = []
        self._flares_mapped: Hashable = None  # the loads and the fronts at which the map last got their light

    @property
    def flares_left(self) -> int:
        return max(FLARES - len(self.flares), 0)

    @property
    def flare_starts(self) -> tuple[Position, ...]:
        return tuple(flare.start for flare in self.flares)

    @property
    def flares_used(self) -> str:
        return {0: "no flares", 1: "1 flare"}.get(len(self.flares), f"{len(self.flares)} flares")

    def restore_flares(self, starts: Iterable[Position]) -> None:
        """Add those that were sent earlier, or in another window. Their waves are over."""
        for start in map(self.chunk_cache.world.nearest_floor, starts):
            if start not in self.flare_starts:
                self.flares.append(Flare(self.chunk_cache.world, start))
                self.flares[-1].advance(inf)

    def send_flare(self, start: Position) -> Flare:
        if not self.flares_left:
            raise BadInput(f"All {FLARES} flares of this run have been used.")
        if start in self.flare_starts:
            raise BadInput("A flare from this square would light nothing new, so you keep it.")
        self.flares.append(Flare(self.chunk_cache.world, start))
        return self.flares[-1]

    def update_map(self, trail: Sequence[Position]) -> None:
        super().update_map(trail)
        version = self.chunk_cache.loads, tuple(int(flare.front) for flare in self.flares)
        if version != self._flares_mapped:
            self._flares_mapped = version
            for flare in self.flares:
                self.chunk_cache.reveal_grown(flare.lit())

    def next_beacon(self) -> Position:
        return self.plan[min(self.beacons, self.length - 1)].route[-1]

    def fewest_moves(self) -> int:
        return len(self.plan[self.beacons].route) - 1

    @property
    def helped_legs(self) -> tuple[int, ...]:
        flags = [*(leg.helped for leg in self.legs), self.helped]
        return tuple(number for number, helped in enumerate(flags) if helped)

    def results(self, trail: Sequence[Position]) -> tuple[LegResult, ...]:
        firsts = accumulate((leg.moves for leg in self.legs), initial=0)
        return tuple(
            LegResult(leg.moves, leg.fewest, len(set(trail[first : first + leg.moves + 1])), *plan[1:], leg.helped)
            for leg, plan, first in zip(self.legs, self.plan, firsts, strict=False)
        )

    def summary(self, day: date, *, is_practice: bool) -> str:
        """One line to share."""
        moves, fewest = sum(leg.moves for leg in self.legs), sum(leg.fewest for leg in self.legs)
        help_taken = f", {len(self.helped_legs)} of {self.length} legs helped" if self.helped_legs else ""
        result = f"{self.score} points, {moves:,} moves (fewest {fewest:,}), {self.flares_used}{help_taken}"
        return f"Daily run {day}{' (practice)' if is_practice else ''}: {result}. Play it: mazeviz --daily {day}"
