"""The colours that may be wall and floor, and how much each pixel is like them."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

from mazeviz.engine.arrays import Floats, Mask

Levels = NDArray[np.uint8]
FULL = 255
LUMA = np.array([0.299, 0.587, 0.114])
SAMPLES = 100_000
SHADES = 16  # of each channel, when colours are counted
MOST_TONES = 6
MOST_PAIRS = 4
LEAST_SHARE = 0.002  # of the pixels, for a colour to be a tone
LEAST_CONTRAST = 48  # between two tones, as a distance in RGB
LEAST_TINT = 36  # how far paint is from every blend of the two tones
CHROMA_LOSS = 0.3  # JPEG keeps the lightness of a thin line, but not all of its colour


@dataclass(frozen=True)
class Inking:
    """`depth` runs from 0 for floor to FULL for wall. `paint` is any third colour."""

    depth: Levels
    paint: Mask

    @cached_property
    def shade(self) -> Levels:
        """The depth of all but paint."""
        return self.depth * ~self.paint

    def swapped(self) -> "Inking":
        return Inking(FULL - self.depth, self.paint)


def tone_pairs(image: Image.Image) -> list[tuple[Floats, Floats]]:
    """Pairs of a dark and a light tone, the likeliest first."""

    def promise(pair: tuple[tuple[Floats, int], ...]) -> float:
        (one, count), (other, other_count) = pair
        return float(np.sqrt(count * other_count) * np.linalg.norm(one - other) ** 3)

    pairs = sorted(combinations(common_colours(image), 2), key=promise, reverse=True)[:MOST_PAIRS]
    return [(one, other) if one @ LUMA < other @ LUMA else (other, one) for (one, _), (other, _) in pairs]


def common_colours(image: Image.Image) -> list[tuple[Floats, int]]:
    """The commonest colours that differ clearly, each with a count of the pixels near it."""
    pixels = sample(image)
    least = LEAST_SHARE * len(pixels)
    colours: list[tuple[Floats, int]] = []
    while len(pixels) > least and len(colours) < MOST_TONES:
        bins = np.ravel_multi_index(tuple(pixels.T // (256 // SHADES)), (SHADES,) * 3)
        colour = pixels[bins == np.bincount(bins).argmax()].mean(axis=0)
        near = np.linalg.norm(pixels - colour, axis=1) < LEAST_CONTRAST
        colours.append((colour, int(near.sum())))
        pixels = pixels[~near]
    return [(colour, count) for colour, count in colours if count > least]


def sample(image: Image.Image) -> Levels:
    """Pixels from uneven rows and columns, since even ones could fall in step with the grid."""
    chance = np.random.default_rng(0)
    side = int(SAMPLES**0.5)
    rows, columns = (chance.permutation(length)[:side] for length in (image.height, image.width))
    return np.concatenate([np.asarray(image.crop((0, y, image.width, y + 1)))[0, columns] for y in rows.tolist()])


def inking_of(image: Image.Image, wall: Floats, floor: Floats) -> Inking:
    towards_wall = wall - floor
    weights = LUMA * towards_wall / (LUMA @ towards_wall**2)
    depth = image.convert("L", (*(FULL * weights), -FULL * weights @ floor))

    # What is left of a colour when its blend of the two tones is taken away.
    leftover = np.eye(3) - np.outer(towards_wall, weights)
    limit = LEAST_TINT + CHROMA_LOSS * np.ptp(towards_wall)
    middle = FULL // 2
    painted = [FULL if abs(level - middle) > limit else 0 for level in range(256)]
    paint = Image.new("L", image.size)
    for row in leftover:
        paint = ImageChops.lighter(paint, image.convert("L", (*row, middle - row @ floor)).point(painted))
    return Inking(np.asarray(depth), np.asarray(paint) > 0)
