"""The rules again, cell by cell and square by square, to check the engine against."""

import json
from collections import deque
from itertools import product
from pathlib import Path

import numpy as np

from mazeviz import Maze
from mazeviz.engine.chance import draw, spark_limits

DATA = Path(__file__).parent / "data"
SIDES = [(1, 0), (0, 1), (-1, 0), (0, -1)]
WALLS = [
    {(1, 1)}, {(0, 1)}, {(1, 0)}, {(0, 0)},
    {(0, 1), (1, 1)}, {(1, 0), (1, 1)}, {(0, 0), (0, 1)}, {(0, 0), (1, 0)},
]  # fmt: skip
JOINED = {
    (ours, theirs, dx, dy)
    for ours, theirs, (dx, dy) in product(range(8), range(8), SIDES)
    for (x, y), (u, v) in product(WALLS[ours], WALLS[theirs])
    if abs(u + 2 * dx - x) + abs(v + 2 * dy - y) == 1
}


def reference(name):
    return json.loads((DATA / "reference" / f"{name}.json").read_text())


def drawn(rows, **markers):
    return Maze(np.array([[square == "#" for square in row] for row in rows]), **markers)


def sweep(field):
    """`field` maps a cell to its list of tiles, and has no edge."""
    after = {}
    for x, y in {(x + dx, y + dy) for x, y in field for dx, dy in [(0, 0), *SIDES]}:
        tiles = field.get((x, y), range(8))
        if len(tiles) > 1:
            offers = [(tile, dx, dy) for dx, dy in SIDES for tile in field.get((x + dx, y + dy), [])]
            tiles = [tile for tile in tiles if any((tile, *offer) in JOINED for offer in offers)]
        if 0 < len(tiles) < 8:
            after[x, y] = tiles
    return after


def grow(settings):
    """The cells after each sweep and each collapse."""
    cells = list(product(range(settings.width), range(settings.height)))

    def chance(purpose, x, y):
        return int(draw(settings.seed, purpose, np.array([x]), np.array([y]))[0])

    def one_of(tiles, cell):
        return [tiles[chance("tile", *cell) * len(tiles) // 2**32]]

    def picture():
        bits = [sum(1 << tile for tile in field.get(cell, [])) for cell in cells]
        return np.array(bits).reshape(settings.width, settings.height).T

    sparks = {cell: chance("spark", *cell) for cell in cells}
    field = {(0, 0): one_of(range(8), (0, 0))}
    for round_, limit in enumerate(spark_limits(settings), 1):
        for _ in range(settings.depth):
            field = sweep(field)
            yield picture()
        awake = [cell for cell in cells if cell in field or sparks[cell] < limit]
        field = {cell: one_of(field.get(cell, range(8)), cell) for cell in awake}
        yield picture()
        if round_ == settings.rounds if settings.style == "classic" else len(field) == len(cells):
            return


def queue_search(maze, start):
    """Each square's parent, in the order that a textbook queue reaches them."""
    parents, queue = {start: None}, deque([start])
    while queue:
        x, y = queue.popleft()
        for near in [(x + dx, y + dy) for dx, dy in SIDES]:
            if maze.is_floor(near) and near not in parents:
                parents[near] = x, y
                queue.append(near)
    return parents


def shortest_routes(maze, start, goals, avoid=()):
    """Every shortest route, listed."""
    routes, seen = [[start]] if start not in avoid else [], {start, *avoid}
    while routes and not any(route[-1] in goals for route in routes):
        onward = [(route, (route[-1][0] + dx, route[-1][1] + dy)) for route in routes for dx, dy in SIDES]
        routes = [[*route, near] for route, near in onward if maze.is_floor(near) and near not in seen]
        seen |= {route[-1] for route in routes}
    return [route for route in routes if route[-1] in goals]


def is_walk(maze, route):
    moves = np.abs(np.diff(route, axis=0)).sum(axis=1)
    return all(map(maze.is_floor, route)) and (moves == 1).all()
