"""The board of the endless maze. To search it, a box is cut out, and is then a maze like any other."""

from collections.abc import Generator, Hashable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Mask, Position
from mazeviz.engine.box import Box
from mazeviz.engine.maze import MAX_SQUARES, Maze
from mazeviz.model.board import Board
from mazeviz.model.chapter import Chapter, Plane
from mazeviz.model.chunk_cache import CHUNK_SQUARES, ChunkCache
from mazeviz.model.jobs import Computation, LazyResult, ResultCache
from mazeviz.model.tracks.track import GoalTrack

STRIP = CHUNK_SQUARES  # rows of squares that are cut between pauses


class Cutout(NamedTuple):
    """A box of the plane, as an ordinary maze."""

    maze: Maze
    corner: Position  # on the plane


def cut_out(plane: Plane, start: Position, goal: Position) -> Generator[None, None, Cutout]:
    """A box that reaches as far from the start as the route is long holds the whole tree."""
    yield
    route = plane.world.route(start, goal)
    reach = min(len(route), MAX_SQUARES // 2 - 1)
    # For a very long route the box is too small for the tree, but it is moved so that it still holds the route.
    x, y = np.clip(start, np.max(route, axis=0) - reach, np.min(route, axis=0) + reach).tolist()
    box = Box(x, y, 1, 1).widened(reach)
    walls, bottom = np.empty((box.height, box.width), bool), box.y + box.height
    for y in range(box.y // STRIP * STRIP, bottom, STRIP):
        top = max(y, box.y)
        strip = Box(box.x, top, box.width, min(y + STRIP, bottom) - top)
        walls[strip.inside(box)] = plane.world.walls_in(strip)
        yield
    return Cutout(Maze(walls), box.corner)


class EndlessBoard(Board):
    """The chapter has its start and goal on the plane, and the maze has them in the cutout."""

    def __init__(self, chapter: Chapter, cache: ResultCache) -> None:
        plane = chapter.plane
        assert plane
        self.chunk_cache = cache.get((ChunkCache, plane.world), lambda: ChunkCache(plane))
        self.cutout: LazyResult[Cutout] | None = None
        if chapter.start and chapter.goals:
            steps = partial(cut_out, plane, chapter.start, chapter.goals[0])
            self.cutout = cache.get((plane, chapter.start, chapter.goals), lambda: LazyResult(steps))
        super().__init__(chapter, cache)

    @property
    def base(self) -> Maze | None:
        return self.cutout.result.maze if self.cutout and self.cutout.result else None

    @property
    def corner(self) -> Position:
        return self.cutout.result.corner if self.cutout and self.cutout.result else (0, 0)

    def catch_up(self) -> Iterator[Computation]:
        yield from super().catch_up()
        yield from filter(None, [self.cutout])

    def fitted(self) -> Chapter:
        return self.chapter

    def _walls_key(self) -> Hashable:
        return self.cutout

    def _with_markers_on(self, walls: Mask) -> Chapter:
        assert self.chapter.start
        start, goal = ((x - self.corner[0], y - self.corner[1]) for x, y in (self.chapter.start, self.chapter.goals[0]))
        return replace(self.chapter, start=start, goals=(goal,))

    def _add_pending_tracks(self) -> None:
        super()._add_pending_tracks()
        self._add_tracks(GoalTrack(ready=True, from_picture=False, splits=False))
        for track in self.tracks.values():
            track.complete |= not self.cutout
