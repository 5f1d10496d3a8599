import os

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazeviz.view.graphics import fonts
from mazeviz.view.graphics.fonts import BOLD, REGULAR
from mazeviz.view.graphics.letters import PIECES, lettering, missing, text_width, wrapped
from mazeviz.view.graphics.printable import printable
from mazeviz.view.graphics.shaping import CLUSTER, runs

NOWHERE = "\U0003fff0"  # unassigned
needs_fonts = pytest.mark.skipif(bool(missing("迷مש😀∈")) and not os.environ.get("CI"), reason="needs more fonts")


def picture(text, weight=REGULAR):
    surface = lettering(text, 40, weight, 0xFFFFFF)[0]
    return surface.size, pygame.image.tobytes(surface, "RGBA")


def test_a_decomposed_accent_is_the_composed_one():
    assert picture("cafe\u0301s", BOLD) == picture("cafés", BOLD) != picture("cafes", BOLD)
    assert text_width("cafe\u0301s", 40, BOLD) == text_width("cafés", 40, BOLD)


@needs_fonts
@pytest.mark.parametrize("char", "迷مש😀∈")
def test_an_installed_font_stands_in_at_the_size_of_the_line(char):
    box = lettering(char, 40, REGULAR, 0xFFFFFF)[1]
    assert picture(char) != picture(NOWHERE) and not missing(char)
    assert 15 < box.h < 50 and 10 < box.y < 45 and box.right <= text_width(char, 40, REGULAR) < 60


@needs_fonts
def test_an_emoji_has_its_own_colours_and_a_joined_one_is_one():
    assert np.ptp(pygame.transform.average_color(lettering("😀", 40, REGULAR, 0xFFFFFF)[0])[:3]) > 50
    assert text_width(printable("👩\u200d🔬"), 40, REGULAR) == text_width("👩", 40, REGULAR)


@needs_fonts
def test_right_to_left_text_is_ordered_mirrored_and_joined():
    arabic, persian = "مَرحبا", "می\u200cشوم"
    text = f"{arabic} (BFS 12) {persian}!"
    assert PIECES.findall(text) == [text]
    assert [run.text for run in runs(text)] == ["!", persian, " (BFS 12) ", arabic]
    assert picture("بب") == picture("\ufe91\ufe90")  # Unicode's own initial and final forms


def test_what_no_font_has_is_named_once():
    assert missing(f"a{NOWHERE}é\n→\u200d\ufe0f{NOWHERE}") == NOWHERE
    assert missing("plain\n") == ""


def test_a_damaged_font_is_passed_over(tmp_path):
    (tmp_path / "bad.ttf").write_text("no font")
    assert fonts.held_by(str(tmp_path / "bad.ttf"), {"a"}) == fonts.held_by("gone.ttf", {"a"}) == set()


def test_line_breaks_are_kept():
    assert wrapped("one two\r\n\nthree\x00four", 20, REGULAR, 500) == ["one two", "", "three four"]


@given(st.text("iW1 \n迷宫。مرحباש😀\u0301\u200d∈") | st.text(), st.integers(1, 300))
def test_wrapping_loses_nothing_and_no_line_is_too_wide(text, width):
    lines = wrapped(text, 20, BOLD, width)
    assert "".join(lines).replace(" ", "") == printable(text).replace(" ", "")
    for line in lines:
        assert text_width(line, 20, BOLD) <= width or len(CLUSTER.findall(line)) == 1
        assert all(lettering(piece, 20, BOLD, 0)[1].h <= 60 for piece in PIECES.findall(line))
