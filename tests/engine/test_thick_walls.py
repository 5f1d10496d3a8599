"""Doors and joins on walls of any pattern, as a sample can grow them."""

from itertools import product

import numpy as np
import pytest
from scipy import ndimage

from mazeviz import Settings, build
from mazeviz.engine.doors import open_doors, sealed_regions, tunnelled_squares
from mazeviz.engine.joins import add_joins, has_open_ground
from mazeviz.engine.shape import bridged, squares_of
from mazeviz.engine.steps import run
from mazeviz.engine.weights import PRESETS
from tests.plain import regions

PATTERNS = {
    "noise": lambda rng, y, x: rng.random(y.shape) < rng.uniform(0.3, 0.8),
    "specks of floor": lambda rng, y, x: rng.random(y.shape) < 0.97,
    "specks of wall": lambda rng, y, x: rng.random(y.shape) < 0.02,
    "caves": lambda rng, y, x: ndimage.uniform_filter(rng.random(y.shape), 4) < rng.uniform(0.42, 0.58),
    "checks": lambda rng, y, x: (y // (side := rng.integers(1, 4)) + x // side) % 2 == 0,
    "cut checks": lambda rng, y, x: ((y + x) % 2 == 0) | (abs(x - x.mean()) < 2),
    "stripes": lambda rng, y, x: (y + x * rng.integers(2)) % rng.integers(2, 8) > 0,
    "repeats": lambda rng, y, x: (rng.random((5, 4)) < rng.random())[y % 5, x % 4],
    "all wall": lambda rng, y, x: y >= 0,
    "all floor": lambda rng, y, x: y < 0,
}


def grown(pattern, seed):
    """Walls with some floor, and the squares that may change. Every other seed has a shape."""
    rng = np.random.default_rng(seed)
    cells = rng.random(rng.integers(1, 15, 2)) < (0.6 if seed % 2 else 1)
    cells[0, 0] = True
    inside = squares_of(bridged(cells))
    walls = PATTERNS[pattern](rng, *np.indices(inside.shape)) | ~inside
    walls[1, 1] &= not walls.all()
    return walls, inside


def pieces(walls):
    return ndimage.label(walls, np.ones((3, 3)))[1]


def spanning_tree_length(walls, inside):
    """By Prim's algorithm: spread from the regions of the tree through wall, a square at a time, to the next region."""
    labels, count = ndimage.label(~walls)
    tree, total = labels == 1, 0
    for _ in range(count - 1):
        reached = tree
        while not (found := labels[(wider := ndimage.binary_dilation(reached) & inside) & ~walls & ~tree]).size:
            reached, total = wider, total + 1
        tree = tree | (labels == found[0])
    return total


def replayed(finish, walls, inside, seed):
    """The walls after a finish, whose steps must tell truly what changes and how many parts are still loose."""
    shown, after, done = walls.copy(), walls.copy(), 0
    for step in filter(None, finish(after, inside, seed)):
        if step.kind in ("regions", "islands"):
            needs = step.needs
        else:
            shown[step.y, step.x] = step.kind == "joins"
            done += step.x.size
        assert (regions if finish is open_doors else pieces)(shown) - 1 == (needs > done).sum()
    assert (shown == after).all() and (after != walls).sum() == done
    return after


@pytest.mark.parametrize("pattern", PATTERNS)
def test_doors_leave_one_region_and_joins_one_wall(pattern):
    for seed in range(20):
        walls, inside = grown(pattern, seed)
        connected = replayed(open_doors, walls, inside, seed)
        assert regions(connected) == 1 and (connected <= walls).all() and connected[~inside].all()
        winding = replayed(add_joins, connected, inside, seed)
        assert regions(winding) == pieces(winding) == 1 and (connected <= winding).all()


@pytest.mark.parametrize("pattern", ["noise", "specks of floor", "caves", "cut checks", "stripes", "repeats"])
def test_tunnels_take_no_more_squares_than_a_minimum_spanning_tree_and_doors_few_more(pattern):
    opened = in_trees = 0
    for seed in range(12):
        walls, inside = grown(pattern, seed)
        in_tree = spanning_tree_length(walls, inside)
        tunnelled, _ = run(tunnelled_squares(walls, inside, run(sealed_regions(walls))[0], seed))
        assert tunnelled.size <= in_tree
        opened += (replayed(open_doors, walls, inside, seed) != walls).sum()
        in_trees += in_tree
    assert opened <= 1.1 * in_trees


def test_a_tunnel_is_straight_where_it_can_be_and_the_seed_places_it():
    inside = squares_of(np.ones((6, 10), bool))
    walls = ~inside
    walls[4:9] = True
    tunnels = [np.argwhere(replayed(open_doors, walls, inside, seed) != walls) for seed in (0, 0, 1, 2, 3)]
    assert all(len(tunnel) == 5 and len(set(tunnel[:, 1])) == 1 for tunnel in tunnels)
    columns = [tunnel[0, 1] for tunnel in tunnels]
    assert columns[0] == columns[1] and len(set(columns)) > 2


def test_a_lone_post_is_joined_to_the_nearest_wall_by_a_line():
    inside = squares_of(np.ones((128, 128), bool))
    walls = ~inside
    walls[100, 130] = True
    added = replayed(add_joins, walls, inside, 1) & ~walls
    assert added.sum() == 99 and added[1:100, 130].all()


def test_tiles_leave_no_open_ground_so_their_joins_stay_stubs():
    for weights, depth in product(PRESETS, (1, 2)):
        assert not has_open_ground(build(Settings(80, 80, 1, depth, weights=weights)).walls)
