"""The board while a finite maze grows by the tile rule. A cell's stage is the step that first touched it."""

import numpy as np
from pygame import Rect

from mazeviz.engine.arrays import Ints, Mask, Position
from mazeviz.engine.weights import possible_tiles
from mazeviz.model.tracks.tile_rule.track import TileTrack
from mazeviz.view.graphics.canvas import disc
from mazeviz.view.graphics.colour import ramp
from mazeviz.view.graphics.pixels import least_nearby, slices_of
from mazeviz.view.layers.board_context import BoardContext
from mazeviz.view.layers.ground import Ground
from mazeviz.view.layers.growing import growing
from mazeviz.view.layers.markers import at_least
from mazeviz.view.layers.painter import paint_squares
from mazeviz.view.tile_rule import style
from mazeviz.view.tile_rule.cards import Cells, draw_cards, shows_cards

REFRESH_STEPS = 64, 16, 4  # how often the picture of a history that is still being recorded is made again
MAX_RINGS = 40  # in one step; beyond that, sparks come too thick to tell apart


def draw_growth(context: BoardContext, growth: TileTrack) -> None:
    history, known = growth.history, steps_known(growth, context.now)
    ground = Ground(context, history.walls, history.colour_indices, growth.outside, version=known)
    picks = picks_made(context, growth)
    entries = context.cached("growth", (growth, known, picks), lambda: entries_of(context, growth, picks))
    stages, rows = stages_at(growth, context.now)
    if context.scene.moment.part:  # the cells that the step has yet to reach are as they were a step ago
        earlier, earlier_rows = stages_at(growth, context.now - 1, len(rows))
        waiting = after_cursor(context, growth, (context.viewport.xs - 1) // 2, (context.viewport.ys - 1) // 2)
        entries = entries + waiting * len(rows) * style.KINDS
        rows = np.append(rows, earlier_rows + len(stages.heat))
        stages = style.Stages(*map(np.append, stages, earlier))  # type: ignore[arg-type]

    theme, scale = context.canvas.theme, context.style_scale
    if context.has_strokes:
        palette = style.near_palette(theme, stages, scale).of_stages(rows)
        paint_squares(context, growing(context, ground.squares(), palette, entries))
    else:
        tint = style.far_palette(theme, stages, scale)[rows].take(entries, mode="clip")
        ground.draw_from_afar(0, tint)
    if not context.is_map:
        draw_sparks(context, growth)
    if shows_cards(context):
        draw_cards(context, cells_in_view(context, growth))


def steps_known(growth: TileTrack, now: float) -> int | None:
    """A number of steps that covers this moment. The further ahead the engine is, the longer it stays the same."""
    if growth.complete:
        return None
    ends = (int(now) // span * span + span * 3 // 2 for span in REFRESH_STEPS)
    return next((end for end in ends if end <= growth.length), growth.length)


def entries_of(context: BoardContext, growth: TileTrack, picks: tuple[Position, ...]) -> Ints:
    viewport, history, (width, height) = context.viewport, growth.history, context.camera.size
    steps = np.minimum(viewport.sample_cells(history.touched), growth.length + 1)
    for x, y in picks:  # these did not wait for the collapse
        steps[np.ix_((viewport.ys - 1) // 2 == y, (viewport.xs - 1) // 2 == x)] = history.decided[y, x]
    kinds = style.kinds_of(viewport, history.walls, history.sets, growth.settings.weights, history.weight_rows)
    kinds[(viewport.ys == 0) | (viewport.ys == height - 1)] = style.BORDER
    kinds[:, (viewport.xs == 0) | (viewport.xs == width - 1)] = style.BORDER
    if growth.outside is not None:
        beyond = ~viewport.sample_cells(history.inside)
        # Less one, the 0 of an untouched cell wraps round to the largest number.
        first_nearby = (least_nearby((steps - 1).view(np.uint32)) + 1).view(np.int32)
        steps, kinds[beyond] = np.where(beyond, first_nearby, steps), style.BORDER
        kinds[viewport.sample(growth.outside)] = style.OUTSIDE
    entries: Ints = (steps * style.KINDS + kinds).astype(np.intp)  # or every `take` would convert them
    return entries


def cooling_of(growth: TileTrack) -> float:
    """The steps that a glow lasts."""
    return max(growth.settings.depth + 1.8, growth.estimated_length / 40)


def closing_of(growth: TileTrack, now: float) -> float:
    """How far the last step is, in which the glow cools and undecided cells turn to wall."""
    return ramp(now, growth.length - 1, growth.length) if growth.complete else 0


def stages_at(growth: TileTrack, now: float, count: int = 0) -> tuple[style.Stages, Ints]:
    """The few stages that differ at a moment, and which of them belongs to each of `count` steps, or of all."""
    cooling, closing = cooling_of(growth), closing_of(growth, now)
    last = min(int(now) + 1, growth.length)
    steps = np.arange(max(int(now - cooling) - 2 * growth.settings.depth - 2, 1), last + 1)
    kinds = np.array([summary.kind for summary in growth.summaries[steps[0] - 1 : last]])
    next_collapse = np.minimum.accumulate(np.where(kinds == "collapse", steps, np.inf)[::-1])[::-1]
    no_collapse = growth.length if growth.complete else growth.length + 1
    settles = np.where(kinds == "adjust", np.minimum(next_collapse, no_collapse), steps)
    # Before the recent steps come the cells that are never touched and those long settled; after them, the future.
    stages = style.Stages(
        touched=np.concatenate([[0, 1], now - steps + 1, [0]]),
        settled=np.concatenate([[closing, 1], now - settles + 1, [0]]),
        heat=np.concatenate([[0, 0], style.heat_at(now - settles, cooling) * (1 - closing), [0]]),
        sparked=np.concatenate([[False, False], kinds != "adjust", [False]]),
    )
    rows = (np.arange(count or growth.length + 2) - steps[0] + 2).clip(1, len(steps) + 2)
    rows[0] = 0
    return stages, rows


def after_cursor(context: BoardContext, growth: TileTrack, xs: Ints, ys: Ints) -> Mask:
    """In part of a step: which cells of these columns and rows the step has yet to reach."""
    x, y = growth.cell_reached(context.scene.moment)
    later: Mask = (ys[:, None] > y) | (ys[:, None] == y) & (xs > x)
    return later


def cells_in_view(context: BoardContext, growth: TileTrack) -> Cells:
    crop, history = context.viewport.crop, growth.history
    left, top = (crop.left - 1) // 2, (crop.top - 1) // 2
    cells = Rect(left, top, crop.right // 2 - left, crop.bottom // 2 - top).clip(0, 0, *history.tiles.shape[::-1])
    part, now = slices_of(cells), np.array(context.now)
    if context.scene.moment.part:
        xs, ys = np.arange(cells.left, cells.right), np.arange(cells.top, cells.bottom)
        now = np.where(after_cursor(context, growth, xs, ys), now - 1, now)
    touched, decided = (np.where(step[part], now - step[part], -np.inf) for step in (history.touched, history.decided))
    corner = 2 * cells.x + 1, 2 * cells.y + 1
    possible = possible_tiles(growth.settings.weights)[history.weight_rows[part], history.sets[part]]
    return Cells(corner, touched, decided, possible, history.tiles[part], history.around[:, *part])


def draw_sparks(context: BoardContext, growth: TileTrack) -> None:
    now, life = context.now, min(cooling_of(growth), 2 + growth.estimated_length / 60)
    for step in range(max(int(now - life), 0) + 1, context.scene.moment.current + 1):
        sparks = growth.summaries[step - 1].sparks
        if 0 < len(sparks) <= MAX_RINGS and not (context.scene.moment.part and step == now):
            strength = (1 - closing_of(growth, now)) * min(2 / len(sparks) ** 0.5, 1)
            style.draw_spark_rings(context, 2 * sparks + 1.5, (now - step + 1) / (life + 1), strength)


def picks_made(context: BoardContext, growth: TileTrack) -> tuple[Position, ...]:
    """The cells whose tile has been picked by hand so far."""
    cells = (((x, y), growth.cell((x, y), context.scene.moment)) for x, y, *_ in growth.settings.picks)
    return tuple(position for position, cell in cells if cell.decided and cell.decided.kind == "pick")


def draw_marks(context: BoardContext, growth: TileTrack) -> None:
    """A frame round each cell that was picked by hand, and one round the cells that a caption speaks of."""
    canvas, camera = context.canvas, context.camera
    for x, y in picks_made(context, growth):
        rect = at_least(camera.rect(2 * x + 1, 2 * y + 1, 2, 2), canvas.px(8))
        canvas.box(rect, canvas.theme.accent, 5, 1.5)
        canvas.stamp(disc(canvas.px(9), canvas.theme.accent), rect.topright)
    if rects := [camera.rect(2 * x + 1, 2 * y + 1, 2, 2) for x, y in context.scene.cells]:
        canvas.box(rects[0].unionall(rects[1:]).inflate(canvas.px(8), canvas.px(8)), canvas.theme.accent, 8, 4)
