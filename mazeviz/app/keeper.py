"""Keeps hand-made work as it is made, so that not even a crash loses it."""

import os
from dataclasses import replace
from itertools import count
from time import strftime

from mazeviz.files.document import Document
from mazeviz.files.kept import keep
from mazeviz.playback.show import Show
from mazeviz.playback.worker import Worker, in_background


class Keeper:
    """Each piece of work has one file, which no other window and no later piece replaces."""

    def __init__(self) -> None:
        self.prefix = f"{strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(3).hex()}"
        self.names: dict[object, str] = {}
        self.numbers = count(1)
        self.latest: dict[str, Document] = {}
        self.worker: Worker[None] | None = None

    def name(self, show: Show) -> str:
        """A mere choice of start and goal shares one name with all others, or they would pile up."""
        if replace(show, start=None, goals=show.goals[1:]) == replace(show.untouched, start=None, goals=()):
            return self.names.get(show.source, "goal")
        if show.source not in self.names:
            self.names[show.source] = f"{self.prefix}-{next(self.numbers)}"
        return self.names[show.source]

    def start_afresh(self, show: Show) -> None:
        """Work on this maze from now on is a new piece."""
        self.names.pop(show.source, None)

    def note(self, document: Document) -> None:
        """Take a new state of the work, to be written by `flush`."""
        self.latest[self.name(document.show)] = document

    def flush(self) -> None:
        """Start to write what was noted, unless a write is under way. Raises what the last one raised."""
        if (worker := self.worker) and not worker.busy:
            self.worker = None
            worker.check()
        if self.latest and not self.worker:
            files, self.latest = self.latest, {}

            def write() -> None:
                for name, document in files.items():
                    keep(document, name)

            self.worker = in_background(write)

    def finish(self) -> None:
        while self.worker or self.latest:
            if self.worker:
                self.worker.wait()
            self.flush()
