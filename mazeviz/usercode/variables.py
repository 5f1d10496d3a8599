"""Local variables in brief. No method of the user's is called, so a `__repr__` cannot raise, hang or flood."""

from collections import deque
from itertools import islice
from types import FrameType, FunctionType, ModuleType
from typing import Any

MAX_VARIABLES = 12
MAX_LENGTH = 40  # characters of a value
MAX_ITEMS = 5  # of a tuple or an object that is spelt out
CONTAINERS = list, dict, set, deque, frozenset, tuple
HIDDEN = {FunctionType, ModuleType, type}


def variables_of(frame: FrameType, graph: object, most_items: int) -> str:
    """Names and values in turn, with tabs between. The graph and functions never change, so are left out."""
    shown = [
        f"{name}\t{detailed(value, most_items)}"
        for name, value in list(frame.f_locals.items())  # a copy, since the frame may be running on another thread
        if type(value) not in HIDDEN and value is not graph and name[0] not in "_."
    ]
    return "\t".join(shown[:MAX_VARIABLES])


def detailed(value: Any, most_items: int = 8) -> str:
    """
    >>> detailed([(2, (0, 1)), (4, (1, 0))]), detailed({(0, 0): None}), detailed(deque(range(9))), detailed(set())
    ('[(2, (0, 1)), (4, (1, 0))]', '{(0, 0): None}', '[0, 1, 2, 3, 4, 5, 6, 7, … 9 in all]', 'set of 0')
    """
    kind = type(value)
    if kind not in (list, deque, set, dict) or not value or not most_items:
        return brief(value)
    first = list(islice(value.items() if kind is dict else value, most_items))  # a copy, as in `variables_of`
    items = [f"{brief(item[0])}: {brief(item[1])}" if kind is dict else brief(item) for item in first]
    text = ", ".join([*items, f"… {len(value):,} in all"] if len(value) > most_items else items)
    return f"[{text}]" if kind in (list, deque) else f"{{{text}}}"


def brief(value: object, depth: int = 2) -> str:
    """
    >>> brief((16, 6)), brief([0] * 27), brief((2.5, (1, 2), None)), brief(10**5000)
    ('(16, 6)', 'list of 27', '(2.5, (1, 2), None)', 'a huge int')
    """
    text = spelt_out(value, depth)
    return text if len(text) <= MAX_LENGTH else text[: MAX_LENGTH - 1] + "…"


def spelt_out(value: Any, depth: int) -> str:
    kind = type(value)
    if kind is tuple and len(value) == 2:  # squares come first, since most values are
        x, y = value
        if type(x) is type(y) is int and abs(x) + abs(y) < 10**9:
            return f"({x}, {y})"
    if kind is int:
        return repr(value) if value.bit_length() < 100 else "a huge int"
    if kind is float:
        return f"{value:.6g}"
    if kind is bool or value is None:
        return repr(value)
    if kind is str:
        return repr(value[:MAX_LENGTH])
    if depth and issubclass(kind, tuple) and tuple.__len__(value) <= MAX_ITEMS:
        return f"({', '.join(brief(item, depth - 1) for item in tuple.__iter__(value))})"
    for container in CONTAINERS:
        if issubclass(kind, container):
            return f"{kind.__name__} of {container.__len__(value):,}"
    try:
        fields = list(object.__getattribute__(value, "__dict__").items())[:MAX_ITEMS] if depth else []
    except Exception:
        fields = []
    listed = ", ".join(f"{name}={brief(field, depth - 1)}" for name, field in fields)
    return f"{kind.__name__}({listed})" if listed else kind.__name__
