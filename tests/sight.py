"""Asks a frame what a square shows. It knows the theme's roles, and nothing of how things are drawn."""

import numpy as np
import pygame

from mazeviz.view.graphics.canvas import Canvas
from mazeviz.view.graphics.colour import rgb
from mazeviz.view.graphics.fonts import BOLD
from mazeviz.view.graphics.letters import lettering
from mazeviz.view.graphics.pixels import blank
from mazeviz.view.graphics.theme import load_theme
from mazeviz.view.renderer import Renderer, lay_out_and_fit


def apart(one, other):
    return np.abs(np.subtract(one, other)).sum()


class Picture:
    """A frame that has been drawn."""

    def __init__(self, surface, scene):
        self.theme, self.camera = load_theme(scene.look.theme), scene.camera
        self.pixels = pygame.surfarray.array3d(surface).astype(int)

    def colour(self, x, y):
        """At a point in squares, where whole numbers are the middles."""
        u, v = self.camera.centre((x, y))
        return self.pixels[int(u), int(v)]

    def role(self, colour, *roles):
        return min(roles, key=lambda role: apart(colour, rgb(getattr(self.theme, role))))

    def is_wall(self, x, y):
        return apart(self.colour(x, y), rgb(self.theme.floor)) > 150

    def dot_area(self, x, y):
        """The share of a square whose colour is nearer to a dot's than to the ground's."""
        square = self.camera.rect(x, y)
        pixels = self.pixels[square.left : square.right, square.top : square.bottom]
        dot, ground = (abs(pixels - rgb(ink)).sum(axis=2) for ink in (self.theme.maybe_wall, self.theme.maybe_floor))
        return np.mean(dot < ground)

    def mask(self, role):
        """As [x, y], the pixels that have this colour."""
        return abs(self.pixels - rgb(getattr(self.theme, role))).sum(axis=2) < 60

    def digit(self, x, y, reach=0.9):
        """The digit at a point: the one whose shape best fits the pixels there that have the text's colour."""
        u, v = map(round, self.camera.centre((x, y)))
        reach = int(reach * self.camera.scale)
        ink = np.abs(self.pixels[u - reach : u + reach, v - reach : v + reach] - rgb(self.theme.text)).sum(axis=2) < 130
        if not ink.any():
            return None
        xs, ys = np.nonzero(ink)
        ink = ink[xs.min() : xs.max() + 1, ys.min() : ys.max() + 1]

        def misfit(digit):
            shape = pygame.transform.smoothscale(lettering(str(digit), 80, BOLD, 0)[0], ink.shape)
            return np.abs(pygame.surfarray.array_alpha(shape) / 255 - ink).mean()

        return min(range(2, 10), key=misfit)


class Sight(Picture):
    """The frame that the app drew last."""

    def __init__(self, driver, camera=None):
        super().__init__(driver.surface, driver.app.scene())
        self.camera = camera or self.camera


def picture_of(scene, size=(1280, 720), *, view=None, renderer=None):
    """Draw a scene with no app. `view` is the square at the middle of the board, and the pixels a square."""
    lay_out_and_fit(size, scene)
    if view:
        scene.camera.aim(view[:2], view[2])
        scene.camera.view = scene.camera.target
    surface = blank(size)
    (renderer or Renderer()).draw(surface, scene)
    return Picture(surface, scene)


def words_on(driver, monkeypatch):
    """Each text that the next frame writes."""
    written, driver.ui.renderer = [], Renderer()
    monkeypatch.setattr(Canvas, "text", lambda _, text, *__, **___: written.append(text) or 0)
    driver.tick(0)
    return written
