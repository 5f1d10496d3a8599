"""The formats that a film can be recorded in. A new one is a row here."""

from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from mazeviz.files.atomic import writing
from mazeviz.files.formats.export import suffix_of
from mazeviz.files.video.film import Film
from mazeviz.files.video.gif import check_gif, write_gif
from mazeviz.files.video.mp4 import check_mp4, write_mp4
from mazeviz.files.video.stills import write_pdf, write_poster


class VideoFormat(NamedTuple):
    write: Callable[[BinaryIO, Film], Iterator[float]]  # yields the share that is done
    fps: int | None = None  # by default; None for still pictures
    check: Callable[[Film], None] | None = None  # raises BadInput, before any work is done
    size: tuple[int, int] = Film.size  # by default


VIDEO_FORMATS = {
    ".gif": VideoFormat(write_gif, 25, check_gif),
    ".mp4": VideoFormat(write_mp4, 30, check_mp4),
    ".png": VideoFormat(write_poster),
    ".pdf": VideoFormat(write_pdf, size=(1920, 1080)),
}


def video_format(path: Path) -> VideoFormat:
    return VIDEO_FORMATS[suffix_of(path, VIDEO_FORMATS)]


def record(film: Film, path: Path, *, force: bool = False) -> Generator[float, None, Path]:
    """Yields the share that is done. Closing it early leaves no file."""
    chosen = video_format(path)
    if chosen.check:
        chosen.check(film)
    with writing(path, force=force) as file:
        yield from film.prepare()
        yield from chosen.write(file, film)
    return path
