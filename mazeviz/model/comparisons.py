"""The table of comparisons. Each turns a show into several, to play side by side."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from mazeviz.engine.errors import BadInput
from mazeviz.engine.search.solvers import SOLVERS
from mazeviz.engine.settings import STYLES
from mazeviz.model.chapter import Chapter

MAX_CELLS = 500  # a side
DEPTHS = (1, 2, 4, 8)


@dataclass(frozen=True)
class Comparison:
    shows: Callable[[Chapter], dict[str, Chapter]]  # by the label of each board
    one_maze: bool  # or else each board grows its own
    about: str


def regrown(chapter: Chapter, **changes: Any) -> Chapter:
    """Another maze, so only the ends carry over, each to the nearest floor."""
    assert chapter.settings
    return replace(chapter, origin=replace(chapter.settings, picks=(), **changes), edits=(), treasures=(), hazards=())


COMPARISONS = {
    "solvers": Comparison(
        lambda chapter: {solver.title: replace(chapter, solver=name) for name, solver in SOLVERS.items()},
        one_maze=True,
        about="Four solvers race through one maze.",
    ),
    "depths": Comparison(
        lambda chapter: {f"Depth {depth}": regrown(chapter, depth=depth) for depth in DEPTHS},
        one_maze=False,
        about="One seed grows with 1, 2, 4 and 8 sweeps in a round.",
    ),
    "styles": Comparison(
        lambda chapter: {style.title(): regrown(chapter, style=style) for style in STYLES},
        one_maze=False,
        about="One seed grows in each style: with doors, with joins too, and with neither.",
    ),
}


def check_comparison(chapter: Chapter) -> None:
    if not chapter.compare:
        return
    if chapter.compare not in COMPARISONS:
        raise BadInput(f"a comparison must be of {', '.join(COMPARISONS)}, not {chapter.compare!r:.40}")
    if chapter.plane:
        raise BadInput("the endless maze cannot be compared")
    if max(chapter.size) > 2 * MAX_CELLS + 2:
        width, height = ((side - 1) // 2 for side in chapter.size)
        raise BadInput(f"a comparison takes up to {MAX_CELLS}x{MAX_CELLS} cells, not {width}x{height}")
    if not COMPARISONS[chapter.compare].one_maze and not chapter.settings:
        raise BadInput(f"a maze from a file does not grow, so it has no {chapter.compare} to compare")
    if COMPARISONS[chapter.compare].one_maze and chapter.rule == "collect":
        raise BadInput("collect needs the solver bfs, so solvers cannot race under it")
