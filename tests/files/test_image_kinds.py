"""Pictures as programs draw them: clipped, ruled, in a window, or with no outer wall."""

from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from mazeviz import Maze, Settings, build, solve
from tests.files.image_styles import (
    CLOSED,
    ROUTE,
    WALLS,
    carved,
    drawn,
    maze_in,
    middle,
    obstacle_map,
    reading_of,
    tiles,
    under_a_title_bar,
    walls_in,
)

OPEN = CLOSED[1:-1, 1:-1]
THIN_OR_BLOCKS = pytest.mark.parametrize("wall", [3, 15])


@pytest.mark.parametrize("seed", range(30))
def test_one_pixel_a_square_may_be_stretched_by_any_amount(seed):
    chance = Random(seed)
    walls = build(Settings(chance.randint(8, 20), chance.randint(8, 20), seed)).walls
    scale = chance.uniform(1.2, 3)
    assert np.array_equal(walls_in(Image.fromarray(~walls).resize([round(scale * n) for n in walls.T.shape])), walls)


@pytest.mark.parametrize("scale", [3.4, 4.2])
def test_small_blocks_may_be_smoothed(scale):
    size = [round(scale * length) for length in WALLS.T.shape]
    assert np.array_equal(walls_in(Image.fromarray(~WALLS).convert("L").resize(size, Image.Resampling.BICUBIC)), WALLS)


@pytest.mark.parametrize("seed", range(24))
def test_a_map_keeps_the_obstacles_against_its_outer_wall(seed):
    walls = obstacle_map(Random(seed))
    assert np.array_equal(walls_in(tiles(walls, side=[1, 4, 10][seed % 3])), walls)


@pytest.mark.parametrize("margin", ["black", "white"])
def test_a_margin_round_a_thick_outer_wall_raises_a_question_that_the_size_settles(margin):
    walls = obstacle_map(Random(1))
    picture = ImageOps.expand(tiles(walls, side=10), 13, margin)
    assert "may be thick" in reading_of(picture).question.doubt
    assert reading_of(picture, grid=reading_of(picture).maze.size).question is None


def test_a_stretched_map_raises_a_question():
    picture = tiles(obstacle_map(Random(1)), side=10)
    assert "oblong" in reading_of(picture.resize((picture.width * 13 // 10, picture.height))).question.doubt


def test_an_outer_wall_just_beyond_the_edge_is_there():
    picture = drawn(CLOSED, 1, 19)
    assert np.array_equal(walls_in(picture.crop((30, 30, picture.width - 31, picture.height - 31))), CLOSED)


def test_faint_lines_are_not_outshone_by_a_title_bar():
    faint = drawn(WALLS, 1, 30).point(lambda level: max(level, 150))
    assert np.array_equal(walls_in(under_a_title_bar(faint, "black")), WALLS)


def test_light_lines_may_be_on_a_small_dark_panel_of_a_light_page():
    assert np.array_equal(walls_in(ImageOps.expand(ImageOps.invert(drawn()), 300, "white")), WALLS)


def test_a_post_with_no_wall_at_it_is_a_post_as_in_text():
    walls = CLOSED.copy()
    walls[5:8, 6] = walls[6, 5:8] = False
    assert np.argwhere(walls_in(drawn(walls)) != walls).tolist() == [[6, 6]]


@pytest.mark.parametrize(
    "style",
    [
        {},
        {"rule": "black", "wall": "grey"},
        {"rule": "grey"},
        {"wall": "#8c564b", "floor": "#90ee90"},
    ],
)
def test_blocks_need_no_outer_wall(style):
    ends = [((0, 0), "lime"), ((16, 12), "red")]
    picture = tiles(OPEN, marks=ends, **style)
    for each in picture, under_a_title_bar(picture, "#3060c0"), ImageOps.expand(picture, 37, "#fff0a0"):
        maze = maze_in(each)
        assert np.array_equal(maze.walls, OPEN) and (maze.start, maze.goals) == ((0, 0), ((16, 12),))


def test_a_dark_title_bar_is_no_row_of_wall():
    assert np.array_equal(walls_in(under_a_title_bar(tiles(OPEN))), OPEN)


def test_rules_show_how_far_blank_rows_of_floor_go():
    walls = np.pad(np.random.default_rng(2).random((6, 8)) < 0.3, 2)
    assert np.array_equal(walls_in(ImageOps.expand(tiles(walls, rule="grey"), 50, "white")), walls)


@pytest.mark.parametrize("rule", [None, "grey"])
def test_a_margin_as_wide_as_a_square_is_no_floor_beyond_a_frame(rule):
    framed = ImageOps.expand(tiles(OPEN, rule=rule), 1, "black")
    assert np.array_equal(walls_in(ImageOps.expand(framed, 23, "white")), OPEN)


def test_rooms_that_are_filled_with_a_route_are_not_taken_for_blocks():
    assert np.array_equal(walls_in(drawn(wall=1, room=23, colours=[(square, "#606060") for square in ROUTE])), WALLS)


@THIN_OR_BLOCKS
def test_every_ring_of_a_maze_of_rings_is_kept(wall):
    y, x = abs(np.indices((43, 43)) - 21)
    walls = np.maximum(x, y) % 2 == 1
    walls[0:21:4, 21] = walls[-3:21:-4, 21] = False
    assert np.array_equal(walls_in(drawn(walls, wall)), walls)


@pytest.mark.parametrize("negative", [False, True])
def test_no_route_goes_round_a_shaped_maze_of_blocks(negative):
    walls = np.zeros((19, 19), bool)
    walls[:9], walls[8:, :9] = carved(Random(1), 9, 4), carved(Random(2), 4, 5)
    walls[8, 8:], walls[8, 1], walls[8, 15], walls[13, 8] = True, False, False, False
    picture = drawn(walls, 15)
    maze = maze_in(ImageOps.invert(picture) if negative else picture)
    assert maze.walls[9:, 9:].all() and (maze.start, maze.goals) == ((15, 8), ((8, 13),))


@pytest.mark.parametrize("tilt", [-2, 0.7])
def test_a_scan_may_be_a_little_askew(tilt):
    walls = carved(Random(4), 20, 24)
    assert np.array_equal(walls_in(drawn(walls).rotate(tilt, Image.Resampling.BICUBIC, fillcolor="white")), walls)


@THIN_OR_BLOCKS
@pytest.mark.parametrize("seed", range(6))
def test_a_maze_with_no_route_is_read_as_it_is(wall, seed):
    walls = carved(Random(seed), 6, 5)
    walls[0, 1] = walls[-1, -2] = False
    for x, y in solve(Maze(walls, None, (1, 0), ((11, 10),))).route[8:-3:10]:
        walls[y, x] = True
    assert np.array_equal(walls_in(drawn(walls, wall)), walls)


def test_a_drawn_route_shows_the_ends():
    picture, way = drawn(CLOSED), solve(Maze(CLOSED, None, (7, 3), ((11, 9),))).route
    ImageDraw.Draw(picture).line([middle(square) for square in way], "orange", 2)
    maze = maze_in(picture)
    assert (maze.start, maze.goals) == ((7, 3), ((11, 9),))


@pytest.mark.parametrize(("wall", "room"), [(2, 80), (40, 40), (40, 20)])
def test_small_dots_are_the_ends_whether_walls_are_thin_or_thick(wall, room):
    picture = drawn(CLOSED, wall, room)
    for square, colour in ((15, 3), "green"), ((3, 11), "red"):
        ImageDraw.Draw(picture).circle([30 + (wall + at * (wall + room)) // 2 for at in square], 3, colour)
    maze = maze_in(picture)
    assert np.array_equal(maze.walls, CLOSED) and (maze.start, maze.goals) == ((15, 3), ((3, 11),))


def test_fine_detail_is_not_taken_for_a_tilt():
    walls = build(Settings(1100, 300, 1)).walls
    assert np.array_equal(walls_in(Image.fromarray(~walls)), walls)
