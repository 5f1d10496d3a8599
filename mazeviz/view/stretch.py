"""From colours by square to crisp pixels. Only a pixel that lies on the edge between two squares is a blend."""

from collections.abc import Sequence

import numpy as np
from pygame import Rect, Surface

from mazeviz.engine.arrays import Floats
from mazeviz.view.camera import Camera
from mazeviz.view.colour import Pixels, with_alpha
from mazeviz.view.pixels import paste, tinted

HAIR = 0.02  # of a pixel: too little to blend


def stretch(surface: Surface, camera: Camera, crop: Rect, colours: Pixels, widths: Sequence[int] = ()) -> None:
    """Draw the squares of `crop`. Each is cut into strips, across and down, by bands of `widths` through its middle."""
    area, (left, top) = surface.get_clip(), camera.origin
    xs = (left + strip_edges(crop.left, crop.right, camera.scale, widths)).clip(area.left, area.right)
    ys = (top + strip_edges(crop.top, crop.bottom, camera.scale, widths)).clip(area.top, area.bottom)
    if round(xs[-1]) > round(xs[0]) and round(ys[-1]) > round(ys[0]):
        paste(surface, along(along(colours, xs, axis=1), ys, axis=0), (round(xs[0]), round(ys[0])))


def band_starts(squares: Floats, scale: float, width: int) -> Floats:
    """Where a band through each square's middle begins, in whole pixels from the maze's edge."""
    return np.floor((squares + 0.5) * scale - width / 2 + 0.25)


def strip_edges(first: int, last: int, scale: float, widths: Sequence[int]) -> Floats:
    """In pixels from the maze's edge. The widths are from the widest band to the narrowest."""
    squares = np.arange(first, last, dtype=float)
    starts = [band_starts(squares, scale, width) for width in widths]
    ends = [start + width for start, width in zip(starts, widths, strict=True)]
    edges = np.stack([squares * scale, *starts, *ends[::-1]], axis=1)
    return np.maximum.accumulate(np.append(edges, last * scale))


def along(colours: Pixels, edges: Floats, axis: int) -> Pixels:
    """Stretch one way, so that strip n runs from pixel edges[n] to edges[n + 1]."""
    first, last = round(edges[0]), round(edges[-1])
    strips = (edges[1:-1].searchsorted(np.arange(first, last) + 0.5)).astype(np.intp)
    spill = edges[1:-1] % 1  # of each strip, into the pixel that it ends in
    split = np.flatnonzero((spill > HAIR) & (spill < 1 - HAIR) & (edges[1:-1] >= first) & (edges[1:-1] < last))
    if split.size:
        earlier = with_alpha(colours.take(split, axis), spill[split][:, None] if axis == 0 else spill[split])
        blends = tinted(colours.take(split + 1, axis), earlier)
        strips[edges[1:-1][split].astype(int) - first] = colours.shape[axis] + np.arange(split.size)
        colours = np.concatenate([colours, blends], axis)
    return colours.take(strips, axis, mode="wrap")
