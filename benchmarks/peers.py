"""What mazeviz is measured beside: the usual ways to make and solve a maze in Python."""

import random
from collections import deque
from heapq import heappop, heappush

import numpy as np
from scipy.sparse import coo_array, csgraph

from mazeviz.engine.arrays import Ints, Mask, Position


def backtracker(side: int, seed: int = 1) -> Mask:
    """A depth-first maze of side×side cells, in tight plain Python."""
    width = 2 * side + 1
    chance = random.Random(seed).random
    walls = bytearray(b"\1" * width * width)
    fresh = bytearray(width * (width + 2))  # the spare rows stop moves off the top and bottom
    for row in range(1, width, 2):
        fresh[row * width + 1 : (row + 1) * width : 2] = b"\1" * side
    moves = (2, -2, 2 * width, -2 * width)
    stack = [width + 1]
    walls[width + 1] = fresh[width + 1] = 0
    while stack:
        here = stack[-1]
        if options := [here + move for move in moves if fresh[here + move]]:
            there = options[int(chance() * len(options))]
            fresh[there] = walls[there] = walls[(here + there) // 2] = 0
            stack.append(there)
        else:
            stack.pop()
    return np.frombuffer(walls, bool).reshape(width, width)


def deque_search(walls: Mask, start: Position, goal: Position) -> int:
    """The length of the route, by a queue and a dictionary of parents. The maze needs a border."""
    width, blocked = walls.shape[1], walls.tobytes()
    first, last = start[1] * width + start[0], goal[1] * width + goal[0]
    parents, queue = {first: first}, deque([first])
    while (here := queue.popleft()) != last:
        for there in (here + 1, here + width, here - 1, here - width):
            if not blocked[there] and there not in parents:
                parents[there] = here
                queue.append(there)
    return route_length(parents, first, last, width)


def scipy_search(walls: Mask, start: Position, goal: Position) -> int:
    """The length of the route, by building a sparse graph and asking SciPy. The maze needs a border."""
    width, floor = walls.shape[1], ~walls.ravel()
    across, down = (np.flatnonzero(floor[:-move] & floor[move:]) for move in (1, width))
    edges = np.concatenate([across, down]), np.concatenate([across + 1, down + width])
    graph = coo_array((np.ones(len(edges[0])), edges), (walls.size, walls.size)).tocsr()
    first, last = start[1] * width + start[0], goal[1] * width + goal[0]
    _, parents = csgraph.breadth_first_order(graph, first, directed=False)
    return route_length(parents.data, first, last, width)


def scipy_dijkstra(walls: Mask, costs: Ints, start: Position, goal: Position) -> int:
    """The cost of the route, by building a sparse graph and asking SciPy. The maze needs a border."""
    width, floor = walls.shape[1], ~walls.ravel()
    across, down = (np.flatnonzero(floor[:-move] & floor[move:]) for move in (1, width))
    one, other = np.concatenate([across, down]), np.concatenate([across + 1, down + width])
    sources, targets = np.concatenate([one, other]), np.concatenate([other, one])
    graph = coo_array((costs.ravel()[targets].astype(float), (sources, targets)), (walls.size, walls.size)).tocsr()
    first, last = start[1] * width + start[0], goal[1] * width + goal[0]
    totals, parents = csgraph.dijkstra(graph, indices=first, return_predecessors=True)
    route_length(parents.data, first, last, width)
    return int(totals[last])


def heap_astar(walls: Mask, start: Position, goal: Position) -> int:
    """The length of the route, by A* with `heapq` and dictionaries. The maze needs a border."""
    width, blocked = walls.shape[1], walls.tobytes()
    goal_x, goal_y = goal
    first, last = start[1] * width + start[0], goal_y * width + goal_x
    parents, moves, heap = {first: first}, {first: 0}, [(0, first)]
    while (here := heappop(heap)[1]) != last:
        so_far = moves[here] + 1
        for there in (here + 1, here + width, here - 1, here - width):
            if not blocked[there] and (there not in moves or so_far < moves[there]):
                parents[there], moves[there] = here, so_far
                heappush(heap, (so_far + abs(there % width - goal_x) + abs(there // width - goal_y), there))
    return route_length(parents, first, last, width)


def route_length(parents: dict[int, int] | memoryview, first: int, last: int, width: int) -> int:
    """It lists the positions too, in the same way as `solve`. A memoryview is read faster than its array."""
    route = [here := last]
    while here != first:
        route.append(here := parents[here])
    ys, xs = np.divmod(route[::-1], width)
    numbers = np.arange(max(width, ys.max() + 1), dtype=object)
    return len(list(zip(numbers.take(xs), numbers.take(ys), strict=True))) - 1


def textbook_collapse(sample: np.ndarray, width: int, height: int, seed: int) -> np.ndarray | None:
    """The overlapping model as it is usually written with NumPy: a table of booleans, and a stack of changed squares.

    Gives each square's pattern, or None at a contradiction.
    """
    pieces = np.lib.stride_tricks.sliding_window_view(np.pad(sample, (0, 2), "wrap"), (3, 3)).reshape(-1, 3, 3)
    ways = [np.rot90(side, turns, (1, 2)) for side in (pieces, pieces[..., ::-1]) for turns in range(4)]
    patterns, weights = np.unique(np.concatenate(ways), axis=0, return_counts=True)
    right = (patterns[:, None, :, 1:] == patterns[None, :, :, :-1]).all(axis=(2, 3))
    below = (patterns[:, None, 1:] == patterns[None, :, :-1]).all(axis=(2, 3))
    fits = {(1, 0): right, (0, 1): below, (-1, 0): right.T, (0, -1): below.T}
    chance = np.random.default_rng(seed)
    wave = np.ones((height, width, len(patterns)), bool)
    counts, noise = wave.sum(axis=2), chance.random((height, width))
    while (counts > 1).any():
        y, x = np.unravel_index(np.where(counts > 1, counts + noise, np.inf).argmin(), counts.shape)
        odds = weights * wave[y, x]
        wave[y, x], counts[y, x] = np.arange(len(odds)) == chance.choice(len(odds), p=odds / odds.sum()), 1
        changed = [(x, y)]
        while changed:
            x, y = changed.pop()
            for (dx, dy), fit in fits.items():
                if 0 <= (u := x + dx) < width and 0 <= (v := y + dy) < height:
                    wave[v, u] &= fit[wave[y, x]].any(axis=0)
                    if not (count := np.count_nonzero(wave[v, u])):
                        return None
                    if count < counts[v, u]:
                        counts[v, u] = count
                        changed.append((u, v))
    return wave.argmax(axis=2)
