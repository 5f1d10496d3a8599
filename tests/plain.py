"""The plain rules of docs/rules.md, run as they stand there, to check the engine against."""

import json
import re
from itertools import islice, product
from pathlib import Path
from types import ModuleType

import numpy as np

from mazeviz import Maze
from mazeviz.engine.chance import spark_limits
from mazeviz.engine.settings import STYLES

DATA = Path(__file__).parent / "data"
OTHERS = DATA.parents[2] / "shared" / "mazes"  # other people's mazes, if they lie beside the checkout
PAGE = Path(__file__).parents[1] / "docs" / "rules.md"

rules = ModuleType("rules")
for block in re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL):
    exec(block, vars(rules))

SIDES, WALLS, JOINED = rules.SIDES, rules.WALLS, rules.JOINED
sweep, frontier_search = rules.adjust, rules.frontier_search


def reference(name):
    return json.loads((DATA / "reference" / f"{name}.json").read_text())


def drawn(rows, **markers):
    return Maze(np.array([[square == "#" for square in row] for row in rows]), **markers)


def floor_of(maze):
    return {(x, y) for y, x in np.argwhere(~maze.walls).tolist()}


def picture(field, columns, rows):
    """These cells as the engine holds them."""
    return np.array([[sum(1 << tile for tile in field.get((x, y), [])) for x in columns] for y in rows])


def grow(settings):
    """The cells after each sweep and each collapse."""
    columns, rows, counted = range(settings.width), range(settings.height), STYLES[settings.style].counted
    cells = list(product(columns, rows))
    first = {(0, 0): rules.one_of(rules.TILES, settings.seed, (0, 0))}
    limits = islice(spark_limits(settings), settings.rounds if counted else None)
    for step, field in enumerate(rules.growth(first, cells, settings.seed, settings.depth, limits), 1):
        yield picture(field, columns, rows)
        if not counted and step % (settings.depth + 1) == 0 and len(field) == len(cells):
            return


def queue_search(maze, start):
    """Each square's parent, in the order that a textbook queue reaches them."""
    return rules.breadth_first(floor_of(maze), start)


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
