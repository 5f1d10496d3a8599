"""Actions for picking a cell's tile by hand."""

from dataclasses import replace

from mazeviz.app.actions.choices import cycled
from mazeviz.app.actions.cursor import cursor, cursor_or_default
from mazeviz.app.focus import Cursor, Picking
from mazeviz.app.state import State
from mazeviz.engine.errors import BadInput
from mazeviz.engine.settings import Pick
from mazeviz.engine.tiles import ALL, members
from mazeviz.model import edits
from mazeviz.model.moment import Moment, Phase
from mazeviz.model.tracks.growth_history import cell_of
from mazeviz.view.scene import Picker


def can_act(state: State) -> bool:
    """Whether Enter would do anything: in growth, only on a cell that is still to be decided."""
    growth = state.board.growth
    if not growth or state.track is not growth:
        return True
    moment = Moment(Phase.GROW, max(state.player.moment.current, 1))
    return (
        growth.summary_at(moment).kind != "done"
        and not growth.cell(cell_of(cursor_or_default(state), growth.settings), moment).decided
    )


def open_picker(state: State) -> None:
    growth, player = state.board.growth, state.player
    assert growth
    moment = Moment(Phase.GROW, max(player.moment.current, 1))
    position = cell_of(cursor(state), growth.settings)
    cell = growth.cell(position, moment)
    if growth.summaries[moment.current - 1].kind == "done":
        raise BadInput("Growth is over. Step back with Z to pick a tile.")
    if cell.decided:
        raise BadInput("This cell is decided already. Step back with Z, or pick another.")
    tiles = tuple(members(cell.tiles or ALL))
    state.focus = Picking(Picker(position, tiles, tiles[0]), player.playing)
    player.hold(moment)


def picking(state: State) -> Picking:
    assert isinstance(state.focus, Picking)
    return state.focus


def point_at(state: State, tile: int) -> None:
    state.focus = replace(picking(state), picker=picking(state).picker._replace(chosen=tile))


def move_picker(state: State, way: int) -> None:
    _, tiles, chosen = picking(state).picker
    point_at(state, cycled(tiles, chosen, way))


def pick(state: State, place: int | None = None) -> None:
    """Take the tile at this place in the picker, or the chosen one."""
    assert state.board.growth
    position, tiles, chosen = picking(state).picker
    if place is None or place < len(tiles):
        step = state.player.moment.current
        choice = Pick(*position, chosen if place is None else tiles[place], state.board.growth.ticks(step))
        state.session.change(edits.with_pick(state.chapter, choice))
        state.player.hold(Moment(Phase.GROW, step + 1))
        close_picker(state)


def close_picker(state: State) -> None:
    state.player.paused, state.focus = not picking(state).was_playing, Cursor()
    state.player.seek(state.player.wanted)
