"""The finished maze before the search, in fog if the walker asks for it."""

from dataclasses import replace

import numpy as np

from mazeviz.engine.arrays import Ints, Mask
from mazeviz.playback.moment import Moment
from mazeviz.playback.tracks.goal import GoalTrack
from mazeviz.view.easel import Easel
from mazeviz.view.paint.pixels import window
from mazeviz.view.paint.raster import Blocks, stretch
from mazeviz.view.paths import draw_walker
from mazeviz.view.phases.finish import board as finish


def draw(easel: Easel, _: GoalTrack) -> None:
    making, maze = easel.board.making, easel.board.maze
    if making and making.finishes and easel.now < 1:
        last = making.finishes[-1]
        finish.draw(replace(easel, moment=Moment(last.phase, last.length)), last, easel.now)
    elif maze:
        draw_maze(easel, maze.walls)
        if easel.scene.walker:
            draw_walker(easel, easel.scene.walker)


def draw_maze(easel: Easel, walls: Mask) -> None:
    theme, walker = easel.pen.theme, easel.scene.in_fog
    seen = walker.seen if walker else None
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
        easel.far((easel.board, walker and seen is not None and (walker, walker.moves)), engrave, floors, solid)
