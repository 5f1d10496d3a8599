"""The panel for the finished maze, and for a walk through it."""

from mazeviz.engine.maze import Maze
from mazeviz.model.tracks.track import GoalTrack
from mazeviz.model.walker import Walker
from mazeviz.view.chrome.column import Column
from mazeviz.view.chrome.controls import draw_tools
from mazeviz.view.scene import Scene


def draw(column: Column, scene: Scene, _: GoalTrack) -> None:
    if scene.walker and scene.walking:
        draw_walk(column, scene.walker)
    elif scene.board.maze:
        draw_choice(column, scene, scene.board.maze)


def draw_choice(column: Column, scene: Scene, maze: Maze) -> None:
    draw_tools(column, scene)
    column.title("Ready to search" if maze.goals or scene.unattended else "Pick a goal")
    column.note("The search will spread from the start, one step at a time, until it meets a goal.")
    if maze.start:
        column.figure("Start", "{}, {}".format(*maze.start))
    if scene.cursor:
        column.figure("Cursor", "{}, {}".format(*scene.cursor))
    column.figure("Route rule", scene.timeline.chapter.rule)


def draw_walk(column: Column, walker: Walker) -> None:
    column.title("Your walk")
    column.figure("Moves", f"{walker.moves:,}")
    if walker.maze.treasures:
        column.figure("Treasure", f"{len(walker.taken):,} of {len(walker.maze.treasures):,}")
    if walker.maze.hazards:
        column.figure("Hazards touched", f"{walker.hazards:,}")
    column.note("The arrows move the walker. Esc hands them back to the cursor, and W then goes on from here.")
