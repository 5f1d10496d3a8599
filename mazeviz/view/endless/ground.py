"""The plane as it grows. Each plot has its own clock, so the wash goes by how long ago a cell was touched."""

from functools import lru_cache

import numpy as np

from mazeviz.engine.arrays import Floats, Ints
from mazeviz.playback.endless.land import DOOR_STEPS, PLOT, Land
from mazeviz.view.easel import Easel
from mazeviz.view.ground import sharpness_at, tinted
from mazeviz.view.paint.colour import Pixels, ease, mix, ramp, sheer
from mazeviz.view.paint.pixels import washed
from mazeviz.view.paint.sheet import DotSheet, sampled
from mazeviz.view.phases.growth.cells import NUMBERS_FROM, Cells, draw_cells, draw_grid, draw_spark_rings
from mazeviz.view.phases.growth.wash import KINDS, heat_at, kinds_on, wash_rows
from mazeviz.view.phases.search.glow import bare_ground
from mazeviz.view.theme import Theme

TICKS = 4  # rows of the table for each step
COOLING = 3.0  # steps
RING_STEPS = 4


def draw_ground(easel: Easel, land: Land, dim: float) -> None:
    """As the search comes, it `dim`s to bare walls, grown or not."""
    sheet, scene, theme = easel.sheet, easel.scene, easel.pen.theme
    shades = easel.plate("plane shades", (land, land.arrivals), lambda: shades_on(easel, land))
    if dim == 1:
        sheet.show(easel.pen.surface, bare_ground(theme, easel.camera.scale).take(shades))
        return
    tones = sheet.sample(land.tones, 2) if easel.near and scene.look.colonies else None
    if easel.near:
        since_doors = clocks_at(land, sheet.xs, sheet.ys) - land.steps - DOOR_STEPS
        doors = sheet.sample(land.doors)
        colours = tinted(easel, np.where(doors & (since_doors < 0), shades.dtype.type(16), shades), tones, 1)
        colours[doors > 0] = mix(
            colours[doors > 0], theme.collapsed, ease(1 - abs(since_doors[doors > 0]) / DOOR_STEPS)
        )
    else:
        version = land, land.arrivals, theme, scene.look.colonies, sharpness_at(easel)
        colours = easel.plate(
            "plane",
            version,
            lambda: tinted(easel, shades, sheet.sample(land.tones, 2) if scene.look.colonies else None, 1),
        )
    wash = easel.plate(
        "plane wash", (land, land.arrivals, land.ticks, theme, easel.camera.scale), lambda: wash_of(easel, land)
    )
    if scene.in_fog:
        wash = np.where(sheet.sample(land.seen), np.uint32(0) if wash is None else wash, sheer(theme.untouched, 1))
    if dim:
        colours, wash = washed(colours, wash), sheer(bare_ground(theme, easel.camera.scale), dim).take(shades)
    sheet.show(easel.pen.surface, colours, wash)
    if easel.near and not dim and not scene.in_fog:
        draw_details(easel, land)


def shades_on(easel: Easel, land: Land) -> Ints:
    sheet = easel.sheet
    return sheet.shades(land.walls) if sheet.side == 1 else (sheet.sample(land.blocks[2], 2) + 7) // 15


def clocks_at(land: Land, xs: Ints, ys: Ints) -> Floats:
    """For these columns and rows of squares, blended between plots. A cell's squares share one."""
    (left, across), (top, down) = (np.divmod(squares // 2 * 2 + 1 - PLOT // 2, PLOT) for squares in (xs, ys))
    rows = np.arange(top[0], top[-1] + 2)
    before, after = (np.asarray(sampled(land.clocks, left + beside, rows, wraps=True), np.float32) for beside in (0, 1))
    columns = before + (after - before) * (across / PLOT).astype(np.float32)
    above, below = columns[top - top[0]], columns[top - top[0] + 1]
    clocks: Floats = above + (below - above) * (down / PLOT).astype(np.float32)[:, None]
    return clocks


def wash_of(easel: Easel, land: Land) -> Pixels | None:
    """None once all in view is still."""
    sheet, depth = easel.sheet, land.plane.depth
    plots = (np.arange(squares[0] // PLOT - 1, squares[-1] // PLOT + 2) for squares in (sheet.xs, sheet.ys))
    if sampled(land.clocks, *plots, wraps=True).min() >= land.still:
        return None
    if isinstance(sheet, DotSheet):
        ticks = sheet.sample((land.clocks * TICKS).astype(np.int16), PLOT)
    else:
        ticks = (clocks_at(land, sheet.xs, sheet.ys) * TICKS).astype(np.int16)
    touched = sheet.sample(land.touched, 2)
    table = table_of(easel.pen.theme, depth, round(1 - ramp(easel.camera.scale, 1.5, 5), 1))
    rows = (ticks - (np.minimum(touched, land.still + 1) - 1) * TICKS).clip(0, len(table) - 1)
    waits = sheet.sample(land.decided, 2) - touched
    wash: Pixels = table.take(
        (rows * (depth + 1) + waits) * KINDS + kinds_on(sheet, land.walls, land.sets, inset=0), mode="wrap"
    )
    return wash


@lru_cache(16)
def table_of(theme: Theme, depth: int, far: float) -> Pixels:
    """By ticks since the step began that touched a cell, the steps that it then waited to collapse, and kind."""
    since, waits = (axis.ravel() for axis in np.mgrid[: (depth + 2 + COOLING) * TICKS, : depth + 1])
    since = since / TICKS
    rows = wash_rows(theme, ease(since), ease(since - waits), heat_at(since - waits - 1, COOLING), waits == 0, far)
    return rows.reshape(-1, depth + 1, KINDS)


def draw_details(easel: Easel, land: Land) -> None:
    draw_grid(easel, inset=0)
    crop = easel.sheet.crop
    xs, ys = np.arange(crop.left // 2, (crop.right + 1) // 2), np.arange(crop.top // 2, (crop.bottom + 1) // 2)
    clocks = clocks_at(land, 2 * xs, 2 * ys)
    touched, decided, sets, tiles = (
        sampled(grid, xs, ys, wraps=True) for grid in (land.touched, land.decided, land.sets, land.tiles)
    )
    if easel.camera.scale >= NUMBERS_FROM:
        cells = Cells(
            (2 * xs[0], 2 * ys[0]), clocks - touched, clocks - decided, sets.astype(np.uint8), tiles.astype(np.uint8)
        )
        draw_cells(easel, cells)
    ages = np.round((clocks - touched + 1) / RING_STEPS, 1)
    # Late in growth, sparks come too thick to tell apart.
    ringed = (touched == decided) & (ages > 0) & (ages < 1) & (touched < 0.62 * land.steps)
    for age in np.unique(ages[ringed]).tolist() if land.growing else ():
        y, x = np.nonzero(ringed & (ages == age))
        draw_spark_rings(easel, 2 * np.stack([xs[x], ys[y]], axis=1) + 0.5, age, 1)
