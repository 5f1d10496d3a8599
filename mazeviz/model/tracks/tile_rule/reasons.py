"""Why a cell holds what it holds: how it got its tile, and which tiles each neighbour allowed."""

from typing import Literal, NamedTuple

from mazeviz.engine.arrays import Position
from mazeviz.engine.tiles import ALL, OFFERS, SIDES, members
from mazeviz.model.moment import Moment
from mazeviz.model.tracks.tile_rule.track import Cell, TileTrack

# A cell is "left empty" if growth stopped before it had a tile.
State = Literal["untouched", "superposed", "chosen", "first", "spark", "pick", "left empty"]


class Neighbour(NamedTuple):
    side: Position  # the way from the cell to it
    then: int  # its set just before the sweep that touched the cell; empty if no sweep has
    now: int
    is_in_maze: bool = True
    is_late_pick: bool = False  # picked by hand after that sweep, while the cell was still undecided

    @property
    def allowed(self) -> int:
        """The cell's tiles that could join it then."""
        return int(OFFERS[SIDES.index(self.side), self.then])

    @property
    def joining(self) -> int:
        """The tiles that could join it now."""
        return int(OFFERS[SIDES.index(self.side), self.now])


class Reasons(NamedTuple):
    """Why one cell holds what it holds at one moment."""

    state: State
    round: int  # in which it was touched
    tile: int | None  # once it is decided
    allowed: int  # the set that a sweep gave it, or all eight
    chances: tuple[float, ...]  # for each tile
    neighbours: tuple[Neighbour, ...]

    @property
    def possible(self) -> list[int]:
        """The allowed tiles that have a chance."""
        return [tile for tile, chance in enumerate(self.chances) if chance]

    @property
    def allowing(self) -> list[Neighbour]:
        return [neighbour for neighbour in self.neighbours if neighbour.allowed]


def reasons_for(growth: TileTrack, position: Position, moment: Moment) -> Reasons:
    cell, history, settings = growth.cell(position, moment), growth.history, growth.settings
    touched, decided = history.touched[position[::-1]], history.decided[position[::-1]]
    neighbours = []
    for side, then in zip(SIDES, cell.around, strict=True):
        x, y = position[0] + side[0], position[1] + side[1]
        if not (0 <= x < settings.width and 0 <= y < settings.height and history.inside[y, x]):
            neighbours.append(Neighbour(side, then, 0, is_in_maze=False))
            continue
        other, step = growth.cell((x, y), moment), history.decided[y, x]
        is_pick = other.decided is not None and other.decided.kind == "pick"
        is_late = cell.first != ALL and step > touched and (not cell.decided or step < decided)
        neighbours.append(Neighbour(side, then, other.tiles, is_late_pick=bool(is_pick and is_late)))
    now = growth.step_at(moment)
    state = state_of(cell, has_ended=now > 0 and growth.summaries[now - 1].kind == "done")
    tile = members(cell.tiles)[0] if cell.decided else None
    return Reasons(state, cell.touched.round if cell.touched else 0, tile, cell.first, cell.chances, tuple(neighbours))


def state_of(cell: Cell, *, has_ended: bool) -> State:
    if not cell.decided:
        return "left empty" if has_ended else "superposed" if cell.touched else "untouched"
    if cell.decided.kind == "collapse":
        return "spark" if cell.first == ALL else "chosen"
    return "first" if cell.decided.kind == "first" else "pick"
