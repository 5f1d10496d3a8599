"""Tiles as pictures, and the card that lays out the tiles which a cell may still take.

Cards would crowd the board, so they appear only under the cursor, in a close-up, and beside the code.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from mazeviz.engine.arrays import Floats, Position, Sets
from mazeviz.engine.tiles import OFFERS, SIDES, TILES, members
from mazeviz.view.graphics.canvas import Canvas, arrowhead, faded, rounded
from mazeviz.view.graphics.colour import blend, ease, ramp, rgb
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.graphics.letters import lettering
from mazeviz.view.graphics.theme import Theme
from mazeviz.view.layers.board_context import BoardContext
from mazeviz.view.layers.miniature import miniature

COUNTS_FROM, TILES_FROM, CLOSE_UP_FROM = 8, 21, 24  # pixels a square; the last two in design pixels
FADES = 6  # degrees of fading; a sprite is made for each
CardMaker = Callable[[int, int, Theme], Surface]
# On a card, each tile has a place of its own, on the side where its wall is: 0, 1 or 2 across and down.
PLACES = [2 * np.argwhere(tile).mean(axis=0)[::-1] for tile in TILES]


class Cells(NamedTuple):
    """The cells in view, as [y, x]. `touched` and `decided` are steps since: -1 as the step begins, 0 as it ends."""

    corner: Position  # the first square of the first cell
    touched: Floats
    decided: Floats
    possible: Sets  # the allowed tiles that have a chance; none for a spark
    tiles: Sets
    around: Sets | None = None  # [side, y, x]


def draw_tile(canvas: Canvas, rect: Rect, tile: int, wall: int, floor: int) -> None:
    """One of the eight tiles, in a square `rect`."""
    draw_tiles(canvas, rect, [[tile]], wall, floor)


def draw_tiles(canvas: Canvas, rect: Rect, rows: Sequence[Sequence[int | None]], wall: int, floor: int) -> None:
    """Rows of tiles side by side, whose walls fuse where they join. None is an empty cell."""
    side = max(rect.h // (2 * len(rows)), 1)
    canvas.box(rect, floor, side / 4 / canvas.unit)
    canvas.stamp(walls_sprite(tuple(map(tuple, rows)), side, wall), (rect.x + rect.w / 2, rect.y + rect.h / 2))


@lru_cache(256)
def walls_sprite(rows: tuple[tuple[int | None, ...], ...], side: int, colour: int) -> Surface:
    """`side` is that of a square, in pixels."""
    walls = np.block([[np.zeros((2, 2), bool) if tile is None else TILES[tile] for tile in row] for row in rows])
    return miniature(walls, side, colour)


def strength_everywhere(context: BoardContext) -> float:
    """How strongly the cards show on cells that nobody points at."""
    scene, camera = context.scene, context.camera
    if scene.overlays.code_panel or scene.cells:
        return 1
    large = ramp(camera.scale / context.canvas.unit, CLOSE_UP_FROM, CLOSE_UP_FROM + 4)
    zoomed_in = ramp(camera.scale / camera.fit_scale, 1, 1.1)
    return large * zoomed_in


def shows_cards(context: BoardContext) -> bool:
    scene = context.scene
    if context.is_map or scene.look.clean or scene.unattended or context.camera.scale < COUNTS_FROM:
        return False
    return bool(scene.cursor or scene.moment.part or strength_everywhere(context))


def draw_cards(context: BoardContext, cells: Cells) -> None:
    canvas, camera, scene, scale = context.canvas, context.camera, context.scene, context.camera.scale
    ys, xs = np.nonzero((cells.touched > -1) & (cells.decided < 0) & (cells.possible > 0))
    squares = 2 * np.stack([xs, ys], axis=1) + cells.corner
    corners, side = np.rint(squares * scale).astype(int) + camera.origin, round(2 * scale)
    shown = np.full(len(squares), strength_everywhere(context))
    if pointed := scene.track.part_at(scene.moment) if scene.moment.part else scene.cursor:
        shown[((pointed - squares) // 2 == 0).all(axis=1)] = 1
    collapsing = np.maximum(cells.decided[ys, xs] + 1, 0)
    strength = shown * ease(cells.touched[ys, xs] + 1) * (1 - ease(2.5 * collapsing - 0.9))

    has_room = scale >= TILES_FROM * max(canvas.unit, 1)
    make, fades = tiles_card if has_room else count_card, np.rint(FADES * strength).astype(int).tolist()
    cards = zip(cells.possible[ys, xs].tolist(), fades, corners.tolist(), strict=True)
    canvas.surface.fblits([(card(make, tiles, side, canvas.theme, fade), at) for tiles, fade, at in cards if fade])
    if not has_room:
        return
    for index in np.flatnonzero(collapsing * strength).tolist():
        tile = members(int(cells.tiles[ys[index], xs[index]]))[0]
        draw_choice(canvas, Rect(corners[index].tolist(), (side, side)), tile, float(collapsing[index]))
    if cells.around is not None:
        draw_offers(context, cells.around[:, ys, xs], corners + side / 2, cells.touched[ys, xs], shown)


@lru_cache(256)
def card(make: CardMaker, tiles: int, side: int, theme: Theme, fade: int) -> Surface:
    return faded(make(tiles, side, theme), fade / FADES) if fade < FADES else make(tiles, side, theme)


def blank_card(tiles: int, side: int, theme: Theme, type_size: float) -> Surface:
    """A card with the number of tiles in its middle."""
    sprite, inner = Surface((side, side), pygame.SRCALPHA), side - 2 * max(side // 36, 1)
    sprite.fill((*rgb(theme.maybe_floor), 0))
    face = lettering(str(tiles.bit_count()), round(type_size), BOLD, theme.text)[0]
    for layer in rounded((inner, inner), side // 8, theme.maybe_floor), face:
        sprite.blit(layer, layer.get_rect(center=sprite.get_rect().center))
    return sprite


@lru_cache(64)
def count_card(tiles: int, side: int, theme: Theme) -> Surface:
    return blank_card(tiles, side, theme, min(0.65 * side, 10 + side / 4.4))


@lru_cache(64)
def tiles_card(tiles: int, side: int, theme: Theme) -> Surface:
    """Each tile of the set in its place, round their number."""
    canvas = Canvas(blank_card(tiles, side, theme, side / 3.8), theme, 1)
    wall, floor = blend(theme.maybe_wall, theme.text, 0.35), blend(theme.maybe_floor, theme.maybe_wall, 0.24)
    for tile in members(tiles):
        draw_tile(canvas, place_of(tile, canvas.surface.get_rect()), tile, wall, floor)
    return canvas.surface


def place_of(tile: int, cell: Rect) -> Rect:
    size, margin = 2 * round(0.125 * cell.w), round(0.075 * cell.w)
    x, y = (margin + PLACES[tile] * (cell.w - 2 * margin - size) / 2).astype(int).tolist()
    return Rect(cell.x + x, cell.y + y, size, size)


def draw_choice(canvas: Canvas, cell: Rect, tile: int, share: float) -> None:
    """In the first part of a collapse, the chosen tile lights up on its card."""
    theme, place = canvas.theme, place_of(tile, cell)
    strength = ramp(share, 0, 0.15) * (1 - ramp(share, 0.45, 0.75))
    lit = rounded(place.size, place.w // 8, theme.collapsed)
    for layer in lit, walls_sprite(((tile,),), place.w // 2, theme.maybe_floor):
        canvas.surface.blit(faded(layer, strength), place)


def draw_offers(context: BoardContext, around: Sets, centres: Floats, since: Floats, shown: Floats) -> None:
    """An arrow into each newly touched cell from every neighbour that offered it a tile."""
    theme, scale = context.canvas.theme, context.camera.scale
    fades = np.rint(FADES * shown * ease(3 * since + 3) * (1 - ease(2.5 * since)))
    for side, offers, neighbours in zip(SIDES, OFFERS, around, strict=True):
        arrow = arrowhead(round(0.42 * scale), (-side[0], -side[1]), theme.text, theme.untouched)
        offered = offers.take(neighbours) > 0
        for fade in np.unique(fades[offered & (fades > 0)]).tolist():
            cells = offered & (fades == fade)
            reach = scale * (1.06 + 0.6 * (1 - ease(since[cells] + 1)))
            context.canvas.stamp_all(faded(arrow, fade / FADES), centres[cells] + reach[:, None] * side)
