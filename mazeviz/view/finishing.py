"""The board while doors open or joins close. A loose part keeps a colour of its own until it is attached."""

import numpy as np

from mazeviz.engine.arrays import Ints
from mazeviz.playback.mending import Mending
from mazeviz.playback.moment import Phase
from mazeviz.view.colour import Pixels, ease, mix, tint
from mazeviz.view.easel import Easel
from mazeviz.view.pen import disc
from mazeviz.view.pixels import window
from mazeviz.view.raster import Blocks, stretch

COOLING = 3  # steps


def draw_finishing(easel: Easel, mending: Mending, fade: float = 0) -> None:
    """The walls step back and each change stays marked, until all that `fade`s into the finished maze.

    A square's row in the table of colours is that of its step, times the hues, plus its hue.
    """
    theme, moment, now = easel.pen.theme, easel.scene.moment, easel.now
    doors, hues = moment.phase == Phase.DOORS, len(theme.regions) + 1
    ends = np.array(mending.ends)
    if moment.part:  # the rest of this step waits with the next
        ends[moment.current] = mending.done(moment)

    age = now - np.arange(len(ends) + 1.0)[:, None]
    arrived, heat = ease(age + 1), (1 - 0.3 * ease(age / COOLING)) * (1 - fade)
    wall = tint(theme.wall, theme.search_wall, 0.6 * float(ease(now) if doors else 1) * (1 - fade))
    old, new = (wall, theme.floor) if doors else (theme.floor, wall)
    changed = mix(old, mix(new, theme.collapsed, heat), arrived)
    loose = mix(new, theme.regions, ease(now) * (1 - arrived))
    colours = np.hstack([changed, loose]).ravel()
    plain = np.arange(len(colours)) < hues
    is_change = np.arange(len(colours)) % hues == 0
    same: Pixels = np.where(plain, new, colours).astype(np.uint32)
    other: Pixels = np.where(plain | ~is_change, old, colours).astype(np.uint32)
    floors, walls = (same, other) if doors else (other, same)

    def rows(parts: Ints) -> Ints:
        table = np.zeros(parts.shape, np.int32)
        marked = parts != 0
        parts = parts[marked]
        steps = ends.searchsorted(np.where(parts < 0, -parts, mending.needs.take(parts, mode="clip")))
        table[marked] = steps * hues + (parts > 0) * (1 + parts % (hues - 1))
        return table

    def engrave(blocks: Blocks) -> tuple[Ints, Ints]:
        return rows(blocks.highest(mending.parts)), easel.plates.shades(mending.walls, blocks)

    if not easel.near:
        easel.far((mending, tuple(ends)), engrave, floors, walls)
        return
    crop = easel.camera.crop()
    table = rows(mending.parts[window(crop)])
    squares = np.where(mending.walls[window(crop)], walls.take(table), floors.take(table))
    stretch(easel.pen.surface, easel.camera, crop, squares, [(1, 0)])
    if moment.current > 1 and not moment.part and (batch := mending.batches[moment.current - 2]).x.size <= 12:
        swell = float(ease(now - moment.current + 1))
        ring = disc(min(easel.camera.scale, 80) * (1.2 + 1.4 * swell), theme.collapsed, easel.pen.px(2)).copy()
        ring.set_alpha(round(255 * 4 * swell * (1 - swell)))
        for square in zip(batch.x.tolist(), batch.y.tolist(), strict=True):
            easel.pen.stamp(ring, easel.camera.centre(square))
