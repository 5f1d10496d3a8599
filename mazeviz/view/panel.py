"""The side panel: what is going on in this phase, or the settings."""

from pygame import Rect

from mazeviz.engine.maze import Maze
from mazeviz.playback.growing import Growing, cell_of
from mazeviz.playback.mending import Mending
from mazeviz.playback.moment import Phase
from mazeviz.playback.walker import Walker
from mazeviz.view.column import Column
from mazeviz.view.controls import draw_controls, draw_tabs, draw_tools
from mazeviz.view.inspector import draw_inspector, draw_tiles
from mazeviz.view.pen import Pen
from mazeviz.view.scene import Scene
from mazeviz.view.search_panel import draw_search


def draw_panel(pen: Pen, scene: Scene, area: Rect) -> None:
    pen.box(area, pen.theme.panel, 10)
    pen.clickable(area, "panel")
    column = Column(pen, area.inflate(-pen.px(34), -pen.px(24)))
    if scene.hints:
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
        draw_tiles(column)
        if scene.hints:
            column.note("Point at a cell, or use the arrows, to see which tiles it can take and why.")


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
        column.note("Each free wall is joined to the border, directly or through others, and no floor is cut off.")


def draw_choice(column: Column, scene: Scene, maze: Maze) -> None:
    draw_tools(column, scene)
    column.title("Ready to search" if maze.goals else "Pick a goal")
    column.note("The search will spread from the start, one step at a time, until it meets a goal.")
    if maze.start:
        column.figure("Start", "{}, {}".format(*maze.start))
    if scene.cursor:
        column.figure("Cursor", "{}, {}".format(*scene.cursor))
    column.figure("Route rule", scene.timeline.show.rule)


def draw_walk(column: Column, walker: Walker) -> None:
    column.title("Your walk")
    column.figure("Moves", f"{walker.moves:,}")
    if walker.maze.treasures:
        column.figure("Treasure", f"{len(walker.taken):,} of {len(walker.maze.treasures):,}")
    if walker.maze.hazards:
        column.figure("Hazards touched", f"{walker.hazards:,}")
    column.note("The arrows move the walker. Esc hands them back to the cursor, and W then goes on from here.")
