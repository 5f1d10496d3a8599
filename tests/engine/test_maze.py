import numpy as np
import pytest

from mazeviz import BadInput, Maze

OPEN = np.zeros((2, 3))


def test_costs_become_bytes():
    costs = Maze(OPEN, costs=[[1, 2, 3], [4, 5.0, 255]]).costs
    assert (costs.dtype, costs.tolist()) == (np.uint8, [[1, 2, 3], [4, 5, 255]])


@pytest.mark.parametrize("cost", [0, -1, 256, 1.5, float("nan"), float("inf")])
def test_a_cost_out_of_range_is_refused_with_its_square(cost):
    with pytest.raises(BadInput, match="from 1 to 255, but the square 2,1"):
        Maze(OPEN, costs=[[1, 1, 1], [1, 1, cost]])


@pytest.mark.parametrize("field", ["costs", "outside"])
@pytest.mark.parametrize("rows", [np.ones((3, 2)), [1, 1, 1], [[1, 1, 1], [1]], [["a"] * 3] * 2, 3])
def test_a_grid_of_the_wrong_shape_is_refused_by_name(field, rows):
    with pytest.raises(BadInput, match=field):
        Maze(OPEN, **{field: rows})


def test_only_walls_are_outside():
    assert Maze([[1, 0, 1]], outside=[[1, 1, 0]]).outside.tolist() == [[True, False, False]]
