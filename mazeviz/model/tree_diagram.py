"""The tree laid out as a diagram: distance runs to the right, and the route is a straight line."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mazeviz.engine.arrays import Floats, Ints
from mazeviz.engine.search.tree import trace
from mazeviz.model.tracks.search_history import SearchHistory, pass_up

MAX_BRANCHES, HEAVIEST = 640, 220  # a tree with more than the first shows only the second
MAX_POINTS = 5000
PIECE = 10  # points of a branch that are drawn in one colour


class Branch(NamedTuple):
    """The longest way down from a square that is not on a longer branch. `indices` begins with that square's parent."""

    indices: Ints
    first: int  # the distance of that parent
    row: int = 0


@dataclass(frozen=True)
class Diagram:
    """Lines through points that each lie both in the maze and in the diagram. Piece n begins at `starts[n]`."""

    squares: Ints  # rows of x, y
    points: Ints  # rows of distance and row
    times: Floats  # the step by which the line has reached it
    until: Ints
    starts: Ints
    trunk: Ints  # the points of the first branch, which is the route if there is one
    branches: int
    all_branches: int


def unfolded(history: SearchHistory, size: int, goal: int | None) -> Generator[object, None, Diagram]:
    """Of the first `size` squares of the tree."""
    tree = history.tree
    order = tree.order[:size]
    if history.task.rank:
        order = order[tree.depth.take(order).argsort(kind="stable")]
    ends = np.bincount(tree.depth.take(order))[1:].cumsum().tolist()
    yield None
    # Each square learns its deepest descendant, by its place in that order. The goal outranks them all.
    tips = np.zeros(tree.depth.size, np.int32)
    tips[order] = np.arange(size, dtype=np.int32)
    if goal is not None:
        tips[goal] = size
    yield from pass_up(tree, order, ends, tips)
    heads = []
    for band in np.array_split(order, size // 100_000 + 1):
        heads.append(band[(tips.take(band) != tips.take(tree.parents(band))) | (band == order[0])])
        yield None
    head = np.concatenate(heads)
    tip = np.where(tips[head] == size, goal or 0, order.take(tips[head], mode="clip"))
    lengths = tree.depth[tip] - tree.depth[head] + 1
    chosen = np.argsort(-np.where(head == order[0], size + 1, lengths), kind="stable")
    chosen = chosen[: HEAVIEST if len(chosen) > MAX_BRANCHES else None]
    branches = []
    for index in chosen.tolist():
        moves = int(lengths[index]) - (head[index] == order[0])
        indices = yield from trace(tree.came_from_bytes, tree.to_parent, int(tip[index]), moves)
        branches.append(Branch(indices, int(tree.depth[indices[0]]) - 1))
    return diagram_of(history, in_rows(branches), len(head))


def in_rows(branches: list[Branch]) -> list[Branch]:
    """Each goes just outside all that it passes over. From right to left and each with its own first, none cross."""
    owner = np.repeat(
        np.arange(len(branches)), [len(branch.indices) - (index > 0) for index, branch in enumerate(branches)]
    )
    owned = np.concatenate([branch.indices[index > 0 :] for index, branch in enumerate(branches)])
    sorter = owned.argsort()
    parents = owner[sorter[owned.searchsorted([branch.indices[0] for branch in branches], sorter=sorter)]]
    children: list[list[int]] = [[] for _ in branches]
    for index in sorted(range(1, len(branches)), key=lambda index: branches[index].first):
        children[parents[index]].append(index)

    reach = max(branch.first + len(branch.indices) for branch in branches) + 1
    skylines = {side: np.zeros(reach, int) for side in (-1, 1)}
    placed, todo = branches[:1], [(index, 0) for index in children[0]]
    while todo:
        index, side = todo.pop()
        indices, first, _ = branches[index]
        span = slice(first, first + len(indices))
        side = side or min(skylines, key=lambda side: skylines[side][span].max())
        skylines[side][span] = row = skylines[side][span].max() + 1
        placed.append(Branch(indices, first, side * int(row)))
        todo += [(child, side) for child in children[index]]
    return placed


def diagram_of(history: SearchHistory, branches: list[Branch], all_branches: int) -> Diagram:
    tree = history.tree
    stride = 1 + sum(len(branch.indices) for branch in branches) // MAX_POINTS
    rows = np.zeros(tree.depth.size, np.int16)  # of the squares that branches leave from
    indices, heights, delays, starts, trunk = [], [], [], [], np.empty(0, int)
    count = 0
    for number, branch in enumerate(branches):
        rows[branch.indices[1:]] = branch.row
        last = len(branch.indices) - 1
        # After the parent comes a bend: the same square again, but already in the branch's own row.
        kept = np.concatenate([[0, 0], np.arange(1, last, stride), [last]])
        height = np.full(len(kept), branch.row)
        height[0] = rows[branch.indices[0]]
        cuts = np.arange(0, len(kept) - 1, PIECE)
        doubled = np.sort(np.append(np.arange(len(kept)), cuts[1:]))  # a piece begins where the last one ends
        indices.append(branch.indices[kept[doubled]])
        heights.append(height[doubled])
        times = history.joined[indices[-1]].astype(float)
        times[1] = max(times[2] - 0.5, times[0])
        delays.append(times)
        starts.append(count + cuts + np.arange(len(cuts)))
        count += len(doubled)
        trunk = trunk if number else np.arange(count)
    index = np.concatenate(indices)
    points = np.stack([tree.depth[index] - 1, np.concatenate(heights)], axis=1)
    times, first_points = np.concatenate(delays), np.concatenate(starts)
    return Diagram(
        tree.squares(index), points, times, history.until[index], first_points, trunk, len(branches), all_branches
    )
