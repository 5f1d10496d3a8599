"""The board of the endless maze. To search it, a box is cut out, and is then a maze like any other."""

from collections.abc import Generator, Hashable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Mask, Position
from mazeviz.engine.endless.box import Box
from mazeviz.engine.maze import MOST_SQUARES, Maze
from mazeviz.playback.board import Board
from mazeviz.playback.endless.land import SPAN, Land
from mazeviz.playback.endless.plane import REACH, Plane
from mazeviz.playback.histories.history import History, Shelf, Study
from mazeviz.playback.show import Show
from mazeviz.playback.tracks.goal import GoalTrack

STRIP = SPAN  # rows of squares that are cut between pauses


class Cutting(NamedTuple):
    maze: Maze
    corner: Position  # on the plane


def cut_out(plane: Plane, start: Position, goal: Position) -> Generator[None, None, Cutting]:
    """A box that reaches as far from the start as the route is long holds the whole tree."""
    yield
    reach = min(plane.world.solve(start, goal).length + 1, MOST_SQUARES // 2 - 1)
    left, top = (max(at - reach, -REACH) for at in start)
    right, bottom = (min(at + reach, REACH) + 1 for at in start)
    box = Box(left, top, right - left, bottom - top)
    walls = np.empty((box.height, box.width), bool)
    for y in range(box.y // STRIP * STRIP, bottom, STRIP):
        strip = Box(left, max(y, top), box.width, min(y + STRIP, bottom) - max(y, top))
        walls[strip.inside(box)] = plane.world.walls(*strip)
        yield
    return Cutting(Maze(walls), box.corner)


class PlaneBoard(Board):
    """Its show has ends on the plane, and its maze has them in the box."""

    def __init__(self, show: Show, shelf: Shelf) -> None:
        plane = show.plane
        assert plane
        self.land = shelf.get((Land, plane.seed, plane.depth), lambda: Land(plane))
        self.cutting: Study[Cutting] | None = None
        if show.start and show.goals:
            steps = partial(cut_out, plane, show.start, show.goals[0])
            self.cutting = shelf.get((plane, show.start, show.goals), lambda: Study(steps))
        super().__init__(show, shelf)

    @property
    def base(self) -> Maze | None:
        return self.cutting.result.maze if self.cutting and self.cutting.result else None

    @property
    def corner(self) -> Position:
        return self.cutting.result.corner if self.cutting and self.cutting.result else (0, 0)

    def catch_up(self) -> Iterator[History]:
        yield from super().catch_up()
        yield from filter(None, [self.cutting])

    def fitted(self) -> Show:
        return self.show

    def _ground(self) -> Hashable:
        return self.cutting

    def _placed(self, walls: Mask) -> Show:
        assert self.show.start
        start, goal = ((x - self.corner[0], y - self.corner[1]) for x, y in (self.show.start, self.show.goals[0]))
        return replace(self.show, start=start, goals=(goal,))

    def _lay_unbegun(self) -> None:
        super()._lay_unbegun()
        self._lay(GoalTrack(ready=True, from_picture=False, splits=False))
        for track in self.tracks.values():
            track.complete |= not self.cutting
