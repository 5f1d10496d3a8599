"""Why a square is as the tile rule made it: one sentence, then the tiles that each neighbour allowed."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from pygame import Rect

from mazeviz.engine.arrays import Position
from mazeviz.engine.box import Box
from mazeviz.engine.tiles import ALL, AVERAGE, SIDES, TILES, members
from mazeviz.model.chunk_cache import RING, ChunkCache
from mazeviz.model.endless_reasons import endless_reasons_for
from mazeviz.model.tracks.tile_rule.reasons import Neighbour, Reasons, reasons_for
from mazeviz.model.tracks.tile_rule.track import TileTrack
from mazeviz.view.graphics.canvas import CENTRE, Canvas, disc
from mazeviz.view.graphics.colour import blend
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.inspector import DOOR, Explanation
from mazeviz.view.phrases import listed
from mazeviz.view.scene import Scene
from mazeviz.view.tile_rule.cards import draw_tile, walls_sprite
from mazeviz.view.widgets.column import Column

SIDE_NAMES = dict(zip(SIDES, ("on the left", "above", "on the right", "below"), strict=True))
# Heights, in design pixels.
LABEL, TILE, TILE_GAP, CHANCE = 23, 28, 11, 12
SMALL_DIAGRAM, LARGE_DIAGRAM, DIAGRAM_GAP = 78, 138, 10
SMALL, SMALL_LEAD, PARAGRAPH_GAP = 13, 17, 6  # of the remarks


class TileGroup(NamedTuple):
    label: str
    tiles: list[int]


def explain_square(scene: Scene, growth: TileTrack, square: Position) -> Explanation:
    if not growth.step_at(scene.moment):
        return Explanation(None, "Growth has not begun, so this square may become wall or floor.")
    (x, across), (y, down) = divmod(square[0] - 1, 2), divmod(square[1] - 1, 2)
    return explanation_from(reasons_for(growth, (x, y), scene.moment), square, (across, down))


def explain_endless_square(chunks: ChunkCache, square: Position) -> Explanation | None:
    (x, across), (y, down) = divmod(square[0], 2), divmod(square[1], 2)
    if not (reasons := endless_reasons_for(chunks, (x, y))):
        return None
    is_door = chunks.doors[square[1] % RING, square[0] % RING]
    return DOOR if is_door else explanation_from(reasons, square, (across, down))


def explanation_from(reasons: Reasons, square: Position, within: Position) -> Explanation:
    """`within` is the square's place in its cell."""
    cell = Box(square[0] - within[0], square[1] - within[1], 2, 2)

    def boxes(neighbours: list[Neighbour]) -> tuple[Box, ...]:
        sides = (neighbour.side for neighbour in neighbours if neighbour.is_in_maze)
        return tuple(Box(cell.x + 2 * dx, cell.y + 2 * dy, 2, 2) for dx, dy in sides)

    if reasons.state == "left empty":
        cause = "growth stopped before its cell of 2×2 squares had a tile, and an empty cell becomes solid wall"
        return Explanation(True, f"This square is wall because {cause}.", subject=cell)
    if reasons.state == "untouched":
        facing = [neighbour for neighbour in reasons.neighbours if neighbour.joining]
        return Explanation(None, untouched_sentence(facing), subject=cell, causes=boxes(facing))
    if reasons.tile is None:
        is_wall, sentence = None, superposed_sentence(reasons, within)
    else:
        is_wall = bool(TILES[reasons.tile, within[1], within[0]])
        lead = "wall because" if is_wall else "floor because its tile has no wall here:"
        sentence = f"This square is {lead} {how_decided(reasons)}."
    # An arrow from a tile that was picked later would give that tile a say that it never had.
    causes = boxes([neighbour for neighbour in reasons.allowing if not neighbour.is_late_pick])
    return Explanation(is_wall, sentence, partial(draw_evidence, reasons, within), cell, causes)


# The words.


def untouched_sentence(facing: list[Neighbour]) -> str:
    lead = "This square’s cell is still empty"
    if not facing:
        return (
            f"{lead}. It waits for a neighbour’s wall to come this way, or for a spark: a wall that starts by chance."
        )
    if len({tile for neighbour in facing for tile in members(neighbour.joining)}) == len(TILES):
        return f"{lead}. Between them its neighbours allow all eight tiles, which tells it nothing, so it waits."
    return f"{lead}. It may be next, since some tiles could join its neighbour {sides_named(facing, 'or')}."


def superposed_sentence(reasons: Reasons, within: Position) -> str:
    chance = float(np.dot(reasons.chances, TILES[:, within[1], within[0]]))
    odds = f"is {chance:.0%} likely to be wall"
    if round(100 * chance) in (0, 100):
        odds = f"will be {'wall' if round(chance) else 'floor'}, whichever tile it gets"
    return f"This square {odds}. Its cell has yet to choose, with {len(reasons.possible)} of 8 tiles possible."


def how_decided(reasons: Reasons) -> str:
    if reasons.state == "first":
        return "its cell took the maze’s first tile, at random"
    if reasons.state == "pick":
        return "its cell’s tile was picked by hand"
    if reasons.state == "spark":
        return f"its cell was a spark: in round {reasons.round} it took a tile by chance, with no neighbour to guide it"
    count, allowing = len(reasons.possible), reasons.allowing
    if all(neighbour.then.bit_count() == 1 for neighbour in allowing):
        reason = f"could join the wall {sides_named(allowing, 'or')}"
    elif len(allowing) == 1:
        reason = f"the cell {SIDE_NAMES[allowing[0].side]} allowed"
    else:
        reason = "its neighbours allowed"
    if count == 1:
        return f"its cell took the only possible tile that {reason}"
    tiles = "tiles" if count == reasons.allowed.bit_count() else "possible tiles"
    return f"its cell chose at random among the {count} {tiles} that {reason}"


def sides_named(neighbours: list[Neighbour], conjunction: str) -> str:
    return listed([SIDE_NAMES[neighbour.side] for neighbour in neighbours], conjunction)


def allowed_by(neighbour: Neighbour) -> str:
    side = SIDE_NAMES[neighbour.side]
    return f"Before the pick {side}" if neighbour.is_late_pick else f"Allowed by the cell {side}"


def tile_groups(reasons: Reasons) -> list[TileGroup]:
    if reasons.allowed == ALL:
        return [TileGroup("Any tile was allowed", members(ALL))]
    allowed = (TileGroup(allowed_by(neighbour), members(neighbour.allowed)) for neighbour in reasons.allowing)
    return [*allowed, TileGroup("Not allowed: no wall to join", members(ALL & ~reasons.allowed))]


def remarks(reasons: Reasons) -> Iterator[str]:
    """What the board no longer shows, with the most surprising first, and then the rule itself."""
    for pick in (neighbour for neighbour in reasons.neighbours if neighbour.is_late_pick):
        count = len(set(members(pick.joining)) & set(reasons.possible))
        joins = f"joins {count or 'none'} of the possible tiles"
        yield f"The tile {SIDE_NAMES[pick.side]} was picked later, and {joins}. A cell keeps those it first got."
    if beyond := [neighbour for neighbour in reasons.allowing if not neighbour.is_in_maze]:
        yield f"Cells beyond the edge count too, as here {sides_named(beyond, 'and')}, but never get a tile."
    undecided = [it for it in reasons.allowing if it.is_in_maze and it.then.bit_count() > 1 and not it.is_late_pick]
    if undecided:
        cells, were, they = ("cell", "was", "it") if len(undecided) == 1 else ("cells", "were", "they")
        sides = sides_named(undecided, "and")
        lead = f"The {cells} {sides} {were} undecided then, so {they} allowed whatever might come to join"
        if reasons.tile is None or any(it.now.bit_count() > 1 or it.joining >> reasons.tile & 1 for it in undecided):
            yield f"{lead}."
        else:
            yield f"{lead}. In the end, the walls did not meet."
    if len(reasons.possible) < reasons.allowed.bit_count():
        yield "A tile at 0% has a weight of 0."
    rule = " Neighbours allow those that could join them." if reasons.allowing else ""
    yield f"A cell is 2×2 squares, and takes one of eight tiles.{rule}"


# The pictures.


def draw_evidence(reasons: Reasons, within: Position, column: Column) -> None:
    """The diagram comes first, but shrinks for the words, and gives way to the tiles and the first remark."""
    canvas, groups = column.canvas, tile_groups(reasons)
    paragraphs = [canvas.lines(remark, SMALL, column.room.w) for remark in remarks(reasons)]
    heights = [SMALL_LEAD * len(lines) + PARAGRAPH_GAP for lines in paragraphs]
    spare = column.room.h / canvas.unit - DIAGRAM_GAP - sum(group_height(reasons, group) for group in groups) - 4
    if spare - heights[0] >= SMALL_DIAGRAM:
        size = min(max(spare - sum(heights), SMALL_DIAGRAM), LARGE_DIAGRAM)
        if area := column.take(size):
            draw_diagram(canvas, area, reasons, within)
        column.take(DIAGRAM_GAP)
    for group in groups:
        draw_group(column, reasons, group)
    for lines, height in zip(paragraphs, heights, strict=True):
        if block := column.take(height):
            for row, line in enumerate(lines):
                canvas.text(line, (block.x, block.y + canvas.px(SMALL_LEAD * (row + 0.5))), SMALL, canvas.theme.quiet)


def tile_lines(group: TileGroup) -> list[list[int]]:
    return [group.tiles] if len(group.tiles) <= 5 else [group.tiles[:4], group.tiles[4:]]


def shows_chances(reasons: Reasons, group: TileGroup) -> bool:
    """Equal chances go without saying."""
    differ = len({reasons.chances[tile] for tile in members(reasons.allowed)}) > 1
    return differ and bool(reasons.allowed >> group.tiles[0] & 1)


def line_height(reasons: Reasons, group: TileGroup) -> int:
    return TILE + TILE_GAP + CHANCE * shows_chances(reasons, group)


def group_height(reasons: Reasons, group: TileGroup) -> int:
    return LABEL + line_height(reasons, group) * len(tile_lines(group))


def draw_group(column: Column, reasons: Reasons, group: TileGroup) -> None:
    """The tile that the cell took has a frame, and one with no chance is faint."""
    canvas, theme, lines = column.canvas, column.canvas.theme, tile_lines(group)
    height, side = line_height(reasons, group), 2 * canvas.px(TILE / 2)
    if not (block := column.take(group_height(reasons, group))):
        return
    canvas.text(group.label, (block.x, block.y + canvas.px(9)), 13.5, theme.text, BOLD)
    for row, tiles in enumerate(lines):
        for place, tile in enumerate(tiles):
            rect = Rect(block.x + canvas.px(3 + 44 * place), block.y + canvas.px(LABEL + height * row), side, side)
            wall = theme.maybe_wall if reasons.chances[tile] else blend(theme.chip, theme.quiet, 0.45)
            draw_tile(canvas, rect, tile, theme.ember if tile == reasons.tile else wall, theme.chip)
            if tile == reasons.tile:
                canvas.box(rect.inflate(2 * canvas.px(3), 2 * canvas.px(3)), theme.accent, 6, 2)
            if shows_chances(reasons, group):
                at = rect.centerx, rect.bottom + canvas.px(12)
                canvas.text(f"{reasons.chances[tile]:.0%}", at, 12, theme.quiet, align=CENTRE)


def draw_diagram(canvas: Canvas, area: Rect, reasons: Reasons, within: Position) -> None:
    """The cell among its neighbours as they were when it got its set, with the frames that the board has."""
    theme, square = canvas.theme, area.h // 6
    middle = Rect(area.centerx - square, area.y + 2 * square, 2 * square, 2 * square)
    places = {side: middle.move(2 * square * side[0], 2 * square * side[1]) for side in SIDES}
    for rect in middle, *places.values():
        canvas.box(rect.inflate(-2, -2), theme.chip, 3)
    decided: list[list[int | None]] = [[None] * 3 for _ in range(3)]
    decided[1][1] = reasons.tile
    for neighbour in reasons.neighbours:
        if neighbour.then.bit_count() == 1:
            decided[1 + neighbour.side[1]][1 + neighbour.side[0]] = members(neighbour.then)[0]
        else:
            draw_dots(canvas, places[neighbour.side], neighbour.then)
        if neighbour.allowed:
            canvas.box(places[neighbour.side], theme.text, 4, 1)
    if reasons.tile is None:
        draw_dots(canvas, middle, sum(1 << tile for tile in reasons.possible))
    canvas.box(middle, theme.accent, 4, 1.5)
    canvas.stamp(walls_sprite(tuple(map(tuple, decided)), square, theme.maybe_wall), middle.center)
    pointed = Rect(middle.x + square * within[0], middle.y + square * within[1], square, square)
    canvas.box(pointed.inflate(2, 2), theme.accent, 3, 2)


def draw_dots(canvas: Canvas, cell: Rect, tiles: int) -> None:
    """A dot on each square that some of these tiles make wall."""
    for y, x in np.argwhere(AVERAGE[tiles]).tolist():
        centre = cell.x + cell.w * (x + 0.5) / 2, cell.y + cell.h * (y + 0.5) / 2
        canvas.stamp(disc(cell.w * (0.12 + 0.2 * AVERAGE[tiles, y, x]), canvas.theme.maybe_wall), centre)
