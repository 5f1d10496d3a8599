"""All that is needed to draw one board."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from mazeviz.engine.arrays import Floats, Ints
from mazeviz.view.camera import BRISK, NEAR, Camera
from mazeviz.view.graphics.canvas import Canvas
from mazeviz.view.layers.viewport import STROKES_FROM, Viewport
from mazeviz.view.scene import Scene

Cached = TypeVar("Cached")
ZOOM_SCALES = 3, 4, 6, 8, 11, 16, 22, 32, 44, 64  # pixels a square
MAX_MARK_SCALE = 44  # design pixels a square
SMALL_BOARD = 6000  # squares


class GroundStyle(NamedTuple):
    margin: int = 0  # squares on each edge that are not painted, since the maze goes on beyond them
    has_lines: bool = True  # a grid where there is room, and an edge round a maze that has no border
    dimmed_hue: float = 0.08  # how much of its colony's hue a dimmed wall keeps
    first_dimming: float = 0  # how far the walls have stepped back when a search begins


USUAL_STYLE = GroundStyle()


@dataclass(frozen=True)
class BoardContext:
    """The scene's board and moment are the ones to draw, and the viewport's camera is the one to draw them by."""

    canvas: Canvas
    scene: Scene
    viewport: Viewport
    style: GroundStyle = USUAL_STYLE
    is_map: bool = False

    @property
    def camera(self) -> Camera:
        return self.viewport.camera

    @property
    def near(self) -> bool:
        """Whether the tree and the route are lines. A small board can afford those for smaller squares."""
        is_small = self.has_strokes and self.camera.size[0] * self.camera.size[1] <= SMALL_BOARD
        return (self.camera.scale >= NEAR or is_small) and not self.is_map

    @property
    def mark_scale(self) -> float:
        """The scale that lines and dots go by. On very large squares they grow no more, and leave room for labels."""
        return min(self.camera.scale, self.canvas.px(MAX_MARK_SCALE))

    @property
    def has_strokes(self) -> bool:
        """Whether squares are large enough for walls to be rounded strokes, and not plain blocks."""
        return self.camera.scale >= STROKES_FROM

    @property
    def paint_scale(self) -> float:
        """Painting every frame of a zoom afresh would be slow, so pictures at a few scales are stretched between."""
        scale = self.camera.scale
        if scale == self.camera.target[2] or not self.has_strokes:
            return scale
        return max(rung for rung in ZOOM_SCALES if rung <= scale)

    @property
    def style_scale(self) -> float:
        """The scale that colours go by. A quick zoom hides their steps, and so spares those pictures a repaint."""
        return self.paint_scale if self.camera.rate >= BRISK else self.camera.scale

    @property
    def now(self) -> float:
        """The step to draw. Without easing, or in part of a step, nothing is caught in motion."""
        moment = self.scene.moment
        return moment.step if self.scene.look.eased and not moment.part else moment.current

    def cached(self, name: str, version: Hashable, make: Callable[[], Cached]) -> Cached:
        """The result of `make`, kept for as long as the view and the `version` stay."""
        return self.canvas.cache.get((name, self.is_map, self.scene.index), (self.viewport.key, version), make)

    def in_view(self, squares: Ints | Floats) -> Ints:
        """The indices of the rows of x, y that are in view, or nearly."""
        crop, x, y = self.viewport.crop, squares[:, 0], squares[:, 1]
        across = (x >= crop.left - 1) & (x < crop.right + 1)
        return np.flatnonzero(across & (y >= crop.top - 1) & (y < crop.bottom + 1))
