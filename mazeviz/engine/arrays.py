"""Names for the kinds of array that the engine passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Sets = NDArray[np.uint8]  # sets of tiles, one bit per tile
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Picture = NDArray[np.uint8]  # [y, x, red green blue]
Position = tuple[int, int]  # x, y


def halved(grid: Ints, combine: np.ufunc) -> Ints:
    """Each 2×2 block as one value. An odd last row or column counts twice.

    >>> halved(np.array([[1, 2, 3], [4, 5, 6]]), np.add)
    array([[12, 18]])
    """
    if grid.shape[0] % 2 or grid.shape[1] % 2:
        grid = np.pad(grid, [(0, side % 2) for side in grid.shape], "edge")
    rows = combine(grid[::2], grid[1::2])
    blocks: Ints = combine(rows[:, ::2], rows[:, 1::2])
    return blocks


def stable_argsort(keys: Ints) -> Ints:
    """For int64 keys below 2**36. Sorting key and index as one number is much faster."""
    return np.sort(keys << 27 | np.arange(keys.size)) & 2**27 - 1
