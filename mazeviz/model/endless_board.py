"""The board of the endless maze. To search it, a box is cut out, and is then a maze like any other."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Mask, Position
from mazeviz.engine.box import Box
from mazeviz.engine.endless import plane_walls
from mazeviz.engine.maze import MAX_SQUARES, Maze
from mazeviz.engine.steps import Pausing
from mazeviz.model.beacon_course import best_way
from mazeviz.model.board import Board
from mazeviz.model.chapter import Chapter, Plane
from mazeviz.model.chunk_cache import ChunkCache
from mazeviz.model.jobs import Computation, LazyResult, ResultCache
from mazeviz.model.moment import MAZE_READY
from mazeviz.model.tracks.track import GoalTrack


class Cutout(NamedTuple):
    """A box of the plane, as an ordinary maze."""

    maze: Maze
    corner: Position  # on the plane


def cut_out(plane: Plane, start: Position, goal: Position) -> Pausing[Cutout]:
    """A box that reaches as far from the start as the route is long holds the whole tree."""
    route = yield from best_way(plane, start, goal)
    largest = MAX_SQUARES // 2 - 1
    reach, middle = min(len(route) or largest, largest), np.array(start)
    # For a very long route the box is too small for the tree. It is moved to hold the route, or at least its ends.
    for squares in route or [start], [start, goal]:
        middle = middle.clip(np.max(squares, axis=0) - reach, np.min(squares, axis=0) + reach)
    x, y = middle.tolist()
    box = Box(x, y, 1, 1).widened(reach)
    walls = yield from plane_walls(plane.world, box)
    return Cutout(Maze(walls.copy()), box.corner)


class ExploringTrack(GoalTrack):
    """The endless maze while no search of it is on screen."""


class EndlessBoard(Board):
    """The chapter has its start and goal on the plane, and the maze has them in the cutout."""

    beginning = MAZE_READY  # nothing comes before the finished maze

    def __init__(self, chapter: Chapter, plane: Plane, cache: ResultCache) -> None:
        self.has_timeline = bool(chapter.goals)
        self.chunk_cache = cache.get((ChunkCache, plane.world), lambda: ChunkCache(plane.world))
        self.cutout: LazyResult[Cutout] | None = None
        if chapter.start and chapter.goals:
            steps = partial(cut_out, plane, chapter.start, chapter.goals[0])
            self.cutout = cache.get((plane, chapter.start, chapter.goals), lambda: LazyResult(steps))
        super().__init__(chapter, cache)

    @property
    def base(self) -> Maze | None:
        return self.cutout.result.maze if self.cutout and self.cutout.result else None

    @property
    def facts(self) -> list[str]:
        return [f"depth {self.chunk_cache.world.depth}"]

    def catch_up(self) -> Iterator[Computation]:
        yield from super().catch_up()
        yield from filter(None, [self.cutout])

    def _finish_maze(self, base: Maze) -> None:
        assert self.cutout and self.cutout.result
        self.corner = self.cutout.result.corner
        super()._finish_maze(base)

    def _walls_key(self) -> Hashable:
        return self.cutout

    def _with_markers_on(self, walls: Mask) -> Chapter:
        assert self.chapter.start
        start, goal = ((x - self.corner[0], y - self.corner[1]) for x, y in (self.chapter.start, self.chapter.goals[0]))
        return replace(self.chapter, start=start, goals=(goal,))

    def _add_pending_tracks(self) -> None:
        super()._add_pending_tracks()
        self._add_tracks(ExploringTrack(ready=True))
        for track in self.tracks.values():
            track.complete |= not self.cutout


def board_for(chapter: Chapter, cache: ResultCache) -> Board:
    return EndlessBoard(chapter, chapter.plane, cache) if chapter.plane else Board(chapter, cache)
