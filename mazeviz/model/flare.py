"""A flare of the daily run: a breadth-first wave from one square, which lifts the fog along the corridors."""

import numpy as np

from mazeviz.engine.arrays import Floats, Ints, Position
from mazeviz.engine.box import Box
from mazeviz.engine.endless import Endless
from mazeviz.engine.maze import Maze
from mazeviz.engine.search_tree import Tree
from mazeviz.engine.solvers import Task

FLARE_STEPS = 25
PACE = 11  # steps a second
AFTERGLOW = 5  # steps, over which a square fades once the wave has passed it
# Rows of dx, dy: what a reached square lights. That is its walls, and one square more for the soft edge of the fog.
BESIDE = np.argwhere(np.ones((5, 5))) - 2


def layers_round(world: Endless, start: Position, moves: int) -> tuple[Tree, Box]:
    """A breadth-first search up to the layer that is so many moves away, and the box of the plane that it is in."""
    box = Box(*start, 1, 1).widened(moves + 1)  # no search gets further
    task = Task.of(Maze(world.walls_in(box), start=(moves + 1, moves + 1)))
    tree = task.new_tree()
    for _ in task.spread(tree, goals=()):
        if len(tree.ends) > moves:
            break
    return tree, box


class Flare:
    def __init__(self, world: Endless, start: Position) -> None:
        tree, box = layers_round(world, start, FLARE_STEPS)
        reached = tree.order[: tree.ends[: FLARE_STEPS + 1][-1]]
        self.start = start
        self.squares: Ints = tree.squares(reached).astype(int) + box.corner  # rows of x, y, nearest first
        self.parents: Ints = tree.squares(tree.parents(reached)).astype(int) + box.corner
        self.steps: Ints = tree.cost_so_far[reached]  # from the start to each of them
        self.front = 0.0  # the step that the wave has got to

    @property
    def is_spreading(self) -> bool:
        return self.front < FLARE_STEPS + AFTERGLOW

    def advance(self, seconds: float) -> None:
        self.front = min(self.front + PACE * seconds, FLARE_STEPS + AFTERGLOW)

    def frontier(self) -> Floats:
        """Rows of x, y: the tips of the wave, each on its way from one square to the next."""
        arriving = self.steps == int(self.front) + 1
        tips: Floats = self.parents[arriving] + self.front % 1 * (self.squares[arriving] - self.parents[arriving])
        return tips

    def lit(self) -> Ints:
        """Rows of x, y, with repeats: the squares from which the wave has lifted the fog so far."""
        squares: Ints = (self.squares[self.steps <= self.front, None] + BESIDE).reshape(-1, 2)
        return squares
