"""What anybody on foot does, in a maze with an edge or without."""

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, Position

SIGHT = 7  # squares
_ANGLES = np.linspace(0, 2 * np.pi, 96, endpoint=False)[:, None]
RAYS = np.rint(np.arange(0, SIGHT, 0.5) * np.array([np.cos(_ANGLES), np.sin(_ANGLES)])).astype(int)
AROUND = np.indices((3, 3)).reshape(2, -1) - 1
LONGEST_RUN = 500  # moves


class Feet:
    def __init__(self, start: Position) -> None:
        self.trail = [start]
        self.lag = 0.0  # moves that have yet to be drawn
        self.since_arrival = np.inf  # seconds
        self._short_of_arrival = 0.0  # moves that have yet to be drawn before it

    @property
    def position(self) -> Position:
        return self.trail[-1]

    @property
    def shown(self) -> float:
        """How many moves of the trail have been drawn."""
        return max(len(self.trail) - 1 - self.lag, 0)

    @property
    def drawn_at(self) -> tuple[float, float]:
        move, share = int(self.shown), self.shown % 1
        (x, y), (u, v) = self.trail[move], self.trail[min(move + 1, len(self.trail) - 1)]
        return x + (u - x) * share, y + (v - y) * share

    def is_floor(self, square: Position) -> bool:
        raise NotImplementedError

    def step_to(self, square: Position, heading: Position) -> bool:
        """Gives whether something there, or just ahead, is worth stopping for."""
        raise NotImplementedError

    def move(self, dx: int, dy: int, *, run: bool = False) -> None:
        """One square; or on until a wall, a marker or a new opening to one side."""

        def openings() -> set[int]:
            x, y = self.position
            return {side for side in (1, -1) if self.is_floor((x + side * dy, y + side * dx))}

        for _ in range(LONGEST_RUN if run else 1):
            if not self.is_floor(ahead := (self.position[0] + dx, self.position[1] + dy)):
                break
            before = openings()
            self.trail.append(ahead)
            self.lag += 1
            if self.step_to(ahead, (dx, dy)) or openings() - before:
                break

    def celebrate(self) -> None:
        """As soon as the drawing has got to where it is now."""
        self.since_arrival, self._short_of_arrival = 0, self.lag

    def update(self, seconds: float) -> None:
        """The further behind the drawing is, the faster it goes, so a held key gives an even glide."""
        moves = seconds * max(9, 12 * self.lag)
        self.lag, self._short_of_arrival = max(self.lag - moves, 0), max(self._short_of_arrival - moves, 0)
        self.since_arrival += 0 if self._short_of_arrival else seconds


def in_sight(walls: Mask) -> Ints:
    """Rows x and y of the squares that can be seen, from the middle of a window that reaches SIGHT each way."""
    blocking = walls[RAYS[1] + SIGHT, RAYS[0] + SIGHT]
    visible = blocking.cumsum(axis=1) - blocking == 0  # up to the first wall, and that too
    return np.hstack([RAYS[:, visible], AROUND])
