"""What is laid over the board: the eight tiles, the tile picker, the keys, and messages."""

from pygame import Rect

from mazeviz.engine.growth.tiles import OFFERS, SIDES
from mazeviz.view.chrome.frame import draw_key
from mazeviz.view.paint.camera import Camera
from mazeviz.view.paint.colour import tint
from mazeviz.view.paint.letters import BOLD, MEDIUM
from mazeviz.view.paint.pen import CENTRE, Pen
from mazeviz.view.phases.growth.cells import draw_tile
from mazeviz.view.scene import Hint, Picker


def card(pen: Pen, rect: Rect) -> None:
    pen.box(rect, pen.theme.panel, 10)
    pen.box(rect, tint(pen.theme.chip, pen.theme.quiet, 0.25), 10, 1)


def draw_intro(pen: Pen, area: Rect) -> None:
    """The eight tiles, then pairs that do and do not join."""
    pen.fill(area, pen.theme.background)
    pen = Pen(pen.surface, pen.theme, min(area.w / 900, area.h / 440))
    theme, side, floor = pen.theme, 2 * pen.px(40), pen.theme.chip
    top = area.centery - pen.px(200)
    pen.text("Eight tiles", (area.centerx, top + pen.px(16)), 22, theme.quiet, MEDIUM, CENTRE)
    for tile in range(8):
        rect = Rect(area.centerx + pen.unit * 108 * (tile - 3.5) - side / 2, top + pen.px(50), side, side)
        draw_tile(pen, rect, tile, theme.wall, floor)

    pen.text("One rule", (area.centerx, top + pen.px(200)), 22, theme.quiet, MEDIUM, CENTRE)
    for place, (left, right) in enumerate([(4, 1), (5, 7), (0, 3), (6, 5)]):
        joins = OFFERS[SIDES.index((1, 0)), 1 << right] >> left & 1
        x, y = round(area.centerx + pen.unit * 224 * (place - 1.5)), top + pen.px(236)
        for tile, at in (left, x - side - pen.px(1)), (right, x + pen.px(1)):
            draw_tile(pen, Rect(at, y, side, side), tile, theme.collapsed if joins else theme.wall, floor)
        label, colour = ("These join", theme.text) if joins else ("These do not", theme.quiet)
        pen.text(label, (x, y + side + pen.px(28)), 22, colour, BOLD, CENTRE)


def draw_picker(pen: Pen, picker: Picker, camera: Camera) -> None:
    theme, side, pitch = pen.theme, 2 * pen.px(21), pen.px(54)
    cell = camera.rect(2 * picker.cell[0] + 1, 2 * picker.cell[1] + 1, 2, 2)
    rect = Rect(0, 0, max(len(picker.tiles) * pitch, pen.px(170)) + pen.px(16), pen.px(116))
    rect.midtop = cell.centerx, cell.bottom + pen.px(14)
    if rect.bottom > camera.area.bottom:
        rect.bottom = cell.top - pen.px(14)
    rect.clamp_ip(camera.area)
    card(pen, rect)
    pen.clickable(rect, "picker")
    pen.text("Pick this cell’s tile", (rect.centerx, rect.y + pen.px(20)), 14, theme.text, BOLD, CENTRE)
    for place, tile in enumerate(picker.tiles):
        x = rect.centerx + (place - (len(picker.tiles) - 1) / 2) * pitch - side / 2
        box, chosen = Rect(x, rect.y + pen.px(42), side, side), tile == picker.chosen
        draw_tile(pen, box, tile, theme.wall if chosen else theme.maybe_wall, theme.chip)
        if chosen:
            pen.box(box.inflate(pen.px(10), pen.px(10)), theme.accent, 5, 2.5)
        pen.text(str(place + 1), (box.centerx, box.bottom + pen.px(17)), 13, theme.quiet, align=CENTRE)
        pen.clickable(box.inflate(pen.px(12), pen.px(12)), "tile", number=place)


def draw_keys(pen: Pen, groups: dict[str, list[Hint]]) -> None:
    """Three columns of two groups each, as large as the window allows."""
    whole = pen.surface.get_rect()
    pen.fill(whole, pen.theme.background)
    headings = list(groups)
    columns = [headings[first : first + 2] for first in range(0, len(headings), 2)]
    rows = max(sum(len(groups[heading]) + 1.8 for heading in column) for column in columns)
    pen = Pen(pen.surface, pen.theme, min(whole.w / 1110, whole.h / (27 * rows + 70)))
    top = whole.centery - pen.px(27 * rows / 2 + 4)
    for index, column in enumerate(columns):
        x, y = whole.centerx + round(pen.unit * ((-534, -190, 192)[index])), top
        indent = max(pen.width(hint.keys, 14, BOLD) for heading in column for hint in groups[heading])
        for heading in column:
            pen.text(heading, (x, y), 18, pen.theme.accent, BOLD)
            y += pen.px(31)
            for hint in groups[heading]:
                draw_key(pen, hint.keys, x, y, 14)
                pen.text(hint.label, (x + indent + pen.px(24), y), 15, pen.theme.text)
                y += pen.px(27)
            y += pen.px(17)
    pen.text(
        "Mouse: click for the goal, right click for the start, drag to pan, wheel to zoom. Any key closes this page.",
        (whole.centerx, top + pen.px(27 * rows)),
        14,
        pen.theme.quiet,
        align=CENTRE,
    )


def draw_message(pen: Pen, area: Rect, text: str, share: float | None = None) -> Rect:
    """At the foot of an area, with a progress bar if there is a share. Gives the area above it."""
    lines = pen.lines(text, 16, max(area.w - pen.px(72), pen.px(60)), MEDIUM)[:4]
    width = max((pen.width(line, 16, MEDIUM) for line in lines), default=0) + pen.px(32)
    rect = Rect(0, 0, width, pen.px(22 * len(lines) + (18 if share is None else 30)))
    rect.midbottom = area.centerx, area.bottom - pen.px(12)
    card(pen, rect)
    for row, line in enumerate(lines):
        pen.text(line, (rect.centerx, rect.y + pen.px(20 + 22 * row)), 16, pen.theme.text, MEDIUM, CENTRE)
    if share is not None:
        track = Rect(rect.x + pen.px(16), rect.bottom - pen.px(16), rect.w - pen.px(32), pen.px(4))
        pen.fill(track, pen.theme.chip)
        pen.fill(Rect(track.topleft, (track.w * min(share, 1), track.h)), pen.theme.accent)
    return Rect(area.topleft, (area.w, rect.top - area.top))
