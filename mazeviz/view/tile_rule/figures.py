"""The two figures that teach the words of the tile rule."""

from itertools import product

from pygame import Rect

from mazeviz.engine.tiles import OFFERS, SIDES
from mazeviz.view.graphics.canvas import CENTRE, Canvas, disc
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.layers.walls import WALL_WIDTH
from mazeviz.view.scene import Scene
from mazeviz.view.tile_rule.cards import draw_tile, draw_tiles

EXAMPLE = ((4, 1, None), (2, 6, 0))  # tiles, by row


def draw_words(canvas: Canvas, area: Rect, _: Scene) -> None:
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
        canvas.text(meaning, (x, foot + canvas.px(34)), 20, theme.quiet, BOLD, CENTRE)


def draw_joining(canvas: Canvas, area: Rect, _: Scene) -> None:
    """The eight tiles, then pairs that do and do not join."""
    theme, side, floor = canvas.theme, 2 * canvas.px(40), canvas.theme.chip
    top = area.centery - canvas.px(200)
    canvas.text("Eight tiles", (area.centerx, top + canvas.px(16)), 22, theme.quiet, BOLD, CENTRE)
    for tile in range(8):
        rect = Rect(area.centerx + canvas.unit * 108 * (tile - 3.5) - side / 2, top + canvas.px(50), side, side)
        draw_tile(canvas, rect, tile, theme.wall, floor)

    canvas.text("Side by side", (area.centerx, top + canvas.px(200)), 22, theme.quiet, BOLD, CENTRE)
    for place, (left, right) in enumerate([(4, 1), (5, 7), (4, 2), (6, 5)]):
        joins = OFFERS[SIDES.index((1, 0)), 1 << right] >> left & 1
        x, y = round(area.centerx + canvas.unit * 224 * (place - 1.5)), top + canvas.px(236)
        pair = Rect(x - side, y, 2 * side, side)
        draw_tiles(canvas, pair, [[left, right]], theme.collapsed if joins else theme.wall, floor)
        canvas.fill(Rect(x - canvas.px(1), y, canvas.px(2), side), theme.background)
        label, colour = ("These join", theme.text) if joins else ("These do not", theme.quiet)
        canvas.text(label, (x, y + side + canvas.px(28)), 22, colour, BOLD, CENTRE)
