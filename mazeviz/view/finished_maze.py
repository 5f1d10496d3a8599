"""The finished maze before the search, in fog if the walker asks for it."""

from dataclasses import replace

import pygame
from pygame import Rect, Surface

from mazeviz.engine.arrays import Picture
from mazeviz.model.moment import Moment
from mazeviz.model.tracks.track import GoalTrack
from mazeviz.view.board_context import BoardContext
from mazeviz.view.colour import ramp
from mazeviz.view.finish import draw_finish
from mazeviz.view.fog import Fog
from mazeviz.view.ground import draw_ground, ground_of
from mazeviz.view.paths import draw_walker
from mazeviz.view.pixels import blank
from mazeviz.view.render_cache import Same


def draw_finished_maze(context: BoardContext, _: GoalTrack) -> None:
    scene, board = context.scene, context.scene.board
    if board.generation and board.generation.finishes and context.now < 1:
        last = board.generation.finishes[-1]
        ended = replace(scene, moment=Moment(last.phase, last.length))
        draw_finish(replace(context, scene=ended), last, max(context.now, 1e-3))
    elif board.maze:
        fog = Fog(scene.walker.seen, scene.walker.drawn_at) if scene.walker and scene.in_fog else None
        draw_ground(context, ground_of(context, board.maze), fog=fog)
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
