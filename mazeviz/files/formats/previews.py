"""Pictures of exported files, made from the files' own bytes."""

from io import BytesIO
from itertools import islice

import pygame
from PIL import Image
from pygame import Surface

from mazeviz.view.graphics.canvas import CENTRE, Canvas
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.graphics.pixels import blank
from mazeviz.view.graphics.theme import Theme

SIDE = 1400  # pixels: enough for a dialog on a dense screen
COLUMNS, ROWS = 100, 50  # of a text, at most
CHARACTER = 14, 22  # pixels across and down


def png_preview(data: bytes) -> Surface:
    image = Image.open(BytesIO(data)).convert("RGB")
    zoom = SIDE / max(image.size)
    size = max(round(image.width * zoom), 1), max(round(image.height * zoom), 1)
    return pygame.image.frombytes(image.resize(size, Image.Resampling.BOX).tobytes(), size, "RGB")


def svg_preview(data: bytes) -> Surface:
    """SDL cannot draw a pattern, so costly squares have only their colours."""
    plain = [line for line in data.splitlines() if b"<pattern" not in line and b'="url(#' not in line]
    return pygame.image.load_sized_svg(BytesIO(b"".join(plain)), (SIDE, SIDE))


def text_corner(data: bytes, *, wrap: int = 0) -> tuple[list[str], bool]:
    """As much of an ASCII text as a preview has room for, and whether that is all. With `wrap`, lines are that long."""
    file = BytesIO(data)
    lines = [line.rstrip(b"\n") for line in islice(iter(lambda: file.readline(wrap or -1), b""), 18 if wrap else ROWS)]
    is_whole = not file.read(1) and all(len(line) <= COLUMNS for line in lines)
    return [line[:COLUMNS].decode() for line in lines], is_whole


def text_preview(lines: list[str], theme: Theme) -> Surface:
    """A picture of the lines in even columns, as an editor shows them."""
    (across, down), columns = CHARACTER, max(map(len, lines))
    canvas = Canvas(blank((max(columns + 4, 40) * across, max(len(lines) + 2, 14) * down)), theme, 1)
    canvas.fill(canvas.surface.get_rect(), theme.background)
    for row, line in enumerate(lines):
        for column, character in enumerate(line):
            canvas.text(character, ((column + 2.5) * across, (row + 1.5) * down), 19, theme.text, BOLD, CENTRE)
    return canvas.surface
