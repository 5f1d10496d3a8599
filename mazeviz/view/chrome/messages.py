"""Words round the board: the caption, passing messages, progress and tooltips."""

from pygame import Rect

from mazeviz.model.moment import Phase
from mazeviz.view.graphics.canvas import CENTRE, LEFT, Canvas, Point, Target, disc, faded
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.graphics.letters import text_width, wrapped
from mazeviz.view.graphics.printable import printable
from mazeviz.view.layout import CAPTION_LEAD, MAX_CAPTION_SHARE, Layout, caption_lines
from mazeviz.view.phases import caption_of
from mazeviz.view.scene import Controls, Scene, TaskProgress, Tooltip
from mazeviz.view.widgets.dialog import draw_plaque


def draw_caption(canvas: Canvas, scene: Scene, area: Rect) -> None:
    text, metrics = caption_of(scene), scene.look.metrics
    usual = min(canvas.px(metrics.caption), area.h)
    limit = int(MAX_CAPTION_SHARE * canvas.surface.height) if scene.caption else area.h
    size, lines = caption_lines(text, canvas.unit, area.w, usual, limit, metrics)
    if len(lines) == 2 and "\n" not in text:  # even them out
        even = wrapped(text, size, BOLD, min(text_width(printable(text), size, BOLD) * 11 // 20, area.w))
        lines = even if len(even) == 2 else lines
    has_own_words = scene.caption or scene.on_foot or scene.unattended
    asks_for_goal = scene.moment.phase == Phase.GOAL and not (scene.board.chapter.has_goal or has_own_words)
    tells_fault = scene.board.fault and scene.has_finished and not (has_own_words or scene.side_by_side)
    colour = canvas.theme.accent if asks_for_goal else canvas.theme.error if tells_fault else canvas.theme.text
    x, align = (area.centerx, CENTRE) if metrics.centred else (area.x, LEFT)
    for row, line in enumerate(lines):
        y = area.centery + canvas.px(3) + (row - (len(lines) - 1) / 2) * round(CAPTION_LEAD * size)
        canvas.text(line, (x, y), size / canvas.unit, colour, BOLD, align)


def draw_message(canvas: Canvas, scene: Scene, layout: Layout, controls: Controls) -> None:
    """A message takes the caption's place, so that it covers neither the maze nor the hints. A warning has a badge."""
    theme, is_warning = canvas.theme, controls.message_is_warning
    indent, margin = canvas.px(38 if is_warning else 14), canvas.px(14)
    area = layout.caption or edge_clear_of_ends(canvas, scene)
    for size in 15, 13.5, 12:
        lines = canvas.lines(controls.message, size, max(area.w - indent - margin, 1), BOLD)
        if len(lines) * canvas.px(1.2 * size) <= area.h - canvas.px(7):
            break
    lines, pitch = lines[:4], canvas.px(1.2 * size)
    width = indent + max((canvas.width(line, size, BOLD) for line in lines), default=0) + margin
    box = Rect(area.x, area.y + canvas.px(6), width, max(len(lines) * pitch + canvas.px(3), canvas.px(32)))
    if scene.look.metrics.centred or not layout.caption:
        box.center = area.center
    draw_plaque(canvas, box, radius=8)
    canvas.add_target(box, Target("message"))
    if is_warning:
        badge = box.x + canvas.px(20), box.centery
        canvas.stamp(disc(canvas.px(18), theme.error), badge)
        canvas.text("!", badge, 14, theme.panel, BOLD, CENTRE)
    for row, line in enumerate(lines):
        y = box.centery + (row - (len(lines) - 1) / 2) * pitch
        canvas.text(line, (box.x + indent, y), size, theme.text if is_warning else theme.accent, BOLD)


def edge_clear_of_ends(canvas: Canvas, scene: Scene) -> Rect:
    """On a board with no caption: a band across its foot, top or middle, whichever holds neither start nor goal."""
    window, maze = canvas.surface.get_rect(), scene.board.maze
    ends = [scene.camera.centre(end) for end in (maze.start, *maze.goals[:8]) if end] if maze else []
    bands = [Rect(window.w // 6, 0, window.w * 2 // 3, canvas.px(64)) for _ in range(3)]
    bands[0].bottom, bands[2].centery = window.bottom, window.centery
    return min(
        bands, key=lambda band: sum(band.left <= x < band.right and band.top <= y < band.bottom for x, y in ends)
    )


def draw_progress(canvas: Canvas, layout: Layout, task: TaskProgress) -> None:
    """A line along the window's top edge, and at the desk its name in a corner of the board's top edge."""
    canvas.fill(Rect(0, 0, layout.window.w * min(max(task.share, 0.02), 1), canvas.px(3)), canvas.theme.accent)
    if layout.header:
        box = Rect(0, layout.header.bottom - canvas.px(8), canvas.width(task.label, 13) + canvas.px(20), canvas.px(22))
        box.centerx = layout.board.centerx
        draw_plaque(canvas, box, radius=6)
        canvas.text(task.label, box.center, 13, canvas.theme.text, align=CENTRE)


def draw_tooltip(canvas: Canvas, tooltip: Tooltip) -> None:
    window = canvas.surface.get_rect()
    lines = canvas.lines(tooltip.text, 13, max(min(canvas.px(460), window.w - canvas.px(24)), 1))
    width = max(canvas.width(line, 13) for line in lines) + canvas.px(18)
    box = Rect(0, 0, width, len(lines) * canvas.px(18) + canvas.px(8))
    if tooltip.control.centery < window.centery:
        box.midtop = tooltip.pointer[0], tooltip.control.bottom + canvas.px(6)
    else:
        box.midbottom = tooltip.pointer[0], tooltip.control.top - canvas.px(6)
    box.clamp_ip(window)
    draw_plaque(canvas, box, radius=6)
    for row, line in enumerate(lines):
        canvas.text(line, (box.x + canvas.px(9), box.y + canvas.px(13 + 18 * row)), 13, canvas.theme.text)


def draw_spot(canvas: Canvas, shares: Point) -> None:
    """The dot with which the presenter points."""
    centre = shares[0] * canvas.surface.width, shares[1] * canvas.surface.height
    canvas.stamp(faded(disc(canvas.px(44), canvas.theme.error), 0.35), centre)
    canvas.stamp(disc(canvas.px(20), canvas.theme.background), centre)
    canvas.stamp(disc(canvas.px(16), canvas.theme.error), centre)
