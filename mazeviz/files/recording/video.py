"""The formats that a film can be recorded in. A new one is a row here."""

from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from mazeviz.files.atomic import writing
from mazeviz.files.formats.table import suffix_of
from mazeviz.files.recording.film import Film
from mazeviz.files.recording.gif import check_gif, write_gif
from mazeviz.files.recording.mp4 import can_write_mp4, check_mp4, write_mp4

__all__ = ["FORMATS", "FPS", "can_write_mp4", "record"]


class Format(NamedTuple):
    fps: int  # by default
    check: Callable[[Film], None]  # raises BadInput, before any work is done
    write: Callable[[BinaryIO, Film], Iterator[float]]  # one frame at a time, yielding the share that is done


FORMATS = {
    ".gif": Format(25, check_gif, write_gif),
    ".mp4": Format(30, check_mp4, write_mp4),
}
FPS = {suffix: row.fps for suffix, row in FORMATS.items()}


def record(film: Film, path: Path, *, force: bool = False) -> Generator[float, None, Path]:
    """Yields the share that is done. Closing it early leaves no file."""
    chosen = FORMATS[suffix_of(path, FORMATS)]
    chosen.check(film)
    with writing(path, force=force) as file:
        yield from film.prepare()
        yield from chosen.write(file, film)
    return path
