"""What a painter of the board works with."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

import numpy as np

from mazeviz.engine.arrays import Floats, Ints
from mazeviz.playback.board import Board
from mazeviz.playback.moment import Moment
from mazeviz.view.paint.camera import Camera
from mazeviz.view.paint.colour import Pixels
from mazeviz.view.paint.pen import Pen
from mazeviz.view.paint.raster import NEAR, Blocks, Plates
from mazeviz.view.scene import Scene


@dataclass(frozen=True)
class Easel:
    pen: Pen
    scene: Scene
    board: Board
    moment: Moment  # on that board
    camera: Camera  # the scene's, or the overview map's
    plates: Plates

    @property
    def is_map(self) -> bool:
        return self.camera is not self.scene.camera

    @property
    def near(self) -> bool:
        return self.camera.scale >= NEAR and not self.is_map

    @property
    def now(self) -> float:
        """The step to draw. Without easing, or in part of a step, nothing is caught in motion."""
        moment = self.moment
        return moment.step if self.scene.look.eased and not moment.part else moment.current

    def far(
        self, version: Hashable, engrave: Callable[[Blocks], tuple[Ints, Ints]], floors: Pixels, walls: Pixels
    ) -> None:
        slot = self.moment.phase, self.is_map
        self.plates.draw(self.pen.surface, self.camera, slot, version, engrave, floors, walls)

    def in_view(self, squares: Ints | Floats) -> Ints:
        """Which of these rows of x, y are on the board, or one square off it."""
        crop, x, y = self.camera.crop(), squares[:, 0], squares[:, 1]
        across = (x >= crop.left - 1) & (x < crop.right + 1)
        return np.flatnonzero(across & (y >= crop.top - 1) & (y < crop.bottom + 1))
