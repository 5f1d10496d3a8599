"""The tile rule in words: the caption of each step, the panel, and the code."""

from functools import partial

from pygame import Rect

from mazeviz.engine.settings import STYLES
from mazeviz.engine.tiles import ALL
from mazeviz.engine.weights import MIXED
from mazeviz.model.moment import Moment
from mazeviz.model.tracks.tile_rule.history import StepSummary
from mazeviz.model.tracks.tile_rule.track import TileTrack
from mazeviz.view.layers.ground import wall_colour
from mazeviz.view.phrases import some
from mazeviz.view.scene import Scene
from mazeviz.view.tile_rule.cards import draw_tile
from mazeviz.view.track_view import draw_growth_code
from mazeviz.view.widgets.column import Column

TILE_GAP = 9  # design pixels
SWEEP_LINES, COLLAPSE_LINES, SPARK_LINES = (3, 4), (5, 6), (7,)
MAX_READABLE_PACE = 1.5  # steps a second; any faster, and a caption for each step would only flicker
MAX_FOLLOWABLE_PACE = 5  # the same for a lit line of code


def is_faster_than(pace: float, scene: Scene, growth: TileTrack) -> bool:
    return not scene.paused and growth.expected / growth.seconds > pace


def growth_caption(scene: Scene, growth: TileTrack) -> str:
    moment = scene.moment
    if not moment.current and scene.card:
        return "The maze will grow from these eight tiles, which join where their walls touch."
    if not moment.current:
        return "An empty field: nothing is known about any cell yet."
    summary = growth.summaries[moment.current - 1]
    if summary.kind == "first":
        return "The maze starts from one random tile in the first cell."
    if summary.kind == "done":
        return closing_caption(growth, summary)
    if summary.kind == "pick":
        return "Cell {}, {} takes the tile that was picked by hand.".format(*summary.where)
    if moment.part:
        return part_caption(growth, summary, moment)
    if is_faster_than(MAX_READABLE_PACE, scene, growth):
        return "The maze spreads from its walls, as each dot becomes a wall or vanishes."
    if summary.kind == "adjust":
        cells = some(summary.changed, "more cell keeps", "more cells keep")
        return f"In round {summary.round}, {cells} only the tiles that could join a neighbour."
    chosen, sparks, events = summary.changed - len(summary.sparks), len(summary.sparks), []
    if chosen:
        events.append(some(chosen, "cell chooses one of its tiles", "cells each choose one of their tiles"))
    if sparks:
        events.append(some(sparks, "new wall starts", "new walls start") + " on empty ground")
    return f"In round {summary.round}, {', and '.join(events)}."


def closing_caption(growth: TileTrack, summary: StepSummary) -> str:
    rounds, left = some(growth.total_work, "round"), growth.history.cell_count - summary.counts.decided
    if not left:
        return f"After {rounds}, every cell has its tile."
    return f"Growth stops after {rounds}, and {some(left, 'empty cell becomes', 'empty cells become')} solid wall."


def part_caption(growth: TileTrack, summary: StepSummary, moment: Moment) -> str:
    x, y = growth.cell_reached(moment)
    cell = growth.cell((x, y), moment)
    possible = sum(chance > 0 for chance in cell.chances)
    if cell.first == ALL:
        event = "starts a new wall by chance"
    elif summary.kind == "adjust":
        event = f"has {some(possible, 'possible tile')} that could join a neighbour"
    else:
        event = f"chooses one of its {possible} possible tiles" if possible > 1 else "takes its only possible tile"
    return f"Cell {x}, {y} {event} ({moment.part:,} of this step’s {some(summary.changed, 'cell')})."


def draw_growth_panel(column: Column, scene: Scene, growth: TileTrack) -> None:
    """The panel is cached, since nothing in it moves."""
    canvas, version = column.canvas, (growth.settings.weights, scene.look, scene.invites_pointing)
    draw = partial(draw_tiles_and_legend, column, scene, growth)
    canvas.draw_cached("tiles", column.room, version, canvas.theme.panel, draw)


def draw_tiles_and_legend(column: Column, scene: Scene, growth: TileTrack) -> None:
    column.title("A maze grows itself")
    column.note("Cells beside a wall keep the tiles that could continue it, then all choose at once.")
    draw_all_tiles(column, scene, growth)
    draw_growth_legend(column, scene)
    if scene.invites_pointing:
        column.footnote("Point at any square to see why.")


def draw_growth_legend(column: Column, scene: Scene) -> None:
    theme = column.canvas.theme
    hues = "A hue for each colony" if scene.look.colonies else ""
    column.legend_row("wall", wall_colour(theme, scene), "Wall", hues)
    column.legend_row("wall", theme.ember, "Just chosen")
    column.legend_row("dots", theme.maybe_wall, "Might be wall", "The larger, the likelier")
    column.legend_row("ring", theme.collapsed, "Spark", "A wall that starts by chance")
    if hues:
        column.note("A colony is all that grew from one spark, or from the first tile.")


def draw_all_tiles(column: Column, scene: Scene, growth: TileTrack) -> None:
    """Two rows of four. A tile with no weight is faint."""
    canvas, theme, weights = column.canvas, column.canvas.theme, growth.settings.weights
    side = min(40 if column.room.h > canvas.px(380) else 30, column.room.w / canvas.unit / 4.4)
    if not (block := column.take(2 * (side + TILE_GAP) + 8)):
        return
    size = 2 * canvas.px(side / 2)
    for tile in range(8):
        row, place = divmod(tile, 4)
        rect = Rect(
            block.x + place * (block.w - size) // 3, block.y + canvas.px(6 + row * (side + TILE_GAP)), size, size
        )
        is_used = weights == MIXED or weights[tile]
        draw_tile(canvas, rect, tile, wall_colour(theme, scene) if is_used else theme.search_wall, theme.chip)


def draw_code_panel(column: Column, scene: Scene, growth: TileTrack) -> None:
    settings, style = growth.settings, STYLES[growth.settings.style]
    lines = [
        "put a random tile in the corner",
        f"repeat {settings.rounds:,} times:" if style.counted else "until every cell has a tile:",
        f"  {'once' if settings.depth == 1 else f'{settings.depth} times'}, in all undecided cells:",
        "    keep each tile that could",
        "    join some neighbour",
        "  cells that kept some tiles",
        "  choose one at random",
        "  a few others start new walls",
    ]
    draw_growth_code(column, scene, growth, lines, lit_lines(scene, growth))
    if scene.track is growth:
        counts = growth.counts(scene.moment)
        column.figure("Cells with a tile", f"{counts.decided:,}")
        column.figure("With a few left", f"{counts.superposed:,}")
        column.figure("Untouched", f"{growth.history.cell_count - counts.decided - counts.superposed:,}")
    draw_all_tiles(column, scene, growth)


def lit_lines(scene: Scene, growth: TileTrack) -> tuple[int, ...]:
    if not (step := growth.step_at(scene.moment)):
        return ()
    summary = growth.summaries[step - 1]
    if summary.kind not in ("adjust", "collapse"):
        return {"first": (0,), "done": (1,)}.get(summary.kind, ())
    if is_faster_than(MAX_FOLLOWABLE_PACE, scene, growth):
        return SWEEP_LINES + COLLAPSE_LINES + SPARK_LINES
    if summary.kind == "adjust":
        return SWEEP_LINES
    sparks = len(summary.sparks)
    return (COLLAPSE_LINES if summary.changed > sparks else ()) + (SPARK_LINES if sparks else ())
