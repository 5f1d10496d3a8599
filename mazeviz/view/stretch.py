"""The maze from afar, as crisp blocks. Only a pixel that lies on the edge between two squares is a blend."""

import numpy as np
from pygame import Rect, Surface

from mazeviz.engine.arrays import Floats
from mazeviz.view.camera import Camera
from mazeviz.view.colour import Pixels, with_alpha
from mazeviz.view.pixels import paste, tinted

MIN_SPILL = 0.02  # of a pixel: too little to blend


def stretch(surface: Surface, camera: Camera, crop: Rect, colours: Pixels) -> None:
    """Draw each square of `crop` as a block of its colour."""
    area, (left, top) = surface.get_clip(), camera.origin
    xs = (left + np.arange(crop.left, crop.right + 1.0) * camera.scale).clip(area.left, area.right)
    ys = (top + np.arange(crop.top, crop.bottom + 1.0) * camera.scale).clip(area.top, area.bottom)
    if round(xs[-1]) > round(xs[0]) and round(ys[-1]) > round(ys[0]):
        paste(surface, along(along(colours, xs, axis=1), ys, axis=0), (round(xs[0]), round(ys[0])))


def along(colours: Pixels, edges: Floats, axis: int) -> Pixels:
    """Stretch one way, so that strip n runs from pixel edges[n] to edges[n + 1]."""
    first, last = round(edges[0]), round(edges[-1])
    strips = (edges[1:-1].searchsorted(np.arange(first, last) + 0.5)).astype(np.intp)
    spill = edges[1:-1] % 1  # of each strip, into the pixel that it ends in
    split = np.flatnonzero(
        (spill > MIN_SPILL) & (spill < 1 - MIN_SPILL) & (edges[1:-1] >= first) & (edges[1:-1] < last)
    )
    if split.size:
        earlier = with_alpha(colours.take(split, axis), spill[split][:, None] if axis == 0 else spill[split])
        blends = tinted(colours.take(split + 1, axis), earlier)
        strips[edges[1:-1][split].astype(int) - first] = colours.shape[axis] + np.arange(split.size)
        colours = np.concatenate([colours, blends], axis)
    return colours.take(strips, axis, mode="wrap")
