"""The panel for a user's search: its code, its variables and what it has printed, and its figures beside the best."""

from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from pygame import Rect

from mazeviz.engine.solvers import SOLVERS
from mazeviz.model.moment import Phase
from mazeviz.model.tracks.track import Track
from mazeviz.model.tracks.user_search import UserTrack
from mazeviz.usercode.limits import MAX_PRINTED, MAX_TRACED
from mazeviz.view.graphics.canvas import RIGHT, Canvas, disc
from mazeviz.view.graphics.colour import blend
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.graphics.monospace import column_width, shortened, write_code
from mazeviz.view.phrases import some
from mazeviz.view.scene import Scene
from mazeviz.view.user_search.variables import NAME_COLUMNS, VariableText, rows_of_variables, without_start_and_goal
from mazeviz.view.widgets.basic import Focus
from mazeviz.view.widgets.column import Column
from mazeviz.view.widgets.listing import LEAD, Listing, draw_scrollbar

if TYPE_CHECKING:
    from mazeviz.usercode.record import TracedLine
    from mazeviz.usercode.solver import UserSolver
    from mazeviz.usercode.verdict import Verdict

MIN_CODE_SHARE = 0.45  # of the panel below its title
TABLE_ROW, GAP = 21, 12  # design pixels
PRINTED_ROWS, VARIABLE_ROWS = 3, 10
MARK_WIDTH = 20  # design pixels, with the gap before its label
Mark = Literal["expanded", "offered", "tree", "repeated", "route", "better"]


def draw_user_panel(column: Column, scene: Scene, _: Track) -> None:
    """The same in every phase from the finished maze on."""
    canvas, theme, search = column.canvas, column.canvas.theme, scene.board.user_search
    solver = scene.board.chapter.user_solver
    assert solver
    verdict = search.verdict if search else None
    state = search.state_at(scene.moment) if search and verdict else None
    has_failed = bool(search and verdict and search.has_ended(scene.moment) and verdict.is_fault)
    draw_heading(column, scene, solver)

    listing = Listing(canvas, solver.script.source, column.room.w, scene.look.metrics.code_size - 1)
    room = max(column.room.h - height_below_code(column, search, listing), MIN_CODE_SHARE * column.room.h)
    rows = min(int(room / listing.pitch), len(listing.rows))
    area = Rect(column.room.topleft, (column.room.w, rows * listing.pitch))
    colour = theme.error if has_failed else theme.accent
    listing.draw(area, [state.line] if state else [], colour, scene.scrolled.get("code"))
    column.take(area.h / canvas.unit)
    draw_divider(column)
    if not search or not verdict:
        column.note("Its variables show here, and whatever it prints.")
        return
    if scene.has_finished or (scene.is_stepping and scene.moment.phase < Phase.SEARCH):
        draw_figures(column, scene, verdict)
    if scene.moment.phase >= Phase.SEARCH and search.steps:
        draw_legend(column, scene, search)
    column.take_last(GAP / 2)
    if verdict.run.printed:
        draw_printed(column, scene, listing.size, state.printed if state else "", verdict)
    if verdict.run.is_trace_cut and scene.moment.phase >= Phase.SEARCH and not (state and state.line):
        column.note(f"Lines and variables were recorded for only the first {MAX_TRACED:,} lines that ran.")
    elif state:
        variables = variable_rows(column, listing.size, search, state)
        draw_rows(canvas, "variables", column.room, listing.size, variables, scene.scrolled.get("variables", 0))
    elif scene.controls and scene.is_stepping:
        column.note("X runs to the next expansion, and Shift+X runs one line.")


def height_below_code(column: Column, search: UserTrack | None, listing: Listing) -> int:
    """One height for the whole run, so that nothing jumps. The variables halfway through stand for the rest."""

    def count_rows(search: UserTrack, state: "TracedLine", most: int) -> int:
        return min(max(len(variable_rows(column, listing.size, search, state)), 2), most)

    halfway, at_end, printed = 2, 2, 0  # in rows
    if search and search.verdict:
        run = search.run
        middle = run.traced_line(len(run.trace) // 2) if len(run.trace) else run.last_line
        halfway = count_rows(search, middle, VARIABLE_ROWS)
        at_end = count_rows(search, run.last_line, VARIABLE_ROWS // 2)
        printed = PRINTED_ROWS if run.printed else 0
    px, pitch, table = column.canvas.px, listing.pitch, 4 if search and search.task.weighted else 3
    gaps_and_legend = px(2 * GAP + TABLE_ROW)
    return gaps_and_legend + printed * pitch + max((halfway + 1) * pitch, at_end * pitch + px(table * TABLE_ROW))


def draw_heading(column: Column, scene: Scene, solver: "UserSolver") -> None:
    canvas = column.canvas
    if not (row := column.take(34)):
        return
    if scene.controls and (extras := scene.controls.beside_code).children:
        place = Rect(0, row.y + canvas.px(2), min(extras.width(canvas), row.w * 2 // 3), canvas.px(26))
        place.right = row.right
        extras.draw(canvas, place, Focus())
        row.w -= place.w + canvas.px(8)
    at = row.x, row.y + canvas.px(15)
    canvas.text(canvas.clipped(solver.title, 18, row.w, BOLD), at, 18, canvas.theme.text, BOLD)


def draw_divider(column: Column) -> None:
    if row := column.take(GAP):
        column.canvas.fill(Rect(row.x, row.centery, row.w, column.canvas.px(1)), column.canvas.theme.chip)


def draw_figures(column: Column, scene: Scene, verdict: "Verdict") -> None:
    """The user's figures beside the best, at the foot. What makes the route poor is in the colour of an error."""
    canvas, theme = column.canvas, column.canvas.theme
    table = list(zip(("Cost", "Steps", "Expanded"), verdict.yours, verdict.best, strict=True))
    table = table if scene.board.has_costs else table[1:]
    height = TABLE_ROW * (len(table) + 1)
    if verdict.run.ending.kind == "not run" or column.room.h < canvas.px(height):
        return
    block = column.take_last(height)
    places, y = (block.right - canvas.px(135), block.right), block.y + canvas.px(TABLE_ROW / 2)
    titles: dict[Mark, str] = {"route": "Yours", "better": SOLVERS[verdict.best_solver].title}
    on_board = len(verdict.run.route) > 0, verdict.better is not None
    for (mark, title), x, is_drawn in zip(titles.items(), places, on_board, strict=True):
        canvas.text(title, (x, y), 13.5, theme.quiet, align=RIGHT)
        if is_drawn:
            draw_swatch(canvas, mark, x - canvas.width(title, 13.5) - canvas.px(MARK_WIDTH), y)
    for row, (label, *values) in enumerate(table):
        y = block.y + canvas.px(TABLE_ROW * (row + 1.5))
        is_wrong = row == 0 and verdict.outcome not in ("best", "no route")
        canvas.text(label, (block.x, y), 15, theme.quiet)
        for value, x, ink in zip(values, places, (theme.error if is_wrong else theme.text, theme.text), strict=True):
            canvas.text("–" if value is None else f"{value:,}", (x, y), 15, ink, BOLD, RIGHT)


def draw_legend(column: Column, scene: Scene, search: UserTrack) -> None:
    """The legend, at the foot, in as many rows as it needs."""
    canvas, labels = column.canvas, dict[Mark, str]()
    if not scene.has_finished:
        labels = {"expanded": f"{search.progress(scene.moment).taken:,} expanded", "offered": "offered"}
    labels["tree"] = "our guess at its tree"
    if repeats := len(search.repeated(scene.moment)):
        labels["repeated"] = f"{some(repeats, 'square')} expanded again"
    places, x, row = [], 0, 0
    for label in labels.values():
        width = canvas.px(MARK_WIDTH) + canvas.width(label, 13.5)
        if x and x + width > column.room.w:
            x, row = 0, row + 1
        places.append((x, row))
        x += width + canvas.px(GAP)
    if column.room.h >= canvas.px(height := TABLE_ROW * (row + 1)):
        block = column.take_last(height)
        for (mark, label), (x, row) in zip(labels.items(), places, strict=True):
            y = block.y + canvas.px(TABLE_ROW * (row + 0.5))
            draw_swatch(canvas, mark, block.x + x, y)
            canvas.text(label, (block.x + x + canvas.px(MARK_WIDTH), y), 13.5, canvas.theme.quiet)


def draw_swatch(canvas: Canvas, mark: Mark, left: int, middle: int) -> None:
    """A sample of how the board shows something."""
    theme, px = canvas.theme, canvas.px
    box = Rect(0, 0, px(14), px(14)).move_to(midleft=(left, middle))
    match mark:
        case "expanded":
            canvas.box(box, theme.explored, 3)
        case "offered":
            canvas.stamp(disc(px(9), theme.frontier), box.center)
        case "tree":
            canvas.fill(box.inflate(0, -px(12)), blend(theme.panel, theme.tree_far, 0.7))
        case "repeated":
            canvas.box(box, theme.spark, 3, 2)
        case "route":
            canvas.box(box.inflate(0, -px(10)), theme.route, 2)
        case "better":
            for across in -px(4), px(4):
                canvas.stamp(disc(px(5), theme.accent), (box.centerx + across, middle))


def draw_printed(column: Column, scene: Scene, size: int, printed: str, verdict: "Verdict") -> None:
    """The last lines that the code has printed, above the foot. The wheel goes back through the rest."""
    canvas, pitch = column.canvas, round(LEAD * size)
    if verdict.run.is_printed_cut and len(printed) >= MAX_PRINTED:
        printed += "\n(no more was kept)"
    count = min(PRINTED_ROWS, column.room.h // pitch // 2)
    if count < 1:
        return
    area = column.take_last(count * pitch / canvas.unit).move_to(height=count * pitch)
    column.take_last(GAP / 2)
    rows = printed_rows(printed, area.w // column_width(size))
    draw_rows(canvas, "printed", area, size, rows, scene.scrolled.get("printed", len(rows)))
    lines = printed.count("\n")
    labels = ["printed", f"{lines:,} lines" if lines < 1000 else f"{lines:,}"] if lines > count else ["printed"]
    for row, label in enumerate(labels[:count]):
        write_code(canvas, label, (area.x, area.y + pitch * (row + 0.5)), size, canvas.theme.quiet)


@lru_cache(2)
def printed_rows(printed: str, columns: int) -> list[list[VariableText]]:
    return [printed_row(line, columns) for line in printed.splitlines()]


@lru_cache(2048)
def printed_row(line: str, columns: int) -> list[VariableText]:
    return [VariableText(0, "", shortened(line[: 2 * columns].expandtabs(4), columns - NAME_COLUMNS))]


def variable_rows(column: Column, size: int, search: UserTrack, state: "TracedLine") -> list[list[VariableText]]:
    variables = without_start_and_goal(state.variables, search.task)
    return rows_of_variables(tuple(variables.items()), column.room.w // column_width(size))


def draw_rows(canvas: Canvas, name: str, area: Rect, size: int, rows: list[list[VariableText]], top: int) -> None:
    """As many rows as fit, from the `top` one, with a scrollbar if that is not all."""
    pitch, step = round(LEAD * size), column_width(size)
    count = max(area.h // pitch, 0)
    top = max(min(top, len(rows) - count), 0)
    for place, row in enumerate(rows[top : top + count]):
        for text in row:
            x, y = area.x + text.column * step, area.y + pitch * (place + 0.5)
            write_code(canvas, text.name, (x, y), size, canvas.theme.accent)
            write_code(canvas, text.value, (x + NAME_COLUMNS * step, y), size, canvas.theme.text)
    draw_scrollbar(canvas, name, area.move_to(height=count * pitch), range(top, top + count), len(rows))
