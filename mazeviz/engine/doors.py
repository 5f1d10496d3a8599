"""Doors: remove a few wall squares, so that all floor is one region.

Doors of one or two squares are found for all regions at once, which is fast enough for the largest maze. Where walls
are too thick for those, each door is a tunnel of any length.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from mazeviz.engine.arrays import Floats, Ints, Mask, stable_argsort
from mazeviz.engine.chance import SPAN, draw
from mazeviz.engine.components import Columns, Components, WallEdits, first_occurrences, in_batches, labelled
from mazeviz.engine.steps import Pausing, in_bands
from mazeviz.engine.tunnels import BETWEEN_PAUSES, NO_PART, shortest_tunnels

STRAIGHT, CORNER, DEEP = range(3)  # kinds of door, best first
GUESS_STRIDE = 101  # one square in this many is enough to guess the largest region
LARGE = 64  # squares: regions of this mean size have so many doors that it pays to drop the worse ones early
NO_KEY = np.iinfo(np.int64).max


@dataclass(frozen=True)
class Doors(Columns):
    """Ways through a wall, each from a sealed `region` to the region `beyond`."""

    region: Ints
    beyond: Ints
    kind: Ints
    near: Ints  # the door's first square, as an index into the flat walls
    far: Ints  # its last square, which is the same unless the door is deep

    def contenders(self, keys: Ints) -> "Doors":
        """These doors, less most of those that lose to a lower key between the same two regions.

        A hash table is much faster than a sort. A pair of regions that loses its slot keeps all its doors.
        """
        pairs = self.region.astype(np.int64) << 32 | self.beyond
        size = pairs.size | 1  # odd, so that the slot depends on both regions
        slots = pairs % size
        holders, lowest = np.empty(size, np.int64), np.full(size, NO_KEY)
        holders[slots] = pairs
        holds_slot = holders.take(slots) == pairs
        np.minimum.at(lowest, slots, np.where(holds_slot, keys, NO_KEY))
        return self.where(~holds_slot | (keys == lowest.take(slots)))


def open_doors(walls: Mask, inside: Mask, seed: int) -> Iterator[Components | WallEdits | None]:
    """Open a door into each sealed region, working outwards from the largest. Only `inside` squares are removed."""
    regions, count = yield from sealed_regions(walls)
    keys_of = partial(door_keys, inside, seed)
    doors = yield from possible_doors(walls, inside, regions, count, keys_of)
    waves = waves_of_opening(doors, count)
    yield None
    if waves is None:
        squares, needs = yield from tunnelled_squares(walls, inside, regions, seed)
    else:
        # A region's door leads to a region of the wave before, or is deep and leads to a region of any earlier wave.
        doors = doors.where(waves.take(doors.beyond) < waves.take(doors.region))
        doors = best_doors(doors, keys_of(doors), count)
        doors = doors.take(stable_argsort(waves[1:]))
        yield None
        squares, needs = needed_squares(doors, regions, count)
    walls.put(squares, False)
    yield from in_batches(Components("regions", regions, needs), squares)


def sealed_regions(walls: Mask) -> Pausing[tuple[Ints, int]]:
    """The floor's regions but the largest, numbered in reading order from 1, and their count."""
    floor = ~walls
    regions, count = yield from labelled(floor, corners=False)
    largest = commonest(regions.ravel()[::GUESS_STRIDE])
    in_largest = regions == largest
    if 2 * np.count_nonzero(in_largest) <= np.count_nonzero(floor):  # not over half, so count every square
        largest = commonest(regions.ravel())
        in_largest = regions == largest
    yield
    regions *= ~in_largest
    regions -= regions > largest  # close the gap in the numbers
    yield
    return regions, count - 1


def commonest(regions: Ints) -> int:
    """The region that most of these squares are in; among equals, the first."""
    return int(np.bincount(regions, minlength=2)[1:].argmax()) + 1


def possible_doors(
    walls: Mask, inside: Mask, regions: Ints, count: int, keys_of: Callable[[Doors], Ints]
) -> Pausing[Doors]:
    """The ways from a sealed region to another through `inside` squares. Some that cannot be the best are left out."""
    width, removable = walls.shape[1], walls & inside
    sealed = np.flatnonzero(regions > 0)

    def doors_from(kind: int, ahead: int, to_last: int, onward: int, first: Ints) -> Doors:
        first = first.compress(~walls.take(first + (to_last + onward)))
        region, beyond = regions.take(first - ahead), regions.take(first + (to_last + onward))
        leads_out = np.flatnonzero(region != beyond)
        region, beyond, first = region.take(leads_out), beyond.take(leads_out), first.take(leads_out)
        doors = Doors(region, beyond, np.full_like(first, kind), first, first + to_last)
        return doors.contenders(keys_of(doors)) if sealed.size > LARGE * count else doors

    found = []
    for ahead, aside in ((1, width), (-1, width), (width, 1), (-width, 1)):
        near = sealed + ahead
        near = near.compress(removable.take(near))
        thick = near.compress(removable.take(near + ahead))
        for kind, first, to_last, onward in (
            (STRAIGHT, near, 0, ahead),
            (CORNER, near, 0, aside),
            (CORNER, near, 0, -aside),
            (DEEP, thick, ahead, ahead),
        ):
            found += yield from in_bands(partial(doors_from, kind, ahead, to_last, onward), first)
    return Doors.concatenated(found)


def door_keys(inside: Mask, seed: int, doors: Doors) -> Ints:
    """The better door has the lower key: by kind, and then by draw."""
    width = inside.shape[1]
    y, x = np.divmod(doors.near, width)
    # Where a shape lacks only the cell to the lower right, a door would open 2×2 squares of floor. `rooms` would
    # then have two routes, so such a door comes last.
    right, below, diagonal = (inside.take(doors.near + step) for step in (1, width, width + 1))
    rank = np.where(right & below & ~diagonal, DEEP + 1, doors.kind)
    keys: Ints = rank * SPAN + draw(seed, "door", x, y)
    return keys


def best_doors(doors: Doors, keys: Ints, count: int) -> Doors:
    """For each sealed region in turn, its door with the lowest key."""
    lowest = np.full(count + 1, NO_KEY)
    np.minimum.at(lowest, doors.region, keys)
    best = np.flatnonzero(keys == lowest.take(doors.region))
    return doors.take(best.take(first_occurrences(doors.region.take(best), count + 1)[1]))


def waves_of_opening(doors: Doors, count: int) -> Ints | None:
    """For each region, the wave in which it is opened. The largest region, 0, is open from the start.

    A wave opens each region that has a shallow door to an open one. When there is none, a wave opens those with
    a deep door. If that does not reach them all, the result is None. It always does in a maze of tiles, since no two
    tiles side by side keep their floors more than two squares apart.
    """
    is_deep = doors.kind == DEEP
    shallow_links = doors.beyond.compress(~is_deep), doors.region.compress(~is_deep)
    waves = _distances(*shallow_links, count + 1)
    if np.isfinite(waves).all():
        return waves.astype(np.int64)

    # A stage is a wave of deep doors and the shallow waves after it. A thin maze has thousands, so find all at once.
    from scipy.sparse import coo_array, csgraph

    graph = coo_array((np.ones(shallow_links[0].size), shallow_links), (count + 1, count + 1))
    cluster_count, cluster = csgraph.connected_components(graph, directed=False)  # region 0 is in cluster 0
    deep = doors.where(is_deep)
    stage = _distances(cluster[deep.beyond], cluster[deep.region], cluster_count)[cluster]
    if not np.isfinite(stage).all():
        return None
    entered = deep.region[stage[deep.beyond] < stage[deep.region]]
    sources, targets = np.append(shallow_links[0], np.zeros_like(entered)), np.append(shallow_links[1], entered)
    within_stage = _distances(sources, targets, count + 1)
    return np.unique(stage * (count + 1) + within_stage, return_inverse=True)[1]


def _distances(sources: Ints, targets: Ints, nodes: int) -> Floats:
    """The fewest links from node 0 to each node, or infinity."""
    from scipy.sparse import coo_array, csgraph

    graph = coo_array((np.ones(sources.size), (sources, targets)), (nodes, nodes))
    graph.has_canonical_format = True  # not so, but repeated links do no harm, and merging them is slow
    return csgraph.dijkstra(graph, indices=[0], unweighted=True, min_only=True)


def needed_squares(doors: Doors, regions: Ints, count: int) -> tuple[Ints, Ints]:
    """The squares to remove, in order, and for each region how many are removed by the time it is open.

    A door may happen to open a third region too, which then needs no door of its own.
    """
    width, order = regions.shape[1], np.arange(count)
    opener = np.full(count + 1, count)  # for each region, the first door that touches it
    for square in (doors.far, doors.near):
        for side in (-1, 1, -width, width):
            np.minimum.at(opener, regions.take(square + side), order)
    opens = np.isin(order, opener[1:])
    removed = np.stack([opens, opens & (doors.kind == DEEP)], axis=1)  # [door, far or near]
    squares = np.stack([doors.far, doors.near], axis=1)
    if removed[:, 1].any():  # a deep door can share a square with an earlier door
        listed = np.flatnonzero(removed)
        listed = listed.take(stable_argsort(squares.take(listed)))
        removed.put(listed[1:][np.diff(squares.take(listed)) == 0], False)
    so_far = removed.sum(axis=1).cumsum()
    return squares[removed], np.concatenate([[0], so_far[opener[1:]]])


def tunnelled_squares(walls: Mask, inside: Mask, regions: Ints, seed: int) -> Pausing[tuple[Ints, Ints]]:
    """As `needed_squares`, for walls of any thickness. A tunnel ends where it first meets floor that is open."""
    parts, width = np.where(walls, NO_PART, regions), walls.shape[1]
    tunnels = yield from shortest_tunnels(parts, walls & inside, seed)
    part_at = parts.ravel().tolist()
    removed: list[int] = []
    needs = {0: 0}  # of the regions that are open so far
    for turn, tunnel in enumerate(tunnels):
        if turn % BETWEEN_PAUSES == 0:
            yield
        if tunnel.part in needs:
            continue
        dug, touched = [], set()
        for square in tunnel.squares:
            dug.append(square)
            touched |= {part_at[square + side] for side in (-1, 1, -width, width)}
            if any(part in needs for part in touched):
                break
        for square in reversed(dug):  # on screen, it is dug from the open end
            part_at[square] = 0
            removed.append(square)
        for part in touched - {NO_PART}:
            needs.setdefault(part, len(removed))
    return np.array(removed), np.array([needs[part] for part in range(len(needs))])
