"""The bar: all phases in a row, and the playhead."""

from pygame import Rect

from mazeviz.model.moment import Phase
from mazeviz.view.canvas import Canvas, disc
from mazeviz.view.colour import blend
from mazeviz.view.phases.table import PHASES
from mazeviz.view.scene import Scene


def draw_bar(canvas: Canvas, scene: Scene, area: Rect) -> None:
    theme, timeline = canvas.theme, scene.timeline
    knob = area.x + round(area.w * timeline.offset(scene.moment, timeline.share))
    left, height = float(area.x), canvas.px(4 if scene.look.present else 6)
    for phase, track in timeline.tracks.items():
        width, colour = area.w * timeline.share(track), getattr(theme, PHASES[phase].role)
        gap = canvas.px(4) * (phase != Phase.TRACE)
        rail = Rect(left, area.centery - height // 2, width - gap, height)
        canvas.box(rail, blend(theme.background, colour, 0.3), 3)
        canvas.surface.set_clip(Rect(area.topleft, (knob - area.x, area.h)))
        canvas.box(rail, colour, 3)
        canvas.surface.set_clip(None)
        left += width
    for stop in scene.stops:
        x = area.x + area.w * timeline.offset(stop, timeline.share)
        canvas.fill(Rect(x - 1, area.centery - canvas.px(7), canvas.px(2), canvas.px(14)), theme.quiet)
    canvas.stamp(disc(canvas.px(12 if scene.look.present else 16), theme.text), (knob, area.centery))
    canvas.clickable(area.inflate(2 * canvas.px(10), canvas.px(4)), "bar", number=canvas.px(10))
