"""A shortest route over a plane with no edge: search a box round the ends, and widen it until that is enough.

A ring of open floor round the box stands for the rest of the plane, where no real way can be shorter. So a route
that keeps off the ring is a shortest one. A route that uses the ring shows which way the box must widen.
"""

from collections.abc import Callable

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, Position
from mazeviz.engine.bfs import layers_to
from mazeviz.engine.box import Box
from mazeviz.engine.errors import BadInput
from mazeviz.engine.search_tree import Tree
from mazeviz.engine.steps import Pausing

MAX_APART = 1000  # moves between the ends of a route, if there were no walls
MAX_SEARCHED = 80_000_000  # squares in the box, at under 10 bytes each
LEAST_GROWTH, USUAL_GROWTH = 1.25, 1.5  # factors by which the box widens
SPARE = 1.03  # a box that is a little too wide costs less than one more search


class DetourTooLong(BadInput):
    """The box would have to be larger than MAX_SEARCHED. Only weights with a very strong grain come near that."""


def shortest_route(
    walls_in: Callable[[Box], Pausing[Mask]], start: Position, goal: Position
) -> Pausing[list[Position]]:
    """The route that breadth-first search would find on the whole plane, whatever boxes were tried on the way."""
    for name, (x, y) in ("start", start), ("goal", goal):
        if (yield from walls_in(Box(x, y, 1, 1))).item():
            raise BadInput(f"the {name} {x},{y} is on a wall")
    if (apart := abs(start[0] - goal[0]) + abs(start[1] - goal[1])) > MAX_APART:
        raise BadInput(f"the start and the goal can be at most {MAX_APART:,} squares apart, not {apart:,}")
    ends = Box.around([Box(*start, 1, 1), Box(*goal, 1, 1)])
    spans = np.array([ends.width, ends.height])
    margins = 16 + spans // 16 + spans[::-1] // 4  # across and down: enough for most routes
    real = None  # a route without the ring, which need not be the shortest
    while (sizes := spans + 2 * margins).prod() <= MAX_SEARCHED:
        box = Box(*(ends.corner - margins).tolist(), *sizes.tolist())
        walls = yield from walls_in(box)
        route = yield from _route_in(np.pad(walls, 1), box.widened(1), start, goal)
        assert route is not None  # the plane's floor is one region
        strays = np.maximum(ends.corner - route.min(axis=0), route.max(axis=0) - (ends.corner + spans - 1))
        if (strays <= margins).all():
            return [(x, y) for x, y in route.tolist()]
        if real is None:
            real = yield from _route_in(walls, box, start, goal)

        # The way by the ring gets longer in step with the box, and must get as long as the real route.
        growth = USUAL_GROWTH if real is None else max(SPARE * len(real) / len(route), LEAST_GROWTH)
        axis = np.where(strays > margins, strays, 0).argmax()
        wanted = int((margins[axis] + apart / 2) * growth - apart / 2)
        allowed = (MAX_SEARCHED // sizes[1 - axis] - spans[axis]) // 2
        margins[axis] = max(min(wanted, allowed), margins[axis] + 1)
    raise DetourTooLong(f"the route strays too far: it needs a search of over {MAX_SEARCHED:,} squares")


def _route_in(walls: Mask, box: Box, start: Position, goal: Position) -> Pausing[Ints | None]:
    """The shortest route through the walls of a box, as rows of x, y on the plane. None if there is none."""
    here, there = ((x - box.x, y - box.y) for x, y in (start, goal))
    yield
    tree = Tree(walls, here)
    for _ in layers_to(tree, [there]):
        yield
    return None if tree.cost_to(there) is None else tree.squares(tree.path_to(there)) + np.array(box.corner)
