"""Pictures of a sample and of its patterns, for the panel, the dialogs and the talk."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from mazeviz.engine.sample import Patterns, PatternSet, Sample
from mazeviz.view.graphics.canvas import CENTRE, Canvas, Point, Target
from mazeviz.view.graphics.colour import blend
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.layers.miniature import miniature
from mazeviz.view.phrases import noun_for
from mazeviz.view.scene import Scene
from mazeviz.view.widgets.column import Column

PATTERN, PATTERN_GAP, CHANCE = 36, 8, 18  # design pixels: a pattern's side, and the height of the chance under it
PATTERN_ROW, PATTERN_COLUMNS = PATTERN + CHANCE + 4, 5
SAMPLE_BESIDE_TEXT = 104  # design pixels a side
GRID_FROM = 8  # pixels a square
MAX_FRAMES = 12  # round the pieces that a pattern comes from; any more would hide the sample


@lru_cache(16)
def sample_sprite(sample: Sample, side: int, colour: int) -> Surface:
    return miniature(np.array(sample), side, colour)


@lru_cache(32)
def thumbnail_sprite(sample: Sample, size: tuple[int, int], colour: int) -> Surface:
    return pygame.transform.smoothscale(miniature(np.array(sample), 8, colour), size)


@lru_cache(256)
def pattern_sprite(patterns: Patterns, pattern: int, side: int, colour: int) -> Surface:
    return miniature(patterns.walls[pattern], side, colour)


def sample_area(sample: Sample, room: Rect) -> tuple[Rect, int]:
    """Where a sample goes in the middle of the room, and the whole pixels a square that it has there."""
    width, height = len(sample[0]), len(sample)
    side = max(min(room.w // width, room.h // height), 1)
    return Rect(0, 0, width * side, height * side).move_to(center=room.center), side


def draw_thumbnail(canvas: Canvas, rect: Rect, sample: Sample, colour: int) -> None:
    """As large as fits, whatever the size of the sample."""
    canvas.box(rect, canvas.theme.chip, 4)
    inner = Rect(0, 0, len(sample[0]), len(sample)).fit(rect.inflate(-2 * canvas.px(2), -2 * canvas.px(2)))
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


@lru_cache(16)
def pieces_of(patterns: Patterns, pattern: int) -> tuple[list[list[int]], bool]:
    """The y, x of pieces that count as a pattern and do not overlap. Also whether they wrap round, as a last resort."""
    counted = patterns.sources(pattern)
    within = counted[: 1 - patterns.size, : 1 - patterns.size]
    left, pieces = (within if within.any() else counted).copy(), list[list[int]]()
    while left.any() and len(pieces) < MAX_FRAMES:
        pieces.append(piece := np.argwhere(left)[0].tolist())
        left[tuple(slice(max(start - patterns.size + 1, 0), start + patterns.size) for start in piece)] = False
    return pieces, not within.any()


def draw_sample_with_sources(canvas: Canvas, room: Rect, patterns: Patterns, pattern: int | None) -> None:
    """The pieces that count as this pattern are lit and framed."""
    theme, (area, side) = canvas.theme, sample_area(patterns.sample, room)
    draw_sample(canvas, room, patterns.sample, theme.wall if pattern is None else blend(theme.floor, theme.wall, 0.4))
    if pattern is None:
        return
    lit, length = sample_sprite(patterns.sample, side, theme.collapsed), patterns.size * side
    for y, x in pieces_of(patterns, pattern)[0]:
        for left, top in (0, 0), (area.w, 0), (0, area.h), area.size:  # a piece at an edge goes on at the opposite one
            piece = Rect(area.x + x * side - left, area.y + y * side - top, length, length)
            with canvas.clipped_to(piece.clip(area).clip(room)):
                canvas.surface.blit(lit, area)
                canvas.box(piece, theme.collapsed, 2, 1.5)


def source_in_words(patterns: Patterns, pattern: int) -> str:
    pieces, wraps = pieces_of(patterns, pattern)
    is_turned = any(patterns.numbers[0, y, x] != pattern for y, x in pieces)
    framed = f"from the framed {noun_for(len(pieces), 'part')}"
    where = "across the edges, where the sample wraps round" if wraps else framed
    return f"Pattern {pattern} is cut {where}{', turned or mirrored' if is_turned and not wraps else ''}."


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
    pitch = min((room.w - side) / (PATTERN_COLUMNS - 1), 1.4 * side)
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
        canvas.text(f"+{len(listed) - len(places)}", last_place.center, 13.5, canvas.theme.quiet, BOLD, CENTRE)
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
