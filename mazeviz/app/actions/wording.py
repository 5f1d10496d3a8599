"""Actions that add stops and word them. Each key goes straight into the show, so nothing typed can be lost."""

from dataclasses import replace
from typing import Any, Literal

from mazeviz.app.actions.touring import present_stop
from mazeviz.app.focus import Outline, Wording
from mazeviz.app.line import Line
from mazeviz.app.state import State
from mazeviz.engine.errors import BadInput
from mazeviz.model.moment import FINISHED, Moment
from mazeviz.model.placed_stops import placed_stops
from mazeviz.model.stop import MAX_STOPS, Stop, View

Field = Literal["caption", "title"]


def add_stop(state: State, field: Field = "caption") -> None:
    """It goes after the stop on screen, or else among the others by its moment."""
    chapter, player = state.chapter, state.player
    if len(chapter.stops) >= MAX_STOPS:
        raise BadInput(f"A chapter holds at most {MAX_STOPS:,} stops.")
    landing, present = player.landing, present_stop(state)
    here = FINISHED if chapter.plane else landing if landing.part else Moment(landing.phase, landing.current)
    earlier = [stop.index for stop in placed_stops(state.timeline) if stop.moment <= here]
    index = 1 + (present.index if present else max(earlier, default=-1))
    view = View(state.overlays, None if chapter.plane else state.camera.shot, chapter.solver, state.look.panel)
    state.session.change(
        replace(chapter, stops=(*chapter.stops[:index], Stop(here, view=view), *chapter.stops[index:]))
    )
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
    field: Field = "title" if stop is None or state.chapter.stops[stop].title else "caption"
    text = getattr(state.chapter if stop is None else state.chapter.stops[stop], field)
    state.focus = Wording(beneath or state.beneath, Line(text), stop, field)


def apply(state: State, wording: Wording) -> None:
    chapter, index = state.chapter, wording.stop
    words: dict[str, Any] = {wording.field: wording.line.text}
    if index is not None:
        words = {"stops": (*chapter.stops[:index], replace(chapter.stops[index], **words), *chapter.stops[index + 1 :])}
    state.session.change(replace(chapter, **words), undoable=not wording.begun, asked=True)
    state.focus = replace(wording, begun=True)


def finish(state: State) -> None:
    wording = state.focus
    assert isinstance(wording, Wording)
    if wording.field == "title" and wording.stop is not None:
        state.focus = replace(wording, line=Line(state.chapter.stops[wording.stop].caption), field="caption")
        state.say("Now the lines under the title, if any. Enter ends them.")
    else:
        state.focus = wording.beneath
