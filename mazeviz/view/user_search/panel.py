"""The panel for a user's search: its code, its variables and what it has printed, and its figures beside the best."""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from pygame import Rect

from mazeviz.engine.solvers import SOLVERS
from mazeviz.model.moment import Phase
from mazeviz.model.tracks.track import Track
from mazeviz.model.tracks.user_search import UserTrack
from mazeviz.usercode.limits import MAX_PRINTED, MAX_TRACED
from mazeviz.view.graphics.canvas import RIGHT, Canvas, disc
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.graphics.monospace import column_width, fitting, shortened, write_code
from mazeviz.view.scene import Scene
from mazeviz.view.user_search.board import is_given
from mazeviz.view.widgets.basic import Focus
from mazeviz.view.widgets.column import Column
from mazeviz.view.widgets.listing import LEAD, Listing

if TYPE_CHECKING:
    from mazeviz.usercode.record import TracedLine
    from mazeviz.usercode.solver import UserSolver
    from mazeviz.usercode.verdict import Verdict

MIN_CODE_SHARE = 0.45  # of the panel below its title
TABLE_ROW, GAP = 21, 12  # design pixels
PRINTED_ROWS, VARIABLE_ROWS, NAME_COLUMNS = 3, 7, 10


class Cell(NamedTuple):
    """A variable, or a further row of a long one."""

    row: int
    column: int
    name: str
    value: str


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
    listing.draw(area, [state.line] if state else [], theme.error if has_failed else theme.accent, scene.code_top)
    column.take(area.h / canvas.unit)
    draw_divider(column)
    if not search or not verdict:
        column.note("Its variables show here, and whatever it prints.")
        return
    if scene.has_finished or (scene.is_stepping and scene.moment.phase < Phase.SEARCH):
        draw_figures(column, scene, search, verdict)
    else:
        draw_counts(column, scene, search)
    if verdict.run.printed:
        draw_printed(column, listing.size, state.printed if state else "", verdict)
    if verdict.run.is_trace_cut and scene.moment.phase >= Phase.SEARCH and not (state and state.line):
        column.note(f"Lines and variables were recorded for only the first {MAX_TRACED:,} lines that ran.")
    elif state:
        draw_variables(column, listing.size, search, state)
    elif scene.controls and scene.is_stepping:
        column.note("X runs to the next expansion, and Shift+X runs one line.")


def height_below_code(column: Column, search: UserTrack | None, listing: Listing) -> int:
    """It holds for the whole run, so that nothing jumps. The variables halfway through stand for the rest."""
    halfway, at_end, printed = 2, 2, 0  # in rows
    if search and search.verdict:
        run = search.run
        middle = run.traced_line(len(run.trace) // 2) if len(run.trace) else run.last_line
        halfway, at_end = (
            max((cell.row + 1 for cell in cells_of(column, listing.size, search, state, most)), default=2)
            for state, most in ((middle, VARIABLE_ROWS), (run.last_line, VARIABLE_ROWS - 2))
        )
        printed = PRINTED_ROWS * bool(run.printed)
    px, pitch, table = column.canvas.px, listing.pitch, 4 if search and search.task.weighted else 3
    return px(GAP + 4) + printed * pitch + max(halfway * pitch + px(TABLE_ROW), at_end * pitch + px(table * TABLE_ROW))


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


def draw_figures(column: Column, scene: Scene, search: UserTrack, verdict: "Verdict") -> None:
    """At the foot. What makes the route a poor one is in the colour of an error."""
    canvas, theme = column.canvas, column.canvas.theme
    table = list(zip(("Cost", "Steps", "Expanded"), verdict.yours, verdict.best, strict=True))
    table = table if scene.board.has_costs else table[1:]
    height = TABLE_ROW * (len(table) + 1)
    if verdict.run.ending.kind == "not run" or column.room.h < canvas.px(height):
        return
    block = column.take_last(height)
    if repeats := len(search.repeated(scene.moment)):
        draw_count(canvas, Rect(block.topleft, (block.w // 2, canvas.px(TABLE_ROW))), "more than once", repeats)
    places = block.right - 0.3 * block.w, block.right
    for title, x in zip(("Yours", SOLVERS[verdict.best_solver].title), places, strict=True):
        canvas.text(title, (x, block.y + canvas.px(TABLE_ROW / 2)), 13.5, theme.quiet, align=RIGHT)
    for row, (label, *values) in enumerate(table):
        y, is_wrong = (
            block.y + canvas.px(TABLE_ROW * (row + 1.5)),
            not row and verdict.outcome not in ("best", "no route"),
        )
        canvas.text(label, (block.x, y), 15, theme.quiet)
        for value, x, ink in zip(values, places, (theme.error if is_wrong else theme.text, theme.text), strict=True):
            canvas.text("–" if value is None else f"{value:,}", (x, y), 15, ink, BOLD, RIGHT)


def draw_counts(column: Column, scene: Scene, search: UserTrack) -> None:
    """One row at the foot, which is the board's legend too."""
    canvas, progress = column.canvas, search.progress(scene.moment)
    counts = {"expanded": progress.taken, "waiting": progress.waiting}
    if repeats := len(search.repeated(scene.moment)):
        counts["more than once"] = repeats
    if column.room.h >= canvas.px(TABLE_ROW + 3):
        row = column.take_last(TABLE_ROW + 3)
        for label, count in counts.items():
            width = draw_count(canvas, row, label, count) + canvas.px(14)
            row.x, row.w = row.x + width, row.w - width


def draw_count(canvas: Canvas, room: Rect, label: str, count: int) -> int:
    """After a sample of how the board shows such squares. Gives the width."""
    theme, text = canvas.theme, f"{count:,} {label}"
    sample = Rect(0, 0, canvas.px(14), canvas.px(14)).move_to(midleft=room.midleft)
    if (width := canvas.px(20) + canvas.width(text, 13.5)) > room.w:
        return 0
    if label == "waiting":
        canvas.stamp(disc(canvas.px(9), theme.frontier), sample.center)
    elif label == "expanded":
        canvas.box(sample, theme.explored, 3)
    else:
        canvas.box(sample, theme.spark, 3, 2)
    canvas.text(text, (room.x + canvas.px(20), room.centery), 13.5, theme.text)
    return width


def draw_printed(column: Column, size: int, printed: str, verdict: "Verdict") -> None:
    """Its last lines, above the foot."""
    canvas, theme, pitch = column.canvas, column.canvas.theme, round(LEAD * size)
    rows = min(PRINTED_ROWS, column.room.h // pitch)
    block, step = column.take_last((rows * pitch + 2) / canvas.unit), column_width(size)
    lines = printed.removesuffix("\n").rsplit("\n", rows)
    if verdict.run.is_printed_cut and len(printed) >= MAX_PRINTED:
        lines.append("(no more was kept)")
    for row, line in enumerate(lines[-rows:] if rows else ()):
        y, columns = block.y + pitch * (row + 0.5), block.w // step - NAME_COLUMNS
        write_code(canvas, "" if row else "printed", (block.x, y), size, theme.quiet)
        text = shortened(line[: 2 * columns].expandtabs(4), columns)
        write_code(canvas, text, (block.x + NAME_COLUMNS * step, y), size, theme.text)


def draw_variables(column: Column, size: int, search: UserTrack, state: "TracedLine") -> None:
    canvas, theme, pitch, step = column.canvas, column.canvas.theme, round(LEAD * size), column_width(size)
    with canvas.clipped_to(column.room):
        for cell in cells_of(column, size, search, state, column.room.h // pitch):
            x, y = column.room.x + cell.column * step, column.room.y + pitch * (cell.row + 0.5)
            write_code(canvas, cell.name, (x, y), size, theme.accent)
            write_code(canvas, cell.value, (x + NAME_COLUMNS * step, y), size, theme.text)


def cells_of(column: Column, size: int, search: UserTrack, state: "TracedLine", rows: int) -> list[Cell]:
    variables = tuple(item for item in state.variables.items() if not is_given(search, *item))
    return arranged(variables, column.room.w // column_width(size), rows)


@lru_cache(8)
def arranged(variables: tuple[tuple[str, str], ...], columns: int, rows: int) -> list[Cell]:
    """Short ones go two to a row, and the long ones follow. Those share the rows that are left, or are cut short."""
    half, room = columns // 2, max(columns - NAME_COLUMNS, 4)
    items = [(shortened(name, NAME_COLUMNS - 1), value[: 4 * columns]) for name, value in variables]
    short = [item for item in items if fitting(item[1], half - NAME_COLUMNS - 1) == len(item[1])]
    long = [item for item in items if item not in short]
    cells = [Cell(place // 2, place % 2 * half, *item) for place, item in enumerate(short)]
    row = (len(short) + 1) // 2
    for place, (name, value) in enumerate(long):
        spare = rows - row - (len(long) - place)
        while spare > 0 and (end := fitting(value, room)) < len(value):
            end = after_item(value, end)
            cells.append(Cell(row, 0, name, value[:end]))
            name, value, row, spare = "", value[end:].lstrip(), row + 1, spare - 1
        cells.append(Cell(row, 0, name, shortened(value, room)))
        row += 1
    return [cell for cell in cells if cell.row < rows]


def after_item(text: str, limit: int) -> int:
    """Where to break a list or a dict: at the last comma within the limit that is not inside a tuple.

    >>> after_item("[(1, 2), (3, 4)]", 14), after_item("abcdef", 4)
    (8, 4)
    """
    commas = (at + 1 for at in range(limit) if text[at] == "," and text.count("(", 0, at) == text.count(")", 0, at))
    return max(commas, default=limit)
