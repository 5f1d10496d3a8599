"""Asks a frame what a square shows. It knows the theme's roles, and nothing of how things are drawn."""

import numpy as np
import pygame

from mazeviz.view.colour import rgb
from mazeviz.view.text.fonts import BOLD
from mazeviz.view.text.letters import lettering
from mazeviz.view.theme import load_theme


def apart(one, other):
    return np.abs(np.subtract(one, other)).sum()


class Sight:
    def __init__(self, driver, camera=None):
        self.theme = load_theme(driver.state.look.theme)
        self.camera = camera or driver.state.camera
        self.pixels = pygame.surfarray.array3d(driver.surface).astype(int)

    def colour(self, x, y):
        """At a point in squares, where whole numbers are the middles."""
        u, v = self.camera.centre((x, y))
        return self.pixels[int(u), int(v)]

    def ground(self, x, y):
        """Near a corner, where nothing is drawn over the square."""
        return self.colour(x + 0.41, y + 0.41)

    def role(self, colour, *roles):
        return min(roles, key=lambda role: apart(colour, rgb(getattr(self.theme, role))))

    def is_wall(self, x, y):
        return self.role(self.ground(x, y), "wall", "floor") == "wall"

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
