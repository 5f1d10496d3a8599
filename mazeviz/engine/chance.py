"""Random choices as hashes of the seed, the purpose and the place. There is no stream of draws."""

from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from mazeviz.engine.arrays import Ints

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
