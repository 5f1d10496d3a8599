"""The board while doors open or joins close. A loose part keeps a colour of its own until it is attached.

A square's entry in the wash is its step, and a column: that of a plain floor or wall, of a change, or of a part's hue.
"""

import numpy as np

from mazeviz.engine.arrays import Ints
from mazeviz.model.tracks.generation import FinishTrack
from mazeviz.view.board_context import BoardContext
from mazeviz.view.canvas import disc, faded
from mazeviz.view.colour import Pixels, ease, mix, ramp, sheer
from mazeviz.view.ground import ground
from mazeviz.view.pixels import window

COOLING = 3  # steps
FLOOR, WALL, CHANGE, FIRST_HUE = range(4)
RINGS_FROM = 8  # pixels a square


def draw(context: BoardContext, finish: FinishTrack, fade: float = 0) -> None:
    """The walls step back and each change stays marked, until all that `fade`s into the finished maze."""
    moment, ends = context.scene.moment, np.array(finish.ends)
    if moment.part:  # the rest of this step waits with the next
        ends[moment.current] = finish.changed(moment)
    entries = context.cached("finish", (finish, tuple(ends)), lambda: entries_of(context, finish, ends))
    tint = table_at(context, finish, len(ends) + 1, fade).take(entries, mode="clip")
    maze = context.scene.board.base
    walls = maze.walls if maze and fade else finish.walls
    context.viewport.paint(context.canvas.surface, ground(context, walls), tint)
    if finish.opens and context.camera.scale >= RINGS_FROM and not context.is_map:
        draw_rings(context, finish, fade)


def entries_of(context: BoardContext, finish: FinishTrack, ends: Ints) -> Ints:
    viewport, hues = context.viewport, len(context.canvas.theme.regions)
    parts = viewport.sample(finish.parts_and_changes)
    entries = viewport.sample(finish.walls).astype(np.int16) * (viewport.side == 1)
    marked = np.flatnonzero(parts != 0)
    parts = parts.take(marked)
    steps = ends.searchsorted(np.where(parts < 0, -parts, finish.needs.take(parts, mode="clip")))
    entries.put(marked, steps * (FIRST_HUE + hues) + np.where(parts < 0, CHANGE, FIRST_HUE + parts % hues))
    return entries


def table_at(context: BoardContext, finish: FinishTrack, steps: int, fade: float) -> Pixels:
    theme, now, generation = context.canvas.theme, context.now, context.scene.board.generation
    begun = ramp(now, 0, 1) if generation and finish is generation.finishes[0] else 1
    # From afar the colonies are the picture, so they stay and the parts only glint on them.
    stepped_back = begun * (1 - fade) * (0.85 * ramp(context.camera.scale, 0.5, 4))
    age = now - np.arange(steps)[:, None]
    arrived, cooled = ease(age + 1), ease(age / COOLING) * (0.85 if finish.opens and context.near else 0.3)
    if finish.opens and context.camera.scale >= RINGS_FROM:  # its ring marks a door, which must look open at once
        cooled = 0.92 * arrived
    loose = ramp(now, 0, 1) * (1 - arrived)

    table = np.zeros((steps, FIRST_HUE + len(theme.regions)), np.uint32)
    table[:, WALL] = sheer(theme.hushed, stepped_back)
    before, after = (theme.hushed, theme.floor) if finish.opens else (theme.floor, theme.hushed)
    covered = np.maximum(arrived, stepped_back * finish.opens) * (1 - fade)
    table[:, CHANGE:FIRST_HUE] = sheer(mix(before, mix(theme.collapsed, after, cooled), arrived), covered)
    if finish.opens:
        table[:, FIRST_HUE:] = sheer(theme.regions, loose)
    else:
        table[:, FIRST_HUE:] = sheer(mix(theme.hushed, theme.regions, loose), np.maximum(loose * 0.85, stepped_back))
    return table.ravel()


def draw_rings(context: BoardContext, finish: FinishTrack, fade: float) -> None:
    """A door is only a gap, so a ring stays round it to show where."""
    canvas, camera, crop = context.canvas, context.camera, context.viewport.crop
    y, x = np.nonzero(finish.parts_and_changes[window(crop)] < 0)
    serials = -finish.parts_and_changes[y + crop.y, x + crop.x]
    opened = serials <= finish.changed(context.scene.moment)
    swells = ease(context.now + 1 - np.searchsorted(finish.ends, serials[opened]))
    centres = camera.centres(np.stack([x, y], axis=1)[opened] + crop.topleft)
    for swell in np.unique(swells).tolist():
        ring = disc(2 * round(min(camera.scale, 60) * (0.5 + 0.5 * swell)), canvas.theme.route, canvas.px(2.5))
        ring = faded(ring, swell * (1 - fade))
        canvas.surface.fblits([(ring, corner) for corner in (centres[swells == swell] - ring.width / 2).tolist()])
