"""Growth from a sample, beside the tile rule and beside a plain version of the textbook's."""

from collections.abc import Iterator
from functools import partial
from itertools import count

import numpy as np

from benchmarks.engine import Row, best, faster, growing, slower
from benchmarks.peers import textbook_collapse
from mazeviz import Settings, build
from mazeviz.engine.sample import SAMPLE_NAMES, built_in_sample

SEEDS = range(1, 9)
BESIDE = "`build`, 1000×1000"


def slowest_seed(**settings: object) -> float:
    return max(best(partial(build, Settings(seed=seed, **settings))) for seed in SEEDS)


def rows() -> Iterator[Row]:
    tiles = growing(1000)
    for name in SAMPLE_NAMES:
        yield slower(f"`{name}`, 28×16, the slowest of 8 seeds", slowest_seed(sample=name), BESIDE, tiles, "at most 1×")
    yield slower("`maze`, 128×128", growing(128, sample="maze"), BESIDE, tiles, "at most 25×")
    noise = np.random.default_rng(1).random((64, 64)) < 0.5
    yield slower("64×64 squares of noise, 128×128", growing(128, sample=noise), BESIDE, tiles, "")
    yield slower("7×7 squares of it, 128×128", growing(128, sample=noise[:7, :7]), BESIDE, tiles, "")
    for name in "maze", "dungeon":
        peer = partial(textbook_collapse, np.array(built_in_sample(name)), 56, 32)
        seed = next(seed for seed in count() if peer(seed) is not None)
        ours = best(partial(build, Settings(seed=seed, sample=name)))
        yield faster(f"`{name}`, 28×16", ours, "the textbook's, in NumPy", best(partial(peer, seed), 1), "2×")
