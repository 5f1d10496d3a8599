"""Fresh ground of the endless maze, beside a finite maze of the same size."""

from collections.abc import Iterator
from itertools import count

from benchmarks.engine import Row, best, growing, slower
from mazeviz import Endless

SIDE = 1024  # cells
ASKEW = 50  # cells from a chunk's corner, as most windows are
SEEDS = count(1)  # a new one for each run, since chunks are cached


def fresh(cell: int, weights: str = "even") -> float:
    return best(lambda: Endless(next(SEEDS), weights=weights).walls(2 * cell, -2 * cell, 2 * SIDE, 2 * SIDE))


def route_across(weights: str, depth: int = 2) -> float:
    def route() -> None:
        world = Endless(next(SEEDS), depth, weights)
        world.solve(world.nearest_floor((0, 0)), world.nearest_floor((0, 996)))

    return best(route)


def rows() -> Iterator[Row]:
    near, far = fresh(ASKEW), fresh(10**9 - SIDE - ASKEW)
    yield slower(f"Endless walls of {SIDE}×{SIDE} fresh cells", near, "`build`", growing(SIDE), "at most 4×")
    yield slower("The same a billion cells out", far, "at the origin", near, "at most 1.3×")
    yield slower("The same with `mixed` weights", fresh(ASKEW, "mixed"), "`even`", near, "at most 4×")
    work = "A route 1,000 squares down fresh ground, `across`"
    yield slower(work, route_across("across"), "`even`", route_across("even"), "")
    worst = route_across("0,0,0,0,9,0,0,9", depth=1)
    yield slower(
        "The same with `0,0,0,0,9,0,0,9` at depth 1", worst, "`build`, 1000×1000", growing(1000), "at most 35×"
    )
