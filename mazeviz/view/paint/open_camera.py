"""The camera for a plane with no edge."""

from pygame import Rect

from mazeviz.engine.arrays import Position
from mazeviz.engine.endless.box import Box
from mazeviz.playback.endless.plane import REACH
from mazeviz.view.paint.camera import BRISK, Camera
from mazeviz.view.paint.pen import Point

WIDEST = 2048  # squares in view
WALKING = 40  # squares from top to bottom


class OpenCamera(Camera):
    """Its positions are too large for pygame's rectangles, so painters are given a `local` one."""

    def __init__(self, centre: Point) -> None:
        super().__init__()
        self.view = self.target = centre[0], centre[1], 1.0
        self.fitted, self.framed = False, False

    @property
    def fit_scale(self) -> float:
        return max(*self.area.size, 1) / WIDEST

    @property
    def walking_scale(self) -> int:
        return max(round(min(self.area.size) / WALKING), 8)

    @property
    def box(self) -> Box:
        """The squares in view."""
        (left, top), (right, bottom) = self.square_at(self.area.topleft), self.square_at(self.area.bottomright)
        return Box(left, top, min(right - left + 1, WIDEST + 2), min(bottom - top + 1, WIDEST + 2))

    def frame(self, area: Rect, size: tuple[int, int]) -> None:
        if area != self.area:
            self.area = area
            self.aim(self.target[:2], self.target[2] if self.framed else self.walking_scale)
            self.view, self.framed = self.target, True

    def aim(self, centre: Point, scale: float, rate: float = BRISK) -> None:
        x, y = (min(max(at, -REACH), REACH) for at in centre)
        self.target, self.rate = (x, y, max(scale, self.fit_scale)), rate
        if max(abs(x - self.view[0]), abs(y - self.view[1])) > 2 * WIDEST:  # too far to glide
            self.view = self.target

    def fit(self, rate: float = BRISK) -> None:
        self.aim(self.target[:2], self.walking_scale, rate)

    def local(self, corner: Position, size: tuple[int, int]) -> Camera:
        """The same view of a maze that has its top-left corner there."""
        camera = Camera()
        camera.view, camera.target = ((x - corner[0], y - corner[1], scale) for x, y, scale in (self.view, self.target))
        camera.area, camera.size, camera.rate, camera.carried, camera.fitted = (
            self.area,
            size,
            self.rate,
            self.carried,
            False,
        )
        return camera
