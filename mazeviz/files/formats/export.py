"""The table of export formats for a finished maze. A row here is a suffix for `-o`."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.files.contents import Contents
from mazeviz.files.formats.png import pixels_per_square, write_png
from mazeviz.files.formats.svg import write_svg
from mazeviz.files.formats.txt import write_text
from mazeviz.files.saved.write_show import write_show


@dataclass(frozen=True)
class Still:
    contents: Contents
    route: Sequence[Position] = ()
    scale: int | None = None  # as asked for

    @property
    def pixels(self) -> int:
        """For each square."""
        return pixels_per_square(self.contents.chapter.size, self.scale)

    @property
    def title(self) -> str:
        return f"Maze: {self.contents.chapter.label}"


FORMATS: dict[str, Callable[[BinaryIO, Still], object]] = {
    ".txt": lambda file, still: file.write(write_text(still.contents.maze(), still.route)),
    ".png": lambda file, still: write_png(file, still.contents.maze(), still.route, still.pixels),
    ".svg": lambda file, still: write_svg(file, still.contents.maze(), still.route, still.pixels, still.title),
    ".mazeviz": lambda file, still: file.write(write_show(still.contents)),
}


def suffix_of(path: Path, known: Collection[str]) -> str:
    if (suffix := path.suffix.lower()) not in known:
        *others, last = known
        raise BadInput(f"cannot tell a format from the name {path}: end it in {', '.join(others)} or {last}")
    return suffix
