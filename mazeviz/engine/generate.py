"""A whole maze, from the first tile to the finish that its style asks for."""

from collections.abc import Callable, Generator, Iterator

from mazeviz.engine.arrays import Mask
from mazeviz.engine.components import Components, WallEdits
from mazeviz.engine.doors import open_doors
from mazeviz.engine.joins import add_joins
from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import STYLES, Settings
from mazeviz.engine.shape import squares_of
from mazeviz.engine.steps import run
from mazeviz.engine.tiles import flatten
from mazeviz.engine.wfc import GrowthStep, grow

Step = GrowthStep | Components | WallEdits
# Given the walls, the squares that belong to cells and the seed, a finish changes the walls in place.
Finish = Callable[[Mask, Mask, int], Iterator[Components | WallEdits | None]]
FINISHES: dict[str, Finish] = {"doors": open_doors, "joins": add_joins}


def generate(settings: Settings) -> Generator[Step, None, Maze]:
    """Yield each sweep and collapse, then the steps of the finish, and return the maze."""
    steps = _steps(settings, colonies=False)
    try:
        while True:
            if (step := next(steps)) is not None:
                yield step
    except StopIteration as end:
        maze: Maze = end.value
        return maze


def generate_with_colonies(settings: Settings) -> Generator[Step | None, None, Maze]:
    """As `generate`, for a window: growth steps carry their colonies, and None is a pause in which to cancel."""
    return _steps(settings, colonies=True)


def build(settings: Settings) -> Maze:
    """The maze that `generate` ends with."""
    return run(generate(settings))


def _steps(settings: Settings, *, colonies: bool) -> Generator[Step | None, None, Maze]:
    cells = yield from grow(settings, colonies=colonies)
    walls, inside = flatten(cells), squares_of(settings.inside)
    for name in STYLES[settings.style].finishes:
        yield None
        yield from FINISHES[name](walls, inside, settings.seed)
    return Maze(walls, cells, outside=settings.shape.outside() if settings.shape else None)
