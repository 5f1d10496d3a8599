"""A maze as it lies in a picture."""

from dataclasses import dataclass
from functools import cached_property

from mazeviz.engine.arrays import Floats, Position
from mazeviz.files.pictures.boxes import Box
from mazeviz.files.pictures.grid import Grid
from mazeviz.files.pictures.outline import gap_count, is_enclosed
from mazeviz.files.pictures.patterns import has_moat, region_share
from mazeviz.files.pictures.squares import Squares
from mazeviz.files.pictures.tones import Inking


@dataclass(frozen=True)
class Found:
    """A maze in a picture. `box` is its place on the grid; `bleeds` if its border runs on into the margin."""

    grid: Grid
    box: Box
    squares: Squares
    inking: Inking
    floor: Floats
    bleeds: bool
    doors: tuple[Position, ...] = ()
    light: bool = False

    @property
    def middles(self) -> tuple[Floats, Floats]:
        """Of its rows and of its columns, in pixels."""
        return self.grid.rows.middles[self.box[0]], self.grid.columns.middles[self.box[1]]

    @property
    def is_clear(self) -> bool:
        return not self.squares.doubtful.any()

    @cached_property
    def region_share(self) -> float:
        return region_share(self.squares.walls)

    @cached_property
    def merit(self) -> int:
        """How many signs there are that this tone is the wall."""
        walls = self.squares.walls
        border = [is_enclosed(walls), gap_count(walls) in (0, 2), not has_moat(walls), not self.bleeds]
        return sum(border) + (self.region_share == 1) + self.grid.thin
