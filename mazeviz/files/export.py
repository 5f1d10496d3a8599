"""Writes a finished maze in the format that a suffix asks for."""

from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.files.document import Document
from mazeviz.files.formats.png import pixels_per_square, write_png
from mazeviz.files.formats.saved import write_show
from mazeviz.files.formats.svg import write_svg
from mazeviz.files.formats.txt import write_text

STILLS = (".txt", ".png", ".svg", ".mazeviz")


def suffix_of(path: Path, known: Sequence[str]) -> str:
    if (suffix := path.suffix.lower()) not in known:
        raise BadInput(f"cannot tell a format from the name {path}: end it in {', '.join(known[:-1])} or {known[-1]}")
    return suffix


def export(file: BinaryIO, suffix: str, document: Document, route: Sequence[Position], scale: int | None) -> None:
    show = document.show
    maze = show.maze()
    if suffix == ".txt":
        file.write(write_text(maze, route))
    elif suffix == ".png":
        write_png(file, maze, route, pixels_per_square(maze.size, scale))
    elif suffix == ".svg":
        write_svg(file, maze, route, pixels_per_square(maze.size, scale), f"Maze: {show.label}")
    else:
        file.write(write_show(document))
