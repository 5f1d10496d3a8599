"""Reads our own PNG by its text chunk."""

import msgspec
import numpy as np
from PIL import Image, ImageColor

from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze, check_size
from mazeviz.files.formats.png import INKS, Legend


def read_ours(image: Image.Image) -> Maze | None:
    """None if it has no chunk, or was cropped, turned or repainted so that the chunk no longer fits."""
    if "mazeviz" not in image.info:
        return None
    try:
        legend = msgspec.json.decode(image.info["mazeviz"], type=Legend)
    except msgspec.DecodeError as error:
        raise BadInput(f"its mazeviz text chunk is damaged: {error}") from error
    check_size(*legend.size)
    scale = image.width // legend.size[0]  # the picture may have been enlarged since
    if image.size != (legend.size[0] * scale, legend.size[1] * scale):
        return None
    squares = image.resize(legend.size, Image.Resampling.NEAREST)
    walls = np.asarray(squares.convert("L")) < 128
    try:
        maze = Maze(walls, None, legend.start, legend.goals, legend.treasures, legend.hazards)
    except BadInput:
        return None
    return None if maze.start and squares.getpixel(maze.start) != ImageColor.getrgb(INKS["start"]) else maze
