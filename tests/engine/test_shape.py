from dataclasses import replace

import numpy as np
import pytest
from scipy import ndimage
from scipy.sparse import csgraph
from scipy.spatial.distance import cdist

from mazeviz import BadInput, Pick, Settings, build
from mazeviz.engine import shape
from mazeviz.engine.settings import STYLES
from mazeviz.engine.tiles import COUNT
from mazeviz.engine.weights import WEIGHT_NAMES
from tests.plain import random_mask, regions


def mask_of(*rows):
    return np.array([[cell == "#" for cell in row] for row in rows])


def shaped(mask, **settings):
    return Settings(*mask.shape[::-1], mask=mask, **settings)


def random_settings(seed, **settings):
    width, height = [(30, 20), (1, 25), (40, 2), (9, 9)][seed % 4]
    weights = WEIGHT_NAMES[seed // 4 % 8]
    return shaped(random_mask(seed, width, height), seed=seed, depth=seed % 3 + 1, weights=weights, **settings)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("depth", [1, 2, 3])
def test_a_full_mask_gives_the_same_maze_as_none(style, depth):
    settings = Settings(20, 12, 5, depth, style, rounds=30)
    assert (build(replace(settings, mask=np.ones((12, 20)))).walls == build(settings).walls).all()


@pytest.mark.parametrize("style", ["connected", "winding"])
def test_the_floor_of_any_shape_is_one_region(style):
    assert {regions(build(random_settings(seed, style=style)).walls) for seed in range(64)} == {1}


@pytest.mark.parametrize("style", STYLES)
def test_no_floor_lies_outside_the_shape(style):
    for seed in range(32):
        settings = random_settings(seed, style=style, rounds=20)
        assert build(settings).walls[1:-1, 1:-1][np.kron(~settings.inside, np.ones((2, 2), bool))].all()


def test_exactly_the_cells_of_the_shape_are_decided():
    for settings in map(random_settings, range(16)):
        assert (COUNT[build(settings).cells] == settings.inside).all()


def test_the_outside_leaves_an_outline_one_square_thick():
    for settings in map(random_settings, range(16)):
        squares = np.pad(np.kron(settings.inside, np.ones((2, 2), bool)), 1)
        assert (build(settings).outside == ~ndimage.binary_dilation(squares, np.ones((3, 3)))).all()


def test_bridges_add_to_the_mask_and_leave_one_piece():
    for settings in map(random_settings, range(64)):
        assert (settings.inside >= settings.mask).all() and ndimage.label(settings.inside)[1] == 1


@pytest.mark.parametrize("seed", range(12))
def test_bridges_are_a_minimum_spanning_tree(seed):
    pieces, count = ndimage.label(np.random.default_rng(seed).random((20, 30)) < [0.02, 0.1, 0.3][seed % 3])
    cells = [np.argwhere(pieces == piece) for piece in range(1, count + 1)]
    gaps = [[cdist(one, other, "cityblock").min() for one in cells] for other in cells]
    starts, ends = shape._bridge_ends(pieces, count)
    assert abs(starts - ends).sum() == csgraph.minimum_spanning_tree(gaps).sum()


def test_a_bridge_is_two_cells_wide_and_lies_on_the_baseline():
    inside = shaped(mask_of("##...##", "##...##", "##...##", ".......")).inside
    assert (inside == mask_of("##...##", "#######", "#######", ".......")).all()


def test_settings_with_equal_masks_are_one_key():
    mask = mask_of("##.", ".##")
    keys = {shaped(mask), shaped(mask.astype(int)), replace(shaped(mask), seed=0), shaped(mask[::-1]), Settings(3, 2)}
    assert len(keys) == 3


def test_changing_a_mask_afterwards_changes_no_settings():
    mask = mask_of("##.", ".##")
    settings = shaped(mask)
    mask[:] = False
    assert settings.mask.sum() == 4


def test_a_pick_may_be_on_a_bridge():
    assert build(shaped(mask_of("#.#"), picks=[Pick(1, 0, 5, 0)])).cells[0, 1] == 1 << 5


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"mask": np.zeros((2, 3), bool)}, "mask is empty"),
        ({"mask": np.ones((3, 2), bool)}, "mask is 2x3 cells, but the size is 3x2"),
        ({"mask": [[1, 1, 1], [1]]}, "one length"),
        ({"mask": "abc"}, "true and false"),
        ({"mask": mask_of("##.", "###"), "picks": [(2, 0, 0, 0)]}, "2,0 is outside the shape"),
    ],
)
def test_a_bad_mask_names_the_cause(settings, cause):
    with pytest.raises(BadInput, match=cause):
        Settings(3, 2, **settings)
