"""A widget with two panes: the text or picture that a maze came from, and the maze as it was read."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

import numpy as np
import pygame
from pygame import Rect

from mazeviz.engine.arrays import Picture, Position
from mazeviz.engine.maze import Maze
from mazeviz.engine.solve import Solution
from mazeviz.view.graphics.canvas import CENTRE, Canvas, Point, Target
from mazeviz.view.graphics.colour import blend
from mazeviz.view.graphics.pixels import blank, paste, tinted
from mazeviz.view.graphics.render_cache import Same
from mazeviz.view.layers.markers import icon
from mazeviz.view.layers.terrain import cost_tints
from mazeviz.view.widgets.basic import ARROWS, Focus, Widget, draw_focus_ring

HEIGHT, GAP = 300, 16
PAPER, INK, DOUBT = 0xF4F4F0, 0x23262F, 0xF03050  # as in most pictures of mazes, whatever the theme
MAX_LINES, MAX_COLUMNS = 60, 120  # of a text, from its top left


class MazePreview(Widget):
    """`use` is given the square that was clicked; or the cursor's square, with the key that was pressed."""

    name = "Maze"

    def __init__(self, use: Callable[[Position, str], object]) -> None:
        self.use = use
        self.cursor = 0, 0

    def show(
        self, source: Picture | Sequence[str], maze: Maze, doubts: Sequence[Position], solution: Solution | None
    ) -> None:
        self.source, self.maze, self.doubts, self.solution = source, maze, doubts, solution
        self.move_to(self.cursor)

    def height(self, canvas: Canvas, width: int) -> int:
        return canvas.px(HEIGHT)

    def move_to(self, square: Point) -> None:
        x, y = np.clip(np.floor(square), 0, np.subtract(self.maze.size, 1)).astype(int).tolist()
        self.cursor = x, y

    def key(self, chord: str) -> bool:
        if heading := ARROWS.get(chord.removeprefix("Shift+")):
            stride = 1 if chord in ARROWS else 10
            self.move_to((self.cursor[0] + stride * heading[0], self.cursor[1] + stride * heading[1]))
        elif chord in ("Space", "S", "G"):
            self.use(self.cursor, chord)
        else:
            return False
        return True

    def draw(self, canvas: Canvas, rect: Rect, focus: Focus) -> None:
        theme, half = canvas.theme, (rect.w - canvas.px(GAP)) // 2
        if half < 8:
            return
        left, right = Rect(rect.topleft, (half, rect.h)), Rect(rect.right - half, rect.y, half, rect.h)
        canvas.draw_cached("source", left, Same(self.source), theme.background, lambda: self._draw_source(canvas, left))
        board = fitted(self.maze.size, right.inflate(-canvas.px(8), -canvas.px(8)))
        draw_maze = partial(self._draw_maze, canvas, board)
        canvas.draw_cached("reading", right, (Same(self.maze), self.doubts), theme.background, draw_maze)
        if focus.name == self.name:
            draw_focus_ring(canvas, right)
            canvas.box(self._rect_of(self.cursor, board, canvas.px(12)), theme.accent, 3, 2)

        def press(at: Point) -> None:
            focus.name, (width, height) = self.name, self.maze.size
            self.move_to(((at[0] - board.x) * width / board.w, (at[1] - board.y) * height / board.h))
            self.use(self.cursor, "")

        canvas.add_target(board, Target("widget", self.name, press=press))

    def _rect_of(self, square: Position, board: Rect, at_least: int) -> Rect:
        across, down = board.w / self.maze.size[0], board.h / self.maze.size[1]
        rect = Rect(0, 0, max(ceil(across), at_least), max(ceil(down), at_least))
        rect.center = round(board.x + (square[0] + 0.5) * across), round(board.y + (square[1] + 0.5) * down)
        return rect

    def _draw_source(self, canvas: Canvas, area: Rect) -> None:
        """Text is set on a grid, as an editor would show it."""
        area = area.inflate(-canvas.px(8), -canvas.px(8))
        if isinstance(self.source, np.ndarray):
            picture = pygame.surfarray.make_surface(self.source.swapaxes(0, 1)).convert(canvas.surface)
            place = fitted(picture.size, area)
            canvas.surface.blit(pygame.transform.smoothscale(picture, place.size), place)
            return
        lines = [line[:MAX_COLUMNS].expandtabs(4)[:MAX_COLUMNS] for line in self.source[:MAX_LINES]]
        pitch = min(area.h / max(len(lines), 1), 1.5 * area.w / max(*map(len, lines), 1, 1), canvas.px(28))
        for row, line in enumerate(lines):
            for column, character in enumerate(line):
                at = area.x + (column + 0.5) * pitch / 1.5, area.y + (row + 0.5) * pitch
                canvas.text(character, at, max(0.8 * pitch, 4) / canvas.unit, canvas.theme.text, align=CENTRE)

    def _draw_maze(self, canvas: Canvas, board: Rect) -> None:
        theme, maze, solution = canvas.theme, self.maze, self.solution
        colours = np.full(maze.walls.shape, PAPER, np.uint32)
        if maze.costs is not None:
            colours = tinted(colours, cost_tints(theme, 1).take(maze.costs))
        colours[maze.walls] = INK
        if solution and solution.length:
            colours[solution.squares[:, 1], solution.squares[:, 0]] = blend(PAPER, theme.route, 0.7)
        paste(squares := blank(maze.size), colours, (0, 0))
        scale = pygame.transform.scale if board.w >= maze.size[0] else pygame.transform.smoothscale
        canvas.surface.blit(scale(squares, board.size), board)
        starts, goals = ([solution.task.start], solution.task.goals) if solution else ([maze.start], maze.goals)
        for kind, places in ("hazard", maze.hazards), ("treasure", maze.treasures), ("start", starts), ("goal", goals):
            for square in filter(None, places):
                rect = self._rect_of(square, board, canvas.px(16))
                canvas.stamp(icon(kind, min(rect.size), theme), rect.center)
        for square in self.doubts:
            canvas.box(self._rect_of(square, board, canvas.px(8)), DOUBT, 3, 2)


def fitted(size: tuple[int, int], area: Rect) -> Rect:
    """As large as fits in the middle of the area, and never empty."""
    rect = Rect((0, 0), size).fit(area)
    rect.size = max(rect.w, 1), max(rect.h, 1)
    return rect
