"""The board while the maze grows."""

import numpy as np
from pygame import Rect

from mazeviz.engine.arrays import Ints, Mask
from mazeviz.model.tracks.growth import GrowthTrack
from mazeviz.view.board_context import BoardContext
from mazeviz.view.colour import Pixels, blend, ease, ramp, sheer
from mazeviz.view.ground import ground
from mazeviz.view.phases.growth.cells import NUMBERS_FROM, Cells, draw_cells, draw_grid, draw_spark_rings
from mazeviz.view.phases.growth.wash import KINDS, heat_at, kinds_on, wash_rows
from mazeviz.view.pixels import window

HOLLOW, BORDER = 0, 1  # entries of the table's first row, which no step has
PLATE_SPANS = 64, 16, 4  # steps
MAX_RINGS = 40  # in one step; beyond that, sparks come too thick to tell apart


def draw(context: BoardContext, growth: GrowthTrack) -> None:
    viewport, moment, stamps = context.viewport, context.scene.moment, growth.history
    known = None if growth.complete else steps_in_plate(growth, context.now)
    entries = context.cached("growth", (growth, known), lambda: entries_of(context, growth))
    tint = table_at(context, growth, context.now).take(entries, mode="clip")
    if moment.part:
        waiting = after_cursor(context, growth, (viewport.xs - 1) // 2, (viewport.ys - 1) // 2)
        tint = np.where(waiting, table_at(context, growth, context.now - 1).take(entries, mode="clip"), tint)
    viewport.paint(context.canvas.surface, ground(context, stamps.walls, known), tint)
    if context.is_map:
        return
    if context.near:
        draw_grid(context, inset=1)
    if context.camera.scale >= NUMBERS_FROM:
        draw_cells(context, cells_in_view(context, growth))
    draw_sparks(context, growth)


def steps_in_plate(growth: GrowthTrack, now: float) -> int:
    """The further ahead the engine is, the longer an old plate holds all that the moment needs."""
    ends = (int(now) // span * span + span * 3 // 2 for span in PLATE_SPANS)
    return next((end for end in ends if end <= growth.length), growth.length)


def entries_of(context: BoardContext, growth: GrowthTrack) -> Ints:
    viewport, stamps, (width, height) = context.viewport, growth.history, context.camera.size
    touched = viewport.sample(stamps.touched, 2, 1)
    entries: Ints = touched * KINDS + kinds_on(viewport, stamps.walls, stamps.sets)
    entries *= touched > 0
    entries[(viewport.ys == 0) | (viewport.ys == height - 1)] = BORDER
    entries[:, (viewport.xs == 0) | (viewport.xs == width - 1)] = BORDER
    return entries


def cooling_of(growth: GrowthTrack) -> float:
    """The steps that a glow lasts."""
    return max(growth.settings.depth + 1.8, growth.guess / 40)


def closing_of(growth: GrowthTrack, now: float) -> float:
    """How far the last step is, in which the glow cools and the hollows fill."""
    return ramp(now, growth.length - 1, growth.length) if growth.complete else 0


def table_at(context: BoardContext, growth: GrowthTrack, now: float) -> Pixels:
    """It ends with the present step. Later ones are clipped to a last entry, which hides them."""
    theme, cooling, closing = context.canvas.theme, cooling_of(growth), closing_of(growth, now)
    last = min(int(now) + 1, growth.length)
    steps = np.arange(max(int(now - cooling) - 2 * growth.settings.depth - 2, 1), last + 1)
    kinds = np.array([summary.kind for summary in growth.summaries[steps[0] - 1 : last]])
    next_collapse = np.minimum.accumulate(np.where(kinds == "collapse", steps, np.inf)[::-1])[::-1]
    settles = np.where(kinds == "adjust", np.minimum(next_collapse, growth.length + 1 - growth.complete), steps)
    heat = heat_at(now - settles, cooling) * (1 - closing) * (kinds != "pick")
    far = 1 - ramp(context.camera.scale, 1.5, 5)
    table = np.zeros((last + 2, KINDS), np.uint32)
    table[steps] = wash_rows(theme, ease(now - steps + 1), ease(now - settles + 1), heat, kinds == "collapse", far)
    table[0, HOLLOW] = table[-1] = sheer(theme.untouched, 1 - closing)
    table[0, BORDER] = sheer(blend(theme.chip, theme.quiet, 0.12), 1 - closing)
    return table.ravel()


def after_cursor(context: BoardContext, growth: GrowthTrack, xs: Ints, ys: Ints) -> Mask:
    """In part of a step, which of these columns and rows of cells it has yet to reach."""
    x, y = growth.cell_reached(context.scene.moment)
    later: Mask = (ys[:, None] > y) | (ys[:, None] == y) & (xs > x)
    return later


def cells_in_view(context: BoardContext, growth: GrowthTrack) -> Cells:
    crop, stamps = context.viewport.crop, growth.history
    left, top = (crop.left - 1) // 2, (crop.top - 1) // 2
    cells = Rect(left, top, crop.right // 2 - left, crop.bottom // 2 - top).clip(0, 0, *stamps.tiles.shape[::-1])
    part, now = window(cells), np.array(context.now)
    if context.scene.moment.part:
        now = now - after_cursor(
            context, growth, np.arange(cells.left, cells.right), np.arange(cells.top, cells.bottom)
        )
    touched, decided = (np.where(steps[part], now - steps[part], -np.inf) for steps in (stamps.touched, stamps.decided))
    corner = 2 * cells.x + 1, 2 * cells.y + 1
    return Cells(corner, touched, decided, stamps.sets[part], stamps.tiles[part], stamps.around[:, *part])


def draw_sparks(context: BoardContext, growth: GrowthTrack) -> None:
    now, life = context.now, min(cooling_of(growth), 2 + growth.guess / 60)
    for step in range(max(int(now - life), 0) + 1, context.scene.moment.current + 1):
        sparks = growth.summaries[step - 1].sparks
        if 0 < len(sparks) <= MAX_RINGS and not (context.scene.moment.part and step == now):
            draw_spark_rings(context, 2 * sparks + 1.5, (now - step + 1) / (life + 1), 1 - closing_of(growth, now))
