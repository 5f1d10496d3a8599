"""Opens any file that holds a maze, and checks all of it before anything else sees it."""

import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from dataclasses import replace
from pathlib import Path

import numpy as np

from mazeviz.engine.errors import BadInput
from mazeviz.engine.generation import build
from mazeviz.files.document import Document
from mazeviz.files.formats.saved import read_show
from mazeviz.files.pictures.reader import read_picture
from mazeviz.files.text.reader import read_text
from mazeviz.playback.moment import FINISHED
from mazeviz.playback.show import Show

MOST_BYTES = 2**28
PICTURES = (".png", ".gif", ".bmp", ".jpg", ".jpeg", ".pbm", ".pgm", ".ppm", ".tif", ".tiff", ".webp")


def open_file(path: Path, *, regrow: bool = True) -> Document:
    """`-` is standard input. Without `regrow`, a saved maze is not checked against its settings."""
    piped = str(path) == "-"
    name = "standard input" if piped else path.name
    try:
        with open(sys.stdin.fileno() if piped else path, "rb", closefd=not piped) as file:
            data = file.read(MOST_BYTES + 1)
        return read(data, name, regrow=regrow)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from error
    except BadInput as error:
        raise BadInput(f"{name if piped else path}: {error}") from error


def read(data: bytes, name: str, *, regrow: bool = True) -> Document:
    suffix, head = Path(name).suffix.lower(), data[:4096]
    if len(data) > MOST_BYTES:
        raise BadInput(f"it is larger than {MOST_BYTES >> 20} MB")
    if suffix == ".mazeviz" or head.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
        return checked(read_show(data), regrow=regrow)
    binary = b"\0" in head and not head.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    reading = read_picture(data) if suffix in PICTURES or binary else read_text(data)
    if reading.maze.walls.all():
        raise BadInput("the maze has no floor")
    return Document(Show.of(reading.maze, name), notes=reading.notes)


def checked(document: Document, *, regrow: bool) -> Document:
    show = document.show
    if show.settings and (regrow or not show.base):
        grown = build(show.settings)
        if show.base and not np.array_equal(grown.walls, show.base.walls):
            note = "its settings do not grow its saved maze, so the maze is shown without its growth"
            show = replace(show, settings=None, name=show.label)
            document = replace(document, moment=max(document.moment, FINISHED), notes=(note,))
        else:
            show = replace(show, base=grown)
    assert show.base
    for x, y in show.flipped:
        if not show.base.holds((x, y)):
            raise BadInput(f"the edit at {x},{y} is outside the maze")
    show.maze()  # which checks that the markers are on floor
    return replace(document, show=show)
