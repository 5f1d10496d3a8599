"""Fresh ground of the endless maze, beside a finite maze of the same size."""

from collections.abc import Iterator
from functools import partial

from benchmarks.engine import Row, best, growing, slower
from mazeviz import Endless

SIDE = 1024  # cells
ASKEW = 50  # cells from a chunk's corner, as most windows are


def fresh(cell: int, weights: str = "even") -> float:
    """A window of this size is never cached, so every run grows it anew."""
    return best(partial(Endless(1, weights=weights).walls, 2 * cell, -2 * cell, 2 * SIDE, 2 * SIDE))


def rows() -> Iterator[Row]:
    near, far = fresh(ASKEW), fresh(10**9 - SIDE - ASKEW)
    yield slower(f"Endless walls of {SIDE}×{SIDE} fresh cells", near, "`build`", growing(SIDE), "at most 4×")
    yield slower("The same a billion cells out", far, "at the origin", near, "at most 1.3×")
    yield slower("The same with `mixed` weights", fresh(ASKEW, "mixed"), "`even`", near, "at most 4×")
