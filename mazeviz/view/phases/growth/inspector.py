"""Why a cell is as it is. The reasons come from the engine's own table of offers."""

from pygame import Rect

from mazeviz.engine.arrays import Position
from mazeviz.engine.tiles import ALL, OFFERS, SIDES, members
from mazeviz.model.moment import Moment
from mazeviz.model.tracks.growth import Cell, GrowthTrack
from mazeviz.view.canvas import CENTRE
from mazeviz.view.chrome.column import Column
from mazeviz.view.colour import blend
from mazeviz.view.phases.growth.cells import draw_tile

ARROWS = dict(zip(SIDES, "←↑→↓", strict=True))


def arrows(cell: Cell, tile: int) -> str:
    """Towards each neighbour that this tile could join when the cell was first touched."""
    offers = zip(ARROWS.values(), OFFERS, cell.around, strict=True)
    return "".join(arrow for arrow, offered, neighbour in offers if offered[neighbour] >> tile & 1)


def explain(growth: GrowthTrack, position: Position, moment: Moment) -> tuple[str, str]:
    """A headline for the cell, and the reason."""
    cell = growth.cell(position, moment)
    count = cell.first.bit_count()
    reason = "No sweep had touched it, so it could take any of the eight tiles."
    if cell.touched and cell.first != ALL:
        when = f"round {cell.touched.round}, sweep {cell.touched.sweep}"
        reason = f"Arrows: the neighbours that each tile could join when the cell was first touched, in {when}."
    if summary := cell.decided:
        how = {"first": "The first tile", "pick": "Picked by hand", "collapse": "Collapsed" if count < 8 else "Sparked"}
        when = f" in round {summary.round}" if summary.round else ""
        return f"{how[summary.kind]}{when}, from {count} tiles", reason
    if cell.touched:
        return f"{count} of 8 tiles still possible", reason

    offered = 0
    for offers, (dx, dy) in zip(OFFERS, SIDES, strict=True):
        x, y = position[0] + dx, position[1] + dy
        if 0 <= x < growth.settings.width and 0 <= y < growth.settings.height:
            offered |= int(offers[growth.cell((x, y), moment).tiles])
    reason = {
        0: "No neighbour turns a wall this way. It waits for one, or for a spark.",
        ALL: "All eight tiles could join a neighbour, so a sweep learns nothing. It waits for a spark.",
    }.get(
        offered, f"A sweep would leave it {offered.bit_count()} tiles. Until then, a spark or a pick can give it any."
    )
    return "Untouched: nothing is known yet", reason


def tile_places(column: Column, *, labelled: bool) -> list[Rect]:
    """Two rows of four, if there is room, and a line under each if `labelled`."""
    canvas = column.canvas
    side, gap = 46 if column.room.h > canvas.px(220) else 28, 26 if labelled else 12
    block, size = column.take(2 * (side + gap) + 6), 2 * canvas.px(side / 2)
    return [
        Rect(block.x + tile % 4 * (block.w - size) // 3, block.y + canvas.px(6 + tile // 4 * (side + gap)), size, size)
        for tile in range(8)
        if block
    ]


def draw_tiles(column: Column) -> None:
    column.title("Eight tiles")
    column.note("Each cell becomes one of these.", column.canvas.theme.text)
    for tile, rect in enumerate(tile_places(column, labelled=False)):
        draw_tile(column.canvas, rect, tile, column.canvas.theme.wall, column.canvas.theme.chip)


def draw_inspector(column: Column, growth: GrowthTrack, position: Position, moment: Moment) -> None:
    canvas, theme = column.canvas, column.canvas.theme
    cell = growth.cell(position, moment)
    headline, reason = explain(growth, position, moment)
    swept = cell.first != ALL
    column.title("Cell {}, {}".format(*position))
    column.note(headline, theme.text)
    for tile, rect in enumerate(tile_places(column, labelled=True)):
        possible = tile in members(cell.first)
        wall = (theme.maybe_wall if swept else theme.quiet) if possible else blend(theme.panel, theme.quiet, 0.3)
        taken = cell.decided and cell.tiles == 1 << tile
        draw_tile(canvas, rect, tile, theme.wall if taken else wall, theme.chip if possible else theme.background)
        if taken:
            canvas.box(rect.inflate(canvas.px(8), canvas.px(8)), theme.collapsed, 4, 2)
        if swept:
            under = rect.centerx, rect.bottom + canvas.px(13)
            canvas.text(arrows(cell, tile) or "×", under, 14, theme.text if possible else theme.quiet, align=CENTRE)
    column.note(reason)
