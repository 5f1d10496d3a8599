"""The panel's view inside the search: the code, and the frontier as the queue, stack or priority queue that it is."""

from math import ceil, floor
from typing import NamedTuple

from pygame import Rect

from mazeviz.engine.solvers import PRIORITY_QUEUE, QUEUE, STACK, TAKE, solver_of
from mazeviz.model.moment import Moment, Phase
from mazeviz.model.tracks.search import Frontier, SearchTrack
from mazeviz.view.graphics.canvas import CENTRE, RIGHT, Canvas, disc
from mazeviz.view.graphics.colour import blend, ramp
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.phrases import some
from mazeviz.view.scene import Scene
from mazeviz.view.widgets.column import Column, draw_code

ROW = 24  # design pixels
QUEUE_TAIL = 2  # squares shown at the back of a long queue, where they come in
WAYS_IN = {QUEUE: "in ↑", STACK: "in ↓", PRIORITY_QUEUE: "in, by priority"}


class Slot(NamedTuple):
    turn: int  # in the frontier, from 0
    row: int  # in the list


def draw_search_code(column: Column, scene: Scene) -> None:
    chapter, search = scene.board.chapter, scene.board.search
    solver = solver_of(chapter.solver)
    column.title(f"{solver.title} search")
    lit = search.lit_lines(scene.moment, paused=scene.paused) if search else ()
    draw_code(column, solver.code(chapter.rule), lit, special=TAKE)
    if not solver.frontier:
        return
    if search and search.steps and scene.moment.phase >= Phase.SEARCH:
        draw_frontier_list(column, scene, search)
    else:
        column.note(f"The frontier holds the squares that wait to be taken. Here it is a {solver.frontier}.")


def draw_frontier_list(column: Column, scene: Scene, search: SearchTrack) -> None:
    """Between two steps, each square slides from its old row to its new one, or in, or out."""
    canvas, theme, moment, kind = column.canvas, column.canvas.theme, scene.moment, search.solver.frontier
    column.figure(f"Frontier: a {kind}", f"{search.progress(moment).waiting:,}")
    rows = int(column.room.h / canvas.px(ROW)) - 2
    old = new = search.turns(moment)
    share = 1.0  # of the slide
    if moment.step % 1 and moment.phase == search.phase and scene.paused:
        steps = max(floor(moment.step), 1), ceil(moment.step)
        old, new = (search.turns(Moment(moment.phase, step)) for step in steps)
        share = ramp(moment.step % 1, 0, 1)
    if not old or not new:
        column.note("Too many to list.")
        return
    if rows < QUEUE_TAIL + 2:
        return
    if scene.is_asking:
        draw_unordered_list(column, scene, search, new)
        return

    box = Rect(column.room.x, column.room.y + canvas.px(ROW), column.room.w, canvas.px(ROW) * rows + canvas.px(4))
    draw_container(canvas, box, kind)
    tail = QUEUE_TAIL if kind == QUEUE else 0
    before, after = slots_of(old, rows, tail), slots_of(new, rows, tail)
    entering, leaving = [index for index in after if index not in before], len(before.keys() - after.keys())
    canvas.surface.set_clip(box.inflate(0, canvas.px(8)))
    for index in after | before:
        frontier, (turn, row) = (new, after[index]) if index in after else (old, before[index])
        if index in before:
            from_row = before[index].row
        else:
            from_row = {QUEUE: rows + entering.index(index), STACK: row - len(entering)}.get(kind, row)
        to_row = row if index in after else rows if index in new.indices else row - leaving
        rect = Rect(box.x + canvas.px(6), box.y + canvas.px(3), box.w - canvas.px(12), canvas.px(ROW - 2))
        rect.y += round(canvas.px(ROW) * (from_row + (to_row - from_row) * share))
        if kind == PRIORITY_QUEUE and index not in before:
            rect.x += round(box.w * (1 - share))
        square = search.tree.position(index)
        canvas.box(rect, blend(theme.chip, theme.accent, 0.3) if square == scene.pointed else theme.chip, 5)
        draw_entry(canvas, rect, scene.named(square), priority_of(search, frontier, turn), is_next=turn == 0)
    canvas.surface.set_clip(None)
    if (hidden := len(new.indices) - len(after)) > 0:
        middle = box.centerx, box.y + canvas.px(ROW) * (rows - tail - 0.4)
        canvas.text(f"{hidden:,} more", middle, 13, theme.quiet, align=CENTRE)


def draw_unordered_list(column: Column, scene: Scene, search: SearchTrack, frontier: Frontier) -> None:
    """For a question. The squares are in reading order, so their places do not tell which is next."""
    canvas, turns = column.canvas, frontier.indices.argsort().tolist()
    rows = int(column.room.h / canvas.px(ROW))
    shown = turns if len(turns) <= rows else turns[: rows - 1]
    for turn in shown:
        if row := column.take(ROW):
            canvas.box(row.inflate(0, -canvas.px(2)), canvas.theme.chip, 5)
            square = scene.named(search.tree.position(frontier.indices[turn]))
            draw_entry(canvas, row, square, priority_of(search, frontier, turn), is_next=False)
    if len(shown) < len(turns):
        column.line(f"{len(turns) - len(shown):,} more", 13, canvas.theme.quiet)


def slots_of(frontier: Frontier, rows: int, tail: int) -> dict[int, Slot]:
    """By index, for the squares that are listed. If not all are, one row is left for the number of the rest."""
    size = len(frontier.indices)
    slots = [Slot(turn, turn) for turn in range(size if size <= rows else rows - 1 - tail)]
    if size > rows:
        slots += [Slot(size - back, rows - back) for back in range(1, tail + 1)]
    return {int(frontier.indices[slot.turn]): slot for slot in slots}


def priority_of(search: SearchTrack, frontier: Frontier, turn: int) -> str:
    so_far, guess = int(frontier.cost_so_far[turn]), int(search.heuristic(frontier.indices[turn]))
    if not (priority := search.solver.priority) or not priority.h:
        return f"cost {so_far:,}" if search.task.weighted else some(so_far, "step")
    return priority.spelt_out(so_far, guess) if priority.g else f"guess {guess:,}"


def draw_container(canvas: Canvas, box: Rect, kind: str) -> None:
    """A queue is open at both ends, a stack at the top, and a priority queue at the side."""
    theme, line = canvas.theme, canvas.px(2)
    canvas.fill(Rect(box.topleft, (line, box.h)), theme.quiet)
    if kind != PRIORITY_QUEUE:
        canvas.fill(Rect(box.right - line, box.y, line, box.h), theme.quiet)
    if kind != QUEUE:
        canvas.fill(Rect(box.x, box.bottom, box.w, line), theme.quiet)
    above, below = box.y - canvas.px(11), box.bottom + canvas.px(9)
    canvas.text("↑ out", (box.x + canvas.px(6), above), 13, theme.accent, BOLD)
    way_in = box.right - canvas.px(6), below if kind == QUEUE else above
    canvas.text(WAYS_IN[kind], way_in, 13, theme.text, BOLD, RIGHT)


def draw_entry(canvas: Canvas, rect: Rect, square: str, priority: str, *, is_next: bool) -> None:
    """The next square to be taken has a ring, here and on the board."""
    theme, middle = canvas.theme, (rect.x + canvas.px(12), rect.centery)
    canvas.stamp(disc(canvas.px(8), theme.frontier), middle)
    if is_next:
        canvas.stamp(disc(canvas.px(8) + 2 * canvas.px(4), theme.accent, canvas.px(2)), middle)
    room = rect.w - canvas.px(40) - canvas.text(square, (rect.x + canvas.px(26), rect.centery), 13, theme.quiet)
    right = rect.right - canvas.px(6), rect.centery
    canvas.text(canvas.clipped(priority, 13, room), right, 13, theme.text, align=RIGHT)
