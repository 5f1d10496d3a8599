"""Doors on the plane. Each chunk decides its own, from the cells in it and in a fixed margin round it.

All chunks rank doors alike. So a door that stays shut is bypassed by better doors, each of which is open or
bypassed in turn, and the floor is as connected as if every door were open. That makes it one region: doors of
one square link any two cells that do not both turn a full wall to each other, and as no tile has two full
walls, a line of such pairs cannot turn a corner. It would have to run straight for ever to cut anything off.
"""

import numpy as np

from mazeviz.engine.arrays import Mask, Sets
from mazeviz.engine.chance import draw
from mazeviz.engine.endless.box import Box
from mazeviz.engine.finish.doors import DEEP, possible_doors, sealed_regions
from mazeviz.engine.finish.parts import spanning_forest
from mazeviz.engine.growth.tiles import flatten
from mazeviz.engine.steps import run

CHUNK, MARGIN = 128, 16  # cells. Every seed's doors rest on both.


def chunks_round(box: Box) -> Box:
    """The cells of the chunks that this box of cells reaches into."""
    return box.in_blocks(CHUNK).scaled(CHUNK)


def with_doors(cells: Sets, chunks: Box, seed: int) -> Mask:
    """The walls of whole chunks, given the cells of those and their margin."""
    walls = np.empty((2 * chunks.height, 2 * chunks.width), bool)
    for y in range(chunks.y, chunks.y + chunks.height, CHUNK):
        for x in range(chunks.x, chunks.x + chunks.width, CHUNK):
            chunk = Box(x, y, CHUNK, CHUNK)
            seen = chunk.widened(MARGIN)
            local, bordered = flatten(cells[seen.inside(chunks.widened(MARGIN))]), seen.scaled(2).widened(1)
            open_forest(local, bordered, seed)
            walls[chunk.scaled(2).inside(chunks.scaled(2))] = local[chunk.scaled(2).inside(bordered)]
    return walls


def open_forest(walls: Mask, squares: Box, seed: int) -> None:
    """Open the minimum spanning forest of the regions: straight doors first, then by draw, then by position."""
    regions, count = run(sealed_regions(walls))
    doors = run(possible_doors(walls, regions))
    doors = doors.where(doors.kind != DEEP)
    y, x = np.divmod(doors.near, squares.width)
    doors = doors.take(np.lexsort((doors.near, draw(seed, "door", x + squares.x, y + squares.y), doors.kind)))
    chosen, _ = run(spanning_forest(doors.region, doors.beyond, count + 1))
    walls.put(doors.near[chosen], False)
