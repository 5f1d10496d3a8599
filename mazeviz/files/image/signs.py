"""The signs of our own SVG: a letter in a ring for the start, and in a box for a goal."""

import numpy as np

from mazeviz.engine.arrays import Floats
from mazeviz.files.image.colours import PAINTED, Marks
from mazeviz.files.image.found import Found
from mazeviz.files.image.tones import FULL
from mazeviz.files.regions import positions

# Points as x + iy, in squares from the middle of a square. Each is looked at in all four quarters.
QUARTERS = np.array([1, 1j, -1, -1j])
RING = 0.52 * np.exp(1j * np.radians([38, 45, 52]))
BOX = 0.5 + 1j * np.array([-0.3, -0.15, 0, 0.15, 0.3])
GAP = np.array([0.29 + 0.29j])  # between the letter and its ring or box
DRAWN = 0.2 * FULL


def own_signs(found: Found) -> Marks:
    ys, xs = np.nonzero(found.squares.stained & (found.squares.paint < 2 * PAINTED))
    rows, columns = found.middles
    middles = columns[xs] + 1j * rows[ys]
    ring, box, gap = (shades(found, middles, points) for points in (RING, BOX, GAP))
    start = (ring.min(axis=1) > 2 * DRAWN) & (gap.mean(axis=1) < ring.mean(axis=1) / 2)
    goal = (ring.mean(axis=1) < 2 * DRAWN) & (box.min(axis=1) > DRAWN)
    return {"start": positions(xs[start], ys[start]), "goal": positions(xs[goal], ys[goal])}


def shades(found: Found, middles: Floats, points: Floats) -> Floats:
    """The mean shade at these points, as [square, quarter]."""
    from scipy import ndimage  # slow to import

    height, width = (np.ptp(axis) / max(len(axis) - 1, 1) for axis in found.middles)
    offsets = np.outer(QUARTERS, points)
    places = middles[:, None, None] + width * offsets.real + 1j * height * offsets.imag
    shade: Floats = ndimage.map_coordinates(found.inking.shade, [places.imag - 0.5, places.real - 0.5], order=1)
    return np.asarray(shade.mean(axis=2))
