"""Pictures of a sample and of its patterns, for the panel, the dialogs and the talk."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from mazeviz.engine.sample import Patterns, PatternSet, Sample
from mazeviz.view.graphics.canvas import CENTRE, Canvas, Point, Target
from mazeviz.view.graphics.colour import blend
from mazeviz.view.graphics.fonts import MEDIUM
from mazeviz.view.layers.miniature import miniature
from mazeviz.view.scene import Scene
from mazeviz.view.widgets.column import Column

PATTERN, PATTERN_GAP, CHANCE = 36, 8, 18  # design pixels: a pattern's side, and the height of the chance under it
PATTERN_ROW, PATTERN_COLUMNS = PATTERN + CHANCE + 4, 5
SAMPLE_BESIDE_TEXT = 104  # design pixels a side
GRID_FROM = 8  # pixels a square
MAX_FRAMES = 40  # round the pieces that a pattern comes from; any more would hide the sample


@lru_cache(16)
def sample_sprite(sample: Sample, side: int, colour: int) -> Surface:
    return miniature(np.array(sample), side, colour)


@lru_cache(32)
def thumbnail_sprite(sample: Sample, size: tuple[int, int], colour: int) -> Surface:
    return pygame.transform.smoothscale(miniature(np.array(sample), 12, colour), size)


@lru_cache(256)
def pattern_sprite(patterns: Patterns, pattern: int, side: int, colour: int) -> Surface:
    return miniature(patterns.walls[pattern], side, colour)


def sample_area(sample: Sample, room: Rect) -> tuple[Rect, int]:
    """Where a sample goes in the middle of the room, and the whole pixels a square that it has there."""
    width, height = len(sample[0]), len(sample)
    side = max(min(room.w // width, room.h // height), 1)
    return Rect(0, 0, width * side, height * side).move_to(center=room.center), side


def draw_thumbnail(canvas: Canvas, rect: Rect, sample: Sample, colour: int) -> None:
    """It fills the rectangle, whatever the size of the sample."""
    canvas.box(rect, canvas.theme.chip, 4)
    inner = rect.inflate(-2 * canvas.px(2), -2 * canvas.px(2))
    if min(inner.size) > 0:
        canvas.surface.blit(thumbnail_sprite(sample, inner.size, colour), inner)


def draw_sample(canvas: Canvas, room: Rect, sample: Sample, colour: int) -> None:
    (area, side), theme = sample_area(sample, room), canvas.theme
    with canvas.clipped_to(room):
        canvas.fill(area, theme.floor)
        if side >= GRID_FROM:
            for x in range(area.left + side, area.right, side):
                canvas.fill(Rect(x, area.y, 1, area.h), theme.panel)
            for y in range(area.top + side, area.bottom, side):
                canvas.fill(Rect(area.x, y, area.w, 1), theme.panel)
        canvas.surface.blit(sample_sprite(sample, side, colour), area)


def draw_sample_with_sources(canvas: Canvas, room: Rect, patterns: Patterns, pattern: int | None) -> None:
    """The pieces that count as this pattern are framed: boldly as they stand, and thinly if turned or mirrored."""
    theme, (area, side) = canvas.theme, sample_area(patterns.sample, room)
    draw_sample(canvas, room, patterns.sample, theme.wall if pattern is None else blend(theme.floor, theme.wall, 0.4))
    if pattern is None:
        return
    as_it_stands, any_way = patterns.sources(pattern)
    sprite, length = sample_sprite(patterns.sample, side, theme.collapsed), patterns.size * side
    turned = np.argwhere(any_way & ~as_it_stands).tolist()[: max(MAX_FRAMES - int(as_it_stands.sum()), 0)]
    with canvas.clipped_to(area.clip(room)):
        for y, x in turned + np.argwhere(as_it_stands).tolist()[:MAX_FRAMES]:
            # A piece at the edge goes on at the opposite one.
            for left, top in np.multiply([(0, 0), (1, 0), (0, 1), (1, 1)], area.size).tolist():
                if (piece := Rect(x * side - left, y * side - top, length, length)).colliderect(sprite.get_rect()):
                    part = piece.clip(sprite.get_rect())
                    canvas.surface.blit(sprite, part.move(area.topleft), part)
                    canvas.box(piece.move(area.topleft), theme.collapsed, 2, 2 if as_it_stands[y, x] else 1)


def source_in_words(patterns: Patterns, pattern: int) -> str:
    as_it_stands, any_way = patterns.sources(pattern)
    turned = "" if (as_it_stands == any_way).all() else " Thin frames: turned or mirrored."
    return f"Pattern {pattern} is cut from the framed parts.{turned}"


def draw_pattern(canvas: Canvas, rect: Rect, patterns: Patterns, pattern: int, colour: int) -> None:
    """The square that the pattern shows in the maze has a lighter floor."""
    theme, side = canvas.theme, max(rect.w // patterns.size, 1)
    area = Rect(0, 0, side * patterns.size, side * patterns.size).move_to(center=rect.center)
    for y, x in np.ndindex(patterns.size, patterns.size):
        lightness = 0.2 if x == y == patterns.middle else 0.05
        square = Rect(area.x + x * side, area.y + y * side, side, side)
        canvas.fill(square.inflate(-1, -1) if side >= GRID_FROM else square, blend(theme.chip, theme.text, lightness))
    canvas.surface.blit(pattern_sprite(patterns, pattern, side, colour), area)


def percent(share: float) -> str:
    """Rounding never makes something look certain, or impossible, when it is not.

    >>> percent(0.001), percent(0.5), percent(0.999), percent(1)
    ('<1%', '50%', '>99%', '100%')
    """
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def pattern_places(canvas: Canvas, room: Rect) -> list[Rect]:
    """As many as fit, in rows."""
    side, rows = min(canvas.px(PATTERN), room.w // PATTERN_COLUMNS), room.h // canvas.px(PATTERN_ROW)
    pitch = (room.w - side) / (PATTERN_COLUMNS - 1)
    tops = (room.y + canvas.px(2) + row * canvas.px(PATTERN_ROW) for row in range(rows))
    return [Rect(room.x + column * pitch, top, side, side) for top in tops for column in range(PATTERN_COLUMNS)]


def draw_patterns(
    canvas: Canvas,
    places: Mapping[int, Rect],
    patterns: Patterns,
    chances: Mapping[int, float],
    frames: Mapping[int | None, int],
) -> None:
    """Each pattern in its place with its chance. `frames` gives the colour of those that are framed."""
    theme = canvas.theme
    for pattern, place in places.items():
        draw_pattern(canvas, place, patterns, pattern, theme.ember if pattern in frames else theme.maybe_wall)
        if pattern in frames:
            canvas.box(place.inflate(canvas.px(6), canvas.px(6)), frames[pattern], 5, 2)
        if len(chances) > 1:
            at = place.centerx, place.bottom + canvas.px(12)
            canvas.text(percent(chances[pattern]), at, 12.5, theme.quiet, align=CENTRE)


def pointer_of(scene: Scene) -> Point | None:
    """Where the mouse is, unless a dialog has it."""
    return scene.controls.pointer if scene.controls and not scene.controls.dialogs else None


def draw_options(
    canvas: Canvas, scene: Scene, room: Rect, patterns: Patterns, options: PatternSet, taken: int | None, frame: int
) -> int | None:
    """The likeliest of a square's patterns, and the one that was `taken`. Gives the one that the mouse points at."""
    chances, places = patterns.chances(options), pattern_places(canvas, room)
    listed = list(chances)
    if len(listed) > len(places) > 1:
        last_place = places.pop()
        canvas.text(f"+{len(listed) - len(places)}", last_place.center, 13.5, canvas.theme.quiet, MEDIUM, CENTRE)
        if taken is not None and listed.index(taken) >= len(places):
            listed[len(places) - 1] = taken
    placed, gap = dict(zip(listed, places, strict=False)), canvas.px(PATTERN_GAP)
    pointer = pointer_of(scene)
    under = (pattern for pattern, place in placed.items() if pointer and place.inflate(gap, gap).collidepoint(pointer))
    pointed = next(under, None)
    draw_patterns(canvas, placed, patterns, chances, {taken: frame, pointed: canvas.theme.accent})
    return pointed


def draw_sample_beside(canvas: Canvas, row: Rect, patterns: Patterns, lit: int | None, words: str) -> None:
    """A click on the sample opens its editor."""
    square = Rect(row.topleft, (row.h, row.h))
    draw_sample_with_sources(canvas, square, patterns, lit)
    canvas.add_target(square, Target("command", "maze.sample", tooltip="Draw on the sample"))
    beside = Rect(
        square.right + canvas.px(10), row.y - canvas.px(2), row.w - row.h - canvas.px(10), row.h + canvas.px(24)
    )
    Column(canvas, beside).note(words)
