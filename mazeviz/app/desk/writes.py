"""Files that wait to be written, in order and one at a time."""

from collections.abc import Callable, Hashable

from mazeviz.engine.errors import BadInput
from mazeviz.model.jobs import Job, Jobs

Write = Callable[[], str]  # gives what to tell the user, if anything


class Writes:
    """A write is passed over only for a newer one of the same key."""

    def __init__(self, jobs: Jobs) -> None:
        self.jobs = jobs
        self.waiting: dict[Hashable, Write] = {}
        self.failed: dict[Hashable, Write] = {}
        self.present: tuple[Hashable, Write, Job[str]] | None = None

    @property
    def busy(self) -> bool:
        return bool(self.present or self.waiting)

    def put(self, key: Hashable, write: Write) -> None:
        self.waiting.pop(key, None)
        self.waiting[key] = write

    def tend(self) -> str:
        """Start the next write if the last has ended. Gives what that said, or raises what it raised."""
        said = ""
        if self.present and not self.present[2].busy:
            (key, write, job), self.present = self.present, None
            self.failed[key] = write
            said = job.result() or ""
            del self.failed[key]
            said *= key not in self.waiting  # it is not the last word
        if self.waiting and not self.present:
            write = self.waiting.pop(key := next(iter(self.waiting)))
            self.present = key, write, self.jobs.call(write)
        return said

    def finish(self) -> list[str]:
        """See every write through, and give each that failed earlier another try. Gives the reasons for failure."""
        if self.present:
            key, write, job = self.present
            job.wait()
            try:
                job.result()
                self.failed.pop(key, None)
            except BadInput:
                self.failed[key] = write
        writes, reasons = self.failed | self.waiting, []
        self.present, self.waiting, self.failed = None, {}, {}
        for write in writes.values():
            try:
                write()
            except BadInput as error:
                reasons.append(str(error))
        return reasons
