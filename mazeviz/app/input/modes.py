"""Who has the arrows, and failing that, what is going on. Keys and hints depend on it."""

from mazeviz.app.focus import Cursor, Finding, Form, Going, Outline, Picking, Wording
from mazeviz.app.state import State
from mazeviz.model.moment import FINISHED, Phase
from mazeviz.model.walker import Walker

OF_FOCUS = {Picking: "picker", Form: "form", Outline: "outline", Wording: "wording", Finding: "finding", Going: "going"}
OF_PHASE = {Phase.GROW: "grow", Phase.DOORS: "finish", Phase.JOINS: "finish"}
EXCLUSIVE = ("outline", "wording", "finding", "going")  # here, only the mode's own keys work, and a few with Ctrl


def mode_of(state: State) -> str:
    if mode := OF_FOCUS.get(type(state.focus)):
        return mode
    if isinstance(state.walking, Walker):
        return "arrived" if state.walking.arrived(state.board.solution) else "walk"
    if state.unattended:
        return "loop"
    if state.chapter.plane:
        return "explore" if state.walking else "roam"
    if state.chapter.compare and state.tool == "goal" and state.track is not state.board.growth:
        return "compare"
    if not state.finished:
        return OF_PHASE[state.player.moment.phase]
    if state.tool != "goal":
        return "tool"
    if state.overlays.all_routes:
        return "routes"
    if not state.chapter.has_goal:
        return "goal"
    waiting = state.player.paused and state.player.moment == FINISHED
    return "solved" if waiting or state.timeline.at_end(state.player.moment) else "search"


def modes_of(state: State) -> set[str]:
    """On stage, the arrows are the clicker's unless something else has them."""
    return {mode_of(state), "stage"} if state.look.present and isinstance(state.focus, Cursor) else {mode_of(state)}
