"""Between arrays and surfaces. Everything in the view draws on surfaces whose pixels are 0xRRGGBB."""

from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from mazeviz.view.graphics.colour import Pixels, halfway

MASKS = (0xFF0000, 0xFF00, 0xFF, 0)


def blank(size: tuple[int, int]) -> Surface:
    return Surface(size, 0, 32, MASKS)


def slices_of(rect: Rect) -> tuple[slice, slice]:
    """To index an array of [y, x] by a rectangle."""
    return slice(rect.top, rect.bottom), slice(rect.left, rect.right)


def pixels_of(surface: Surface) -> Pixels:
    """The surface's own memory, as [y, x]. Never keep it: after a resize, using it would crash."""
    return pygame.surfarray.pixels2d(surface).T


def paste(surface: Surface, pixels: Pixels, corner: tuple[int, int]) -> None:
    rect = Rect(corner, pixels.shape[::-1]).clip(surface.get_clip())
    if rect:
        pixels_of(surface)[slices_of(rect)] = pixels[slices_of(rect.move(-corner[0], -corner[1]))]


def lay_over(surface: Surface, tint: Pixels | None, corner: tuple[int, int] = (0, 0)) -> None:
    """Blend in pixels of 0xAARRGGBB. SDL does this five times as fast as NumPy can."""
    if tint is not None and tint.size:
        picture = pygame.image.frombuffer(np.ascontiguousarray(tint).data, tint.shape[::-1], "BGRA")
        surface.blit(picture, corner, special_flags=pygame.BLEND_ALPHA_SDL2)  # which skips clear and opaque pixels


def surface_of(pixels: Pixels, *tints: Pixels | None) -> Surface:
    surface = blank((pixels.shape[1], pixels.shape[0]))
    paste(surface, pixels, (0, 0))
    for tint in tints:
        lay_over(surface, tint)
    return surface


def tinted(pixels: Pixels, tint: Pixels | None) -> Pixels:
    return pixels if tint is None or not pixels.size else pixels_of(surface_of(pixels, tint))


def blurred(pixels: Pixels) -> Pixels:
    """Each pixel mixed with its eight neighbours, by 1, 2, 1 each way."""
    result = pixels.copy()
    for view in result, result.T:
        between = halfway(view[:-1], view[1:])
        view[1:-1] = halfway(between[:-1], between[1:])
    return result


def least_nearby(values: NDArray[Any]) -> NDArray[Any]:
    """The least of each value and its eight neighbours."""
    least = values.copy()
    for view in least, least.T:
        view[1:] = np.minimum(view[1:], view[:-1])
        view[:-1] = np.minimum(view[:-1], view[1:])
    return least


def with_frame(array: NDArray[Any], value: int) -> NDArray[Any]:
    framed = np.full((array.shape[0] + 2, array.shape[1] + 2), value, array.dtype)
    framed[1:-1, 1:-1] = array
    return framed
