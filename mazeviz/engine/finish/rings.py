"""The ring of eight squares round a floor square, as a byte with one bit for each wall, and tables indexed by it.

If a ring's walls form one arc, filling the square only thickens a wall. If they form two arcs, filling it cuts
the floor in two exactly when both arcs already belong to the same wall.
"""

import numpy as np

RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))  # clockwise from above


def _walls(ring: int) -> list[bool]:
    return [bool(ring >> at & 1) for at in range(8)]


def _arc_starts(ring: int) -> list[int]:
    """Where each arc of wall begins. The walls on either side of an open corner touch each other."""
    wall = _walls(ring)
    solid = [wall[at] or (0 not in RING[at] and wall[at - 1] and wall[(at + 1) % 8]) for at in range(8)]
    return [at for at in range(8) if solid[at] and not solid[at - 1]]


def _is_straight(ring: int) -> bool:
    above, right, below, left = _walls(ring)[::2]
    return above == below != left == right


_STARTS = [_arc_starts(ring) for ring in range(256)]
ARCS = np.array([len(starts) for starts in _STARTS], np.uint8)
FIRST_ARC = np.array([min(starts, default=0) for starts in _STARTS])
LAST_ARC = np.array([max(starts, default=0) for starts in _STARTS])

STUB = ARCS == 1
BRIDGE = ARCS == 2
# A join looks grown when it runs straight from one wall to the wall opposite.
STRAIGHT_BRIDGE = BRIDGE & [_is_straight(ring) for ring in range(256)]
