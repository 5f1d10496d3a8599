"""Work for the engine, the cache of its results, and the one owner of threads. docs/architecture.md has the rules."""

from collections.abc import Callable, Generator, Hashable, Iterable, Iterator
from contextlib import closing, contextmanager
from threading import Event, Thread
from typing import Any, Generic, TypeVar

Result = TypeVar("Result")
Item = TypeVar("Item")


class Computation:
    """It knows no threads: `Jobs` runs its `compute`. Facts are only ever added, so others may read meanwhile."""

    done = False
    cancelled = False  # part of the way through. It cannot go on from there, so a new one must take its place.

    def cancel(self) -> None:
        self.cancelled = True

    def compute(self) -> Generator[object, None, None]:
        """Add the facts, with a pause every few milliseconds, and end with `done`."""
        raise NotImplementedError


class LazyResult(Computation, Generic[Result]):
    """A single result, worked out only if somebody asks for it. If stopped, it can start again."""

    def __init__(self, steps: Callable[[], Generator[object, None, Result]]) -> None:
        self.steps = steps
        self.result: Result | None = None

    def cancel(self) -> None:
        pass

    def compute(self) -> Generator[object, None, None]:
        self.result = yield from self.steps()
        self.done = True


class ResultCache:
    """The results that the boards of one timeline share, and take over from the timeline before."""

    def __init__(self) -> None:
        self.items: dict[Hashable, Any] = {}
        self.inherited: dict[Hashable, Any] = {}

    def get(self, key: Hashable, make: Callable[[], Item]) -> Item:
        """The `key` holds all that the result depends on."""
        if key not in self.items:
            old = self.inherited.get(key)
            is_usable = key in self.inherited and not (isinstance(old, Computation) and old.cancelled and not old.done)
            self.items[key] = old if is_usable else make()
        item: Item = self.items[key]
        return item


class Job(Generic[Result]):
    """A generator on a thread. It is held, or cancelled, only where it yields."""

    def __init__(self, steps: Generator[object, None, Result], may_run: Event) -> None:
        self.latest: object = None  # what it yielded last
        self._result: Result | None = None
        self._error: Exception | None = None
        self._cancelled = False
        self._thread = Thread(target=self._run, args=(steps, may_run), daemon=True)
        self._thread.start()

    def _run(self, steps: Generator[object, None, Result], may_run: Event) -> None:
        try:
            with closing(steps):
                while (may_run.is_set() or may_run.wait()) and not self._cancelled:
                    self.latest = next(steps)
        except StopIteration as end:
            self._result = end.value
        except Exception as error:
            self._error = error

    @property
    def busy(self) -> bool:
        return self._thread.is_alive()

    def result(self) -> Result | None:
        """What the generator returned, or None until then or if it was cancelled. Raises what it raised."""
        if self._error:
            raise self._error
        return self._result

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def cancel(self) -> None:
        self._cancelled = True


class Jobs:
    def __init__(self) -> None:
        self.running: dict[Computation, Job[None]] = {}
        self._may_run = Event()
        self._may_run.set()

    def start(self, steps: Generator[object, None, Result]) -> Job[Result]:
        """A task, such as a file to write. The caller collects its result."""
        return Job(steps, self._may_run)

    def call(self, task: Callable[[], Result]) -> Job[Result]:
        def steps() -> Generator[None, None, Result]:
            yield
            return task()

        return self.start(steps())

    def run_only(self, computations: Iterable[Computation]) -> None:
        """Start those of these computations that are new, and cancel all others."""
        wanted = [computation for computation in computations if not computation.done]
        for computation in [*self.running]:
            self.running[computation].result()
            if computation not in wanted:
                self.running.pop(computation).cancel()
                computation.cancel()
        for computation in wanted:
            if computation not in self.running:
                self.running[computation] = self.start(computation.compute())

    def pause(self, seconds: float) -> None:
        """Sleep until the newest computation is done, or for so long."""
        busy: list[Job[Any]] = [job for job in self.running.values() if job.busy]
        if busy:
            busy[-1].wait(seconds)

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """Hold all jobs after their present step. A frame that shares the interpreter takes ten times as long."""
        self._may_run.clear()
        try:
            yield
        finally:
            self._may_run.set()
