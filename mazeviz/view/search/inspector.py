"""The panel during the search: figures, the frontier's chart, and the square under the cursor."""

import numpy as np
from pygame import Rect
from mazeviz.engine.arrays import Position
from mazeviz.engine.search.solvers import SOLVERS
from mazeviz.model.moment import Phase
from mazeviz.model.tracks.search import LayerTrack, SearchTrack, TraceTrack
from mazeviz.view.chrome.column import Column
from mazeviz.view.chrome.controls import draw_tools
from mazeviz.view.colour import mix
from mazeviz.view.pixels import paste
from mazeviz.view.scene import Scene
from mazeviz.view.words import figure, some


def draw_trace(column: Column, scene: Scene, trace: TraceTrack) -> None:
    draw_search(column, scene, trace.search)


def draw_search(column: Column, scene: Scene, search: SearchTrack) -> None:
    theme, moment, task, answer = column.canvas.theme, scene.moment, search.task, scene.board.answer
    taken, seen = search.progress(moment)
    tracing, roomy = moment.phase == Phase.TRACE, column.room.h > column.canvas.px(400)
    steps = search.steps if tracing else min(moment.current, search.steps)
    length, layered = len(answer.route) - 1 if answer else 0, isinstance(search, LayerTrack)
    draw_tools(column, scene)
    column.legend([
        (theme.tree_far, "Search tree", seen if layered else taken),
        (theme.frontier, "Frontier", seen - taken),
        (theme.route, "Route", min(moment.current, length) * tracing),
    ])  # fmt: skip
    if roomy:
        column.scale([theme.frontier, theme.tree_far, theme.tree_near], "Living branches")
        column.title(f"{SOLVERS[task.solver].title} search")
    if tracing or layered:
        column.figure("Route length" if tracing else "Distance", f"{length if tracing else max(steps - 1, 0):,}")
    if tracing and answer and answer.solution:
        taken = answer.solution.expanded
    column.figure("Squares expanded", f"{taken:,}")
    if task.counts_routes:
        count = answer.count if answer and (tracing or scene.timeline.at_end(moment)) else None
        column.figure(f"{task.rule.title()} routes", "…" if count is None else figure(count))
    if roomy and task.rule != "shortest":
        column.figure("Route rule", task.rule)
    if roomy and layered:
        column.take(6)
        draw_chart(column, search, steps)
    if square := scene.timeline.part_at(moment) or scene.pointed:
        column.note(f"Square {scene.named(square)} " + whereabouts(scene, search, square), theme.text)
    if not roomy and layered:
        draw_chart(column, search, steps)


def whereabouts(scene: Scene, search: SearchTrack, square: Position) -> str:
    distance = search.distance(square, scene.moment)
    if distance is not None:
        if not distance:
            return "is the start." + rank_in_words(search, square, 0)
        where = f"is {some(distance, 'step')} away, reached from {scene.named(search.way_home(square)[1].tolist())}."
        return where + rank_in_words(search, square, distance)
    if not search.task.maze.is_floor(square):
        return "is a wall."
    if not search.steps or search.tree.index(square) not in search.frontier(scene.moment):
        return "has not been reached."
    if not (ranked := search.ranked(scene.moment)):
        return "waits on the frontier."
    turn = int((ranked.indices == search.tree.index(square)).argmax())
    return f"is number {turn + 1:,} on the frontier." + rank_in_words(search, square, int(ranked.so_far[turn]))


def rank_in_words(search: SearchTrack, square: Position, so_far: int) -> str:
    rank, left = search.task.rank, search.task.heuristic(square)
    if not rank or not rank.ahead:
        return ""
    if not rank.behind:
        return f" Its priority is the {left:,} left with no walls."
    return f" Its priority is {so_far:,} so far + {left:,} left with no walls = {so_far + left:,}."


def draw_chart(column: Column, search: SearchTrack, layers: int) -> None:
    """One column of pixels at a time, each showing the layer that falls on it."""
    canvas, theme = column.canvas, column.canvas.theme
    block = column.take(min(max(column.room.h / canvas.unit - 48, 48), 104))
    if not block:
        return
    canvas.text("Frontier size by layer", (block.x, block.y + canvas.px(10)), 13, theme.quiet)
    chart = Rect(block.x, block.y + canvas.px(22), block.w, block.h - canvas.px(28))
    across, ends = np.arange(chart.w) / chart.w, search.tree.ends
    shown = (across * max(layers, search.crow + 1)).astype(int)
    sizes = np.array([ends[n] - (ends[n - 1] if n else 0) if n < layers else 0 for n in shown.tolist()])
    heights = np.ceil(sizes * chart.h / max(sizes.max(), 8))
    if 3 * shown[-1] < chart.w:
        heights[:-1] *= np.diff(shown) == 0
    bars = np.arange(chart.h, 0, -1)[:, None] <= heights
    colours = mix(theme.tree_near, theme.tree_far, across)
    paste(canvas.surface, np.where(bars, colours, np.uint32(theme.panel)), chart.topleft)
