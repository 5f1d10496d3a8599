"""Growth on the whole plane: no first tile, no border, and one fixed schedule of sparks."""

from functools import cache
from itertools import takewhile

from mazeviz.engine.arrays import Sets
from mazeviz.engine.chance import SPAN, spark_limits
from mazeviz.engine.endless.box import Box
from mazeviz.engine.growth.field import Field
from mazeviz.engine.growth.rounds import Growth
from mazeviz.engine.settings import Settings

SPARKS_AS_IN = 32  # cells a side: the plane sparks as a connected maze of this size does


@cache
def schedule(depth: int) -> tuple[int, ...]:
    """The spark limit of each round. The last is above every draw, so that round leaves no cell undecided.

    >>> [len(schedule(depth)) for depth in (1, 2, 8)]
    [70, 26, 16]
    """
    limits = spark_limits(Settings(SPARKS_AS_IN, SPARKS_AS_IN, depth=depth, style="connected"))
    return *takewhile(lambda limit: limit < SPAN, limits), SPAN


def field_for(box: Box, depth: int) -> Field:
    return Field(box.width, box.height, depth, box.corner)


def grown(box: Box, seed: int, depth: int) -> Sets:
    """The cells of a box. A sweep carries news one cell, so nothing beyond one cell for each sweep can matter."""
    outer = box.widened(len(schedule(depth)) * depth)
    field = field_for(outer, depth)
    for _ in Growth(field, seed, schedule(depth)).steps():
        pass
    return field.cells[box.inside(outer)].copy()
