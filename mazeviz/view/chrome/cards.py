"""Cards, which take the board's place: a title with a few lines, or one of the story's two figures."""

from pygame import Rect

from mazeviz.engine.tiles import OFFERS, SIDES
from mazeviz.view.canvas import CENTRE, Canvas
from mazeviz.view.scene import Card
from mazeviz.view.text.fonts import BOLD, MEDIUM
from mazeviz.view.tile_cards import draw_tile

EXAMPLE = ((4, 1, None), (2, 6, 0))  # tiles, by row


def draw_card(canvas: Canvas, card: Card, area: Rect) -> None:
    if card.figure:
        FIGURES[card.figure](Canvas(canvas.surface, canvas.theme, min(area.w / 900, area.h / 440)), area)
        return
    width = area.w * 9 // 10
    for shrink in (1, 0.85, 0.7, 0.55, 0.42, 0.3, 0.2):  # as large as fits
        title_size, size = 60 * shrink, 30 * shrink
        title = canvas.lines(card.title, title_size, width, BOLD)
        paragraphs = [canvas.lines(line, size, width, MEDIUM) or [""] for line in unbroken(card.lines).splitlines()]
        rows = [(line, title_size, 1.25) for line in title] + [("", size, 1.5)] * bool(paragraphs)
        rows += [(line, size, 1.3 + 0.45 * (line is lines[-1])) for lines in paragraphs for line in lines]
        if (height := sum(canvas.px(size * lead) for _, size, lead in rows)) <= area.h:
            break
    y = area.centery - height / 2 + canvas.px(title_size / 2)
    for number, (line, size, lead) in enumerate(rows):
        if number == len(title):
            canvas.fill(
                Rect(area.centerx - canvas.px(40), y - canvas.px(size / 2), canvas.px(80), canvas.px(4)),
                canvas.theme.accent,
            )
        is_title = number < len(title)
        canvas.text(
            line,
            (area.centerx, y),
            size,
            canvas.theme.text if is_title else canvas.theme.quiet,
            BOLD if is_title else MEDIUM,
            CENTRE,
        )
        y += canvas.px(size * lead)


def unbroken(text: str) -> str:
    """More line breaks than any screen has room for become spaces."""
    return text if len(text.splitlines()) <= 12 else " ".join(text.split())


def draw_words(canvas: Canvas, area: Rect) -> None:
    """A square, a tile, and cells."""
    theme, square = canvas.theme, canvas.px(46)
    middle, foot = area.centery - canvas.px(30), area.centery + canvas.px(120)
    columns = [area.centerx + round(canvas.unit * x) for x in (-330, -70, 255)]
    for shift, colour in (-square - canvas.px(4), theme.wall), (canvas.px(4), theme.chip):
        canvas.fill(Rect(columns[0] + shift, middle - square // 2, square, square), colour)
    tile = Rect(columns[1] - square, middle - square, 2 * square, 2 * square)
    draw_tile(canvas, tile, 1, theme.wall, theme.chip)
    canvas.fill(Rect(tile.centerx, tile.y, 1, tile.h), theme.background)
    canvas.fill(Rect(tile.x, tile.centery, tile.w, 1), theme.background)
    for y, row in enumerate(EXAMPLE):
        for x, each in enumerate(row):
            cell = Rect(columns[2] + (2 * x - 3) * square, middle + (2 * y - 2) * square, 2 * square, 2 * square)
            if each is not None:
                draw_tile(canvas, cell, each, theme.wall, theme.chip)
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
    for place, (left, right) in enumerate([(4, 1), (5, 7), (0, 3), (6, 5)]):
        joins = OFFERS[SIDES.index((1, 0)), 1 << right] >> left & 1
        x, y = round(area.centerx + canvas.unit * 224 * (place - 1.5)), top + canvas.px(236)
        for tile, at in (left, x - side - canvas.px(1)), (right, x + canvas.px(1)):
            draw_tile(canvas, Rect(at, y, side, side), tile, theme.collapsed if joins else theme.wall, floor)
        label, colour = ("These join", theme.text) if joins else ("These do not", theme.quiet)
        canvas.text(label, (x, y + side + canvas.px(28)), 22, colour, BOLD, CENTRE)


FIGURES = {"words": draw_words, "tiles": draw_joining}
