"""Two ways to step through the values of a setting."""

from collections.abc import Sequence
from typing import TypeVar

Value = TypeVar("Value")


def cycled(values: Sequence[Value], value: Value, way: int) -> Value:
    """
    >>> cycled("abc", "c", 1)
    'a'
    """
    return values[(values.index(value) + way) % len(values)]


def next_level(levels: Sequence[float], value: float, way: int) -> float:
    """The value need not be one of the levels. At either end it stays.

    >>> next_level((1, 2, 4), 3, -1), next_level((1, 2, 4), 4, 1)
    (2, 4)
    """
    return next((level for level in levels[::way] if (level - value) * way > 0), value)
