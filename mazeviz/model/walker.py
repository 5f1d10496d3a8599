"""The walker, which serves finite and endless mazes alike, and the course that it follows through a finite one."""

from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import replace
from math import inf
from typing import Protocol

import numpy as np

from mazeviz.engine.arrays import Position
from mazeviz.engine.maze import Maze
from mazeviz.engine.solve import Solution, find
from mazeviz.engine.solvers import Task, default_solver
from mazeviz.model.jobs import LazyResult
from mazeviz.model.walk import LegResult, WalkResults, moves_along

SIGHT = 7  # squares. The lantern sees over walls.
LIT = np.argwhere(np.hypot(*(np.indices((2 * SIGHT + 1,) * 2) - SIGHT)) <= SIGHT + 0.5) - SIGHT  # rows of dx, dy
LONGEST_RUN = 500  # moves
SLOWEST_GLIDE = 9  # moves a second


class Course(Protocol):
    """The ground that a walker crosses, and what happens there."""

    helped: bool  # whether the answer or a hint has been seen

    def is_floor(self, square: Position) -> bool: ...

    def reveal(self, square: Position) -> None:
        """Lift the fog round a square."""

    def enter(self, square: Position, heading: Position) -> bool:
        """Note a step onto a square. Gives whether something there, or just ahead, should end a run."""


class Walker:
    """A position and the trail that led to it. The drawing lags behind, so that it glides."""

    def __init__(self, course: Course, trail: list[Position]) -> None:
        self.course, self.trail = course, trail
        self.letters = moves_along(trail)
        self.hint: LazyResult[list[Position]] | None = None  # the best way on, empty if there is none
        self.guide: list[Position] = []  # a route that the user has been shown
        self.lag = 0.0  # moves that have yet to be drawn
        self.is_steered = False  # if so, whoever steers it sets the lag
        self.since_arrival = inf  # seconds
        self._lag_before_arrival = 0.0
        course.reveal(self.position)

    @property
    def position(self) -> Position:
        return self.trail[-1]

    @property
    def moves(self) -> int:
        return len(self.trail) - 1

    @property
    def shown(self) -> float:
        """How many moves of the trail have been drawn."""
        return max(self.moves - self.lag, 0)

    @property
    def drawn_at(self) -> tuple[float, float]:
        move, share = int(self.shown), self.shown % 1
        (x, y), (u, v) = self.trail[move], self.trail[min(move + 1, self.moves)]
        return x + (u - x) * share, y + (v - y) * share

    def move(self, heading: Position, *, run: bool = False) -> None:
        """One square; or with `run`, on until a wall, a marker or a new opening to one side."""
        for _ in range(LONGEST_RUN if run else 1):
            ahead = self.position[0] + heading[0], self.position[1] + heading[1]
            if not self.course.is_floor(ahead):
                break
            openings_before = self._side_openings(heading)
            self.letters += moves_along([self.position, ahead])
            self.trail.append(ahead)
            self.lag, self.hint = self.lag + 1, None
            self.course.reveal(ahead)
            if self.course.enter(ahead, heading) or self._side_openings(heading) - openings_before:
                break

    def _side_openings(self, heading: Position) -> set[int]:
        (x, y), (dx, dy) = self.position, heading
        return {side for side in (1, -1) if self.course.is_floor((x + side * dy, y + side * dx))}

    def celebrate(self) -> None:
        """Start the arrival's animation as soon as the drawing has caught up with the present position."""
        self.since_arrival, self._lag_before_arrival = 0, self.lag

    def update(self, seconds: float) -> None:
        """The further behind the drawing is, the faster it goes, so a held key gives an even glide."""
        moves = 0 if self.is_steered else seconds * max(SLOWEST_GLIDE, 12 * self.lag)
        self.lag = max(self.lag - moves, 0)
        self._lag_before_arrival = max(self._lag_before_arrival - moves, 0)
        if not self._lag_before_arrival:
            self.since_arrival += seconds


class MazeCourse:
    """A finite maze as a walker meets it: the squares that have been seen and those that have been visited."""

    def __init__(self, maze: Maze, trail: Sequence[Position], *, helped: bool = False) -> None:
        self.maze, self.helped = maze, helped
        self.seen = np.zeros(maze.walls.shape, bool)
        self.visited = Counter(trail)
        for square in self.visited:
            self.reveal(square)

    @property
    def taken(self) -> set[Position]:
        return {treasure for treasure in self.maze.treasures if treasure in self.visited}

    @property
    def hazards_touched(self) -> int:
        return sum(self.visited[hazard] for hazard in self.maze.hazards)

    def breaks(self, rule: str) -> bool:
        """Whether the walk has touched a hazard that the route rule forbids."""
        return rule != "shortest" and self.hazards_touched > 0

    @property
    def cost(self) -> int:
        """Of the walk so far. Standing on the start is free."""
        costs, start = self.maze.costs, self.maze.start
        if costs is None or not start:
            return self.visited.total() - 1
        return sum(int(costs[y, x]) * visits for (x, y), visits in self.visited.items()) - int(costs[start[::-1]])

    def is_floor(self, square: Position) -> bool:
        return self.maze.is_floor(square)

    def reveal(self, square: Position) -> None:
        xs, ys = (LIT + square).clip(0, np.subtract(self.maze.size, 1)).T
        self.seen[ys, xs] = True

    def enter(self, square: Position, heading: Position) -> bool:
        self.visited[square] += 1
        beyond = square[0] + heading[0], square[1] + heading[1]
        return square in self.maze.goals or square in self.maze.treasures or beyond in self.maze.hazards

    def ends_at(self, square: Position, solution: Solution | None) -> bool:
        """Whether a walk is over on this square. Under `collect`, that needs all the treasure that can be had."""
        wanted = {*solution.task.wanted} - {*solution.missed} if solution else set()
        return square in self.maze.goals and wanted <= self.taken

    def best_way_from(self, square: Position, rule: str) -> Generator[object, None, list[Position]]:
        treasures = tuple(treasure for treasure in self.maze.treasures if treasure not in self.visited)
        hazards = tuple(hazard for hazard in self.maze.hazards if hazard != square)
        solver = default_solver(has_costs=self.maze.costs is not None, rule=rule)
        task = Task.of(replace(self.maze, treasures=treasures, hazards=hazards), square, rule=rule, solver=solver)
        solution = yield from find(task, task.new_tree())
        return solution.route or []

    def results(self, rule: str) -> Generator[object, None, WalkResults]:
        """Of a walk that has ended. Only breadth-first search can collect, so under that rule A* goes by `safe`."""
        by_cost = self.maze.costs is not None and rule != "collect"
        bfs = yield from find(Task.of(self.maze, rule=rule))
        astar = yield from find(Task.of(self.maze, rule="safe" if rule == "collect" else rule, solver="astar"))
        yours, best = (self.cost, astar.cost) if by_cost else (self.visited.total() - 1, bfs.length)
        leg = LegResult(yours, best, len(self.visited), bfs.expanded, astar.expanded, self.helped)
        return WalkResults((leg,), by_cost, self.breaks(rule))
