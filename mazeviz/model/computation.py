"""What the engine has worked out. A history knows no threads: whoever needs it runs its `record`."""

from collections.abc import Callable, Generator, Hashable
from typing import Any, Generic, TypeVar

Result = TypeVar("Result")
Kept = TypeVar("Kept")


class Computation:
    """Facts are added and never changed, so one thread may read while another records."""

    done = False

    def record(self) -> Generator[object, None, None]:
        """Add the facts, with a pause every few milliseconds, and end with `done`."""
        raise NotImplementedError


class LazyResult(Computation, Generic[Result]):
    """A history of one fact, worked out only if somebody asks for it. If stopped, it can start again."""

    def __init__(self, steps: Callable[[], Generator[object, None, Result]]) -> None:
        self.steps = steps
        self.result: Result | None = None

    def record(self) -> Generator[object, None, None]:
        self.result = yield from self.steps()
        self.done = True


class ResultCache:
    """What the boards of one timeline share with each other, and take over from the timeline before."""

    def __init__(self) -> None:
        self.items: dict[Hashable, Any] = {}
        self.inherited: dict[Hashable, Any] = {}

    def get(self, key: Hashable, make: Callable[[], Kept]) -> Kept:
        """The `key` holds all that the thing depends on."""
        if key not in self.items:
            self.items[key] = self.inherited[key] if key in self.inherited else make()
        item: Kept = self.items[key]
        return item
