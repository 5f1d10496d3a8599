"""A list to choose from, over the board: the outline of a talk, or whatever matches what is typed."""

from pygame import Rect

from mazeviz.view.chrome.popups import plaque
from mazeviz.view.paint.colour import tint
from mazeviz.view.paint.letters import BOLD, MEDIUM, REGULAR
from mazeviz.view.paint.pen import RIGHT, Pen
from mazeviz.view.scene import Entry, Listing

WIDTH, ROW, MARGIN = 640, 30, 16  # design pixels


def draw_listing(pen: Pen, listing: Listing, area: Rect) -> None:
    theme, row, margin = pen.theme, pen.px(ROW), pen.px(MARGIN)
    head = 2 * margin + row * (1 + (listing.typed is not None) + bool(listing.note))
    count = max(min(len(listing.entries), (area.h - head - margin) // row), 0)
    rect = Rect(0, 0, min(pen.px(WIDTH), area.w), head + count * row)
    rect.midtop = area.centerx, area.y + margin // 2
    plaque(pen, rect)
    pen.clickable(rect, "listing")
    line = Rect(rect.x + margin, rect.y + margin - pen.px(4), rect.w - 2 * margin, row)
    pen.text(listing.title, line.midleft, 17, theme.text, BOLD)
    if count < len(listing.entries):
        pen.text(f"{listing.chosen + 1} of {len(listing.entries)}", line.midright, 13, theme.quiet, align=RIGHT)
    line.y += row
    if listing.typed is not None:
        pen.box(line, theme.background, 6)
        pen.box(line, theme.accent, 6, 1.5)
        pen.text(pen.clipped(listing.typed, 16, line.w - margin), (line.x + pen.px(10), line.centery), 16, theme.text)
        line.y += row + pen.px(6)
    first = min(max(listing.chosen - count // 2, 0), len(listing.entries) - count)
    for index in range(first, first + count):
        if index == listing.chosen:
            pen.box(line, tint(theme.chip, theme.accent, 0.2), 6)
        draw_entry(pen, listing.entries[index], line, indented=any(entry.heading for entry in listing.entries[:1]))
        pen.clickable(line.copy(), "entry", number=index)
        line.y += row
    pen.text(pen.clipped(listing.note, 13, line.w), (line.x, line.centery + pen.px(4)), 13, theme.quiet)


def draw_entry(pen: Pen, entry: Entry, line: Rect, *, indented: bool) -> None:
    left, right = line.x + pen.px(28 if indented and not entry.heading else 10), line.right - pen.px(10)
    aside = pen.text(
        pen.clipped(entry.aside, 13, line.w // 3, MEDIUM), (right, line.centery), 13, pen.theme.quiet, MEDIUM, RIGHT
    )
    weight = BOLD if entry.heading else REGULAR
    label = pen.clipped(entry.label[:200], 15, right - left - aside - pen.px(14), weight)
    pen.text(label, (left, line.centery), 15, pen.theme.text, weight)
