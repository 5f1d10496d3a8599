"""The formats that a film can be recorded in. A new one is a row here."""

from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from mazeviz.files.atomic import writing
from mazeviz.files.formats.export import suffix_of
from mazeviz.files.video.film import Film
from mazeviz.files.video.gif import check_gif, write_gif
from mazeviz.files.video.mp4 import check_mp4, write_mp4
from mazeviz.files.video.page import check_page, write_page
from mazeviz.files.video.stills import write_pdf, write_poster


class FilmFormat(NamedTuple):
    write: Callable[[BinaryIO, Film], Iterator[float]]  # yields the share that is done
    fps: int | None = None  # by default; None for still pictures
    check: Callable[[Film], None] | None = None  # raises BadInput, before any work is done
    size: tuple[int, int] = Film.size  # by default


FILM_FORMATS = {
    ".gif": FilmFormat(write_gif, 25, check_gif),
    ".mp4": FilmFormat(write_mp4, 30, check_mp4),
    ".png": FilmFormat(write_poster),
    ".pdf": FilmFormat(write_pdf, size=(1920, 1080)),
    ".html": FilmFormat(write_page, 20, check_page, (1920, 1080)),
}


def film_format(path: Path) -> FilmFormat:
    return FILM_FORMATS[suffix_of(path, FILM_FORMATS)]


def record(film: Film, path: Path, *, force: bool = False) -> Generator[float, None, Path]:
    """Yields the share that is done. Closing it early leaves no file."""
    chosen = film_format(path)
    if chosen.check:
        chosen.check(film)
    with writing(path, force=force) as file:
        yield from film.prepare()
        yield from chosen.write(file, film)
    return path
