"""Opens any file that holds a maze, and checks all of it before anything else sees it."""

import re
import sys
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from dataclasses import replace
from pathlib import Path

from mazeviz.engine.errors import BadInput
from mazeviz.files.document import Document
from mazeviz.files.formats.saved.reader import read_show
from mazeviz.files.image.reader import read_picture
from mazeviz.files.kept import folder
from mazeviz.files.reading import ReadOptions
from mazeviz.files.suffixes import PICTURES, SHOWS
from mazeviz.files.text.reader import read_text
from mazeviz.model.chapter import Chapter
from mazeviz.model.work import SourceFile

MAX_BYTES = 2**28
JSON_OBJECT = re.compile(rb"\s*\{")


def open_file(path: Path, *, regrow: bool = True, options: ReadOptions | None = None) -> Document:
    """`-` is standard input. Without `regrow`, a saved maze is not checked against its settings."""
    piped = str(path) == "-"
    name = "standard input" if piped else path.name
    home = SourceFile.at(path.absolute())  # before reading, so that a change meanwhile counts as a change
    try:
        with open(sys.stdin.fileno() if piped else path, "rb", closefd=not piped) as file:
            data = file.read(MAX_BYTES + 1)
        document = read(data, name, regrow=regrow, options=options)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from error
    except BadInput as error:
        raise BadInput(f"{name if piped else path}: {error}") from error
    whole = path.suffix.lower() in SHOWS and not document.notes and path.absolute().parent != folder()
    return replace(document, home=home) if whole else document


def read(data: bytes, name: str, *, regrow: bool = True, options: ReadOptions | None = None) -> Document:
    options = options or ReadOptions()
    suffix, head = Path(name).suffix.lower(), data[:4096]
    if len(data) > MAX_BYTES:
        raise BadInput(f"it is larger than {MAX_BYTES >> 20} MB")
    if suffix in SHOWS or (JSON_OBJECT.match(head.removeprefix(BOM_UTF8)) and b'"mazeviz"' in data):
        if options.invert or options.legend:
            raise BadInput("--invert and --legend are for text and pictures; a saved show knows its walls")
        return read_show(data, regrow=regrow)
    binary = b"\0" in head and not head.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    reading = (read_picture if suffix in PICTURES or binary else read_text)(data, options)
    if reading.question:
        raise BadInput(f"{reading.question.doubt}; {reading.question.advice}")
    if reading.maze.walls.all():
        raise BadInput("the maze has no floor")
    return replace(Document.of(Chapter.of(reading.maze, name, reading.picture)), notes=reading.notes)
