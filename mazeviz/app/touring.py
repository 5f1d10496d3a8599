"""Actions for a talk: from stop to stop, with the camera following."""

from dataclasses import replace

from mazeviz.app.state import State
from mazeviz.playback.moment import FINISHED, Moment
from mazeviz.playback.stops import Cue, cues
from mazeviz.playback.story import Stop
from mazeviz.view.camera import GENTLE

LEG_SECONDS = 1.3  # at the least, so that a single step can be followed from the back of a room


def current_cue(state: State) -> Cue | None:
    """The stop that the playhead is on, or the close-up that it is heading for."""
    player, timeline = state.player, state.timeline
    for cue in cues(timeline) if state.touring and not state.walking and not state.all_routes else ():
        there = not player.playing and cue.moment == player.moment and timeline.knows(cue.moment)
        if there or (cue.close_up and player.playing and cue.moment == player.target):
            return cue
    return None


def marks(state: State) -> list[Moment]:
    """The stops to mark on the bar: the user's own, and on a tour the story's too."""
    if state.touring:
        return [cue.moment for cue in cues(state.timeline)]
    return [stop.at for stop in state.show.stops if isinstance(stop.at, Moment)]


def next_stop(state: State) -> None:
    player = state.player

    def ahead() -> Cue | None:
        return next((cue for cue in cues(state.timeline) if cue.moment > player.landing), None)

    if (cue := ahead()) and cue.moment >= FINISHED and not state.show.goals:
        state.wants_goal = True
        state.settle()
        cue = ahead()
    if cue:
        if player.playing:
            player.hold(cue.moment)
        else:
            player.play(cue.moment, LEG_SECONDS)
        frame(state, cue)


def previous_stop(state: State) -> None:
    if behind := [cue for cue in cues(state.timeline) if cue.moment < state.player.landing]:
        state.player.hold(behind[-1].moment)
        frame(state, behind[-1])


def frame(state: State, cue: Cue) -> None:
    state.touring, state.cursor, state.form, state.walking = True, None, None, False
    if state.camera_taken or not state.look.eased:
        return
    if cue.close_up:
        state.camera.close_up(*cue.close_up)
    else:
        state.camera.fit(GENTLE)


def toggle_stop(state: State) -> None:
    if state.player.playing:
        state.player.pause()
    here, stops = state.player.landing, state.show.stops
    gone = [cue.stop for cue in cues(state.timeline, every=True) if cue.moment == here]
    stops = tuple(stop for stop in stops if stop not in gone) if gone else (*stops, Stop(here))
    state.session.change(replace(state.show, stops=stops))
    state.say("The stop here is removed." if gone else "A stop is added here. K removes it.")
