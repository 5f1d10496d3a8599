"""The finished maze before the search: its board, caption and panel."""

from dataclasses import replace

import pygame
from pygame import Rect, Surface

from mazeviz.engine.arrays import Picture
from mazeviz.model.moment import Moment
from mazeviz.model.tracks.track import GoalTrack
from mazeviz.view.doors_and_joins import draw_finish
from mazeviz.view.graphics.colour import ramp
from mazeviz.view.graphics.pixels import blank
from mazeviz.view.graphics.render_cache import Same
from mazeviz.view.layers.board_context import BoardContext
from mazeviz.view.layers.fog import Fog
from mazeviz.view.layers.ground import Ground, wall_colour
from mazeviz.view.layers.paths import draw_walker
from mazeviz.view.layers.terrain import draw_cost_legend
from mazeviz.view.scene import Scene
from mazeviz.view.walk import draw_maze_walk_panel, maze_walk_caption
from mazeviz.view.widgets.column import Column


def draw_finished_maze(context: BoardContext, _: GoalTrack) -> None:
    scene, board = context.scene, context.scene.board
    if board.generation and board.generation.finishes and context.now < 1:
        last = board.generation.finishes[-1]
        ended = replace(scene, moment=Moment(last.phase, last.length))
        draw_finish(replace(context, scene=ended), last, max(context.now, 1e-3))
    elif board.maze:
        course = scene.maze_course
        fog = Fog(course.seen, scene.walker.drawn_at) if scene.walker and course and scene.in_fog else None
        Ground.of(context, board.maze).draw(fog=fog)
        if board.chapter.picture is not None and scene.moment.step < 1 and not context.is_map:
            draw_picture(context, board.chapter.picture, 1 - ramp(scene.moment.step, 0.3, 0.85))
        if scene.walker:
            draw_walker(context, scene.walker)


def draw_picture(context: BoardContext, picture: Picture, opacity: float) -> None:
    """The picture that the maze was read from, lined up with its walls."""
    camera, crop = context.camera, context.viewport.crop
    target = camera.rect(*crop)

    def scaled() -> Surface:
        whole = blank((picture.shape[1], picture.shape[0]))
        pygame.surfarray.blit_array(whole, picture.swapaxes(0, 1))
        across, down = whole.width / camera.size[0], whole.height / camera.size[1]
        part = Rect(crop.x * across, crop.y * down, max(crop.w * across, 1), max(crop.h * down, 1))
        scale = pygame.transform.smoothscale if across > 2 or camera.scale < 1 else pygame.transform.scale
        return scale(whole.subsurface(part.clip(whole.get_rect())), target.size)

    sprite = context.cached("picture", (Same(picture), target.size), scaled)
    sprite.set_alpha(round(255 * opacity))
    context.canvas.surface.blit(sprite, target)


def finished_caption(scene: Scene, _: GoalTrack) -> str:
    chapter = scene.board.chapter
    if scene.on_foot and scene.maze_course:
        return maze_walk_caption(scene, scene.on_foot, scene.maze_course)
    if chapter.picture is not None and scene.moment.step < 1:
        return "From the picture to a maze of {:,}×{:,} squares.".format(*chapter.size)
    if not chapter.has_goal and not scene.unattended and scene.tool != "goal":
        return "Change the maze as you like. Then press Play to search it, or Esc to pick a goal."
    if not chapter.has_goal and not scene.unattended:
        return "Pick a goal: click any square, or press Play to search for the suggested one."
    return "The maze is ready. The search will spread from S until it meets G."


def draw_finished_panel(column: Column, scene: Scene, _: GoalTrack) -> None:
    maze, theme = scene.board.maze, column.canvas.theme
    if scene.on_foot and scene.maze_course:
        draw_maze_walk_panel(column, scene.on_foot, scene.maze_course)
    elif maze:
        column.title("Ready to search" if maze.goals or scene.unattended else "Pick a goal")
        column.note("The search will spread from the start, S, until it meets the goal, G.")
        column.legend_row("wall", wall_colour(theme, scene), "Wall")
        column.legend_row("floor", theme.floor, "Floor")
        draw_cost_legend(column, maze.costs)
        if scene.invites_pointing:
            column.take(8)
            column.note("Point at any square to see why it is wall or floor.")
        if scene.cursor:
            column.footnote(f"The cursor is on square {scene.named(scene.cursor)}.")
