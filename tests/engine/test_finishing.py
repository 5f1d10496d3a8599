from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy import ndimage
from scipy.sparse import coo_array, csgraph

from mazeviz import Settings, build, generate
from mazeviz.engine import doors, steps
from mazeviz.engine.components import spanning_forest
from mazeviz.engine.joins import add_joins
from mazeviz.engine.settings import STYLES, Style
from mazeviz.engine.steps import run
from mazeviz.engine.tiles import COUNT, flatten
from tests.plain import regions

SIZES = [*product((1, 2, 3), repeat=2), (60, 1), (1, 60), (45, 2), (3, 45), (9, 5), (31, 20)]


def pieces(walls):
    return ndimage.label(walls, np.ones((3, 3)))[1]


@pytest.mark.parametrize("size", SIZES)
def test_doors_leave_one_region_and_joins_one_wall(size):
    for seed in range(16):
        settings = Settings(*size, seed, depth=seed % 4 + 1)
        connected, winding = build(settings), build(replace(settings, style="winding"))
        grown = flatten(connected.cells)
        assert (COUNT[connected.cells] == 1).all()
        assert regions(connected.walls) == regions(winding.walls) == pieces(winding.walls) == 1
        assert (connected.walls <= grown).all()
        assert (connected.walls <= winding.walls).all()
        assert (grown != connected.walls).sum() <= 2 * (regions(grown) - 1)
        assert connected.walls[[0, -1]].all() and connected.walls[:, [0, -1]].all()


def test_the_finish_changes_little():
    settings = Settings(150, 100, 1)
    connected, winding = build(settings), build(replace(settings, style="winding"))
    assert (flatten(connected.cells) != connected.walls).mean() < 0.007
    assert (winding.walls != connected.walls).sum() < 1.1 * pieces(connected.walls)


@pytest.mark.parametrize("seed", range(6))
def test_each_step_says_truly_how_many_parts_are_still_loose(seed):
    settings = Settings(40, 3 + 5 * seed, seed, style="winding")
    maze = build(settings)
    walls = flatten(maze.cells)
    for step in generate(settings):
        if step.kind in ("regions", "islands"):
            needs, done = step.needs, 0
        elif step.kind in ("doors", "joins"):
            walls[step.y, step.x] = step.kind == "joins"
            done += step.x.size
            assert (regions if step.kind == "doors" else pieces)(walls) - 1 == (needs > done).sum()
    assert (walls == maze.walls).all()


@pytest.mark.parametrize("share", [0.01, 0.1, 0.3, 0.38])
def test_joins_cope_with_wide_rooms_and_cramped_ones(share):
    for seed in range(20):
        walls = np.pad(np.random.default_rng(seed).random((25, 33)) < share, 1, constant_values=True)
        labels, _ = ndimage.label(~walls)
        walls = labels != np.bincount(labels[labels > 0]).argmax()
        list(add_joins(walls, np.pad(np.ones((25, 33), bool), 1), seed))
        assert regions(walls) == pieces(walls) == 1


@pytest.mark.parametrize("counted", [False, True])
@pytest.mark.parametrize("size", SIZES)
def test_a_style_of_joins_alone_is_one_row_and_keeps_every_sealed_region(size, counted, monkeypatch):
    monkeypatch.setitem(STYLES, "joined", Style(("joins",), counted))
    for seed in range(8):
        maze = build(Settings(*size, seed, seed % 4 + 1, "joined", rounds=25))
        assert pieces(maze.walls) == 1
        assert regions(maze.walls) == regions(flatten(maze.cells))


def test_doors_get_through_the_cells_that_counted_growth_leaves_undecided(monkeypatch):
    monkeypatch.setitem(STYLES, "cut short", Style(("doors",), counted=True))
    for seed in range(8):
        assert regions(build(Settings(30, 20, seed, 1, "cut short", rounds=8)).walls) == 1


def test_the_size_of_a_band_changes_no_maze(monkeypatch):
    settings = Settings(50, 30, 2, style="winding")
    whole = build(settings).walls
    monkeypatch.setattr(steps, "BAND", 77)
    assert (build(settings).walls == whole).all()


@pytest.mark.parametrize("seed", range(8))
def test_a_spanning_forest_numbers_its_trees_as_scipy_does(seed):
    ones, others = np.random.default_rng(seed).integers(300, size=(2, 50 * seed))
    chosen, trees = run(spanning_forest(ones, others, 300))
    count, expected = csgraph.connected_components(coo_array((np.ones(ones.size), (ones, others)), (300, 300)))
    assert (trees == expected).all() and len(chosen) == 300 - count


@pytest.mark.parametrize("weights", ["even", "0,0,0,0,9,0,0,9", "0,0,0,0,0,9,9,0"])
def test_dropping_the_worse_doors_early_changes_no_maze(weights, monkeypatch):
    mask = np.random.default_rng(1).random((40, 60)) > 0.02
    cases = [Settings(60, 40, seed, weights=weights, mask=mask if seed % 2 else None) for seed in range(6)]
    monkeypatch.setattr(doors, "LARGE", 10**9)
    expected = [build(settings).walls.tolist() for settings in cases]
    monkeypatch.setattr(doors, "LARGE", 0)
    monkeypatch.setattr(steps, "BAND", 500)
    assert [build(settings).walls.tolist() for settings in cases] == expected
