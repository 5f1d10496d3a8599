"""Every algorithm is a generator that yields its steps and returns its result. The caller sets the pace."""

from collections.abc import Callable, Generator
from typing import Any, TypeVar

from numpy.typing import NDArray

Result = TypeVar("Result")
Yield = TypeVar("Yield")
Pausing = Generator[None, None, Result]  # long work that yields now and then, so that the caller can stop it


def watch(steps: Generator[Yield, None, Result], see: Callable[[Yield], object]) -> Generator[Yield, None, Result]:
    """The same generator, with each step also passed to `see`."""
    while True:
        try:
            step = next(steps)
        except StopIteration as end:
            result: Result = end.value
            return result
        see(step)
        yield step


def without_pauses(steps: Generator[Yield | None, None, Result]) -> Generator[Yield, None, Result]:
    """The same generator, but for the steps that are None."""
    try:
        while True:
            if (step := next(steps)) is not None:
                yield step
    except StopIteration as end:
        result: Result = end.value
        return result


def run(steps: Generator[object, None, Result]) -> Result:
    """Run a generator to its end, and give what it returns."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: Result = end.value
        return result


BAND = 2**17  # items: a moment's work, which also fits the processor's cache


def in_bands(work: Callable[[NDArray[Any]], Result], items: NDArray[Any]) -> Pausing[list[Result]]:
    """The result of `work` for each band of the items, with a pause after each. There is at least one band."""
    results = []
    for first in range(0, max(items.size, 1), BAND):
        results.append(work(items.ravel()[first : first + BAND]))
        yield
    return results
