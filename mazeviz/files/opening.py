"""Opens any file that holds a maze, and checks all of it before anything else sees it."""

import re
import sys
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from mazeviz.engine.errors import BadInput
from mazeviz.engine.solvers import is_script_name
from mazeviz.files.autosave import autosave_folder, autosaves
from mazeviz.files.contents import Contents
from mazeviz.files.image.decoding import is_binary
from mazeviz.files.image.reader import read_picture
from mazeviz.files.reading import Reading, ReadOptions, Source, UnansweredQuestion
from mazeviz.files.saved.read_show import read_show
from mazeviz.files.suffixes import PICTURES, SHOWS
from mazeviz.files.text.reader import read_text
from mazeviz.model.chapter import Chapter
from mazeviz.model.document import SourceFile
from mazeviz.model.edits import with_default_solver

MAX_BYTES = 2**28
JSON_OBJECT = re.compile(rb"\s*\{")


@contextmanager
def naming(subject: object) -> Iterator[None]:
    """Put the name of what is being read before any refusal. One that comes from the system has it already."""
    try:
        yield
    except BadInput as error:
        if not isinstance(error.__cause__, OSError) or str(subject) not in str(error):
            error.args = (f"{subject}: {error}",)
        raise


def open_file(path: Path, options: ReadOptions | None = None) -> Contents:
    """`-` is standard input."""
    piped = str(path) == "-"
    name = "standard input" if piped else path.name
    file = SourceFile.at(path.absolute())  # before reading, so that a change meanwhile counts as a change
    with naming(name if piped else path):
        contents = read(read_bytes(path), name, options)
    is_own_show = path.suffix.lower() in SHOWS and not contents.notes and path.absolute().parent != autosave_folder()
    return replace(contents, file=file if is_own_show else None, is_work=piped)


def read_bytes(path: Path) -> bytes:
    piped = str(path) == "-"
    try:
        with open(sys.stdin.fileno() if piped else path, "rb", closefd=not piped) as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from error
    if len(data) > MAX_BYTES:
        raise BadInput(f"it is larger than {MAX_BYTES >> 20} MB")
    return data


def read(data: bytes, name: str, options: ReadOptions | None = None) -> Contents:
    options = options or ReadOptions()
    is_json = JSON_OBJECT.match(data[:4096].removeprefix(BOM_UTF8))
    if Path(name).suffix.lower() in SHOWS or (is_json and b'"mazeviz"' in data):
        if options.invert or options.legend:
            raise BadInput("--invert and --legend are for text and pictures; a saved show knows its walls")
        return read_show(data)
    if is_script_name(name) and b"def search(" in data:
        raise BadInput("that is a solver, and no maze: use --solver, or Open a solver in the Search menu")
    reading = read_maze(source := Source(data, name, options))
    if reading.question:
        raise UnansweredQuestion(source, reading)
    return contents_of(reading, source)


def read_maze(source: Source) -> Reading:
    """Text or a picture, whichever the data is."""
    data, name, options = source
    is_picture = is_binary(data[:4096]) or Path(name).suffix.lower() in PICTURES
    return (read_picture if is_picture else read_text)(data, options)


def contents_of(reading: Reading, source: Source) -> Contents:
    if reading.maze.walls.all():
        raise BadInput("the maze has no floor")
    chapter = with_default_solver(None, replace(Chapter.of(reading.maze, source.name, reading.picture), source=source))
    return replace(Contents.of(chapter), notes=reading.notes)


def open_latest_autosave() -> Contents:
    """The newest one that can be read. A backup serves only if there is nothing else."""
    faults = []
    for autosave in sorted(autosaves(), key=lambda each: each.is_backup):
        try:
            contents = open_file(autosave.path)
        except BadInput as error:
            faults.append(str(error))
            continue
        return replace(
            contents, notes=(*(f"passed over a newer autosave, {fault}" for fault in faults[:1]), *contents.notes)
        )
    raise BadInput(f"no autosave can be read, {faults[0]}" if faults else "there is no autosave to resume")
