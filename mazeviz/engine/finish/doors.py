"""Doors: remove a few wall squares, so that all floor is one region."""

from collections.abc import Iterator

import numpy as np

from mazeviz.engine.arrays import Ints, Mask
from mazeviz.engine.chance import SPAN, draw, ranking
from mazeviz.engine.finish.parts import Mend, Survey, in_steps, labelled

STRAIGHT, CORNER, DEEP = range(3)  # kinds of door, best first


def open_doors(walls: Mask, seed: int) -> Iterator[Survey | Mend]:
    """Open a door into each sealed region, working outwards from the largest. Changes `walls`."""
    regions, count = sealed_regions(walls)
    room, beyond, kind, near, far = candidates(walls, regions, seed)
    chosen = [np.empty(0, np.intp)]
    is_open = np.arange(count + 1) == 0
    while not is_open.all():
        # No two tiles keep their floors more than two squares apart, so there is always a way on.
        ready = np.flatnonzero(is_open[beyond] & ~is_open[room])
        ready = ready[kind[ready] <= max(CORNER, kind[ready].min())]
        rooms, best = np.unique(room[ready], return_index=True)
        chosen.append(ready[best])
        is_open[rooms] = True
    doors = np.concatenate(chosen)

    # A door may happen to open a third region too. That one then needs no door of its own.
    width = walls.shape[1]
    squares = np.stack([far[doors], near[doors]], axis=1)
    touched = regions.take(squares[..., None] + [-1, 1, -width, width])
    opener = np.full(count + 1, count)
    np.minimum.at(opener, touched, np.arange(len(doors))[:, None, None])
    needed = np.isin(np.arange(len(doors)), opener[1:])
    changes = np.stack([needed, needed & (kind[doors] == DEEP)], axis=1)
    needs = np.concatenate([[0], changes.sum(axis=1).cumsum()[opener[1:]]])
    walls.put(squares[changes], False)
    yield from in_steps(Survey("regions", regions, needs), squares[changes])


def sealed_regions(walls: Mask) -> tuple[Ints, int]:
    """The floor's regions but the largest, numbered in reading order from 1, and how many they are."""
    regions, count = labelled(~walls, corners=False)
    sizes = np.zeros(count + 1, np.intp)
    for band in np.array_split(regions, 64):  # bincount makes a wide copy of its input
        sizes += np.bincount(band.ravel(), minlength=count + 1)
    largest = int(sizes[1:].argmax()) + 1
    regions *= regions != largest
    regions -= regions > largest
    return regions, count - 1


def candidates(walls: Mask, regions: Ints, seed: int) -> Ints:
    """Every possible door, best first.

    The rows are: the sealed region, the region beyond, the kind of door, and its near and far
    squares, which are the same unless it is deep.
    """
    width = walls.shape[1]
    removable = np.pad(walls[1:-1, 1:-1], 1)
    sealed = np.flatnonzero(regions > 0)
    found = []
    for ahead, aside in ((1, width), (-1, width), (width, 1), (-width, 1)):
        inside = sealed.compress(removable.take(sealed + ahead))
        thick = inside.compress(removable.take(inside + 2 * ahead))
        for kind, source, depth, onward in (
            (STRAIGHT, inside, 1, ahead),
            (CORNER, inside, 1, aside),
            (CORNER, inside, 1, -aside),
            (DEEP, thick, 2, ahead),
        ):
            far = source + depth * ahead
            room, beyond = regions.take(source), regions.take(far + onward)
            door = np.stack([room, beyond, np.full_like(far, kind), source + ahead, far])
            found.append(door.compress(~walls.take(far + onward) & (room != beyond), axis=1))
    doors = np.concatenate(found, axis=1)
    y, x = np.divmod(doors[3], width)
    return doors.take(ranking(doors[2] * SPAN + draw(seed, "door", x, y)), axis=1)
