"""Arithmetic on colours packed as 0xRRGGBB, one at a time or by the array."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeviz.engine.arrays import Floats

Pixels = NDArray[np.uint32]
RED_BLUE, GREEN = 0xFF00FF, 0x00FF00


def mix(one: ArrayLike, other: ArrayLike, share: ArrayLike) -> Pixels:
    """`one` at share 0, `other` at 1. Red and blue lie far enough apart to share a multiplication."""
    one, other = np.asarray(one, np.uint32), np.asarray(other, np.uint32)
    more = (np.asarray(share) * 256).astype(np.uint32)
    less = 256 - more
    red_blue = (one & RED_BLUE) * less + (other & RED_BLUE) * more >> 8 & RED_BLUE
    mixed: Pixels = red_blue | (one & GREEN) * less + (other & GREEN) * more >> 8 & GREEN
    return mixed


def halfway(one: Pixels, other: Pixels) -> Pixels:
    """A quick `mix` in equal parts: the bits that both have, and half of the others."""
    mixed: Pixels = (one & other) + (((one ^ other) & 0xFEFEFE) >> 1)
    return mixed


def with_alpha(colours: ArrayLike, opacity: ArrayLike) -> Pixels:
    """A tint: colours as 0xAARRGGBB."""
    alpha = np.rint(np.multiply(opacity, 255)).astype(np.uint32) << np.uint32(24)
    tint: Pixels = np.asarray(colours, np.uint32) & np.uint32(0xFFFFFF) | alpha
    return tint


@lru_cache(256)
def blend(one: int, other: int, share: float) -> int:
    return int(mix(one, other, share))


def rgb(colour: int) -> tuple[int, int, int]:
    return colour >> 16, colour >> 8 & 255, colour & 255


def ease(share: ArrayLike) -> Floats:
    """0 up to 0 and 1 from 1 on, with a soft start and end between."""
    clipped = np.minimum(np.maximum(share, 0.0), 1.0)
    eased: Floats = clipped * clipped * (3 - 2 * clipped)
    return eased


def ramp(value: float, low: float, high: float) -> float:
    """0 up to `low` and 1 from `high` on, eased.

    >>> ramp(15, 10, 20)
    0.5
    """
    share = min(max((value - low) / (high - low), 0), 1)
    return share * share * (3 - 2 * share)
