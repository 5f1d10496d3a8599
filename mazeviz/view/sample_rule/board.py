"""The board while a maze grows from a sample.

An open square is a dot in mist, which both grow with its chance of being wall and as its patterns become few. If all
of those show wall, it fuses with its neighbours. A square's look depends only on its kind and on how lately it changed,
so it is looked up in a small palette. Over that go the marks of one step: the choice, its ripple and any contradiction.
"""

from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.model.moment import Moment
from mazeviz.model.tracks.sample_rule.track import SampleTrack
from mazeviz.view.graphics.canvas import CENTRE, cross, disc, faded, rounded
from mazeviz.view.graphics.colour import Pixels, blend, ease, mix, ramp, with_alpha
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.graphics.pixels import positions_of
from mazeviz.view.graphics.theme import Theme
from mazeviz.view.layers.board_context import BoardContext
from mazeviz.view.layers.ground import HALO, Ground
from mazeviz.view.layers.growing import NearPalette, border_colour, glow_of, growing
from mazeviz.view.layers.markers import at_least, draw_cursor
from mazeviz.view.layers.painter import paint_squares
from mazeviz.view.layers.walls import FULL_DOT, SOLID
from mazeviz.view.scene import Scene

# The kinds of square: an open one of each narrowness and chance, and then the rest.
NARROWNESSES, CHANCES = 8, 11
FLOOR = NARROWNESSES * CHANCES  # a decided square is as an open one with no chance of wall, or with every chance
WALL, BORDER, OUTSIDE, KINDS = range(FLOOR + CHANCES - 1, FLOOR + CHANCES + 3)
KIND = np.arange(KINDS)
IS_OPEN = KIND < FLOOR
NARROWNESS, CHANCE = IS_OPEN * (KIND // CHANCES) / (NARROWNESSES - 1), IS_OPEN * (KIND % CHANCES) / (CHANCES - 1)
HEATS = 16
HEAT = np.linspace(0, 1, HEATS)[:, None]

COOLING = 0.6  # seconds for which a change glows
FOLLOWABLE = 0.12  # seconds: a quicker step is not marked while it plays, since its marks would only flicker
FEATURED_EVERY = 0.45  # seconds: among such steps, one is marked this often
RIPPLE_FROM, NUMBERS_FROM, CLOSE_UP_FROM = 5, 13, 24  # pixels a square
RIPPLE_SHADES = 4


def is_followable(scene: Scene, growth: SampleTrack, seconds: float = FOLLOWABLE) -> bool:
    """Whether the step on screen stands still, or lasts so many seconds."""
    step = growth.step_at(scene.moment)
    return scene.paused or not step or growth.times[step] - growth.times[step - 1] >= seconds * scene.speed


def featured_step(scene: Scene, growth: SampleTrack) -> int:
    """The step whose choice is marked on the board and shown in the panel."""
    if is_followable(scene, growth):
        return growth.step_at(scene.moment)
    interval = FEATURED_EVERY * scene.speed
    time = floor(growth.time_at(scene.moment.step) / interval) * interval
    return max(ceil(growth.step_at_time(time)), 1)


class EntropyFocus(NamedTuple):
    square: Position
    chooses_next: bool


def entropy_focus(scene: Scene, growth: SampleTrack) -> EntropyFocus | None:
    """The square round which entropies show close up, if any do at this moment."""
    step = growth.step_at(scene.moment)
    if not scene.paused or growth.summaries[step].kind in ("start", "done"):
        return None
    if chooser := growth.next_to_choose(step, growth.position_at(scene.moment)):
        return EntropyFocus(chooser, chooses_next=True)
    if scene.moment.part and not scene.is_asking:  # ring by ring, they can be seen to fall
        return EntropyFocus(growth.summaries[step].square, chooses_next=False)
    return None


def draw_growth(context: BoardContext, growth: SampleTrack) -> None:
    moment = context.scene.moment
    moment = moment if moment.part else moment._replace(step=context.now)
    position, theme = growth.position_at(moment), context.canvas.theme
    closing = round(ramp(moment.step, growth.length - 1, growth.length), 1) if growth.complete else 0
    entries = entries_of(context, growth, moment, position)
    if context.has_strokes:
        bare = Ground(context, growth.inside, growth.colour_indices, growth.outside).squares()
        paint_squares(context, growing(context, bare, near_palette(theme, closing), entries))
    else:
        chances = growth.history.field_at(position).wall_chances
        walls = (chances == 1) | ~growth.inside  # the tint covers those that are still open
        ground = Ground(context, walls, growth.colour_indices, growth.outside)
        ground.draw_from_afar(0, far_palette(theme, closing).take(entries))
    if not context.is_map and closing < 1:
        draw_step(context, growth, moment, position)
    if not context.is_map:
        draw_empty_squares(context, growth, moment, position)


def entries_of(context: BoardContext, growth: SampleTrack, moment: Moment, position: int) -> Ints:
    """For each entry of the viewport: its heat × KINDS + its kind."""
    viewport, history = context.viewport, growth.history
    field = history.field_at(position)
    counts, chances = viewport.sample(field.counts), viewport.sample(field.wall_chances)
    kinds = first_kind_by_count(growth.patterns.count).take(counts)
    kinds += np.ceil(chances * (CHANCES - 2)).astype(np.uint8) + (chances == 1)  # only what is certain looks so
    kinds[~viewport.sample(growth.inside)] = BORDER
    if growth.outside is not None:
        kinds[viewport.sample(growth.outside)] = OUTSIDE

    if context.is_map:  # too small to show a glow
        return kinds

    latest = viewport.sample(field.latest)
    now = history.times[position] if moment.part else growth.time_at(moment.step)
    heats = ((history.times.take(latest) - (now - COOLING)) * ((HEATS - 1) / COOLING)).clip(0, HEATS - 1)
    if context.scene.paused:  # the ripples before this step's would pass for a part of it
        is_in_step = latest > growth.summaries[max(moment.current - 1, 0)].position
        heats = np.where(is_in_step, HEATS - 1, heats * (counts == 1) / 2)
    entries: Ints = heats.astype(np.uint16) * np.uint16(KINDS) + kinds
    return entries


@lru_cache(8)
def first_kind_by_count(patterns: int) -> Ints:
    """The kind of a square that has so many patterns and no chance of wall. Losing any pattern at all shows."""
    entropy = np.log(np.arange(patterns + 1).clip(2) / 2) / np.log(max(patterns, 3) / 2)
    kinds: Ints = CHANCES * np.ceil((1 - entropy) * (NARROWNESSES - 1) - 1e-9).astype(np.uint8)
    kinds[:2] = FLOOR
    return kinds


def mist_of(theme: Theme, strength: float) -> Pixels:
    """[heat, kind]: the floor of an open square, in which a ripple is a pale wave."""
    mist = mix(theme.untouched, theme.maybe_floor, ease(0.25 + 0.9 * NARROWNESS) * (0.35 + 0.65 * ease(1.6 * CHANCE)))
    mist = mix(mist, theme.maybe_wall, strength * CHANCE * (0.15 + 0.85 * NARROWNESS))
    return mix(mist, theme.maybe_wall, 0.16 * HEAT**2)


def border_tint(theme: Theme, closing: float) -> Pixels:
    return with_alpha(border_colour(theme), 1 - closing)


@lru_cache(16)
def near_palette(theme: Theme, closing: float) -> NearPalette:
    """As [heat, kind]."""
    everywhere = np.ones((HEATS, KINDS))
    solidity = everywhere * SOLID * ((CHANCE == 1) | np.isin(KIND, (WALL, BORDER)))
    dots = everywhere * np.where((CHANCE > 0) & (CHANCE < 1), 0.14 + 0.86 * CHANCE * (0.1 + 0.9 * NARROWNESS**1.3), 0)
    floors = np.where(
        IS_OPEN, with_alpha(mist_of(theme, 0.1), 1), with_alpha(theme.halo, (KIND == WALL) * HALO * HEAT**3)
    )
    dot_ink = mix(blend(theme.chip, theme.quiet, 0.5), theme.maybe_wall, ease(3 * NARROWNESS))
    ink = np.where(IS_OPEN, with_alpha(dot_ink, 1), with_alpha(glow_of(theme, theme.ember, HEAT), ease(1.3 * HEAT)))
    floors[:, BORDER], ink[:, BORDER] = with_alpha(theme.untouched, 1 - closing), border_tint(theme, closing)
    return NearPalette(solidity.astype(np.uint8), np.rint(FULL_DOT * dots).astype(np.uint8), floors, ink)


@lru_cache(16)
def far_palette(theme: Theme, closing: float) -> Pixels:
    """Tints, as [heat, kind]."""
    glow = with_alpha(glow_of(theme, theme.collapsed, HEAT), np.where(KIND == WALL, 0.95, 0.2) * ease(1.3 * HEAT))
    palette: Pixels = np.where(IS_OPEN, with_alpha(mist_of(theme, 0.8), 1), glow)
    palette[:, BORDER], palette[:, OUTSIDE] = border_tint(theme, closing), 0
    return palette


# The marks.


def draw_step(context: BoardContext, growth: SampleTrack, moment: Moment, position: int) -> None:
    scene, theme = context.scene, context.canvas.theme
    step = featured_step(scene, growth)
    summary = growth.summaries[step]
    if summary.kind in ("start", "done") or (scene.unattended and not is_followable(scene, growth)):
        return
    is_undone = summary.kind in ("backtrack", "removal")
    if is_followable(scene, growth):
        colour, opacity = (theme.spark, 0.24) if summary.kind == "backtrack" else (theme.text, 0.13)
        draw_ripple(context, growth, growth.summaries[step - 1].position, position, colour, opacity)
    if context.camera.scale >= NUMBERS_FROM and (focus := entropy_focus(scene, growth)):
        draw_entropies(context, growth, position, focus)
    (x, y), patterns = summary.square, growth.patterns
    corner = x - patterns.middle, y - patterns.middle
    draw_cursor(context, corner, theme.spark if is_undone else theme.collapsed, 1, patterns.size)


def draw_ripple(
    context: BoardContext, growth: SampleTrack, before: int, position: int, colour: int, opacity: float
) -> None:
    """A pale patch on each square that has changed since `before`. The latest ring is the brightest."""
    camera, viewport = context.camera, context.viewport
    if camera.scale < RIPPLE_FROM:
        return
    latest = viewport.sample(growth.history.field_at(position).latest)
    ys, xs = positions_of(latest > before)
    shades = (RIPPLE_SHADES * (latest[ys, xs] - before - 1)) // max(position - before, 1)
    centres, side = camera.centres(np.stack([viewport.xs[xs], viewport.ys[ys]], axis=1)), int(0.9 * camera.scale)
    for shade in range(RIPPLE_SHADES):
        patch = faded(rounded((side, side), side // 5, colour), opacity + 0.03 * shade)
        context.canvas.stamp_all(patch, centres[shades == shade])


def draw_entropies(context: BoardContext, growth: SampleTrack, position: int, focus: EntropyFocus) -> None:
    """How many patterns each square near the focus has left. The one that chooses next gets a disc."""
    middle, is_next = focus.square, focus.chooses_next and not context.scene.is_asking
    canvas, camera, viewport, theme = context.canvas, context.camera, context.viewport, context.canvas.theme
    counts = viewport.sample(growth.history.field_at(position).counts)
    reach, too_long = (4.2, 1000) if camera.scale >= CLOSE_UP_FROM * canvas.unit else (2.3, 100)
    is_near = np.hypot(viewport.xs - middle[0], viewport.ys[:, None] - middle[1]) <= reach
    if context.scene.is_asking:  # they must not gather round the answer
        is_near = counts < min(growth.patterns.count, 10)
    is_shown = is_near & (counts > 1) & (counts < too_long) & viewport.sample(growth.inside)
    ys, xs = positions_of(is_shown)
    side, size = int(0.92 * camera.scale), min(0.62 * camera.scale, 5 * canvas.unit + 0.28 * camera.scale) / canvas.unit
    backing = faded(disc(0.72 * side, theme.maybe_floor), 0.7)  # which dims the square's dot
    for count, x, y in zip(counts[ys, xs].tolist(), viewport.xs[xs].tolist(), viewport.ys[ys].tolist(), strict=True):
        has_disc, centre = is_next and (x, y) == middle, camera.centre((x, y))
        canvas.stamp(disc(1.1 * side, theme.collapsed) if has_disc else backing, centre)
        canvas.text(str(count), centre, size, theme.background if has_disc else theme.text, BOLD, CENTRE)


def draw_empty_squares(context: BoardContext, growth: SampleTrack, moment: Moment, position: int) -> None:
    """A ring on each seam, and a cross on a contradiction."""
    canvas, camera, summary = context.canvas, context.camera, growth.summaries[moment.current]
    if not growth.contradictions or growth.contradictions[0] > moment.current:
        return
    ys, xs = positions_of(growth.history.field_at(position).counts == 0)
    empty = np.stack([xs, ys], axis=1)
    seam = disc(max(0.72 * camera.scale, 4), canvas.theme.spark, max(round(camera.scale / 8), 1))
    canvas.stamp_all(seam, camera.centres(empty[context.in_view(empty)]))
    if summary.contradiction and position == summary.position and summary.kind != "done":
        draw_contradiction(context, summary.contradiction)


def draw_contradiction(context: BoardContext, square: Position) -> None:
    canvas, theme, centre = context.canvas, context.canvas.theme, context.camera.centre(square)
    side = max(round(context.camera.scale), canvas.px(14))
    canvas.stamp(faded(disc(2.6 * side, theme.spark, canvas.px(2)), 0.7), centre)
    canvas.stamp(disc(1.25 * side, theme.spark), centre)
    canvas.stamp(cross(round(0.6 * side), theme.background), centre)


def draw_picks(context: BoardContext, growth: SampleTrack) -> None:
    """A frame round each square whose pattern was picked by hand, for as long as it holds that pattern."""
    canvas, position = context.canvas, growth.position_at(context.scene.moment)
    choices = growth.summaries[growth.step_at(context.scene.moment)].choices
    for x, y, pattern, after in growth.settings.picks:
        if after < choices and growth.patterns_at((x, y), position) == 1 << pattern:
            rect = at_least(context.camera.rect(x, y), canvas.px(8)).inflate(canvas.px(4), canvas.px(4))
            canvas.box(rect.inflate(canvas.px(2), canvas.px(2)), canvas.theme.background, 5, 3.5)
            canvas.box(rect, canvas.theme.accent, 4, 1.5)
            canvas.stamp(disc(canvas.px(8), canvas.theme.accent), rect.topright)
