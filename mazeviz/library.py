"""The public names, which `mazeviz` hands on."""

from mazeviz.engine.endless import Endless
from mazeviz.engine.errors import BadInput
from mazeviz.engine.generate import build, generate
from mazeviz.engine.maze import Maze
from mazeviz.engine.routes import count_routes, shortest_routes
from mazeviz.engine.settings import Pick, Settings
from mazeviz.engine.solve import search, solve
from mazeviz.engine.tile_rule import adjust

__all__ = [
    "BadInput",
    "Endless",
    "Maze",
    "Pick",
    "Settings",
    "adjust",
    "build",
    "count_routes",
    "generate",
    "search",
    "shortest_routes",
    "solve",
]
