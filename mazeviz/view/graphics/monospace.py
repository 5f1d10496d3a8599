"""Text in columns, for code. JetBrains Mono sets it, and the usual lettering sets whatever that face lacks."""

import re
from functools import cache, lru_cache
from unicodedata import east_asian_width

import pygame.freetype
from pygame import Surface

from mazeviz.view.graphics.canvas import Canvas, Point
from mazeviz.view.graphics.colour import rgb
from mazeviz.view.graphics.fonts import FREETYPE, REGULAR
from mazeviz.view.graphics.letters import lettering, text_width
from mazeviz.view.graphics.printable import printable

IN_FONT = " -~¡-ÿА-яЁё…’"
# From the first character that the face may lack to the last is one piece, since it may read leftwards.
PIECES = re.compile(f"([{IN_FONT}]+)|((?:.*[^{IN_FONT}]))")


@cache
def font() -> pygame.freetype.Font:
    import fontpkg_jetbrains_mono  # type: ignore[import-untyped]  # most shows never need it

    pygame.freetype.init()
    return pygame.freetype.Font(str(fontpkg_jetbrains_mono.ROOT / "files" / "JetBrainsMono[wght].ttf"))


@cache
def column_width(size: int) -> int:
    """Both are in pixels."""
    with FREETYPE:
        return max(round(font().get_metrics("m", size)[0][4]), 1)


def fitting(text: str, columns: int) -> int:
    """How many of the text's characters fit.

    >>> fitting("abcdef", 4), fitting("a迷路", 4), fitting("ab", 4)
    (4, 2, 2)
    """
    if text.isascii():
        return min(len(text), columns)
    for count, char in enumerate(text):
        columns -= 2 if east_asian_width(char) in "WF" else 1
        if columns < 0:
            return count
    return len(text)


def shortened(text: str, columns: int) -> str:
    return text if fitting(text, columns) == len(text) else text[: fitting(text, max(columns - 1, 0))] + "…"


@lru_cache(512)
def set_in_columns(text: str, size: int, colour: int) -> list[tuple[Surface, int, int]]:
    """Pictures, each with its x and y from the start of the baseline."""
    pictures, x = [], 0
    for own, other in PIECES.findall(printable(text)):
        if own:
            with FREETYPE:
                raw, box = font().render(own, rgb(colour), size=size)
            picture = Surface(raw.size, pygame.SRCALPHA)  # as in `lettering`
            picture.blit(raw, (0, 0))
        else:
            picture, box = lettering(other, size, REGULAR, colour)
        pictures.append((picture, x + box.x, -box.y))
        x += len(own) * column_width(size) if own else text_width(other, size, REGULAR)
    return pictures


def write_code(canvas: Canvas, text: str, at: Point, size: int, colour: int) -> None:
    """As `Canvas.text`, but the size is in real pixels."""
    left, baseline = round(at[0]), round(at[1] + 0.364 * size)
    canvas.surface.fblits([(each, (left + x, baseline + y)) for each, x, y in set_in_columns(text, size, colour)])
