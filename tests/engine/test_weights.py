from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from mazeviz import BadInput, Endless, Settings, build, count_routes, solve
from mazeviz.engine.chance import SPAN
from mazeviz.engine.tiles import AVERAGE
from mazeviz.engine.weights import (
    EVEN,
    PRESETS,
    WEIGHT_NAMES,
    format_weights,
    parse_weights,
    tile_chances,
    wall_chances,
    weighted_choice,
)
from tests import plain


def test_weights_match_the_reference():
    for row in plain.reference("weights"):
        tiles = row.pop("tiles")
        assert build(Settings(**row)).cells.tolist() == [[1 << int(tile) for tile in line] for line in tiles]


def test_equal_weights_keep_the_maze():
    assert (build(Settings(weights=[7] * 8)).walls == build(Settings()).walls).all()


def test_a_preset_is_the_same_setting_as_its_numbers():
    assert len({Settings(weights="across"), Settings(weights=np.array([1, 1, 1, 1, 9, 0, 0, 9]))}) == 1
    assert Endless(weights="across") == Endless(weights=[1, 1, 1, 1, 9, 0, 0, 9])


@pytest.mark.parametrize("text", [*WEIGHT_NAMES, "0,1,2,3,4,5,6,9"])
def test_formatted_weights_read_back(text):
    assert format_weights(parse_weights(text)) == text


@pytest.mark.parametrize("text", [" ROOMS ", "1 0 0 0 4 4 0 0", "(1, 0, 0, 0, 4, 4, 0, 0)", "1,0,0,0,4,4,0,0,"])
def test_weights_are_read_as_people_type_them(text):
    assert parse_weights(text) == PRESETS["rooms"]


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ("lumpy", "one of even, long"),
        ("", "one of even, long"),
        ("1,2,3", "eight numbers"),
        ("1,1,1,1,1,1,1,10", "0 to 9, not 10"),
        ((1, 1, 1, 1, 1, 1, 1, -1), "0 to 9, not -1"),
        ((0.5,) * 8, "whole numbers"),
        ((0,) * 8, "not all be 0"),
        (None, "eight numbers"),
    ],
)
def test_bad_weights_name_the_cause(weights, cause):
    with pytest.raises(BadInput, match=cause):
        Settings(weights=weights)


@pytest.mark.parametrize("weights", [PRESETS["rooms"], (3, 0, 1, 9, 0, 2, 2, 7), "mixed"])
def test_the_chances_that_are_shown_are_those_of_the_draw(weights):
    draws, shown = np.arange(0, SPAN, SPAN // 2000), tile_chances(weights)
    for row, tiles in product(range(len(shown)), (0b00001110, 0b01010010, 0b11101100, 0b11111111)):
        chosen = weighted_choice(np.full(draws.size, tiles, np.uint8), draws, weights, np.full(draws.size, row))
        assert [(chosen == 1 << tile).mean() for tile in range(8)] == pytest.approx(shown[row, tiles], abs=0.002)


def test_with_even_weights_a_wall_is_as_likely_as_its_share_of_the_set():
    assert np.allclose(wall_chances(EVEN)[0], AVERAGE)


def test_the_floor_is_one_region_for_every_preset_and_pattern_of_zeros():
    for seed, weights in enumerate([*WEIGHT_NAMES, *list(product((0, 3), repeat=8))[1:]]):
        maze = build(Settings(24, seed % 5 * 4 + 1, seed, seed % 3 + 1, weights=weights))
        assert plain.regions(maze.walls) == 1, weights


@pytest.mark.parametrize("seed", range(24))
def test_the_floor_of_winding_rooms_is_a_tree(seed):
    settings = Settings(30, 20, seed, seed % 4 + 1, "winding", weights="rooms")
    maze = build(replace(settings, mask=plain.random_mask(seed, 30, 20)) if seed % 3 == 0 else settings)
    floor = ~maze.walls
    passages = (floor[1:] & floor[:-1]).sum() + (floor[:, 1:] & floor[:, :-1]).sum()
    assert (plain.regions(maze.walls), passages, count_routes(solve(maze))) == (1, floor.sum() - 1, 1)
