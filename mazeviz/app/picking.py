"""Actions for picking a cell's tile by hand."""

from mazeviz.app.choices import cycled
from mazeviz.app.cursor import cursor
from mazeviz.app.state import State
from mazeviz.engine.errors import BadInput
from mazeviz.engine.growth.tiles import ALL, members
from mazeviz.engine.settings import Pick
from mazeviz.playback import edits
from mazeviz.playback.growing import cell_of
from mazeviz.playback.moment import Moment, Phase
from mazeviz.view.scene import Picker


def open_picker(state: State) -> None:
    growing, player = state.timeline.growing, state.player
    assert growing
    moment = Moment(Phase.GROW, max(player.moment.current, 1))
    position = cell_of(cursor(state), growing.settings)
    cell = growing.cell(position, moment)
    if growing.beats[moment.current - 1].kind == "done":
        raise BadInput("Growth is over. Step back with Z to pick a tile.")
    if cell.decided:
        raise BadInput("This cell is decided already. Step back with Z, or pick another.")
    tiles = tuple(members(cell.tiles or ALL))
    state.picker, state.was_playing = Picker(position, tiles, tiles[0]), player.playing
    player.hold(moment)


def move_picker(state: State, way: int) -> None:
    assert state.picker
    _, tiles, chosen = state.picker
    state.picker = state.picker._replace(chosen=cycled(tiles, chosen, way))


def pick(state: State, place: int | None = None) -> None:
    """Take the tile at this place in the picker, or the chosen one."""
    assert state.picker and state.timeline.growing
    position, tiles, chosen = state.picker
    if place is None or place < len(tiles):
        step = state.player.moment.current
        choice = Pick(*position, chosen if place is None else tiles[place], state.timeline.growing.ticks(step))
        show = state.show
        if show.goals or show.treasures or show.hazards or show.flipped:
            state.say("The maze changes, so its markers and edits are gone. Ctrl+Z brings them back.")
        state.session.change(edits.with_pick(state.show, choice))
        state.player.hold(Moment(Phase.GROW, step + 1))
        close_picker(state)


def close_picker(state: State) -> None:
    state.picker, state.player.paused = None, not state.was_playing
    state.player.seek(state.player.wanted)
