"""Text and smooth shapes. Each is rendered once and then stamped."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from mazeviz.engine.arrays import Floats
from mazeviz.view.graphics.colour import rgb
from mazeviz.view.graphics.fonts import REGULAR
from mazeviz.view.graphics.letters import text_width, typeset, wrapped
from mazeviz.view.graphics.pixels import paste, pixels_of, slices_of
from mazeviz.view.graphics.printable import printable
from mazeviz.view.graphics.render_cache import RenderCache
from mazeviz.view.graphics.theme import Theme

Point = tuple[float, float]
LEFT, CENTRE, RIGHT = 0, 0.5, 1
# Shapes are drawn this many times too large, then shrunk. Only by a power of two does pygame keep them opaque.
SMOOTH = 4
VEIL_STRIP = 16  # rows of pixels


Handler = Callable[[Point], object]


class Target(NamedTuple):
    """A part of the frame that the mouse can use. A widget brings its own handlers; the app knows the other kinds."""

    kind: str
    name: str = ""
    number: int = 0
    tooltip: str = ""
    press: Handler | None = None
    drag: Handler | None = None  # for each move after a press
    hover: Handler | None = None


def target_at(targets: list[tuple[Rect, Target]], at: Point | None) -> tuple[Rect, Target]:
    """The topmost there, or else one of no kind."""
    return next((pair for pair in reversed(targets) if at and pair[0].collidepoint(at)), (Rect(), Target("")))


def oversized(size: tuple[int, int], colour: int) -> Surface:
    """A clear, oversized surface whose edges will fade to `colour` rather than to black."""
    surface = Surface((size[0] * SMOOTH, size[1] * SMOOTH), pygame.SRCALPHA)
    surface.fill((*rgb(colour), 0))
    return surface


def shrunk(large: Surface) -> Surface:
    """An `oversized` surface at its true size."""
    return pygame.transform.smoothscale_by(large, 1 / SMOOTH)


@lru_cache(256)
def rounded(size: tuple[int, int], radius: int, colour: int, outline: int = 0) -> Surface:
    """Only its corners are drawn large, since all the rows and columns between them are alike."""
    corner = max(radius, outline) + 1
    width, height = (min(side, 2 * corner + 1) for side in size)
    large = oversized((width, height), colour)
    pygame.draw.rect(large, rgb(colour), large.get_rect(), outline * SMOOTH, radius * SMOOTH)
    pixels = pixels_of(shrunk(large))
    for axis, length in enumerate(size[::-1]):
        if (missing := length - pixels.shape[axis]) > 0:
            pixels = pixels.repeat([1] * corner + [1 + missing] + [1] * corner, axis)
    picture = Surface(size, pygame.SRCALPHA)
    paste(picture, pixels, (0, 0))
    return picture


def disc(diameter: float, colour: int, outline: int = 0) -> Surface:
    side = max(round(diameter), 1)
    return rounded((side, side), side, colour, outline)


@lru_cache(64)
def arrowhead(side: int, heading: tuple[int, int], colour: int, rim: int) -> Surface:
    large = oversized((side, side), rim)
    middle, ahead = pygame.Vector2(large.get_rect().center), pygame.Vector2(heading) * large.width / 2
    for ink, size in (rim, 1.0), (colour, 0.64):
        corners = ahead * 0.9, ahead * -0.6 + ahead.rotate(90), ahead * -0.6 - ahead.rotate(90)
        points = [middle + (corner + ahead * 0.1) * size - ahead * 0.1 for corner in corners]
        pygame.draw.polygon(large, rgb(ink), points)
    return shrunk(large)


@lru_cache(16)
def cross(side: int, colour: int) -> Surface:
    large = oversized((side, side), colour)
    near, far = 0.1 * large.width, 0.9 * large.width
    for start, end in ((near, near), (far, far)), ((near, far), (far, near)):
        pygame.draw.line(large, rgb(colour), start, end, max(large.width // 4, 1))
    return shrunk(large)


def faded(picture: Surface, share: float) -> Surface:
    """A copy, since the picture itself is cached. With `set_alpha`, it would be much slower to stamp."""
    copy = picture.copy()
    copy.fill((255, 255, 255, round(255 * min(max(share, 0), 1))), special_flags=pygame.BLEND_RGBA_MULT)
    return copy


@dataclass
class Canvas:
    """Sizes of text and corners are in design pixels, of which a 1280×720 window has one per real one."""

    surface: Surface
    theme: Theme
    unit: float
    cache: RenderCache = field(default_factory=RenderCache)
    targets: list[tuple[Rect, Target]] = field(default_factory=list)  # the topmost last
    pointer: Point | None = None  # where the mouse is, for highlights

    def px(self, size: float) -> int:
        return max(round(size * self.unit), 1)

    def width(self, text: str, size: float, weight: int = REGULAR) -> int:
        return text_width(printable(text), self.px(size), weight)

    def lines(self, text: str, size: float, width: int, weight: int = REGULAR) -> list[str]:
        return wrapped(text, self.px(size), weight, width)

    def text(self, text: str, at: Point, size: float, colour: int, weight: int = REGULAR, align: float = LEFT) -> int:
        """Write with the middle of the capitals at this height. Gives the width."""
        size = self.px(size)
        words, width = typeset(text, size, weight, colour)
        left, baseline = round(at[0] - align * width), round(at[1] + 0.364 * size)
        self.surface.fblits([(picture, (left + x, baseline + y)) for picture, x, y in words])
        return width

    def clipped(self, text: str, size: float, width: int, weight: int = REGULAR) -> str:
        """The text, or as much of it as fits before an ellipsis."""
        while len(text) > 1 and (whole := self.width(text, size, weight)) > width:
            text = text[: max(min(len(text) - 2, len(text) * width // whole), 0)] + "…"
        return text

    def box(self, rect: Rect, colour: int, radius: float, outline: float = 0) -> None:
        if rect.w <= 0 or rect.h <= 0:
            return
        line, corner = self.px(outline) if outline else 0, self.px(radius)
        if rect.w * rect.h <= 40_000:
            self.surface.blit(rounded(rect.size, corner, colour, line), rect)
        elif line or rect.h <= 2 * corner:
            pygame.draw.rect(self.surface, colour, rect, line, corner)
        else:  # between its rounded top and bottom, a plain fill is quicker
            for top in rect.top, rect.bottom - 2 * corner:
                pygame.draw.rect(self.surface, colour, (rect.x, top, rect.w, 2 * corner), 0, corner)
            self.fill(rect.inflate(0, -2 * corner), colour)

    def fill(self, rect: Rect, colour: int) -> None:
        rect = rect.clip(self.surface.get_clip())
        if rect.w * rect.h > 20_000:  # where NumPy is several times faster than SDL
            pixels_of(self.surface)[slices_of(rect)] = colour
        else:
            self.surface.fill(colour, rect)

    def fill_around(self, rect: Rect, holes: list[Rect], colour: int) -> None:
        """All of a rectangle but the holes."""
        if not (holes := [hole for hole in holes if hole.colliderect(rect)]):
            self.fill(rect, colour)
            return
        hole, others = holes[0].clip(rect), holes[1:]
        for top, bottom in (rect.top, hole.top), (hole.bottom, rect.bottom):
            self.fill_around(Rect(rect.x, top, rect.w, bottom - top), others, colour)
        for left, right in (rect.left, hole.left), (hole.right, rect.right):
            self.fill_around(Rect(left, hole.y, right - left, hole.h), others, colour)

    def stamp(self, picture: Surface, centre: Point) -> None:
        self.surface.blit(picture, (round(centre[0] - picture.width / 2), round(centre[1] - picture.height / 2)))

    def stamp_all(self, picture: Surface, centres: Floats) -> None:
        """`stamp` for a square picture and rows of x, y."""
        self.surface.fblits([(picture, corner) for corner in np.rint(centres - picture.width / 2).tolist()])

    def veil(self, rect: Rect, share: float) -> None:
        """Fade a part of the surface towards the background."""
        strip = Surface((rect.w, VEIL_STRIP), pygame.SRCALPHA)  # small enough to stay in the processor's cache
        strip.fill((*rgb(self.theme.background), round(255 * share)))
        with self.clipped_to(rect):
            self.surface.fblits([(strip, (rect.x, y)) for y in range(rect.top, rect.bottom, VEIL_STRIP)])

    def draw_cached(
        self, slot: Hashable, rect: Rect, version: Hashable, background: int, draw: Callable[[], object]
    ) -> None:
        """Draw a part of the frame on `background` or, if its `version` is as in the last frame, copy it."""
        if not (rect := rect.clip(self.surface.get_rect())):
            return

        def drawn() -> tuple[Surface, list[tuple[Rect, Target]]]:
            before, clip = len(self.targets), self.surface.get_clip()
            self.surface.set_clip(rect.clip(clip))  # what spilt over would be missing from the copies
            self.fill(rect, background)
            draw()
            self.surface.set_clip(clip)
            targets, self.targets[before:] = self.targets[before:], []
            return self.surface.subsurface(rect).copy(), targets

        picture, targets = self.cache.get(slot, (version, tuple(rect), self.theme, self.unit), drawn)
        self.surface.blit(picture, rect)
        self.targets += targets

    @contextmanager
    def clipped_to(self, rect: Rect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(rect.clip(before))
        yield
        self.surface.set_clip(before)

    def add_target(self, rect: Rect, target: Target) -> None:
        if min(rect.size) > 0:  # a tiny window squeezes some parts inside out
            self.targets.append((rect, target))

    def clickable(self, rect: Rect, kind: str, name: str = "", number: int = 0) -> None:
        self.add_target(rect, Target(kind, name, number))

    def pointer_in(self, rect: Rect) -> Point | None:
        return self.pointer if self.pointer and rect.collidepoint(self.pointer) else None
