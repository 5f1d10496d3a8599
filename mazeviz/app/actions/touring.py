"""Actions for a talk: from stop to stop, with the camera following."""

from dataclasses import replace

from mazeviz.app.focus import Cursor
from mazeviz.app.state import State
from mazeviz.engine.errors import BadInput
from mazeviz.playback.moment import FINISHED, Moment
from mazeviz.playback.story import MOST_STOPS, Stop
from mazeviz.playback.tour import PlacedStop, placed_stops
from mazeviz.view.paint.camera import GENTLE

LEG_SECONDS = 1.3  # at the least, so that a single step can be followed from the back of a room


def present_stop(state: State) -> PlacedStop | None:
    """The stop that the playhead is on, or the close-up that it is heading for."""
    player, timeline = state.player, state.timeline
    for stop in placed_stops(timeline) if state.touring and not state.walking and not state.lens.all_routes else ():
        there = not player.playing and stop.moment == player.moment and timeline.knows(stop.moment)
        if there or (stop.close_up and player.playing and stop.moment == player.target):
            return stop
    return None


def marks(state: State) -> list[Moment]:
    """The stops to mark on the bar: the user's own, and on a tour the story's too."""
    if state.touring:
        return [stop.moment for stop in placed_stops(state.timeline)]
    return [stop.at for stop in state.show.stops if isinstance(stop.at, Moment)]


def next_stop(state: State) -> None:
    player = state.player

    def ahead() -> PlacedStop | None:
        return next((stop for stop in placed_stops(state.timeline) if stop.moment > player.landing), None)

    if (stop := ahead()) and stop.moment >= FINISHED and not state.show.goals:
        state.session.wants_goal = True
        state.settle()
        stop = ahead()
    if stop:
        if player.playing:
            player.hold(stop.moment)
        else:
            player.play(stop.moment, LEG_SECONDS)
        frame(state, stop)


def previous_stop(state: State) -> None:
    if behind := [stop for stop in placed_stops(state.timeline) if stop.moment < state.player.landing]:
        state.player.hold(behind[-1].moment)
        frame(state, behind[-1])


def frame(state: State, stop: PlacedStop) -> None:
    state.touring, state.cursor, state.focus = True, None, Cursor()
    if state.camera_taken or not state.look.eased:
        return
    if stop.close_up:
        state.camera.close_up(*stop.close_up)
    else:
        state.camera.fit(GENTLE)


def toggle_stop(state: State) -> None:
    if state.player.playing:
        state.player.pause()
    here, stops = state.player.landing, state.show.stops
    gone = [placed.stop for placed in placed_stops(state.timeline, every=True) if placed.moment == here]
    stops = tuple(stop for stop in stops if stop not in gone) if gone else (*stops, Stop(here))
    if len(stops) > MOST_STOPS:
        raise BadInput(f"A show holds at most {MOST_STOPS:,} stops.")
    state.session.change(replace(state.show, stops=stops), asked=not any(stop.caption for stop in gone))
    state.say("The stop here is removed." if gone else "A stop is added here. K removes it.")
