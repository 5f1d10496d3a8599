"""Two ways to step through a setting's values."""

from collections.abc import Sequence
from typing import TypeVar

Value = TypeVar("Value")


def cycled(values: Sequence[Value], value: Value, way: int) -> Value:
    """
    >>> cycled("abc", "c", 1)
    'a'
    """
    return values[(values.index(value) + way) % len(values)]


def next_rung(rungs: Sequence[float], value: float, way: int) -> float:
    """The value need not be on a rung. At either end it stays.

    >>> next_rung((1, 2, 4), 3, -1), next_rung((1, 2, 4), 4, 1)
    (2, 4)
    """
    return next((rung for rung in rungs[::way] if (rung - value) * way > 0), value)
