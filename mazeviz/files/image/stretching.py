"""A picture of one pixel a square that was stretched a little, so that its squares differ in size."""

from itertools import product

import numpy as np

from mazeviz.engine.arrays import Floats, Ints, Mask
from mazeviz.files.image.edges import Edges
from mazeviz.files.image.grid import Axis, Grid, blocks_at

PHASES = 0.5, 0  # programs take each pixel from its middle, or from its corner
TIE = 1e-6  # a pixel that lies on a boundary may go either way
MAX_CHANCE = 1e-3  # that the edges of a picture that was not stretched would fit as well
MAX_SCALE = 4  # a larger one has a rhythm that is plain enough
MAX_UNEVEN = 0.6  # squares, since the stretched size was rounded
MAX_PITCHES = 32
FIRST_EDGES = 64  # rule out nearly every wrong size at once


def stretched_grid(edges: tuple[Edges, Edges]) -> Grid | None:
    """The fewest squares that, stretched alike across and down, have a boundary at every edge."""
    down, across = edges
    for (height, phase), (width, other_phase) in product(pitches(down), pitches(across)):
        if abs(across.length / width - across.length / height) <= MAX_UNEVEN + across.length / down.length / 2:
            chance = height ** -len(down.places) * width ** -len(across.places)
            return (
                Grid(axis_of(down, height, phase), axis_of(across, width, other_phase)) if chance < MAX_CHANCE else None
            )
    return None


def pitches(edges: Edges) -> list[tuple[float, float]]:
    """Those that fit, with their phases, the largest first."""
    places = edges.places
    tried = edges.length / np.arange(max(edges.length // MAX_SCALE, len(places)) + 1, edges.length)
    fits = [are_boundaries(places[:FIRST_EDGES], tried[:, None], phase).all(axis=1) for phase in PHASES]
    likely = [(float(tried[at]), PHASES[which]) for at, which in np.argwhere(np.transpose(fits))[:MAX_PITCHES]]
    return [(pitch, phase) for pitch, phase in likely if are_boundaries(places, pitch, phase).all()]


def axis_of(edges: Edges, pitch: float, phase: float) -> Axis:
    cuts = np.ceil(pitch * np.arange(round(edges.length / pitch) + 1) - phase - TIE).astype(int)
    cuts[((edges.places + phase + TIE) // pitch).astype(int)] = edges.places
    return blocks_at(cuts, pitch)


def are_boundaries(pixels: Ints, pitch: Floats | float, phase: float) -> Mask:
    """Whether each pixel may be from another square than the one before it."""
    earliest = phase - TIE if phase else TIE  # a corner is always on a boundary at a whole scale
    return np.asarray((pixels + phase + TIE) // pitch != (pixels - 1 + earliest) // pitch)
