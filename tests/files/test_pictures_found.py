"""Pictures as people have them."""

import csv
from dataclasses import replace
from io import BytesIO
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw, ImageFont, ImageOps

from mazeviz import BadInput, Maze, Settings, build, solve
from mazeviz.files.formats.png import write_png
from mazeviz.files.image.reader import read_picture
from mazeviz.files.reading import ReadOptions
from tests.drawing import carved, random_picture
from tests.plain import DATA, OTHERS

SAMPLES = DATA / "pictures"
ANSWERS = list(csv.DictReader((SAMPLES / "answers.tsv").read_text().splitlines(), delimiter="\t"))
READABLE = [answer for answer in ANSWERS if answer["length"] != "refuse"]
WALLS = carved(Random(3), 9, 7)
WALLS[0, 3] = WALLS[-1, 15] = False
ROUTE = solve(Maze(WALLS, None, (3, 0), ((15, 14),))).route
GROWN = build(Settings(9, 6, 7))
WAY = solve(GROWN).route
MARKED = replace(GROWN, start=WAY[0], goals=(WAY[-1],), treasures=(WAY[3],), hazards=(WAY[6],))


def summary(maze):
    return (
        "{}x{}".format(*maze.size),
        *(f"{x},{y}" for x, y in (maze.start, *maze.goals)),
        str(len(solve(maze).route) - 1),
    )


@pytest.mark.parametrize("answer", READABLE, ids=lambda answer: answer["file"])
def test_each_sample_has_its_answer_and_lies_under_its_maze(answer):
    reading = read_picture((SAMPLES / answer["file"]).read_bytes())
    assert summary(reading.maze) == (answer["squares"], answer["start"], answer["goal"], answer["length"])

    walls = reading.maze.walls
    grey = np.asarray(
        Image.fromarray(reading.picture).convert("L").resize(np.multiply(reading.maze.size, 3).tolist(), 4)
    )
    middles = abs(grey[1::3, 1::3] - np.median(grey[1::3, 1::3][~walls]))
    assert (middles[walls] > 30).mean() > 0.9


def test_random_styles_read_back_and_none_is_misread():
    refused = []
    for seed in range(40):
        data, known, style = random_picture(seed, 10)
        try:
            maze = read_picture(data).maze
        except BadInput:
            refused.append(style)
            continue
        assert np.array_equal(maze.walls, known.walls), (seed, style)
        assert (maze.start, maze.goals) == (known.start, known.goals), (seed, style)
    assert len(refused) <= 1


def drawn(walls=WALLS, wall=3, room=15, colours=()):
    """`colours` are pairs of a square and its colour."""
    squares = Image.fromarray(~walls).convert("RGB")
    for square, colour in colours:
        squares.putpixel(square, ImageColor.getrgb(colour))
    heights, widths = (np.resize([wall, room], length) for length in walls.shape)
    return ImageOps.expand(Image.fromarray(np.asarray(squares).repeat(heights, 0).repeat(widths, 1)), 30, "white")


def reading_of(image, kind="PNG", **options):
    image.save(file := BytesIO(), kind)
    return read_picture(file.getvalue(), ReadOptions(**options))


def markers(maze):
    return maze.start, maze.goals, maze.treasures, maze.hazards


@pytest.mark.skipif(not OTHERS.is_dir(), reason="other people's mazes are not part of the project")
@pytest.mark.parametrize(
    ("name", "answer"),
    [("tiny", "10x10 3,0 7,9 15"), ("normal", "41x41 3,0 31,40 308"), ("braid200", "201x201 97,0 185,200 596")],
)
def test_other_peoples_pictures_of_one_pixel_a_square(name, answer):
    assert " ".join(summary(read_picture((OTHERS / f"{name}.png").read_bytes()).maze)) == answer


@pytest.mark.parametrize(("scale", "kind"), [(1, "PNG"), (16, "PNG"), (16, "JPEG")])
def test_our_png_keeps_its_markers_without_its_chunk(scale, kind):
    write_png(file := BytesIO(), MARKED, WAY, scale)
    maze = reading_of(Image.open(file).convert("RGB"), kind).maze
    assert np.array_equal(maze.walls, MARKED.walls) and markers(maze) == markers(MARKED)


def test_our_svg_keeps_its_markers_when_rasterised():
    """The picture is MARKED and WAY, from write_svg at scale 16 through rsvg-convert."""
    maze = read_picture((SAMPLES / "own-svg.png").read_bytes()).maze
    assert np.array_equal(maze.walls, MARKED.walls) and markers(maze) == markers(MARKED)


@pytest.mark.parametrize("wall", [3, 15])
@pytest.mark.parametrize("colour", ["grey", "#505050", "blue"])
def test_a_route_that_fills_its_squares_is_floor(colour, wall):
    picture = drawn(wall=wall, colours=[(square, colour) for square in ROUTE])
    assert np.array_equal(reading_of(picture).maze.walls, WALLS)


def test_green_and_red_are_the_ends_even_in_doorways():
    start, goal = ROUTE[-3], ROUTE[2]
    maze = reading_of(drawn(wall=15, colours=[(start, "lime"), (goal, "red")])).maze
    assert np.array_equal(maze.walls, WALLS) and (maze.start, maze.goals) == (start, (goal,))


def test_a_route_in_the_colour_of_the_walls_is_floor():
    picture = drawn()
    ImageDraw.Draw(picture).line([(31 + 9 * x, 31 + 9 * y) for x, y in ROUTE], "black", 2)
    assert np.array_equal(reading_of(picture).maze.walls, WALLS)


def test_the_outside_of_a_shaped_maze_is_wall_and_its_doors_are_the_ends():
    walls = np.zeros((19, 19), bool)
    walls[:9], walls[8:, :9] = carved(Random(1), 9, 4), carved(Random(2), 4, 5)
    walls[8, 8:], walls[8, 1], walls[8, 15], walls[13, 8] = True, False, False, False
    maze = reading_of(drawn(walls)).maze
    assert maze.walls[9:, 9:].all() and (maze.start, maze.goals) == ((15, 8), ((8, 13),))
    assert np.array_equal(maze.walls[:9], walls[:9])


def test_light_walls_are_told_and_invert_swaps_wall_and_floor():
    assert "--invert" in reading_of(ImageOps.invert(drawn())).notes[0]
    assert not reading_of(drawn()).notes
    assert np.array_equal(reading_of(Image.fromarray(~WALLS), invert=True).maze.walls, ~WALLS)


def test_the_picture_that_is_kept_is_small():
    assert max(reading_of(drawn(WALLS, 20, 240)).picture.shape) <= 2048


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


NO_MAZES = {
    "round": lambda: Image.open(SAMPLES / "round.png"),
    "crisp and round": lambda: Image.open(SAMPLES / "round.png").convert("L").point(lambda grey: 255 * (grey > 128)),
    "turned": lambda: drawn().rotate(8, Image.Resampling.BICUBIC, expand=True, fillcolor="white"),
    "shaded": lambda: Image.radial_gradient("L"),
    "dithered": lambda: Image.radial_gradient("L").convert("1"),
    "noise": lambda: Image.fromarray(np.random.default_rng(0).random((60, 60)) < 0.5),
    "blank": lambda: Image.new("L", (40, 40)),
    "table": lambda: drawn(np.indices((13, 13)).prod(axis=0) % 2 == 0),
    "two mazes": lambda: drawn(np.hstack([WALLS, np.zeros((len(WALLS), 3), bool), WALLS])),
    "a red wall": lambda: drawn(wall=15, colours=[((4, 4), "red")]),
    "text": text,
    "QR code": qr_code,
    "covered": covered,
}


@pytest.mark.parametrize("name", NO_MAZES)
def test_what_is_no_clear_maze_is_refused_with_what_is_accepted(name):
    with pytest.raises(BadInput, match="one upright maze on a square grid"):
        reading_of(NO_MAZES[name]())
