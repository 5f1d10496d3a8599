"""Actions that move the playhead."""

import numpy as np

from mazeviz.app.actions import exploring
from mazeviz.app.actions.choices import next_rung
from mazeviz.app.state import State
from mazeviz.engine.errors import BadInput
from mazeviz.model.moment import BEGINNING, END, FINISHED, Moment
from mazeviz.model.player import SPEEDS
from mazeviz.view.camera import NEAR

NO_GOAL = "Pick a goal first: click a square, or press Enter."


def leave_tour(state: State) -> None:
    """Any other way of moving hands the whole maze back."""
    state.tour.pending.clear()
    if state.tour.on and not state.camera_taken and not state.chapter.plane:
        state.camera.fit()
    state.tour.on = state.look.present


def play_or_pause(state: State) -> None:
    player = state.player
    leave_tour(state)
    if player.playing or state.unattended:
        player.pause()
    elif state.timeline.at_end(player.moment) and not state.looping:
        replay_search(state)
    else:
        player.play()


def play_backwards(state: State) -> None:
    leave_tour(state)
    if state.player.playing and state.player.target == BEGINNING:
        state.player.pause()
    else:
        state.player.play(BEGINNING)


def step(state: State, direction: int) -> None:
    state.tour.on = state.look.present
    if direction > 0 and state.player.landing == FINISHED and not state.chapter.has_goal:
        raise BadInput(NO_GOAL)
    state.player.step(direction)


def fine_step(state: State, direction: int) -> None:
    state.tour.on = state.look.present
    state.player.fine_step(direction)
    if square := state.timeline.part_at(state.player.moment):
        state.camera.follow(np.add(square, state.board.corner).tolist(), 16 if state.camera.scale < NEAR else 0)


def jump(state: State, moment: Moment) -> None:
    leave_tour(state)
    state.session.wants_goal = moment > FINISHED and moment != END
    state.player.seek(moment)


def replay_search(state: State) -> None:
    if not state.chapter.has_goal:
        raise BadInput(NO_GOAL)
    state.player.paused = False
    jump(state, FINISHED)


def change_speed(state: State, way: int) -> None:
    state.player.speed = next_rung(SPEEDS, state.player.speed, way)
    if not state.player.paused:
        state.player.pace = None


def can_undo(state: State) -> bool:
    return bool(state.session.past.before)


def undo(state: State, *, redo: bool = False) -> None:
    plane = state.chapter.plane
    if not (state.session.redo() if redo else state.session.undo()):
        raise BadInput(f"Nothing to {'redo' if redo else 'undo'}.")
    state.tour.stop = state.tour.solver = None
    if plane and state.chapter.plane not in (plane, None):
        state.centre_on_foot()
    state.say("Redone." if redo else "Undone.")


def toggle_loop(state: State) -> None:
    state.looping = not state.looping
    state.say("Looping: one maze after another. L stops it." if state.looping else "The loop is off.")
    if state.looping:
        state.cursor = None
        leave_tour(state)
        state.player.play()
    elif state.chapter.plane:
        exploring.walk_on(state)
    else:
        state.player.pace = None
        if not state.camera_taken:
            state.camera.fit()
