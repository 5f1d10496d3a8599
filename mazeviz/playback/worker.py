"""Runs a generator ahead of the playhead, on a thread, so that no frame waits for it."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from threading import Event, Thread
from typing import Generic, TypeVar

Result = TypeVar("Result")


_may_run = Event()
_may_run.set()


@contextmanager
def right_of_way() -> Iterator[None]:
    """Hold all workers after their present step. A frame that shares the interpreter takes ten times as long."""
    _may_run.clear()
    try:
        yield
    finally:
        _may_run.set()


class Worker(Generic[Result]):
    def __init__(self, steps: Generator[object, None, Result]) -> None:
        self.latest: object = None  # what it yielded last
        self._result: Result | None = None
        self._error: Exception | None = None
        self._cancelled = False
        self._thread = Thread(target=self._run, args=(steps,), daemon=True)
        self._thread.start()

    def _run(self, steps: Generator[object, None, Result]) -> None:
        try:
            with closing(steps):
                while not self._cancelled:
                    self.latest = next(steps)
                    if not _may_run.is_set():
                        _may_run.wait()
        except StopIteration as end:
            self._result = end.value
        except Exception as error:
            self._error = error

    @property
    def busy(self) -> bool:
        return self._thread.is_alive()

    @property
    def result(self) -> Result | None:
        """What the generator returned, or None until then. Raises what it raised."""
        self.check()
        return self._result

    def check(self) -> None:
        if self._error:
            raise self._error

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def cancel(self) -> None:
        self._cancelled = True


def in_background(job: Callable[[], Result]) -> Worker[Result]:
    def steps() -> Generator[None, None, Result]:
        yield
        return job()

    return Worker(steps())
