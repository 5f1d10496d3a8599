"""Mazes of so few rooms that their edges show no period."""

from collections import Counter
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from mazeviz import BadInput, Maze, solve
from tests.files.image_styles import (
    CLOSED,
    carved,
    drawn,
    maze_in,
    middle,
    random_picture,
    reading_of,
    tiles,
    walls_in,
)
from tests.plain import DATA


def with_gaps(seed, rooms):
    chance = Random(seed)
    walls = carved(chance, rooms, rooms)
    start, goal = (2 * chance.randrange(rooms) + 1, 0), (2 * chance.randrange(rooms) + 1, 2 * rooms)
    walls[start[::-1]] = walls[goal[::-1]] = False
    return walls, start, goal


@pytest.mark.parametrize("rooms", [2, 3, 4])
@pytest.mark.parametrize(("wall", "room"), [(1, 9), (2, 14), (3, 37), (15, 15)])
def test_a_few_rooms_open_at_once(rooms, wall, room):
    for seed in range(6):
        walls, start, goal = with_gaps(seed, rooms)
        picture = ImageOps.crop(drawn(walls, wall, room), 6 * seed)
        maze = maze_in(ImageOps.invert(picture) if seed == 1 and wall < room else picture)
        assert np.array_equal(maze.walls, walls) and (maze.start, maze.goals) == (start, (goal,)), seed


@pytest.mark.parametrize("rooms", [2, 3, 4])
def test_a_few_rooms_in_random_styles_are_never_misread_and_mostly_open(rooms):
    outcomes = Counter()
    for seed in range(30):
        data, known, style = random_picture(seed, rooms)
        if "blocks" in style:
            continue
        try:
            reading = reading_of(data)
        except BadInput:
            outcomes["refused"] += 1
            continue
        outcomes["asked" if reading.question else "opened"] += 1
        maze = reading.maze
        is_right = np.array_equal(maze.walls, known.walls) and (maze.start, maze.goals) == (known.start, known.goals)
        assert reading.question or is_right, (seed, style)
    assert outcomes["opened"] >= 2 / 3 * outcomes.total()


def test_a_few_rooms_in_a_picture_of_many_pixels_open_at_once():
    walls, _, _ = with_gaps(1, 2)
    assert np.array_equal(walls_in(drawn(walls, 30, 1020)), walls)


@pytest.mark.parametrize("seed", range(10))
def test_uneven_runs_of_one_and_two_pixels_are_no_enlargement(seed):
    chance = np.random.default_rng(seed)
    walls = carved(Random(seed), 14, 14)
    heights, widths = np.ones((2, len(walls)), int)
    heights[chance.choice(range(1, 14), 7, replace=False)] = widths[chance.choice(range(14, 28), 7, replace=False)] = 2
    walls = walls.repeat(heights, 0).repeat(widths, 1)
    assert np.array_equal(walls_in(Image.fromarray(~walls)), walls)


def test_a_route_of_two_rooms_is_not_taken_for_a_lone_start():
    walls = np.pad(np.zeros((3, 3), bool), 1, constant_values=True)
    walls[1:3, 2] = True
    ImageDraw.Draw(picture := drawn(walls)).line([middle((1, 1)), middle((1, 3))], "orange", 3)
    assert "--start" in reading_of(picture).question.advice


def test_a_route_that_stops_in_a_doorway_raises_a_question():
    picture, route = drawn(CLOSED), solve(Maze(CLOSED)).route
    ImageDraw.Draw(picture).line([middle(square) for square in route[:10]], "orange", 2)
    assert route[9] in reading_of(picture).question.squares


def test_an_end_that_fills_a_gap_beside_a_route_is_not_taken_for_wall():
    reading = reading_of((DATA / "pictures" / "end-in-gap.png").read_bytes())
    assert reading.question.squares == ((10, 7),) if reading.question else reading.maze.goals == ((10, 7),)


def test_a_route_that_only_passes_the_corners_does_not_make_them_the_ends():
    walls = np.ones((7, 7), bool)
    route = [(3, 1), (1, 1), (1, 3), (5, 3), (5, 5), (1, 5)]
    walls[1, 1:6] = walls[1:4, 1] = walls[3, 1:6] = walls[3:6, 5] = walls[5, 1:6] = False
    ImageDraw.Draw(picture := drawn(walls)).line([middle(square) for square in route], "orange", 2)
    ImageDraw.Draw(picture).circle(middle((5, 1)), 2, "orange")  # a stray blot hides which tips are the route's
    assert "--start" in reading_of(picture).question.advice


@pytest.mark.parametrize("seed", range(30))
def test_a_tiny_closed_maze_of_blocks_is_not_read_as_its_negative(seed):
    chance = Random(seed)
    walls = carved(chance, chance.randint(3, 4), chance.randint(3, 4))
    picture = tiles(walls, side=12)
    assert np.array_equal(walls_in(picture), walls)
    for doubtful in ImageOps.invert(picture), ImageOps.expand(picture, 30, "black"):
        reading = reading_of(doubtful)
        assert reading.question or np.array_equal(reading.maze.walls, walls)


def test_a_thin_margin_round_a_few_blocks_is_not_taken_for_an_outer_wall():
    assert maze_in((DATA / "pictures" / "thin-margin.png").read_bytes()).size == (11, 11)
