"""The panel during growth."""

from mazeviz.model.tracks.growth import GrowthTrack
from mazeviz.model.tracks.growth_history import cell_of
from mazeviz.view.chrome.column import Column
from mazeviz.view.phases.growth.inspector import draw_inspector, draw_tiles
from mazeviz.view.scene import Scene


def draw(column: Column, scene: Scene, growth: GrowthTrack) -> None:
    theme, settings = column.canvas.theme, growth.settings
    decided, superposed, fresh, sparked = growth.counts(scene.moment)
    if scene.look.colonies and column.room.h > column.canvas.px(440):
        column.scale(theme.colonies, "A hue for each colony")
    column.legend([
        (theme.wall, "Decided", decided - fresh),
        (theme.collapsed, "Just collapsed", fresh - sparked),
        (theme.spark, "Just sparked", sparked),
        (theme.maybe_wall, "Superposed", superposed),
        (theme.untouched, "Untouched", settings.width * settings.height - decided - superposed),
    ])  # fmt: skip
    if square := scene.timeline.part_at(scene.moment) or scene.cursor:
        draw_inspector(column, growth, cell_of(square, settings), scene.moment)
    else:
        draw_tiles(column)
        if scene.hints and not scene.unattended:
            column.note("Point at a cell, or use the arrows, to see which tiles it can take and why.")
