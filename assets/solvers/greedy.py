"""Greedy search: head for the goal."""

from heapq import heappop, heappush


def search(graph, start, goal):
    frontier, tie = [(0, 0, start, None)], 0
    came_from = {}
    while frontier:
        _, _, here, parent = heappop(frontier)
        if here in came_from:
            continue  # a newer way came first
        came_from[here] = parent
        if here == goal:
            return route_to(goal, came_from)
        for near in reversed(graph.neighbors(here)):
            if near not in came_from:
                guess = distance(near, goal)
                tie -= 1  # the newest wins a tie
                entry = guess, tie, near, here
                heappush(frontier, entry)
    return None


def distance(a, b):
    """The moves from a to b with no walls."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def route_to(square, came_from):
    route = []
    while square is not None:
        route.append(square)
        square = came_from[square]
    return route[::-1]
