"""What there is room for close up: the grid of cells, their numbers of tiles, and at last the tiles themselves."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from mazeviz.engine.arrays import Floats, Position, Sets
from mazeviz.engine.tiles import COUNT, OFFERS, SIDES, TILES, members
from mazeviz.view.board_context import BoardContext
from mazeviz.view.camera import NEAR
from mazeviz.view.canvas import Canvas, arrowhead, disc, faded
from mazeviz.view.colour import blend, ease, ramp, rgb
from mazeviz.view.pixels import blank, pixels_of
from mazeviz.view.text.fonts import BOLD
from mazeviz.view.text.letters import lettering
from mazeviz.view.theme import Theme

NUMBERS_FROM, TILES_FROM = 8, 19  # pixels a square; the second in design pixels
FADES = 6  # degrees of fading; a sprite is made for each
Sprite = Callable[[int, int, Theme, int], Surface]
# In a cell, each tile has a place of its own, on the side where its wall is: 0, 1 or 2 across and down.
PLACES = [2 * np.argwhere(tile).mean(axis=0)[::-1] for tile in TILES]


@dataclass(frozen=True)
class Cells:
    """Those in view, as [y, x]. `touched` and `decided` are the steps since: -1 as the step begins, 0 as it ends."""

    corner: Position  # the first one's first square
    touched: Floats
    decided: Floats
    sets: Sets
    tiles: Sets
    around: Sets | None = None  # [side, y, x]


def draw_tile(canvas: Canvas, rect: Rect, tile: int, wall: int, floor: int) -> None:
    canvas.fill(rect, floor)
    half = rect.w // 2
    for y, x in np.argwhere(TILES[tile]).tolist():
        canvas.fill(
            Rect(rect.x + x * half, rect.y + y * half, rect.w - half if x else half, rect.h - half if y else half), wall
        )


def draw_grid(context: BoardContext, inset: int) -> None:
    """Faint lines between the untouched cells."""
    theme, camera, viewport = context.canvas.theme, context.camera, context.viewport
    line = blend(theme.untouched, theme.floor, round(0.7 * ramp(camera.scale, NEAR, 14), 2))
    area = camera.rect(*viewport.crop).clip(camera.area)
    pixels = pixels_of(context.canvas.surface.subsurface(area))
    for view, squares, start in (
        (pixels, viewport.ys, camera.origin[1] - area.y),
        (pixels.T, viewport.xs, camera.origin[0] - area.x),
    ):
        edges = np.rint(squares[squares % 2 == inset] * camera.scale).astype(int) + start
        edges = edges[(edges >= 0) & (edges < len(view))]
        lines = view[edges]
        view[edges] = np.where(lines & 0xFFFFFF == theme.untouched, np.uint32(line), lines)


def draw_cells(context: BoardContext, cells: Cells) -> None:
    canvas, camera, scale = context.canvas, context.camera, context.camera.scale
    ys, xs = np.nonzero((cells.touched > -1) & (cells.decided < 0) & (COUNT.take(cells.sets) < 8) & (cells.sets > 0))
    corners = np.rint((2 * np.stack([xs, ys], axis=1) + cells.corner) * scale).astype(int) + camera.origin
    arriving, leaving = ease(cells.touched[ys, xs] + 1), np.maximum(cells.decided[ys, xs] + 1, 0)
    side, with_tiles = round(2 * scale), ramp(scale / max(canvas.unit, 1), TILES_FROM, TILES_FROM + 2)
    sets = cells.sets[ys, xs].tolist()

    def stamp(sprite: Sprite, strength: Floats) -> None:
        rows = zip(sets, np.rint(FADES * strength).astype(int).tolist(), corners.tolist(), strict=True)
        canvas.surface.fblits(
            [(sprite(tiles, side, canvas.theme, fade), corner) for tiles, fade, corner in rows if fade]
        )

    if with_tiles < 1:
        stamp(numbered, arriving * (1 - ease(leaving)) * ramp(scale, NUMBERS_FROM - 1, NUMBERS_FROM + 2))
    if with_tiles:
        stamp(laid_out, arriving * with_tiles * (1 - ease(2.5 * leaving - 1.5)))
        for index in np.flatnonzero(leaving).tolist():
            tile = members(int(cells.tiles[ys[index], xs[index]]))[0]
            draw_choice(canvas, Rect(corners[index].tolist(), (side, side)), tile, float(leaving[index]))
        if cells.around is not None:
            draw_offers(context, cells.around[:, ys, xs], corners + side / 2, cells.touched[ys, xs])


@lru_cache(256)
def numbered(tiles: int, side: int, theme: Theme, fade: int) -> Surface:
    """A frame, and the number with a halo, so that it reads on any mix of tiles."""
    sprite = Surface((side, side), pygame.SRCALPHA)
    pygame.draw.rect(sprite, rgb(theme.untouched), sprite.get_rect(), 1)
    size = round(min(0.65 * side, 10 + side / 4.4))
    face, halo = (lettering(str(tiles.bit_count()), size, BOLD, ink)[0] for ink in (theme.text, theme.maybe_floor))
    middle = face.get_rect(center=sprite.get_rect().center)
    sprite.fblits([(halo, middle.move(x, y)) for x in (-1, 0, 1) for y in (-1, 0, 1)])
    sprite.blit(face, middle)
    sprite.set_alpha(255 * fade // FADES)
    return sprite


@lru_cache(256)
def laid_out(tiles: int, side: int, theme: Theme, fade: int) -> Surface:
    """Each tile of the set in its place, round their number."""
    canvas = Canvas(sprite := blank((side, side)), theme, 1)
    canvas.fill(sprite.get_rect(), theme.untouched)
    inner = sprite.get_rect().inflate(-2 * max(side // 40, 1), -2 * max(side // 40, 1))
    pygame.draw.rect(sprite, rgb(theme.maybe_floor), inner, border_radius=side // 12)
    for tile in members(tiles):
        floor = blend(theme.maybe_floor, theme.maybe_wall, 0.3)
        draw_tile(canvas, place_of(tile, sprite.get_rect()), tile, blend(theme.maybe_wall, theme.text, 0.3), floor)
    face = lettering(str(tiles.bit_count()), round(side / 3.6), BOLD, theme.text)[0]
    sprite.blit(face, face.get_rect(center=inner.center))
    if fade < FADES:
        sprite.set_alpha(255 * fade // FADES)
    return sprite


def place_of(tile: int, cell: Rect) -> Rect:
    size, margin = 2 * round(0.115 * cell.w), round(0.085 * cell.w)
    x, y = (margin + PLACES[tile] * (cell.w - 2 * margin - size) / 2).astype(int).tolist()
    return Rect(cell.x + x, cell.y + y, size, size)


def draw_choice(canvas: Canvas, cell: Rect, tile: int, share: float) -> None:
    """One tile lights up among the others, then swells to fill the cell."""
    theme, small, swell = canvas.theme, place_of(tile, cell), ramp(share, 0.35, 0.95)
    rect = Rect(*(round(a + (b - a) * swell) for a, b in zip(small, cell, strict=True)))
    rect.h, lit = rect.w, round(ramp(share, 0, 0.25), 1)
    floor = blend(blend(theme.maybe_floor, theme.maybe_wall, 0.3), theme.floor, lit)
    draw_tile(canvas, rect, tile, blend(theme.maybe_wall, theme.collapsed, lit), floor)
    if swell < 0.9:
        pygame.draw.rect(canvas.surface, rgb(blend(floor, theme.collapsed, lit)), rect.inflate(2, 2), 1)


def draw_offers(context: BoardContext, around: Sets, centres: Floats, since: Floats) -> None:
    """An arrow into each newly touched cell from every neighbour that offered it a tile."""
    theme, scale = context.canvas.theme, context.camera.scale
    strength = np.rint(FADES * ease(3 * since + 3) * (1 - ease(2.5 * since)))
    for side, offers, neighbours in zip(SIDES, OFFERS, around, strict=True):
        arrow = arrowhead(round(0.5 * scale), (-side[0], -side[1]), theme.text, theme.untouched)
        offered = offers.take(neighbours) > 0
        for fade in np.unique(strength[offered & (strength > 0)]).tolist():
            shown = offered & (strength == fade)
            reach = scale * (1.06 + 0.6 * (1 - ease(since[shown] + 1)))
            corners = centres[shown] + reach[:, None] * side - arrow.width / 2
            sprite = faded(arrow, fade / FADES)
            context.canvas.surface.fblits([(sprite, corner) for corner in np.rint(corners).tolist()])


def draw_spark_rings(context: BoardContext, middles: Floats, age: float, strength: float) -> None:
    """A ring spreads from each spark, as its `age` goes from 0 to 1."""
    canvas, camera = context.canvas, context.camera
    if (middles := middles[context.in_view(middles)]).size:
        across = min(max(2 * camera.scale, canvas.px(9)), 120) * (1.1 + 1.5 * age)
        ring = disc(2 * round(across / 2), canvas.theme.spark, canvas.px(2.5))
        ring = faded(ring, strength * ramp(age, 0, 0.125) * (1 - ramp(age, 0.5, 1)))
        for x, y in camera.centres(middles).tolist():
            canvas.stamp(ring, (x, y))
