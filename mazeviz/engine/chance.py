"""Random choices as hashes of the seed, the purpose and the place. There is no stream of draws."""

from collections.abc import Iterator
from hashlib import blake2b
from itertools import count

import numpy as np
from numpy.typing import NDArray

from mazeviz.engine.arrays import Ints
from mazeviz.engine.settings import STYLES, Settings

SPAN = 2**32  # every draw is below this


def draw(seed: int, purpose: str, x: Ints, y: Ints) -> NDArray[np.int64]:
    """A uniform whole number below SPAN for each position, by the SplitMix64 mixer."""
    key = int.from_bytes(blake2b(f"{seed} {purpose}".encode(), digest_size=8).digest())
    bits = ((y.astype(np.int64, copy=False) << 32) + x).view(np.uint64)
    bits *= 0x9E3779B97F4A7C15
    bits += key
    bits ^= bits >> 30
    bits *= 0xBF58476D1CE4E5B9
    bits ^= bits >> 27
    bits *= 0x94D049BB133111EB
    bits >>= 32
    return bits.view(np.int64)


def spark_limits(settings: Settings) -> Iterator[int]:
    """For each round in turn: an untouched cell sparks if its draw is below this.

    The sums are in whole numbers, because floating point may round differently on another machine.
    """
    cells, shallow = settings.cell_count, settings.depth == 1
    # Walls cover the field in a time that goes with the cube root of its area. At depth 1 they
    # die out instead, so there the rate rises early, and lingers where sparks fill the field gently.
    root = next(root for root in count(1) if root**3 >= cells)
    steady_rounds = 10 if shallow else 1 + 5 * root // (2 * settings.depth)
    odds, against = SPAN, SPAN * cells  # of a spark in this round
    no_spark = SPAN * SPAN  # the chance of none so far, in units of 1 / SPAN²
    for round_ in count(1):
        if round_ > steady_rounds and not STYLES[settings.style].counted:
            lingers = shallow and against // 10_000 < odds < against // 50
            odds = odds * 17 // 16 if lingers else odds * 3
        no_spark = no_spark * against // (against + odds)
        yield SPAN - no_spark // SPAN
