"""Actions that add stops and word them. Each key goes straight into the show, so nothing typed can be lost."""

from dataclasses import replace
from typing import Any, Literal

from mazeviz.app.actions.touring import present_stop
from mazeviz.app.focus import Outline, Wording
from mazeviz.app.line import Line
from mazeviz.app.state import State
from mazeviz.engine.errors import BadInput
from mazeviz.playback.moment import FINISHED, Moment
from mazeviz.playback.talk.stop import MOST_STOPS, Stop, View
from mazeviz.playback.talk.tour import placed_stops

Field = Literal["caption", "title"]


def add_stop(state: State, field: Field = "caption") -> None:
    """It goes after the stop on screen, or else among the others by its moment."""
    show, player = state.show, state.player
    if len(show.stops) >= MOST_STOPS:
        raise BadInput(f"A chapter holds at most {MOST_STOPS:,} stops.")
    landing, present = player.landing, present_stop(state)
    here = FINISHED if show.plane else landing if landing.part else Moment(landing.phase, landing.current)
    earlier = [stop.index for stop in placed_stops(state.timeline) if stop.moment <= here]
    index = 1 + (present.index if present else max(earlier, default=-1))
    view = View(state.lens, None if show.plane else state.camera.shot, show.solver, state.look.panel)
    state.session.change(replace(show, stops=(*show.stops[:index], Stop(here, view=view), *show.stops[index:])))
    state.looping = False
    player.hold(here)
    state.tour.on, state.tour.stop = True, index
    state.focus = Wording(state.beneath, Line(), index, field, begun=True)
    if field == "title":
        state.say("Type the card’s title. Enter goes on to its lines.")


def reword_stop(state: State) -> None:
    state.tour.on = True
    if not (present := present_stop(state)):
        raise BadInput("There is no stop here. K adds one, and Shift+O lists them all.")
    begin(state, present.index)


def begin(state: State, stop: int | None, beneath: Outline | None = None) -> None:
    """A card's title comes first, and then its lines."""
    field: Field = "title" if stop is None or state.show.stops[stop].title else "caption"
    text = getattr(state.show if stop is None else state.show.stops[stop], field)
    state.focus = Wording(beneath or state.beneath, Line(text), stop, field)


def apply(state: State, wording: Wording) -> None:
    show, index = state.show, wording.stop
    words: dict[str, Any] = {wording.field: wording.line.text}
    if index is not None:
        words = {"stops": (*show.stops[:index], replace(show.stops[index], **words), *show.stops[index + 1 :])}
    state.session.change(replace(show, **words), undoable=not wording.begun, asked=True)
    state.focus = replace(wording, begun=True)


def finish(state: State) -> None:
    wording = state.focus
    assert isinstance(wording, Wording)
    if wording.field == "title" and wording.stop is not None:
        state.focus = replace(wording, line=Line(state.show.stops[wording.stop].caption), field="caption")
        state.say("Now the lines under the title, if any. Enter ends them.")
    else:
        state.focus = wording.beneath
