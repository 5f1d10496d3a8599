"""A maze as it lies in a picture."""

from dataclasses import dataclass

from mazeviz.engine.arrays import Floats, Position
from mazeviz.files.image.grid import Grid
from mazeviz.files.image.squares import Squares
from mazeviz.files.image.tones import LUMA, Inking
from mazeviz.files.regions import Box


@dataclass(frozen=True)
class Found:
    """`box` is its place on the grid, and `doors` lead out of an outline that is no rectangle.

    `rival` has another tone for wall, and `is_close` if that is about as likely.
    """

    grid: Grid
    box: Box
    squares: Squares
    inking: Inking
    doors: tuple[Position, ...] = ()
    rival: "Found | None" = None
    is_close: bool = False

    @property
    def middles(self) -> tuple[Floats, Floats]:
        """Of its rows and of its columns, in pixels."""
        return self.grid.rows.middles[self.box[0]], self.grid.columns.middles[self.box[1]]

    @property
    def is_clear(self) -> bool:
        return not self.squares.doubtful.any()

    @property
    def has_light_walls(self) -> bool:
        return bool(self.inking.wall @ LUMA > self.inking.floor @ LUMA)
