"""The board while doors open or joins close. A loose part keeps a colour of its own until it is attached."""

import numpy as np

from mazeviz.engine.arrays import Ints
from mazeviz.playback.moment import Phase
from mazeviz.playback.tracks.finish import FinishTrack
from mazeviz.view.easel import Easel
from mazeviz.view.paint.colour import Pixels, ease, mix, tint
from mazeviz.view.paint.pen import disc, faded
from mazeviz.view.paint.pixels import window
from mazeviz.view.paint.raster import Blocks, stretch

COOLING = 3  # steps


def draw(easel: Easel, finish: FinishTrack, fade: float = 0) -> None:
    """The walls step back and each change stays marked, until all that `fade`s into the finished maze.

    A square's row in the table of colours is that of its step, times the hues, plus its hue.
    """
    theme, moment, now = easel.pen.theme, easel.moment, easel.now
    doors, hues = moment.phase == Phase.DOORS, len(theme.regions) + 1
    ends = np.array(finish.ends)
    if moment.part:  # the rest of this step waits with the next
        ends[moment.current] = finish.changed(moment)

    age = now - np.arange(len(ends) + 1.0)[:, None]
    arrived, heat = ease(age + 1), (1 - (0.85 if doors and easel.near else 0.3) * ease(age / COOLING)) * (1 - fade)
    wall = tint(theme.wall, theme.search_wall, float(ease(now) if doors else 1) * (1 - fade))
    old, new = (wall, theme.floor) if doors else (theme.floor, wall)
    changed = mix(old, mix(new, theme.collapsed, heat), arrived)
    loose = mix(new, theme.regions, ease(now) * (1 - arrived))
    colours = np.hstack([changed, loose]).ravel()
    plain = np.arange(len(colours)) < hues
    is_change = np.arange(len(colours)) % hues == 0
    same: Pixels = np.where(plain, new, colours).astype(np.uint32)
    other: Pixels = np.where(plain | ~is_change, old, colours).astype(np.uint32)
    if easel.camera.scale < 1:  # a part is smaller than a pixel, so let it colour all of one
        other = np.where(plain, other, mix(other, colours, ease(now) * (1 - arrived).repeat(hues)))
    floors, walls = (same, other) if doors else (other, same)

    def rows(parts: Ints) -> Ints:
        table = np.zeros(parts.shape, np.int32)
        marked = parts != 0
        parts = parts[marked]
        steps = ends.searchsorted(np.where(parts < 0, -parts, finish.needs.take(parts, mode="clip")))
        table[marked] = steps * hues + (parts > 0) * (1 + parts % (hues - 1))
        return table

    def engrave(blocks: Blocks) -> tuple[Ints, Ints]:
        return rows(blocks.highest(finish.parts_and_changes)), easel.plates.shades(finish.walls, blocks)

    if not easel.near:
        easel.far((finish, tuple(ends)), engrave, floors, walls)
        return
    crop = easel.camera.crop()
    table = rows(finish.parts_and_changes[window(crop)])
    squares = np.where(finish.walls[window(crop)], walls.take(table), floors.take(table))
    stretch(easel.pen.surface, easel.camera, crop, squares, [(1, 0)])
    if doors:
        draw_rings(easel, finish, fade)


def draw_rings(easel: Easel, finish: FinishTrack, fade: float) -> None:
    """A door is only a gap, so a ring stays round it to show where."""
    pen, camera, crop = easel.pen, easel.camera, easel.camera.crop()
    y, x = np.nonzero(finish.parts_and_changes[window(crop)] < 0)
    serials = -finish.parts_and_changes[y + crop.y, x + crop.x]
    opened = serials <= finish.changed(easel.moment)
    swells = ease(easel.now + 1 - np.searchsorted(finish.ends, serials[opened]))
    centres = camera.centres(np.stack([x, y], axis=1)[opened] + crop.topleft)
    for swell in np.unique(swells).tolist():
        ring = disc(2 * round(min(camera.scale, 90) * (0.5 + 0.5 * swell)), pen.theme.route, pen.px(2.5))
        ring = faded(ring, swell * (1 - fade))
        pen.surface.fblits([(ring, corner) for corner in (centres[swells == swell] - ring.width / 2).tolist()])
