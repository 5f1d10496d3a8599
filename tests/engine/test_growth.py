import hashlib
import random
import subprocess
import sys
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from scipy import ndimage

from mazeviz import BadInput, Pick, Settings, adjust, build, generate
from mazeviz.engine.chance import SPAN, draw
from mazeviz.engine.tile_rule import first_tile, grow, spark_limits
from mazeviz.engine.tiles import COUNT, members
from tests import plain


def pictures(settings):
    cells = np.zeros((settings.height, settings.width), np.uint8)
    cells[settings.first_cell[::-1]] = first_tile(settings).item()
    for step in grow(settings):
        cells[step.y, step.x] = step.sets
        yield cells.copy()


def test_adjust_matches_the_original_program():
    for row in plain.reference("adjust"):
        assert adjust(np.array(row["before"], np.uint8), sweeps=row["sweeps"]).tolist() == row["after"]


def test_adjust_narrows_a_set_that_has_lost_its_support():
    chance = np.random.default_rng(1)
    cells = chance.integers(1, 255, (4, 6)) * (chance.random((4, 6)) < 0.4)
    field = {(x, y): members(cells[y, x]) for y, x in np.argwhere(cells).tolist()}
    field = plain.sweep(plain.sweep(field))
    expected = [[sum(1 << tile for tile in field.get((x, y), [])) for x in range(6)] for y in range(4)]
    assert adjust(cells, 2).tolist() == expected


@pytest.mark.parametrize("seed", range(48))
def test_every_step_matches_the_plain_rules(seed):
    chance = random.Random(seed)
    style = chance.choice(["classic", "connected"])
    settings = Settings(chance.randint(1, 11), chance.randint(1, 7), seed, seed % 8 + 1, style, rounds=9)
    for ours, theirs in zip(pictures(settings), plain.grow(settings), strict=True):
        assert (ours == theirs).all()


@pytest.mark.parametrize("seed", range(48))
def test_every_step_with_weights_and_a_mask_matches_the_plain_rules(seed):
    chance = random.Random(seed)
    width, height = chance.randint(1, 16), chance.randint(1, 10)
    weights = [chance.choice([0, 0, 1, 4, 9]) for _ in range(7)]
    weights.insert(seed % 8, 2)
    mask = plain.random_mask(seed, width, height)
    settings = Settings(width, height, seed, chance.choice([1, 2, 2, 3, 3, 4, 6]), weights=weights, mask=mask)
    np.testing.assert_equal(list(pictures(settings)), list(plain.grow(settings)))


@pytest.mark.parametrize("row", plain.reference("statistics"), ids=lambda row: f"{row['rounds']}-{row['depth']}")
def test_classic_has_the_statistics_of_the_original(row):
    samples = []
    for seed in range(25 if row["rounds"] > 100 else 120):
        maze = build(Settings(row["size"], row["size"], seed, row["depth"], "classic", row["rounds"]))
        tiles = maze.cells[maze.cells > 0]
        regions = ndimage.label(~maze.walls)[1]
        samples.append([(maze.cells == 0).mean(), maze.walls[1:-1, 1:-1].mean(), regions, (tiles >= 16).mean()])
    names = "undecided_share", "wall_share", "floor_regions", "two_wall_tile_share"
    for name, mean in zip(names, np.mean(samples, axis=0), strict=True):
        error = row[name]["sd"] * (1 / len(samples) + 1 / row["runs"]) ** 0.5
        assert abs(mean - row[name]["mean"]) < 3.5 * error, name


def test_classic_yields_every_sweep_and_collapse_and_nothing_else():
    kinds = [step.kind for step in generate(Settings(5, 3, depth=3, style="classic", rounds=40))]
    assert kinds == ["adjust", "adjust", "adjust", "collapse"] * 40


def test_sparks_start_at_the_rate_of_the_original_and_rise_only_outside_classic():
    classic, connected = (list(islice(spark_limits(Settings(9, 5, style=s)), 30)) for s in ("classic", "connected"))
    assert np.allclose(np.array(classic) / SPAN, 1 - (45 / 46) ** np.arange(1, 31))
    assert connected[:3] == classic[:3]
    assert connected[-1] == SPAN


def test_draws_are_uniform_and_unrelated_to_their_neighbours():
    draws = draw(3, "tile", np.arange(-200, 200), np.arange(-200, 200)[:, None]) / SPAN
    assert np.ptp(np.histogram(draws, 8)[0]) < 700
    for other in (np.roll(draws, 1, 0), np.roll(draws, 1, 1), draws.T):
        assert abs(np.corrcoef(draws.ravel(), other.ravel())[0, 1]) < 0.01


PINNED = {
    Settings(28, 16, 7): "fcb56ca8f048",
    Settings(40, 24, 7, 1): "3ab133a358e4",
    Settings(13, 31, 2**64 - 1, 5): "0bfa5a48e77d",
    Settings(12, 12, 1, 1, "classic"): "d4a8acae793a",
    Settings(60, 35, 3, 2, "winding"): "3c3bb9721ead",
    Settings(300, 1, 4): "6a6b3cedf048",
    Settings(400, 300, 5, 3, "winding"): "dc0375ca1a30",
}


@pytest.mark.parametrize("settings", PINNED)
def test_a_seed_keeps_its_maze(settings):
    assert hashlib.sha256(build(settings).walls.tobytes()).hexdigest()[:12] == PINNED[settings]


@pytest.mark.parametrize("seed", range(12))
def test_a_pick_decides_its_cell_and_leaves_the_past_and_most_else_alone(seed):
    settings = Settings(30, 20, seed, seed % 3 + 1)
    before = list(pictures(settings))
    after = 7 + seed
    y, x = random.Random(seed).choice(np.argwhere(COUNT[before[after - 1]] != 1).tolist())
    tile = members(before[after - 1][y, x] or 255)[-1]
    picked = list(pictures(replace(settings, picks=(Pick(x, y, tile, after),))))
    assert np.array_equal(picked[:after], before[:after])
    assert picked[after][y, x] == picked[-1][y, x] == 1 << tile
    assert (COUNT[picked[-1]] == 1).all()
    assert (picked[-1] == before[-1]).mean() > 0.6


def test_an_impossible_pick_is_passed_over():
    settings = Settings(6, 4)
    assert (build(replace(settings, picks=(Pick(0, 0, 3, 2),))).walls == build(settings).walls).all()


@pytest.mark.parametrize(
    "bad",
    [
        {"width": 0},
        {"height": 2001},
        {"depth": 9},
        {"seed": -1},
        {"style": "x"},
        {"width": 2.5},
        {"picks": [(0, 0, 0, 0)] * 10_001},
    ],
)
def test_bad_settings_name_the_value(bad):
    with pytest.raises(BadInput, match=next(iter(bad))):
        Settings(**bad)


def test_the_library_imports_neither_pygame_nor_scipy():
    code = "import sys, mazeviz; sys.exit(bool({'pygame', 'scipy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
