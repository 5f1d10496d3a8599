"""Where the window is in a talk."""

from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple


class Seek(NamedTuple):
    """To the `stop` of this number, or if it has no place, the next one that `way`. With none, one on from here."""

    way: int
    stop: int | None = None
    plays: bool = False  # or else it jumps


@dataclass
class Tour:
    on: bool = False
    stop: int | None = None  # the last one that was asked for
    pending: deque[Seek] = field(default_factory=deque)  # presses that wait for the engine
    # What the user had, while a stop has put its own in place.
    solver: str | None = None
    panel: bool | None = None
