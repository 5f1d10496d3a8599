"""The one owner of threads. docs/architecture.md has the rules."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from threading import Event, Thread
from typing import Any, Generic, TypeVar

from mazeviz.model.computation import Computation

Result = TypeVar("Result")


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
        self.recording: dict[Computation, Job[None]] = {}
        self._may_run = Event()
        self._may_run.set()

    def start(self, steps: Generator[object, None, Result]) -> Job[Result]:
        """An errand, such as a file to write. The caller collects its result."""
        return Job(steps, self._may_run)

    def call(self, errand: Callable[[], Result]) -> Job[Result]:
        def steps() -> Generator[None, None, Result]:
            yield
            return errand()

        return self.start(steps())

    def attend(self, histories: Iterable[Computation]) -> None:
        """Have just these histories recorded: start those that are new, and cancel all others."""
        wanted = [history for history in histories if not history.done]
        for history in [*self.recording]:
            self.recording[history].result()
            if history not in wanted:
                self.recording.pop(history).cancel()
        for history in wanted:
            if history not in self.recording:
                self.recording[history] = self.start(history.record())

    def pause(self, seconds: float) -> None:
        """Sleep until the newest history is recorded, or for so long."""
        busy: list[Job[Any]] = [job for job in self.recording.values() if job.busy]
        if busy:
            busy[-1].wait(seconds)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Hold all jobs after their present step. A frame that shares the interpreter takes ten times as long."""
        self._may_run.clear()
        try:
            yield
        finally:
            self._may_run.set()
