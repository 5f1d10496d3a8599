"""The figure that teaches the words of the sample rule."""

from math import ceil

from pygame import Rect

from mazeviz.view.graphics.canvas import CENTRE, Canvas
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.sample_rule.pictures import draw_pattern, draw_sample_with_sources
from mazeviz.view.scene import Scene


def draw_sample_figure(canvas: Canvas, area: Rect, scene: Scene) -> None:
    """The sample, and the patterns that are cut from it."""
    growth, theme = scene.board.growth, canvas.theme
    assert growth
    patterns, top = growth.settings.patterns, area.centery - canvas.px(190)
    sample = Rect(area.centerx - canvas.px(420), top, canvas.px(300), canvas.px(300))
    room = Rect(area.centerx - canvas.px(50), top, canvas.px(470), canvas.px(300))
    draw_sample_with_sources(canvas, sample, patterns, None)
    columns = next(count for count in range(1, 40) if count * (room.h * count // room.w) >= patterns.count)
    pitch = min(room.w // columns, canvas.px(100))
    top = room.centery - pitch * ceil(patterns.count / columns) // 2
    for pattern in range(patterns.count):
        row, column = divmod(pattern, columns)
        place = Rect(room.centerx + (column - columns / 2) * pitch, top + row * pitch, 0.84 * pitch, 0.84 * pitch)
        draw_pattern(canvas, place, patterns, pattern, theme.maybe_wall)
    size, ways = f"{patterns.size}×{patterns.size}", "" if growth.settings.upright else ", turned and mirrored too"
    names = ("The sample", "a small drawing"), (f"Its {patterns.count} patterns", f"every {size} piece{ways}")
    for rect, (name, meaning) in zip((sample, room), names, strict=True):
        canvas.text(name, (rect.centerx, rect.bottom + canvas.px(36)), 26, theme.text, BOLD, CENTRE)
        canvas.text(meaning, (rect.centerx, rect.bottom + canvas.px(70)), 20, theme.quiet, BOLD, CENTRE)
