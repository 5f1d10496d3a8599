"""What is laid over the board: the tile picker and messages."""

from collections.abc import Sequence

from pygame import Rect

from mazeviz.view.camera import Camera
from mazeviz.view.canvas import CENTRE, Canvas
from mazeviz.view.colour import blend
from mazeviz.view.layout import Layout
from mazeviz.view.scene import Picker
from mazeviz.view.text.fonts import BOLD, MEDIUM
from mazeviz.view.tile_cards import draw_tile

MARGIN = 12  # under a message


def plaque(canvas: Canvas, rect: Rect) -> None:
    canvas.box(rect, canvas.theme.panel, 10)
    canvas.box(rect, blend(canvas.theme.chip, canvas.theme.quiet, 0.25), 10, 1)


def draw_picker(canvas: Canvas, picker: Picker, camera: Camera) -> None:
    theme, side, pitch = canvas.theme, 2 * canvas.px(21), canvas.px(54)
    cell = camera.rect(2 * picker.cell[0] + 1, 2 * picker.cell[1] + 1, 2, 2)
    rect = Rect(0, 0, max(len(picker.tiles) * pitch, canvas.px(170)) + canvas.px(16), canvas.px(116))
    rect.midtop = cell.centerx, cell.bottom + canvas.px(14)
    if rect.bottom > camera.area.bottom:
        rect.bottom = cell.top - canvas.px(14)
    rect.clamp_ip(camera.area)
    plaque(canvas, rect)
    canvas.clickable(rect, "picker")
    canvas.text("Pick this cell’s tile", (rect.centerx, rect.y + canvas.px(20)), 14, theme.text, BOLD, CENTRE)
    for place, tile in enumerate(picker.tiles):
        x = rect.centerx + (place - (len(picker.tiles) - 1) / 2) * pitch - side / 2
        box, chosen = Rect(x, rect.y + canvas.px(42), side, side), tile == picker.chosen
        draw_tile(canvas, box, tile, theme.wall if chosen else theme.maybe_wall, theme.chip)
        if chosen:
            canvas.box(box.inflate(canvas.px(10), canvas.px(10)), theme.accent, 5, 2.5)
        canvas.text(str(place + 1), (box.centerx, box.bottom + canvas.px(17)), 13, theme.quiet, align=CENTRE)
        canvas.clickable(box.inflate(canvas.px(12), canvas.px(12)), "tile", number=place)


def draw_notice(canvas: Canvas, layout: Layout, free: Rect, text: str) -> None:
    """A long one stays for a while and would hide the goal, so it takes the place of what is under the board."""
    if not layout.bar or canvas.width(text, 16, MEDIUM) < layout.board.w / 2:
        draw_message(canvas, free, text)
        return
    window = canvas.surface.get_rect()
    area = Rect(window.topleft, (window.w, window.h + canvas.px(MARGIN - 2)))
    _, rect = message_box(canvas, area, text)
    for band in (layout.caption, layout.bar, layout.hints):
        if band.centery > rect.top:
            strip = Rect(0, band.y, window.w, band.h)
            canvas.fill(strip, canvas.theme.background)
            canvas.clickable(strip.inflate(0, canvas.px(8)), "notice")  # so that a click misses what is hidden
    draw_message(canvas, area, text)


def message_box(canvas: Canvas, area: Rect, text: str, has_bar: bool = False) -> tuple[Sequence[str], Rect]:
    lines = canvas.lines(text, 16, max(area.w - canvas.px(72), canvas.px(60)), MEDIUM)[:4]
    width = max((canvas.width(line, 16, MEDIUM) for line in lines), default=0) + canvas.px(32)
    rect = Rect(0, 0, width, canvas.px(22 * len(lines) + (30 if has_bar else 18)))
    rect.midbottom = area.centerx, area.bottom - canvas.px(MARGIN)
    return lines, rect


def draw_message(canvas: Canvas, area: Rect, text: str, share: float | None = None) -> Rect:
    """At the foot of an area, with a progress bar if there is a share. Gives the area above it."""
    lines, rect = message_box(canvas, area, text, has_bar=share is not None)
    plaque(canvas, rect)
    for row, line in enumerate(lines):
        canvas.text(line, (rect.centerx, rect.y + canvas.px(20 + 22 * row)), 16, canvas.theme.text, MEDIUM, CENTRE)
    if share is not None:
        track = Rect(rect.x + canvas.px(16), rect.bottom - canvas.px(16), rect.w - canvas.px(32), canvas.px(4))
        canvas.fill(track, canvas.theme.chip)
        canvas.fill(Rect(track.topleft, (track.w * min(share, 1), track.h)), canvas.theme.accent)
    return Rect(area.topleft, (area.w, rect.top - area.top))
