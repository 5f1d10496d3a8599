"""Text that is more than one of Inter's glyphs after another: other fonts, joined letters, marks, right to left."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame.font
import pygame.freetype
import regex
from bidi import get_display  # type: ignore[import-untyped]
from pygame import Rect, Surface

from mazeviz.view.graphics.colour import rgb
from mazeviz.view.graphics.fonts import BOLD, INTER_FILE, font_files

CLUSTER = regex.compile(r"\X")  # what a reader takes for one character
UNSEEN = regex.compile(r"\p{Default_Ignorable_Code_Point}")
LEFTWARD = regex.compile(r"[\p{bc=R}\p{bc=AL}]")
# HarfBuzz joins and reorders letters only if it is told their script.
SCRIPTS = "Latn Cyrl Grek Arab Hebr Syrc Thaa Deva Beng Guru Gujr Taml Telu Knda Mlym Sinh Thai Laoo Tibt Mymr Khmr"
SCRIPT = regex.compile("|".join(rf"(?P<{code}>\p{{sc={code}}})" for code in SCRIPTS.split()))
ANY_SCRIPT = "Zyyy"
NON_JOINER, STAND_IN = "\u200c", "\u034f"  # reordering keeps only a mark, as the second is, behind its letter
BITMAP_HEIGHT = 1.2  # of the size of the text


class TextRun(NamedTuple):
    """Text in one font and one direction, in the order of reading."""

    text: str
    file: str
    leftward: bool


def runs(text: str) -> Iterator[TextRun]:
    """From left to right."""
    files = font_files(text)

    def manner(cluster: str) -> tuple[str, bool]:
        """A mark that Inter lacks takes its letter along. What no font has is Inter's box."""
        needed = (files.get(char) for char in UNSEEN.sub("", cluster))
        file = next((file for file in needed if file and file != INTER_FILE), INTER_FILE)
        return file, bool(LEFTWARD.match(cluster))

    shown = get_display(text.replace(NON_JOINER, STAND_IN)).replace(STAND_IN, NON_JOINER)
    for (file, leftward), group in groupby(CLUSTER.findall(shown), manner):
        clusters = list(group)
        yield TextRun("".join(reversed(clusters) if leftward else clusters), file, leftward)


@lru_cache(32)
def opened(file: str, size: int) -> tuple[pygame.font.Font, float]:
    """The font, and by how much to scale what it draws: a font of bitmaps, as for emoji, has only its own size."""
    pygame.font.init()
    font = pygame.font.Font(file, size)
    return font, 1 if pygame.freetype.Font(file).scalable else BITMAP_HEIGHT * size / font.get_height()


def font_for(run: TextRun, size: int, weight: int) -> tuple[pygame.font.Font, float]:
    font, scale = opened(run.file, size)
    script = SCRIPT.search(run.text)
    font.set_script(str(script.lastgroup) if script else ANY_SCRIPT)
    font.set_direction(pygame.DIRECTION_RTL if run.leftward else pygame.DIRECTION_LTR)
    font.bold = weight == BOLD and run.file == INTER_FILE  # thickening would clog the other fonts' finer strokes
    return font, scale


def run_width(run: TextRun, size: int, weight: int) -> int:
    font, scale = font_for(run, size, weight)
    return round(scale * font.size(run.text)[0])


def shaped_width(text: str, size: int, weight: int) -> int:
    return sum(run_width(run, size, weight) for run in runs(text))


def shaped_lettering(text: str, size: int, weight: int, colour: int) -> tuple[Surface, Rect]:
    baseline = 2 * size  # with room for marks above and below
    line, x = Surface((shaped_width(text, size, weight), 3 * size), pygame.SRCALPHA), 0
    for run in runs(text):
        if width := run_width(run, size, weight):
            font, scale = font_for(run, size, weight)
            picture = pygame.transform.smoothscale_by(font.render(run.text, True, rgb(colour)), scale)
            line.blit(picture, (x, baseline - round(scale * font.get_ascent())))
            x += width
    ink = line.get_bounding_rect()
    return line.subsurface(ink).copy(), Rect(ink.x, baseline - ink.y, *ink.size)
