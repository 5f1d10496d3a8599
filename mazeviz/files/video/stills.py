"""Writes the still pictures of a film: the last one as PNG, or a page for each as PDF."""

from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO

from PIL import Image
from pygame import Surface

from mazeviz.files.video.film import Film

PAGE_INCHES = 13.333  # across, as slides are
PAGES_AT_A_TIME = 16  # Pillow holds all that it is given


def as_image(surface: Surface) -> Image.Image:
    return Image.frombuffer("RGB", surface.size, surface.get_buffer(), "raw", "BGRX", surface.get_pitch(), 1)


def write_surface(file: BinaryIO, surface: Surface) -> None:
    as_image(surface).save(file, "PNG", compress_level=3)


def write_poster(file: BinaryIO, film: Film) -> Iterator[float]:
    last = None
    for share, last in film.stills():  # noqa: B007
        yield 0.8 * share
    assert last
    write_surface(file, last)


def write_pdf(file: BinaryIO, film: Film) -> Iterator[float]:
    """Each page is a picture, so the user's words cannot be taken for anything else."""
    stills, is_first = ((share, as_image(surface)) for share, surface in film.stills()), True
    options = {"resolution": film.size[0] / PAGE_INCHES, "quality": 92, "subsampling": 0}
    while batch := list(islice(stills, PAGES_AT_A_TIME)):
        first, *others = (page for _, page in batch)
        title = "mazeviz" if is_first else None  # Pillow would add a second one
        first.save(file, "PDF", save_all=True, append_images=others, append=not is_first, title=title, **options)
        is_first = False
        yield batch[-1][0]
