"""From the window's state to what the renderer is told, and to the title."""

from dataclasses import replace

from mazeviz.app.actions import form, touring
from mazeviz.app.focus import Cursor, Curtain, Form, Picking
from mazeviz.app.input import keys
from mazeviz.app.state import State
from mazeviz.engine.arrays import Position
from mazeviz.playback.moment import BEGINNING
from mazeviz.view.phases.table import state_of
from mazeviz.view.printable import printable
from mazeviz.view.scene import Scene

IDLE_SECONDS = 2.5  # after which a cursor on a clean board, or in the loop, is put away


def scene_of(state: State) -> Scene:
    player, focus, stop = state.player, state.focus, touring.present_stop(state)
    picker = focus.picker if isinstance(focus, Picking) else None
    return Scene(
        state.timeline,
        player.moment,
        replace(state.look, panel=True, clean=False) if isinstance(focus, Form) else state.look,
        state.camera,
        state.lens,
        status=status_of(state),
        caption=stop.caption if stop and not picker else "",
        stops=touring.marks(state),
        hints=keys.hints(state.mode),
        cursor=cursor_of(state),
        tool=state.tool,
        walker=state.session.walker,
        walking=bool(state.walking),
        overview=(state.camera_taken or not (state.touring or state.looping)) and not state.look.clean,
        intro=player.moment == BEGINNING and player.paused and not player.target,
        picker=picker,
        controls=form.controls(state),
        keys=keys.overlay() if isinstance(focus, Curtain) and focus.kind == "keys" else None,
        message=state.message.text,
        progress=progress_of(state),
        since_arrival=player.since_arrival,
        unattended=state.unattended,
    )


def cursor_of(state: State) -> Position | None:
    idle = (state.look.clean or state.unattended) and state.idle > IDLE_SECONDS and isinstance(state.focus, Cursor)
    return None if state.walking or idle else state.cursor


def progress_of(state: State) -> tuple[str, float] | None:
    timeline, recording = state.timeline, state.desk.recording
    if recording:
        return "Recording the show. Ctrl+R cancels.", recording.latest if isinstance(recording.latest, float) else 0
    if state.desk.opening:
        return "Opening…", 0
    if not timeline.knows(state.player.wanted) and not timeline.complete and not state.unattended:
        return "Working ahead…", timeline.offset(state.player.moment, timeline.share)
    return None


def status_of(state: State) -> str:
    player = state.player
    resting = state.walking or state.timeline.at_end(player.moment)
    return "paused" if player.paused and not resting else f"{player.speed:g}× speed"


def title_of(state: State) -> str:
    scene = Scene(state.timeline, state.player.moment, status=status_of(state), walking=bool(state.walking))
    paused = ", paused" * (scene.status == "paused")
    return printable(f"{state_of(scene)}{paused} - {state.show.label} - mazeviz")
