"""The table of comparisons. Each turns a show into several, to play side by side."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from mazeviz.engine.errors import BadInput
from mazeviz.engine.search.solvers import SOLVERS
from mazeviz.engine.settings import STYLES
from mazeviz.playback.show import Show

MOST_CELLS = 500  # a side
DEPTHS = (1, 2, 4, 8)


@dataclass(frozen=True)
class Comparison:
    shows: Callable[[Show], dict[str, Show]]  # by the label of each board
    one_maze: bool  # or else each board grows its own
    about: str


def regrown(show: Show, **changes: Any) -> Show:
    """Another maze, so only the ends carry over, each to the nearest floor."""
    assert show.settings
    return replace(show, origin=replace(show.settings, picks=(), **changes), edits=(), treasures=(), hazards=())


COMPARISONS = {
    "solvers": Comparison(
        lambda show: {solver.title: replace(show, solver=name) for name, solver in SOLVERS.items()},
        one_maze=True,
        about="Four solvers race through one maze.",
    ),
    "depths": Comparison(
        lambda show: {f"Depth {depth}": regrown(show, depth=depth) for depth in DEPTHS},
        one_maze=False,
        about="One seed grows with 1, 2, 4 and 8 sweeps in a round.",
    ),
    "styles": Comparison(
        lambda show: {style.title(): regrown(show, style=style) for style in STYLES},
        one_maze=False,
        about="One seed grows in each style: with doors, with joins too, and with neither.",
    ),
}


def check_comparison(show: Show) -> None:
    if not show.compare:
        return
    if show.compare not in COMPARISONS:
        raise BadInput(f"a comparison must be of {', '.join(COMPARISONS)}, not {show.compare!r:.40}")
    if show.plane:
        raise BadInput("the endless maze cannot be compared")
    if max(show.size) > 2 * MOST_CELLS + 2:
        width, height = ((side - 1) // 2 for side in show.size)
        raise BadInput(f"a comparison takes up to {MOST_CELLS}x{MOST_CELLS} cells, not {width}x{height}")
    if not COMPARISONS[show.compare].one_maze and not show.settings:
        raise BadInput(f"a maze from a file does not grow, so it has no {show.compare} to compare")
    if COMPARISONS[show.compare].one_maze and show.rule == "collect":
        raise BadInput("collect needs the solver bfs, so solvers cannot race under it")
