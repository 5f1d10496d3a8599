"""Keeps hand-made work as it is made, so that not even a crash loses it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from mazeviz.app.desk.writes import Writes
from mazeviz.engine.maze import Maze
from mazeviz.files.document import Document
from mazeviz.files.kept import SLIGHT, keep, keep_spare
from mazeviz.playback.jobs import Jobs
from mazeviz.playback.session import Snapshot


class Keeper:
    """Each piece of work has one file for its latest state, and a spare for each time that a part was dropped."""

    def __init__(self, jobs: Jobs, theme: Callable[[], str]) -> None:
        self.writes = Writes(jobs)
        self.theme = theme

    def document(self, snapshot: Snapshot, base: Maze | None) -> Document:
        return Document(snapshot.show, base, snapshot.moment, self.theme())

    def keep(self, snapshot: Snapshot, base: Maze | None) -> None:
        work, show, document = snapshot.work, snapshot.show, self.document(snapshot, base)
        if work.is_untouched(show):
            return
        slight = not show.goals[1:] and work.is_untouched(replace(show, start=work.given.start, goals=work.given.goals))

        def write() -> str:
            before, work.kept = work.kept, keep(document, work.name + SLIGHT * slight)
            if before and before != work.kept:
                with suppress(OSError):
                    before.unlink()
            return ""

        self.writes.put(work, write)

    def spare(self, snapshot: Snapshot, base: Maze | None) -> None:
        document = self.document(snapshot, base)

        def write() -> str:
            keep_spare(document)
            return ""

        self.writes.put(snapshot.show, write)
