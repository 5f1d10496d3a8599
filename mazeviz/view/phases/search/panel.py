"""The panel during the search: figures, the frontier's chart, and the square under the cursor."""

import numpy as np
from pygame import Rect

from mazeviz.engine.arrays import Position
from mazeviz.playback.moment import Phase
from mazeviz.playback.tracks.search import SearchTrack
from mazeviz.playback.tracks.trace import TraceTrack
from mazeviz.view.chrome.column import Column
from mazeviz.view.chrome.controls import draw_tools
from mazeviz.view.paint.colour import mix
from mazeviz.view.paint.pixels import paste
from mazeviz.view.scene import Scene
from mazeviz.view.words import figure, some


def draw_trace(column: Column, scene: Scene, trace: TraceTrack) -> None:
    draw_search(column, scene, trace.search)


def draw_search(column: Column, scene: Scene, search: SearchTrack) -> None:
    theme, moment, rule = column.pen.theme, scene.moment, scene.timeline.show.rule
    first, last = search.progress(moment)
    tracing, roomy = moment.phase == Phase.TRACE, column.room.h > column.pen.px(400)
    layers = search.steps if tracing else min(moment.current, search.steps)
    length, count = (len(answer.route) - 1, answer.count) if (answer := scene.board.answer) else (0, None)
    draw_tools(column, scene)
    column.legend([
        (theme.tree_far, "Search tree", last),
        (theme.frontier, "Frontier", last - first),
        (theme.route, "Route", min(moment.current, length) * tracing),
    ])  # fmt: skip
    if roomy:
        column.title("Breadth-first search")
    column.figure("Route length" if tracing else "Distance", f"{length if tracing else max(layers - 1, 0):,}")
    if rule != "collect":
        known = count is not None and (tracing or scene.timeline.at_end(moment))
        column.figure(f"{rule.title()} routes", figure(count or 0) if known else "…")
    if roomy:
        column.figure("Route rule", rule)
        column.take(6)
        draw_chart(column, search, layers)
    if square := scene.timeline.part_at(moment) or scene.cursor:
        column.note("Square {}, {} ".format(*square) + whereabouts(scene, search, square), theme.text)
    if not roomy:
        draw_chart(column, search, layers)


def whereabouts(scene: Scene, search: SearchTrack, square: Position) -> str:
    distance, maze = search.distance(square, scene.moment), scene.board.maze
    if distance is None:
        return "has not been reached." if maze and maze.is_floor(square) else "is a wall."
    if not distance:
        return "is the start."
    return "is {} away, reached from {}, {}.".format(some(distance, "step"), *search.way_home(square)[1])


def draw_chart(column: Column, search: SearchTrack, layers: int) -> None:
    """One column of pixels at a time, each showing the layer that falls on it."""
    pen, theme = column.pen, column.pen.theme
    block = column.take(min(max(column.room.h / pen.unit - 48, 48), 104))
    if not block:
        return
    pen.text("Frontier size by layer", (block.x, block.y + pen.px(10)), 13, theme.quiet)
    chart = Rect(block.x, block.y + pen.px(22), block.w, block.h - pen.px(28))
    across, ends = np.arange(chart.w) / chart.w, search.tree.ends
    shown = (across * max(layers, search.crow + 1)).astype(int)
    sizes = np.array([ends[n] - (ends[n - 1] if n else 0) if n < layers else 0 for n in shown.tolist()])
    heights = np.ceil(sizes * chart.h / max(sizes.max(), 8))
    if 3 * shown[-1] < chart.w:
        heights[:-1] *= np.diff(shown) == 0
    bars = np.arange(chart.h, 0, -1)[:, None] <= heights
    colours = mix(theme.tree_near, theme.tree_far, across)
    paste(pen.surface, np.where(bars, colours, np.uint32(theme.panel)), chart.topleft)
