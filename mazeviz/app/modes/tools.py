"""Tools: what a click, Enter or a drag does to a finished maze."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.engine.terrain import MUD, PLAIN, WATER
from mazeviz.model import edits
from mazeviz.model.chapter import Chapter

Stroke = Callable[[Chapter, Maze, Sequence[Position]], Chapter]


@dataclass(frozen=True)
class Tool:
    id: str
    label: str
    help: str

    def apply(self, chapter: Chapter, maze: Maze, square: Position) -> tuple[Chapter, Position]:
        """Gives the changed chapter, and the square that was used, which may be the floor nearest to this one."""
        raise NotImplementedError


@dataclass(frozen=True)
class EndTool(Tool):
    """Puts the start, or the only goal."""

    def apply(self, chapter: Chapter, maze: Maze, square: Position) -> tuple[Chapter, Position]:
        square = maze.nearest_floor(square)
        if self.id == "start":
            return edits.with_marker(chapter, maze, "start", square), square
        return edits.with_goal(chapter, square), square


@dataclass(frozen=True)
class MarkerTool(Tool):
    """Puts a marker, or takes it away again."""

    marker: edits.Marker

    def apply(self, chapter: Chapter, maze: Maze, square: Position) -> tuple[Chapter, Position]:
        square = maze.nearest_floor(square)
        if self.marker != "goals":
            square = edits.clear_of_ends(maze, square)
        return edits.toggled(chapter, maze, self.marker, square), square


@dataclass(frozen=True)
class Brush(Tool):
    """A tool that can be dragged."""

    def stroke_from(self, maze: Maze, square: Position) -> Stroke:
        raise NotImplementedError

    def apply(self, chapter: Chapter, maze: Maze, square: Position) -> tuple[Chapter, Position]:
        return self.stroke_from(maze, square)(chapter, maze, [square]), square


@dataclass(frozen=True)
class WallBrush(Brush):
    def stroke_from(self, maze: Maze, square: Position) -> Stroke:
        """From floor it draws, and from wall it erases."""
        return partial(edits.with_walls, wall=maze.is_floor(square))

    def apply(self, chapter: Chapter, maze: Maze, square: Position) -> tuple[Chapter, Position]:
        if edits.marker_at(maze, square):
            raise BadInput("A wall cannot go on a marker.")
        return super().apply(chapter, maze, square)


@dataclass(frozen=True)
class CostBrush(Brush):
    cost: int

    def stroke_from(self, maze: Maze, square: Position) -> Stroke:
        return partial(edits.with_costs, cost=self.cost)


def cost_brush(cost: int) -> CostBrush:
    name = {PLAIN: "plain floor", MUD: "mud", WATER: "water"}.get(cost)
    label = f"Paint {name} (cost {cost})" if name else f"Paint cost {cost}"
    return CostBrush(f"cost-{cost}", label, "Drag to paint. The keys 1 to 9 choose the cost of a step.", cost)


GOAL = EndTool("goal", "Set the goal", "A click sets the goal.")
START = EndTool("start", "Move the start", "A click moves the start.")
MORE_GOALS = MarkerTool("more", "Add more goals", "A click adds a goal, or removes it.", "goals")
TREASURE = MarkerTool("treasure", "Lay treasure", "A click lays treasure, or removes it.", "treasures")
HAZARD = MarkerTool("hazard", "Lay hazards", "A click lays a hazard, or removes it.", "hazards")
WALLS = WallBrush("wall", "Draw walls", "Drag from floor to draw, and from a wall to erase.")
COST_BRUSHES = {cost: cost_brush(cost) for cost in range(1, 10)}


def squares_between(start: Position, end: Position) -> list[Position]:
    """One square at a time and never diagonally, so that an erased line can be walked.

    >>> squares_between((0, 0), (2, 1))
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
