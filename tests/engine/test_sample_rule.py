"""Growth from a sample, against the reference and the plain rule."""

import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from scipy import ndimage

from mazeviz import BadInput, Settings, build, generate
from mazeviz.engine.sample import SAMPLE_NAMES, rows_of, sample_of_rows
from mazeviz.engine.sample_rule import grow
from mazeviz.engine.shape import squares_of
from mazeviz.engine.steps import run, watch
from tests import plain


def steps_and_maze(settings):
    steps = []
    return steps, run(watch(generate(settings), steps.append))


def choices(settings):
    return [(step.square, step.pattern) for step in generate(settings) if step.kind == "collapse"]


@pytest.mark.parametrize("row", plain.reference("samples"))
def test_it_matches_the_reference(row):
    fields = {name: row[name] for name in ("width", "height", "seed", "pattern_size", "upright")}
    settings = Settings(**fields, style="classic", sample=sample_of_rows(row["sample"]))
    steps, maze = steps_and_maze(settings)
    kinds = Counter(step.kind for step in steps)
    assert (settings.patterns.count, kinds["collapse"]) == (row["patterns"], row["choices"])
    assert kinds["backtrack"] == row["taken_back"]
    assert list(rows_of(maze.walls[1:-1, 1:-1].tolist())) == row["squares"]


def random_settings(seed):
    chance = random.Random(seed)
    sample = np.random.default_rng(seed).random((chance.randint(1, 5), chance.randint(2, 5))) < 0.5
    sample[0, :2] = True, False
    mask = np.random.default_rng(seed).random((4, 5)) < 0.7 if seed % 3 == 0 else None
    fields = {"pattern_size": chance.choice([2, 3, 3]), "upright": chance.random() < 0.3}
    return Settings(5, 4, seed, style="classic", mask=mask, sample=sample, **fields)


def agrees_with_the_plain_rule(settings):
    steps, maze = steps_and_maze(settings)
    weights = plain.rules.patterns_of(settings.sample, settings.pattern_size, settings.upright)
    squares = [(x, y) for y, x in np.argwhere(squares_of(settings.inside)).tolist()]
    field, made, taken_back = plain.rules.grow_from_sample(weights, squares, settings.seed)
    kinds, middle = Counter(step.kind for step in steps), (settings.pattern_size - 1) // 2
    assert settings.patterns.weights == list(weights.values())
    assert (kinds["collapse"], kinds["backtrack"]) == (made, taken_back)
    floor = {square for square in squares if not any(list(weights)[n][middle][middle] for n in field[square])}
    assert plain.floor_of(maze) == (floor or {squares[0]})
    return field


@pytest.mark.parametrize("seed", range(30))
def test_random_samples_grow_as_by_the_plain_rule(seed):
    agrees_with_the_plain_rule(random_settings(seed))


def test_giving_way_is_as_in_the_plain_rule():
    """Once at the eleventh choice taken back, and once when a removal contradicts with no earlier choice."""
    settings = Settings(16, 11, 97, style="classic", sample="tangle")
    before = [last.kind for last, step in pairwise(generate(settings)) if step.cause == "giving way" != last.cause]
    assert before == ["backtrack", "adjust"]
    assert set() in agrees_with_the_plain_rule(settings).values()


@pytest.mark.parametrize("name", SAMPLE_NAMES)
@pytest.mark.parametrize("style", ["connected", "winding"])
def test_doors_connect_the_floor(name, style):
    walls = build(Settings(14, 9, 3, style=style, sample=name)).walls
    assert ndimage.label(~walls)[1] == 1
    assert walls[[0, -1]].all() and walls[:, [0, -1]].all()


def test_if_no_floor_grows_the_first_square_is_opened():
    nearly_all_wall = np.arange(64 * 64).reshape(64, 64) > 0
    assert plain.floor_of(build(Settings(2, 1, 1, sample=nearly_all_wall))) == {(1, 1)}


def test_a_long_ripple_has_pauses_that_the_library_leaves_out():
    settings = Settings(40, 40, 1, style="classic", sample=[[1, 0]], upright=True)
    assert None in list(grow(settings))
    assert None not in list(generate(settings))


def test_a_pick_is_the_next_choice():
    settings = Settings(8, 6, 3, sample="maze")
    before, after = choices(settings), choices(replace(settings, picks=[(16, 12, 40, 2)]))
    assert after[:3] == [*before[:2], ((16, 12), 40)]


@pytest.mark.parametrize("dtype", [np.uint8, np.int64])
def test_picks_may_be_an_array(dtype):
    settings, pick = Settings(8, 6, 3, sample="maze"), (16, 12, 70, 0)
    assert choices(replace(settings, picks=np.array([pick], dtype))) == choices(replace(settings, picks=[pick]))


def test_picks_are_made_at_their_steps_in_whatever_order_they_are_given():
    made = choices(Settings(8, 6, 3, sample="maze", picks=[(16, 12, 40, 3), (1, 1, 5, 0)]))
    assert (made[0], made[3]) == (((1, 1), 5), ((16, 12), 40))


def test_a_pick_is_passed_over_if_its_square_is_decided():
    settings = Settings(8, 6, 3, sample="maze")
    (square, pattern), *_ = before = choices(settings)
    assert choices(replace(settings, picks=[(*square, pattern ^ 1, 5)])) == before


def test_a_picked_square_draws_a_pattern_if_its_own_has_gone():
    settings = Settings(8, 6, 3, sample="maze")
    square, pattern = choices(settings)[5]
    picked = {choices(replace(settings, picks=[(*square, wanted, 5)]))[5] for wanted in range(0, 81, 4)}
    assert (square, pattern) in picked and {each for each, _ in picked} == {square} and len(picked) < 5


def test_a_sample_is_the_same_by_name_or_by_rows():
    by_name = Settings(sample="Ring")
    assert by_name == Settings(sample=np.array(by_name.sample, int)) == replace(by_name)
    assert len({by_name, replace(by_name), Settings(sample="maze"), Settings()}) == 3


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"sample": "mazes"}, "one of maze, spirals"),
        ({"sample": [[1, 1]]}, "all wall"),
        ({"sample": [[0], [0]]}, "all floor"),
        ({"sample": [[1, 0], [1]]}, "of one length"),
        ({"sample": []}, "rows of true and false"),
        ({"sample": np.eye(65)}, "at most 64 squares a side"),
        ({"sample": "maze", "width": 129}, "at most 128 cells a side"),
        ({"sample": "maze", "depth": 3}, "depth cannot be used with a sample"),
        ({"sample": "maze", "rounds": 3}, "rounds cannot"),
        ({"sample": "maze", "weights": "long"}, "weights cannot"),
        ({"sample": "maze", "pattern_size": 4}, "from 2 to 3"),
        ({"upright": True}, "upright cannot be used without a sample"),
        ({"sample": "maze", "picks": (1, 1, 0, 0)}, "picks must be a list of"),
        ({"picks": None}, "picks must be a list of"),
        ({"sample": "maze", "picks": [(0, 1, 0, 0)]}, "from 1 to 56"),
        ({"sample": "maze", "picks": [(1, 1, 81, 0)]}, "from 0 to 80"),
        ({"sample": "maze", "width": 2, "height": 1, "mask": [[1, 0]], "picks": [(3, 1, 0, 0)]}, "outside the shape"),
    ],
)
def test_what_cannot_grow_is_refused(fields, message):
    with pytest.raises(BadInput, match=message):
        Settings(**fields)
