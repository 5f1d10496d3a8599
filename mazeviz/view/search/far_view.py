"""The tree from afar, where a square or a whole block of squares is one colour.

Dead ends are looked up in a palette, by when they joined and how heavy they get. The branches that still lead to the
frontier are few, and are coloured one by one.
"""

from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Floats, Ints
from mazeviz.model.tracks.growth import PLAIN_WALL
from mazeviz.model.tracks.search import SearchTrack
from mazeviz.model.tracks.search_history import BLOCKS, unpacked
from mazeviz.view.camera import NEAR
from mazeviz.view.graphics.colour import Pixels, blend, ease, mix, ramp, with_alpha
from mazeviz.view.graphics.pixels import tinted
from mazeviz.view.layers.board_context import BoardContext
from mazeviz.view.layers.ground import Ground
from mazeviz.view.layers.painter import paint_plain_walls
from mazeviz.view.layers.viewport import SHADES, STROKES_FROM
from mazeviz.view.search.tree_colours import SOLVED_DIMMING, BranchStyle, TreeColours, explored_colour, in_levels

OPAQUE = np.uint32(0xFF000000)
MAX_TIMES, WEIGHTS = 640, 20  # the palette's rows and columns
BAND = 30_000  # entries at a time, which fit the processor's cache
LINE_SHARE = 0.3  # of its square, that a branch covers close up
TRACE_OPACITY = 0.5  # of the heaviest branch, once the tree has sunk
MIN_LIFE = 1 / 120  # of the search's steps: lighter branches live too briefly to be seen bright


class IndexedTree(NamedTuple):
    """The whole search as an indexed image. From frame to frame, only the palette changes."""

    entries: Ints  # for the viewport. The palette's first row is for ground that the search never reaches.
    times: Floats  # for each later row: its last step
    weights: Floats  # for each column
    heavy: Ints  # flat indices into the viewport of the long-lived branches, whose stamps follow
    joined: Ints
    until: Ints


def draw_far_view(context: BoardContext, search: SearchTrack, colours: TreeColours) -> None:
    ground = Ground.of(context, search.task.maze)
    version = search.history, search.history.known, search.steps, ground.key
    image = context.cached("indexed tree", version, lambda: indexed_tree(context, search, ground))
    palette = palette_of(context, image, search, colours)
    # A dimmed maze has so few colours that the palette can hold them too.
    fades_as_a_whole = colours.sunk > 0 and not context.has_strokes
    holds_ground = colours.maze_dimming == 1 or fades_as_a_whole
    if holds_ground:
        palette = tinted(dimmed_ground(context, ground, palette.shape), palette) | OPAQUE
    if colours.sunk:
        sunk = colours.sunk if fades_as_a_whole else in_levels(colours.sunk)
        palette = sunk_palette(palette, image, sunk)
    pixels = palette.take(image.entries, mode="clip")
    if colours.settled < 1:
        now = int(colours.now)
        living = np.flatnonzero((image.joined <= now - 2) & (image.until > now - int(colours.fade_time)))
        style = colours.style(image.joined.take(living), image.until.take(living))
        pixels.put(image.heavy.take(living), tint_of(context, style))
    if not holds_ground:
        ground.draw(colours.maze_dimming, pixels)
    elif fades_as_a_whole:
        ground.draw_from_afar(SOLVED_DIMMING, pixels, ground.far_costs())
    elif context.has_strokes:
        draw_dimmed_strokes(context, ground, tinted(pixels, ground.far_costs()))
    else:
        context.viewport.paint(context.canvas.surface, pixels, ground.far_costs())


def draw_dimmed_strokes(context: BoardContext, ground: Ground, floor: Pixels) -> None:
    walls = context.viewport.sample(ground.walls)
    inside = walls if ground.outside is None else walls & ~context.viewport.sample(ground.outside)
    colour = int(ground.colours(dim=1).by_index()[1][PLAIN_WALL])
    paint_plain_walls(context, inside.astype(bool), colour, floor, ground.key)


def sunk_palette(palette: Pixels, image: IndexedTree, sunk: float) -> Pixels:
    """The picture of the search turns clear, but for a trace of its heavy branches."""
    trace = np.zeros(palette.shape)
    trace[1:-1] = TRACE_OPACITY * np.sqrt(image.weights / image.weights[-1])
    return with_alpha(palette, (palette >> 24) / 255 * (1 - sunk + sunk * trace))


def dimmed_ground(context: BoardContext, ground: Ground, shape: tuple[int, ...]) -> Pixels:
    """What lies under each entry of the palette: the shades of wall and the background, and then only floor."""
    shades = ground.colours(dim=1).by_shade(PLAIN_WALL)
    under = np.full(shape, shades[0 if context.viewport.side == 1 else SHADES // 3])  # a block is partly wall
    under[0, :SHADES] = shades[0] if context.has_strokes else shades  # strokes are laid over bare floor
    under[0, SHADES] = context.canvas.theme.background
    return under


def indexed_tree(context: BoardContext, search: SearchTrack, ground: Ground) -> IndexedTree:
    viewport, history, steps = context.viewport, search.history, search.steps
    side = min(viewport.side, BLOCKS[-1])
    grids = [history.heaviest[side]] if side > 1 else map(search.tree.grid, (history.joined, history.until))
    stamps = [viewport.sample(grid, side) for grid in grids]
    bare = ground.shades()
    if viewport.side > 1:  # blocks that are reached later look alike, so all others with any floor must match them
        bare = np.maximum(bare * (bare == SHADES - 1), SHADES // 3)
    if ground.outside is not None:
        bare = np.where(viewport.sample(ground.outside), np.uint8(SHADES), bare)
    shift, entries, heavy_parts = (steps // MAX_TIMES).bit_length(), np.empty(stamps[0].shape, np.intp), []
    rows = max(BAND // len(viewport.xs), 1)
    for top in range(0, len(entries), rows):
        band = slice(top, top + rows)
        joined, until = unpacked(stamps[0][band]) if side > 1 else (grid[band] for grid in stamps)
        reached = (joined - 1).view(np.uint32) < steps  # since 0, for never, wraps round
        # Masks are multiplied in, because np.where is slow on a speckled one.
        joined = joined * reached
        weight = (np.minimum(until, steps) - joined) * reached
        # Columns go by the fourth root, so that twigs, which are most of the tree, still differ.
        roots = np.sqrt(np.sqrt(weight.astype(np.float32) * np.float32((WEIGHTS - 1) ** 4 / steps)))
        palette_rows = joined + ((1 << shift) - 1) >> shift  # rounded up, so only the unreached are in row 0
        columns = roots.astype(np.uint8) + bare[band] * ~reached
        entries[band] = palette_rows * WEIGHTS + columns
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
    palette[1:-1] = tint_of(context, colours.dead_style(times, times + image.weights), appeared.astype(np.float32))
    front = np.flatnonzero(shine)
    palette[front + 1] = with_alpha(mix(palette[front + 1] & 0xFFFFFF, theme.frontier, shine[front]), 1)
    return palette


def tint_of(context: BoardContext, style: BranchStyle, appeared: Floats | float = 1.0) -> Pixels:
    """Towards the close-up, a twig colours its square only as much as its thin line would."""
    nearness, explored = ramp(context.style_scale, STROKES_FROM - 1, NEAR), explored_colour(context)
    floor = explored if context.scene.board.is_racing else blend(context.canvas.theme.search_floor, explored, nearness)
    strength = style.strength * appeared
    if nearness:
        lightness = 1 - style.weight  # cubed by hand, which is many times as fast as a power
        strength = strength * (1 - nearness * (1 - LINE_SHARE) * lightness * lightness * lightness)
    return with_alpha(mix(floor, style.colour, strength), appeared)
