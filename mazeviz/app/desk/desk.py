"""All the errands that one window has under way."""

from collections.abc import Callable
from pathlib import Path

from mazeviz.app.desk.keeper import Keeper
from mazeviz.app.desk.writes import Writes
from mazeviz.engine.errors import BadInput
from mazeviz.files.document import Document
from mazeviz.model.jobs import Job, Jobs


class Desk:
    def __init__(self, jobs: Jobs, theme: Callable[[], str]) -> None:
        self.keeper = Keeper(jobs, theme)
        self.saves = Writes(jobs)  # shows and pictures
        self.opening: Job[Document] | None = None
        self.recording: Job[Path] | None = None
        self.wants_picture = False  # of the next frame
        self.resumed: set[Path] = set()  # the kept work that has been opened so far

    @property
    def busy(self) -> bool:
        return bool(self.opening or self.recording or self.saves.busy or self.keeper.writes.busy)

    def close(self) -> None:
        """Drop a recording, and see all else through. Raises BadInput if anything could not be written."""
        if self.recording:
            self.recording.cancel()
            self.recording.wait()
        if reasons := [*self.saves.finish(), *self.keeper.writes.finish()]:
            raise BadInput("; ".join(dict.fromkeys(reasons)))
