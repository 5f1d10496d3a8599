"""Letters: the font, and how wide and how many lines a text is."""

import re
from functools import cache, lru_cache

import fontpkg_inter  # type: ignore[import-untyped]
import pygame
import pygame.freetype
from pygame import Rect, Surface

from mazeviz.view.paint.colour import rgb

REGULAR, MEDIUM, BOLD = 4, 5, 6  # named instances of the variable font
PIECES = re.compile(r"[^\d ]+|.")  # words and digits: sentences change with each frame, but these do not


@cache
def font(weight: int) -> pygame.freetype.Font:
    pygame.freetype.init()
    path = fontpkg_inter.ROOT / "files" / "Inter[opsz,wght].ttf"
    return pygame.freetype.Font(path, font_index=weight << 16)


@lru_cache(1024)
def lettering(text: str, size: int, weight: int, colour: int) -> tuple[Surface, Rect]:
    raw, box = font(weight).render(text, rgb(colour), size=size)
    picture = Surface(raw.size, pygame.SRCALPHA)  # in this order of channels it stamps ten times faster
    picture.blit(raw, (0, 0))
    return picture, box


@lru_cache(1024)
def text_width(text: str, size: int, weight: int) -> int:
    if len(pieces := PIECES.findall(text)) != 1:
        return sum(text_width(piece, size, weight) for piece in pieces)
    return sum(round(glyph[4]) if glyph else size for glyph in font(weight).get_metrics(text, size))


@lru_cache(128)
def wrapped(text: str, size: int, weight: int, width: int) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size, weight) <= width:
            lines[-1] += f" {word}"
            continue
        while len(word) > 1 and (whole := text_width(word, size, weight)) > width:  # a long path, say
            cut = max(int(0.85 * len(word) * width / whole), 1)
            lines.append(word[:cut])
            word = word[cut:]
        lines.append(word)
    return lines
