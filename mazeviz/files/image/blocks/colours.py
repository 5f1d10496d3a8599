"""The colour of each block, the tones among them, and the field that those tones cover."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from mazeviz.engine.arrays import Floats, Ints
from mazeviz.files.image.boxes import bounds
from mazeviz.files.image.edges import Edges, middle_of
from mazeviz.files.image.grid import Axis, Grid
from mazeviz.files.image.tones import SAME, SAMPLES, common_colours, near
from mazeviz.files.regions import Box, regions

FEW_PIXELS = 6  # a block: in a smaller one, only the middle is free of blur
OFF_MIDDLE = 0.27, 0.73  # of a block: clear both of its rim and of a route through it
HEART = 0.8  # of the edges
MAIN_SHARE = 0.04  # of the blocks, for a tone that may be wall or floor
MIN_PART = 0.1  # of the largest part of the field


@dataclass(frozen=True)
class Colours:
    """`blocks` has a pixel for each. `tones` are the commonest in the heart of the maze, with their shares."""

    blocks: Image.Image
    tones: list[tuple[Floats, float]]

    @property
    def main_tones(self) -> list[Floats]:
        return [tone for rank, (tone, share) in enumerate(self.tones[:3]) if rank < 2 or share > MAIN_SHARE]

    def field(self) -> Box:
        """Without a page, a title bar or a window frame in some other colour."""
        known = np.logical_or.reduce([np.asarray(near(self.blocks, tone)) > 0 for tone, _ in self.tones])
        if known.all():
            return bounds(known)
        labels, sizes = regions(known, corners=True)
        return bounds(np.pad(sizes >= MIN_PART * sizes.max(), (1, 0))[labels])


def colours_of(image: Image.Image, grid: Grid, edges: tuple[Edges, Edges]) -> Colours:
    pixels = np.asarray(image)
    shares = OFF_MIDDLE if grid.pitch >= FEW_PIXELS else (0.5,)
    points = np.array([pixels[places(grid.rows, y)][:, places(grid.columns, x)] for y in shares for x in shares])
    blocks = np.median(points, axis=0).astype(np.uint8) if len(points) > 1 else points[0]
    heart = points[:, *middle_of(edges, grid, HEART)].reshape(len(points), -1, 3)
    if heart.shape[1] > SAMPLES:
        heart = heart[:, np.random.default_rng(0).integers(heart.shape[1], size=SAMPLES)]
    plain = heart[0, np.ptp(heart, axis=0).max(axis=1) < 2 * SAME]
    return Colours(Image.fromarray(blocks), [(tone, count / len(plain)) for tone, count in common_colours(plain)])


def places(axis: Axis, share: float) -> Ints:
    pixels: Ints = axis.cuts[:-1] + (share * np.diff(axis.cuts)).astype(int)
    return np.asarray(pixels.clip(0, axis.cuts[-1] - 1))
