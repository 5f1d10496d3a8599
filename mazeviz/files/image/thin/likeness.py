"""Tells a maze of thin walls from other things that are drawn in lines, such as a table or a plot."""

import numpy as np

from mazeviz.engine.arrays import Mask
from mazeviz.files.image.patterns import is_a_frame, is_in_two, is_too_empty, uses_its_grid
from mazeviz.files.image.sides import NEARLY_CLOSED, is_enclosed, sides_of
from mazeviz.files.image.squares import Squares
from mazeviz.files.regions import main_share

MIN_POSTS = 0.8  # have a wall at them, unless a drawn route was taken for walls on a grid twice as fine
MIN_ROOMS = 0.2  # of the floor, in one region: a table has none as large
MAX_STAINED = 0.6  # of the floor
FEW_PAIRS = 20  # so few may match by chance


def is_like_a_maze(squares: Squares) -> bool:
    walls = squares.walls
    if is_too_empty(walls) or is_a_frame(walls) or is_in_two(walls) or not uses_its_grid(walls):
        return False
    if walls[::2, ::2].mean() < MIN_POSTS or is_doubled(walls) or squares.stained[~walls].mean() > MAX_STAINED:
        return False
    has_many_gaps = squares.is_clean and all(side.mean() > NEARLY_CLOSED for side in sides_of(walls))
    if is_enclosed(walls, 2):
        return main_share(~walls) > MIN_ROOMS
    return (is_enclosed(walls) or has_many_gaps) and main_share(~walls) == 1  # or else it may be cut off


def is_doubled(walls: Mask) -> bool:
    """Whether, on every second line of thin walls, each wall and door is two rooms long."""
    lines = [part[4:-1:4, : (part.shape[1] - 1) // 4 * 4] for part in (walls, walls.T)]
    same = np.concatenate([(line[:, 1::4] == line[:, 3::4]).ravel() for line in lines])
    return bool(len(same) > FEW_PAIRS and same.mean() > 0.95)
