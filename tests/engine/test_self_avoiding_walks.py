import numpy as np
import pytest

from mazeviz import Maze, Settings, build
from mazeviz.engine.self_avoiding_walks import unshared_layers
from mazeviz.engine.solvers import Task
from mazeviz.engine.steps import run
from tests import plain


def listed(floor, start, limit):
    """The same figures, from every walk written out."""
    walks, layers = [(start,)], []
    while walks and (not layers or layers[-1] <= limit):
        layers.append(len(walks))
        onward = [(walk, (walk[-1][0] + dx, walk[-1][1] + dy)) for walk in walks for dx, dy in plain.SIDES]
        walks = [(*walk, near) for walk, near in onward if near in floor and near not in walk]
    return layers


@pytest.mark.parametrize("rule", ["shortest", "safe"])
def test_layers_match_a_list_of_every_walk(rule):
    for seed in range(150):
        chance = np.random.default_rng(seed)
        walls = chance.random((7, 10)) < chance.uniform(0.15, 0.45)
        if seed % 2:  # thin corridors with a few loops
            walls = chance.random((9, 13)) < 0.25
            walls[::2, ::2], walls[1::2, 1::2] = False, True
        start, *hazards = chance.permutation(np.argwhere(~walls))[:3, ::-1].tolist()
        task = Task.of(Maze(walls, hazards=hazards), start, rule=rule)
        expected = listed(plain.floor_of(task.maze) - set(task.blocked), task.start, 150)
        assert run(unshared_layers(task, 150)) == expected
        assert run(unshared_layers(task, 150, last=seed % 12)) == expected[: seed % 12 + 1]


def test_a_grown_maze_matches_too():
    task = Task.of(build(Settings(12, 9, 7)))
    assert run(unshared_layers(task, 3000)) == listed(plain.floor_of(task.maze), task.start, 3000)


def test_an_open_field_gives_the_known_numbers_of_self_avoiding_walks():
    layers = run(unshared_layers(Task.of(Maze(np.zeros((31, 33))), (15, 15))))
    assert layers == [1, 4, 12, 36, 100, 284, 780, 2172, 5916, 16268, 44100, 120292]


def test_thousands_of_branches_go_down_a_long_corridor_together():
    walls = np.ones((5, 50_000), bool)
    walls[:, :5] = walls[4] = False
    layers = run(unshared_layers(Task.of(Maze(walls))))
    assert layers[100] == layers[49_000] == 8512  # the walks between opposite corners of a 5×5 room


def test_a_blocked_start_has_no_branches():
    assert run(unshared_layers(Task.of(plain.drawn(["  "], hazards=[(0, 0)]), rule="safe"))) == []
