"""The moments at which the tile rule can best be seen. Saved talks name some that the built-in one does not."""

from collections.abc import Iterator, Sequence

import numpy as np

from mazeviz.engine.arrays import Position
from mazeviz.engine.tiles import ALL, OFFERS, SIDES
from mazeviz.model.moment import BEGINNING, Moment, Phase
from mazeviz.model.tracks.tile_rule.history import StepSummary, TileHistory
from mazeviz.model.tracks.track import CloseUp, Landmark

CHOOSING = 0.7  # of a step before a collapse ends: each cell's tile is lit, and has not yet swollen
ONWARD = (1, 0), (0, 1)


def growth_landmarks(history: TileHistory, summaries: Sequence[StepSummary], depth: int) -> Iterator[Landmark]:
    first = left, top = summaries[0].where
    kinds = [summary.kind for summary in summaries]
    sweep = kinds.index("adjust") + 1 if "adjust" in kinds else len(kinds)
    collapse = kinds.index("collapse", sweep) + 1 if "collapse" in kinds[sweep:] else 0
    near_first = history.touched[top : top + 2 * depth + 1, max(left - 2 * depth, 0) : left + 2 * depth + 1]
    early = (near_first > 0) & (near_first < max(collapse, 2))
    early_rows = max(int(np.flatnonzero(early.any(axis=1))[-1]) + 1, 2)

    def at(name: str, step: float, cell: Position, cells: Sequence[Position] = ()) -> Landmark:
        reach: float
        if name == "spark":
            reach = 17  # a spark needs something round it to be placed by
        elif cell in (first, (left + 1, top), (left, top + 1)):
            reach = early_rows + 0.3  # from the first tile, growth goes only downwards
        else:
            reach = 2 * depth + 3
        close_up = CloseUp((2 * cell[0] + 2, 2 * cell[1] + 2), reach)
        return Landmark(name, Moment(Phase.GROW, step), close_up, tuple(cells))

    yield from (Landmark(name, BEGINNING) for name in ("words", "tiles"))
    yield at("first", 1, first, [first])
    if collapse:
        where = summaries[sweep - 1].where
        yield at("sweep", sweep, where)
        if sweep == 2 and (bare := beside_bare_floor(history, first)):
            yield at("bare", sweep, where, bare)
        if collapse - 1 > sweep:
            yield at("sweeps", collapse - 1, where)
        yield at("choosing", collapse - CHOOSING, where)
        if missed := missed_each_other(history, collapse, where, 2 * depth):
            yield at("missed", collapse, where, missed)
        yield from (at(name, collapse, where) for name in ("collapse", "textbook"))
    for step, summary in enumerate(summaries, 1):
        if len(summary.sparks) and step > collapse:
            x, y = summary.sparks[0].tolist()
            yield at("spark", step, (x, y), [(x, y)])
            break


def offered_towards(tiles: int, way: Position) -> int:
    """What a cell with these tiles offers to its neighbour that way."""
    return int(OFFERS[SIDES.index((-way[0], -way[1])), tiles])


def beside_bare_floor(history: TileHistory, first: Position) -> list[Position]:
    """The cells next to the first tile towards which that tile has no wall."""
    (x, y), (height, width) = first, history.tiles.shape
    bare = [(x + dx, y + dy) for dx, dy in ONWARD if not offered_towards(history.tiles[y, x], (dx, dy))]
    return [(x, y) for x, y in bare if x < width and y < height and history.inside[y, x]]


def missed_each_other(history: TileHistory, collapse: int, near: Position, reach: int) -> list[Position]:
    """Two cells of one collapse that could have joined and did not, though one turned a wall to the other."""
    left, top = (max(side - reach, 0) for side in near)
    part = np.s_[top : near[1] + reach + 1, left : near[0] + reach + 1]
    ys, xs = np.nonzero((history.decided[part] == collapse) & (history.sets[part] > 0))
    chose = set(zip((left + xs).tolist(), (top + ys).tolist(), strict=True))
    pairs = []
    for x, y in sorted(chose):
        for dx, dy in ONWARD:
            if (x + dx, y + dy) in chose:
                ours, theirs = int(history.tiles[y, x]), int(history.tiles[y + dy, x + dx])
                could = offered_towards(history.sets[y, x], (dx, dy)) & history.sets[y + dy, x + dx]
                offered = offered_towards(ours, (dx, dy))
                walls_facing = bool(offered) + bool(offered_towards(ALL, (dx, dy)) & theirs)
                if could and walls_facing and not offered & theirs:
                    pairs.append((walls_facing, [(x, y), (x + dx, y + dy)]))
    return max(pairs, key=lambda pair: pair[0])[1] if pairs else []
