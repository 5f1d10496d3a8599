"""Letters: how a text looks, how wide it is and how many lines it takes.

Most text is Inter's glyphs in a row. The rest goes to `shaping`, which is imported only then, to keep launch quick.
"""

import re
from bisect import bisect_right
from functools import lru_cache
from unicodedata import category, normalize

import pygame
from pygame import Rect, Surface

from mazeviz.view.graphics.colour import rgb
from mazeviz.view.graphics.fonts import FREETYPE, INTER_FILE, font_files, inter
from mazeviz.view.graphics.printable import printable

LEFTWARD = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"  # Hebrew, Arabic and their neighbours
# Words and digits: sentences change with each frame, but these do not. A line that may read leftwards stays whole.
PIECES = re.compile(rf"\A[^{LEFTWARD}]*+.+|[^0-9 ]++|.")
NOT_IN_A_ROW = ("Mn", "Mc", "Me", "Cf")  # the categories of marks and joiners


def is_plain(text: str) -> bool:
    if text.isascii():
        return True
    return all(file == INTER_FILE and category(char) not in NOT_IN_A_ROW for char, file in font_files(text).items())


@lru_cache(1024)
def lettering(text: str, size: int, weight: int, colour: int) -> tuple[Surface, Rect]:
    """The box's x is from the pen to the picture's left edge, and its y from the baseline up to the top."""
    text = normalize("NFC", text)
    with FREETYPE:
        if not is_plain(text):
            from mazeviz.view.graphics.shaping import shaped_lettering

            return shaped_lettering(text, size, weight, colour)
        raw, box = inter(weight).render(text, rgb(colour), size=size)
    picture = Surface(raw.size, pygame.SRCALPHA)  # in this order of channels it stamps ten times faster
    picture.blit(raw, (0, 0))
    return picture, box


@lru_cache(256)
def typeset(text: str, size: int, weight: int, colour: int) -> tuple[list[tuple[Surface, int, int]], int]:
    """The pictures of a line's words, each with its x and y from the start of the baseline; and the line's width."""
    words, x = [], 0
    for piece in PIECES.findall(printable(text)):
        if piece != " ":
            picture, box = lettering(piece, size, weight, colour)
            words.append((picture, x + box.x, -box.y))
        x += text_width(piece, size, weight)
    return words, x


@lru_cache(1024)
def text_width(text: str, size: int, weight: int) -> int:
    if len(pieces := PIECES.findall(text)) != 1:
        return sum(text_width(piece, size, weight) for piece in pieces)
    text = normalize("NFC", text)
    with FREETYPE:
        if not is_plain(text):
            from mazeviz.view.graphics.shaping import shaped_width

            return shaped_width(text, size, weight)
        return sum(advance(char, size, weight) for char in text)


@lru_cache(4096)
def advance(char: str, size: int, weight: int) -> int:
    """How far one of Inter's glyphs moves the pen. FreeType takes as long to measure a glyph as to draw it."""
    with FREETYPE:
        return sum(round(glyph[4]) if glyph else size for glyph in inter(weight).get_metrics(char, size))


def missing(text: str) -> str:
    """The characters that no font here has, each once. They are drawn as boxes."""
    if text.isascii():
        return ""
    from mazeviz.view.graphics.shaping import UNSEEN

    seen = UNSEEN.sub("", normalize("NFC", printable(text)))
    return "".join(char for char, file in font_files(seen).items() if not file)


@lru_cache(128)
def wrapped(text: str, size: int, weight: int, width: int) -> list[str]:
    """Takes raw text and keeps its line breaks. Lines are printable, and only a lone character can be too wide."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        line, words = "", printable(paragraph).split()
        if len(paragraph) * size < 5 * width and text_width(" ".join(words), size, weight) <= width:  # as is usual
            line, words = " ".join(words), []
        for word in words:
            if line and text_width(f"{line} {word}", size, weight) <= width:
                line += f" {word}"
                continue
            if line:
                lines.append(line)
            *full, line = broken(word, size, weight, width)
            lines += full
        lines.append(line)
    return lines


def broken(word: str, size: int, weight: int, width: int) -> list[str]:
    """A word in parts that fit: a long path, say, or Chinese, which has no spaces."""
    if text_width(word, size, weight) <= width:
        return [word]
    clusters, parts = clusters_of(word), []
    most = max(5 * width // size, 1)  # no letter is narrower than a fifth of the size
    while clusters:
        counts = range(2, min(most, len(clusters)) + 1)
        count = 1 + bisect_right(counts, width, key=lambda n: text_width("".join(clusters[:n]), size, weight))
        parts.append("".join(clusters[:count]))
        del clusters[:count]
    return parts


def clusters_of(word: str) -> list[str]:
    """Each letter with its marks."""
    if is_plain(word):
        return list(word)
    from mazeviz.view.graphics.shaping import CLUSTER

    return CLUSTER.findall(word)
