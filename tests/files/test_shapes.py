from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage

from mazeviz import BadInput
from mazeviz.files.shapes import mask_of_picture, mask_of_words
from mazeviz.view.graphics.letters import missing

CROSS = np.array([[0, 1, 0], [1, 1, 1], [0, 1, 0]], bool)


def encoded(image, kind="PNG"):
    image.save(data := BytesIO(), kind)
    return data.getvalue()


def cross(mode, background, colour):
    image = Image.new(mode, (150, 150), background)
    for box in (60, 30, 89, 119), (30, 60, 119, 89):
        ImageDraw.Draw(image).rectangle(box, colour)
    return image


def pieces(mask):
    return ndimage.label(mask)[1]


def test_each_letter_is_a_piece():
    assert pieces(mask_of_words("HOLE")) == 4


@pytest.mark.parametrize("words", ["MAZE", "a much longer line of small letters", "Привет", "שלום", "迷宮", "."])
def test_without_a_size_strokes_are_several_cells_wide(words):
    if missing(words):
        pytest.skip("no font has these letters")
    mask = mask_of_words(words)
    assert ndimage.binary_opening(mask, np.ones((3, 3))).sum() > 0.9 * mask.sum()


@pytest.mark.parametrize("words", ["H\nH", "H\r\nH", "H\\nH", "\n H \n\nH\n"])
def test_a_line_break_puts_words_below_each_other(words):
    mask = mask_of_words(words)
    assert pieces(mask.any(axis=1)) == 2 and pieces(mask.any(axis=0)) == 1


@pytest.mark.parametrize("size", [(60, 60), (200, 12), (2000, 2000)])
def test_words_fill_the_box_one_way_and_fit_it_the_other(size):
    assert min(np.subtract(size, mask_of_words("MAZE", size).shape[::-1])) == 0


@pytest.mark.parametrize("size", [None, (97, 53), (300, 31)])
def test_the_size_of_a_mask_gives_that_mask_again(size):
    mask = mask_of_words("Happy\nbirthday", size)
    assert np.array_equal(mask_of_words("Happy\nbirthday", mask.shape[::-1]), mask)


@pytest.mark.parametrize(
    ("words", "size", "cause"),
    [
        ("", None, "blank"),
        (" \n\u200b", None, "blank"),
        ("HELLO WORLD", (10, 5), "vanish"),
        ("H", (1, 1), "vanish"),
        ("A" * 201, None, "at most 200 characters"),
        ("A\U0003fff0", None, "no font"),
        ("A", (0, 9), "width"),
    ],
)
def test_words_that_make_no_shape_are_refused(words, size, cause):
    with pytest.raises(BadInput, match=cause):
        mask_of_words(words, size)


@pytest.mark.parametrize(
    "data",
    [
        encoded(cross("RGB", "white", "black")),
        encoded(cross("RGB", "black", "white")),
        encoded(cross("RGB", "white", "yellow"), "JPEG"),
        encoded(cross("L", 250, 225)),
        encoded(cross("RGBA", "white", "navy")),
        encoded(cross("RGBA", (0, 0, 0, 0), "black")),
        encoded(cross("RGBA", (9, 9, 9, 0), (9, 9, 9, 90))),
        encoded(cross("RGBA", (0, 0, 0, 0), "red"), "GIF"),
    ],
    ids=["black", "white", "jpeg", "faint", "opaque", "clear", "translucent", "gif"],
)
def test_a_picture_gives_what_is_opaque_or_differs_from_its_background(data):
    assert np.array_equal(mask_of_picture(data, (3, 3)), CROSS)


def test_invert_gives_the_background():
    assert np.array_equal(mask_of_picture(encoded(cross("L", 255, 0)), (5, 5), invert=True), ~np.pad(CROSS, 1))


def test_a_solid_shape_is_large_enough_to_hold_a_maze():
    assert min(mask_of_picture(encoded(cross("L", 255, 0))).shape) >= 40


def hairline():
    image = Image.new("L", (400, 400), 255)
    ImageDraw.Draw(image).ellipse((9, 9, 390, 390), outline=0, width=2)
    return image


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (encoded(Image.new("RGB", (9, 9), "teal")), "blank"),
        (encoded(Image.new("RGBA", (9, 9))), "blank"),
        (encoded(hairline()), "vanishes at 20x20"),
        (b"not a picture", "damaged"),
    ],
    ids=["plain", "clear", "hairline", "text"],
)
def test_a_picture_that_makes_no_shape_is_refused(data, cause):
    with pytest.raises(BadInput, match=cause):
        mask_of_picture(data, (20, 20))
