"""A search of your own. Change it, and save it.

A square is (x, y), from (0, 0) at the top left.

graph.neighbors(here)
    The floor beside a square: right, down, left,
    up. Each call expands that square.
graph.cost(here, near)
    What that move costs: the cost of `near`.

This one is breadth-first, so it ignores costs.
Can you make it go round mud and water? The
Maze menu has them, under Walls and mud.
"""

from collections import deque


def search(graph, start, goal):
    """Return the route as a list, or None."""
    frontier = deque([start])  # yet to expand
    came_from = {start: None}  # seen so far
    while frontier:
        here = frontier.popleft()  # try pop()
        if here == goal:
            return route_to(goal, came_from)
        for near in graph.neighbors(here):
            if near not in came_from:
                came_from[near] = here
                frontier.append(near)
    return None  # the goal is sealed off


def route_to(square, came_from):
    route = []
    while square is not None:
        route.append(square)
        square = came_from[square]
    return route[::-1]
