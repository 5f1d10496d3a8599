"""Pictures as people have them."""

import csv
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from mazeviz import solve
from mazeviz.files.image.reader import read_picture
from tests.files.image_styles import (
    ROUTE,
    WALLS,
    carved,
    drawn,
    maze_in,
    random_picture,
    reading_of,
)
from tests.plain import DATA, OTHERS

SAMPLES = DATA / "pictures"
ANSWERS = list(csv.DictReader((SAMPLES / "answers.tsv").read_text().splitlines(), delimiter="\t"))
READABLE = [answer for answer in ANSWERS if answer["length"] != "refuse"]


def summary(maze):
    return (
        "{}x{}".format(*maze.size),
        *(f"{x},{y}" for x, y in (maze.start, *maze.goals)),
        str(len(solve(maze).route) - 1),
    )


@pytest.mark.parametrize("answer", READABLE, ids=lambda answer: answer["file"])
def test_each_sample_has_its_answer_and_lies_under_its_maze(answer):
    reading = read_picture((SAMPLES / answer["file"]).read_bytes())
    assert reading.question is None
    assert summary(reading.maze) == (answer["squares"], answer["start"], answer["goal"], answer["length"])

    walls = reading.maze.walls
    grey = np.asarray(
        Image.fromarray(reading.picture).convert("L").resize(np.multiply(reading.maze.size, 3).tolist(), 4)
    )
    middles = abs(grey[1::3, 1::3] - np.median(grey[1::3, 1::3][~walls]))
    assert (middles[walls] > 30).mean() > 0.9


def test_clip_art_in_the_exit_leaves_it_open():
    assert solve(maze_in((DATA / "inputs/doubtful/chequered-flag.png").read_bytes())).length == 38


def test_random_styles_read_back_and_none_is_misread():
    asked = []
    for seed in range(40):
        data, known, style = random_picture(seed, 10)
        reading = read_picture(data)
        if reading.question:
            asked.append(style)
            continue
        maze = reading.maze
        assert np.array_equal(maze.walls, known.walls), (seed, style)
        assert (maze.start, maze.goals) == (known.start, known.goals), (seed, style)
    assert len(asked) <= 1


@pytest.mark.skipif(not OTHERS.is_dir(), reason="other people's mazes are not part of the project")
@pytest.mark.parametrize(
    ("name", "answer"),
    [("tiny", "10x10 3,0 7,9 15"), ("normal", "41x41 3,0 31,40 308"), ("braid200", "201x201 97,0 185,200 596")],
)
def test_other_peoples_pictures_of_one_pixel_a_square(name, answer):
    assert " ".join(summary(maze_in((OTHERS / f"{name}.png").read_bytes()))) == answer


@pytest.mark.parametrize("wall", [3, 15])
@pytest.mark.parametrize("colour", ["grey", "#505050", "blue"])
def test_a_route_that_fills_its_squares_is_floor(colour, wall):
    picture = drawn(wall=wall, colours=[(square, colour) for square in ROUTE])
    assert np.array_equal(maze_in(picture).walls, WALLS)


def test_green_and_red_are_the_ends_even_in_doorways():
    start, goal = ROUTE[-3], ROUTE[2]
    maze = maze_in(drawn(wall=15, colours=[(start, "lime"), (goal, "red")]))
    assert np.array_equal(maze.walls, WALLS) and (maze.start, maze.goals) == (start, (goal,))


def test_a_route_in_the_colour_of_the_walls_is_floor():
    picture = drawn()
    ImageDraw.Draw(picture).line([(31 + 9 * x, 31 + 9 * y) for x, y in ROUTE], "black", 2)
    assert np.array_equal(maze_in(picture).walls, WALLS)


def test_the_outside_of_a_shaped_maze_is_wall_and_its_doors_are_the_ends():
    walls = np.zeros((19, 19), bool)
    walls[:9], walls[8:, :9] = carved(Random(1), 9, 4), carved(Random(2), 4, 5)
    walls[8, 8:], walls[8, 1], walls[8, 15], walls[13, 8] = True, False, False, False
    maze = maze_in(drawn(walls))
    assert maze.walls[9:, 9:].all() and (maze.start, maze.goals) == ((15, 8), ((8, 13),))
    assert np.array_equal(maze.walls[:9], walls[:9])


def test_light_walls_are_told_and_invert_swaps_wall_and_floor():
    assert "--invert" in reading_of(ImageOps.invert(drawn())).notes[0]
    assert not reading_of(drawn()).notes
    assert np.array_equal(maze_in(Image.fromarray(~WALLS), invert=True).walls, ~WALLS)


def test_the_picture_that_is_kept_is_small():
    assert max(reading_of(drawn(WALLS, 20, 240)).picture.shape) <= 2048
