"""The search tree laid out as a diagram: cost so far runs to the right, and the route is a straight line."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Floats, Ints
from mazeviz.engine.search_tree import Tree, trace
from mazeviz.model.tracks.search_history import BAND, SearchHistory, pass_up

MAX_DRAWN_BRANCHES = 400  # a tree with more shows only its `LONGEST`
LONGEST = 110
MAX_POINTS = 4000
PIECE = 10  # points of a branch that are drawn in one colour


class Branch(NamedTuple):
    """The longest way down from a square that is not on a longer branch. `indices` begins with that square's parent."""

    indices: Ints
    row: int = 0


class Diagram(NamedTuple):
    """Lines through points that each lie both in the maze and in the diagram. Piece n begins at point `starts[n]`."""

    squares: Ints  # rows of x, y
    points: Ints  # rows of cost so far and row
    times: Floats  # the step by which the line has reached each point
    durations: Floats  # the steps that it takes from the point before
    until: Ints  # the last step at which each point leads to the frontier
    starts: Ints
    trunk: Ints  # the points of the first branch, which is the route if there is one
    branches: int
    all_branches: int


def unfolded(history: SearchHistory, size: int, goal: int | None) -> Generator[object, None, Diagram]:
    """The diagram of the first `size` squares of the tree. `goal` is the index at which the route ends."""
    tree = history.tree
    order = tree.order[:size]
    if not history.task.algorithm.by_layers:
        order = order[tree.cost_so_far.take(order).argsort(kind="stable")]
    layer_ends = [*(np.flatnonzero(np.diff(tree.cost_so_far.take(order))) + 1).tolist(), size]
    yield None
    # Each square learns its farthest descendant, by position in that order. The goal outranks them all.
    farthest = np.zeros(tree.came_from.size, np.int32)
    farthest[order] = np.arange(size, dtype=np.int32)
    if goal is not None:
        farthest[goal] = size
    yield from pass_up(tree, order, layer_ends, farthest)

    # A square begins a branch if its parent's farthest descendant is not its own.
    bands = [order[:1]]
    for band in np.array_split(order, size // BAND + 1):
        bands.append(band[farthest.take(band) != farthest.take(tree.parents(band))])
        yield None
    heads = np.concatenate(bands)
    forks = tree.parents(heads)
    tips = np.where(farthest[heads] == size, goal or 0, order.take(farthest[heads], mode="clip"))
    lengths = tree.cost_so_far[tips] - tree.cost_so_far[forks]
    longest_first = [0, *(1 + np.argsort(-lengths[1:], kind="stable")[:MAX_DRAWN_BRANCHES]).tolist()]
    branches = []
    for number in longest_first[: LONGEST if len(heads) > MAX_DRAWN_BRANCHES else None]:
        indices = yield from trace(tree.came_from_bytes, tree.to_parent, int(forks[number]), int(tips[number]))
        branches.append(Branch(indices))
    return diagram_of(history, in_rows(tree, branches), len(heads))


def in_rows(tree: Tree, branches: list[Branch]) -> list[Branch]:
    """Each branch goes just outside all that it passes over. Placed depth first from the right, none cross."""
    owned = [branches[0].indices, *(branch.indices[1:] for branch in branches[1:])]
    owners, squares = np.repeat(np.arange(len(owned)), [len(indices) for indices in owned]), np.concatenate(owned)
    sorter = squares.argsort()
    parents = owners[sorter[squares.searchsorted([branch.indices[0] for branch in branches], sorter=sorter)]]
    # Only the order of the branches' ends matters, and costs can be too large for an array of that length.
    ends = tree.cost_so_far[[branch.indices[[0, -1]] for branch in branches]]
    spans = np.unique(ends, return_inverse=True)[1].reshape(-1, 2).tolist()
    children: list[list[int]] = [[] for _ in branches]
    for number in sorted(range(1, len(branches)), key=lambda number: spans[number][0]):
        children[parents[number]].append(number)

    heights = {side: np.zeros(ends.size, int) for side in (-1, 1)}  # of what lies above the trunk, and below
    placed, todo = branches[:1], [(number, 0) for number in children[0]]
    while todo:
        number, side = todo.pop()
        span = slice(spans[number][0], spans[number][1] + 1)
        side = side or min(heights, key=lambda side: heights[side][span].max())
        heights[side][span] = row = heights[side][span].max() + 1
        placed.append(Branch(branches[number].indices, side * int(row)))
        todo += [(child, side) for child in children[number]]
    return placed


def diagram_of(history: SearchHistory, branches: list[Branch], all_branches: int) -> Diagram:
    tree = history.tree
    stride = 1 + sum(len(branch.indices) for branch in branches) // MAX_POINTS
    row_of = np.zeros(tree.came_from.size, np.int16)  # by index, for the squares that branches leave from
    indices, rows, times, starts = [], [], [], []
    count = 0
    for branch in branches:
        row_of[branch.indices[1:]] = branch.row
        last = len(branch.indices) - 1
        # After the parent comes a bend: the same square again, but already in the branch's own row.
        kept = np.concatenate([[0, 0], np.arange(1, last, stride), [last]])
        cuts = np.arange(0, len(kept) - 1, PIECE)
        kept = np.sort(np.append(kept, kept[cuts[1:]]))  # a piece begins where the last one ends
        indices.append(branch.indices[kept])
        rows.append(np.full(len(kept), branch.row))
        rows[-1][0] = row_of[branch.indices[0]]
        times.append(history.joined[indices[-1]].astype(float))
        times[-1][1] = max(times[-1][2] - 0.5, times[-1][0])
        starts.append(count + cuts + np.arange(len(cuts)))
        count += len(kept)
    all_indices, all_times = np.concatenate(indices), np.concatenate(times)
    return Diagram(
        squares=tree.squares(all_indices),
        points=np.stack([tree.cost_so_far[all_indices], np.concatenate(rows)], axis=1),
        times=all_times,
        durations=np.diff(all_times, prepend=0).clip(0.5, history.longest_link),
        until=history.until[all_indices],
        starts=np.concatenate(starts),
        trunk=np.arange(len(indices[0])),
        branches=len(branches),
        all_branches=all_branches,
    )
