"""A drag that edits the show. However long it is, it is one change to undo."""

from mazeviz.app.actions import editing
from mazeviz.app.state import State
from mazeviz.engine.arrays import Position
from mazeviz.model import edits
from mazeviz.model.chapter import Chapter
from mazeviz.model.moment import END


def line(start: Position, end: Position) -> list[Position]:
    """One square at a time and never diagonally, so that an erased line can be walked.

    >>> line((0, 0), (2, 1))
    [(0, 0), (1, 0), (1, 1), (2, 1)]
    """
    (x, y), (u, v), squares = start, end, [start]
    across, down = abs(u - x), abs(v - y)
    while (x, y) != end:
        if x != u and (abs(u - x) - 0.5) * down >= (abs(v - y) - 0.5) * across:
            x += 1 if u > x else -1
        else:
            y += 1 if v > y else -1
        squares.append((x, y))
    return squares


class Stroke:
    def __init__(self, state: State, square: Position) -> None:
        self.state, self.square = state, square
        self.changed = False

    def paint(self, end: Position, *, wall: bool) -> None:
        maze = editing.finished_maze(self.state)
        self._apply(edits.with_walls(self.state.chapter, maze, line(self.square, end), wall=wall), end)

    def carry(self, end: Position, marker: edits.Marker) -> None:
        maze = editing.finished_maze(self.state)
        end = maze.nearest_floor(end)
        if (chapter := edits.moved(self.state.chapter, maze, marker, self.square, end)) is not self.state.chapter:
            self.state.player.seek(END)
            self._apply(chapter, end)

    def _apply(self, chapter: Chapter, square: Position) -> None:
        self.changed |= editing.edit(self.state, chapter, undoable=not self.changed, asked=True)
        self.square = self.state.cursor = square
