"""A maze as blocks of colour, with its markers in a text chunk."""

from collections.abc import Sequence
from typing import Annotated, BinaryIO

import msgspec
import numpy as np
from PIL import Image, PngImagePlugin

from mazeviz.engine.arrays import Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_MARKERS, Maze
from mazeviz.files.formats.marks import mark

MAX_PIXELS = 8192  # a side
# All but the wall are light, so that any reader that splits dark from light finds the same maze.
INKS = {
    "floor": "#ffffff", "wall": "#000000", "route": "#ffb020", "treasure": "#ffe94d",
    "hazard": "#ff7a7a", "goal": "#5cb8ff", "start": "#4cd97b",
}  # fmt: skip
Squares = Annotated[tuple[Position, ...], msgspec.Meta(max_length=MAX_MARKERS)]


class Legend(msgspec.Struct):
    """The PNG text chunk called "mazeviz"."""

    size: Position
    start: Position | None
    goals: Squares
    treasures: Squares
    hazards: Squares


def pixels_per_square(size: Position, scale: int | None) -> int:
    most = MAX_PIXELS // max(size)
    if scale is not None and not 1 <= scale <= most:
        raise BadInput(f"the scale must be from 1 to {most} for this maze, to stay within {MAX_PIXELS:,} pixels")
    return scale or max(min(16, most // 2), 1)


def write_png(file: BinaryIO, maze: Maze, route: Sequence[Position], scale: int) -> None:
    """Each square is a block of one colour."""
    grid = maze.walls.astype(np.uint8)
    mark(grid, maze, route, range(2, len(INKS)))
    image = Image.fromarray(grid.repeat(scale, axis=0).repeat(scale, axis=1))
    image.putpalette(b"".join(bytes.fromhex(ink[1:]) for ink in INKS.values()))
    chunks = PngImagePlugin.PngInfo()
    legend = Legend(maze.size, maze.start, maze.goals, maze.treasures, maze.hazards)
    chunks.add_text("mazeviz", msgspec.json.encode(legend).decode())
    image.save(file, "PNG", pnginfo=chunks)
