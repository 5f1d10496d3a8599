"""Growing, beside its peers."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from itertools import count
from time import perf_counter

import numpy as np

from benchmarks.peers import backtracker
from mazeviz import Settings, build
from mazeviz.engine.arrays import Mask
from mazeviz.engine.weights import WEIGHT_NAMES

Row = tuple[str, str, str, str, str]


def best(job: Callable[[], object], runs: int = 3) -> float:
    """The shortest of a few runs, in seconds."""

    def once() -> float:
        start = perf_counter()
        job()
        return perf_counter() - start

    return min(once() for _ in range(runs))


def faster(work: str, ours: float, peer: str, theirs: float, target: str) -> Row:
    ratio = f"{theirs / ours:.1f}× faster" if ours <= theirs else f"{ours / theirs:.1f}× slower"
    return work, f"{ours:.3f} s", f"{peer}, {theirs:.3f} s", ratio, target


def slower(work: str, ours: float, beside: str, theirs: float, target: str) -> Row:
    return work, f"{ours:.3f} s", f"{beside}, {theirs:.3f} s", f"{ours / theirs:.2f}×", target


def growing(side: int, **settings: object) -> float:
    return best(partial(build, Settings(side, side, 1, **settings)))


def growing_in(mask: Mask) -> float:
    """Bridges are cached, so each run flips one more cell of the mask."""
    columns = count()

    def job() -> None:
        mask[0, next(columns)] ^= True
        build(Settings(*mask.shape, 1, mask=mask))

    return best(job)


def masks(side: int) -> dict[str, Mask]:
    y, x = np.indices((side, side))
    noise = np.random.default_rng(1).random((side, side))
    return {
        "a disc": np.hypot(x - side / 2, y - side / 2) < side / 2,
        "5,000 specks": noise < 5000 / side**2,
        "a random half of the cells": noise < 0.5,
        "a checkerboard": (x + y) % 2 == 0,
    }


def weights_and_shapes() -> Iterator[Row]:
    even, target = growing(1000), "at most 4×; aim for 2×"
    for name in WEIGHT_NAMES[1:]:
        yield slower(f"`build`, 1000×1000, `{name}`", growing(1000, weights=name), "`even`", even, target)
    for name, mask in masks(1000).items():
        yield slower(f"`build`, 1000×1000, in {name}", growing_in(mask), "no mask", even, target)


def mazelib(name: str, side: int) -> None:
    getattr(import_module(f"mazelib.generate.{name}"), name)(side, side).generate()


def rows() -> Iterator[Row]:
    plain = best(partial(backtracker, 1000))
    yield faster("`build`, 1000×1000", growing(1000), "backtracker", plain, "7.6×; aim for 10×")
    yield faster("The same at depth 1", growing(1000, depth=1), "backtracker", plain, "2×")
    yield from weights_and_shapes()
    for name, side in (("BinaryTree", 1000), ("Sidewinder", 1000), ("Division", 1000), ("BacktrackingGenerator", 200)):
        if find_spec("mazelib"):
            theirs = best(partial(mazelib, name, side), 1)
            yield faster(f"`build`, {side}×{side}", growing(side), f"mazelib `{name}`", theirs, "")
    for style in ("connected", "winding"):
        small, large = (1e9 * growing(side, style=style) / side**2 for side in (632, 2000))
        ratio = f"{large / small:.2f}×"
        yield (
            f"`{style}`, 2000×2000",
            f"{large:.0f} ns a cell",
            f"632×632, {small:.0f} ns",
            ratio,
            "at most 2×",
        )
    yield "`classic`, 100×100, depth 2, 400 rounds", f"{growing(100, style='classic'):.3f} s", "", "", ""
