"""Counting self-avoiding walks: the tree that breadth-first search would grow with no shared visited set.

A walk can first cross itself only at a junction: the start, a square where loops meet, or the way into a loop.
So branches remember junctions alone, and what lies between junctions is explored once, however many branches pass.
A move that lies on no loop is a bridge: a walk that crosses it can never come back.
"""

from collections import defaultdict
from collections.abc import Generator, Iterator
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Ints, Mask, Sets
from mazeviz.engine.search_tree import BATCH, BLOCKED, Tree
from mazeviz.engine.solvers import Task


def moves_on_loops(walls: Mask) -> Generator[None, None, Sets]:
    """For each square, which of `MOVES` lie on a loop, one bit each. The grid needs a frame of wall.

    A move passes between two corners of its square. It is a bridge when both touch the same piece of wall.
    """
    from scipy import ndimage  # slow to import

    pieces = np.empty(walls.shape, np.int32)
    ndimage.label(walls, np.ones((3, 3)), pieces)
    yield
    corners = np.maximum(pieces[:-1], pieces[1:])  # all walls round a corner are one piece; 0 if there are none
    del pieces
    corners = np.maximum(corners[:, :-1], corners[:, 1:])
    yield
    top_left, top_right = corners[:-1, :-1], corners[:-1, 1:]
    bottom_left, bottom_right = corners[1:, :-1], corners[1:, 1:]
    sides = (top_right, bottom_right), (bottom_left, bottom_right), (top_left, bottom_left), (top_left, top_right)
    moves = np.zeros(walls.shape, np.uint8)
    for move, (one, other) in enumerate(sides):
        moves[1:-1, 1:-1] |= ((one != other) | (one == 0)) * np.uint8(1 << move)
        yield
    return moves


Move = tuple[int, int]  # from an index, to an index
Branches = dict[tuple[int, ...], int]  # how many remember just these junctions


class Stretch(NamedTuple):
    """All that a branch reaches after a move from a junction, up to the next junctions."""

    widths: Ints  # how many squares at each distance from the junction
    exits: list[tuple[int, Move, bool]]  # the distance of a junction, the move onto it, and whether that is a bridge


def unshared_layers(task: Task, limit: int = 100_000, last: int | None = None) -> Generator[None, None, list[int]]:
    """For each n, how many walks of n moves from the start never cross themselves. None do if it is blocked.

    The list ends with the first layer that passes the `limit`, the last that has a branch, or layer `last`.
    """
    tree = task.new_tree()
    root, last = tree.root, tree.came_from.size if last is None else min(last, tree.came_from.size)
    if tree.came_from[root] == BLOCKED:
        return []
    on_loops = yield from moves_on_loops(tree.came_from.reshape(-1, tree.stride) == BLOCKED)
    walks = Walks(tree, on_loops.ravel(), last)
    layers: list[int] = []
    for distance in range(last + 1):
        if not (count := int(walks.counts[distance])):
            break
        layers.append(count)
        if count > limit or distance == last:
            break
        if distance in walks.arrivals:
            yield from walks.leave_junctions(distance)
        elif not distance % BATCH:
            yield
    return layers


class Walks:
    """`counts` is complete up to the least distance in `arrivals`, which has the branches that wait at junctions."""

    def __init__(self, tree: Tree, on_loops: Sets, last: int) -> None:
        root = tree.root
        self.tree, self.on_loops, self.last = tree, on_loops.data, last
        self.ways_in = {root}
        self.stretches: dict[Move, Stretch] = {}
        self.counts = np.zeros(last + 1, np.int64)
        self.counts[0] = 1
        self.arrivals: defaultdict[int, dict[Move, Branches]] = defaultdict(dict, {0: {(root, root): {(root,): 1}}})

    def leave_junctions(self, distance: int) -> Iterator[None]:
        for (before, junction), branches in self.arrivals.pop(distance).items():
            for near in (junction + offset for offset in self.tree.offsets):
                if near != before and self.tree.came_from_bytes[near] != BLOCKED:
                    if (junction, near) not in self.stretches:
                        self.stretches[junction, near] = yield from self.explore(junction, near)
                    yield from self.follow(self.stretches[junction, near], branches, distance)

    def follow(self, stretch: Stretch, branches: Branches, distance: int) -> Iterator[None]:
        total = sum(branches.values())
        ahead = self.counts[distance : distance + len(stretch.widths)]
        ahead += total * stretch.widths[: len(ahead)]
        yield
        for moves, move, is_bridge in stretch.exits:
            junction = move[1]
            if is_bridge:  # what lies behind is out of reach, so the branches forget it and become alike
                onward: Branches = {(junction,): total}
            else:
                onward = {
                    (*junctions, junction): count for junctions, count in branches.items() if junction not in junctions
                }
            if onward and distance + moves <= self.last:
                self.counts[distance + moves] += sum(onward.values())
                waiting = self.arrivals[distance + moves].setdefault(move, {})
                for junctions, count in onward.items():
                    waiting[junctions] = waiting.get(junctions, 0) + count
            yield

    def explore(self, junction: int, first: int) -> Generator[None, None, Stretch]:
        """Every loop holds a junction, so a stretch is a tree, and needs no visited set."""
        blocked, on_loops, offsets = self.tree.came_from_bytes, self.on_loops, self.tree.offsets
        widths, exits, layer, seen = [0], [], [(junction, first)], 0
        while layer and len(widths) <= self.last:
            moves, layer, width = layer, [], 0
            for before, index in moves:
                if on_loops[index]:
                    if is_bridge := not on_loops[before] & 1 << offsets.index(index - before):
                        self.ways_in.add(index)
                    if index in self.ways_in or on_loops[index].bit_count() > 2:
                        exits.append((len(widths), (before, index), is_bridge))
                        continue
                width += 1
                for offset in offsets:
                    if not blocked[near := index + offset] and near != before:
                        layer.append((index, near))
            widths.append(width)
            if (seen := seen + width) > BATCH:
                seen = 0
                yield
        return Stretch(np.array(widths, np.int64), exits)
