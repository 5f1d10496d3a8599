"""Keeps hand-made work as it is made, so that not even a crash loses it."""

import os
from dataclasses import replace
from time import strftime

from mazeviz.files.document import Document
from mazeviz.files.kept import keep
from mazeviz.playback.show import Show
from mazeviz.playback.worker import Worker, in_background


class Keeper:
    """Each maze that this window works on has one file, which no other window replaces."""

    def __init__(self) -> None:
        self.prefix = f"{strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(3).hex()}"
        self.names: dict[object, str] = {}
        self.latest: dict[object, Document] = {}
        self.worker: Worker[None] | None = None

    def name(self, show: Show) -> str:
        """A mere choice of start and goal shares one name with all others, or they would pile up."""
        if replace(show, start=None, goals=show.goals[1:]) == replace(show.untouched, start=None, goals=()):
            return self.names.get(show.source, "goal")
        return self.names.setdefault(show.source, f"{self.prefix}-{len(self.names) + 1}")

    def note(self, document: Document) -> None:
        """Take a new state of the work, to be written by `flush`."""
        self.latest[document.show.source] = document

    def flush(self) -> None:
        """Start to write what was noted, unless a write is under way. Raises what the last one raised."""
        if (worker := self.worker) and not worker.busy:
            self.worker = None
            worker.check()
        if self.latest and not self.worker:
            files = [(document, self.name(document.show)) for document in self.latest.values()]
            self.latest = {}

            def write() -> None:
                for document, name in files:
                    keep(document, name)

            self.worker = in_background(write)

    def finish(self) -> None:
        while self.worker or self.latest:
            if self.worker:
                self.worker.wait()
            self.flush()
