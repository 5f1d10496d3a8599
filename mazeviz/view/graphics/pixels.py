"""Between arrays and surfaces. Everything in the view draws on surfaces whose pixels are 0xRRGGBB."""

from typing import Any

import numpy as np
import pygame
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray
from pygame import Rect, Surface

from mazeviz.engine.arrays import Ints, Mask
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


def paste_all(surface: Surface, blocks: Pixels, xs: Ints, ys: Ints, height: int) -> None:
    """Paste small blocks of [block, y, x], which must lie wholly on the surface. A block of one row is repeated.

    NumPy is slow to loop over a few pixels, so it is shown each row of a block as one item.
    """
    pixels, width = pixels_of(surface), blocks.shape[2]
    row = np.dtype((np.void, width * pixels.itemsize))
    shape = surface.height - height + 1, surface.width - width + 1, height, width
    as_strided(pixels, shape, pixels.strides * 2).view(row)[ys, xs] = blocks.view(row)


def lay_over(surface: Surface, tint: Pixels | None, corner: tuple[int, int] = (0, 0), *, skips: bool = True) -> None:
    """Blend in pixels of 0xAARRGGBB. SDL does this five times as fast as NumPy can.

    SDL's blend `skips` clear and opaque pixels. Where there are few of those, pygame's own is twice as fast.
    """
    if tint is not None and tint.size:
        picture = pygame.image.frombuffer(np.ascontiguousarray(tint).data, tint.shape[::-1], "BGRA")
        surface.blit(picture, corner, special_flags=pygame.BLEND_ALPHA_SDL2 if skips else 0)


def is_translucent(tint: Pixels) -> bool:
    """Whether much of the tint is neither clear nor opaque, to judge by a sample."""
    opacity = tint[::32, ::32] >> 24
    return bool(((opacity > 0) & (opacity < 255)).mean() > 1 / 3)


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


def positions_of(mask: Mask | Ints) -> tuple[Ints, Ints]:
    """The ys and xs of its true entries, several times as fast as `np.nonzero`."""
    return np.divmod(np.flatnonzero(mask), mask.shape[1])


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
