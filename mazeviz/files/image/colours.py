"""The two main colours of a picture, and how much any pixel is like them. Every other colour is paint."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mazeviz.engine.arrays import Floats, Mask, Picture

Levels = NDArray[np.uint8]
FULL = 255
LUMA = np.array([0.299, 0.587, 0.114])
SAMPLED_LINES = 100
MAX_SAMPLES = 30_000
MAX_COLOURS = 6
MAX_PAIRS = 4
MIN_STEP = 12  # in a channel, from one pixel to the next: less is noise
MIN_CONTRAST = 48  # between two colours, as a distance in RGB
MIN_TINT = 36  # how far paint is from every blend of the two colours
CHROMA_LOSS = 0.3  # JPEG keeps the lightness of a thin line, but not all of its colour


@dataclass(frozen=True)
class ColourPair:
    """`ink` is the darker colour, unless the colours were swapped. Either colour may turn out to be wall."""

    ink: Floats
    paper: Floats

    @property
    def is_ink_dark(self) -> bool:
        return bool(self.ink @ LUMA < self.paper @ LUMA)

    def swapped(self) -> "ColourPair":
        return ColourPair(self.paper, self.ink)

    def measure(self, pixels: Picture) -> tuple[Levels, Mask]:
        """Each pixel's level, from 0 for paper to FULL for ink, and whether the pixel is paint."""
        image = Image.fromarray(pixels)
        towards_ink = self.ink - self.paper
        weights = LUMA * towards_ink / (LUMA @ towards_ink**2)
        levels = np.asarray(image.convert("L", (*(FULL * weights), -FULL * weights @ self.paper)))

        # What is left of each channel when the pixel's blend of the two colours is taken away.
        leftovers = np.eye(3) - np.outer(towards_ink, weights)
        limit, middle = round(MIN_TINT + CHROMA_LOSS * np.ptp(towards_ink)), FULL // 2
        paint = np.zeros(levels.shape, bool)
        for row in leftovers:
            tint = np.asarray(image.convert("L", (*row, middle - row @ self.paper)))
            paint |= (tint < middle - limit) | (tint > middle + limit)
        return levels, paint


BLACK_ON_WHITE = ColourPair(np.zeros(3), np.full(3, 255.0))


def likely_colours(pixels: Picture) -> list[ColourPair]:
    """Pairs of colours, likeliest first: those that are commonest along edges, and differ most."""

    def promise(pair: tuple[tuple[Floats, int], ...]) -> float:
        (one, count), (other, other_count) = pair
        vividness = (np.ptp(one) + np.ptp(other)) / FULL  # a vivid colour is likelier to be a route
        return float(np.sqrt(count * other_count) * np.linalg.norm(one - other) ** 2 / (1 + vividness))

    samples = np.concatenate([beside_edges(some_rows(each, SAMPLED_LINES)) for each in (pixels, pixels.swapaxes(0, 1))])
    common = common_colours(some_rows(samples, MAX_SAMPLES))
    pairs = sorted(combinations(common, 2), key=promise, reverse=True)[:MAX_PAIRS]
    likely = [ColourPair(pair[0][0], pair[1][0]) for pair in pairs if promise(pair) > promise(pairs[0]) / 6]
    return [colours if colours.is_ink_dark else colours.swapped() for colours in likely]


def some_rows(pixels: Picture, count: int) -> Picture:
    """Up to `count` rows, at random, since evenly spaced ones could fall in step with a grid."""
    return pixels[np.sort(np.random.default_rng(0).permutation(len(pixels))[:count])]


def beside_edges(rows: Picture) -> Levels:
    """The pixels at which a slope of colour begins, turns or ends. A maze has many, and a title bar few."""
    steps = np.diff(rows.astype(np.int16), axis=1)
    slopes = np.pad(np.sign(steps) * (abs(steps) > MIN_STEP), [(0, 0), (1, 1), (0, 0)])
    return np.asarray(rows[(slopes[:, 1:] != slopes[:, :-1]).any(axis=2)])


def common_colours(samples: Levels) -> list[tuple[Floats, int]]:
    """The commonest colours that differ clearly, each with the number of samples near it."""
    colours: list[tuple[Floats, int]] = []
    while len(samples) and len(colours) < MAX_COLOURS:
        bins = np.ravel_multi_index(tuple(samples.T // 16), (16, 16, 16))
        colour = np.median(samples[bins == np.bincount(bins).argmax()], axis=0)
        alike = np.linalg.norm(samples - colour, axis=1) < MIN_CONTRAST
        colours.append((colour, int(alike.sum())))
        samples = samples[~alike]
    return colours
