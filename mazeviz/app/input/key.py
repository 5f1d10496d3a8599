"""A row of the key table, and short ways to write one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from mazeviz.app.state import State

Action = Callable[[State], object]
ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


@dataclass(frozen=True)
class Key:
    """`hints` has a short label for each mode in which it is offered, as long as `when` holds."""

    caps: str
    about: str
    actions: dict[str, Action]
    hints: dict[str, str] = field(default_factory=dict)
    only: str = ""  # if any, the modes in which it works
    repeats: bool = False
    finite: bool = False  # if so, it is refused in the endless maze
    when: Action = bool


def on(chords: str, action: Callable[..., object], *arguments: object, **named: object) -> dict[str, Action]:
    return dict.fromkeys(chords.split(), lambda state: action(state, *arguments, **named))


def both(ahead: str, back: str, action: Callable[[State, int], object]) -> dict[str, Action]:
    return on(ahead, action, 1) | on(back, action, -1)


def arrows(action: Callable[..., object], prefix: str = "", **named: object) -> dict[str, Action]:
    return {prefix + name: partial(action, dx=dx, dy=dy, **named) for name, (dx, dy) in ARROWS.items()}


def hint(**labels: str) -> dict[str, str]:
    """The modes that share a label are joined by underscores."""
    return {mode: label for modes, label in labels.items() for mode in modes.split("_")}
