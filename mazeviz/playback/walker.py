"""Somebody inside the maze: where they have been and what they have seen."""

from collections import Counter
from dataclasses import replace

import numpy as np

from mazeviz.engine.arrays import Position
from mazeviz.engine.maze import Maze
from mazeviz.engine.search.solving import Solution, find
from mazeviz.engine.search.task import Task
from mazeviz.playback.history import Study

SIGHT = 7
_ANGLES = np.linspace(0, 2 * np.pi, 96, endpoint=False)[:, None]
RAYS = np.rint(np.arange(0, SIGHT, 0.5) * np.array([np.cos(_ANGLES), np.sin(_ANGLES)])).astype(int)


class Walker:
    def __init__(self, maze: Maze) -> None:
        assert maze.start
        self.maze = maze
        self.trail = [maze.start]
        self.shown = 0.0  # how many moves have been drawn; it chases the trail
        self.seen = np.zeros(maze.walls.shape, bool)
        self.visited = Counter(self.trail)
        self.in_fog = False
        self.clue: Study[Solution] | None = None
        self._look()

    @property
    def position(self) -> Position:
        return self.trail[-1]

    @property
    def moves(self) -> int:
        return len(self.trail) - 1

    @property
    def drawn_at(self) -> tuple[float, float]:
        move, share = int(self.shown), self.shown % 1
        (x, y), (u, v) = self.trail[move], self.trail[min(move + 1, self.moves)]
        return x + (u - x) * share, y + (v - y) * share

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
        wanted = {solution.route[move] for move in solution.legs} if solution and solution.route else set()
        return self.position in self.maze.goals and wanted <= self.taken

    def move(self, dx: int, dy: int, *, run: bool = False) -> None:
        """One square; or on until a wall, a marker or a new opening to one side."""
        maze = self.maze

        def openings() -> set[int]:
            x, y = self.position
            return {side for side in (1, -1) if maze.is_floor((x + side * dy, y + side * dx))}

        while maze.is_floor(ahead := (self.position[0] + dx, self.position[1] + dy)):
            before = openings()
            self.trail.append(ahead)
            self.visited[ahead] += 1
            self.clue = None
            self._look()
            beyond = ahead[0] + dx, ahead[1] + dy
            if not run or openings() - before or ahead in maze.goals + maze.treasures or beyond in maze.hazards:
                break

    def ask_clue(self, rule: str) -> None:
        left = tuple(treasure for treasure in self.maze.treasures if treasure not in self.visited)
        hazards = tuple(hazard for hazard in self.maze.hazards if hazard != self.position)
        task = Task.of(replace(self.maze, treasures=left, hazards=hazards), self.position, rule=rule)
        self.clue = Study(lambda: find(task, task.plant()))

    def update(self, seconds: float) -> None:
        """The further behind the drawing is, the faster it goes, so a held key gives an even glide."""
        self.shown = min(self.shown + seconds * max(9, 12 * (self.moves - self.shown)), self.moves)

    def _look(self) -> None:
        width, height = self.maze.size
        x, y = ((RAYS[0] + self.position[0]).clip(0, width - 1), (RAYS[1] + self.position[1]).clip(0, height - 1))
        walls = self.maze.walls[y, x]
        visible = walls.cumsum(axis=1) - walls == 0  # up to the first wall, and that too
        self.seen[y[visible], x[visible]] = True
        x, y = self.position
        self.seen[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2] = True
