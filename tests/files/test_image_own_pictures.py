"""The PNG and SVG exports, and reading them back."""

import re
import shutil
import subprocess
from dataclasses import replace
from io import BytesIO
from random import Random
from xml.etree import ElementTree

import numpy as np
import pygame
import pytest
from PIL import Image, PngImagePlugin

from mazeviz import BadInput, Maze, Settings, build, solve
from mazeviz.files.formats.png import pixels_per_square, write_png
from mazeviz.files.formats.svg import write_svg
from tests.files.image_styles import maze_in, reading_of
from tests.files.test_text import contents, random_board, with_shared_squares
from tests.plain import DATA


def with_ends(maze):
    return replace(maze, start=maze.default_start, goals=(maze.default_goal,))


GROWN = with_ends(build(Settings(9, 6, 7)))
ROUTE = solve(GROWN).route
MARKED = replace(GROWN, treasures=(ROUTE[3],), hazards=(ROUTE[6],))
SHAPED = with_ends(build(Settings(10, 10, 7, mask=np.hypot(*np.indices((10, 10)) - 4.5) < 5)))
PLAIN = {
    "marked": MARKED,
    "one row": with_ends(build(Settings(20, 1, 7))),
    "goal on the start": replace(GROWN, goals=(GROWN.start,)),
    "blank": with_ends(Maze(np.zeros((8, 12)))),
    "shaped": SHAPED,
}
MAZES = PLAIN | {
    "costs": replace(MARKED, costs=np.where(GROWN.walls, 1, np.random.default_rng(0).integers(1, 10, (14, 20)))),
    "shaped, all mud": replace(SHAPED, costs=np.where(SHAPED.walls, 1, 3)),
}


def png(maze, route=(), scale=16):
    write_png(file := BytesIO(), maze, route, scale)
    return file.getvalue()


def svg(maze, route=(), scale=16, title=""):
    write_svg(file := BytesIO(), maze, route, scale, title)
    return file.getvalue()


def saved_again(data, kind):
    Image.open(BytesIO(data)).convert("RGB").save(file := BytesIO(), kind)
    return file.getvalue()


def as_pygame_draws(data):
    return pygame.surfarray.array3d(pygame.image.load(BytesIO(data), "maze.svg")).swapaxes(0, 1)


def test_any_png_reads_back_the_same():
    for seed in range(150):
        chance = Random(seed)
        maze = with_shared_squares(chance, random_board(chance))
        data = png(maze, solve(maze).route or (), chance.choice([1, 2, 7, 16]))
        assert contents(maze_in(data)) == contents(maze), seed


@pytest.mark.parametrize("name", MAZES)
def test_a_png_reads_back_without_its_text_chunk(name):
    maze = MAZES[name]
    assert contents(maze_in(saved_again(png(maze, solve(maze).route), "PNG"))) == contents(maze)


@pytest.mark.parametrize("name", sorted(PLAIN.keys() - {"blank"}))  # smeared rules may look like costs
def test_a_png_reads_back_as_a_jpeg(name):
    maze = MAZES[name]
    assert contents(maze_in(saved_again(png(maze, solve(maze).route), "JPEG"))) == contents(maze)


def test_costs_that_share_a_colour_raise_a_question_without_the_text_chunk():
    maze = replace(GROWN, costs=np.full(GROWN.walls.shape, 50))
    assert "cost" in reading_of(saved_again(png(maze), "PNG")).question.doubt


def test_a_turned_png_is_read_by_its_colours_and_not_its_chunk():
    ours = Image.open(BytesIO(png(MARKED, scale=2)))
    (chunks := PngImagePlugin.PngInfo()).add_text("mazeviz", ours.info["mazeviz"])
    ours.rotate(180).save(turned := BytesIO(), "PNG", pnginfo=chunks)
    maze = maze_in(turned.getvalue())
    assert np.array_equal(maze.walls, np.flip(MARKED.walls))
    assert np.array_equal(np.add(maze.start, MARKED.start) + 1, MARKED.size)


def test_no_png_passes_the_limit():
    assert pixels_per_square((4096, 10), None) * 4096 <= 8192
    with pytest.raises(BadInput, match="from 1 to 2"):
        pixels_per_square((4002, 10), 3)


@pytest.mark.skipif(not shutil.which("rsvg-convert"), reason="needs rsvg-convert")
@pytest.mark.parametrize("zoom", ["1", "2.3"])
@pytest.mark.parametrize("name", MAZES)
def test_an_svg_reads_back_from_librsvg(name, zoom):
    maze = MAZES[name]
    data = subprocess.check_output(["rsvg-convert", "--zoom", zoom], input=svg(maze, solve(maze).route), timeout=60)
    assert contents(maze_in(data)) == contents(maze)


@pytest.mark.parametrize("name", PLAIN)
def test_an_svg_reads_back_from_pygame(name):
    maze = MAZES[name]
    assert contents(maze_in(Image.fromarray(as_pygame_draws(svg(maze, solve(maze).route))))) == contents(maze)


def test_the_svg_of_release_1_2_keeps_its_walls_and_ends_when_rasterised():
    assert contents(maze_in((DATA / "pictures" / "own-svg.png").read_bytes())) == contents(GROWN)


def test_the_outside_of_a_shape_is_white_and_reads_back():
    for picture in Image.open(BytesIO(png(SHAPED))).convert("RGB"), Image.fromarray(as_pygame_draws(svg(SHAPED))):
        assert (np.asarray(picture)[8::16, 8::16][SHAPED.outside] == 255).all()
        assert np.array_equal(maze_in(picture).outside, SHAPED.outside)


def test_the_walls_of_an_svg_take_less_ink_than_blocks():
    assert (as_pygame_draws(svg(GROWN)).max(axis=2) < 128).mean() < 0.65 * GROWN.walls.mean()


def test_an_svg_refers_to_nothing_and_its_title_stays_text():
    title = '</title><script>&"'
    data = svg(MAZES["costs"], title=title + "\0")
    assert ElementTree.fromstring(data)[0].text == title and b"href" not in data


def test_the_route_of_an_svg_runs_from_start_to_goal():
    path = re.search(r'id="route" d="M(\d+) (\d+)([^"]*)"', svg(MARKED, ROUTE).decode())
    moves = [sum(map(int, re.findall(axis + r"(-?\d+)", path[3]))) for axis in "hv"]
    assert (int(path[1]) + moves[0], int(path[2]) + moves[1]) == ROUTE[-1]
