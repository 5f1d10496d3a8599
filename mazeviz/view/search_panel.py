"""The panel during the search: figures, the frontier's chart, and the square under the cursor."""

import numpy as np
from pygame import Rect

from mazeviz.engine.arrays import Position
from mazeviz.playback.moment import Phase
from mazeviz.playback.searching import Searching
from mazeviz.view.captions import figure, some
from mazeviz.view.colour import mix
from mazeviz.view.column import Column
from mazeviz.view.controls import draw_tools
from mazeviz.view.pixels import paste
from mazeviz.view.scene import Scene


def draw_search(column: Column, scene: Scene, searching: Searching) -> None:
    theme, moment, rule = column.pen.theme, scene.moment, scene.timeline.show.rule
    first, last = searching.queue(moment)
    tracing, roomy = moment.phase == Phase.TRACE, column.room.h > column.pen.px(400)
    layers = searching.layers if tracing else min(moment.current, searching.layers)
    length, count = len(searching.route) - 1, searching.worker.result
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
        draw_chart(column, searching, layers)
    if searching.tree and (square := scene.timeline.part_at(moment) or scene.cursor):
        column.note("Square {}, {} ".format(*square) + whereabouts(scene, searching, square), theme.text)
    if not roomy:
        draw_chart(column, searching, layers)


def whereabouts(scene: Scene, searching: Searching, square: Position) -> str:
    distance, maze = searching.distance(square, scene.moment), scene.timeline.maze
    if distance is None:
        return "has not been reached." if maze and maze.is_floor(square) else "is a wall."
    if not distance:
        return "is the start."
    return "is {} away, reached from {}, {}.".format(some(distance, "step"), *searching.way_home(square)[1])


def draw_chart(column: Column, searching: Searching, layers: int) -> None:
    """One column of pixels at a time, each showing the layer that falls on it."""
    pen, theme = column.pen, column.pen.theme
    block = column.take(min(max(column.room.h / pen.unit - 48, 48), 104))
    if not block or not searching.tree:
        return
    pen.text("Frontier size by layer", (block.x, block.y + pen.px(10)), 13, theme.quiet)
    chart = Rect(block.x, block.y + pen.px(22), block.w, block.h - pen.px(28))
    across, ends = np.arange(chart.w) / chart.w, searching.tree.ends
    shown = (across * max(layers, searching.crow + 1)).astype(int)
    sizes = np.array([ends[n] - (ends[n - 1] if n else 0) if n < layers else 0 for n in shown.tolist()])
    heights = np.ceil(sizes * chart.h / max(sizes.max(), 8))
    if 3 * shown[-1] < chart.w:
        heights[:-1] *= np.diff(shown) == 0
    bars = np.arange(chart.h, 0, -1)[:, None] <= heights
    colours = mix(theme.tree_near, theme.tree_far, across)
    paste(pen.surface, np.where(bars, colours, np.uint32(theme.panel)), chart.topleft)
