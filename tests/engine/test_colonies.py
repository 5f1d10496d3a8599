import random
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from mazeviz import Pick, Settings
from mazeviz.engine.generate import finish
from mazeviz.engine.steps import run
from mazeviz.engine.tile_rule import grow, spark_limits
from mazeviz.engine.tiles import members
from tests.plain import Colonies, random_mask, rules


def plain_steps(settings):
    """For each step, the founder and the set of each cell that it changed. It never ends."""
    cells = [(x, y) for y, x in np.argwhere(settings.inside).tolist()]
    plain, first, step = Colonies(cells, settings.seed, settings.weights), settings.first_cell, 0

    def with_sets(changed):
        return {cell: (founder, plain.field[cell]) for cell, founder in changed.items()}

    plain.pick(first, *plain.draw_tile(first, first))
    for limit in spark_limits(settings):
        for sweep in range(settings.depth + 1):
            for x, y, tile, after in settings.picks:
                held = plain.field.get((x, y), rules.TILES)
                if after == step and tile in held and len(held) > 1:
                    yield with_sets(plain.pick((x, y), tile))
            yield with_sets(plain.adjust() if sweep < settings.depth else plain.collapse(limit))
            step += 1


def engine_steps(settings):
    founders = {0: settings.first_cell}
    for step in grow(settings, colonies=True):
        cells = zip(step.x.tolist(), step.y.tolist(), strict=True)
        yield {
            cell: (founders.setdefault(colony, cell), members(tiles))
            for cell, colony, tiles in zip(cells, step.colonies, step.sets, strict=True)
        }


@pytest.mark.parametrize("seed", range(48))
def test_colonies_and_mixed_weights_match_the_plain_rules(seed):
    chance = random.Random(seed)
    width, height = chance.choice([(24, 3), (2, 30), (13, 9)])
    depth, weights = chance.choice([1, 1, 2, 2, 3, 4, 6]), chance.choice(["even", "mixed"])
    mask = chance.choice([None, random_mask(seed, width, height)])
    settings = Settings(width, height, seed, depth, weights=weights, mask=mask)
    cells = chance.choices(np.argwhere(settings.inside).tolist(), k=seed % 3 * 4)
    settings = replace(settings, picks=[Pick(x, y, chance.randrange(8), chance.randrange(12)) for y, x in cells])
    steps = list(engine_steps(settings))
    assert len(steps) > depth
    assert steps == list(islice(plain_steps(settings), len(steps)))


def test_following_colonies_changes_no_step():
    settings = Settings(30, 20, 3, style="winding")
    assert None in list(finish("doors", run(grow(settings)).walls, settings))
    for ours, theirs in zip(grow(settings, colonies=True), grow(settings), strict=True):
        np.testing.assert_equal(vars(replace(ours, colonies=None)), vars(theirs))
