"""Every algorithm is a generator that yields its steps and returns its result. The caller sets the pace."""

from collections.abc import Callable, Generator
from typing import TypeVar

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
