"""What a painter of the board works with."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from mazeviz.engine.arrays import Floats, Ints
from mazeviz.view.paint.camera import NEAR, Camera
from mazeviz.view.paint.pen import Pen
from mazeviz.view.paint.sheet import Sheet
from mazeviz.view.scene import Scene

Plate = TypeVar("Plate")


@dataclass(frozen=True)
class Easel:
    """The scene's board and moment are the ones to draw, and the sheet's camera is the one to draw them by."""

    pen: Pen
    scene: Scene
    sheet: Sheet
    is_map: bool = False

    @property
    def camera(self) -> Camera:
        return self.sheet.camera

    @property
    def near(self) -> bool:
        return self.camera.scale >= NEAR and not self.is_map

    @property
    def now(self) -> float:
        """The step to draw. Without easing, or in part of a step, nothing is caught in motion."""
        moment = self.scene.moment
        return moment.step if self.scene.look.eased and not moment.part else moment.current

    def plate(self, name: str, version: Hashable, make: Callable[[], Plate]) -> Plate:
        """Something worked out on the sheet, and kept for as long as the view and the `version` stay."""
        return self.pen.plates.get((name, self.is_map, self.scene.index), (self.sheet.key, version), make)

    def in_view(self, squares: Ints | Floats) -> Ints:
        """Which of these rows of x, y are on the board, or one square off it."""
        crop, x, y = self.sheet.crop, squares[:, 0], squares[:, 1]
        across = (x >= crop.left - 1) & (x < crop.right + 1)
        return np.flatnonzero(across & (y >= crop.top - 1) & (y < crop.bottom + 1))
