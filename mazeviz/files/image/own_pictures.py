"""Reads our own exports: a PNG by its text chunk, and a PNG saved again or a rasterised SVG by its colours."""

import zlib
from dataclasses import dataclass, replace
from functools import cache

import msgspec
import numpy as np
from PIL import Image, ImageColor

from mazeviz.engine.arrays import Ints, Mask, Picture
from mazeviz.engine.errors import BadInput
from mazeviz.engine.maze import MAX_MARKERS, MAX_SQUARES, Maze, check_size
from mazeviz.files.formats import inks
from mazeviz.files.formats.png import TextChunk
from mazeviz.files.formats.svg import WALL_WIDTH
from mazeviz.files.image.colours import ColourPair
from mazeviz.files.image.cropping import bounds
from mazeviz.files.image.pitch import Edges, GridAxis, even_axis, find_edges
from mazeviz.files.image.sampling import pixels_at
from mazeviz.files.regions import Slices, neighbours, positions_in, regions

INKS = (*inks.GROUNDS, inks.BLOCK_WALL, inks.STROKE_WALL, *inks.MARKS.values())
COLOURS = np.array([ImageColor.getrgb(ink) for ink in INKS])
BLOCK, STROKE, ROUTE, TREASURE, HAZARD, GOAL, START = range(len(inks.GROUNDS), len(INKS))
GREY_ON_WHITE = ColourPair(np.full(3, 128.0), np.full(3, 295.0))  # whiter than white, so that pale rules count too
MAX_GRIDS = 3
DARK = 100  # a grey level that only walls and letters are below
NEAR = 45  # a distance in RGB, within which a colour is one of ours
NEAR_GROUND = 22  # the colours of costs lie closer together
EXACT = 10
MIN_PITCH = 12  # pixels a square, at which a cost shows round a marker
BESIDE_LETTER, BESIDE_PATTERN, BESIDE_MARKER = 0.25, 0.32, 0.39  # in squares from the middle of a square
OTHER_RINGS = 0.35, 0.43


@dataclass(frozen=True)
class OwnPicture:
    """`doubtful` are the squares whose costs the colours do not tell."""

    maze: Maze
    rows: GridAxis
    columns: GridAxis
    doubtful: Mask | None = None


def read_text_chunk(text: str, pixels: Picture) -> OwnPicture | None:
    """None if the picture was cropped, turned or repainted, so that the chunk no longer fits."""
    try:
        chunk = msgspec.json.decode(text, type=TextChunk)
        check_size(*chunk.size)
        width, height = chunk.size
        costs = zlib.decompressobj().decompress(chunk.costs, width * height)
        grid = np.frombuffer(costs, np.uint8).reshape(height, width) if costs else None
    except (msgspec.DecodeError, zlib.error, ValueError) as error:
        raise BadInput(f"its mazeviz text chunk is damaged: {error}") from error
    scale = pixels.shape[1] // width  # the picture may have been enlarged since
    if pixels.shape[:2] != (height * scale, width * scale):
        return None
    middles = pixels[(scale - 1) // 2 :: scale, (scale - 1) // 2 :: scale]
    outside = (middles == COLOURS[0]).all(axis=2) if chunk.shaped else None
    walls = is_dark(middles) if outside is None else is_dark(middles) | outside
    try:
        maze = Maze(walls, None, chunk.start, chunk.goals, chunk.treasures, chunk.hazards, grid, outside)
    except BadInput:
        return None
    if maze.start and (middles[maze.start[::-1]] != COLOURS[START]).any():
        return None
    return OwnPicture(maze, even_axis(0, len(pixels), height), even_axis(0, pixels.shape[1], width))


def read_by_colours(pixels: Picture) -> OwnPicture | None:
    """None unless some grid shows one start, and nothing but our colours."""
    if (start := start_rows(pixels)) is None:
        return None
    whole = grids_over((slice(0, len(pixels)), slice(0, pixels.shape[1])), 0, start)
    edges = find_edges(pixels, GREY_ON_WHITE)

    def fit(axes: tuple[GridAxis, GridAxis]) -> float:
        rows, _ = axes
        lacks_margin = rows.middles[0] < rows.pitch
        return sum(map(coherence, edges, (axis.pitch for axis in axes))) + (0.1 if lacks_margin else 0)

    grids = sorted(whole + grids_in_margins(pixels, start), key=fit, reverse=True)[:MAX_GRIDS]
    return next(filter(None, (read_squares(pixels, *axes) for axes in grids)), None)


def grids_in_margins(pixels: Picture, start: Ints) -> list[tuple[GridAxis, GridAxis]]:
    """Grids over all that differs from the corner's colour. The strokes of an SVG stop short of its squares' edges."""
    drawn = ~is_near(pixels[..., 2], pixels[0, 0, 2])
    insets = (0, (1 - WALL_WIDTH) / 2) if drawn.any() else ()
    return [grid for inset in insets for grid in grids_over(bounds(drawn), inset, start)]


def start_rows(pixels: Picture) -> Ints | None:
    """The rows of pixels that the widest patch in the start's colour takes up."""
    reds, greens, blues = (is_near(pixels[..., channel], level) for channel, level in enumerate(COLOURS[START]))
    widths = np.count_nonzero(reds & greens & blues, axis=1)
    if not widths.any():
        return None
    (labels,), _ = regions(widths[None] > 0)
    return np.flatnonzero(labels == labels[widths.argmax()])


def is_near(channel: Ints, level: int) -> Mask:
    return np.asarray((channel > int(level) - NEAR_GROUND) & (channel < int(level) + NEAR_GROUND))


def coherence(edges: Edges, period: float) -> float:
    turns = np.exp(2j * np.pi * np.arange(edges.length + 1) / period)
    return float((abs(edges.rising @ turns) + abs(edges.falling @ turns)) / (edges.both.sum() or 1))


def grids_over(box: Slices, inset: float, start: Ints) -> list[tuple[GridAxis, GridAxis]]:
    """Grids of squares that cover a box. `start` holds the marker's rows of pixels, 70 to 100% of a square."""
    (top, height), (left, width) = ((span.start, span.stop - span.start) for span in box)
    grids = []
    for count in range(max(int(height * 0.7 / (len(start) + 2)), 1), min(height // len(start) + 1, MAX_SQUARES) + 1):
        pitch = height / (count - 2 * inset)
        across = round(width / pitch + 2 * inset)
        is_square = abs((across - 2 * inset) * pitch - width) < (1 + width / height) * (1.6 if top else 1)
        is_centred = abs(((start.mean() + 0.5 - top) / pitch + inset) % 1 - 0.5) < 0.15
        if is_square and is_centred and 0 < across <= MAX_SQUARES:
            rows = even_axis(top - inset * pitch, top + height + inset * pitch, count)
            grids.append((rows, even_axis(left - inset * pitch, left + width + inset * pitch, across)))
    return grids


def is_dark(pixels: Picture) -> Mask:
    return np.asarray(Image.fromarray(pixels).convert("L")) < DARK


def nearest_ink(pixels: Picture) -> tuple[Ints, Ints]:
    """For each pixel, the index in INKS of the nearest colour, and the distance to it."""
    keys = np.zeros(pixels.shape[:2], np.uint16)
    for channel in range(3):
        keys <<= 5
        keys |= pixels[..., channel] >> 3
    nearest, distances = ink_table()
    return nearest[keys], distances[keys]


@cache
def ink_table() -> tuple[Ints, Ints]:
    """The same for each colour of five bits a channel."""
    distances = np.linalg.norm(np.indices((32, 32, 32)).reshape(3, -1, 1).T - (COLOURS >> 3)[:, None], axis=2) * 8
    return distances.argmin(axis=0).astype(np.uint8), distances.min(axis=0).clip(max=255).astype(np.uint8)


def read_squares(pixels: Picture, rows: GridAxis, columns: GridAxis) -> OwnPicture | None:
    def look(dx: float, dy: float) -> Picture:
        return pixels_at(pixels, rows.middles + dy * rows.pitch, columns.middles + dx * columns.pitch)

    def ground_at(reach: float) -> tuple[Ints, Ints]:
        """A light corner, since necks and rules darken some."""
        sides = (np.maximum(look(dx, -reach), look(dx, reach)) for dx in (-reach, reach))
        return nearest_ink(np.minimum(*sides) if rows.pitch >= MIN_PITCH / 2 else look(0, 0))

    (left, left_error), (right, right_error) = (nearest_ink(look(dx, 0)) for dx in (-BESIDE_LETTER, BESIDE_LETTER))
    marks = right * ((left > ROUTE) & (right > ROUTE) & (np.maximum(left_error, right_error) < 2 * NEAR))
    is_marked = marks > 0
    starts = positions_in(is_marked & (left == START))
    middle, middle_error = nearest_ink(look(0, 0))
    walls = ((middle == BLOCK) | (middle == STROKE)) & (middle_error < NEAR) & ~is_marked
    if len(starts) != 1 or np.count_nonzero(marks) > MAX_MARKERS + 1:
        return None

    # Between two walls it must be dark, and between two squares of floor it must be light.
    for between, here, there in (
        (is_dark(look(0.5, 0))[:, :-1], walls[:, :-1], walls[:, 1:]),
        (is_dark(look(0, 0.5))[:-1], walls[:-1], walls[1:]),
    ):
        if np.count_nonzero((here == there) & (between != here)) > np.count_nonzero(marks):
            return None

    # The ground shows in the corners, where rules and markers may each blur a ring of it.
    is_covered = is_marked | (middle == ROUTE)
    ground, error = np.where(is_covered, ground_at(BESIDE_MARKER), ground_at(BESIDE_PATTERN))
    for reach in OTHER_RINGS if rows.pitch >= MIN_PITCH / 2 else ():
        other = np.array(ground_at(reach))
        ground, error = np.where((error > EXACT) & (other[0] < BLOCK) & (other[1] <= EXACT), other, (ground, error))
    is_costly = (ground > 1) & (ground < BLOCK) & ~walls & (error < np.where(is_covered, EXACT, NEAR))
    if ((middle_error > NEAR) & ~is_marked & ~is_costly).any():
        return None

    white = (middle == INKS.index(inks.PAPER)) & ~is_marked & ~is_costly
    cream = (middle == INKS.index(inks.SHAPE_FLOOR)) & (middle_error < NEAR_GROUND)
    outside = white if is_background(white, cream, is_costly, walls) else None
    walls = walls if outside is None else walls | outside
    goals, treasures, hazards = (tuple(positions_in(marks == ink)) for ink in (GOAL, TREASURE, HAZARD))
    maze = Maze(walls, None, starts[0], goals, treasures, hazards, None, outside)
    if not is_costly.any():
        return OwnPicture(maze, rows, columns)
    is_hidden = is_covered & (rows.pitch < MIN_PITCH)
    doubtful = ~walls & ((ground == inks.HIGH_COST) | (error > EXACT) | is_hidden)
    return OwnPicture(replace(maze, costs=np.where(is_costly, ground, 1)), rows, columns, doubtful)


def is_background(white: Mask, cream: Mask, costly: Mask, walls: Mask) -> bool:
    """Whether the white squares lie round a shape: its floor is cream, or costly and walled off from them."""
    if np.count_nonzero(cream) > np.count_nonzero(~walls) / 20:
        return True
    return bool(costly.any() and white[0, 0] and not (neighbours(white) > 0)[~white & ~walls].any())
