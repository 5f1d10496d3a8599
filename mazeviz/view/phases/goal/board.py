"""The finished maze before the search, in fog if the walker asks for it."""

from dataclasses import replace

import numpy as np
import pygame
from pygame import Rect, Surface

from mazeviz.engine.arrays import Mask, Picture
from mazeviz.playback.moment import Moment
from mazeviz.playback.tracks.goal import GoalTrack
from mazeviz.view.easel import Easel
from mazeviz.view.ground import ground
from mazeviz.view.paint.colour import Pixels, ramp, sheer
from mazeviz.view.paint.pixels import blank
from mazeviz.view.paint.plates import Same
from mazeviz.view.paths import draw_walker
from mazeviz.view.phases.finish import board as finish


def draw(easel: Easel, _: GoalTrack) -> None:
    scene, board = easel.scene, easel.scene.board
    if board.making and board.making.finishes and easel.now < 1:
        last = board.making.finishes[-1]
        ended = replace(scene, moment=Moment(last.phase, last.length))
        finish.draw(replace(easel, scene=ended), last, max(easel.now, 1e-3))
    elif board.maze:
        fog = fog_wash(easel, scene.walker.seen) if scene.walker and scene.in_fog else None
        easel.sheet.show(easel.pen.surface, ground(easel, board.maze.walls), fog)
        if board.show.picture is not None and scene.moment.step < 1 and not easel.is_map:
            draw_picture(easel, board.show.picture, 1 - ramp(scene.moment.step, 0.3, 0.85))
        if scene.walker:
            draw_walker(easel, scene.walker)


def fog_wash(easel: Easel, seen: Mask) -> Pixels:
    return np.where(easel.sheet.sample(seen), np.uint32(0), sheer(easel.pen.theme.untouched, 1))


def draw_picture(easel: Easel, picture: Picture, opacity: float) -> None:
    """What the maze was read from, wall on wall."""
    camera, crop = easel.camera, easel.sheet.crop
    target = camera.rect(*crop)

    def scaled() -> Surface:
        whole = blank((picture.shape[1], picture.shape[0]))
        pygame.surfarray.blit_array(whole, picture.swapaxes(0, 1))
        across, down = whole.width / camera.size[0], whole.height / camera.size[1]
        part = Rect(crop.x * across, crop.y * down, max(crop.w * across, 1), max(crop.h * down, 1))
        scale = pygame.transform.smoothscale if across > 2 or camera.scale < 1 else pygame.transform.scale
        return scale(whole.subsurface(part.clip(whole.get_rect())), target.size)

    sprite = easel.plate("picture", (Same(picture), target.size), scaled)
    sprite.set_alpha(round(255 * opacity))
    easel.pen.surface.blit(sprite, target)
