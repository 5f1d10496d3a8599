"""The bar: all phases in a row, and the playhead."""

from pygame import Rect

from mazeviz.playback.moment import Phase
from mazeviz.view.paint.colour import tint
from mazeviz.view.paint.pen import Pen, disc
from mazeviz.view.phases.table import PHASES
from mazeviz.view.scene import Scene


def draw_bar(pen: Pen, scene: Scene, area: Rect) -> None:
    theme, timeline = pen.theme, scene.timeline
    knob = area.x + round(area.w * timeline.offset(scene.moment, timeline.share))
    left, height = float(area.x), pen.px(4 if scene.look.present else 6)
    for phase, track in timeline.tracks.items():
        width, colour = area.w * timeline.share(track), getattr(theme, PHASES[phase].role)
        gap = pen.px(4) * (phase != Phase.TRACE)
        rail = Rect(left, area.centery - height // 2, width - gap, height)
        pen.box(rail, tint(theme.background, colour, 0.3), 3)
        pen.surface.set_clip(Rect(area.topleft, (knob - area.x, area.h)))
        pen.box(rail, colour, 3)
        pen.surface.set_clip(None)
        left += width
    for stop in scene.stops:
        x = area.x + area.w * timeline.offset(stop, timeline.share)
        pen.fill(Rect(x - 1, area.centery - pen.px(7), pen.px(2), pen.px(14)), theme.quiet)
    pen.stamp(disc(pen.px(12 if scene.look.present else 16), theme.text), (knob, area.centery))
    pen.clickable(area.inflate(2 * pen.px(10), pen.px(4)), "bar", number=pen.px(10))
