"""Fresh ground of the endless maze, beside a finite maze of the same size."""

from collections.abc import Iterator
from functools import partial

from benchmarks.engine import Row, best, growing
from mazeviz import Endless

SIDE = 1024  # cells
ASKEW = 50  # cells from a chunk's corner, as most windows are


def fresh(cell: int) -> float:
    """A window of this size is never remembered, so every run grows it anew."""
    return best(partial(Endless(1).walls, 2 * cell, -2 * cell, 2 * SIDE, 2 * SIDE))


def slower(work: str, ours: float, beside: str, theirs: float, target: str) -> Row:
    return work, f"{ours:.3f} s", f"{beside}, {theirs:.3f} s", f"{ours / theirs:.2f}×", target


def rows() -> Iterator[Row]:
    near, far = fresh(ASKEW), fresh(10**9 - SIDE - ASKEW)
    yield slower(f"Endless walls of {SIDE}×{SIDE} fresh cells", near, "`build`", growing(SIDE), "at most 4×")
    yield slower("The same a billion cells out", far, "at the origin", near, "at most 1.3×")
