"""A whole maze, from the first tile to the finish that its style asks for."""

from collections.abc import Callable, Generator
from typing import TypeVar

from mazeviz.engine.doors import open_doors
from mazeviz.engine.growth import GrowthStep, grow
from mazeviz.engine.joins import add_joins
from mazeviz.engine.maze import Maze
from mazeviz.engine.mending import Mend, Survey
from mazeviz.engine.settings import Settings
from mazeviz.engine.tiles import flatten

Result = TypeVar("Result")
Yield = TypeVar("Yield")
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


def watch(steps: Generator[Yield, None, Result], see: Callable[[Yield], object]) -> Generator[Yield, None, Result]:
    """The same generator, with each step shown to `see` on its way."""
    while True:
        try:
            step = next(steps)
        except StopIteration as end:
            result: Result = end.value
            return result
        see(step)
        yield step


def run(steps: Generator[object, None, Result]) -> Result:
    """Run a generator to its end, and give what it returns."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: Result = end.value
        return result
