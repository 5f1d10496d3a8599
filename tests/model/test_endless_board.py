import numpy as np
import pytest

from mazeviz import solve
from mazeviz.engine.box import Box
from mazeviz.engine.steps import run
from mazeviz.model.beacon_course import beacon_after
from mazeviz.model.chapter import REACH, Plane
from mazeviz.model.chunk_cache import ChunkCache
from mazeviz.model.endless_board import cut_out

FAR_CORNERS = [(REACH, -REACH), (-REACH, -REACH), (REACH, REACH), (-REACH, REACH)]


def first_leg(plane):
    start = plane.world.nearest_floor(plane.at)
    return start, beacon_after(plane, start, 0)


def length_in_cutout(plane):
    ends = first_leg(plane)
    maze, corner = run(cut_out(plane, *ends))
    return solve(maze, *np.subtract(ends, corner).tolist()).length


def test_a_route_may_pass_beyond_the_farthest_position():
    assert length_in_cutout(Plane(7, at=(REACH, -REACH))) == 30


@pytest.mark.parametrize("at", FAR_CORNERS)
def test_the_first_beacon_is_reached_from_every_far_corner(at):
    for plane in (Plane(seed, at=at) for seed in range(4)):
        assert length_in_cutout(plane) == len(plane.world.route(*first_leg(plane))) - 1


def test_the_chunk_cache_has_the_weights_of_each_cell():
    plane = Plane(7, weights="mixed")
    chunk_cache, view = ChunkCache(plane.world), Box(120, 120, 16, 16)
    run(chunk_cache.fetch(view)[0].compute())
    chunk_cache.fetch(view)
    assert (chunk_cache.weight_rows[:128, :128] == plane.world.history(0, 0, 128, 128).weight_rows).all()
