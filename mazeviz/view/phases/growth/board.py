"""The board while the maze grows."""

import numpy as np
from pygame import Rect

from mazeviz.engine.arrays import Ints, Mask
from mazeviz.playback.tracks.growth import GrowthTrack
from mazeviz.view.easel import Easel
from mazeviz.view.ground import ground
from mazeviz.view.paint.colour import Pixels, ease, ramp, sheer, tint
from mazeviz.view.paint.pixels import window
from mazeviz.view.phases.growth.cells import NUMBERS_FROM, Cells, draw_cells, draw_grid, draw_spark_rings
from mazeviz.view.phases.growth.wash import KINDS, heat_at, kinds_on, wash_rows

HOLLOW, BORDER = 0, 1  # entries of the table's first row, which no step has
PLATE_SPANS = 64, 16, 4  # steps
MOST_RINGS = 40  # in one step; beyond that, sparks come too thick to tell apart


def draw(easel: Easel, growth: GrowthTrack) -> None:
    sheet, moment, stamps = easel.sheet, easel.scene.moment, growth.stamps
    known = None if growth.complete else steps_in_plate(growth, easel.now)
    entries = easel.plate("growth", (growth, known), lambda: entries_of(easel, growth))
    wash = table_at(easel, growth, easel.now).take(entries, mode="clip")
    if moment.part:
        waiting = after_cursor(easel, growth, (sheet.xs - 1) // 2, (sheet.ys - 1) // 2)
        wash = np.where(waiting, table_at(easel, growth, easel.now - 1).take(entries, mode="clip"), wash)
    sheet.show(easel.pen.surface, ground(easel, stamps.walls, known), wash)
    if easel.is_map:
        return
    if easel.near:
        draw_grid(easel, inset=1)
    if easel.camera.scale >= NUMBERS_FROM:
        draw_cells(easel, cells_in_view(easel, growth))
    draw_sparks(easel, growth)


def steps_in_plate(growth: GrowthTrack, now: float) -> int:
    """The further ahead the engine is, the longer an old plate holds all that the moment needs."""
    ends = (int(now) // span * span + span * 3 // 2 for span in PLATE_SPANS)
    return next((end for end in ends if end <= growth.length), growth.length)


def entries_of(easel: Easel, growth: GrowthTrack) -> Ints:
    sheet, stamps, (width, height) = easel.sheet, growth.stamps, easel.camera.size
    touched = sheet.sample(stamps.touched, 2, 1)
    entries: Ints = touched * KINDS + kinds_on(sheet, stamps.walls, stamps.sets)
    entries *= touched > 0
    entries[(sheet.ys == 0) | (sheet.ys == height - 1)] = BORDER
    entries[:, (sheet.xs == 0) | (sheet.xs == width - 1)] = BORDER
    return entries


def cooling_of(growth: GrowthTrack) -> float:
    """The steps that a glow lasts."""
    return max(growth.settings.depth + 1.8, growth.guess / 40)


def closing_of(growth: GrowthTrack, now: float) -> float:
    """How far the last step is, in which the glow cools and the hollows fill."""
    return ramp(now, growth.length - 1, growth.length) if growth.complete else 0


def table_at(easel: Easel, growth: GrowthTrack, now: float) -> Pixels:
    """It ends with the present step. Later ones are clipped to a last entry, which hides them."""
    theme, cooling, closing = easel.pen.theme, cooling_of(growth), closing_of(growth, now)
    last = min(int(now) + 1, growth.length)
    steps = np.arange(max(int(now - cooling) - 2 * growth.settings.depth - 2, 1), last + 1)
    kinds = np.array([beat.kind for beat in growth.beats[steps[0] - 1 : last]])
    next_collapse = np.minimum.accumulate(np.where(kinds == "collapse", steps, np.inf)[::-1])[::-1]
    settles = np.where(kinds == "adjust", np.minimum(next_collapse, growth.length + 1 - growth.complete), steps)
    heat = heat_at(now - settles, cooling) * (1 - closing) * (kinds != "pick")
    far = 1 - ramp(easel.camera.scale, 1.5, 5)
    table = np.zeros((last + 2, KINDS), np.uint32)
    table[steps] = wash_rows(theme, ease(now - steps + 1), ease(now - settles + 1), heat, kinds == "collapse", far)
    table[0, HOLLOW] = table[-1] = sheer(theme.untouched, 1 - closing)
    table[0, BORDER] = sheer(tint(theme.chip, theme.quiet, 0.12), 1 - closing)
    return table.ravel()


def after_cursor(easel: Easel, growth: GrowthTrack, xs: Ints, ys: Ints) -> Mask:
    """In part of a step, which of these columns and rows of cells it has yet to reach."""
    x, y = growth.cell_reached(easel.scene.moment)
    later: Mask = (ys[:, None] > y) | (ys[:, None] == y) & (xs > x)
    return later


def cells_in_view(easel: Easel, growth: GrowthTrack) -> Cells:
    crop, stamps = easel.sheet.crop, growth.stamps
    left, top = (crop.left - 1) // 2, (crop.top - 1) // 2
    cells = Rect(left, top, crop.right // 2 - left, crop.bottom // 2 - top).clip(0, 0, *stamps.tiles.shape[::-1])
    part, now = window(cells), np.array(easel.now)
    if easel.scene.moment.part:
        now = now - after_cursor(easel, growth, np.arange(cells.left, cells.right), np.arange(cells.top, cells.bottom))
    touched, decided = (np.where(steps[part], now - steps[part], -np.inf) for steps in (stamps.touched, stamps.decided))
    corner = 2 * cells.x + 1, 2 * cells.y + 1
    return Cells(corner, touched, decided, stamps.sets[part], stamps.tiles[part], stamps.around[:, *part])


def draw_sparks(easel: Easel, growth: GrowthTrack) -> None:
    now, life = easel.now, min(cooling_of(growth), 2 + growth.guess / 60)
    for step in range(max(int(now - life), 0) + 1, easel.scene.moment.current + 1):
        sparks = growth.beats[step - 1].sparks
        if 0 < len(sparks) <= MOST_RINGS and not (easel.scene.moment.part and step == now):
            draw_spark_rings(easel, 2 * sparks + 1.5, (now - step + 1) / (life + 1), 1 - closing_of(growth, now))
