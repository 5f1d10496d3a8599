"""The `graph` that the user's `search` is given. Like all that the child process imports, it needs no NumPy."""

from array import array
from collections.abc import Callable
from typing import Any

from mazeviz.usercode.variables import brief

Square = tuple[int, int]


class Graph:
    """`grid` has a byte for each square of the board and of a frame round it: its cost, or 0 for a wall.

    Each expansion adds an index into the grid to `expansions`. Once that holds `limit`, the next calls `stop`.
    The two methods are closures, which keeps our own state out of the user's way.
    """

    def __init__(
        self, grid: bytes, width: int, goal: Square, expansions: "array[int]", limit: int, stop: Callable[[], None]
    ) -> None:
        stride = width + 2
        height, first, expand = len(grid) // stride - 2, stride + 1, expansions.append

        def refusal(method: str, square: object, is_square: bool) -> Exception:
            if not is_square:
                return TypeError(f"graph.{method} needs a square (x, y), not {brief(square)}")
            return ValueError(f"graph.{method} was given {brief(square)}, which is not floor")

        def neighbors(square: Any) -> list[Square]:
            try:
                x, y = square
                index = y * stride + x + first
                is_floor = 0 <= x < width and 0 <= y < height and grid[index]
            except (TypeError, ValueError):
                raise refusal("neighbors", square, False) from None
            if not is_floor and (x, y) != goal:
                raise refusal("neighbors", square, True)
            if len(expansions) >= limit:
                stop()
            expand(index)
            near: list[Square] = []
            if not is_floor:  # a goal on a hazard, which a search from both ends will ask about
                return near
            if grid[index + 1]:
                near.append((x + 1, y))
            if grid[index + stride]:
                near.append((x, y + 1))
            if grid[index - 1]:
                near.append((x - 1, y))
            if grid[index - stride]:
                near.append((x, y - 1))
            return near

        def cost(here: Any, near: Any) -> int:
            try:
                x, y = near
                paid: int = grid[y * stride + x + first] if 0 <= x < width and 0 <= y < height else 0
            except (TypeError, ValueError):
                raise refusal("cost", near, False) from None
            if not paid:
                raise refusal("cost", near, True)
            return paid

        self.neighbors, self.cost = neighbors, cost
        neighbors.__qualname__, cost.__qualname__ = "graph.neighbors", "graph.cost"  # for Python's own messages
