"""What the seed puts on the plane: a line of beacons, ever farther apart, and treasure."""

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.box import Box
from mazeviz.engine.chance import DRAW_LIMIT, draw
from mazeviz.engine.endless import MAX_APART
from mazeviz.model.chapter import REACH, Plane

LEGS = (22, 44, 80, 140, 240, 400, 640, MAX_APART - 2)  # squares, with no walls. The nearest floor may be 2 more.
YARD = 18  # squares a side. Each has one place for treasure, which counts if it is floor.


def beacon_after(plane: Plane, start: Position, leg: int, apart: int | None = None) -> Position:
    """For a leg, from 0, that begins here. The course keeps to one half of the compass, so it never doubles back."""
    apart = apart or LEGS[min(leg, len(LEGS) - 1)]
    share = int(draw(plane.seed, f"beacon {leg}", np.array([start[0]]), np.array([start[1]]))[0]) / DRAW_LIMIT
    down = round(apart * (1.3 * share - 0.65))
    way = [apart - abs(down), down]
    x, y = (at + (step if abs(at + step) < REACH - 2 else -step) for at, step in zip(start, way, strict=True))
    return plane.world.nearest_floor((x, y))


def treasure_places(seed: int, squares: Box) -> Ints:
    """Rows of x, y, for every yard that this box reaches into."""
    yards = squares.in_blocks(YARD)
    ys, xs = np.indices((yards.height, yards.width)).reshape(2, -1) + np.array([[yards.y], [yards.x]])
    down, across = np.divmod(draw(seed, "treasure", xs, ys) % YARD**2, YARD)
    return np.stack([xs * YARD + across, ys * YARD + down], axis=1)
