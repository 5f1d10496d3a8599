"""Doors and joins on screen: the board, the panel and the captions.

The maze keeps its colours. A loose part is marked until it is attached: a sealed region glows, and a free wall is dim.
The viewport is an indexed image: an entry is the step that changes the square × KINDS + its kind.
"""

from dataclasses import replace

import numpy as np

from mazeviz.engine.arrays import Floats, Ints
from mazeviz.model.tracks.generation import FinishTrack
from mazeviz.view.graphics.canvas import disc, faded
from mazeviz.view.graphics.colour import Pixels, blend, ease, mix, ramp, with_alpha
from mazeviz.view.graphics.pixels import slices_of
from mazeviz.view.layers.board_context import BoardContext
from mazeviz.view.layers.ground import HALO, Ground, wall_colour
from mazeviz.view.layers.painter import SquareStyles, paint_squares
from mazeviz.view.layers.walls import FULL_DOT, POST, SOLID
from mazeviz.view.phrases import some
from mazeviz.view.scene import Scene
from mazeviz.view.widgets.column import Column

UNCHANGED, CHANGED, LOOSE, KINDS = range(4)
COOLING = 3  # steps
SEALED_TINT, FREE_TINT = 0.42, 0.58
RINGS_FROM = 8  # pixels a square


def draw_finish(context: BoardContext, finish: FinishTrack, fade: float = 0) -> None:
    """As `fade` goes from 0 to 1, the marks leave and the finished maze is left."""
    moment, board, ends = context.scene.moment, context.scene.board, np.array(finish.ends)
    if moment.part:  # the rest of this step waits with the next
        ends[moment.current] = finish.changed(moment)
    entries = context.cached("finish", (finish, tuple(ends)), lambda: entries_of(context, finish, ends))
    assert board.growth
    ground = Ground(context, finish.walls, board.growth.colour_indices, board.growth.outside)
    if fade and board.maze:
        ground = Ground.of(context, board.maze)
    dim = ground.costs_dimming() * round(fade, 1)
    progress = context.now + 1 - np.arange(len(ends) + 1)  # by step: 0 as it begins, and 1 as it ends
    floor, ink = tints_at(context, finish, progress)

    if context.has_strokes:
        squares = ground.squares(dim).tinted(floor.take(entries, mode="clip"), ink.take(entries, mode="clip"))
        if fade:
            paint_squares(context, ground.with_grid_and_costs(squares, fade))
        else:
            paint_squares(context, reshaped(squares, finish, entries, progress))
    else:
        if not fade:  # the ground still has the old walls, so a change has to cover its square
            theme = context.canvas.theme
            glow = (ink[:, CHANGED] >> 24) / 255
            changed = mix(theme.colony_floor if finish.opens else theme.colonies[0], theme.collapsed, glow)
            ink[:, CHANGED] = with_alpha(changed, ease(progress))
        ink[:, LOOSE] = np.maximum(ink[:, LOOSE], floor[:, LOOSE])
        ground.draw_from_afar(dim, ink.take(entries, mode="clip"), ground.far_costs(fade))
    if finish.opens and context.camera.scale >= RINGS_FROM and not context.is_map:
        draw_rings(context, finish, fade)


def entries_of(context: BoardContext, finish: FinishTrack, ends: Ints) -> Ints:
    parts = context.viewport.sample(finish.parts_and_changes)
    entries, marked = np.zeros(parts.shape, np.int32), np.flatnonzero(parts != 0)
    parts = parts.take(marked)
    steps = ends.searchsorted(np.where(parts < 0, -parts, finish.needs.take(parts, mode="clip")))
    entries.put(marked, steps * KINDS + np.where(parts < 0, CHANGED, LOOSE))
    return entries


def tints_at(context: BoardContext, finish: FinishTrack, progress: Floats) -> tuple[Pixels, Pixels]:
    """For the floor and for the walls, as [step, kind]."""
    theme, scale = context.canvas.theme, context.style_scale
    floor, ink = np.zeros((2, len(progress), KINDS), np.uint32)
    # From afar the colonies are the picture, and loose parts only glint on them.
    loose = ramp(context.now, 0, 1) * (1 - ease(2 * progress - 1)) * (0.5 + 0.5 * ramp(scale, 0.5, 4))
    closing = 1 - ramp(context.now, finish.length - 0.3, finish.length) if finish.complete else 1
    heat = ease(4 * progress) * (1 - ease((progress - 1) / COOLING)) * closing
    if finish.opens:
        floor[:, LOOSE] = with_alpha(theme.spark, SEALED_TINT * loose)
        floor[:, CHANGED] = with_alpha(theme.halo, HALO * heat)
        ink[:, CHANGED] = with_alpha(theme.collapsed, heat)
    else:
        ink[:, LOOSE] = with_alpha(theme.floor, FREE_TINT * loose)
        ink[:, CHANGED] = with_alpha(theme.ember, heat)
    return floor, ink


def reshaped(squares: SquareStyles, finish: FinishTrack, entries: Ints, progress: Floats) -> SquareStyles:
    """A join swells and fuses as a new wall does, and a door does the same backwards."""
    changes = np.flatnonzero(entries % KINDS == CHANGED)
    done = progress.take(entries.take(changes) // KINDS, mode="clip")
    grown = 1 - ease((done - 0.15) / 0.85) if finish.opens else ease(done)
    solidity, dots = squares.solidity.copy(), squares.dots.copy()
    solidity.put(changes, np.where(grown < 0.5, 0, np.rint(POST + (SOLID - POST) * (2 * grown - 1))))
    dots.put(changes, np.where(grown < 0.5, np.rint(FULL_DOT * 2 * grown), 0))
    return replace(squares, solidity=solidity, dots=dots, softness=0.6)


def draw_rings(context: BoardContext, finish: FinishTrack, fade: float) -> None:
    """A door is only a gap, so a ring stays in it to show where."""
    canvas, camera, crop = context.canvas, context.camera, context.viewport.crop
    y, x = np.nonzero(finish.parts_and_changes[slices_of(crop)] < 0)
    serials = -finish.parts_and_changes[y + crop.y, x + crop.x]
    opened = serials <= finish.changed(context.scene.moment)
    swells = ease(2 * (context.now - np.searchsorted(finish.ends, serials[opened])) + 1)
    centres = camera.centres(np.stack([x, y], axis=1)[opened] + crop.topleft)
    for swell in np.unique(swells).tolist():
        diameter = 2 * round(min(camera.scale, 120) * (0.9 - 0.52 * swell))
        ring = faded(disc(diameter, canvas.theme.collapsed, max(round(camera.scale / 10), 1)), swell * (1 - fade))
        canvas.surface.fblits([(ring, corner) for corner in (centres[swells == swell] - ring.width / 2).tolist()])


def draw_finish_panel(column: Column, scene: Scene, finish: FinishTrack) -> None:
    theme, loose, changed = column.canvas.theme, finish.loose(scene.moment), finish.changed(scene.moment)
    wall = wall_colour(theme, scene)
    if finish.opens:
        column.title("Doors open")
        column.note("Growth can wall in some of the floor, so each sealed region gets one door.")
        column.legend_row("wall", wall, "Wall")
        column.legend_row("floor", blend(theme.floor, theme.spark, SEALED_TINT), "Sealed off", count=loose)
        column.legend_row("ring", theme.collapsed, "Squares opened", count=changed)
    else:
        column.title("Walls join up")
        column.note("Each wall that stands free is joined to the rest, so no route can go round it.")
        column.legend_row("wall", wall, "Wall")
        column.legend_row("wall", blend(wall, theme.floor, FREE_TINT), "Standing free", count=loose)
        column.legend_row("wall", theme.ember, "Added", count=changed)


def finish_caption(scene: Scene, finish: FinishTrack) -> str:
    return (doors_caption if finish.opens else joins_caption)(finish.loose(scene.moment), finish.changed(scene.moment))


def doors_caption(sealed: int, opened: int) -> str:
    if not sealed:
        return "All of the floor can now be reached." if opened else "All of the floor can be reached without a door."
    if not opened:
        return f"Walls have sealed off {some(sealed, 'region')} of the floor."
    return f"Doors are opening, with {some(sealed, 'region')} still sealed off."


def joins_caption(free: int, added: int) -> str:
    if not free:
        return "Every wall now reaches the border." if added else "Every wall reaches the border already."
    if not added:
        return f"{some(free, 'wall stands', 'walls stand')} free of the border."
    return f"Walls are joining up, with {free:,} still standing free."
