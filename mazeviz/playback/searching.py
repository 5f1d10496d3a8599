"""The history of a search. The engine's tree already is one, since it only ever gains squares."""

from collections.abc import Generator, Iterable
from itertools import chain

import numpy as np

from mazeviz.engine.arrays import Floats, Ints, Position
from mazeviz.engine.maze import Maze
from mazeviz.engine.search.routes import counting, sharing
from mazeviz.engine.search.solving import SearchStep, Solution, search
from mazeviz.engine.search.tree import Tree
from mazeviz.engine.steps import watch
from mazeviz.playback.moment import Moment, Phase
from mazeviz.playback.worker import Worker


def rows(squares: Iterable[Position]) -> Ints:
    return np.fromiter(chain.from_iterable(squares), int).reshape(-1, 2)


class Searching:
    """Step n of the search adds the layer at distance n - 1. If no goal is found, a last step adds nothing."""

    def __init__(self, maze: Maze, rule: str) -> None:
        x, y = maze.start or maze.default_start
        self.crow = min(abs(u - x) + abs(v - y) for u, v in maze.goals)  # moves to a goal, walls aside
        self.tree: Tree | None = None
        self.layers = 0
        self.solution: Solution | None = None
        self.route = rows([])
        self._way = rows([(-1, -1)])
        self.worker = Worker(self._record(maze, rule))  # its result is the number of routes
        self.sharer: Worker[tuple[Floats, Ints]] | None = None

    def _record(self, maze: Maze, rule: str) -> Generator[object, None, int | None]:
        solution = yield from watch(search(maze, rule=rule), self._add)
        self.route = rows(solution.route or [])
        self.solution = solution
        return (yield from counting(solution))

    def _add(self, step: SearchStep) -> None:
        if step.kind == "expand":
            self.tree, self.layers = step.tree, step.distance + 1

    @property
    def done(self) -> bool:
        """Whether the route, or the lack of one, is known. The routes may still be being counted."""
        self.worker.check()
        return self.solution is not None

    def distance(self, square: Position, moment: Moment) -> int | None:
        """From the start, if the search has reached this square by this moment."""
        if not self.tree or (distance := self.tree.distance(square)) is None or distance >= self.layers:
            return None
        first = self.tree.ends[distance - 1] if distance else 0
        so_far = self.tree.layer(distance)[: max(self.queue(moment)[1] - first, 0)]
        return distance if self.tree.place(square) in so_far else None

    def way_home(self, square: Position) -> Ints:
        """Rows of x, y. The last answer is kept, since every frame asks again."""
        assert self.tree
        if tuple(self._way[0]) != square:
            self._way = rows(self.tree.way_home(square))
        return self._way

    def shares(self) -> tuple[Floats, Ints] | None:
        """The share of shortest routes on each square, and rows of x, y for those with any. None until known."""

        def share(solution: Solution) -> Generator[object, None, tuple[Floats, Ints]]:
            shares, places = yield from sharing(solution)
            x, y = solution.tree.xy(places)
            return shares, np.stack([x, y], axis=1)[shares[y, x].argsort()]

        if not self.sharer and self.solution and self.solution.rule != "collect":
            self.sharer = Worker(share(self.solution))
        return self.sharer.result if self.sharer else None

    def queue(self, moment: Moment) -> tuple[int, int]:
        """The part of the tree's queue that waits to be expanded. All before its end has been reached."""
        if not self.tree or moment.phase < Phase.SEARCH:
            return 0, 0
        step = self.layers if moment.phase == Phase.TRACE else moment.current - (moment.part > 0)
        first, last = (self.tree.ends[min(n, self.layers) - 1] if n > 0 else 0 for n in (step - 1, step))
        if moment.part and step < self.layers:
            expanded = self.tree.queue[first : first + moment.part]
            last += int(np.isin(self.tree.parents(self.tree.layer(step)), expanded).sum())
        return first + moment.part, last
