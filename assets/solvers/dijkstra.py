"""Dijkstra's algorithm: the cheapest route."""

from heapq import heappop, heappush


def search(graph, start, goal):
    frontier, tie = [(0, 0, start)], 0
    came_from = {start: None}
    while frontier:
        cost, _, here = heappop(frontier)
        if here == goal:
            return route_to(goal, came_from)
        for near in graph.neighbors(here):
            # Costs sit on squares, so the first
            # way to a square is its cheapest.
            if near not in came_from:
                came_from[near] = here
                paid = cost + graph.cost(here, near)
                tie += 1  # the oldest wins a tie
                entry = paid, tie, near
                heappush(frontier, entry)
    return None


def route_to(square, came_from):
    route = []
    while square is not None:
        route.append(square)
        square = came_from[square]
    return route[::-1]
