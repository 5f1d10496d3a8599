"""The connected parts of a mask. SciPy is slow to import, so it is left until it is needed."""

import numpy as np

from mazeviz.engine.arrays import Ints, Mask
from mazeviz.files.pictures.boxes import Box


def regions(mask: Mask, *, corners: bool = False) -> tuple[Ints, Ints]:
    """Each place's region, from 1, and the sizes of the regions. With `corners`, places that share one are joined."""
    from scipy import ndimage

    labels = np.empty(mask.shape, np.int32)
    ndimage.label(mask, np.ones((3, 3), bool) if corners else None, labels)
    return labels, np.bincount(labels[mask])[1:]


def boxes(labels: Ints) -> list[Box]:
    from scipy import ndimage

    return [(rows, columns) for rows, columns in ndimage.find_objects(labels)]
