"""The ground of the endless maze as it grows.

Each patch has a clock of its own, so a cell's stage is how long ago it was touched, and how long it then waited.
"""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from mazeviz.engine.arrays import Floats, Ints
from mazeviz.engine.weights import possible_tiles
from mazeviz.model.chunk_cache import DOOR_STEPS, PATCH, ChunkCache
from mazeviz.view.graphics.colour import Pixels, ease, with_alpha
from mazeviz.view.graphics.theme import Theme
from mazeviz.view.layers.board_context import BoardContext
from mazeviz.view.layers.fog import Fog
from mazeviz.view.layers.ground import Ground
from mazeviz.view.layers.growing import NearPalette, growing
from mazeviz.view.layers.painter import SquareStyles, paint_squares
from mazeviz.view.layers.viewport import PixelViewport, sampled
from mazeviz.view.tile_rule import style
from mazeviz.view.tile_rule.cards import Cells, draw_cards, shows_cards

TICKS = 4  # stages for each step
COOLING, RING_STEPS = 3.0, 4  # steps
LATE = 0.62  # of growth. From then on, sparks come too thick to tell apart.


def draw_chunks(context: BoardContext, chunks: ChunkCache, dim: float, fog: Fog | None = None) -> None:
    """As a search comes, `dim` goes to 1 and leaves bare walls, whether they have grown or not."""
    ground = Ground(context, chunks.walls, chunks.colour_indices, version=chunks.loads, cell_walls=chunks.cell_walls)
    if dim > 0.5 or is_grown(context, chunks):
        ground.draw(dim, fog=fog)
        return
    version = chunks, chunks.loads, chunks.ticks
    entries = context.cached("chunk entries", version, lambda: entries_of(context, chunks))
    theme, depth, scale = context.canvas.theme, chunks.world.depth, round(context.style_scale * 2) / 2
    if not context.has_strokes:
        palette = far_tints(theme, depth, scale)
        tint = context.cached("chunk tint", (version, theme, scale), lambda: palette.take(entries, mode="wrap"))
        ground.draw_from_afar(dim, tint, fog.veil(context) if fog else None)
        return

    def grown_so_far() -> SquareStyles:
        palette = near_tints(theme, depth, min(scale, 10))
        return with_open_doors(context, chunks, growing(context, ground.squares(dim), palette, entries))

    look = context.scene.look.colonies, theme, context.style_scale, context.paint_scale, dim
    squares = context.cached("chunk squares", (version, look), grown_so_far)
    paint_squares(context, fog.over_squares(context, squares) if fog else squares)
    if context.near and not dim and not fog:
        draw_details(context, chunks)


def is_grown(context: BoardContext, chunks: ChunkCache) -> bool:
    """Whether all the ground in view has finished growing."""
    viewport = context.viewport
    patches = (np.arange(squares[0] // PATCH - 1, squares[-1] // PATCH + 2) for squares in (viewport.xs, viewport.ys))
    return bool(sampled(chunks.clocks, *patches, wraps=True).min() >= chunks.final_clock)


def clocks_at(chunks: ChunkCache, xs: Ints, ys: Ints) -> Floats:
    """For these columns and rows of squares, blended between patches. A cell's squares share one clock."""
    (left, across), (top, down) = (np.divmod(squares // 2 * 2 + 1 - PATCH // 2, PATCH) for squares in (xs, ys))
    rows = np.arange(top[0], top[-1] + 2)
    before, after = (
        np.asarray(sampled(chunks.clocks, left + beside, rows, wraps=True), np.float32) for beside in (0, 1)
    )
    columns = before + (after - before) * (across / PATCH).astype(np.float32)
    above, below = columns[top - top[0]], columns[top - top[0] + 1]
    clocks: Floats = above + (below - above) * (down / PATCH).astype(np.float32)[:, None]
    return clocks


def clocks_in_view(context: BoardContext, chunks: ChunkCache) -> Floats:
    xs, ys = context.viewport.xs, context.viewport.ys
    return context.cached("chunk clocks", (chunks, chunks.loads, chunks.ticks), lambda: clocks_at(chunks, xs, ys))


def tick_count(depth: int) -> int:
    """From the touch of a cell until it has cooled."""
    return int(depth + 2 + COOLING) * TICKS


def entries_of(context: BoardContext, chunks: ChunkCache) -> Ints:
    viewport, depth = context.viewport, chunks.world.depth
    if isinstance(viewport, PixelViewport):
        ticks = viewport.sample((chunks.clocks * TICKS).astype(np.int16), PATCH)
    else:
        ticks = (clocks_in_view(context, chunks) * TICKS).astype(np.int16)
    touched = viewport.sample_cells(chunks.touched)
    since = (ticks - (np.minimum(touched, chunks.final_clock + 1) - 1) * TICKS).clip(0, tick_count(depth) - 1)
    waits = viewport.sample_cells(chunks.decided) - touched
    kinds = style.kinds_of(viewport, chunks.walls, chunks.sets, chunks.world.weights, chunks.weight_rows)
    if context.has_strokes:  # a door is wall until it opens
        kinds += viewport.sample(chunks.doors) * np.uint8(style.WALL)
    entries: Ints = ((since * (depth + 1) + waits) * style.KINDS + kinds).astype(np.intp)
    return entries


def stages_of(depth: int) -> style.Stages:
    """By ticks since the step began that touched a cell, and by the steps that it then waited to collapse."""
    ticks, waits = (axis.ravel() for axis in np.mgrid[: tick_count(depth), : depth + 1])
    since = ticks / TICKS
    return style.Stages(since, since - waits, style.heat_at(since - waits - 1, COOLING), waits == 0)


@lru_cache(16)
def near_tints(theme: Theme, depth: int, scale: float) -> NearPalette:
    return style.near_palette(theme, stages_of(depth), scale)


@lru_cache(16)
def far_tints(theme: Theme, depth: int, scale: float) -> Pixels:
    return style.far_palette(theme, stages_of(depth), scale)


def with_open_doors(context: BoardContext, chunks: ChunkCache, squares: SquareStyles) -> SquareStyles:
    """Once growth is over, each door glows and then opens."""
    doors = np.flatnonzero(context.viewport.sample(chunks.doors))
    progress = (clocks_in_view(context, chunks).take(doors) - chunks.steps) / DOOR_STEPS
    solidity, glow = squares.solidity.copy(), np.zeros_like(squares.ink)
    solidity.put(doors[progress >= 1], 0)
    glow.put(doors, with_alpha(context.canvas.theme.collapsed, ease(2 * progress) * (progress < 1)))
    return replace(squares.tinted(ink=glow), solidity=solidity)


def draw_details(context: BoardContext, chunks: ChunkCache) -> None:
    """The rings of sparks, and the cards."""
    crop = context.viewport.crop
    xs, ys = np.arange(crop.left // 2, (crop.right + 1) // 2), np.arange(crop.top // 2, (crop.bottom + 1) // 2)
    clocks = clocks_at(chunks, 2 * xs, 2 * ys)
    touched, decided, sets, tiles = (
        sampled(grid, xs, ys, wraps=True) for grid in (chunks.touched, chunks.decided, chunks.sets, chunks.tiles)
    )
    if shows_cards(context):
        corner, since = (2 * xs[0], 2 * ys[0]), (clocks - touched, clocks - decided)
        possible = possible_tiles(chunks.world.weights)[sampled(chunks.weight_rows, xs, ys, wraps=True), sets]
        draw_cards(context, Cells(corner, *since, possible * (touched != decided), tiles.astype(np.uint8)))
    ages = np.round((clocks - touched + 1) / RING_STEPS, 1)
    ringed = (touched == decided) & (ages > 0) & (ages < 1) & (touched < LATE * chunks.steps)
    for age in np.unique(ages[ringed]).tolist() if chunks.growing else ():
        y, x = np.nonzero(ringed & (ages == age))
        style.draw_spark_rings(context, 2 * np.stack([xs[x], ys[y]], axis=1) + 0.5, age)
