"""The colours that may be wall and floor, and how much each pixel is like them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

from mazeviz.engine.arrays import Floats, Mask

Levels = NDArray[np.uint8]
FULL = 255
LUMA = np.array([0.299, 0.587, 0.114])
LINES, SAMPLES = 100, 30_000
MIN_STEP = 12  # in a channel, from one pixel to the next
SHADES = 16  # of each channel, when colours are counted
MAX_TONES = 6
MAX_PAIRS = 4
MIN_SHARE = 0.002  # of the pixels, for a colour to be a tone
MIN_CONTRAST = 48  # between two tones, as a distance in RGB
SAME = 24  # in each channel, between two shades of one tone
MIN_TINT = 36  # how far paint is from every blend of the two tones
THIN = 8  # pixels
CHROMA_LOSS = 0.3  # JPEG keeps the lightness of a thin line, but not all of its colour


@dataclass(frozen=True)
class Inking:
    """`depth` runs from 0 for the tone of `floor` to FULL for that of `wall`. `paint` is any third colour."""

    wall: Floats
    floor: Floats
    depth: Levels
    paint: Mask

    @cached_property
    def shade(self) -> Levels:
        """The depth of all but paint."""
        return self.depth * ~self.paint

    def swapped(self) -> "Inking":
        return Inking(self.floor, self.wall, FULL - self.depth, self.paint)


def tone_pairs(image: Image.Image) -> list[tuple[Floats, Floats]]:
    """Pairs of a dark and a light tone, the likeliest first."""

    def promise(pair: tuple[tuple[Floats, int], ...]) -> float:
        (one, count), (other, other_count) = pair
        return float(np.sqrt(count * other_count) * np.linalg.norm(one - other) ** 3)

    pairs = sorted(combinations(common_colours(sample(image)), 2), key=promise, reverse=True)[:MAX_PAIRS]
    return [(one, other) if one @ LUMA < other @ LUMA else (other, one) for (one, _), (other, _) in pairs]


def common_colours(pixels: Levels) -> list[tuple[Floats, int]]:
    """The commonest colours that differ clearly, each with a count of the pixels near it."""
    least = MIN_SHARE * len(pixels)
    colours: list[tuple[Floats, int]] = []
    while len(pixels) > least and len(colours) < MAX_TONES:
        bins = np.ravel_multi_index(tuple(pixels.T // (256 // SHADES)), (SHADES,) * 3)
        colour = pixels[bins == np.bincount(bins).argmax()].mean(axis=0)
        alike = np.linalg.norm(pixels - colour, axis=1) < MIN_CONTRAST
        colours.append((colour, int(alike.sum())))
        pixels = pixels[~alike]
    return [(colour, count) for colour, count in colours if count > least]


def sample(image: Image.Image) -> Levels:
    """The pixels on either side of the edges in some rows and columns. A maze has many edges, and a title bar few."""
    chance = np.random.default_rng(0)  # even rows could fall in step with the grid
    rows = [(0, y, image.width, y + 1) for y in chance.permutation(image.height)[:LINES].tolist()]
    columns = [(x, 0, x + 1, image.height) for x in chance.permutation(image.width)[:LINES].tolist()]
    pixels = np.concatenate([beside_edges(np.asarray(image.crop(line)).reshape(-1, 3)) for line in rows + columns])
    return pixels[chance.permutation(len(pixels))[:SAMPLES]]


def beside_edges(line: Levels) -> Levels:
    """The pixels at which a slope of colour begins, turns or ends."""
    steps = np.diff(line.astype(np.int16), axis=0)
    slopes = np.pad(np.sign(steps) * (abs(steps) > MIN_STEP), [(1, 1), (0, 0)])
    return np.asarray(line[(slopes[1:] != slopes[:-1]).any(axis=1)])


def inking_of(
    image: Image.Image, wall: Floats, floor: Floats, paints: Sequence[Floats] = (), width: float = 1
) -> Inking:
    """`paints` are colours that are paint even if they lie between the two tones. Walls are `width` pixels wide."""
    towards_wall = wall - floor
    weights = LUMA * towards_wall / (LUMA @ towards_wall**2)
    depth = image.convert("L", (*(FULL * weights), -FULL * weights @ floor))

    # What is left of a colour when its blend of the two tones is taken away.
    leftover = np.eye(3) - np.outer(towards_wall, weights)
    limit = MIN_TINT + CHROMA_LOSS * min(THIN / width, 1) * np.ptp(towards_wall)
    middle = FULL // 2
    painted = [FULL if abs(level - middle) > limit else 0 for level in range(256)]
    paint = Image.new("L", image.size)
    for row in leftover:
        paint = ImageChops.lighter(paint, image.convert("L", (*row, middle - row @ floor)).point(painted))
    for colour in paints:
        paint = ImageChops.lighter(paint, near(image, colour))
    return Inking(wall, floor, np.asarray(depth), np.asarray(paint) > 0)


def near(image: Image.Image, colour: Floats) -> Image.Image:
    """White where each channel is close to this colour's."""
    table = [FULL * (abs(level - channel) < SAME) for channel in colour.tolist() for level in range(256)]
    return reduce(ImageChops.darker, image.point(table).split())
