"""Autosaves and backups, in the user's state folder.

The reader and the writer of saved shows are imported on first use, to keep msgspec off start-up.
"""

import os
import re
from contextlib import suppress
from glob import glob
from hashlib import blake2b
from pathlib import Path
from time import localtime, strftime, time_ns
from typing import NamedTuple

from platformdirs import user_state_path

from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze
from mazeviz.engine.settings import Settings
from mazeviz.files.atomic import writing
from mazeviz.files.contents import Contents
from mazeviz.model.document import PackedWalls
from mazeviz.model.talk import Talk

BACKUP = "earlier-"  # begins the name of a backup
LAST_MAZE = "last-maze"  # the one autosave for mazes on which the user only picked the ends


class Autosave(NamedTuple):
    path: Path
    modified: float
    is_backup: bool

    @property
    def label(self) -> str:
        """Such as "Autosave: seed 7"."""
        subject = self.path.stem.partition("_")[2].replace("-", " ") or "the last goal that you picked"
        return f"{'Backup' if self.is_backup else 'Autosave'}: {subject}"

    @property
    def time(self) -> str:
        return strftime("%d %b %Y, %H:%M:%S", localtime(self.modified)).lstrip("0")


def autosave_folder() -> Path:
    return user_state_path("mazeviz", appauthor=False)


def slug(talk: Talk) -> str:
    """A few words on a talk, fit for a file's name."""
    first = talk.chapters[0]
    cards = (stop.title for stop in first.stops if stop.title)
    words = re.sub(r"[\W_]+", "-", first.title or next(cards, first.file_stem)).strip("-")
    return words.encode(errors="ignore")[:60].decode(errors="ignore") or "maze"


def make_autosave_folder() -> None:
    try:
        autosave_folder().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"cannot autosave in {autosave_folder()}: {error.strerror}") from error


def write_autosave(contents: Contents, name: str) -> Path:
    from mazeviz.files.saved.write_show import write_show

    make_autosave_folder()
    with writing(path := autosave_folder() / f"{name}.mazeviz", force=True) as file:
        file.write(write_show(contents))
    with suppress(OSError):  # a file system's own clock is too coarse to tell which of two autosaves is the newer
        os.utime(path, ns=(time_ns(),) * 2)
    return path


def write_backup(talk: Talk, packed: dict[Settings | Maze, PackedWalls]) -> None:
    """A backup is named by what it holds, so that nothing else replaces it and the same one never piles up."""
    from mazeviz.files.saved.write_show import write_show

    contents = Contents(talk, packed=packed)
    digest = blake2b(write_show(contents), digest_size=6).hexdigest()
    write_autosave(contents, f"{BACKUP}{digest}_{slug(talk)}")


def autosaves() -> list[Autosave]:
    """All autosaves and backups, the newest first."""
    found = []
    for name in glob("*.mazeviz", root_dir=autosave_folder()):  # noqa: PTH207  # unlike Path.glob, it never raises
        path = autosave_folder() / name
        with suppress(OSError):  # another window may have just renamed it
            found.append(Autosave(path, path.stat().st_mtime, path.name.startswith(BACKUP)))
    return sorted(found, key=lambda each: (each.modified, not each.is_backup), reverse=True)
