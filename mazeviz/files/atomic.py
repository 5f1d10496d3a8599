"""Writes that happen whole or not at all."""

import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from platformdirs import user_documents_path

from mazeviz.engine.errors import BadInput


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
            yield file
            file.flush()
            os.fsync(file.fileno())
        check_free(path, force=force)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        discard(draft)


def draft_in(folder: Path) -> Path:
    return folder / f".mazeviz-{os.urandom(6).hex()}.part"


def discard(draft: Path) -> None:
    """Never fails, since that would hide why the write did."""
    with suppress(OSError):
        draft.chmod(stat.S_IREAD | stat.S_IWRITE)  # Windows will not delete a draft that has inherited read-only
    with suppress(OSError):
        draft.unlink()


def check_free(path: Path, *, force: bool) -> None:
    if path.exists() and not path.is_file():
        raise BadInput(f"cannot write {path}: it is not a plain file")
    if path.exists() and not force:
        raise BadInput(f"{path} exists; add --force to replace it")


def unused(stem: str, suffix: str) -> Path:
    """A new name in the working folder or, if that is no place to save, among the user's documents."""
    folder = next(filter(is_place_to_save, (Path(), user_documents_path())), Path.home()).absolute()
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
