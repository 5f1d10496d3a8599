"""Inter, and the installed fonts that stand in for it where it lacks a character."""

from collections.abc import Iterator
from functools import cache
from threading import RLock

import fontpkg_inter  # type: ignore[import-untyped]
import pygame.font
import pygame.freetype

# Asking fontpkg for it would scan every installed package, and add a tenth to the launch.
INTER_FILE = str(fontpkg_inter.ROOT / "files" / "Inter[opsz,wght].ttf")
# Named instances of the variable font. FreeType keeps two faces open, so a third would cost 1.6 ms at each change.
REGULAR, BOLD = 4, 6
FREETYPE = RLock()  # it crashes if two threads use it at once
# Parts of the names of plain fonts that suit Inter, best first. Any other font comes after these.
SUITABLE = (
    "coloremoji", "segoeui", "geeza", "dejavusans", "applesymbols", "pingfang", "hiraginosans", "yahei",
    "notosanscjk", "notosans", "arial", "sans",
)  # fmt: skip
BOXES = "lastresort"  # a font with a box for every character

found: dict[str, str | None] = {}  # for each character seen so far, the file of its font


@cache
def inter(weight: int) -> pygame.freetype.Font:
    pygame.freetype.init()
    return pygame.freetype.Font(INTER_FILE, font_index=weight << 16)


def font_files(text: str) -> dict[str, str | None]:
    """For each character, the best font that has it. All are sought at once, since opening fonts is slow."""
    with FREETYPE:
        wanted, files = set(text).difference(found), best_first()
        while wanted and (file := next(files, None)):
            held = held_by(file, wanted)
            found.update(dict.fromkeys(held, file))
            wanted -= held
        found.update(dict.fromkeys(wanted))
        return {char: found[char] for char in text}


def best_first() -> Iterator[str]:
    yield INTER_FILE
    yield from installed()


@cache
def installed() -> list[str]:
    def rank(name: str) -> tuple[int, str]:
        return next((place for place, part in enumerate(SUITABLE) if part in name), len(SUITABLE)), name

    names = sorted((name for name in pygame.font.get_fonts() if BOXES not in name), key=rank)
    return [file for name in names if (file := pygame.font.match_font(name))]


def held_by(file: str, chars: set[str]) -> set[str]:
    pygame.freetype.init()
    try:
        font = inter(REGULAR) if file == INTER_FILE else pygame.freetype.Font(file)
        size = 16 if font.scalable else 0  # a font of bitmaps has only its own
        return {char for char in chars if any(font.get_metrics(char, size))}
    except (OSError, pygame.error):  # a damaged font, or one that has gone
        return set()
