"""Growing, beside its peers."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from time import perf_counter

from benchmarks.peers import backtracker
from mazeviz import Settings, build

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


def growing(side: int, **settings: object) -> float:
    return best(partial(build, Settings(side, side, 1, **settings)))


def mazelib(name: str, side: int) -> None:
    getattr(import_module(f"mazelib.generate.{name}"), name)(side, side).generate()


def rows() -> Iterator[Row]:
    plain = best(partial(backtracker, 1000))
    yield faster("`build`, 1000×1000", growing(1000), "backtracker", plain, "7×")
    yield faster("The same at depth 1", growing(1000, depth=1), "backtracker", plain, "2×")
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
