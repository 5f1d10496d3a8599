"""The finished maze before the search, in fog if the walker asks for it."""

import numpy as np

from mazeviz.engine.arrays import Ints, Mask
from mazeviz.view.easel import Easel
from mazeviz.view.pixels import window
from mazeviz.view.raster import Blocks, stretch


def draw_maze(easel: Easel, walls: Mask) -> None:
    theme, walker = easel.pen.theme, easel.scene.walker
    seen = walker.seen if walker and easel.scene.fog else None
    floors, solid = (np.array([theme.untouched, colour], np.uint32) for colour in (theme.floor, theme.wall))

    def engrave(blocks: Blocks) -> tuple[Ints, Ints]:
        shades = easel.plates.shades(walls, blocks)
        return np.ones_like(shades) if seen is None else blocks.sample(seen), shades

    if easel.near:
        crop = easel.camera.crop()
        rows = 1 if seen is None else seen[window(crop)].astype(int)
        stretch(
            easel.pen.surface, easel.camera, crop, np.where(walls[window(crop)], solid[rows], floors[rows]), [(1, 0)]
        )
    else:
        easel.far(
            (easel.scene.timeline, walker and seen is not None and (walker, walker.moves)), engrave, floors, solid
        )
