"""The page of all keys, in the user's text size. What does not fit goes on to further pages."""

from pygame import Rect

from mazeviz.view.chrome.hints import draw_key
from mazeviz.view.paint.letters import BOLD
from mazeviz.view.paint.pen import CENTRE, Pen
from mazeviz.view.scene import Hint, KeysPage

ROW, COLUMN = 25, 300  # design pixels
MOUSE = "Click for the goal, right click for the start, drag to pan, wheel to zoom."


def draw_keys(pen: Pen, page: KeysPage) -> None:
    whole = pen.surface.get_rect()
    pen.fill(whole, pen.theme.background)
    area = whole.inflate(-pen.px(32), -pen.px(24))
    across, down = max(area.w // pen.px(COLUMN), 1), max((area.h - pen.px(46)) // pen.px(ROW), 3)
    columns = in_columns(page.groups, down)
    pages = -(-len(columns) // across)
    shown = columns[page.number % pages * across :][:across]
    for index, column in enumerate(shown):
        x = area.x + index * area.w // across
        indent = max(pen.width(row.keys, 12.5, BOLD) for row in column if isinstance(row, Hint)) + pen.px(22)
        for place, row in enumerate(column):
            y = area.y + round(pen.px(ROW) * (place + 0.5))
            if isinstance(row, Hint):
                draw_key(pen, row.keys, x, y, 12.5)
                pen.text(
                    pen.clipped(row.label, 13.5, area.w // across - indent - pen.px(6)),
                    (x + indent, y),
                    13.5,
                    pen.theme.text,
                )
            else:
                pen.text(row, (x, y), 16, pen.theme.accent, BOLD)
    turning = f"Page {page.number % pages + 1} of {pages}: F1 turns it, and any other key closes it."
    for place, line in enumerate((MOUSE, turning if pages > 1 else "Any key closes this page.")):
        at = whole.centerx, area.bottom - pen.px(30 - 20 * place)
        pen.text(pen.clipped(line, 13.5, area.w), at, 13.5, pen.theme.quiet, align=CENTRE)
    if pages > 1:
        pen.clickable(Rect(whole), "pages")


def in_columns(groups: dict[str, list[Hint]], down: int) -> list[list[Hint | str]]:
    """A group is split only if no column could hold it."""
    columns: list[list[Hint | str]] = [[]]
    for heading, hints in groups.items():
        if columns[-1] and len(columns[-1]) + 2 + (len(hints) if len(hints) < down else 1) > down:
            columns.append([])
        columns[-1] += ["", heading] if columns[-1] else [heading]
        for hint in hints:
            if len(columns[-1]) >= down:
                columns.append([])
            columns[-1].append(hint)
    return columns
