"""A whole maze: growth by its rule, and then the finishes that its style asks for."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from typing import Any

from mazeviz.engine import sample_rule, tile_rule
from mazeviz.engine.arrays import Mask
from mazeviz.engine.components import Components, WallEdits
from mazeviz.engine.doors import open_doors
from mazeviz.engine.joins import add_joins
from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import STYLES, Settings
from mazeviz.engine.shape import squares_of
from mazeviz.engine.steps import run, without_pauses

# A growth rule yields steps of its own kind, or None for a pause, and returns the maze as growth leaves it.
GrowthRule = Callable[[Settings], Generator[Any, None, Maze]]
FINISHES = {"doors": open_doors, "joins": add_joins}


def growth_rule_of(settings: Settings) -> GrowthRule:
    """The one place where a growth rule is chosen."""
    return sample_rule.grow if settings.sample else tile_rule.grow


def generate(settings: Settings) -> Generator[Any, None, Maze]:
    """Yield each step of growth, then the steps of the finishes, and return the maze."""
    maze = yield from without_pauses(growth_rule_of(settings)(settings))
    for name in STYLES[settings.style].finishes:
        yield from filter(None, finish(name, maze.walls, settings))
    return replace(maze, outside=settings.outside)


def build(settings: Settings) -> Maze:
    """The maze that `generate` ends with."""
    return run(generate(settings))


def finish(name: str, walls: Mask, settings: Settings) -> Iterator[Components | WallEdits | None]:
    """The steps of one finish, which changes the walls in place. None is a pause in which to cancel."""
    return FINISHES[name](walls, squares_of(settings.inside), settings.seed)
