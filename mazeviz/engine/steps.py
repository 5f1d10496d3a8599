"""Every algorithm is a generator that yields its steps and returns its result. The caller sets the pace."""

from collections.abc import Callable, Generator
from typing import Any, TypeVar

from numpy.typing import NDArray

Result = TypeVar("Result")
Yield = TypeVar("Yield")


def watch(steps: Generator[Yield, None, Result], see: Callable[[Yield], object]) -> Generator[Yield, None, Result]:
    """The same generator, with each step shown to `see` on its way."""
    while True:
        try:
            step = next(steps)
        except StopIteration as end:
            result: Result = end.value
            return result
        see(step)
        yield step


def run(steps: Generator[object, None, Result]) -> Result:
    """Run a generator to its end, and give what it returns."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: Result = end.value
        return result


Pausing = Generator[None, None, Result]

BAND = 2**17  # items: a moment's work, which also fits the processor's cache


def in_bands(work: Callable[[NDArray[Any]], Result], items: NDArray[Any]) -> Pausing[list[Result]]:
    """What the work gives for each stretch of the items, in reading order. There is always at least one."""
    results = []
    for first in range(0, max(items.size, 1), BAND):
        results.append(work(items.ravel()[first : first + BAND]))
        yield
    return results
