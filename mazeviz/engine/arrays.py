"""Names for the kinds of array that the engine passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Sets = NDArray[np.uint8]  # sets of tiles, one bit per tile
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Position = tuple[int, int]  # x, y
