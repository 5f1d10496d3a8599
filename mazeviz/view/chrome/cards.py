"""Cards, which take the board's place: a title with a few lines, or one of the story's two figures."""

from itertools import product
from typing import NamedTuple

from pygame import Rect

from mazeviz.engine.tiles import OFFERS, SIDES
from mazeviz.view.graphics.canvas import CENTRE, LEFT, Canvas, disc
from mazeviz.view.graphics.colour import blend
from mazeviz.view.graphics.fonts import BOLD, MEDIUM
from mazeviz.view.layers.walls import WALL_WIDTH
from mazeviz.view.making.tile_cards import draw_tile, draw_tiles
from mazeviz.view.scene import Card

MAX_CARD_LINES = 30  # more line breaks than this become spaces
EXAMPLE = ((4, 1, None), (2, 6, 0))  # tiles, by row


class CardLine(NamedTuple):
    text: str
    size: float
    lead: float  # its height, in sizes
    is_title: bool = False


def draw_card(canvas: Canvas, card: Card, area: Rect) -> None:
    theme = canvas.theme
    canvas.clickable(area, "card")
    if card.figure:
        FIGURES[card.figure](Canvas(canvas.surface, theme, min(area.w / 900, area.h / 440)), area)
        return
    for shrink in (1, 0.85, 0.7, 0.55, 0.42, 0.3, 0.2):  # as large as fits
        lines = card_lines(canvas, card, shrink, area.w * 9 // 10)
        height = sum(canvas.px(line.size * line.lead) for line in lines)
        if height <= area.h:
            break
    widths = [canvas.width(line.text, line.size, BOLD if line.is_title else MEDIUM) for line in lines]
    if card.over_board:
        plaque = Rect(0, 0, max(widths, default=0) + canvas.px(100), height + canvas.px(60))
        plaque.center = area.center
        canvas.box(plaque, theme.background, 22)
    # Indented lines, as of code, keep their shape only if they share a left edge.
    is_indented = any(line[:1].isspace() for line in card.lines.splitlines() if line.strip())
    left = area.centerx - max((w for w, line in zip(widths, lines, strict=True) if not line.is_title), default=0) / 2
    y, was_title = area.centery - height / 2, True
    for line in lines:
        middle = y + canvas.px(0.65 * line.size)
        if line.is_title:
            canvas.text(line.text, (area.centerx, middle), line.size, theme.text, BOLD, CENTRE)
        elif was_title:
            canvas.fill(Rect(area.centerx - canvas.px(40), middle, canvas.px(80), canvas.px(4)), theme.accent)
        else:
            x, align = (left, LEFT) if is_indented else (area.centerx, CENTRE)
            canvas.text(line.text, (x, middle), line.size, blend(theme.quiet, theme.text, 0.45), MEDIUM, align)
        y, was_title = y + canvas.px(line.size * line.lead), line.is_title


def card_lines(canvas: Canvas, card: Card, shrink: float, width: int) -> list[CardLine]:
    """The title, an empty line for the rule under it, and the rest."""
    title_size, size = 60 * shrink, 30 * shrink
    lines = [CardLine(text, title_size, 1.25, True) for text in canvas.lines(card.title, title_size, width, BOLD)]
    paragraphs = card.lines.splitlines()
    if len(paragraphs) > MAX_CARD_LINES:
        paragraphs = [" ".join(card.lines.split())]
    for number, paragraph in enumerate(paragraphs):
        indent = "  " * min(len(paragraph) - len(paragraph.lstrip()), 24)  # a space of this typeface is narrow
        parts = canvas.lines(paragraph.lstrip(), size, max(width - canvas.width(indent, size), 1), MEDIUM) or [""]
        lines += [] if number else [CardLine("", size, 1.7)]
        lines += [CardLine(indent + text, size, 1.3) for text in parts[:-1]] + [CardLine(indent + parts[-1], size, 1.6)]
    return lines


def draw_words(canvas: Canvas, area: Rect) -> None:
    """A square, a tile, and cells."""
    theme, square = canvas.theme, canvas.px(46)
    middle, foot = area.centery - canvas.px(30), area.centery + canvas.px(120)
    columns = [area.centerx + round(canvas.unit * x) for x in (-330, -70, 255)]
    for shift, is_wall in (-square - canvas.px(4), True), (canvas.px(4), False):
        canvas.box(box := Rect(columns[0] + shift, middle - square // 2, square, square), theme.chip, 6)
        if is_wall:
            canvas.stamp(disc(WALL_WIDTH * square, theme.wall), box.center)
    tile = Rect(columns[1] - square, middle - square, 2 * square, 2 * square)
    draw_tile(canvas, tile, 4, theme.wall, theme.chip)
    canvas.fill(Rect(tile.centerx, tile.y, canvas.px(2), tile.h), theme.background)
    canvas.fill(Rect(tile.x, tile.centery, tile.w, canvas.px(2)), theme.background)
    cells = Rect(columns[2] - 3 * square, middle - 2 * square, 6 * square, 4 * square)
    draw_tiles(canvas, cells, EXAMPLE, theme.wall, theme.chip)
    for y, x in product(range(2), range(3)):
        cell = Rect(cells.x + 2 * x * square, cells.y + 2 * y * square, 2 * square, 2 * square)
        canvas.box(cell.inflate(canvas.px(2), canvas.px(2)), theme.accent, 1, 2)
    names = ("Squares", "wall or floor"), ("A tile", "2×2 squares"), ("Cells", "a tile in each, sooner or later")
    for x, (name, meaning) in zip(columns, names, strict=True):
        canvas.text(name, (x, foot), 26, theme.text, BOLD, CENTRE)
        canvas.text(meaning, (x, foot + canvas.px(34)), 20, theme.quiet, MEDIUM, CENTRE)


def draw_joining(canvas: Canvas, area: Rect) -> None:
    """The eight tiles, then pairs that do and do not join."""
    theme, side, floor = canvas.theme, 2 * canvas.px(40), canvas.theme.chip
    top = area.centery - canvas.px(200)
    canvas.text("Eight tiles", (area.centerx, top + canvas.px(16)), 22, theme.quiet, MEDIUM, CENTRE)
    for tile in range(8):
        rect = Rect(area.centerx + canvas.unit * 108 * (tile - 3.5) - side / 2, top + canvas.px(50), side, side)
        draw_tile(canvas, rect, tile, theme.wall, floor)

    canvas.text("Side by side", (area.centerx, top + canvas.px(200)), 22, theme.quiet, MEDIUM, CENTRE)
    for place, (left, right) in enumerate([(4, 1), (5, 7), (4, 2), (6, 5)]):
        joins = OFFERS[SIDES.index((1, 0)), 1 << right] >> left & 1
        x, y = round(area.centerx + canvas.unit * 224 * (place - 1.5)), top + canvas.px(236)
        pair = Rect(x - side, y, 2 * side, side)
        draw_tiles(canvas, pair, [[left, right]], theme.collapsed if joins else theme.wall, floor)
        canvas.fill(Rect(x - canvas.px(1), y, canvas.px(2), side), theme.background)
        label, colour = ("These join", theme.text) if joins else ("These do not", theme.quiet)
        canvas.text(label, (x, y + side + canvas.px(28)), 22, colour, BOLD, CENTRE)


FIGURES = {"words": draw_words, "tiles": draw_joining}
