"""A whole maze, from the first tile to the finish that its style asks for."""

from collections.abc import Generator

from mazeviz.engine.finish.doors import open_doors
from mazeviz.engine.finish.joins import add_joins
from mazeviz.engine.finish.parts import Mend, Survey
from mazeviz.engine.growth.rounds import GrowthStep, grow
from mazeviz.engine.growth.tiles import flatten
from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import Settings
from mazeviz.engine.steps import run

Step = GrowthStep | Survey | Mend
FINISHES = {"classic": (), "connected": (open_doors,), "winding": (open_doors, add_joins)}


def generate(settings: Settings) -> Generator[Step, None, Maze]:
    """Yield each sweep and collapse, then the steps of the finish, and return the maze."""
    cells = yield from grow(settings)
    walls = flatten(cells)
    for finish in FINISHES[settings.style]:
        yield from finish(walls, settings.seed)
    return Maze(walls, cells)


def build(settings: Settings) -> Maze:
    """The maze that `generate` ends with."""
    return run(generate(settings))
