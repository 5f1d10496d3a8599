"""The cursor: the square that the user points at, by mouse or by the arrows."""

from math import floor

from mazeviz.engine.arrays import Position
from mazeviz.model.session import Session
from mazeviz.view.camera import Camera


class Cursor:
    def __init__(self, session: Session, camera: Camera) -> None:
        self.session, self.player, self.camera = session, session.player, camera
        self._squares: dict[bool, Position | None] = {}  # by `is_maze_ready`: the search inherits no pointed cell
        self.board = 0  # of several, the one that was last clicked
        self._hovered: Position | None = None  # the square under the mouse
        self._is_left_behind = False  # by the mouse, which is off the board

    @property
    def square(self) -> Position | None:
        """The cursor's square, which is None until the user points."""
        square = self._squares.get(self.player.is_maze_ready)
        return square and self.session.chapter.nearest(square)

    @property
    def pointed(self) -> Position:
        """Where the cursor is, or would come out: on the goal of a maze that is all in view, or else in the middle."""
        maze, (x, y, _) = self.session.board.maze, self.camera.target
        if not self.square and maze and self.player.is_maze_ready and self.camera.fitted:
            return maze.goals[0] if maze.goals else maze.default_goal
        return self.square or self.session.chapter.nearest((floor(x), floor(y)))

    @property
    def is_idle(self) -> bool:
        """Whether the user is pointing at nothing."""
        return self._is_left_behind or not self.square

    def put(self, square: Position | None) -> None:
        self._squares[self.player.is_maze_ready] = square
        self._is_left_behind = False

    def hover(self, square: Position | None) -> None:
        """Leaving the board brings back the legend of growth, the suggested goal, or the figures of the search.

        A move within a square does nothing, so after a click on a wall the cursor stays on the goal beside it.
        """
        if not square and self.player.is_maze_ready and not self.session.chapter.lacks_goal:
            self._is_left_behind = True  # the menus still act on its square
        elif square != self._hovered or not square or self.is_idle:
            self.put(square)
        self._hovered = square

    def hide(self) -> None:
        self._squares.clear()

    def move(self, heading: Position, *, far: bool = False) -> None:
        stride = max(5, round(min(self.camera.area.size) / self.camera.scale / 16)) if far else 1
        x, y = (at + stride * step for at, step in zip(self.pointed, heading, strict=True))
        self.put(square := self.session.chapter.nearest((x, y)))
        self.camera.follow(square)
