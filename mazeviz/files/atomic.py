"""Writes that happen whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import BinaryIO

from mazeviz.engine.errors import BadInput


@contextmanager
def writing(path: Path, *, force: bool = False) -> Iterator[BinaryIO]:
    """A draft beside `path`, which takes its place only if the block ends well.

    Enter it before long work, because that is when an unwritable place is found out.
    """
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".mazeviz-{os.urandom(6).hex()}.part")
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
        if os.path.lexists(draft):
            draft.unlink()


def check_free(path: Path, *, force: bool) -> None:
    if path.exists() and not path.is_file():
        raise BadInput(f"cannot write {path}: it is not a plain file")
    if path.exists() and not force:
        raise BadInput(f"{path} exists; add --force to replace it")


def unused(stem: str, suffix: str) -> Path:
    """A new name in the working folder."""
    names = (Path(f"{stem}{f'-{n}' if n > 1 else ''}{suffix}") for n in count(1))
    return next(name for name in names if not os.path.lexists(name)).absolute()
