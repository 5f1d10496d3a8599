"""The tree from afar, where a square or a whole block of them is one colour.

Dead wood is looked up in a table, by when it joined and how heavy it gets. The living branches are few, and are
worked out one by one.
"""

from typing import NamedTuple
import numpy as np
from mazeviz.engine.arrays import Floats, Ints, Mask
from mazeviz.model.tracks.search import SearchTrack
from mazeviz.model.tracks.search_history import BLOCKS, unpacked
from mazeviz.view.board_context import BoardContext
from mazeviz.view.colour import Pixels, mix, sheer
from mazeviz.view.ground import ground, shades_of
from mazeviz.view.phases.search.glow import TreeColours
from mazeviz.view.render_cache import Same
from mazeviz.view.viewport import SHADES

TIMES, WEIGHTS = 640, 20  # the table's rows at most, and its columns
BAND = 30_000  # entries at a time, which fit the processor's cache
BOUGH = 1 / 120  # of the search's steps: lighter branches live too briefly to be seen burning


class Canopy(NamedTuple):
    entries: Ints  # for the sheet. Those of the table's first row are the shades of bare ground.
    times: Floats  # for each later row: the last step in it
    weights: Floats  # for each column
    boughs: Ints  # flat indices into the sheet, with their stamps
    joined: Ints
    until: Ints


def draw_canopy(context: BoardContext, walls: Mask, search: SearchTrack, colours_: TreeColours) -> None:
    version = search.history, search.history.known, search.steps, Same(walls)
    canopy = context.cached("canopy", version, lambda: canopy_of(context, walls, search))
    tint = table_at(context, canopy, search, colours_).take(canopy.entries, mode="clip")
    if colours_.quiet < 1:
        now = int(colours_.now)
        living = np.flatnonzero((canopy.joined <= now - 2) & (canopy.until > now - int(colours_.cooling)))
        tint.put(
            canopy.boughs.take(living), colours_.tint(colours_.burn(canopy.joined.take(living), canopy.until.take(living)))
        )
    if colours_.cover < 1:
        context.viewport.paint(context.canvas.surface, ground(context, walls), tint)
    else:
        context.viewport.paint(context.canvas.surface, tint)


def canopy_of(context: BoardContext, walls: Mask, search: SearchTrack) -> Canopy:
    viewport, history, steps = context.viewport, search.history, search.steps
    side = min(viewport.side, BLOCKS[-1])
    grids = [history.heaviest[side]] if side > 1 else [history.tree.grid(history.joined), history.tree.grid(history.until)]
    stamps, shades = [viewport.sample(grid, side) for grid in grids], shades_of(context, walls)
    shift, entries, boughs = (steps // TIMES).bit_length(), np.empty(shades.shape, np.int32), []
    rows = max(BAND // len(viewport.xs), 1)
    for top in range(0, len(entries), rows):
        band = slice(top, top + rows)
        joined, until = unpacked(stamps[0][band]) if side > 1 else (grid[band] for grid in stamps)
        outside = (joined - 1).view(np.uint32) >= steps  # as 0, for never, wraps round
        weight = np.minimum(until, steps) - joined
        weight *= ~outside
        # Columns go by the fourth root, so that twigs, which are most of the tree, still differ.
        columns = np.sqrt(np.sqrt(weight.astype(np.float32) * np.float32((WEIGHTS - 1) ** 4 / steps)))
        in_tree = ((joined - 1 >> shift) + 1) * WEIGHTS + columns.astype(np.int32)
        entries[band] = in_tree + (shades[band] - in_tree) * outside  # np.where is slow on a speckled mask
        heavy = np.flatnonzero(weight > int(BOUGH * steps))
        first, heft = joined.take(heavy), weight.take(heavy)
        boughs.append((heavy + top * len(viewport.xs), first, first + heft))
    times = (np.arange((steps - 1 >> shift) + 1) + 1 << shift).clip(max=steps).astype(float)
    weights = ((np.arange(WEIGHTS) + 0.5) / (WEIGHTS - 1)) ** 4 * steps
    return Canopy(entries, times, weights, *map(np.concatenate, zip(*boughs, strict=True)))


def table_at(context: BoardContext, canopy: Canopy, search: SearchTrack, colours_: TreeColours) -> Pixels:
    """It ends with the present step. Later ones are clipped to a last entry, which is bare floor."""
    band = max(canopy.times[0], search.steps_across(context.canvas.unit / context.camera.scale))
    times = canopy.times[: canopy.times.searchsorted(colours_.now + band)][:, None]
    shown, shine = colours_.front(times, band)
    burn = colours_.burn(times, times + canopy.weights, living=False)
    table = np.empty((len(times) + 2, WEIGHTS), np.uint32)
    table[0, :SHADES] = colours_.ground_wash()
    table[1:-1], table[-1] = colours_.tint(burn, shown), table[0, 0 if context.viewport.side == 1 else SHADES // 3]
    front = np.flatnonzero(shine * shown)
    table[front + 1] = sheer(mix(table[front + 1] & 0xFFFFFF, colours_.theme.frontier, (shine * shown)[front]), 1)
    return table.ravel()
