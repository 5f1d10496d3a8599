"""Doors: remove a few wall squares, so that all floor is one region."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mazeviz.engine.arrays import Ints, Mask
from mazeviz.engine.chance import DRAW_LIMIT, draw, ranking
from mazeviz.engine.components import Columns, Components, WallEdits, firsts, in_steps, labelled
from mazeviz.engine.steps import Pausing

STRAIGHT, CORNER, DEEP = range(3)  # kinds of door, best first
SAMPLE = 101  # one square in so many is enough to guess the largest region


@dataclass(frozen=True)
class Doors(Columns):
    """Ways through a wall, each from a sealed `region` to the one `beyond`."""

    region: Ints
    beyond: Ints
    kind: Ints
    near: Ints  # the door's first square, as an index into the flat walls
    far: Ints  # and its last, which is the same unless the door is deep


def open_doors(walls: Mask, seed: int) -> Iterator[Components | WallEdits | None]:
    """Open a door into each sealed region, working outwards from the largest. Changes `walls`."""
    regions, count = yield from sealed_regions(walls)
    possible = yield from possible_doors(walls, regions)
    y, x = np.divmod(possible.near, walls.shape[1])
    possible = possible.take(ranking(possible.kind * DRAW_LIMIT + draw(seed, "door", x, y)))
    yield None
    squares, needs = needed(one_for_each(possible, count), regions, count)
    walls.put(squares, False)
    yield from in_steps(Components("regions", regions, needs), squares)


def sealed_regions(walls: Mask) -> Pausing[tuple[Ints, int]]:
    """The floor's regions but the largest, numbered in reading order from 1, and how many they are."""
    regions, count = yield from labelled(~walls, corners=False)
    largest = commonest(regions.ravel()[::SAMPLE])
    if 2 * np.count_nonzero(regions == largest) <= np.count_nonzero(regions):  # not over half, so count them all
        largest = commonest(regions.ravel())
    yield
    regions *= regions != largest
    regions -= regions > largest
    yield
    return regions, count - 1


def commonest(regions: Ints) -> int:
    """The region that most of these squares are in; among equals, the first."""
    return int(np.bincount(regions, minlength=2)[1:].argmax()) + 1


def possible_doors(walls: Mask, regions: Ints) -> Pausing[Doors]:
    """Every way from a sealed region to another region, never through the border."""
    width = walls.shape[1]
    removable = np.pad(walls[1:-1, 1:-1], 1)
    sealed = np.flatnonzero(regions > 0)
    found = []
    for ahead, aside in ((1, width), (-1, width), (width, 1), (-width, 1)):
        at_wall = sealed.compress(removable.take(sealed + ahead))
        at_thick_wall = at_wall.compress(removable.take(at_wall + 2 * ahead))
        for kind, floor, depth, onward in (
            (STRAIGHT, at_wall, 1, ahead),
            (CORNER, at_wall, 1, aside),
            (CORNER, at_wall, 1, -aside),
            (DEEP, at_thick_wall, 2, ahead),
        ):
            far = floor + depth * ahead
            doors = Doors(regions.take(floor), regions.take(far + onward), np.full_like(far, kind), floor + ahead, far)
            found.append(doors.where(~walls.take(far + onward) & (doors.region != doors.beyond)))
        yield
    return Doors.gathered(found)


def one_for_each(doors: Doors, count: int) -> Doors:
    """Each sealed region's first door to a region that is open by then, in the order of opening."""
    chosen = [np.empty(0, np.intp)]
    is_open = np.arange(count + 1) == 0
    while not is_open.all():
        # No two tiles keep their floors more than two squares apart, so there is always a way on.
        ready = np.flatnonzero(is_open[doors.beyond] & ~is_open[doors.region])
        if (shallow := doors.kind[ready] != DEEP).any():
            ready = ready[shallow]
        regions, best = firsts(doors.region[ready], count + 1)
        chosen.append(ready[best])
        is_open[regions] = True
    return doors.take(np.concatenate(chosen))


def needed(doors: Doors, regions: Ints, count: int) -> tuple[Ints, Ints]:
    """The squares to remove, in order, and how many of them each region needs.

    A door may happen to open a third region too. That one then needs no door of its own.
    """
    width, order = regions.shape[1], np.arange(count)
    opener = np.full(count + 1, count)  # for each region, the first door that touches it
    for square in (doors.far, doors.near):
        for side in (-1, 1, -width, width):
            np.minimum.at(opener, regions.take(square + side), order)
    opens = np.isin(order, opener[1:])
    removed = np.stack([opens, opens & (doors.kind == DEEP)], axis=1)  # [door, far or near]
    so_far = removed.sum(axis=1).cumsum()
    return np.stack([doors.far, doors.near], axis=1)[removed], np.concatenate([[0], so_far[opener[1:]]])
