"""The plane as it grows. Each plot has its own clock, so the wash goes by how long ago a cell was touched."""

from functools import lru_cache

import numpy as np

from mazeviz.engine.arrays import Floats, Ints
from mazeviz.model.chunk_cache import DOOR_STEPS, PATCH, ChunkCache
from mazeviz.view.board_context import BoardContext
from mazeviz.view.colour import Pixels, ease, mix, ramp, sheer
from mazeviz.view.ground import coloured, sharpness_at
from mazeviz.view.phases.growth.cells import NUMBERS_FROM, Cells, draw_cells, draw_grid, draw_spark_rings
from mazeviz.view.phases.growth.wash import KINDS, heat_at, kinds_on, wash_rows
from mazeviz.view.pixels import tinted
from mazeviz.view.search.colours import bare_ground
from mazeviz.view.theme import Theme
from mazeviz.view.viewport import DotSheet, sampled

TICKS = 4  # rows of the table for each step
COOLING = 3.0  # steps
RING_STEPS = 4


def draw_ground(context: BoardContext, chunk_cache: ChunkCache, dim: float) -> None:
    """As the search comes, it `dim`s to bare walls, grown or not."""
    viewport, scene, theme = context.viewport, context.scene, context.canvas.theme
    shades = context.cached("plane shades", (chunk_cache, chunk_cache.loads), lambda: shades_on(context, chunk_cache))
    if dim == 1:
        viewport.paint(context.canvas.surface, bare_ground(theme, context.camera.scale).take(shades))
        return
    tones = viewport.sample(chunk_cache.colour_indices, 2) if context.near and scene.look.colonies else None
    if context.near:
        since_doors = clocks_at(chunk_cache, viewport.xs, viewport.ys) - chunk_cache.steps - DOOR_STEPS
        doors = viewport.sample(chunk_cache.doors)
        colours = coloured(context, np.where(doors & (since_doors < 0), shades.dtype.type(16), shades), tones, 1)
        colours[doors > 0] = mix(
            colours[doors > 0], theme.collapsed, ease(1 - abs(since_doors[doors > 0]) / DOOR_STEPS)
        )
    else:
        version = chunk_cache, chunk_cache.loads, theme, scene.look.colonies, sharpness_at(context)
        colours = context.cached(
            "plane",
            version,
            lambda: coloured(
                context, shades, viewport.sample(chunk_cache.colour_indices, 2) if scene.look.colonies else None, 1
            ),
        )
    tint = context.cached(
        "plane wash",
        (chunk_cache, chunk_cache.loads, chunk_cache.ticks, theme, context.camera.scale),
        lambda: wash_of(context, chunk_cache),
    )
    if scene.in_fog:
        tint = np.where(
            viewport.sample(chunk_cache.seen), np.uint32(0) if tint is None else tint, sheer(theme.untouched, 1)
        )
    if dim:
        colours, tint = tinted(colours, tint), sheer(bare_ground(theme, context.camera.scale), dim).take(shades)
    viewport.paint(context.canvas.surface, colours, tint)
    if context.near and not dim and not scene.in_fog:
        draw_details(context, chunk_cache)


def shades_on(context: BoardContext, chunk_cache: ChunkCache) -> Ints:
    viewport = context.viewport
    return (
        viewport.shades(chunk_cache.walls)
        if viewport.side == 1
        else (viewport.sample(chunk_cache.blocks[2], 2) + 7) // 15
    )


def clocks_at(chunk_cache: ChunkCache, xs: Ints, ys: Ints) -> Floats:
    """For these columns and rows of squares, blended between plots. A cell's squares share one."""
    (left, across), (top, down) = (np.divmod(squares // 2 * 2 + 1 - PATCH // 2, PATCH) for squares in (xs, ys))
    rows = np.arange(top[0], top[-1] + 2)
    before, after = (
        np.asarray(sampled(chunk_cache.clocks, left + beside, rows, wraps=True), np.float32) for beside in (0, 1)
    )
    columns = before + (after - before) * (across / PATCH).astype(np.float32)
    above, below = columns[top - top[0]], columns[top - top[0] + 1]
    clocks: Floats = above + (below - above) * (down / PATCH).astype(np.float32)[:, None]
    return clocks


def wash_of(context: BoardContext, chunk_cache: ChunkCache) -> Pixels | None:
    """None once all in view is still."""
    viewport, depth = context.viewport, chunk_cache.plane.depth
    plots = (np.arange(squares[0] // PATCH - 1, squares[-1] // PATCH + 2) for squares in (viewport.xs, viewport.ys))
    if sampled(chunk_cache.clocks, *plots, wraps=True).min() >= chunk_cache.final_clock:
        return None
    if isinstance(viewport, DotSheet):
        ticks = viewport.sample((chunk_cache.clocks * TICKS).astype(np.int16), PATCH)
    else:
        ticks = (clocks_at(chunk_cache, viewport.xs, viewport.ys) * TICKS).astype(np.int16)
    touched = viewport.sample(chunk_cache.touched, 2)
    table = table_of(context.canvas.theme, depth, round(1 - ramp(context.camera.scale, 1.5, 5), 1))
    rows = (ticks - (np.minimum(touched, chunk_cache.final_clock + 1) - 1) * TICKS).clip(0, len(table) - 1)
    waits = viewport.sample(chunk_cache.decided, 2) - touched
    tint: Pixels = table.take(
        (rows * (depth + 1) + waits) * KINDS + kinds_on(viewport, chunk_cache.walls, chunk_cache.sets, inset=0),
        mode="wrap",
    )
    return tint


@lru_cache(16)
def table_of(theme: Theme, depth: int, far: float) -> Pixels:
    """By ticks since the step began that touched a cell, the steps that it then waited to collapse, and kind."""
    since, waits = (axis.ravel() for axis in np.mgrid[: (depth + 2 + COOLING) * TICKS, : depth + 1])
    since = since / TICKS
    rows = wash_rows(theme, ease(since), ease(since - waits), heat_at(since - waits - 1, COOLING), waits == 0, far)
    return rows.reshape(-1, depth + 1, KINDS)


def draw_details(context: BoardContext, chunk_cache: ChunkCache) -> None:
    draw_grid(context, inset=0)
    crop = context.viewport.crop
    xs, ys = np.arange(crop.left // 2, (crop.right + 1) // 2), np.arange(crop.top // 2, (crop.bottom + 1) // 2)
    clocks = clocks_at(chunk_cache, 2 * xs, 2 * ys)
    touched, decided, sets, tiles = (
        sampled(grid, xs, ys, wraps=True)
        for grid in (chunk_cache.touched, chunk_cache.decided, chunk_cache.sets, chunk_cache.tiles)
    )
    if context.camera.scale >= NUMBERS_FROM:
        cells = Cells(
            (2 * xs[0], 2 * ys[0]), clocks - touched, clocks - decided, sets.astype(np.uint8), tiles.astype(np.uint8)
        )
        draw_cells(context, cells)
    ages = np.round((clocks - touched + 1) / RING_STEPS, 1)
    # Late in growth, sparks come too thick to tell apart.
    ringed = (touched == decided) & (ages > 0) & (ages < 1) & (touched < 0.62 * chunk_cache.steps)
    for age in np.unique(ages[ringed]).tolist() if chunk_cache.growing else ():
        y, x = np.nonzero(ringed & (ages == age))
        draw_spark_rings(context, 2 * np.stack([xs[x], ys[y]], axis=1) + 0.5, age, 1)
