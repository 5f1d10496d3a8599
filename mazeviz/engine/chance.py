"""Random choices as hashes of the seed, the purpose and the place. There is no stream of draws."""

from collections.abc import Iterator
from hashlib import blake2b
from itertools import count

import numpy as np
from numpy.typing import NDArray

from mazeviz.engine.arrays import Ints, Sets
from mazeviz.engine.settings import STYLES, Settings
from mazeviz.engine.tiles import COUNT, NTH

DRAW_LIMIT = 2**32  # every draw is below this


def draw(seed: int, purpose: str, x: Ints, y: Ints) -> NDArray[np.int64]:
    """A uniform whole number below SPAN for each place, by the SplitMix64 mixer."""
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


def ranking(draws: Ints) -> Ints:
    """A stable argsort for values below 2**36. Sorting value and index as one number is much faster."""
    return np.sort(draws << 27 | np.arange(draws.size)) & 2**27 - 1


def choose(seed: int, sets: Sets, x: Ints, y: Ints) -> Sets:
    """One tile from each cell's set, uniformly.

    The round is not part of the key: a cell collapses only once, and one that a
    hand-picked tile reaches a round sooner should still take the same tile.
    """
    nth = draw(seed, "tile", x, y) * COUNT.take(sets) >> 32
    tiles: Sets = NTH.take(sets.astype(np.intp) * 8 + nth)
    return tiles


def spark_limits(settings: Settings) -> Iterator[int]:
    """For each round in turn: an untouched cell sparks if its draw is below this.

    All in whole numbers, because floating point may round differently on another machine.
    """
    cells, shallow = settings.width * settings.height, settings.depth == 1
    # Walls cover the field in a time that goes with the cube root of its area. At depth 1 they
    # die out instead, so there the rate rises early, and lingers where sparks fill the field gently.
    root = next(root for root in count(1) if root**3 >= cells)
    calm = 10 if shallow else 1 + 5 * root // (2 * settings.depth)
    odds, against = DRAW_LIMIT, DRAW_LIMIT * cells  # of a spark in this round
    quiet = DRAW_LIMIT * DRAW_LIMIT  # the chance of no spark so far
    for round_ in count(1):
        if round_ > calm and not STYLES[settings.style].counted:
            lingers = shallow and against // 10_000 < odds < against // 50
            odds = odds * 17 // 16 if lingers else odds * 3
        quiet = quiet * against // (against + odds)
        yield DRAW_LIMIT - quiet // DRAW_LIMIT
