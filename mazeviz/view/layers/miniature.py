"""A few walls as a small picture, in the shapes that they have on the board."""

import numpy as np
import pygame
from pygame import Surface

from mazeviz.engine.arrays import Mask
from mazeviz.view.graphics.colour import rgb
from mazeviz.view.graphics.pixels import slices_of
from mazeviz.view.layers.walls import WALL_WIDTH, Pen, corner_bits, solid_stamps

STROKES_FROM = 4  # pixels a square


def miniature(walls: Mask, side: int, colour: int) -> Surface:
    """`side` is that of a square, in pixels."""
    sprite = Surface((side * walls.shape[1], side * walls.shape[0]), pygame.SRCALPHA)
    sprite.fill(rgb(colour))
    if side < STROKES_FROM:
        opacity = np.uint8(255) * walls.view(np.uint8).repeat(side, axis=0).repeat(side, axis=1)
    else:
        framed, margin = np.pad(walls, 1), side - side // 2
        patches = solid_stamps(Pen(side, WALL_WIDTH / 2))[:, corner_bits(framed)].swapaxes(0, 1)
        opacity = patches.reshape(side * len(patches), -1)[slices_of(sprite.get_rect(x=margin, y=margin))]
    pygame.surfarray.pixels_alpha(sprite)[:] = opacity.T
    return sprite
