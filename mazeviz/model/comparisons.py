"""The table of comparisons. Each turns one chapter into several, to play side by side."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from mazeviz.engine.errors import BadInput
from mazeviz.engine.sample import SAMPLE_NAMES
from mazeviz.engine.settings import STYLES
from mazeviz.engine.solvers import SOLVERS, is_script_name, solver_of
from mazeviz.model.chapter import Chapter

MAX_CELLS = 500  # a side
MAX_BOARDS = 4
DEPTHS = (1, 2, 4, 8)
WEIGHTS = ("even", "posts", "across", "rooms")  # four presets that look least alike


class Comparison(NamedTuple):
    name: str  # as `Chapter.compare` should hold it
    chapters: Callable[[Chapter], dict[str, Chapter]]  # by the label of each board
    one_maze: bool  # or else each board grows its own
    about: str


def race(solvers: Sequence[str], chapter: Chapter) -> dict[str, Chapter]:
    chapters = (replace(chapter, solver=name) for name in solvers)
    return {solver_of(each.solver_choice).title: each for each in chapters}


def usual_race(chapter: Chapter) -> dict[str, Chapter]:
    rivals = ["bfs", "dfs" if chapter.costs is None else "dijkstra", "astar"]
    return race([chapter.solver, *rivals] if chapter.user_solver else [*rivals, "greedy"], chapter)


def regrown(chapter: Chapter, **changes: Any) -> Chapter:
    """Another maze, so edits and markers are left behind. Only the ends carry over, each to the nearest floor."""
    assert chapter.settings
    return replace(chapter, origin=replace(chapter.settings, picks=(), **changes), edits=(), treasures=(), hazards=())


def both_rules(chapter: Chapter) -> dict[str, Chapter]:
    """Each board keeps what the chapter has set for its rule, picks too."""
    settings = chapter.settings
    assert settings
    by_tiles = settings.with_sample(None) if settings.sample else settings
    by_sample = settings if settings.sample else settings.with_sample(SAMPLE_NAMES[0])
    bare = replace(chapter, edits=(), treasures=(), hazards=())
    return {"Tiles": replace(bare, origin=by_tiles), "A drawing": replace(bare, origin=by_sample)}


RACE_ABOUT = "The solvers race through one maze."
COMPARISONS = {
    comparison.name: comparison
    for comparison in (
        Comparison("solvers", usual_race, one_maze=True, about=RACE_ABOUT),
        Comparison(
            "depths",
            lambda chapter: {f"Depth {depth}": regrown(chapter, depth=depth) for depth in DEPTHS},
            one_maze=False,
            about="One seed grows at four depths. The deeper it is, the further walls spread in a round.",
        ),
        Comparison(
            "styles",
            lambda chapter: {style.title(): regrown(chapter, style=style) for style in STYLES},
            one_maze=False,
            about="One seed grows in each style: with doors, with joins too, and with neither.",
        ),
        Comparison(
            "weights",
            lambda chapter: {name.title(): regrown(chapter, weights=name) for name in WEIGHTS},
            one_maze=False,
            about="One seed grows with four sets of tile weights. Only the odds of each tile differ.",
        ),
        Comparison(
            "rules",
            both_rules,
            one_maze=False,
            about="From tiles, many cells choose at once. From a drawing, one square at a time, to fit all sides.",
        ),
    )
}


VARIED_OPTIONS = {"depths": "depth", "styles": "style", "weights": "weights"}  # by comparison: what it sets for itself


def parse_comparison(text: str) -> Comparison:
    """A name from `COMPARISONS`, or two to four solvers with commas. A file's name keeps its case and its spaces.

    >>> parse_comparison("BFS dijkstra, My search.py").name
    'bfs,dijkstra,My search.py'
    """
    parts = map(str.strip, text.split(","))
    names = [name for part in parts for name in ([part] if is_script_name(part) else part.lower().split())]
    if len(names) == 1 and names[0] in COMPARISONS:
        return COMPARISONS[names[0]]
    unknown = [name for name in names if name not in SOLVERS and not is_script_name(name)]
    if unknown and len(names) > 1:
        raise BadInput(f"a solver must be one of {', '.join(SOLVERS)}, or a .py file, not {unknown[0]!r:.40}")
    if not 2 <= len(names) <= MAX_BOARDS:
        choices = f"{', '.join(COMPARISONS)}, or 2 to {MAX_BOARDS} solvers such as bfs,dijkstra"
        raise BadInput(f"a comparison must be of {choices}, not {text!r:.40}")
    if len(set(names)) < len(names):
        raise BadInput(f"a comparison takes each solver once, but has {max(names, key=names.count)} more often")
    return Comparison(",".join(names), partial(race, names), one_maze=True, about=RACE_ABOUT)


def comparison_of(chapter: Chapter) -> Comparison | None:
    return parse_comparison(chapter.compare) if chapter.compare else None


def check_comparison(chapter: Chapter) -> None:
    """Refuse a comparison that is unknown, or that this chapter cannot have."""
    if not (comparison := comparison_of(chapter)):
        return
    if chapter.plane:
        raise BadInput("the endless maze cannot be compared")
    if max(chapter.size) > 2 * MAX_CELLS + 2:
        width, height = ((side - 1) // 2 for side in chapter.size)
        raise BadInput(f"a comparison takes up to {MAX_CELLS}x{MAX_CELLS} cells, not {width}x{height}")
    if not comparison.one_maze and not chapter.settings:
        raise BadInput(f"this maze does not grow, so it has no {comparison.name} to compare")
    if comparison.name != "solvers":
        comparison.chapters(chapter)  # which refuses a solver that is missing, and settings that a rule cannot have
    if comparison.one_maze and chapter.rule == "collect":
        raise BadInput("collect needs the solver bfs, so solvers cannot race under it")
