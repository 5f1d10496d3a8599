"""The presenter's window: what the room sees, the next stop, the notes, the time and the list of stops."""

from dataclasses import dataclass
from functools import partial

import pygame
from pygame import Rect, Surface

from mazeviz.view.graphics.canvas import RIGHT, Canvas
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.graphics.render_cache import Same
from mazeviz.view.widgets.basic import Focus, Label, Row
from mazeviz.view.widgets.list_box import ListBox

NOTES_SIZES = (16, 20, 24, 28, 34, 42, 52)  # design pixels
MARGIN, LABEL = 20, 26


@dataclass(frozen=True)
class PresenterView:
    room: Surface  # the frame that the room sees
    is_moving: bool  # if so, that frame is scaled in haste
    following_label: str
    following: Surface | None  # a picture of the next stop
    following_text: str  # until there is one
    notes: str
    notes_size: float
    notes_scroll: int  # in lines
    time_used: str
    timer_buttons: Row
    clock: str
    stops: ListBox
    status: str
    is_warning: bool  # whether that status is one
    buttons: Row


def draw_presenter_view(canvas: Canvas, view: PresenterView) -> None:
    theme, px = canvas.theme, canvas.px
    canvas.fill(canvas.surface.get_rect(), theme.background)
    whole = canvas.surface.get_rect().inflate(-2 * px(MARGIN), -px(MARGIN))
    footer = Rect(whole.x, whole.bottom - px(32), whole.w, px(32))
    upper = Rect(whole.x, whole.y + px(LABEL), whole.w * 62 // 100, (footer.y - whole.y) * 62 // 100)
    present = Rect(upper.topleft, view.room.get_rect().fit(upper).size)
    left = max(present.right, whole.centerx) + px(MARGIN)
    side = Rect(left, upper.y, whole.right - left, footer.y - upper.y - px(10))
    if min(*present.size, *side.size) < px(60):
        return
    draw_picture(canvas, "On screen", present, theme.accent)
    draw_room(canvas.surface, present, view.room, is_moving=view.is_moving)
    canvas.clickable(present, "room")
    notes = Rect(upper.x, present.bottom + px(16), side.x - px(MARGIN) - upper.x, side.bottom - present.bottom - px(16))
    version = view.notes, view.notes_size, view.notes_scroll
    canvas.draw_cached("notes", notes, version, theme.background, lambda: draw_notes(canvas, notes, view))
    draw_side(canvas, side, view)

    buttons = Rect(footer.right - view.buttons.width(canvas), footer.y, view.buttons.width(canvas), footer.h)
    view.buttons.draw(canvas, buttons, Focus())
    status = canvas.clipped(view.status, 15, buttons.x - footer.x - px(10))
    canvas.text(status, footer.midleft, 15, theme.error if view.is_warning else theme.quiet)


def draw_room(surface: Surface, rect: Rect, room: Surface, *, is_moving: bool) -> None:
    scale = pygame.transform.scale if is_moving else pygame.transform.smoothscale
    surface.blit(scale(room, rect.size), rect)


def draw_picture(canvas: Canvas, label: str, rect: Rect, colour: int) -> None:
    """The label and the frame of one."""
    canvas.text(label, (rect.x, rect.y - canvas.px(16)), 14, canvas.theme.quiet)
    pygame.draw.rect(canvas.surface, colour, rect.inflate(2 * canvas.px(2), 2 * canvas.px(2)), canvas.px(2), 4)


def draw_side(canvas: Canvas, area: Rect, view: PresenterView) -> None:
    theme, px = canvas.theme, canvas.px
    picture = view.room.get_rect().fit(Rect(area.topleft, (area.w, area.h // 2)))
    picture.topleft = area.topleft
    draw_picture(canvas, view.following_label, picture, theme.chip)
    if following := view.following:
        scaled = partial(pygame.transform.smoothscale, following, picture.size)
        canvas.surface.blit(canvas.cache.get("next stop", (Same(following), picture.size), scaled), picture)
    else:
        with canvas.clipped_to(picture):
            Label(view.following_text, 18).draw(canvas, picture.inflate(-px(28), -px(28)), Focus())
    middle = picture.bottom + px(40)
    canvas.text(view.time_used, (area.x, middle), 42, theme.text, BOLD)
    left = area.x + canvas.width("0" * len(view.time_used), 42, BOLD)
    view.timer_buttons.draw(canvas, Rect(left, middle - px(16), area.right - px(70) - left, px(32)), Focus())
    canvas.text(view.clock, (area.right, middle), 22, theme.quiet, align=RIGHT)
    stops = Rect(area.x, middle + px(34), area.w, area.bottom - middle - px(34))
    with canvas.clipped_to(stops):
        view.stops.draw(canvas, stops, Focus())


def draw_notes(canvas: Canvas, area: Rect, view: PresenterView) -> None:
    theme, size = canvas.theme, view.notes_size
    canvas.box(area, theme.panel, 10)
    canvas.clickable(area, "notes")
    inner, pitch = area.inflate(-canvas.px(36), -canvas.px(24)), canvas.px(1.35 * size)
    lines = canvas.lines(view.notes or "No notes.", size, max(inner.w, 1))
    rows = max(inner.h // pitch, 1)
    first = min(view.notes_scroll, max(len(lines) - rows, 0))
    for row, line in enumerate(lines[first : first + rows]):
        canvas.text(line, (inner.x, inner.y + (row + 0.5) * pitch), size, theme.text if view.notes else theme.quiet)
    if first + rows < len(lines):
        canvas.text("scroll for more ↓", (inner.right, area.bottom - canvas.px(10)), 12, theme.accent, align=RIGHT)
