"""Files that are read and written in the background: autosaves, saves, exports and whatever is being opened."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.files.autosave import LAST_MAZE, slug, write_autosave, write_backup
from mazeviz.files.contents import Contents
from mazeviz.model.document import Document, Snapshot
from mazeviz.model.jobs import Job, Jobs
from mazeviz.view.scene import TaskProgress

QUIET_SECONDS = 0.6  # an autosave waits until the changes pause for this long
LONGEST_WAIT = 20  # seconds, if they never do

Write = Callable[[], str]  # gives what to tell the user, if anything


class RunningWrite(NamedTuple):
    key: Hashable
    write: Write
    job: Job[str]


class WriteQueue:
    """Writes, in order and one at a time. A waiting write is dropped only for a newer one with the same key."""

    def __init__(self, jobs: Jobs) -> None:
        self.jobs = jobs
        self.waiting: dict[Hashable, Write] = {}
        self.failed: dict[Hashable, Write] = {}
        self.running: RunningWrite | None = None

    @property
    def busy(self) -> bool:
        return bool(self.running or self.waiting)

    def put(self, key: Hashable, write: Write) -> None:
        self.waiting.pop(key, None)
        self.waiting[key] = write

    def update(self) -> str:
        """Start the next write if the last has ended. Gives that one's message, or raises what it raised."""
        message = self._collect(self.running) if self.running and not self.running.job.busy else ""
        if self.waiting and not self.running:
            key = next(iter(self.waiting))
            write = self.waiting.pop(key)
            self.running = RunningWrite(key, write, self.jobs.call(write))
        return message

    def _collect(self, ended: RunningWrite) -> str:
        self.running = None
        try:
            message = ended.job.result() or ""
        except BadInput:
            self.failed[ended.key] = ended.write
            raise
        self.failed.pop(ended.key, None)
        return "" if ended.key in self.waiting else message  # a newer write will have the last word

    def finish(self) -> list[str]:
        """See every write through, and give each that failed earlier another try. Gives the reasons for failure."""
        if self.running:
            self.running.job.wait()
            with suppress(BadInput):
                self._collect(self.running)
        writes, reasons = self.failed | self.waiting, []
        self.waiting, self.failed = {}, {}
        for key, write in writes.items():
            try:
                write()
            except BadInput as error:
                self.failed[key] = write  # the app may go on, and quitting must try it again
                reasons.append(str(error))
        return reasons


def contents_to_save(snapshot: Snapshot, maze: Maze | None, theme: str) -> Contents:
    grown = maze if snapshot.talk.chapter.settings else None
    return Contents(snapshot.talk, snapshot.moment, theme, grown, snapshot.document.packed)


class Autosaver:
    """Each document has one autosave for its latest state, and a backup for each time that a part was dropped."""

    def __init__(self, jobs: Jobs, theme: Callable[[], str]) -> None:
        self.writes, self.theme = WriteQueue(jobs), theme
        self.paths: dict[Document, Path] = {}
        self.due: dict[Document, tuple[Snapshot, Maze | None]] = {}
        self.quiet = self.waited = 0.0  # seconds since the last change, and since the first

    @property
    def busy(self) -> bool:
        return bool(self.due) or self.writes.busy

    def autosave(self, snapshot: Snapshot, maze: Maze | None) -> None:
        if snapshot.document in self.paths or not snapshot.document.is_untouched(snapshot.talk):
            self.due[snapshot.document], self.quiet = (snapshot, maze), 0
        else:
            self.due.pop(snapshot.document, None)

    def backup(self, snapshot: Snapshot) -> None:
        def write() -> str:
            write_backup(snapshot.talk, snapshot.document.packed)
            return ""

        self.writes.put(write, write)

    def update(self, seconds: float) -> str:
        self.quiet += seconds
        self.waited = self.waited + seconds if self.due else 0
        if self.quiet > QUIET_SECONDS or self.waited > LONGEST_WAIT:
            self.flush()
        return self.writes.update()

    def flush(self) -> None:
        for document, (snapshot, maze) in self.due.items():
            self.writes.put(document, partial(self._write, document, contents_to_save(snapshot, maze, self.theme())))
        self.due = {}

    def _write(self, document: Document, contents: Contents) -> str:
        """A picked goal is not worth a file of its own, so all such mazes share one."""
        before = self.paths.get(document)
        if not before and document.is_untouched(contents.talk, but_for_ends=True):
            write_autosave(contents, LAST_MAZE)
            return ""
        self.paths[document] = write_autosave(contents, f"{document.id}_{slug(contents.talk)}")
        if before and before != self.paths[document]:  # the talk has another title now
            with suppress(OSError):
                before.unlink()
        return ""


class BackgroundTask(NamedTuple):
    """A long job that the user waits for. If it yields numbers, they are the share that is done."""

    label: str
    job: Job[Any]
    then: Callable[[Any], object]  # is given the result on the main thread, or None if the job was cancelled


class BackgroundIO:
    def __init__(self, jobs: Jobs, theme: Callable[[], str]) -> None:
        self.autosaver = Autosaver(jobs, theme)
        self.saves = WriteQueue(jobs)
        self.opening: BackgroundTask | None = None
        self.exporting: BackgroundTask | None = None

    @property
    def busy(self) -> bool:
        return bool(self.opening or self.exporting or self.saves.busy or self.autosaver.busy)

    @property
    def progress(self) -> TaskProgress | None:
        if not (task := self.exporting or self.opening):
            return None
        return TaskProgress(task.label, task.job.latest if isinstance(task.job.latest, float) else 0)

    def update(self, seconds: float) -> str:
        """Hand on the result of each task that has ended. Gives the message of a save that has."""
        note = self.autosaver.update(seconds)
        if (task := self.exporting) and not task.job.busy:
            self.exporting = None
            task.then(task.job.result())
        if (task := self.opening) and not task.job.busy:
            self.opening = None
            task.then(task.job.result())
        return self.saves.update() or note

    def close(self) -> None:
        """Drop an export, and see all else through. Raises BadInput if anything could not be written."""
        if self.exporting:
            self.exporting.job.cancel()
            self.exporting.job.wait()
        self.autosaver.flush()
        if reasons := [*self.saves.finish(), *self.autosaver.writes.finish()]:
            raise BadInput("; ".join(dict.fromkeys(reasons)))
