"""The maze itself, in its colonies' colours. Each phase lays a wash of its own over this."""

from collections.abc import Hashable
from functools import lru_cache
from math import log

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, halved
from mazeviz.model.tracks.growth_history import AGES, PLAIN
from mazeviz.view.board_context import BoardContext
from mazeviz.view.colour import Pixels, ease, mix, ramp
from mazeviz.view.render_cache import Same
from mazeviz.view.theme import Theme
from mazeviz.view.viewport import SHADES

GENTLE_TINT = 0.36  # up to the default size. From FULL_TINT squares on, walls are all colony.
DEFAULT_SQUARES, FULL_TINT = 58 * 34, 240 * 136
COARSEST = 256  # squares a side, of a block
WALL_SHARE = 0.37  # of a grown maze's squares
FAR_SHARE, FAR_GRAIN = 0.88, 0.22  # from afar a colony is this much wall, and its corridors this much of a texture


def ground(context: BoardContext, walls: Mask, version: Hashable = None) -> Pixels:
    """For the sheet. `version` is for walls that are still being added to."""
    scene, growth = context.scene, context.scene.board.growth
    width, height = context.camera.size
    blend = GENTLE_TINT + (1 - GENTLE_TINT) * ramp(log(width * height), log(DEFAULT_SQUARES), log(FULL_TINT))
    tones = growth.history.colour_indices if growth and scene.look.colonies else None

    def paint() -> Pixels:
        return coloured(
            context,
            shades_of(context, walls, version),
            None if tones is None else context.viewport.sample(tones, 2, 1),
            blend,
        )

    return context.cached(
        "ground", (Same(walls), version, context.canvas.theme, tones is None, sharpness_at(context)), paint
    )


def sharpness_at(context: BoardContext) -> float:
    return round(ramp(context.camera.scale, 0.4, 2.8), 2)


def coloured(context: BoardContext, shades: Ints, tones: Ints | None, blend: float) -> Pixels:
    """Both are on the sheet. With no tones, walls are plain."""
    firsts = np.uint16(PLAIN) if tones is None else tones
    return palette(context.canvas.theme, blend, sharpness_at(context)).take(
        firsts * np.uint16(SHADES) + shades, mode="wrap"
    )


def shades_of(context: BoardContext, walls: Mask, version: Hashable = None) -> Ints:
    """For the sheet: how much of each entry is wall. A block's is a true average, so that thin walls still show."""
    viewport = context.viewport
    if viewport.side == 1:
        return viewport.shades(walls)
    side = min(viewport.side, COARSEST)
    blocks: dict[int, Ints] = context.canvas.cache.get(("blocks", context.scene.index), (Same(walls), version), dict)
    while (known := max(blocks, default=1)) < side:
        blocks[2 * known] = coarser(blocks[known]) if blocks else halved(walls.view(np.uint8), np.add) * 60
    return (viewport.sample(blocks[side], side) + 7) // 15


def coarser(blocks: Ints) -> Ints:
    """The wall in blocks of twice the side. All wall is 240."""
    return (halved(blocks.astype(np.uint16), np.add) + 2 >> 2).astype(np.uint8)


@lru_cache(8)
def colony_colours(theme: Theme, blend: float) -> tuple[Pixels, Pixels]:
    """The floor and the wall of each tone. A colony is lightest where it began, and darkens as it ages."""
    hues, age = np.array(theme.colonies)[:, None], np.arange(AGES) / (AGES - 1)
    walls = mix(mix(hues, theme.heart, 0.8 * (1 - ease(age / 0.5))), theme.rim, 0.66 * ease((age - 0.28) / 0.75))
    floors = mix(theme.colony_floor, walls, 0.11)
    return (
        np.append(mix(theme.floor, floors, blend), np.uint32(theme.floor)),
        np.append(mix(theme.wall, walls, blend), np.uint32(theme.wall)),
    )


@lru_cache(32)
def palette(theme: Theme, blend: float, sharpness: float) -> Pixels:
    """By tone and shade. Where corridors are too fine to follow, they recede, or they would be static."""
    floors, walls = colony_colours(theme, blend)
    true = np.linspace(0, 1, SHADES)
    soft = FAR_SHARE + FAR_GRAIN * (true - WALL_SHARE)
    shares = np.tile((soft + (true - soft) * sharpness).clip(0, 1), (PLAIN + 1, 1))
    shares[PLAIN] = true
    return mix(floors[:, None], walls[:, None], shares).ravel()
