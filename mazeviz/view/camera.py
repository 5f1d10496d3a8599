"""The camera maps squares to pixels, and eases from one view to the next."""

from collections.abc import Sequence
from math import ceil, exp, floor

import numpy as np
from pygame import Rect

from mazeviz.engine.arrays import Floats, Ints, Position
from mazeviz.engine.box import Box
from mazeviz.engine.endless import WALK_LIMIT
from mazeviz.model.stop import Shot
from mazeviz.view.graphics.canvas import Point

# At rest a square is a whole number of pixels, or a pixel a whole block of squares.
LADDER = (*(2.0**-n for n in range(8, 0, -1)), 1, 2, 3, 4, 6, 8, 11, 16, 22, 32, 44, 64, 88, 128)
FILL = 0.9  # of the board, at least. Where whole pixels would fill less, a square is not a whole number of them.
LEAST_ZOOM = 1.15  # of the scale that fits. Any less would only cut off the maze's border.
NEAR = 7  # from this many pixels a square, there is room for lines
MIN_SHOT = 2  # squares in view. A shot from a tiny window can have far fewer, each too large to paint.
BRISK, GENTLE = 14.0, 3.6  # how fast the gap to the target closes, per second


class Camera:
    """A view is (x, y, scale): the point of the maze at the middle of `area`, and the pixels per square."""

    def __init__(self) -> None:
        self.area = Rect(0, 0, 1, 1)
        self.size = (1, 1)
        self.view = self.target = (0.5, 0.5, 1.0)
        self.fitted = True
        self.carried = False  # by a drag, which moves it with no easing
        self.is_taken = False  # by the user, from a controller
        self.rate = BRISK
        self.subject: tuple[Position, float] | Shot | None = None  # to keep in view if the board changes

    @property
    def scale(self) -> float:
        return self.view[2]

    @property
    def moving(self) -> bool:
        return self.view != self.target or self.carried

    @property
    def fit_scale(self) -> float:
        exact = min(max(self.area.w, 1) / self.size[0], max(self.area.h, 1) / self.size[1])
        return floor(exact) if floor(exact) >= FILL * exact else exact

    def frame(self, area: Rect, size: tuple[int, int]) -> None:
        """Fit the camera to a board and a maze, either of which may have changed."""
        if (area, size) != (self.area, self.size):
            self.fitted |= size != self.size
            self.area, self.size = area, size
            if self.subject and not self.fitted:
                self.take(self.subject) if isinstance(self.subject, Shot) else self.close_up(*self.subject)
            else:
                self.aim(self.target[:2], 0 if self.fitted else self.target[2])
            self.view = self.target

    def aim(self, centre: Point, scale: float, rate: float = BRISK) -> None:
        """Head for a view, or the nearest that shows no needless void."""
        scale = max(scale, self.fit_scale)
        reaches = self.area.w / 2 / scale, self.area.h / 2 / scale
        x, y = (
            min(max(middle, reach), side - reach) if 2 * reach < side else side / 2
            for middle, reach, side in zip(centre, reaches, self.size, strict=True)
        )
        self.target, self.rate, self.fitted = (x, y, scale), rate, scale == self.fit_scale
        self.subject = None

    def fit(self, rate: float = BRISK) -> None:
        self.aim((0, 0), 0, rate)

    def reset(self) -> None:
        self.fit()
        self.is_taken = False

    def close_up(self, square: Position, reach: float) -> None:
        scale = max(min(self.area.size) // (2 * reach + 1), 1)
        self.aim(square, scale if scale > LEAST_ZOOM * self.fit_scale else 0, GENTLE)
        self.subject = square, reach

    @property
    def shot(self) -> Shot | None:
        """To come back to this view in a window of any size. None for the whole maze."""
        x, y, scale = map(float, self.target)  # a NumPy number could not be saved
        return None if self.fitted else Shot(round(x, 2), round(y, 2), round(max(self.area.h, 1) / scale, 2))

    def take(self, shot: Shot) -> None:
        scale = self.area.h / max(shot.squares, MIN_SHOT)
        self.aim(shot[:2], round(scale) if scale > 2 else scale, GENTLE)
        self.subject = shot

    def zoom(self, notches: int, about: Point) -> None:
        """Go up or down the ladder, while the point of the maze under a pixel stays there."""
        x, y, old = self.target
        rungs = [self.fit_scale, *(rung for rung in LADDER if rung > LEAST_ZOOM * self.fit_scale)]
        here = min(range(len(rungs)), key=lambda rung: abs(rungs[rung] - old))
        new = rungs[min(max(here + notches, 0), len(rungs) - 1)]
        dx, dy = np.subtract(about, self.area.center).tolist() if self.area.collidepoint(about) else (0, 0)
        self.aim((x + dx / old - dx / new, y + dy / old - dy / new), new)
        self.is_taken = True

    def zoom_on(self, notches: int, square: Position | None) -> None:
        """About a square, if that is in view, and else about the middle."""
        (x, y, scale), (middle_x, middle_y) = self.target, self.area.center
        about = square and (middle_x + (square[0] + 0.5 - x) * scale, middle_y + (square[1] + 0.5 - y) * scale)
        self.zoom(notches, about or self.area.center)
        if square and about and self.area.collidepoint(about):
            self.follow(square)

    def pan(self, dx: float, dy: float) -> None:
        x, y, scale = self.target
        self.aim((x - dx / scale, y - dy / scale), scale)
        self.view, self.carried, self.is_taken = self.target, True, True

    def follow(self, point: Point, at_least: float = 0) -> None:
        """Move just enough to keep a square well inside the view."""
        x, y, scale = self.target
        if scale < at_least:
            (x, y), scale = point, at_least
        dx, dy = 0.3 * self.area.w / scale, 0.3 * self.area.h / scale
        u, v = point[0] + 0.5, point[1] + 0.5
        self.aim((min(max(x, u - dx), u + dx), min(max(y, v - dy), v + dy)), scale)

    def update(self, seconds: float) -> None:
        """Ease the width of the view rather than its scale: the point zoomed at then stays still."""
        (x, y, old), (u, v, new) = self.view, self.target
        left = exp(-self.rate * seconds)
        self.view = u + (x - u) * left, v + (y - v) * left, 1 / (1 / new + (1 / old - 1 / new) * left)
        if (abs(x - u) + abs(y - v)) * new * left < 0.7 and abs(self.scale / new - 1) < 0.002:
            self.view = self.target

    @property
    def origin(self) -> tuple[int, int]:
        """The pixel at the maze's top-left corner."""
        x, y, scale = self.view
        return round(self.area.x + self.area.w / 2 - x * scale), round(self.area.y + self.area.h / 2 - y * scale)

    def rect(self, x: float, y: float, width: float = 1, height: float = 1) -> Rect:
        (left, top), scale = self.origin, self.scale
        x0, y0, x1, y1 = (round(edge * scale) for edge in (x, y, x + width, y + height))
        return Rect(left + x0, top + y0, x1 - x0, y1 - y0)

    @property
    def maze_area(self) -> Rect:
        """The part of its area that the maze covers."""
        return self.rect(0, 0, *self.size).clip(self.area)

    def centre(self, square: Point) -> Point:
        left, top = self.origin
        return left + (square[0] + 0.5) * self.scale, top + (square[1] + 0.5) * self.scale

    def centres(self, squares: Ints | Floats) -> Floats:
        """`centre` for rows of x, y."""
        return np.add((squares + 0.5) * self.scale, self.origin)

    def square_at(self, pixel: Point) -> Position:
        left, top = self.origin
        return floor((pixel[0] - left) / self.scale), floor((pixel[1] - top) / self.scale)

    def crop(self) -> Rect:
        """The squares in view."""
        (left, top), scale = self.origin, self.scale
        x, y = self.square_at(self.area.topleft)
        right, bottom = ceil((self.area.right - left) / scale), ceil((self.area.bottom - top) / scale)
        return Rect(x, y, right - x, bottom - y).clip(0, 0, *self.size)


WIDEST = 2048  # squares in view


class EndlessCamera(Camera):
    """Its positions are too large for pygame's rectangles, so painters are given a `local` one."""

    def __init__(self) -> None:
        super().__init__()
        self.fitted, self.framed = False, False
        self.walking_squares = 40  # in view from top to bottom

    @property
    def fit_scale(self) -> float:
        return max(*self.area.size, 1) / WIDEST

    @property
    def walking_scale(self) -> int:
        return max(round(min(self.area.size) / self.walking_squares), 8)

    @property
    def maze_area(self) -> Rect:
        return self.area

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
        x, y = (min(max(at, -WALK_LIMIT), WALK_LIMIT) for at in centre)
        self.target, self.rate = (x, y, max(scale, self.fit_scale)), rate
        if max(abs(x - self.view[0]), abs(y - self.view[1])) > 2 * WIDEST:  # too far to glide
            self.view = self.target

    def fit(self, rate: float = BRISK) -> None:
        self.aim(self.target[:2], self.walking_scale, rate)

    @property
    def shot(self) -> None:
        """A stop on the endless maze goes wherever the walker is."""

    def frame_squares(self, squares: Sequence[Position], rate: float = 4, room: float = 1.5) -> None:
        """Bring these squares into view, in a frame that is `room` times as large, for the tree."""
        low, high = np.min(squares, axis=0), np.max(squares, axis=0)
        scale = float(min(np.divide(self.area.size, room * (high - low) + 24)))
        self.aim(((low + high + 1) / 2).tolist(), int(scale) if scale > 2 else scale, rate)

    def zoom_out_round(self, middle: Position, squares: Ints) -> None:
        """Centre on a square, and pull back if that is needed to see all these rows of x, y."""
        across, down = 2 * abs(squares - middle).max(axis=0) + 5  # with two squares to spare on each side
        scale = float(min(self.area.w / across, self.area.h / down, self.target[2]))
        self.aim((middle[0] + 0.5, middle[1] + 0.5), int(scale) if scale > 2 else scale, 6)

    def local(self, corner: Position, size: tuple[int, int]) -> Camera:
        """The same view of a maze that has its top-left corner there."""

        def from_corner(x: float, y: float, scale: float) -> tuple[float, float, float]:
            """Rounded to whole pixels first, or cameras with different corners could round a half differently."""
            across, down = self.area.w / 2, self.area.h / 2
            x, y = (across - round(across - x * scale)) / scale, (down - round(down - y * scale)) / scale
            return x - corner[0], y - corner[1], scale

        camera = Camera()
        camera.view, camera.target = from_corner(*self.view), from_corner(*self.target)
        camera.area, camera.size, camera.fitted = self.area, size, False
        camera.rate, camera.carried = self.rate, self.carried
        return camera
