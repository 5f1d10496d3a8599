"""The panel's view inside a built-in search: its code, and the frontier as the queue or stack that it is."""

import re
from dataclasses import replace
from functools import cache
from math import ceil, floor
from typing import NamedTuple

from pygame import Rect

from mazeviz.engine.search_tree import BLOCKED
from mazeviz.engine.solvers import PRIORITY_QUEUE, QUEUE, STACK, solver_of
from mazeviz.model.moment import Moment, Phase
from mazeviz.model.tracks.search import Frontier, SearchTrack
from mazeviz.usercode.script import built_in_script
from mazeviz.view.graphics.canvas import CENTRE, RIGHT, Canvas
from mazeviz.view.graphics.colour import blend, ramp
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.phrases import some
from mazeviz.view.scene import Scene
from mazeviz.view.widgets.column import Column
from mazeviz.view.widgets.listing import LEAD, Listing

SLOT_WIDTH, SLOT_HEIGHT, FRONTIER_HEIGHT, ENTRY_SIZE = 84, 44, 104, 15  # design pixels
WAYS_IN = {QUEUE: "← in", STACK: "in →", PRIORITY_QUEUE: "↑ in, by priority"}
# What to look for in a solver's file, to find the line for each part of its work.
BEGIN, TAKE, EXPAND, ADD = "frontier", "pop", "neighbors", "append|heappush"
ARRIVE, GIVE_UP = "return route", "return None"


class Slot(NamedTuple):
    turn: int  # in the frontier, from 0
    place: int  # in the list


@cache
def search_function(solver: str) -> str:
    """Of the file that `mazeviz code` prints."""
    source = built_in_script(solver).source
    return source[source.index("def search(") :].partition("\n\n\n")[0]


def lit_lines(source: str, search: SearchTrack, moment: Moment) -> list[int]:
    """From 1, the lines that tell what the last step did."""
    progress = search.progress(moment)
    if search.solution and moment >= Moment(search.phase, search.length):
        parts = [GIVE_UP if search.solution.length is None else ARRIVE]
    elif not progress.taken:
        parts = [BEGIN] if moment.phase == search.phase else []
    else:
        parts = [TAKE, EXPAND, ADD] if adds_any(search, moment) else [TAKE, EXPAND]
    lines = list(enumerate(source.split("\n"), 1))
    return [next(number for number, line in lines if re.search(part, line)) for part in parts]


def adds_any(search: SearchTrack, moment: Moment) -> bool:
    """A solver with a priority adds every neighbour that it has yet to expand. The others add only new ones."""
    tree, taken = search.tree, search.progress(moment).taken
    if search.solver.priority:
        near = tree.order[taken - 1] + tree.offsets
        joined = search.history.joined[near]
        return bool(((tree.came_from[near] != BLOCKED) & ((joined == 0) | (joined > taken))).any())
    before = moment._replace(part=moment.part - 1) if moment.part else Moment(moment.phase, moment.current - 1)
    return search.progress(moment).seen > search.progress(before).seen


def draw_search_code(column: Column, scene: Scene) -> None:
    canvas, chapter, search = column.canvas, scene.board.chapter, scene.board.search
    solver, source = solver_of(chapter.solver), search_function(chapter.solver)
    column.title(f"{solver.title} search")
    if chapter.rule == "collect":
        column.note("To collect, it also goes on until it has met every treasure.")
    room = column.room.h - canvas.px(FRONTIER_HEIGHT + 10)
    code_size, lines = scene.look.metrics.code_size, source.count("\n") + 1
    largest = min(code_size, (room / lines - 1) / LEAD / canvas.unit)
    listing = Listing(canvas, source, column.room.w, largest, numbered=False)
    area = Rect(column.room.topleft, (column.room.w, max(min(len(listing.rows) * listing.pitch, room), 0)))
    lit = lit_lines(source, search, scene.moment) if search else []
    listing.draw(area, lit, canvas.theme.accent, scene.scrolled.get("code"))
    column.take(area.h / canvas.unit + 8)
    if search and search.steps and scene.moment.phase >= Phase.SEARCH:
        zoom = max(min(column.room.h / canvas.px(FRONTIER_HEIGHT), code_size / ENTRY_SIZE), 1)  # on stage
        draw_frontier_list(Column(replace(canvas, unit=canvas.unit * zoom), column.room), scene, search)
    else:
        column.note(f"The frontier holds the squares that wait to be taken. Here it is a {solver.frontier}.")


def draw_frontier_list(column: Column, scene: Scene, search: SearchTrack) -> None:
    """The next to be taken is at the left. Between two steps, each square slides to its new place, or in, or out."""
    canvas, theme, moment, kind = column.canvas, column.canvas.theme, scene.moment, search.solver.frontier
    column.figure(f"Frontier: a {kind}", f"{search.progress(moment).waiting:,}")
    places = column.room.w // canvas.px(SLOT_WIDTH)
    old = new = search.turns(moment)
    share = 1.0  # of the slide
    if moment.step % 1 and moment.phase == search.phase and scene.paused:
        steps = max(floor(moment.step), 1), ceil(moment.step)
        old, new = (search.turns(Moment(moment.phase, step)) for step in steps)
        share = ramp(moment.step % 1, 0, 1)
    if not old or not new:
        column.note("Too many to list.")
        return
    if scene.is_asking and places:
        draw_frontier_for_question(column, scene, search, new)
    if scene.is_asking or places < 3 or not (box := column.take(SLOT_HEIGHT + 10)):
        return

    draw_container(canvas, box, kind)
    tail, pitch = int(kind == QUEUE), box.w / places  # a long queue shows its back, where squares come in
    before, after = slots_of(old, places, tail), slots_of(new, places, tail)
    entering, leaving = [index for index in after if index not in before], len(before.keys() - after.keys())
    for index in after | before:
        frontier, (turn, place) = (new, after[index]) if index in after else (old, before[index])
        if index in before:
            origin = before[index].place
        else:
            origin = {QUEUE: places + entering.index(index), STACK: place - len(entering)}.get(kind, place)
        target = place if index in after else places if index in new.indices else place - leaving
        rect = Rect(
            box.x + pitch * (origin + (target - origin) * share), 0, pitch - canvas.px(5), canvas.px(SLOT_HEIGHT)
        )
        rect.centery = box.centery
        if kind == PRIORITY_QUEUE and index not in before:
            rect.y += round(box.h * (1 - share))
        square = search.tree.position(index)
        with canvas.clipped_to(box):
            canvas.box(rect, blend(theme.chip, theme.accent, 0.3) if square == scene.pointed else theme.chip, 6)
            draw_entry(canvas, rect, scene.named(square), priority_of(search, frontier, turn), is_next=turn == 0)
    if (hidden := len(new.indices) - len(after)) > 0:
        middle = box.x + pitch * (places - tail - 0.5), box.centery
        canvas.text(f"{hidden:,} more", middle, 14, theme.quiet, align=CENTRE)


def draw_frontier_for_question(column: Column, scene: Scene, search: SearchTrack, frontier: Frontier) -> None:
    """For a question, with nothing lit. A queue or a stack goes by its order alone, so that order is kept."""
    canvas, room, turns = column.canvas, column.room, list(range(len(frontier.indices)))
    is_ranked = search.solver.frontier == PRIORITY_QUEUE
    if is_ranked:
        turns = frontier.indices.argsort().tolist()
    elif search.solver.frontier == STACK:
        turns.reverse()
    across, row_height = room.w // canvas.px(SLOT_WIDTH), canvas.px(SLOT_HEIGHT + 5)
    places = across * ((room.h - canvas.px(21)) // row_height)
    shown: list[int | None] = [*turns]
    if len(turns) > places:
        if is_ranked or places < 3:  # a few of them would look like a hint
            return
        shown[places // 2 : -((places - 1) // 2)] = [None]
    column.line("In no order:" if is_ranked else "From the oldest to the newest:", 13, canvas.theme.quiet)
    for place, turn in enumerate(shown):
        corner = room.x + place % across * room.w / across, room.y + place // across * row_height
        rect = Rect(corner, (room.w / across - canvas.px(5), canvas.px(SLOT_HEIGHT)))
        if turn is None:
            canvas.text(f"{len(turns) - places + 1:,} more", rect.center, 14, canvas.theme.quiet, align=CENTRE)
        else:
            canvas.box(rect, canvas.theme.chip, 6)
            square = scene.named(search.tree.position(frontier.indices[turn]))
            draw_entry(canvas, rect, square, priority_of(search, frontier, turn), is_next=False)


def slots_of(frontier: Frontier, places: int, tail: int) -> dict[int, Slot]:
    """By index, for the squares that are listed. If not all are, one place is left for the number of the rest."""
    size = len(frontier.indices)
    slots = [Slot(turn, turn) for turn in range(size if size <= places else places - 1 - tail)]
    if size > places:
        slots += [Slot(size - back, places - back) for back in range(1, tail + 1)]
    return {int(frontier.indices[slot.turn]): slot for slot in slots}


def priority_of(search: SearchTrack, frontier: Frontier, turn: int) -> str:
    so_far, guess = int(frontier.cost_so_far[turn]), int(search.heuristic(frontier.indices[turn]))
    if not (priority := search.solver.priority) or not priority.h:
        return f"cost {so_far:,}" if search.task.weighted else some(so_far, "step")
    return priority.spelt_out(so_far, guess).replace(" ", "") if priority.g else f"guess {guess:,}"


def draw_container(canvas: Canvas, box: Rect, kind: str) -> None:
    """A queue is open at both ends, a stack at one, and a priority queue along its side too."""
    theme, line = canvas.theme, canvas.px(2)
    canvas.fill(Rect(box.topleft, (box.w, line)), theme.quiet)
    if kind != PRIORITY_QUEUE:
        canvas.fill(Rect(box.x, box.bottom - line, box.w, line), theme.quiet)
    if kind != QUEUE:
        canvas.fill(Rect(box.right - line, box.y, line, box.h), theme.quiet)
    below = box.bottom + canvas.px(13)
    width = canvas.text("← out", (box.x, below), 14, theme.accent, BOLD)
    if kind == STACK:
        canvas.text(WAYS_IN[kind], (box.x + width + canvas.px(16), below), 14, theme.text, BOLD)
    else:
        canvas.text(WAYS_IN[kind], (box.right, below), 14, theme.text, BOLD, RIGHT)


def draw_entry(canvas: Canvas, rect: Rect, square: str, priority: str, *, is_next: bool) -> None:
    """The next square to be taken has a ring, here and on the board."""
    theme = canvas.theme
    if is_next:
        canvas.box(rect, theme.accent, 6, 2)
    for text, size, ink, down in (square, ENTRY_SIZE, theme.text, 0.31), (priority, 12.5, theme.quiet, 0.72):
        canvas.text(canvas.clipped(text, size, rect.w), (rect.centerx, rect.y + down * rect.h), size, ink, align=CENTRE)
