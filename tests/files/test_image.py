"""Pictures at any scale, in any format, and past the limits."""

import struct
import zlib
from io import BytesIO
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image

from mazeviz import BadInput, Maze, Settings, build, solve
from mazeviz.files.formats.png import write_png
from mazeviz.files.opening import read
from tests.files.image_styles import (
    CLOSED,
    carved,
    maze_in,
)

WALLS = carved(Random(7), 7, 5)
WALLS[0, 3] = WALLS[-1, 9] = False


def encoded(dark, mode="L", kind="PNG"):
    file = BytesIO()
    Image.fromarray(dark if dark.dtype != bool else np.uint8(~dark) * 255).convert(mode).save(file, kind)
    return file.getvalue()


def exported():
    write_png(file := BytesIO(), Maze(WALLS, None, (3, 0), ((9, 10),), costs=np.full(WALLS.shape, 3)), (), 2)
    return file.getvalue()


@pytest.mark.parametrize("margin", [0, 1, 5, ((0, 4), (0, 9)), ((2, 3), (7, 1))])
@pytest.mark.parametrize("scale", [1, 2, 5])
def test_scaling_and_a_plain_margin_change_nothing(scale, margin):
    for shade in (False, True)[: 1 + bool(np.all(margin))]:
        maze = maze_in(encoded(np.pad(WALLS.repeat(scale, 0).repeat(scale, 1), margin, constant_values=shade)))
        assert np.array_equal(maze.walls, WALLS) and (maze.start, maze.goals) == ((3, 0), ((9, 10),))


@pytest.mark.parametrize(("mode", "kind"), [("1", "PNG"), ("P", "GIF"), ("RGB", "BMP"), ("RGB", "JPEG"), ("I", "TIFF")])
def test_other_formats_read_alike(mode, kind):
    assert np.array_equal(maze_in(encoded(WALLS.repeat(8, 0).repeat(8, 1), mode, kind)).walls, WALLS)


def test_frames_and_one_sided_dark_margins_are_cut_off():
    framed = np.pad(np.pad(WALLS, 3), 2, constant_values=True)
    for picture in framed, np.pad(WALLS, [(0, 4), (0, 0)], constant_values=True):
        assert np.array_equal(maze_in(encoded(picture)).walls, WALLS)
    assert np.array_equal(maze_in(encoded(np.pad(WALLS.T, 3, constant_values=True))).walls, WALLS.T)


def test_a_caption_and_a_rough_scale_change_nothing():
    captioned = np.pad(WALLS, 6)
    captioned[2, 7:12] = True
    for picture in captioned, np.asarray(Image.fromarray(WALLS).resize((100, 70))):
        assert np.array_equal(maze_in(encoded(picture)).walls, WALLS)


@pytest.mark.parametrize("scale", [1.3, 1.6, 2.4])
def test_a_small_fractional_scale_changes_nothing(scale):
    walls = build(Settings(12, 9, 3)).walls
    stretched = Image.fromarray(walls).resize([round(side * scale) for side in walls.T.shape])
    assert np.array_equal(maze_in(encoded(np.asarray(stretched))).walls, walls)


@pytest.mark.parametrize("scale", [1, 3])
def test_a_map_of_wide_rooms_is_read_square_for_square(scale):
    walls = np.pad(np.zeros((20, 30), bool), 1, constant_values=True)
    walls[7, :19] = walls[11:, 24] = True
    assert np.array_equal(maze_in(encoded(walls.repeat(scale, 0).repeat(scale, 1))).walls, walls)


def test_clear_pixels_are_floor():
    pixels = np.zeros((*WALLS.shape, 4), np.uint8)
    pixels[..., 3] = WALLS * 255
    assert np.array_equal(maze_in(encoded(pixels, "RGBA")).walls, WALLS)


@pytest.mark.parametrize("walls", [WALLS[:, :-1], CLOSED])
def test_an_open_side_or_a_closed_border_is_kept(walls):
    assert np.array_equal(maze_in(encoded(walls)).walls, walls)


def test_lab_and_deep_grey_with_a_clear_shade_are_read():
    light = np.uint8(~WALLS) * 255
    Image.merge("LAB", [Image.fromarray(light), *[Image.new("L", WALLS.T.shape)] * 2]).save(lab := BytesIO(), "TIFF")
    Image.fromarray(np.where(WALLS, 9000, 60_000).astype(np.uint16)).save(deep := BytesIO(), "PNG", transparency=60_000)
    for file in lab, deep:
        assert np.array_equal(maze_in(file.getvalue()).walls, WALLS)


@pytest.mark.parametrize("size", [(8193, 1), (60_000, 60_000)])
def test_a_huge_picture_is_refused_from_its_header(size):
    data, header = encoded(WALLS), b"IHDR" + struct.pack(">IIBBBBB", *size, 8, 0, 0, 0, 0)
    with pytest.raises(BadInput, match="8,192 pixels"):
        maze_in(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_too_many_squares_are_refused_with_the_limit():
    with pytest.raises(BadInput, match="4,096 squares"):
        maze_in(encoded(np.tile(WALLS[:, :-1], 300)))


SAMPLES = [encoded(WALLS, "L", kind) for kind in ("PNG", "GIF", "BMP", "TIFF")] + [exported()]
DAMAGED = st.tuples(st.sampled_from(SAMPLES), st.integers(0, 400), st.binary(max_size=3), st.integers(0, 4)).map(
    lambda damage: damage[0][: damage[1]] + damage[2] + damage[0][damage[1] + damage[3] :]
)


@given(DAMAGED | arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=8)).map(encoded))
def test_any_picture_is_read_or_clearly_refused(data):
    try:
        assert solve(read(data, "maze.png").maze()).tree
    except BadInput as error:
        assert str(error) and "\n" not in str(error)
