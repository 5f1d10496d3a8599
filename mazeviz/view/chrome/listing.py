"""A list to choose from, over the board: the outline of a talk, or whatever matches what is typed."""

from pygame import Rect

from mazeviz.view.canvas import RIGHT, Canvas
from mazeviz.view.chrome.popups import plaque
from mazeviz.view.colour import blend
from mazeviz.view.scene import Entry, Listing
from mazeviz.view.text.fonts import BOLD, MEDIUM, REGULAR

WIDTH, ROW, MARGIN = 640, 30, 16  # design pixels


def draw_listing(canvas: Canvas, listing: Listing, area: Rect) -> None:
    theme, row, margin = canvas.theme, canvas.px(ROW), canvas.px(MARGIN)
    head = 2 * margin + row * (1 + (listing.typed is not None) + bool(listing.note))
    count = max(min(len(listing.entries), (area.h - head - margin) // row), 0)
    rect = Rect(0, 0, min(canvas.px(WIDTH), area.w), head + count * row)
    rect.midtop = area.centerx, area.y + margin // 2
    plaque(canvas, rect)
    canvas.clickable(rect, "listing")
    line = Rect(rect.x + margin, rect.y + margin - canvas.px(4), rect.w - 2 * margin, row)
    canvas.text(listing.title, line.midleft, 17, theme.text, BOLD)
    if count < len(listing.entries):
        canvas.text(f"{listing.chosen + 1} of {len(listing.entries)}", line.midright, 13, theme.quiet, align=RIGHT)
    line.y += row
    if listing.typed is not None:
        canvas.box(line, theme.background, 6)
        canvas.box(line, theme.accent, 6, 1.5)
        canvas.text(
            canvas.clipped(listing.typed, 16, line.w - margin), (line.x + canvas.px(10), line.centery), 16, theme.text
        )
        line.y += row + canvas.px(6)
    first = min(max(listing.chosen - count // 2, 0), len(listing.entries) - count)
    for index in range(first, first + count):
        if index == listing.chosen:
            canvas.box(line, blend(theme.chip, theme.accent, 0.2), 6)
        draw_entry(canvas, listing.entries[index], line, indented=any(entry.heading for entry in listing.entries[:1]))
        canvas.clickable(line.copy(), "entry", number=index)
        line.y += row
    canvas.text(canvas.clipped(listing.note, 13, line.w), (line.x, line.centery + canvas.px(4)), 13, theme.quiet)


def draw_entry(canvas: Canvas, entry: Entry, line: Rect, *, indented: bool) -> None:
    left, right = line.x + canvas.px(28 if indented and not entry.heading else 10), line.right - canvas.px(10)
    aside = canvas.text(
        canvas.clipped(entry.aside, 13, line.w // 3, MEDIUM),
        (right, line.centery),
        13,
        canvas.theme.quiet,
        MEDIUM,
        RIGHT,
    )
    weight = BOLD if entry.heading else REGULAR
    label = canvas.clipped(entry.label[:200], 15, right - left - aside - canvas.px(14), weight)
    canvas.text(label, (left, line.centery), 15, canvas.theme.text, weight)
