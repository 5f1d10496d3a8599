"""A shortest route over a plane with no edge: search a box round the ends, and widen it until that is enough."""

from collections.abc import Callable

import numpy as np

from mazeviz.engine.arrays import Mask, Position
from mazeviz.engine.bfs import layers_to
from mazeviz.engine.box import Box
from mazeviz.engine.errors import BadInput
from mazeviz.engine.search_tree import Tree
from mazeviz.engine.steps import Pausing

MAX_APART = 1000  # moves between the ends of a route, if there were no walls
MAX_SEARCHED = 80_000_000  # squares in the box, at under 10 bytes each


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
    box = Box.around([Box(*start, 1, 1), Box(*goal, 1, 1)]).widened(16 + apart // 4)  # enough for most routes
    while box.width * box.height <= MAX_SEARCHED:
        route = yield from _route_in_ring((yield from walls_in(box)), box, start, goal)
        way_out = next((square for square in route if not box.holds(square)), None)
        if way_out is None:
            return route
        box = _widened_towards(box, way_out)
    raise DetourTooLong(f"the route strays too far: it needs a search of over {MAX_SEARCHED:,} squares")


def _route_in_ring(walls: Mask, box: Box, start: Position, goal: Position) -> Pausing[list[Position]]:
    """A ring of open floor round the box stands for the rest of the plane: no real way out there can be shorter."""
    ringed = box.widened(1)
    here, there = ((x - ringed.x, y - ringed.y) for x, y in (start, goal))
    walls = np.pad(walls, 1)
    yield
    tree = Tree(walls, here)
    for _ in layers_to(tree, [there]):  # it gets there, since the plane's floor is one region
        yield
    return [(x + ringed.x, y + ringed.y) for x, y in tree.squares(tree.path_to(there)).tolist()]


def _widened_towards(box: Box, outside: Position) -> Box:
    """Half as large again, on the side of a square that is just outside."""
    x, y = outside
    across, down = box.width // 2, box.height // 2
    if x < box.x:
        return box._replace(x=box.x - across, width=box.width + across)
    if y < box.y:
        return box._replace(y=box.y - down, height=box.height + down)
    if x >= box.x + box.width:
        return box._replace(width=box.width + across)
    return box._replace(height=box.height + down)
