"""The cache of what one frame works out and the next may use. It can be thrown away at any time."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Cached = TypeVar("Cached")
KEPT_FRAMES = 60


class RenderCache:
    def __init__(self) -> None:
        self.slots: dict[Hashable, tuple[Hashable, Any]] = {}
        self.used: dict[Hashable, int] = {}  # the frame in which each slot was last used
        self.frame = 0
        self.subject: object = None  # of the last frame

    def get(self, slot: Hashable, version: Hashable, make: Callable[[], Cached]) -> Cached:
        """What is in a slot, made again if its `version`, which names all that it depends on, has changed."""
        if slot not in self.slots or self.slots[slot][0] != version:
            self.slots.pop(slot, None)
            self.slots[slot] = version, make()
        self.used[slot] = self.frame
        cached: Cached = self.slots[slot][1]
        return cached

    def drop(self, slot: Hashable) -> None:
        self.slots.pop(slot, None)

    def sweep(self, subject: object = None) -> None:
        """After a frame, drop the slots that have long gone unused, and so the histories that they refer to.

        If the frame has a new `subject`, all unused slots go at once, since its own histories need the memory.
        """
        oldest = self.frame - (KEPT_FRAMES if subject is self.subject else 0)
        self.frame, self.subject = self.frame + 1, subject
        self.used = {slot: frame for slot, frame in self.used.items() if frame >= oldest}
        self.slots = {slot: cached for slot, cached in self.slots.items() if slot in self.used}


class Same:
    """An array as part of a version: equal only to itself."""

    def __init__(self, thing: object) -> None:
        self.thing = thing

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.thing is self.thing

    def __hash__(self) -> int:
        return id(self.thing)
