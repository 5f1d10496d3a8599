"""A*, greedy and depth-first search: take the newest of the squares with the lowest priority.

Priorities are small whole numbers, so the frontier is a stack for each, which beats a heap. An entry of a stack is
8 × a square's index + the move onto it.

`take_singly` is the whole algorithm, and `take_level` a faster way through a large A* search. In A* no move lowers
the priority, so only a *level* move, which keeps it, can change what the present stack gives next. `take_level` follows
just those in a plain loop, and adds all other neighbours afterwards with NumPy.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress, repeat
from sys import maxsize
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Ints, Position
from mazeviz.engine.search_tree import BATCH, EAST, FREE, NORTH, ROOT, SOUTH, WEST, Tree, add_to_buckets
from mazeviz.engine.steps import BAND

FEW_GOALS = 8  # up to this many, measuring to each goal beats a distance transform
TALL = 128  # from this many entries, a stack repays the fixed cost of the NumPy calls in `take_level`
MOVES_IN_ORDER = NORTH, WEST, SOUTH, EAST  # as neighbours are added, so that right is the newest
GOAL = 16  # marks a goal in `level_moves`, which saves a second look-up


class Priority(NamedTuple):
    """A square's priority is `g` × its cost so far + `h` × its heuristic. Each weight is a whole number."""

    g: int
    h: int

    def spelt_out(self, cost_so_far: int, estimate: int) -> str:
        """
        >>> Priority(g=1, h=2).spelt_out(7, 5)
        '7 + 10 = 17'
        """
        behind, ahead = self.g * cost_so_far, self.h * estimate
        return f"{behind:,} + {ahead:,} = {behind + ahead:,}"


def heuristic(tree: Tree, goals: Sequence[Position]) -> Ints:
    """For each index, the moves to the nearest goal if there were no walls."""
    shape = tree.came_from.size // tree.stride, tree.stride
    if len(goals) > FEW_GOALS:
        from scipy import ndimage  # slow to import

        elsewhere = np.ones(tree.came_from.size, bool)
        elsewhere[tree.indices(goals)] = False
        return np.asarray(ndimage.distance_transform_cdt(elsewhere.reshape(shape), "taxicab"), np.int32).ravel()
    ys, xs = (np.arange(-1, side - 1, dtype=np.int32) for side in shape)
    moves = np.full(shape, sum(shape), np.int32)
    for x, y in goals:
        np.minimum(moves, abs(ys - y)[:, None] + abs(xs - x), out=moves)
    return moves.ravel()


def best_first(tree: Tree, goals: Sequence[Position], priority: Priority) -> Iterator[Ints]:
    """Add squares to the tree as they are taken, and yield them in batches, until one is a goal or none is left."""
    search = BestFirst(tree, goals, priority)
    while search.stacks:
        is_tall = len(search.stacks[search.lowest]) >= search.tall
        if is_tall and not search.level_moves:
            yield from (np.empty(0, np.intp) for _ in search.find_level_moves())
        taken = search.take_level() if is_tall else search.take_singly()
        if len(taken):
            tree.order[tree.size : tree.size + len(taken)] = taken
            tree.ends.append(tree.size + len(taken))
        yield taken


class BestFirst:
    """A search under way. Each `take_` method takes a batch of squares, and empties the frontier at a goal."""

    def __init__(self, tree: Tree, goals: Sequence[Position], priority: Priority) -> None:
        self.tree, self.priority, self.goals = tree, priority, set(tree.indices(goals))
        g, h = priority
        self.costs = np.ones(tree.came_from.size, np.uint8) if tree.costs is None else tree.costs
        self.own_parts = heuristic(tree, goals)  # the part of a square's priority that does not depend on its parent
        self.own_parts *= h
        self.own_parts += g if tree.costs is None else np.multiply(tree.costs, g, dtype=np.int32)
        self.max_fall = max(h - g, 0)  # how far below its parent's a square's priority can be
        # `take_level` needs priorities that never fall, and that tell it the cost so far.
        self.tall = TALL if g and not self.max_fall else maxsize
        self.level_moves = bytearray()  # for each square, a bit for each of `MOVES_IN_ORDER` that is level
        self.moves = [(-int(tree.to_parent[move]), move) for move in MOVES_IN_ORDER]  # each with its offset first
        self.moves_by_bits = [
            list(compress(self.moves, (bits & 1, bits & 2, bits & 4, bits & 8))) for bits in range(16)
        ]

        if not tree.came_from[tree.root]:
            tree.cost_so_far[tree.root] = -int(self.costs[tree.root])  # the root is its own parent, and is free
        self.lowest = int(self.estimates(tree.root))
        self.stacks = defaultdict(list, {self.lowest: [8 * tree.root + ROOT]})

    def estimates(self, squares: int | slice | Ints) -> Ints:
        """h × the heuristic of these squares. A move from one of them is level if that is the next one's own part."""
        return self.own_parts[squares] - np.multiply(self.costs[squares], self.priority.g, dtype=np.int32)

    def take_singly(self) -> Ints:
        """Take a square and add its neighbours, over and over, until a tall stack comes up or a pause is due."""
        tree, stacks, lowest, goals = self.tree, self.stacks, self.lowest, self.goals
        came_from, cost_so_far, to_parent = tree.came_from_bytes, tree.cost_so_far.data, tree.to_parent.tolist()
        costs, own_part, stride = self.costs.data, self.own_parts.data, tree.stride
        g, max_fall, tall = self.priority.g, self.max_fall, self.tall
        entries, taken = stacks[lowest], []
        for _ in repeat(None, BATCH):
            if not entries:
                del stacks[lowest]
                if not stacks:
                    break
                while lowest not in stacks:
                    lowest += 1
                if len(entries := stacks[lowest]) >= tall:
                    break
            entry = entries.pop()
            if came_from[index := entry >> 3]:
                continue
            came_from[index] = move = entry & 7
            cost_so_far[index] = cost = cost_so_far[index + to_parent[move]] + costs[index]
            taken.append(index)
            if index in goals:
                stacks.clear()
                break
            inherited = g * cost
            # Written out, because a loop over the moves takes half as long again.
            if not came_from[near := index - stride]:
                stacks[inherited + own_part[near]].append(8 * near + NORTH)
            if not came_from[near := index - 1]:
                stacks[inherited + own_part[near]].append(8 * near + WEST)
            if not came_from[near := index + stride]:
                stacks[inherited + own_part[near]].append(8 * near + SOUTH)
            if not came_from[near := index + 1]:
                stacks[inherited + own_part[near]].append(8 * near + EAST)
            if max_fall:
                for fallen in range(lowest - max_fall, lowest):
                    if fallen in stacks:
                        if not entries:
                            del stacks[lowest]
                        entries = stacks[lowest := fallen]
                        break
        self.lowest = lowest
        return np.fromiter(taken, np.intp, len(taken))

    def take_level(self) -> Ints:
        """Take from the lowest stack alone, until it is empty or a pause is due."""
        came_from, entries = self.tree.came_from_bytes, self.stacks[self.lowest]
        level_moves, moves_by_bits = self.level_moves, self.moves_by_bits
        taken = []
        for _ in repeat(None, BATCH):
            if not entries:
                break
            entry = entries.pop()
            if came_from[index := entry >> 3]:
                continue
            came_from[index] = entry & 7
            taken.append(index)
            if bits := level_moves[index]:
                if bits == GOAL:
                    self.stacks.clear()
                    break
                for offset, move in moves_by_bits[bits]:
                    if not came_from[near := index + offset]:
                        entries.append(8 * near + move)
        indices = np.fromiter(taken, np.intp, len(taken))
        estimates = self.estimates(indices)
        self.tree.cost_so_far[indices] = (np.int64(self.lowest) - estimates) // self.priority.g
        if self.stacks:
            self.add_higher_neighbours(indices, estimates)
        return indices

    def add_higher_neighbours(self, taken: Ints, estimates: Ints) -> None:
        """Add the neighbours that `take_level` left out, in the order in which `take_singly` would have."""
        neighbours = np.stack([taken + offset for offset, _ in self.moves], axis=1).ravel()
        offers = np.flatnonzero(self.tree.came_from.take(neighbours) == FREE)  # each is 4 × a turn + a move's place
        neighbours = neighbours.take(offers)
        entries = 8 * neighbours + np.take(MOVES_IN_ORDER, offers & 3)
        rises = self.own_parts.take(neighbours) - estimates.take(offers >> 2)
        higher, narrowest = np.flatnonzero(rises > 0), np.min_scalar_type(rises.max(initial=0))
        add_to_buckets(self.stacks, self.lowest, entries.take(higher), rises.take(higher).astype(narrowest))

    def find_level_moves(self) -> Iterator[None]:
        """Fill in `level_moves`, with pauses. Moves onto walls and onto squares that are taken are left out."""
        came_from, stride = self.tree.came_from, self.tree.stride
        self.level_moves = bytearray(came_from.size)
        bits = np.frombuffer(self.level_moves, np.uint8)
        for first in range(stride, bits.size - stride, BAND):
            band = slice(first, min(first + BAND, bits.size - stride))
            estimates = self.estimates(band)
            for bit, (offset, _) in enumerate(self.moves):
                near = slice(band.start + offset, band.stop + offset)
                bits[band] |= ((self.own_parts[near] == estimates) & (came_from[near] == FREE)) * np.uint8(1 << bit)
            yield
        bits[list(self.goals)] = GOAL
