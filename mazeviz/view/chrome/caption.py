"""The sentence under the board."""

from pygame import Rect

from mazeviz.model.moment import Phase
from mazeviz.view.canvas import CENTRE, Canvas
from mazeviz.view.chrome.cards import unbroken
from mazeviz.view.phases.table import caption_of
from mazeviz.view.scene import Scene
from mazeviz.view.text.fonts import MEDIUM

STAGE_SIZES, DESK_SIZES = (32, 28, 24), (20, 18, 16)
LONG_SIZES = 24, 20, 17, 14, 12, 10, 8, 6  # for one that needs more than its band
LEAD = 1.25


def draw_caption(canvas: Canvas, scene: Scene, area: Rect) -> None:
    """As large as fits. A long one rises over the foot of the board."""
    text, present = unbroken(caption_of(scene)), scene.look.present
    sizes = STAGE_SIZES if present else DESK_SIZES
    tries = [(size, float(area.h)) for size in sizes]
    tries += [(size, area.bottom * (0.45 if size > 14 else 0.9)) for size in LONG_SIZES if size <= sizes[-1]]
    for size, room in tries:
        lines = canvas.lines(text, size, area.w, MEDIUM)
        if len(lines) * canvas.px(LEAD * size) <= room:
            break
    if len(lines) == 2:  # even them out
        even = canvas.lines(text, size, min(canvas.width(text, size, MEDIUM) * 11 // 20, area.w), MEDIUM)
        lines = even if len(even) == 2 and "\n" not in text else lines
    if (extra := len(lines) * canvas.px(LEAD * size) - area.h) > 0:
        area = Rect(area.x, area.y - extra - canvas.px(16), area.w, area.h + extra + canvas.px(16))
        canvas.fill(area, canvas.theme.background)
    asks = scene.moment.phase == Phase.GOAL and not (
        scene.board.chapter.has_goal or scene.unattended or scene.caption or scene.walking
    )
    for row, line in enumerate(lines):
        y = area.centery + canvas.px(3) + (row - (len(lines) - 1) / 2) * canvas.px(LEAD * size)
        colour = canvas.theme.accent if asks else canvas.theme.text
        canvas.text(line, (area.centerx if present else area.x, y), size, colour, MEDIUM, CENTRE * present)
