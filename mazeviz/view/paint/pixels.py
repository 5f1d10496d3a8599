"""Between arrays and surfaces. Everything in the view draws on surfaces whose pixels are 0xRRGGBB."""

import pygame
from pygame import Rect, Surface

from mazeviz.view.paint.colour import Pixels

MASKS = (0xFF0000, 0xFF00, 0xFF, 0)


def blank(size: tuple[int, int]) -> Surface:
    return Surface(size, 0, 32, MASKS)


def window(rect: Rect) -> tuple[slice, slice]:
    return slice(rect.top, rect.bottom), slice(rect.left, rect.right)


def pixels_of(surface: Surface) -> Pixels:
    """The surface's own memory, as [y, x]. Never keep it: after a resize, using it would crash."""
    return pygame.surfarray.pixels2d(surface).T


def paste(surface: Surface, pixels: Pixels, corner: tuple[int, int]) -> None:
    rect = Rect(corner, pixels.shape[::-1]).clip(surface.get_clip())
    if rect:
        pixels_of(surface)[window(rect)] = pixels[window(rect.move(-corner[0], -corner[1]))]


def smoothed(pixels: Pixels, size: tuple[int, int]) -> Pixels:
    source = pygame.image.frombuffer(pixels.data, pixels.shape[::-1], "BGRA")
    return pixels_of(pygame.transform.smoothscale(source, size))
