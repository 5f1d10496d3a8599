"""Somebody inside a maze: where they have been and what they have seen."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from typing import Self

import numpy as np

from mazeviz.engine.arrays import Position
from mazeviz.engine.maze import Maze
from mazeviz.engine.solve import Solution, find
from mazeviz.engine.solvers import Task
from mazeviz.model.computation import LazyResult
from mazeviz.model.feet import SIGHT, Feet, in_sight

LETTERS = {(1, 0): "R", (0, 1): "D", (-1, 0): "L", (0, -1): "U"}


class Walker(Feet):
    def __init__(self, maze: Maze) -> None:
        assert maze.start
        super().__init__(maze.start)
        self.maze = maze
        self.seen = np.zeros(maze.walls.shape, bool)
        self.visited = Counter(self.trail)
        self.clue: LazyResult[Solution] | None = None
        self._look()

    @classmethod
    def after(cls, maze: Maze, walk: str) -> Self:
        """A letter for each move."""
        walker, headings = cls(maze), {letter: heading for heading, letter in LETTERS.items()}
        for letter in walk:
            walker.move(*headings[letter])
        walker.lag = 0
        return walker

    @property
    def walk(self) -> str:
        return "".join(LETTERS[u - x, v - y] for (x, y), (u, v) in pairwise(self.trail))

    @property
    def moves(self) -> int:
        return len(self.trail) - 1

    @property
    def taken(self) -> set[Position]:
        return {treasure for treasure in self.maze.treasures if treasure in self.visited}

    @property
    def hazards(self) -> int:
        return sum(self.visited[hazard] for hazard in self.maze.hazards)

    def enter(self, maze: Maze) -> bool:
        """Go on in a changed maze, if the walk so far can be made in it too."""
        if maze.start != self.trail[0] or not all(map(maze.is_floor, self.visited)):
            return False
        self.maze, self.clue = maze, None
        self._look()
        return True

    def arrived(self, solution: Solution | None) -> bool:
        """Under `collect`, a goal counts only with all the treasure that can be had."""
        wanted = {*solution.task.wanted} - {*solution.missed} if solution else set()
        return self.position in self.maze.goals and wanted <= self.taken

    def is_floor(self, square: Position) -> bool:
        return self.maze.is_floor(square)

    def step_to(self, square: Position, heading: Position) -> bool:
        self.visited[square] += 1
        self.clue = None
        self._look()
        beyond = square[0] + heading[0], square[1] + heading[1]
        return square in self.maze.goals or square in self.maze.treasures or beyond in self.maze.hazards

    def ask_clue(self, rule: str) -> None:
        left = tuple(treasure for treasure in self.maze.treasures if treasure not in self.visited)
        hazards = tuple(hazard for hazard in self.maze.hazards if hazard != self.position)
        task = Task.of(replace(self.maze, treasures=left, hazards=hazards), self.position, rule=rule)
        self.clue = LazyResult(lambda: find(task))

    def _look(self) -> None:
        near = np.arange(-SIGHT, SIGHT + 1)
        xs, ys = ((near + at).clip(0, side - 1) for at, side in zip(self.position, self.maze.size, strict=True))
        across, down = in_sight(self.maze.walls[ys[:, None], xs]) + SIGHT
        self.seen[ys[down], xs[across]] = True
