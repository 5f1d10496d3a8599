"""Writes that happen whole or not at all."""

import os
import re
import shutil
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from platformdirs import user_documents_path

from mazeviz.engine.errors import BadInput

DRAFT = ".mazeviz-{}.part"
DRAFT_SECONDS = 3600
RETRY_SECONDS = (0.02, 0.05, 0.1, 0.2, 0.4, 0)
# Characters, last characters and names of devices that Windows refuses.
ILLEGAL_ON_WINDOWS = re.compile(r'[<>:"|?*]|[. ]$|^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)', re.I)


@contextmanager
def writing(path: Path, *, force: bool = False) -> Iterator[BinaryIO]:
    """A draft beside `path`, which takes its place only if the block ends well.

    Enter it before long work, because that is when an unwritable place is found out.
    """
    target = Path(os.path.realpath(path))
    draft = draft_in(target.parent)
    try:
        check_free(path, force=force)
        with draft.open("x+b") as file:
            lock(file)
            yield file
            file.flush()
            os.fsync(file.fileno())
        check_free(path, force=force)
        with suppress(OSError):  # there may be no such file yet, and network drives may have no modes
            shutil.copymode(target, draft)
    except OSError as error:
        discard(draft)
        raise BadInput(f"cannot write {path}: {error.strerror or error}") from error
    except BaseException:
        discard(draft)
        raise
    publish(draft, target)
    clear_old_drafts(target.parent)


def publish(draft: Path, target: Path) -> None:
    """Give a finished draft its name. If that name stays locked, the draft gets another one and is not lost."""
    for pause in RETRY_SECONDS:
        try:
            draft.replace(target)
        except OSError as error:  # on Windows, a virus scanner may hold a fresh file for a moment
            reason = error.strerror or error
            time.sleep(pause)
        else:
            return
    try:
        draft = draft.rename(unused_path(target.parent, target.stem, target.suffix))
    except OSError:
        with suppress(OSError):
            draft.chmod(stat.S_IREAD)  # which marks it as one to keep
    raise BadInput(f"cannot write {target}: {reason}; what was to go there is in {draft.name}")


def clear_old_drafts(folder: Path) -> None:
    """A save that was killed leaves its draft behind. One that is locked is in use, and a read-only one was kept."""
    with suppress(OSError):
        for draft in folder.glob(DRAFT.format("[0-9a-f]" * 12)):
            if time.time() - draft.stat().st_mtime > DRAFT_SECONDS and not is_read_only(draft):
                with draft.open("r+b") as file:
                    is_abandoned = lock(file)
                if is_abandoned:
                    discard(draft)


def lock(file: BinaryIO) -> bool:
    """Until the file is closed. Gives whether it could be locked. Windows needs none, as it deletes no open file."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            return False
    return True


def is_read_only(path: Path) -> bool:
    """Its mode counts even for an administrator, who could write to it."""
    try:
        return not (path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH) and os.access(path, os.W_OK))
    except (OSError, ValueError):
        return False


def is_illegal_on_windows(name: str) -> bool:
    """False on any other system."""
    return sys.platform == "win32" and bool(ILLEGAL_ON_WINDOWS.search(name))


def draft_in(folder: Path) -> Path:
    return folder / DRAFT.format(os.urandom(6).hex())


def discard(draft: Path) -> None:
    """Never fails, since that would hide why the write did."""
    with suppress(OSError):
        draft.unlink()


def check_free(path: Path, *, force: bool) -> None:
    if path.exists() and not path.is_file():
        raise BadInput(f"cannot write {path}: it is not a plain file")
    if path.exists() and not force:
        raise BadInput(f"{path} exists; add --force to replace it")
    if is_illegal_on_windows(path.name) and not path.exists():
        raise BadInput(f"cannot write {path}: Windows allows no file of that name")
    if is_read_only(path):
        raise BadInput(f"cannot write {path}: it is read-only")


def default_folder() -> Path:
    """The working folder or, if that is no place to save, the user's documents."""
    return next(filter(is_place_to_save, (Path(), user_documents_path())), Path.home()).absolute()


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    names = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(name for name in names if not os.path.lexists(name))


def is_place_to_save(folder: Path) -> bool:
    """A double click starts an app in the root folder on macOS, and in its own folder elsewhere."""
    try:
        folder = folder.resolve()
        if folder == folder.parent or (hasattr(sys, "frozen") and folder == Path(sys.executable).parent.resolve()):
            return False
        (draft := draft_in(folder)).touch()  # on Windows, only trying tells
    except OSError:
        return False
    discard(draft)
    return True
