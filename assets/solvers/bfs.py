"""Breadth-first search: the fewest moves."""

from collections import deque


def search(graph, start, goal):
    frontier = deque([start])
    came_from = {start: None}
    while frontier:
        here = frontier.popleft()  # the oldest
        if here == goal:
            return route_to(goal, came_from)
        for near in graph.neighbors(here):
            if near not in came_from:
                came_from[near] = here
                frontier.append(near)
    return None


def route_to(square, came_from):
    route = []
    while square is not None:
        route.append(square)
        square = came_from[square]
    return route[::-1]
