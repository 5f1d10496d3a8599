"""Pictures that raise a question or show no maze, and the options that settle a question."""

from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

from mazeviz import BadInput
from tests.files.image_styles import (
    CLOSED,
    WALLS,
    carved,
    drawn,
    maze_in,
    middle,
    reading_of,
    tiles,
    under_a_title_bar,
    walls_in,
)
from tests.plain import DATA

ROUND = DATA / "pictures" / "round.png"


def text():
    page = Image.new("L", (300, 200), "white")
    ImageDraw.Draw(page).multiline_text((4, 4), "THE FIELD HELD LITTLE\n" * 7, "black", ImageFont.load_default(22))
    return page


def qr_code():
    dark = np.random.default_rng(1).random((25, 25)) < 0.5
    eye = np.pad(np.pad(np.pad(np.ones((3, 3), bool), 1), 1, constant_values=True), (0, 1))
    dark[:8, :8], dark[:8, -8:], dark[-8:, :8] = eye, eye[:, ::-1], eye[::-1]
    return Image.fromarray(np.pad(~dark, 1, constant_values=True).repeat(6, 0).repeat(6, 1))


def covered():
    ImageDraw.Draw(picture := drawn()).ellipse([90, 70, 135, 115], "orange")
    return picture


def with_clip_art():
    ImageDraw.Draw(picture := drawn()).ellipse([5, 70, 40, 105], "orange")
    return picture


def lettered():
    picture = drawn(CLOSED)
    for square, letter in ((15, 3), "F"), ((3, 11), "S"):
        ImageDraw.Draw(picture).text(middle(square), letter, "black", ImageFont.load_default(12), "mm")
    return picture


NO_MAZES = {
    "round": lambda: Image.open(ROUND),
    "crisp and round": lambda: Image.open(ROUND).convert("L").point(lambda grey: 255 * (grey > 128)),
    "turned": lambda: drawn().rotate(8, Image.Resampling.BICUBIC, expand=True, fillcolor="white"),
    "shaded": lambda: Image.radial_gradient("L"),
    "dithered": lambda: Image.radial_gradient("L").convert("1"),
    "noise": lambda: Image.fromarray(np.random.default_rng(0).random((60, 60)) < 0.5),
    "blank": lambda: Image.new("L", (40, 40)),
    "graph paper": lambda: drawn(np.indices((13, 13)).prod(axis=0) % 2 == 0),
    "text": text,
}
DOUBTFUL = {
    "two mazes": lambda: drawn(np.hstack([WALLS, np.zeros((len(WALLS), 3), bool), WALLS])),
    "a red wall": lambda: drawn(wall=15, colours=[((4, 4), "red")]),
    "QR code": qr_code,
    "covered": covered,
    "clip art on the outer wall": with_clip_art,
    "cut off": lambda: drawn(carved(Random(8), 12, 10)).crop((0, 0, 215, 243)),
    "a gap under a title bar": lambda: under_a_title_bar(drawn(WALLS, 2, 18).crop((0, 30, 242, 202))),
}


@pytest.mark.parametrize("name", NO_MAZES)
def test_what_is_no_maze_is_refused_with_what_is_accepted(name):
    with pytest.raises(BadInput, match="one upright maze on a square grid"):
        reading_of(NO_MAZES[name]())


@pytest.mark.parametrize("name", DOUBTFUL)
def test_doubtful_walls_raise_a_question_that_ends_do_not_settle(name):
    maze = reading_of(DOUBTFUL[name]()).maze
    reading = reading_of(DOUBTFUL[name](), start=maze.default_start, goals=(maze.default_goal,))
    assert "in the window" in reading.question.advice


def test_a_question_points_at_the_covered_squares():
    squares = reading_of(covered()).question.squares
    assert squares and all(6 <= x <= 12 and 4 <= y <= 10 for x, y in squares)


def test_letters_raise_a_question_that_start_and_goal_settle():
    question = reading_of(lettered()).question
    assert (question.advice, question.squares) == ("give --start and --goal", ((15, 3), (3, 11)))
    maze = maze_in(lettered(), start=(3, 11), goals=((15, 3),))
    assert (maze.start, maze.goals) == ((3, 11), ((15, 3),))


def tilted_on_black(walls):
    return ImageOps.crop(drawn(walls, 2, 14), 30).rotate(1.6, Image.Resampling.BICUBIC, expand=True)


def test_gaps_that_the_fill_of_a_tilted_picture_hides_raise_a_question():
    walls = carved(Random(4), 12, 15)
    walls[0, 19] = walls[-1, 13] = False
    assert "may hide gaps" in reading_of(tilted_on_black(walls)).question.doubt


@pytest.mark.parametrize("seed", range(6))
def test_a_tilt_too_slight_to_measure_hides_no_gap_without_a_question(seed):
    walls = carved(Random(seed), 6, 11)
    walls[0, 1] = walls[-1, 3] = False
    reading = reading_of(ImageOps.crop(drawn(walls, 1, 9), 30).rotate(1, Image.Resampling.BICUBIC, expand=True))
    assert reading.question or (reading.maze.start, reading.maze.goals) == ((1, 0), ((3, 22),))


def test_start_and_goal_settle_hidden_gaps():
    walls = carved(Random(4), 12, 15)
    assert np.array_equal(walls_in(tilted_on_black(walls), start=(19, 1), goals=((13, 29),)), walls)


def test_an_end_on_a_wall_is_an_error():
    with pytest.raises(BadInput, match="the start 0,0 is on a wall"):
        reading_of(drawn(), start=(0, 0))


def test_invert_settles_which_colour_is_wall():
    picture = tiles(CLOSED[1:-1, 1:-1], "#31688e", "#440154", marks=[((0, 0), "lime"), ((16, 12), "red")])
    assert "--invert" in reading_of(picture).question.advice
    assert np.array_equal(walls_in(picture, invert=True), CLOSED[1:-1, 1:-1])


@pytest.mark.parametrize("wall", [2, 5, 15])
@pytest.mark.parametrize("margin", [0, 30])
def test_given_rows_and_columns_read_a_picture_that_is_too_stretched(wall, margin):
    picture = ImageOps.crop(drawn(wall=wall), 30 - margin)
    assert np.array_equal(walls_in(picture.resize((picture.width * 3, picture.height)), grid=(19, 15)), WALLS)


@pytest.mark.parametrize("name", NO_MAZES)
@pytest.mark.parametrize("grid", [(1, 1), (2, 9), (21, 21), (700, 3)])
def test_any_picture_has_a_reading_on_a_given_grid(name, grid):
    assert reading_of(NO_MAZES[name](), grid=grid).maze.size == grid


@pytest.mark.parametrize("colours", [("red", "blue"), ("blue", "lime"), ("orange", "red")])
def test_an_end_in_a_colour_with_no_role_raises_a_question(colours):
    picture = drawn(CLOSED, 15, colours=zip([(3, 3), (13, 9)], colours, strict=True))
    assert set(reading_of(picture).question.squares) == {(3, 3), (13, 9)}
    assert maze_in(picture, start=(3, 3), goals=((13, 9),)).start == (3, 3)


def test_red_does_not_swap_the_gaps_for_a_colour_with_no_role():
    assert reading_of(drawn(wall=15, colours=[((3, 0), "red"), ((15, 14), "blue")])).question
    assert maze_in(drawn(wall=15, colours=[((3, 0), "blue"), ((15, 14), "red")])).start == (3, 0)


@pytest.mark.parametrize("square", [(0, 7), (4, 0), (20, 16)])
def test_an_end_in_a_corridor_round_the_maze_raises_a_question_that_its_size_settles(square):
    walls = np.pad(WALLS, 1)
    picture = tiles(walls, marks=[(square, "lime"), ((16, 15), "red")])
    assert "outside the maze" in reading_of(picture).question.doubt
    maze = maze_in(picture, grid=walls.T.shape)
    assert np.array_equal(maze.walls, walls) and (maze.start, maze.goals) == (square, ((16, 15),))


def with_arrows(above, below):
    picture = drawn()
    ImageDraw.Draw(picture).regular_polygon((middle((3, 0))[0], 19, 7), 3, 180, above)
    ImageDraw.Draw(picture).regular_polygon((middle((15, 14))[0], 170, 7), 3, 180, below)
    return picture


def test_coloured_arrows_outside_the_gaps_raise_a_question_only_if_they_swap_the_ends():
    assert maze_in(with_arrows("lime", "red")).start == maze_in(with_arrows("blue", "blue")).start == (3, 0)
    assert "outside the maze" in reading_of(with_arrows("red", "lime")).question.doubt
