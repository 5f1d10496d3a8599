"""Reads a picture of a maze on a square grid: thin walls or blocks, at any scale, in any two tones."""

from contextlib import suppress
from math import ceil

import numpy as np
from PIL import Image

from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze, check_size
from mazeviz.files.image.choosing import maze_in
from mazeviz.files.image.decoding import decode
from mazeviz.files.image.found import Found
from mazeviz.files.image.markers import marked
from mazeviz.files.image.ours import read_ours
from mazeviz.files.image.tilting import straightened
from mazeviz.files.image.tones import Levels
from mazeviz.files.plausibility import entrances
from mazeviz.files.reading import Reading, ReadOptions

MAX_SHOWN = 2048  # pixels a side
LIGHT_WALLS = "its light tone was taken for wall: --invert swaps wall and floor"
UNCLEAR_TONES = "it does not show which of its tones is wall: give the maze a wide margin in the tone of its floor"


def read_picture(data: bytes, options: ReadOptions | None = None) -> Reading:
    invert = bool(options and options.invert)
    image = decode(data)
    if maze := read_ours(image):
        return Reading(inverse(maze) if invert else maze, (), shown(image, (0, 0, *image.size), (0, 0, 0)))
    image, found = upright_maze(image)
    if found.is_close:
        raise BadInput(UNCLEAR_TONES)
    swapped = found.rival if invert and found.rival and found.rival.is_clear else None
    found = swapped or found
    check_size(*found.squares.walls.shape[::-1])
    notes = [LIGHT_WALLS] if found.has_light_walls and not invert else []
    maze = marked(image, found, notes)
    picture = shown(image, extent_of(found), tuple(found.inking.floor.astype(int).tolist()))
    return Reading(inverse(maze) if invert and not swapped else maze, tuple(notes), picture)


def upright_maze(image: Image.Image) -> tuple[Image.Image, Found]:
    """The picture, set straight if it needs that, and its maze."""
    try:
        return image, maze_in(image)
    except BadInput:
        if straight := straightened(image):
            with suppress(BadInput):  # the first refusal names a pixel that the user can find
                return straight, maze_in(straight)
        raise


def inverse(maze: Maze) -> Maze:
    start, goal = entrances(~maze.walls)
    return Maze(~maze.walls, None, start, (goal,) if goal else ())


def extent_of(found: Found) -> tuple[float, ...]:
    """Left, top, right and bottom in pixels, such that even squares have the drawn walls in their middles."""
    edges = []
    for axis, span in zip((found.grid.rows, found.grid.columns), found.box, strict=True):
        middles = axis.middles[span]
        inner = middles[1:-1] if len(middles) > 3 else middles  # the border may be thicker, or cut short
        half = axis.pitch * len(middles) / 2
        edges.append((inner.mean() - half, inner.mean() + half))
    (top, bottom), (left, right) = edges
    return left, top, right, bottom


def shown(image: Image.Image, extent: tuple[float, ...], paper: tuple[int, ...]) -> Levels:
    """This part of the picture, with `paper` where it reaches beyond the edge."""
    left, top, right, bottom = extent
    shrink = ceil(max(right - left, bottom - top) / MAX_SHOWN)
    size = max(round((right - left) / shrink), 1), max(round((bottom - top) / shrink), 1)
    box = [edge / shrink for edge in extent]
    return np.asarray(image.reduce(shrink).transform(size, Image.Transform.EXTENT, box, fillcolor=paper))
