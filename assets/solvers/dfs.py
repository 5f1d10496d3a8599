"""Depth-first search: any route at all."""


def search(graph, start, goal):
    frontier = [(start, None)]
    came_from = {}
    while frontier:
        here, parent = frontier.pop()  # the newest
        if here in came_from:
            continue  # a newer way came first
        came_from[here] = parent
        if here == goal:
            return route_to(goal, came_from)
        for near in reversed(graph.neighbors(here)):
            if near not in came_from:
                frontier.append((near, here))
    return None


def route_to(square, came_from):
    route = []
    while square is not None:
        route.append(square)
        square = came_from[square]
    return route[::-1]
