"""Cards, which take the board's place: a title with a few lines, or one of the story's two figures."""

from pygame import Rect

from mazeviz.engine.growth.tiles import OFFERS, SIDES
from mazeviz.view.paint.letters import BOLD, MEDIUM
from mazeviz.view.paint.pen import CENTRE, Pen
from mazeviz.view.phases.growth.cells import draw_tile
from mazeviz.view.scene import Card

EXAMPLE = ((4, 1, None), (2, 6, 0))  # tiles, by row


def draw_card(pen: Pen, card: Card, area: Rect) -> None:
    if card.figure:
        FIGURES[card.figure](Pen(pen.surface, pen.theme, min(area.w / 900, area.h / 440)), area)
        return
    width = area.w * 9 // 10
    for shrink in (1, 0.85, 0.7, 0.55, 0.42, 0.3, 0.2):  # as large as fits
        title_size, size = 60 * shrink, 30 * shrink
        title = pen.lines(card.title, title_size, width, BOLD)
        paragraphs = [pen.lines(line, size, width, MEDIUM) or [""] for line in unbroken(card.lines).splitlines()]
        rows = [(line, title_size, 1.25) for line in title] + [("", size, 1.5)] * bool(paragraphs)
        rows += [(line, size, 1.3 + 0.45 * (line is lines[-1])) for lines in paragraphs for line in lines]
        if (height := sum(pen.px(size * lead) for _, size, lead in rows)) <= area.h:
            break
    y = area.centery - height / 2 + pen.px(title_size / 2)
    for number, (line, size, lead) in enumerate(rows):
        if number == len(title):
            pen.fill(Rect(area.centerx - pen.px(40), y - pen.px(size / 2), pen.px(80), pen.px(4)), pen.theme.accent)
        is_title = number < len(title)
        pen.text(
            line,
            (area.centerx, y),
            size,
            pen.theme.text if is_title else pen.theme.quiet,
            BOLD if is_title else MEDIUM,
            CENTRE,
        )
        y += pen.px(size * lead)


def unbroken(text: str) -> str:
    """More line breaks than any screen has room for become spaces."""
    return text if len(text.splitlines()) <= 12 else " ".join(text.split())


def draw_words(pen: Pen, area: Rect) -> None:
    """A square, a tile, and cells."""
    theme, square = pen.theme, pen.px(46)
    middle, foot = area.centery - pen.px(30), area.centery + pen.px(120)
    columns = [area.centerx + round(pen.unit * x) for x in (-330, -70, 255)]
    for shift, colour in (-square - pen.px(4), theme.wall), (pen.px(4), theme.chip):
        pen.fill(Rect(columns[0] + shift, middle - square // 2, square, square), colour)
    tile = Rect(columns[1] - square, middle - square, 2 * square, 2 * square)
    draw_tile(pen, tile, 1, theme.wall, theme.chip)
    pen.fill(Rect(tile.centerx, tile.y, 1, tile.h), theme.background)
    pen.fill(Rect(tile.x, tile.centery, tile.w, 1), theme.background)
    for y, row in enumerate(EXAMPLE):
        for x, each in enumerate(row):
            cell = Rect(columns[2] + (2 * x - 3) * square, middle + (2 * y - 2) * square, 2 * square, 2 * square)
            if each is not None:
                draw_tile(pen, cell, each, theme.wall, theme.chip)
            pen.box(cell.inflate(pen.px(2), pen.px(2)), theme.accent, 1, 2)
    names = ("Squares", "wall or floor"), ("A tile", "2×2 squares"), ("Cells", "a tile in each, sooner or later")
    for x, (name, meaning) in zip(columns, names, strict=True):
        pen.text(name, (x, foot), 26, theme.text, BOLD, CENTRE)
        pen.text(meaning, (x, foot + pen.px(34)), 20, theme.quiet, MEDIUM, CENTRE)


def draw_joining(pen: Pen, area: Rect) -> None:
    """The eight tiles, then pairs that do and do not join."""
    theme, side, floor = pen.theme, 2 * pen.px(40), pen.theme.chip
    top = area.centery - pen.px(200)
    pen.text("Eight tiles", (area.centerx, top + pen.px(16)), 22, theme.quiet, MEDIUM, CENTRE)
    for tile in range(8):
        rect = Rect(area.centerx + pen.unit * 108 * (tile - 3.5) - side / 2, top + pen.px(50), side, side)
        draw_tile(pen, rect, tile, theme.wall, floor)

    pen.text("Side by side", (area.centerx, top + pen.px(200)), 22, theme.quiet, MEDIUM, CENTRE)
    for place, (left, right) in enumerate([(4, 1), (5, 7), (0, 3), (6, 5)]):
        joins = OFFERS[SIDES.index((1, 0)), 1 << right] >> left & 1
        x, y = round(area.centerx + pen.unit * 224 * (place - 1.5)), top + pen.px(236)
        for tile, at in (left, x - side - pen.px(1)), (right, x + pen.px(1)):
            draw_tile(pen, Rect(at, y, side, side), tile, theme.collapsed if joins else theme.wall, floor)
        label, colour = ("These join", theme.text) if joins else ("These do not", theme.quiet)
        pen.text(label, (x, y + side + pen.px(28)), 22, colour, BOLD, CENTRE)


FIGURES = {"words": draw_words, "tiles": draw_joining}
