"""The panel during the search: what the solver does, its figures, and the square under the cursor."""

import numpy as np
from pygame import Rect

from mazeviz.engine.arrays import Position
from mazeviz.engine.solvers import Task
from mazeviz.model.moment import Phase
from mazeviz.model.tracks.search import LayerTrack, SearchTrack, TraceTrack
from mazeviz.view.chrome.column import Column
from mazeviz.view.colour import mix
from mazeviz.view.pixels import paste
from mazeviz.view.scene import Scene
from mazeviz.view.search.inside import frontier_in_order
from mazeviz.view.search.numbers import number_size
from mazeviz.view.words import figure, some

ROOMY = 400  # design pixels: a shorter panel leaves out the explanations


def draw_trace(column: Column, scene: Scene, trace: TraceTrack) -> None:
    draw_search(column, scene, trace.search)


def draw_search(column: Column, scene: Scene, search: SearchTrack) -> None:
    theme, moment, task = column.canvas.theme, scene.moment, search.task
    progress, roomy = search.progress(moment), column.room.h > column.canvas.px(ROOMY)
    tracing = moment.phase == Phase.TRACE
    solution = search.solution if tracing else None
    expanded = solution.expanded if solution else progress.taken
    legend = [(theme.explored, "Expanded", expanded), (theme.frontier, "Waiting: the frontier", progress.waiting)]
    if solution:
        legend.append((theme.route, "Route", min(moment.current, solution.length or 0)))
    column.legend(legend)
    column.title(f"{task.algorithm.title} search")
    if roomy:
        column.note(task.algorithm.about)
    draw_figures(column, scene, search)
    if square := scene.timeline.part_at(moment) or scene.pointed:
        pointed = f"Square {scene.named(square)} {whereabouts(scene, search, square)}"
    else:
        pointed = ""
    if roomy and isinstance(search, LayerTrack):
        draw_chart(column, search, search.steps if tracing else min(moment.current, search.steps))
    if pointed:
        column.note(pointed, theme.text)
    elif search.steps and number_size(scene, search, column.canvas.unit):
        column.note(numbers_meaning(task))
    elif not tracing:
        column.note("Bright branches still lead to a waiting square. Faint ones were dead ends.")


def draw_figures(column: Column, scene: Scene, search: SearchTrack) -> None:
    task, answer, moment = search.task, scene.board.answer, scene.moment
    solution = search.solution if moment.phase == Phase.TRACE else None
    if solution:
        column.figure("Steps", f"{solution.length:,}")
        if scene.board.has_costs:
            column.figure("Cost", f"{solution.cost:,}")
        if task.counts_routes:
            count = answer.count if answer else None
            column.figure(f"{task.rule.title()} routes", "…" if count is None else figure(count))
    elif seen := search.progress(moment).seen if isinstance(search, LayerTrack) else search.progress(moment).taken:
        latest = search.tree.cost_so_far[search.tree.order[min(seen, search.size) - 1]]
        column.figure("Cost so far" if task.weighted else "Steps from the start", f"{latest:,}")
    if task.rule != "shortest":
        column.figure("Route rule", task.rule)


def numbers_meaning(task: Task) -> str:
    counted = "the cost of getting there" if task.weighted else "the steps taken to get there"
    priority = task.algorithm.priority
    parts = " Close up, + is the guess at the rest, and = the sum." if priority and all(priority) else ""
    return f"Each square's number is {counted}.{parts}"


def whereabouts(scene: Scene, search: SearchTrack, square: Position) -> str:
    """What the search knows of a square, as the rest of a sentence that begins with its name."""
    task = search.task
    if not task.maze.is_floor(square):
        return "is a wall."
    if search.holds(square, scene.moment):
        path = search.path_to(square)
        priority = priority_in_words(task, square, search.tree.cost_to(square) or 0)
        if len(path) == 1:
            return f"is the start.{priority}"
        cost = f" at a cost of {task.cost_of(path):,}" if scene.board.has_costs else ""
        return f"is {some(len(path) - 1, 'step')} away{cost}, reached from {scene.named(path[-2].tolist())}.{priority}"
    if not search.steps or search.tree.index(square) not in search.frontier(scene.moment):
        cost = "" if task.maze.costs is None else f" A step onto it costs {task.maze.costs[square[::-1]]}."
        return f"has not been reached.{cost}"
    if not (frontier := frontier_in_order(search, scene.moment)):
        return "waits on the frontier."
    turn = int((frontier.indices == search.tree.index(square)).argmax())
    return f"is number {turn + 1:,} on the frontier.{priority_in_words(task, square, int(frontier.cost_so_far[turn]))}"


def priority_in_words(task: Task, square: Position, so_far: int) -> str:
    priority, guess = task.algorithm.priority, task.heuristic(square)
    if not priority or not priority.h:
        return f" Its priority is the {so_far:,} so far." if task.weighted else ""
    if not priority.g:
        return f" Its priority is the {guess:,} left with no walls."
    return f" Its priority is {priority.spelt_out(so_far, guess)}: the cost so far, and the steps left with no walls."


def draw_chart(column: Column, search: SearchTrack, layers: int) -> None:
    """The size of the frontier over time. Each column of pixels shows the layer that falls on it."""
    canvas, theme = column.canvas, column.canvas.theme
    if not (block := column.take(92)):
        return
    canvas.text("Squares waiting, step by step", (block.x, block.y + canvas.px(14)), 13, theme.quiet)
    chart = Rect(block.x, block.y + canvas.px(26), block.w, block.h - canvas.px(34))
    across, tree = np.arange(chart.w) / chart.w, search.tree
    shown = (across * max(layers, search.min_steps)).astype(int)
    sizes = np.array([tree.ends[layer] - tree.before(layer) if layer < layers else 0 for layer in shown.tolist()])
    heights = np.ceil(sizes * chart.h / max(sizes.max(), 8))
    if 3 * shown[-1] < chart.w:  # there is room for a gap between bars
        heights[np.flatnonzero(np.diff(shown))] = 0
    bars = np.arange(chart.h, 0, -1)[:, None] <= heights
    colours = mix(theme.tree_near, theme.tree_far, across)
    paste(canvas.surface, np.where(bars, colours, np.uint32(theme.panel)), chart.topleft)
