"""What a reader makes of a file."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazeviz.engine.maze import Maze


@dataclass(frozen=True)
class Reading:
    """`notes` tell the user of each judgement.

    `picture` is what the maze was read from, as RGB [y, x, 3], cut so that the squares cover it evenly.
    """

    maze: Maze
    notes: tuple[str, ...] = ()
    picture: NDArray[np.uint8] | None = None
