"""The page of all keys, in the user's text size. What does not fit goes on to further pages."""

from pygame import Rect

from mazeviz.view.canvas import CENTRE, Canvas
from mazeviz.view.chrome.hints import draw_key
from mazeviz.view.scene import Hint, KeysPage
from mazeviz.view.text.fonts import BOLD

ROW, COLUMN = 25, 300  # design pixels
MOUSE = "Click for the goal, right click for the start, drag to pan, wheel to zoom."


def draw_keys(canvas: Canvas, page: KeysPage) -> None:
    whole = canvas.surface.get_rect()
    canvas.fill(whole, canvas.theme.background)
    area = whole.inflate(-canvas.px(32), -canvas.px(24))
    across, down = max(area.w // canvas.px(COLUMN), 1), max((area.h - canvas.px(46)) // canvas.px(ROW), 3)
    columns = in_columns(page.groups, down)
    pages = -(-len(columns) // across)
    shown = columns[page.number % pages * across :][:across]
    for index, column in enumerate(shown):
        x = area.x + index * area.w // across
        indent = max(canvas.width(row.keys, 12.5, BOLD) for row in column if isinstance(row, Hint)) + canvas.px(22)
        for place, row in enumerate(column):
            y = area.y + round(canvas.px(ROW) * (place + 0.5))
            if isinstance(row, Hint):
                draw_key(canvas, row.keys, x, y, 12.5)
                canvas.text(
                    canvas.clipped(row.label, 13.5, area.w // across - indent - canvas.px(6)),
                    (x + indent, y),
                    13.5,
                    canvas.theme.text,
                )
            else:
                canvas.text(row, (x, y), 16, canvas.theme.accent, BOLD)
    turning = f"Page {page.number % pages + 1} of {pages}: F1 turns it, and any other key closes it."
    for place, line in enumerate((MOUSE, turning if pages > 1 else "Any key closes this page.")):
        at = whole.centerx, area.bottom - canvas.px(30 - 20 * place)
        canvas.text(canvas.clipped(line, 13.5, area.w), at, 13.5, canvas.theme.quiet, align=CENTRE)
    if pages > 1:
        canvas.clickable(Rect(whole), "pages")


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
