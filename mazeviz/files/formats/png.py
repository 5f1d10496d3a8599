"""A maze as blocks of colour, with its markers and costs in a text chunk."""

import zlib
from collections.abc import Sequence
from typing import Annotated, BinaryIO

import msgspec
import numpy as np
from PIL import Image, PngImagePlugin

from mazeviz.engine.arrays import Ints, Mask, Position
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_MARKERS, Maze
from mazeviz.engine.terrain import MUD, WATER
from mazeviz.files.formats import inks

MAX_PIXELS = 8192  # a side
DETAILED = 8  # pixels a square, from which there is room for patterns and rules
PALETTE = (*inks.GROUNDS, inks.BLOCK_WALL, inks.RULE, inks.PATTERN, *inks.MARKS.values())
MARKS = range(len(PALETTE) - len(inks.MARKS), len(PALETTE))
PIPS = {  # as on dice, at places in reading order on a grid of 3×3
    2: (2, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8), 7: (0, 2, 3, 4, 5, 6, 8),
    8: (0, 1, 2, 3, 5, 6, 7, 8), MUD: (2, 4, 6),
}  # fmt: skip
Markers = Annotated[tuple[Position, ...], msgspec.Meta(max_length=MAX_MARKERS)]


class TextChunk(msgspec.Struct, omit_defaults=True):
    """The JSON in the PNG text chunk called "mazeviz"."""

    size: Position
    start: Position | None
    goals: Markers
    treasures: Markers
    hazards: Markers
    shaped: bool = False  # white is then the background
    costs: bytes = b""  # a byte a square in reading order, in zlib


def pixels_per_square(size: Position, scale: int | None) -> int:
    most = MAX_PIXELS // max(size)
    if scale is not None and not 1 <= scale <= most:
        raise BadInput(f"the scale must be from 1 to {most} for this maze, to stay within {MAX_PIXELS:,} pixels")
    return scale or max(min(16, most // 2), 1)


def write_png(file: BinaryIO, maze: Maze, route: Sequence[Position], scale: int) -> None:
    ground = inks.grounds(maze)
    is_shaped = maze.outside is not None and bool(maze.outside.any())
    colours = ground.copy()
    colours[maze.walls if maze.outside is None else maze.walls & ~maze.outside] = PALETTE.index(inks.BLOCK_WALL)
    inks.mark(colours, maze, route, MARKS)
    pixels = colours.repeat(scale, axis=0).repeat(scale, axis=1)
    blocks = pixels.reshape(len(ground), scale, -1, scale).swapaxes(1, 2)  # a view: [y, x, row, column]
    if maze.start in maze.goals:
        blocks[maze.start[1], maze.start[0], :, (scale + 1) // 2 :] = PALETTE.index(inks.MARKS["goal"])
    if scale >= DETAILED:
        draw_costs(blocks, ground, colours >= MARKS[0])
        if inks.is_ruled(maze):
            blocks[~maze.walls, 0, :] = blocks[~maze.walls, :, 0] = PALETTE.index(inks.RULE)
            blocks[-1, ~maze.walls[-1], -1, :] = blocks[~maze.walls[:, -1], -1, :, -1] = PALETTE.index(inks.RULE)

    image = Image.fromarray(pixels)
    image.putpalette(b"".join(bytes.fromhex(ink[1:]) for ink in PALETTE))
    costs = b"" if maze.costs is None else zlib.compress(maze.costs.tobytes(), 1)
    chunk = TextChunk(maze.size, maze.start, maze.goals, maze.treasures, maze.hazards, is_shaped, costs)
    chunks = PngImagePlugin.PngInfo()
    chunks.add_text("mazeviz", msgspec.json.encode(chunk).decode())
    image.save(file, "PNG", pnginfo=chunks)


def draw_costs(blocks: Ints, ground: Ints, marked: Mask) -> None:
    """A costly square has a pattern. Under a marker or the route, its colour shows in the corners."""
    scale = blocks.shape[-1]
    y, x = (np.indices((scale, scale)) + 0.5) / scale - 0.5
    corners = abs(x) + abs(y) > 0.56
    for cost in inks.COSTS:
        costly = ground == cost
        blocks[costly & ~marked] = np.where(pattern(cost, x, y), PALETTE.index(inks.PATTERN), cost)
        blocks[costly & marked] = np.where(corners, cost, blocks[costly & marked])


def pattern(cost: int, x: np.ndarray, y: np.ndarray) -> Mask:
    """Waves for water, a cross for high costs, and else a pip for each unit. `x` and `y` run from -0.5 to 0.5."""
    pixel = 1 / len(x)
    if cost == WATER:
        return np.asarray(abs(abs(y - 0.06 * np.sin(4 * np.pi * x)) - 0.13) < max(0.035, pixel / 2))
    if cost == inks.HIGH_COST:
        return np.asarray((abs(abs(x) - abs(y)) < max(0.05, pixel / 2)) & (abs(x) < 0.25))
    step = round(0.18 / pixel) * pixel  # whole pixels, so that all pips have one shape
    pips = [np.hypot(x - step * (at % 3 - 1), y - step * (at // 3 - 1)) for at in PIPS[cost]]
    return np.asarray(np.min(pips, axis=0) < max(0.06, 0.75 * pixel))
