"""The files of the user's solvers: which may run, watching them for saves, and opening them in an editor."""

import os
import subprocess
import sys
from collections.abc import Generator
from pathlib import Path
from time import monotonic, sleep
from typing import TYPE_CHECKING, NamedTuple

from mazeviz.engine.errors import BadInput
from mazeviz.model.document import Document, SourceFile
from mazeviz.model.jobs import Jobs
from mazeviz.model.session import Session
from mazeviz.usercode.script import Script, read_script

if TYPE_CHECKING:
    from mazeviz.usercode.check import Findings
    from mazeviz.usercode.solver import UserSolver

POLL_SECONDS = 0.04
PATIENCE = 1.5  # seconds for which an editor may leave the file missing, empty or locked


class Watch:
    """Polls one file on a thread of its own, so that a dead network drive holds nothing else up."""

    def __init__(self, jobs: Jobs, solver: "UserSolver", path: Path) -> None:
        self.newest, self.path = solver, path
        self.trouble = ""  # why the file cannot be read, once that has lasted
        self.job = jobs.start(self._poll())

    def _poll(self) -> Generator[None, None, None]:
        """A file is read once it has stood still between two looks."""
        known, last, changed_at = None, SourceFile.at(self.path), monotonic()
        while True:
            sleep(POLL_SECONDS)
            yield
            if (now := SourceFile.at(self.path)) != last:
                last, changed_at = now, monotonic()
            elif now != known and (script := self._read(is_overdue=monotonic() > changed_at + PATIENCE)):
                if known or script != self.newest.script:  # the same text may import a module that has changed
                    self.newest = self.newest.running(script)
                known = now
            elif now == known:
                self.trouble = ""

    def _read(self, *, is_overdue: bool) -> Script | None:
        try:
            script = read_script(self.path)
        except BadInput as error:
            self.trouble = str(error) if is_overdue else self.trouble
            return None
        self.trouble = ""
        return script if script.source or is_overdue else None


class Checked(NamedTuple):
    solver: "UserSolver"
    findings: "Findings"


class SolverFiles:
    def __init__(self, jobs: Jobs) -> None:
        self.jobs = jobs
        self.watches: dict[Path, Watch] = {}
        self.trusted: set[Path] = set()  # that the user has named or agreed to run, since the launch
        self.checked: Checked | None = None  # the last check
        self.detours: dict[Document, Document] = {}  # for each board that a check has opened, the user's own document
        self._seen: list[object] = []

    @property
    def _state(self) -> list[object]:
        return [(watch.newest, watch.trouble) for watch in self.watches.values()]

    @property
    def has_news(self) -> bool:
        """Since the last `update`."""
        return self._state != self._seen

    def watch(self, solver: "UserSolver") -> Watch:
        """From this state of its file on."""
        assert solver.script.path
        path = solver.script.path
        if earlier := self.watches.get(path):
            earlier.job.cancel()
        self.trusted.add(path)
        self.watches[path] = Watch(self.jobs, solver, path)
        return self.watches[path]

    def update(self, *sessions: Session) -> list["UserSolver"]:
        """Give these sessions the newest of each solver, after a save or an undo. Gives those that were saved."""
        seen, self._seen = self._seen, self._state
        saved, in_use = [], set()
        for session in sessions:
            for solver in session.talk.user_solvers:
                if path := solver.script.path:
                    in_use.add(path)
                    newest = (self.watches.get(path) or self.watch(solver)).newest
                    if newest is not solver:
                        session.replace_solver(solver, newest)
                        saved += [] if (newest, "") in seen else [newest]
        for path in self.watches.keys() - in_use:
            self.watches.pop(path).job.cancel()
        return saved

    def close(self) -> None:
        self.update()


def open_in_editor(path: Path) -> None:
    """Never by the file's type on Windows or macOS, where that may run it."""
    notepad = os.path.expandvars(r"%SYSTEMROOT%\System32\notepad.exe")  # a bare name would find the working folder's
    commands = {"win32": [notepad], "darwin": ["open", "-t"]}
    launch([*commands.get(sys.platform, ["xdg-open"]), str(path)])


def open_folder(path: Path) -> None:
    if sys.platform == "win32":
        try:
            os.startfile(path.parent)
        except OSError as error:
            raise BadInput(f"The folder cannot be opened: {error.strerror}.") from error
    else:
        launch(["open", "-R", str(path)] if sys.platform == "darwin" else ["xdg-open", str(path.parent)])


def launch(command: list[str]) -> None:
    """It waits for as long as the program runs, so call it on a thread."""
    nowhere = subprocess.DEVNULL
    try:
        status = subprocess.call(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)
    except OSError:
        status = 1
    if status:
        raise BadInput("This desktop has no program for that. Copy the path, and open it in your editor.")
