"""Files that are read and written in the background: autosaves, saves, exports and whatever is being opened."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.files.autosave import LAST_MAZE, slug, write_autosave, write_backup
from mazeviz.files.contents import Contents
from mazeviz.model.document import Document, Snapshot
from mazeviz.model.jobs import Job, Jobs
from mazeviz.model.talk import Talk
from mazeviz.view.scene import TaskProgress

QUIET_SECONDS = 0.6  # an autosave waits until the changes pause for this long
RUNS_SECONDS = 2  # for which quitting waits for the runs that a saved show lacks
LONGEST_WAIT = 20  # seconds, if they never do

Write = Callable[[], str | None]  # gives what to tell the user, if anything


class WriteQueue:
    """Writes, in order and one at a time. A waiting write is dropped only for a newer one with the same key."""

    def __init__(self, jobs: Jobs) -> None:
        self.jobs = jobs
        self.waiting: dict[Hashable, Write] = {}
        self.running: Job[str | None] | None = None

    @property
    def busy(self) -> bool:
        return bool(self.running or self.waiting)

    def put(self, key: Hashable, write: Write) -> None:
        self.waiting.pop(key, None)
        self.waiting[key] = write

    def update(self) -> str:
        """Start the next write if the last has ended. Gives that one's message, or raises what it raised."""
        ended = None
        if self.running and not self.running.busy:
            ended, self.running = self.running, None
        if self.waiting and not self.running:
            self.running = self.jobs.call(self.waiting.pop(next(iter(self.waiting))))
        return (ended and ended.result()) or ""

    def finish(self) -> list[str]:
        """See every write through. Gives the reasons why any failed."""
        reasons = []
        while self.busy:
            if self.running:
                self.running.wait()
            try:
                self.update()
            except BadInput as error:
                reasons.append(str(error))
        return reasons


def contents_to_save(snapshot: Snapshot, maze: Maze | None, theme: str) -> Contents:
    grown = maze if snapshot.talk.chapter.settings else None
    return Contents(snapshot.talk, snapshot.moment, theme, grown, snapshot.document.packed)


class FailedWrite(NamedTuple):
    write: Write
    reason: str
    work: object  # a `Talk`, which the user can save elsewhere, or the record of a daily run


class Autosaver:
    """Writes to the state folder. Each document has one autosave, and a backup for each time that a part was dropped.

    Unlike a save, a write that fails here is tried again, since no other program uses these files.
    """

    def __init__(self, jobs: Jobs, theme: Callable[[], str]) -> None:
        self.writes, self.theme = WriteQueue(jobs), theme
        self.paths: dict[Document, Path] = {}
        self.due: dict[Document, tuple[Snapshot, Maze | None]] = {}
        self.failed: dict[Hashable, FailedWrite] = {}
        self.quiet = self.waited = 0.0  # seconds since the last change, and since the first

    @property
    def busy(self) -> bool:
        return bool(self.due) or self.writes.busy

    @property
    def unsafe(self) -> dict[Hashable, FailedWrite]:
        """The failed writes whose work is in no file. A slow save may have ended since an autosave failed."""
        return {
            key: failure
            for key, failure in self.failed.copy().items()
            if not (isinstance(key, Document) and isinstance(failure.work, Talk) and key.is_in_file(failure.work))
        }

    @property
    def failure(self) -> str:
        """Why some work is in no file, if any is."""
        return next((each.reason for each in self.unsafe.values()), "")

    @property
    def has_unsafe_document(self) -> bool:
        return any(isinstance(each.work, Talk) for each in self.unsafe.values())

    def unsaved_names(self) -> list[str]:
        """The names of all the work that is in no file."""

        def name(key: Hashable, work: object) -> str:
            if not isinstance(work, Talk):
                return "your daily run"
            label = work.chapters[0].title or work.chapter.full_label
            return label if isinstance(key, Document) else f"an earlier state of {label}, which Ctrl+Z brings back"

        return list(dict.fromkeys(name(key, failure.work) for key, failure in self.unsafe.items()))

    def put(self, key: Hashable, write: Write, work: object) -> None:
        def attempt() -> str | None:
            try:
                message = write()
            except BadInput as error:
                self.failed[key] = FailedWrite(write, str(error), work)
                is_document = isinstance(work, Talk)
                lead = "Your work is not safe until you save it with Ctrl+S" if is_document else "Your run is not saved"
                raise BadInput(f"{lead}: {error}") from error
            self.failed.pop(key, None)
            return message

        self.writes.put(key, attempt)

    def autosave(self, snapshot: Snapshot, maze: Maze | None) -> None:
        document = snapshot.document
        self.due.pop(document, None)  # the latest is written last, and so is the one to resume
        document.needs_autosave |= document.has_work(snapshot.talk)
        if document.needs_autosave or document.has_other_ends(snapshot.talk):
            self.due[document], self.quiet = (snapshot, maze), 0

    def backup(self, snapshot: Snapshot) -> None:
        write = partial(write_backup, snapshot.talk, snapshot.document.packed)
        self.put(write, write, snapshot.talk)

    def update(self, seconds: float) -> str:
        self.quiet += seconds
        self.waited = self.waited + seconds if self.due else 0
        if self.quiet > QUIET_SECONDS or self.waited > LONGEST_WAIT:
            self.flush()
        return self.writes.update()

    def flush(self) -> None:
        if self.due and not self.writes.busy:
            self._retry()
        for document, (snapshot, maze) in self.due.items():
            contents = contents_to_save(snapshot, maze, self.theme())
            if document.needs_autosave:
                self.put(document, partial(self._write, document, contents), snapshot.talk)
            else:
                self.writes.put(LAST_MAZE, partial(write_last_maze, contents))
        self.due = {}

    def finish(self) -> None:
        """See every write through, and give each that failed earlier another try."""
        self.writes.finish()
        self._retry()
        self.flush()
        self.writes.finish()

    def _retry(self) -> None:
        """Only while no write is under way, or an old state could land on a newer one."""
        for key, failure in self.failed.items():
            self.put(key, failure.write, failure.work)

    def _write(self, document: Document, contents: Contents) -> None:
        before = self.paths.get(document)
        try:
            self.paths[document] = write_autosave(contents, f"{document.id}_{slug(contents.talk)}")
        except BadInput:
            if document.is_in_file(contents.talk):
                return
            raise
        if before and before != self.paths[document]:  # the talk has another title now
            with suppress(OSError):
                before.unlink()


def write_last_maze(contents: Contents) -> None:
    """A picked goal is not worth a file of its own, nor a message if that fails."""
    with suppress(BadInput):
        write_autosave(contents, LAST_MAZE)


# A check tries a solver of the user's. The runs of such solvers are recorded to add to the show that was last saved.
TaskKind = Literal["export", "open", "check", "record runs"]


class BackgroundTask(NamedTuple):
    """A long job that the user waits for. If it yields numbers, they are the share that is done."""

    label: str
    job: Job[Any]
    then: Callable[[Any], object]  # is given the result on the main thread, or None if the job was cancelled


class BackgroundIO:
    def __init__(self, jobs: Jobs, theme: Callable[[], str]) -> None:
        self.autosaver = Autosaver(jobs, theme)
        self.saves = WriteQueue(jobs)
        self.tasks: dict[TaskKind, BackgroundTask] = {}

    @property
    def busy(self) -> bool:
        return bool(self.tasks) or self.saves.busy or self.autosaver.busy

    @property
    def progress(self) -> TaskProgress | None:
        if not (task := self.tasks.get("export") or self.tasks.get("open") or self.tasks.get("check")):
            return None
        return TaskProgress(task.label, task.job.latest if isinstance(task.job.latest, float) else 0)

    def update(self, seconds: float) -> str:
        """Hand on the result of each task that has ended. Gives the message of a save that has."""
        note = self.autosaver.update(seconds)
        for kind in get_args(TaskKind):
            if (task := self.tasks.get(kind)) and not task.job.busy:
                del self.tasks[kind]
                task.then(task.job.result())
        return self.saves.update() or note

    def drop(self, kind: TaskKind) -> BackgroundTask | None:
        """Cancel a task, so that its result is never handed on. Gives the task, if one was running."""
        if task := self.tasks.pop(kind, None):
            task.job.cancel()
        return task

    def finish(self) -> list[str]:
        """See every save and autosave through. Gives the reasons why any save failed."""
        reasons = self.saves.finish()
        self.autosaver.finish()
        if task := self.tasks.get("record runs"):
            task.job.wait(RUNS_SECONDS)
            self.drop("record runs")
            task.job.wait()
            task.then(None)  # with as many as have ended
        return reasons + self.saves.finish()

    def drop_long_tasks(self) -> None:
        for task in filter(None, (self.drop("export"), self.drop("check"))):
            task.job.wait()
