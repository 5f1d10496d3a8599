"""The board while the maze grows."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from mazeviz.engine.arrays import Floats, Ints
from mazeviz.engine.growth.tiles import AVERAGE, COUNT
from mazeviz.playback.tracks.growth import GrowthTrack
from mazeviz.view.easel import Easel
from mazeviz.view.paint.colour import ease, mix, rgb, tint
from mazeviz.view.paint.letters import BOLD, lettering
from mazeviz.view.paint.pen import disc, faded
from mazeviz.view.paint.pixels import window
from mazeviz.view.paint.raster import SHADES, Blocks, stretch

READABLE = 9  # pixels a square, from which a cell has room for its number
CUT = [0, 0, 1, 1]  # a cell is drawn as gap, square, square, gap


def draw(easel: Easel, growth: GrowthTrack) -> None:
    theme, camera = easel.pen.theme, easel.camera
    steps = len(growth.beats)
    closing = float(ease(easel.now - steps + 1)) if growth.beats[steps - 1].kind == "done" else 0
    cooling = max(growth.settings.depth + 1.8, growth.guess / 24)
    # Tables by step. The first row is "never", and the last is for steps that the engine adds meanwhile.
    age = easel.now - np.arange(steps + 2.0)
    age[[0, -1]] = -np.inf
    arrived, heat = ease(age + 1), (1 - ease(1.5 * age / cooling - 0.5)) * (1 - closing)
    hollow = tint(theme.untouched, theme.wall, closing)
    border = tint(tint(theme.chip, theme.search_wall, 0.4), theme.wall, closing)

    if easel.near:
        easel.pen.fill(camera.rect(0, 0, *camera.size), border)
        draw_cells(easel, growth, arrived, heat, hollow)
    else:
        draw_field(easel, growth, steps, arrived, heat, hollow)
        pygame.draw.rect(easel.pen.surface, rgb(border), camera.rect(0, 0, *camera.size), max(round(camera.scale), 1))
    if not easel.is_map:
        draw_sparks(easel, growth, cooling, 1 - closing)


def draw_cells(easel: Easel, growth: GrowthTrack, arrived: Floats, heat: Floats, hollow: int) -> None:
    theme, camera, moment = easel.pen.theme, easel.camera, easel.moment
    crop = camera.crop()
    left, top = (crop.left - 1) // 2, (crop.top - 1) // 2
    cells = Rect(left, top, crop.right // 2 - left, crop.bottom // 2 - top)
    cells = cells.clip(0, 0, growth.settings.width, growth.settings.height)
    touched, decided = (
        steps[window(cells)].clip(max=len(arrived) - 1) for steps in (growth.stamps.touched, growth.stamps.decided)
    )
    sets, tiles = growth.stamps.sets[window(cells)], growth.stamps.tiles[window(cells)]
    if moment.part:
        x, y = growth.cell_reached(moment)
        ys, xs = np.ogrid[window(cells)]
        waiting = (ys > y) | (ys == y) & (xs > x)
        touched[waiting & (touched == moment.current)] = decided[waiting & (decided == moment.current)] = 0

    # Arrays of squares are [row in the cell, column in the cell, y, x].
    shown, settled = arrived[touched] * (sets > 0), arrived[decided]
    maybe = mix(theme.maybe_floor, theme.maybe_wall, AVERAGE).transpose(1, 2, 0).take(sets, axis=2)
    collapses = np.array([False, *(beat.kind == "collapse" for beat in growth.beats), False])
    sparked = collapses[decided] & (sets == 0)
    glow = mix(theme.wall, [[theme.collapsed], [theme.spark]], heat)[sparked.astype(int), decided]
    solid = np.where((AVERAGE > 0).transpose(1, 2, 0).take(tiles, axis=2), glow, np.uint32(theme.floor))
    squares = mix(mix(hollow, maybe, shown), solid, settled)

    grid = tint(hollow, theme.floor, 0.6 * (hollow == theme.untouched))
    strips = mix(mix(grid, theme.untouched, shown), solid, settled)[CUT][:, CUT]
    strips[1:3, 1:3] = squares
    gap = max(round(camera.scale / 24), 1)
    cuts = [(0, gap // 2), (1, 0), (2, gap // 2 - gap), (2, 0)]
    colours = strips.transpose(2, 0, 3, 1).reshape(4 * cells.h, 4 * cells.w)
    stretch(easel.pen.surface, camera, Rect(2 * cells.x + 1, 2 * cells.y + 1, 2 * cells.w, 2 * cells.h), colours, cuts)

    if camera.scale >= READABLE:
        strength = np.rint(4 * shown * (1 - settled)).astype(int)
        size = round(min(1.3 * camera.scale, 10 + camera.scale / 2.2))
        for y, x in np.argwhere(strength).tolist():
            digit = number(int(COUNT[sets[y, x]]), size, theme.text, theme.maybe_floor, int(strength[y, x]))
            easel.pen.stamp(digit, camera.centre((2 * (cells.x + x) + 1.5, 2 * (cells.y + y) + 1.5)))


@lru_cache(128)
def number(count: int, size: int, colour: int, halo: int, quarters: int) -> Surface:
    """A digit with a halo, so that it reads on any mix of tiles."""
    face, back = (lettering(str(count), size, BOLD, ink)[0] for ink in (colour, halo))
    rim = max(size // 16, 1)
    digit = Surface((face.width + 2 * rim, face.height + 2 * rim), pygame.SRCALPHA)
    digit.fblits([(back, (x * rim, y * rim)) for x in range(3) for y in range(3)])
    digit.blit(face, (rim, rim))
    digit.set_alpha(255 * quarters // 4)
    return digit


def draw_field(easel: Easel, growth: GrowthTrack, steps: int, arrived: Floats, heat: Floats, hollow: int) -> None:
    """From afar, the step that touched a cell tells its whole story: it settles at the next collapse."""
    theme, grown = easel.pen.theme, growth.walls
    kinds = np.array(["never", *(beat.kind for beat in growth.beats[:steps]), "never"])
    rows = np.arange(steps + 2)
    settles = np.minimum.accumulate(np.where((kinds == "adjust") | (kinds == "pick"), steps + 1, rows)[::-1])[::-1]
    settles = np.where(kinds == "pick", rows, settles)
    # The front is thin at this range, so its floor glows too.
    glow = np.where(kinds == "adjust", theme.collapsed, theme.spark)
    front = mix(hollow, theme.maybe_wall, arrived)
    floors = mix(front, mix(theme.floor, glow, 0.45 * heat[settles]), arrived[settles])
    walls = mix(front, mix(theme.wall, glow, heat[settles]), arrived[settles])

    def engrave(blocks: Blocks) -> tuple[Ints, Ints]:
        touched = blocks.sample(growth.stamps.touched, cells=True)
        if grown is not None:
            return touched, easel.plates.shades(grown, blocks)
        # The walls are not all known yet, so one cell speaks for its block.
        tiles = blocks.sample(growth.stamps.tiles, cells=True)
        if blocks.side > 1:
            return touched, np.rint(AVERAGE.mean(axis=(1, 2)) * (SHADES - 1)).astype(np.uint8).take(tiles)
        ys, xs = np.ogrid[tuple(slice(*span) for span in blocks.spans)]
        return touched, (AVERAGE > 0)[tiles, 1 - ys % 2, 1 - xs % 2] * np.uint8(SHADES - 1)

    # While the engine is well ahead, an old plate still holds all that this moment needs.
    known = min(steps, int(easel.now) // 32 * 32 + 48) if grown is None else None
    easel.far((growth, known), engrave, floors, walls)


def draw_sparks(easel: Easel, growth: GrowthTrack, cooling: float, strength: float) -> None:
    """A ring spreads from each new spark, unless they come too thick to tell apart."""
    pen, camera, life = easel.pen, easel.camera, min(cooling, 2 + growth.guess / 60)
    for step in range(max(int(easel.now - life), 0) + 1, easel.moment.current + 1):
        sparks, age = growth.beats[step - 1].sparks, (easel.now - step + 1) / (life + 1)
        if 0 < len(sparks) <= 40 and not (easel.moment.part and step == easel.now):
            across = min(max(2 * camera.scale, pen.px(9)), 200) * (1.1 + 1.5 * age)
            ring = disc(2 * round(across / 2), pen.theme.spark, pen.px(2.5))
            ring = faded(ring, strength * float(ease(8 * age) * (1 - ease(2 * age - 1))))
            for x, y in camera.centres(2 * sparks + 1.5).tolist():
                pen.stamp(ring, (x, y))
