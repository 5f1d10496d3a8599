"""Pictures of mazes: any black-and-white one to read, and our own PNG to write and read back."""

import warnings
from io import BytesIO

import msgspec
import numpy as np
from PIL import Image, ImageColor, ImageOps

from mazeviz.engine.arrays import Mask
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import Maze, check_size
from mazeviz.files.entrances import entrances
from mazeviz.files.formats.png import INKS, MOST_PIXELS, Legend
from mazeviz.files.pictures.squares import squares_of
from mazeviz.files.reading import Reading

FORMATS = ("PNG", "GIF", "BMP", "JPEG", "PPM", "TIFF", "WEBP")


def read_picture(data: bytes) -> Reading:
    too_large = f"it is larger than {MOST_PIXELS:,} pixels a side"
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=FORMATS)
            if max(image.size) > MOST_PIXELS:
                raise BadInput(too_large)
            ImageOps.exif_transpose(image, in_place=True)
            image.load()
    except Image.DecompressionBombError as error:
        raise BadInput(too_large) from error
    except BadInput:
        raise
    except Exception as error:  # Pillow's decoders raise all sorts
        raise BadInput(f"it is damaged, or is neither UTF-8 text nor one of {', '.join(FORMATS)}") from error
    if "mazeviz" in image.info:
        return Reading(read_ours(image))
    walls, notes = squares_of(dark_pixels(image))
    check_size(*walls.shape[::-1])
    start, goal = entrances(walls)
    return Reading(Maze(walls, None, start, (goal,) if goal else ()), tuple(notes))


def read_ours(image: Image.Image) -> Maze:
    try:
        legend = msgspec.json.decode(image.info["mazeviz"], type=Legend)
    except msgspec.DecodeError as error:
        raise BadInput(f"its mazeviz text chunk is damaged: {error}") from error
    check_size(*legend.size)
    changed = "it was cropped, turned or repainted after mazeviz wrote it, so its markers no longer fit"
    scale = image.width // legend.size[0]  # the picture may have been enlarged since
    if image.size != (legend.size[0] * scale, legend.size[1] * scale):
        raise BadInput(changed)
    squares = image.resize(legend.size, Image.Resampling.NEAREST).convert("RGB")
    walls = np.asarray(squares.convert("L")) < 128
    maze = Maze(walls, None, legend.start, legend.goals, legend.treasures, legend.hazards)
    if maze.start and squares.getpixel(maze.start) != ImageColor.getrgb(INKS["start"]):
        raise BadInput(changed)
    return maze


def dark_pixels(image: Image.Image) -> Mask:
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    deep = image.mode[0] in "IF"  # more than eight bits, which converting would clip
    grey = np.asarray(image if deep else image.convert("L"))
    low, span = float(grey.min()), float(grey.max()) - float(grey.min())
    if not span >= 48:
        raise BadInput("it is all of one shade, so it shows no maze")
    dark: Mask = grey < low + span / 2
    between = (grey > low + span / 4) & (grey < low + 3 * span / 4)
    if image.mode not in ("1", "L") and not deep:  # a blue line is as dark as a black wall
        for band in map(np.asarray, image.convert("RGB").split()):
            between |= dark & (band > int(band.min(where=dark, initial=255)) + 128)
    if between.any():
        y, x = divmod(int(between.argmax()), image.width)
        raise BadInput(f"it is not black and white: pixel {x},{y} is neither wall nor floor")
    return dark
