"""The disk of the random-input test: it fills up, other programs write to it, and it notes what saves replace."""

import errno
import os
from pathlib import Path
from threading import RLock

from mazeviz.app.dialogs.prompts import ConfirmDialog
from mazeviz.files import atomic
from tests import plain

FOREIGN = (plain.DATA / "version-2.mazeviz").read_text("utf-8")


def saved_shows():
    return {path.name: path.read_bytes() for path in sorted(Path().glob("*.mazeviz"))}


class Disk:
    def __init__(self, monkeypatch):
        self.full = ()  # of "state" and "documents"
        self.lock, self.foreign_writes = RLock(), 0
        self.seen = {}  # by app: the contents that it has read, written or been told to replace
        self.replaced_unseen = []
        self.in_place_of_autosaves = set()  # the saved shows of a moment when one failed
        check_free = atomic.check_free

        def check_room(path, *, force):
            folder = "state" if "state" in path.parts[-3:] else "documents"
            if folder in self.full:
                if folder == "state":
                    with self.lock:
                        self.in_place_of_autosaves.update(saved_shows().values())
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            check_free(path, force=force)

        monkeypatch.setattr(atomic, "check_free", check_room)

    def watch(self, app):
        seen, put = self.seen.setdefault(app, set()), app.io.saves.put

        def watched(write):
            with self.lock:
                before, message, after = saved_shows(), write(), saved_shows()
                changed = [name for name in after if after[name] != before.get(name)]
                self.replaced_unseen += [name for name in changed if name in before and before[name] not in seen]
                seen.update(after[name] for name in changed)
            return message

        app.io.saves.put = lambda key, write: put(key, lambda: watched(write))

    def look(self, app):
        """Note what the user has opened, or is being asked about."""
        file, top = app.user_session.document.file, app.dialogs.top
        with self.lock:
            if file and file.unchanged:
                self.seen[app].add(file.path.read_bytes())
            if isinstance(top, ConfirmDialog):
                self.seen[app].update(data for name, data in saved_shows().items() if top.question.startswith(name))

    def write_from_outside(self, name):
        self.foreign_writes += 1
        with self.lock:
            Path(name).write_text(FOREIGN + " " * self.foreign_writes, "utf-8")
