from math import inf

import numpy as np
import pytest

from mazeviz import Settings, build
from mazeviz.engine.steps import run
from mazeviz.engine.tiles import members
from mazeviz.engine.weights import PRESETS
from mazeviz.model.moment import Moment, Phase
from mazeviz.model.tracks.generation import Generation
from tests.plain import random_mask

GROWN = Moment(Phase.GOAL, inf)


def recorded(settings):
    generation = Generation(settings)
    run(generation.compute())
    return generation


def shaped(seed):
    return Settings(20, 14, seed, seed % 3 + 1, "winding", mask=random_mask(seed, 20, 14))


def test_the_outside_is_known_before_growth():
    assert (Generation(shaped(1)).growth.outside == build(shaped(1)).outside).all()


@pytest.mark.parametrize("seed", range(6))
def test_growth_ends_with_every_cell_of_the_shape_counted(seed):
    growth = recorded(shaped(seed)).growth
    assert growth.summaries[-1].counts.decided == growth.history.cell_count == shaped(seed).inside.sum()


@pytest.mark.parametrize("seed", range(24))
def test_landmarks_point_at_cells_of_the_shape(seed):
    landmarks = list(recorded(shaped(seed)).growth.landmarks())
    close_ups = [np.subtract(mark.close_up.square, 2) // 2 for mark in landmarks if mark.close_up]
    cells = [*close_ups, *(cell for mark in landmarks for cell in mark.cells)]
    assert cells and all(shaped(seed).inside[y, x] for x, y in cells)


def test_the_background_in_a_hole_is_not_shown_as_an_island():
    generation = recorded(Settings(12, 12, style="winding", mask=np.pad(np.zeros((6, 6)), 3, constant_values=1)))
    assert not generation.finishes[1].parts_and_changes[generation.maze.outside].any()


def test_a_cell_shows_the_chances_of_its_weights():
    growth, weights = recorded(Settings(weights="long")).growth, np.array(PRESETS["long"])
    cell = growth.cell((9, 9), GROWN)
    allowed = weights * np.isin(range(8), members(cell.first))
    assert cell.chances == pytest.approx(allowed / allowed.sum())


def test_in_a_mixed_maze_no_cell_takes_a_tile_that_it_shows_as_impossible():
    growth = recorded(Settings(60, 40, 3, weights="mixed")).growth
    cells = [growth.cell(position, GROWN) for position in np.ndindex(60, 40)]
    assert len(np.unique(growth.history.weight_rows)) > 3
    assert all(cell.chances[members(cell.tiles)[0]] for cell in cells)
