"""The cursor: the square that the user points at, by mouse or by the arrows."""

from math import floor

import numpy as np

from mazeviz.engine.arrays import Position
from mazeviz.model.session import Session
from mazeviz.view.camera import Camera


class Cursor:
    def __init__(self, session: Session, camera: Camera) -> None:
        self.session, self.player, self.camera = session, session.player, camera
        self._squares: dict[bool, Position | None] = {}  # by `is_maze_ready`: the search inherits no pointed cell

    @property
    def square(self) -> Position | None:
        """None until the user points."""
        square = self._squares.get(self.player.is_maze_ready)
        return square and self.session.chapter.nearest(square)

    @property
    def pointed(self) -> Position:
        """Where the cursor is, or would come out: on the goal of a maze that is all in view, or else in the middle."""
        maze, (x, y, _) = self.session.board.maze, self.camera.target
        if not self.square and maze and self.player.is_maze_ready and self.camera.fitted:
            return maze.goals[0] if maze.goals else maze.default_goal
        return self.square or self.session.chapter.nearest((floor(x), floor(y)))

    def put(self, square: Position | None) -> None:
        self._squares[self.player.is_maze_ready] = square

    def hide(self) -> None:
        self._squares.clear()

    def move(self, heading: Position, *, far: bool = False) -> None:
        """By cells while the maze grows, and by squares after that."""
        chapter, size = self.session.chapter, self.session.timeline.tracks[self.player.moment.phase].cursor_size
        stride = size * (max(5, round(min(self.camera.area.size) / self.camera.scale / 16)) if far else 1)
        x, y = (at + stride * step for at, step in zip(self.pointed, heading, strict=True))
        if size > 1:  # the border is no cell
            x, y = np.clip((x, y), 1, np.subtract(chapter.size, 2)).tolist()
        self.put(square := chapter.nearest((x, y)))
        self.camera.follow(square)
