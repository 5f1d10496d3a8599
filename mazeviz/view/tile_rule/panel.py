"""The tile rule in words: the caption of each step, the panel, the inspector of a cell, and the code."""

from pygame import Rect

from mazeviz.engine.arrays import Position
from mazeviz.engine.settings import STYLES
from mazeviz.engine.tiles import ALL, OFFERS, SIDES, members
from mazeviz.engine.weights import MIXED
from mazeviz.model.moment import Moment
from mazeviz.model.tracks.tile_rule.history import StepSummary, cell_of
from mazeviz.model.tracks.tile_rule.track import Cell, TileTrack
from mazeviz.view.graphics.canvas import CENTRE
from mazeviz.view.graphics.colour import blend
from mazeviz.view.layers.ground import wall_colour
from mazeviz.view.phrases import some
from mazeviz.view.scene import Scene
from mazeviz.view.tile_rule.cards import draw_tile
from mazeviz.view.track_view import draw_growth_code
from mazeviz.view.widgets.column import Column

ARROWS = dict(zip(SIDES, "←↑→↓", strict=True))
SWEEP_LINES, COLLAPSE_LINES, SPARK_LINES = (3, 4), (5, 6), (7,)
MAX_READABLE_PACE = 1.5  # steps a second; any faster, and a caption for each step would only flicker
MAX_FOLLOWABLE_PACE = 5  # the same for a lit line of code


def is_faster_than(pace: float, scene: Scene, growth: TileTrack) -> bool:
    return not scene.paused and growth.expected / growth.seconds > pace


def growth_caption(scene: Scene, growth: TileTrack) -> str:
    moment = scene.moment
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
    tiles = growth.cell((x, y), moment).first.bit_count()
    if tiles == 8:
        event = "starts a new wall"
    elif summary.kind == "adjust":
        event = f"keeps the {tiles} tiles that could join a neighbour"
    else:
        event = f"chooses one of its {tiles} tiles"
    return f"Cell {x}, {y} {event} ({moment.part:,} of this step’s {some(summary.changed, 'cell')})."


def draw_growth_panel(column: Column, scene: Scene, growth: TileTrack) -> None:
    column.title("A maze grows itself")
    column.note("Cells beside a wall keep the tiles that could continue it, then all choose at once.")
    draw_all_tiles(column, scene, growth)
    draw_growth_legend(column, scene)
    if scene.controls and scene.look.metrics.for_pointing and not scene.unattended:
        column.footnote("Point at any cell to see why.")


def draw_growth_legend(column: Column, scene: Scene) -> None:
    theme = column.canvas.theme
    column.legend_row("wall", wall_colour(theme, scene), "Wall", "A hue for each patch" if scene.look.colonies else "")
    column.legend_row("wall", theme.ember, "Just chosen")
    column.legend_row("dots", theme.maybe_wall, "Might be wall", "The larger, the likelier")


def tile_places(column: Column, gap: float) -> list[Rect]:
    """Two rows of four, with `gap` design pixels under each, or none if there is no room."""
    canvas = column.canvas
    side = min(46 if column.room.h > canvas.px(250) else 30, column.room.w / canvas.unit / 4.4)
    if not (block := column.take(2 * (side + gap) + 12)):
        return []
    size, tops = 2 * canvas.px(side / 2), [block.y + canvas.px(6 + row * (side + gap)) for row in (0, 1)]
    return [Rect(block.x + place * (block.w - size) // 3, top, size, size) for top in tops for place in range(4)]


def draw_all_tiles(column: Column, scene: Scene, growth: TileTrack) -> None:
    """A tile with no weight is faint."""
    theme, weights = column.canvas.theme, growth.settings.weights
    for tile, rect in enumerate(tile_places(column, gap=9)):
        is_used = weights == MIXED or weights[tile]
        draw_tile(column.canvas, rect, tile, wall_colour(theme, scene) if is_used else theme.search_wall, theme.chip)


def arrows(cell: Cell, tile: int) -> str:
    """An arrow towards each neighbour that this tile could join when the cell was first touched."""
    offers = zip(ARROWS.values(), OFFERS, cell.around, strict=True)
    return "".join(arrow for arrow, offered, neighbour in offers if offered[neighbour] >> tile & 1)


def explain(growth: TileTrack, position: Position, moment: Moment) -> tuple[str, str]:
    """A headline for a cell, and the reason."""
    cell = growth.cell(position, moment)
    count = cell.first.bit_count()
    reason = "No neighbour had narrowed its choice, so any tile would do."
    if cell.touched and cell.first != ALL:
        reason = f"Arrows point to the neighbours that each tile could join, in round {cell.touched.round}."
    if summary := cell.decided:
        how = {"first": "The first tile", "pick": "Picked by hand", "collapse": "Chosen"}[summary.kind]
        when = f" in round {summary.round}" if summary.round else ""
        return f"{how}{when}, from {count} tiles", reason
    if cell.touched:
        return f"{count} of 8 tiles still possible", reason

    offered = 0
    for offers, (dx, dy) in zip(OFFERS, SIDES, strict=True):
        x, y = position[0] + dx, position[1] + dy
        if 0 <= x < growth.settings.width and 0 <= y < growth.settings.height:
            offered |= int(offers[growth.cell((x, y), moment).tiles])
    reason = {
        0: "No neighbour turns a wall this way. It waits for one, or starts a new wall by chance.",
        ALL: "All eight tiles could join a neighbour, which tells it nothing. It may start a new wall by chance.",
    }.get(offered, f"{offered.bit_count()} tiles could join a neighbour, so it may soon keep only those.")
    return "Nothing is known yet", reason


def draw_inspector(column: Column, scene: Scene, growth: TileTrack) -> bool:
    """Of the cell that a part of a step has reached, or else of the one under the cursor."""
    square = (scene.track is growth and scene.timeline.part_at(scene.moment)) or scene.cursor
    if not square or not growth.history.inside[(cell := cell_of(square, growth.settings))[::-1]]:
        return False
    draw_cell(column, growth, cell, scene.moment)
    return True


def draw_cell(column: Column, growth: TileTrack, position: Position, moment: Moment) -> None:
    """Each tile with its chance, and the neighbours that it could join. The reasons come from the engine's table."""
    canvas, theme = column.canvas, column.canvas.theme
    cell = growth.cell(position, moment)
    headline, reason = explain(growth, position, moment)
    column.title("Cell {}, {}".format(*position))
    column.note(headline, theme.text)
    for tile, rect in enumerate(tile_places(column, gap=40)):
        if tile not in members(cell.first):
            draw_tile(canvas, rect, tile, blend(theme.panel, theme.quiet, 0.3), blend(theme.panel, theme.chip, 0.4))
            continue
        is_chosen = cell.decided and cell.tiles == 1 << tile
        draw_tile(canvas, rect, tile, theme.ember if is_chosen else theme.maybe_wall, theme.chip)
        if is_chosen:
            canvas.box(rect.inflate(canvas.px(6), canvas.px(6)), theme.ember, 8, 1.5)
        for line, below, colour in (f"{cell.chances[tile]:.0%}", 13, theme.text), (arrows(cell, tile), 28, theme.quiet):
            canvas.text(line, (rect.centerx, rect.bottom + canvas.px(below)), 13, colour, align=CENTRE)
    column.note(reason)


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
