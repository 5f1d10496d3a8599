"""Keeps hand-made work as it is made, so that not even a crash loses it."""

from collections.abc import Callable
from contextlib import suppress

from mazeviz.app.desk.writes import Writes
from mazeviz.engine.maze import Maze
from mazeviz.files.document import Document
from mazeviz.files.kept import SLIGHT, keep, keep_spare, slug
from mazeviz.model.jobs import Jobs
from mazeviz.model.snapshot import Snapshot


class Keeper:
    """Each piece of work has one file for its latest state, and a spare for each time that a part was dropped."""

    def __init__(self, jobs: Jobs, theme: Callable[[], str]) -> None:
        self.writes = Writes(jobs)
        self.theme = theme
        self.is_on = True  # a film of the app keeps nothing

    def document(self, snapshot: Snapshot, base: Maze | None) -> Document:
        grown = Document.of(snapshot.talk.chapter, base).grown
        return Document(snapshot.talk, grown, snapshot.moment, self.theme(), snapshot.saved_walk)

    def keep(self, snapshot: Snapshot, base: Maze | None) -> None:
        work, talk, document = snapshot.work, snapshot.talk, self.document(snapshot, base)
        if not self.is_on or (work.is_untouched(talk) and document.walk in ("", work.given_walk)):
            return
        slight = work.is_untouched(talk, but_for_ends=True) and not document.walk
        name = f"{work.name}_{slug(talk.chapters[0])}" + SLIGHT * slight

        def write() -> str:
            before, work.kept = work.kept, keep(document, name)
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

        if self.is_on:
            self.writes.put(write, write)
