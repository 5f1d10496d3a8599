"""What the seed puts on the plane: a line of beacons, ever farther apart, and treasure."""

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.box import Box
from mazeviz.engine.chance import SPAN, draw
from mazeviz.engine.endless import MAX_APART
from mazeviz.model.chapter import REACH, Plane

LEGS = (22, 44, 80, 140, 240, 400, 640, MAX_APART - 2)  # squares, with no walls. The nearest floor may be 2 more.
TREASURE_GRID = 18  # squares a side. Each such block has one place for treasure, which counts if it is floor.


def beacon_after(plane: Plane, start: Position, leg: int, apart: int | None = None) -> Position:
    """The beacon of a leg, counted from 0. The course always heads east, so it never doubles back."""
    apart = apart or LEGS[min(leg, len(LEGS) - 1)]
    share = int(draw(plane.seed, f"beacon {leg}", np.array([start[0]]), np.array([start[1]]))[0]) / SPAN
    down = round(apart * (1.3 * share - 0.65))
    way = [apart - abs(down), down]
    x, y = (at + (step if abs(at + step) < REACH - 2 else -step) for at, step in zip(start, way, strict=True))
    x, y = (min(max(at, -REACH), REACH) for at in (x, y))
    return plane.world.nearest_floor((x, y))


def treasure_places(seed: int, squares: Box) -> Ints:
    """Rows of x, y, for every block that the box reaches into."""
    blocks = squares.in_blocks(TREASURE_GRID)
    ys, xs = np.indices((blocks.height, blocks.width)).reshape(2, -1) + np.array([[blocks.y], [blocks.x]])
    down, across = np.divmod(draw(seed, "treasure", xs, ys) % TREASURE_GRID**2, TREASURE_GRID)
    return np.stack([xs * TREASURE_GRID + across, ys * TREASURE_GRID + down], axis=1)
