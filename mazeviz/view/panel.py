"""The side panel: what is going on in this phase, or the settings."""

from collections.abc import Sequence

import numpy as np
from pygame import Rect

from mazeviz.engine.maze import Maze
from mazeviz.playback.growing import Growing, Mending, cell_of
from mazeviz.playback.moment import Phase
from mazeviz.playback.searching import Searching
from mazeviz.playback.walker import Walker
from mazeviz.view.captions import figure, some
from mazeviz.view.colour import mix
from mazeviz.view.column import Column
from mazeviz.view.inspector import draw_inspector, draw_invitation
from mazeviz.view.markers import icon
from mazeviz.view.pen import BOLD, CENTRE, Pen
from mazeviz.view.pixels import paste
from mazeviz.view.scene import Control, Scene

TOOLS = {
    "goal": "A click sets the goal.",
    "start": "A click moves the start.",
    "more": "A click adds or removes a goal.",
    "treasure": "A click lays or lifts treasure.",
    "hazard": "A click lays or lifts a hazard.",
    "wall": "Drag to draw or erase walls.",
}


def draw_panel(pen: Pen, scene: Scene, area: Rect) -> None:
    pen.box(area, pen.theme.panel, 10)
    pen.clickable(area, "panel")
    column = Column(pen, area.inflate(-pen.px(34), -pen.px(24)))
    draw_tabs(column, settings=bool(scene.controls))
    phase, growing, maze = scene.moment.phase, scene.timeline.growing, scene.timeline.maze
    if scene.controls:
        draw_controls(column, scene.controls)
    elif growing and phase == Phase.GROW:
        draw_growth(column, scene, growing)
    elif growing and phase < Phase.GOAL:
        draw_finish(column, scene, growing.mendings[phase])
    elif scene.walker and scene.walking:
        draw_walk(column, scene.walker)
    elif scene.timeline.searching and phase > Phase.GOAL:
        draw_search(column, scene, scene.timeline.searching)
    elif maze:
        draw_choice(column, scene, maze)


def draw_tabs(column: Column, *, settings: bool) -> None:
    pen, row = column.pen, column.take(34)
    assert row
    for index, name in enumerate(("Inspect", "Settings")):
        tab = Rect(row.x + index * row.w // 2, row.y, row.w // 2, pen.px(25))
        if index == settings:
            pen.box(tab, pen.theme.chip, 6)
        pen.text(name, tab.center, 13, pen.theme.text if index == settings else pen.theme.quiet, BOLD, CENTRE)
        pen.clickable(tab, "control" if index else "inspect")


def draw_controls(column: Column, controls: Sequence[Control]) -> None:
    pen, theme = column.pen, column.pen.theme
    height = min(38, (column.room.h / pen.unit - 62) / len(controls))
    for index, control in enumerate(controls):
        if not (row := column.take(height)):
            return
        pen.text(control.label, row.midleft, 14.5, theme.text if control.focused else theme.quiet)
        box = Rect(row.right - pen.px(156), row.y + pen.px(3), pen.px(156), row.h - pen.px(6))
        pen.box(box, theme.background if control.typing else theme.chip, 6)
        if control.focused:
            pen.box(box, theme.error if control.error else theme.accent, 6, 2)
        value = pen.clipped(control.value + "|" * control.typing, 14, box.w - pen.px(44), BOLD)
        pen.text(value, box.center, 14, theme.text, BOLD, CENTRE)
        pen.clickable(row, "control", number=index)
        for way, mark, x in ("back", "‹", box.x), ("next", "›", box.right - pen.px(26)):
            button = Rect(x, box.y, pen.px(26), box.h)
            pen.text(mark, (button.centerx, button.centery - pen.px(1)), 18, theme.quiet, BOLD, CENTRE)
            pen.clickable(button, "control", way, index)
        if control.error:
            column.note(control.error, theme.error)
    column.take(8)
    column.note("Size, seed and depth can be typed. Ctrl+Z undoes a change to the maze.")


def draw_growth(column: Column, scene: Scene, growing: Growing) -> None:
    theme, settings = column.pen.theme, growing.settings
    decided, superposed, fresh, sparked = growing.counts(scene.moment)
    column.legend([
        (theme.wall, "Decided", decided - fresh),
        (theme.collapsed, "Just collapsed", fresh - sparked),
        (theme.spark, "Just sparked", sparked),
        (theme.maybe_wall, "Superposed", superposed),
        (theme.untouched, "Untouched", settings.width * settings.height - decided - superposed),
    ])  # fmt: skip
    if square := scene.timeline.part_at(scene.moment) or scene.cursor:
        draw_inspector(column, growing, cell_of(square, settings), scene.moment)
    else:
        draw_invitation(column)


def draw_finish(column: Column, scene: Scene, mending: Mending) -> None:
    theme, doors = column.pen.theme, scene.moment.phase == Phase.DOORS
    column.legend([
        (theme.regions[0], "Sealed regions" if doors else "Free walls", mending.loose(scene.moment)),
        (theme.collapsed, "Squares opened" if doors else "Squares added", mending.done(scene.moment)),
    ])  # fmt: skip
    if scene.cursor and (growing := scene.timeline.growing):
        draw_inspector(column, growing, cell_of(scene.cursor, growing.settings), scene.moment)
    elif doors:
        column.title("Doors")
        column.note("Growth can wall a piece of floor in. One door into each makes every goal reachable.")
    else:
        column.title("Joins")
        column.note(
            "Each free wall is joined to the border, directly or through others, and no floor is cut off."
        )


def draw_choice(column: Column, scene: Scene, maze: Maze) -> None:
    draw_tools(column, scene)
    column.title("Ready to search" if maze.goals else "Pick a goal")
    column.note("The search will spread from the start, one step at a time, until it meets a goal.")
    if maze.start:
        column.figure("Start", "{}, {}".format(*maze.start))
    if scene.cursor:
        column.figure("Cursor", "{}, {}".format(*scene.cursor))
    column.figure("Route rule", scene.timeline.show.rule)


def draw_tools(column: Column, scene: Scene) -> None:
    pen = column.pen
    if not scene.look.hints:
        return
    pen.text(TOOLS[scene.tool], column.take_last(22).midleft, 13, pen.theme.quiet)
    row = column.take_last(34)
    for index, tool in enumerate(TOOLS):
        button = Rect(row.x + index * (row.w - pen.px(32)) // (len(TOOLS) - 1), row.y, pen.px(32), pen.px(32))
        pen.box(button, pen.theme.chip, 6)
        if tool == scene.tool:
            pen.box(button, pen.theme.accent, 6, 2)
        pen.stamp(icon(tool, pen.px(22), pen.theme), button.center)
        pen.clickable(button, "tool", tool)
    column.take_last(8)


def draw_walk(column: Column, walker: Walker) -> None:
    column.title("Your walk")
    column.figure("Moves", f"{walker.moves:,}")
    if walker.maze.treasures:
        column.figure("Treasure", f"{len(walker.taken):,} of {len(walker.maze.treasures):,}")
    if walker.maze.hazards:
        column.figure("Hazards touched", f"{walker.hazards:,}")
    column.note("The arrows move the walker. Esc hands them back to the cursor.")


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


def whereabouts(scene: Scene, searching: Searching, square: tuple[int, int]) -> str:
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
