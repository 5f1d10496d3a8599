"""The panel's view inside the search: its code, and its frontier as the queue, stack or ranked list that it is."""

from math import ceil, floor
from pygame import Rect
from mazeviz.engine.search.solvers import SOLVERS, Solver
from mazeviz.model.moment import Moment, Phase
from mazeviz.model.tracks.search import LayerTrack, SearchTrack
from mazeviz.model.tracks.search_history import Ranked
from mazeviz.model.tracks.track import Track
from mazeviz.view.canvas import CENTRE, RIGHT, Canvas, disc
from mazeviz.view.chrome.code import draw_code
from mazeviz.view.chrome.column import Column
from mazeviz.view.colour import blend, ramp
from mazeviz.view.scene import Scene
from mazeviz.view.text.fonts import BOLD

BEGIN, REPEAT, TAKE, STOP, ADD, TRACE = range(6)
ROW = 24  # design pixels
TAIL = 2  # squares shown at the back of a long queue, where they come in


def code_of(solver: Solver) -> list[str]:
    return [
        "put the start on the frontier",
        "until the frontier is empty:",
        f"  take {solver.takes}",
        "  if it is the goal, stop",
        "  add its new neighbours",
        "follow the parents home",
    ]


def draw(column: Column, scene: Scene, _: Track) -> None:
    solver, search = SOLVERS[scene.board.chapter.solver], scene.board.search
    column.title(f"{solver.title} search")
    draw_code(column, code_of(solver), lit_lines(scene, search) if search else (), special=TAKE)
    if search and search.steps and scene.moment.phase >= Phase.SEARCH:
        draw_waiting(column, scene, search, solver)
    else:
        column.note(f"The frontier holds the squares that wait to be taken. Here it is a {solver.frontier}.")


def lit_lines(scene: Scene, search: SearchTrack) -> tuple[int, ...]:
    moment = scene.moment
    if moment.phase != search.phase:
        return (TRACE,) if moment.phase > search.phase else ()
    if search.complete and moment.step >= search.length:
        return (STOP if search.length == search.steps else REPEAT,)
    if isinstance(search, LayerTrack) and moment.current == 1:
        return (BEGIN,)
    if scene.status != "paused" or (isinstance(search, LayerTrack) and not moment.part):
        return TAKE, STOP, ADD
    return (TAKE,) if 0 < moment.step % 1 < 0.5 else (TAKE, ADD)


def draw_waiting(column: Column, scene: Scene, search: SearchTrack, solver: Solver) -> None:
    """Between two steps, each square slides from its old row to its new one, or in, or out."""
    canvas, theme, moment = column.canvas, column.canvas.theme, scene.moment
    taken, seen = search.progress(moment)
    column.figure(f"The frontier: a {solver.frontier}", f"{seen - taken:,}")
    rows = int(column.room.h / canvas.px(ROW)) - 2
    sliding = moment.step % 1 and moment.phase == search.phase and scene.status == "paused"
    steps = (max(floor(moment.step), 1), ceil(moment.step)) if sliding else ()
    lists = [search.ranked(Moment(moment.phase, step)) for step in steps] or [search.ranked(moment)]
    old, new = lists[0], lists[-1]
    if not old or not new or rows < TAIL + 2:
        column.note("Too many to list." if not new else "")
        return

    is_queue = solver.rank is None
    is_stack = bool(solver.rank and not any(solver.rank))
    box = Rect(column.room.x, column.room.y + canvas.px(ROW), column.room.w, canvas.px(ROW) * rows + canvas.px(4))
    draw_vessel(canvas, box, is_queue=is_queue, is_stack=is_stack)
    before, after = (rows_of(ranked, rows, is_queue=is_queue) for ranked in (old, new))
    share = ramp(moment.step % 1, 0, 1) if sliding else 1
    canvas.surface.set_clip(box.inflate(0, canvas.px(8)))
    for index in after | before:
        ranked, (turn, row) = (new, after[index]) if index in after else (old, before[index])
        entry = rows if is_queue else -1 if is_stack else row
        first = before[index][1] if index in before else entry
        last = row if index in after else rows if index in new.indices else -1
        aside = box.w * (1 - share) * (index not in before and not is_queue and not is_stack)
        rect = Rect(
            box.x + canvas.px(6) + aside,
            box.y + canvas.px(3) + canvas.px(ROW) * (first + (last - first) * share),
            box.w - canvas.px(12),
            canvas.px(ROW - 2),
        )
        square = search.tree.position(index)
        canvas.box(rect, blend(theme.chip, theme.accent, 0.3) if square == scene.pointed else theme.chip, 5)
        draw_entry(canvas, rect, turn + 1, scene.named(square), rank_of(solver, ranked, turn))
    canvas.surface.set_clip(None)
    if (hidden := len(new.indices) - len(after)) > 0:
        row = rows - 1 - TAIL * is_queue
        canvas.text(
            f"{hidden:,} more", (box.centerx, box.y + canvas.px(ROW) * (row + 0.6)), 13, theme.quiet, align=CENTRE
        )


def rows_of(ranked: Ranked, rows: int, *, is_queue: bool) -> dict[int, tuple[int, int]]:
    """For each place that is shown, its turn and its row. One row is left for the number of the rest."""
    size, tail = len(ranked.indices), TAIL * is_queue
    shown = [(turn, turn) for turn in range(size if size <= rows else rows - 1 - tail)]
    shown += [(size - back, rows - back) for back in range(1, tail + 1) if size > rows]
    return {int(ranked.indices[turn]): (turn, row) for turn, row in shown}


def rank_of(solver: Solver, ranked: Ranked, turn: int) -> str:
    so_far, left = int(ranked.so_far[turn]), int(ranked.left[turn])
    if not solver.rank or not solver.rank.ahead:
        return f"distance {so_far:,}"
    return f"{so_far:,} + {left:,} = {so_far + left:,}" if solver.rank.behind else f"{left:,} left"


def draw_vessel(canvas: Canvas, box: Rect, *, is_queue: bool, is_stack: bool) -> None:
    """A queue is a pipe, a stack a cup, and a ranked list a rack that is open to the side."""
    theme, line = canvas.theme, canvas.px(2)
    canvas.fill(Rect(box.topleft, (line, box.h)), theme.quiet)
    if is_queue or is_stack:
        canvas.fill(Rect(box.right - line, box.y, line, box.h), theme.quiet)
    if not is_queue:
        canvas.fill(Rect(box.x, box.bottom, box.w, line), theme.quiet)
    above = box.y - canvas.px(11)
    canvas.text("↑ out", (box.x + canvas.px(6), above), 13, theme.route, BOLD)
    label, at = ("in ↑", box.bottom + canvas.px(9)) if is_queue else ("in ↓" if is_stack else "in, by rank", above)
    canvas.text(label, (box.right - canvas.px(6), at), 13, theme.text, BOLD, RIGHT)


def draw_entry(canvas: Canvas, rect: Rect, turn: int, square: str, rank: str) -> None:
    theme, middle = canvas.theme, (rect.x + canvas.px(12), rect.centery)
    if turn < 100:
        canvas.stamp(disc(canvas.px(18), theme.route if turn == 1 else theme.frontier), middle)
        canvas.text(str(turn), middle, 11, theme.search_floor, BOLD, CENTRE)
    room = rect.w - canvas.px(40) - canvas.text(square, (rect.x + canvas.px(26), rect.centery), 13, theme.text)
    canvas.text(
        canvas.clipped(rank, 12.5, room), (rect.right - canvas.px(6), rect.centery), 12.5, theme.quiet, align=RIGHT
    )
