"""Long work that yields None now and then, so that whoever runs it can stop."""

from collections.abc import Callable, Generator
from typing import Any, TypeVar

from numpy.typing import NDArray

Result = TypeVar("Result")
Pausing = Generator[None, None, Result]

BAND = 2**17  # items: a moment's work, which also fits the processor's cache


def in_bands(work: Callable[[NDArray[Any]], Result], items: NDArray[Any]) -> Pausing[list[Result]]:
    """What the work gives for each stretch of the items, in reading order. There is always at least one."""
    results = []
    for first in range(0, max(items.size, 1), BAND):
        results.append(work(items.ravel()[first : first + BAND]))
        yield
    return results
