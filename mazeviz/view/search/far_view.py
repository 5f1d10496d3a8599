"""The tree from afar, where a square or a whole block of squares is one colour.

Dead ends are looked up in a palette, by when they joined and how heavy they get. The branches that still lead to the
frontier are few, and are coloured one by one.
"""

from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Floats, Ints
from mazeviz.model.tracks.search import SearchTrack
from mazeviz.model.tracks.search_history import BLOCKS, unpacked
from mazeviz.view.board_context import BoardContext
from mazeviz.view.colour import Pixels, ease, mix, with_alpha
from mazeviz.view.ground import draw_maze
from mazeviz.view.search.branches import explored_colour
from mazeviz.view.search.colours import BranchStyle, TreeColours

MAX_TIMES, WEIGHTS = 640, 20  # the palette's rows and columns
BAND = 30_000  # entries at a time, which fit the processor's cache
MIN_LIFE = 1 / 120  # of the search's steps: lighter branches live too briefly to be seen bright


class IndexedTree(NamedTuple):
    """The whole search as an indexed image. From frame to frame, only the palette changes."""

    entries: Ints  # for the viewport. 0 is ground that the search never reaches.
    times: Floats  # for each later row: its last step
    weights: Floats  # for each column
    heavy: Ints  # flat indices into the viewport of the long-lived branches, whose stamps follow
    joined: Ints
    until: Ints


def draw_far_view(context: BoardContext, search: SearchTrack, colours: TreeColours) -> None:
    version = search.history, search.history.known, search.steps
    image = context.cached("indexed tree", version, lambda: indexed_tree(context, search))
    tint = palette_of(context, image, search, colours).take(image.entries, mode="clip")
    if colours.settled < 1:
        now = int(colours.now)
        living = np.flatnonzero((image.joined <= now - 2) & (image.until > now - int(colours.fade_time)))
        style = colours.style(image.joined.take(living), image.until.take(living))
        tint.put(image.heavy.take(living), tint_of(context, style))
    draw_maze(context, search.task.maze, colours.maze_dimming, tint)


def indexed_tree(context: BoardContext, search: SearchTrack) -> IndexedTree:
    viewport, history, steps = context.viewport, search.history, search.steps
    side = min(viewport.side, BLOCKS[-1])
    grids = (
        [history.heaviest[side]] if side > 1 else [search.tree.grid(history.joined), search.tree.grid(history.until)]
    )
    stamps = [viewport.sample(grid, side) for grid in grids]
    shift, entries, heavy_parts = (steps // MAX_TIMES).bit_length(), np.empty(stamps[0].shape, np.int32), []
    rows = max(BAND // len(viewport.xs), 1)
    for top in range(0, len(entries), rows):
        band = slice(top, top + rows)
        joined, until = unpacked(stamps[0][band]) if side > 1 else (grid[band] for grid in stamps)
        unreached = (joined - 1).view(np.uint32) >= steps  # since 0, for never, wraps round
        # Masks are multiplied in, because np.where is slow on a speckled one.
        weight = (np.minimum(until, steps) - joined) * ~unreached
        # Columns go by the fourth root, so that twigs, which are most of the tree, still differ.
        columns = np.sqrt(np.sqrt(weight.astype(np.float32) * np.float32((WEIGHTS - 1) ** 4 / steps)))
        in_tree = ((joined - 1 >> shift) + 1) * WEIGHTS + columns.astype(np.int32)
        entries[band] = in_tree * ~unreached
        heavy = np.flatnonzero(weight > int(MIN_LIFE * steps))
        first = joined.take(heavy)
        heavy_parts.append((heavy + top * len(viewport.xs), first, first + weight.take(heavy)))
    times = (np.arange((steps - 1 >> shift) + 1) + 1 << shift).clip(max=steps).astype(float)
    weights = ((np.arange(WEIGHTS) + 0.5) / (WEIGHTS - 1)) ** 4 * steps
    return IndexedTree(entries, times, weights, *map(np.concatenate, zip(*heavy_parts, strict=True)))


def palette_of(context: BoardContext, image: IndexedTree, search: SearchTrack, colours: TreeColours) -> Pixels:
    """The palette ends with the present step. Later entries are clipped to a last one, which is clear."""
    theme = context.canvas.theme
    depth = max(image.times[0], search.steps_across(context.canvas.unit / context.camera.scale))  # of the frontier
    times = image.times[: image.times.searchsorted(colours.now + depth)][:, None]
    age = (colours.now - times) / depth
    appeared = ease(age + 1)
    shine = appeared * (1 - ease(age / 2)) * (1 - colours.settled)
    palette = np.zeros((len(times) + 2, WEIGHTS), np.uint32)
    palette[1:-1] = tint_of(context, colours.style(times, times + image.weights, living=False), appeared)
    front = np.flatnonzero(shine)
    palette[front + 1] = with_alpha(mix(palette[front + 1] & 0xFFFFFF, theme.frontier, shine[front]), 1)
    return palette.ravel()


def tint_of(context: BoardContext, style: BranchStyle, appeared: Floats | float = 1.0) -> Pixels:
    floor = explored_colour(context) if context.scene.side_by_side else context.canvas.theme.search_floor
    return with_alpha(mix(floor, style.colour, style.strength * appeared), appeared)
