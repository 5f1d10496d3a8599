"""The plain rules of docs/rules.md, run as they stand there, to check the engine against."""

import json
import re
from itertools import islice
from pathlib import Path
from types import ModuleType

import numpy as np
from scipy import ndimage

from mazeviz import Maze
from mazeviz.engine.settings import STYLES
from mazeviz.engine.tile_rule import spark_limits

DATA = Path(__file__).parent / "data"
OTHERS = DATA.parents[2] / "shared" / "mazes"  # other people's mazes, if they lie beside the checkout
PAGE = Path(__file__).parents[1] / "docs" / "rules.md"

rules = ModuleType("rules")
for block in re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL):
    exec(block, vars(rules))

SIDES, WALLS, JOINED = rules.SIDES, rules.WALLS, rules.JOINED
sweep = rules.adjust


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
    cells = [(x, y) for y, x in np.argwhere(settings.inside).tolist()]
    first = {settings.first_cell: rules.one_of(rules.TILES, settings.seed, settings.first_cell, settings.weights)}
    limits = islice(spark_limits(settings), settings.rounds if counted else None)
    fields = rules.growth(first, cells, settings.seed, settings.depth, limits, settings.weights)
    for step, field in enumerate(fields, 1):
        yield picture(field, columns, rows) * settings.inside
        if not counted and step % (settings.depth + 1) == 0 and len(field) == len(cells):
            return


class Colonies:
    """A field that grows with the founder of each touched cell. Each step returns the founders of what it changed."""

    def __init__(self, cells, seed, weights):
        self.cells, self.seed, self.weights = dict.fromkeys(cells), seed, weights
        self.field, self.founders = {}, {}

    def adjust(self):
        after = rules.adjust(self.field) | self.field  # a pick does not narrow its superposed neighbours
        for cell in after.keys() - self.field.keys():
            self.founders[cell] = rules.founder_after_sweep(cell, self.field, self.founders)
        return self._become(after)

    def collapse(self, limit):
        taking = rules.collapse(self.field, self.cells, self.seed, limit)
        self._spark(taking)
        return self._become({cell: self.draw_tile(cell, self.founders[cell]) for cell in taking})

    def pick(self, cell, tile):
        self._spark([cell])
        return self._become(self.field | {cell: [tile]})

    def draw_tile(self, cell, founder):
        weights = rules.mixed_weights(self.seed, founder) if self.weights == "mixed" else self.weights
        return rules.one_of(self.field.get(cell, rules.TILES), self.seed, cell, weights)

    def _spark(self, cells):
        for cell in cells:
            if cell not in self.field:
                self.founders[cell] = rules.founder_after_spark(cell, self.field, self.founders, self.cells)

    def _become(self, after):
        changed = {cell: self.founders[cell] for cell in self.cells if after.get(cell) != self.field.get(cell)}
        self.field = after
        return changed


def random_mask(seed, width, height):
    """Blobs, notches and specks, never empty."""
    chance = np.random.default_rng(seed)
    grain = chance.choice([1, 2, 4])
    mask = (chance.random((height, width)) < chance.choice([0.05, 0.4, 0.8])).repeat(grain, 0).repeat(grain, 1)
    mask[chance.integers(height), chance.integers(width)] = True
    return mask[:height, :width]


def regions(walls):
    return ndimage.label(~walls)[1]


def queue_search(maze, start):
    """Each square's parent, in the order that a textbook queue reaches them."""
    return rules.breadth_first(floor_of(maze), start)


def taken_by(solver, maze, blocked=()):
    """Each square's parent, in the order that the solver takes them, up to the first goal."""
    floor = floor_of(maze) - set(blocked)
    costs = {} if maze.costs is None else {(x, y): int(maze.costs[y, x]) for x, y in floor}
    if maze.start not in floor:
        return {}
    if solver in rules.PRIORITY:
        return rules.frontier_search(floor, maze.start, maze.goals, solver, costs)
    parents = rules.breadth_first(floor, maze.start) if solver == "bfs" else rules.dijkstra(floor, maze.start, costs)
    turn = next((turn for turn, square in enumerate(parents, 1) if square in maze.goals), None)
    return dict(islice(parents.items(), turn))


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
