"""The connected parts of a mask. SciPy is slow to import, so it is left until it is needed."""

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, Position

Slices = tuple[slice, slice]  # rows and columns


def regions(mask: Mask, *, corners: bool = False) -> tuple[Ints, Ints]:
    """Each place's region, from 1, and the sizes of the regions. With `corners`, places that share one are joined."""
    from scipy import ndimage

    labels = np.empty(mask.shape, np.int32)
    ndimage.label(mask, np.ones((3, 3), bool) if corners else None, labels)
    return labels, np.bincount(labels[mask], minlength=2)[1:]


def boxes(labels: Ints) -> list[Slices]:
    from scipy import ndimage

    return [(rows, columns) for rows, columns in ndimage.find_objects(labels)]


def places(labels: Ints) -> list[list[Position]]:
    """Of each region, in reading order."""
    from scipy import ndimage

    found = ndimage.value_indices(labels, ignore_value=0).values()
    return [positions(xs, ys) for ys, xs in found]


def positions(xs: Ints, ys: Ints) -> list[Position]:
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


def positions_in(mask: Mask, limit: int | None = None) -> list[Position]:
    """In reading order."""
    ys, xs = np.divmod(np.flatnonzero(mask)[:limit], mask.shape[1])
    return positions(xs, ys)


def neighbours(mask: Mask) -> Ints:
    """How many of the four places beside each are in the mask."""
    padded = np.pad(mask, 1).view(np.uint8)
    return padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]
