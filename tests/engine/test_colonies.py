import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from mazeviz import Pick, Settings, generate
from mazeviz.engine.chance import spark_limits
from mazeviz.engine.generate import generate_with_colonies
from mazeviz.engine.wfc import GrowthStep
from tests.engine.plain_colonies import Colonies
from tests.plain import rules


def plain_steps(settings):
    """For each step, the colony of each cell that it changed. It never ends."""
    cells = [(x, y) for y, x in product(range(settings.height), range(settings.width))]
    colonies, step = Colonies(cells), 0
    colonies.decide({(0, 0): rules.one_of(rules.TILES, settings.seed, (0, 0))})
    for limit in spark_limits(settings):
        for sweep in range(settings.depth + 1):
            for x, y, tile, after in settings.picks:
                held = colonies.field.get((x, y), rules.TILES)
                if after == step and tile in held and len(held) > 1:
                    yield colonies.decide(colonies.field | {(x, y): [tile]})
            if sweep < settings.depth:
                yield colonies.adjust()
            else:
                yield colonies.decide(rules.collapse(colonies.field, cells, settings.seed, limit))
            step += 1


@pytest.mark.parametrize("seed", range(32))
def test_colonies_match_the_plain_rules(seed):
    chance = random.Random(seed)
    width, height = chance.choice([(24, 3), (2, 30), (13, 9)])
    picks = [Pick(*map(chance.randrange, (width, height, 8, 12))) for _ in range(seed % 3 * 4)]
    settings = Settings(width, height, seed, chance.choice([1, 1, 2, 2, 3, 4, 6]), picks=picks)
    steps = [step for step in generate_with_colonies(settings) if isinstance(step, GrowthStep)]
    for step, expected in zip(steps, plain_steps(settings), strict=False):
        assert dict(zip(zip(step.x, step.y, strict=True), step.colonies, strict=True)) == expected
    assert len(steps) > settings.depth


def test_history_is_generate_with_colonies_and_pauses():
    settings = Settings(30, 20, 3, style="winding")
    steps = list(generate_with_colonies(settings))
    assert None in steps
    for ours, theirs in zip(filter(None, steps), generate(settings), strict=True):
        np.testing.assert_equal(
            vars(replace(ours, colonies=None) if isinstance(ours, GrowthStep) else ours), vars(theirs)
        )
