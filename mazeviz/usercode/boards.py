"""The small boards that `check` tries, and the ways to make one smaller."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Position
from mazeviz.engine.maze import Maze
from mazeviz.engine.search_tree import MOVES
from mazeviz.engine.terrain import MUD, PLAIN, WATER

WALL = 0
BOARD_COUNTS = {(2, 5): 68, (5, 7): 412, (8, 14): 40}  # of random boards, by the fewest and most squares a side
WALL_SHARES = 0, 0.1, 0.2, 0.25, 0.3
COST_MIXES = (PLAIN,), (PLAIN,), (PLAIN,), (PLAIN, PLAIN, 2), (PLAIN, PLAIN, MUD, WATER), tuple(range(1, 10))

# The way that looks nearest is the longer one. Few random boards without costs catch a flawed A*, but these do.
TRAPS = (
    "S.... ...#G",
    "..... S#.#. ...#G",
    "..... .#.#. S#.#. ...#G",
    "....#G. S#...#. .......",
    "............ S#......#... ...#......#G",
)


class SmallBoard(NamedTuple):
    rows: tuple[tuple[int, ...], ...]  # each square's cost, or `WALL`
    start: Position
    goal: Position

    @property
    def has_costs(self) -> bool:
        return max(map(max, self.rows)) > PLAIN

    @property
    def area(self) -> int:
        return len(self.rows) * len(self.rows[0])

    @property
    def maze(self) -> Maze:
        grid = np.array(self.rows, np.uint8)
        costs = np.maximum(grid, PLAIN) if self.has_costs else None
        return Maze(grid == WALL, start=self.start, goals=(self.goal,), costs=costs)

    def transposed(self) -> "SmallBoard":
        return SmallBoard(tuple(zip(*self.rows, strict=True)), self.start[::-1], self.goal[::-1])

    def upside_down(self) -> "SmallBoard":
        start, goal = ((x, len(self.rows) - 1 - y) for x, y in (self.start, self.goal))
        return SmallBoard(self.rows[::-1], start, goal)

    def with_squares(self, costs: dict[Position, int]) -> "SmallBoard":
        rows = (tuple(costs.get((x, y), cost) for x, cost in enumerate(row)) for y, row in enumerate(self.rows))
        return self._replace(rows=tuple(rows))

    def is_floor(self, square: Position) -> bool:
        x, y = square
        return 0 <= y < len(self.rows) and 0 <= x < len(self.rows[0]) and self.rows[y][x] != WALL


def trial_boards() -> list[SmallBoard]:
    """The boards that `check` tries: the same ones every time, the smallest first."""
    chance = Random(1)
    sides = [limits for limits, count in BOARD_COUNTS.items() for _ in range(count)]
    boards = [random_board(chance, number, *limits) for number, limits in enumerate(sides)]
    boards += [board for trap in TRAPS for board in orientations(board_of_text(trap))]
    return sorted(boards, key=lambda board: board.area)


def board_of_text(text: str) -> SmallBoard:
    """A board from its rows, with spaces between them."""
    rows = text.split()
    start, goal = (divmod("".join(rows).index(letter), len(rows[0]))[::-1] for letter in "SG")
    return SmallBoard(tuple(tuple(WALL if symbol == "#" else PLAIN for symbol in row) for row in rows), start, goal)


def orientations(board: SmallBoard) -> Iterator[SmallBoard]:
    """The board turned, mirrored and with its ends swapped, since a flaw may show with only one way to break ties."""
    for _ in range(4):
        for each in board, board.transposed():
            yield from (each, each._replace(start=each.goal, goal=each.start))
        board = board.transposed().upside_down()


def random_board(chance: Random, number: int, shortest: int, longest: int) -> SmallBoard:
    """Of every twenty boards, one has the goal on the start and two have it sealed off. Walls seal off some more."""

    def below(count: int) -> int:
        return int(chance.random() * count)  # only `random` is sure to be the same in every Python

    width, height = (shortest + below(longest - shortest + 1) for _ in "xy")
    share, mix = WALL_SHARES[below(len(WALL_SHARES))], COST_MIXES[below(len(COST_MIXES))]
    rows = tuple(
        tuple(WALL if chance.random() < share else mix[below(len(mix))] for _ in range(width)) for _ in range(height)
    )
    # Far ends leave more room for mistakes, so the farthest of a few pairs is taken.
    pairs = [((below(width), below(height)), (below(width), below(height))) for _ in range(1 + below(6))]
    start, goal = max(pairs, key=lambda ends: abs(ends[0][0] - ends[1][0]) + abs(ends[0][1] - ends[1][1]))
    if number % 20 == 0:
        goal = start
    seal = {(goal[0] + dx, goal[1] + dy): WALL for dx, dy in MOVES} if number % 10 == 5 else {}
    ends = {(x, y): rows[y][x] or PLAIN for x, y in (start, goal)}
    return SmallBoard(rows, start, goal).with_squares(seal | ends)


def simpler(board: SmallBoard) -> Iterator[SmallBoard]:
    """Boards one change away, the boldest first. Each has fewer squares, or walls, or costs, or has nearer ends."""
    yield from without_a_row(board)
    yield from (smaller.transposed() for smaller in without_a_row(board.transposed()))
    costs = {(x, y): cost for y, row in enumerate(board.rows) for x, cost in enumerate(row) if cost != PLAIN}
    if board.has_costs:
        yield board.with_squares({square: PLAIN for square, cost in costs.items() if cost != WALL})
    yield from (board.with_squares({square: PLAIN}) for square in costs)
    for (dx, dy), (end, other) in product(MOVES, (("start", board.goal), ("goal", board.start))):
        x, y = getattr(board, end)
        is_nearer = dx * (other[0] - x) + dy * (other[1] - y) > 0
        if is_nearer and board.is_floor(moved := (x + dx, y + dy)):
            yield board._replace(start=moved) if end == "start" else board._replace(goal=moved)
    for square, cost in costs.items():
        yield from (board.with_squares({square: lower}) for lower in (2, MUD) if lower < cost)


def without_a_row(board: SmallBoard) -> Iterator[SmallBoard]:
    """An end that stood on the row goes to the next one."""
    height = len(board.rows)
    for gone in range(height if height > 1 else 0):
        start, goal = ((x, min(y - (y > gone), height - 2)) for x, y in (board.start, board.goal))
        smaller = SmallBoard(board.rows[:gone] + board.rows[gone + 1 :], start, goal)
        if smaller.is_floor(start) and smaller.is_floor(goal):
            yield smaller
