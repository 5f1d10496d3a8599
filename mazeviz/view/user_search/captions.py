"""A user's search in words. Squares are named as its code knows them."""

from typing import TYPE_CHECKING

from mazeviz.engine.arrays import Position
from mazeviz.model.tracks.user_search import UserTrace, UserTrack
from mazeviz.usercode.limits import MAX_SECONDS
from mazeviz.view.phrases import some
from mazeviz.view.scene import Scene

if TYPE_CHECKING:
    from mazeviz.usercode.verdict import Verdict

MARKS = {"poor": " They part at the ring.", "missed": " The dots show it."}
STOPPED = "time", "expansions", "stopped"  # the kinds of ending whose line is only where the search happened to be


def verdict_caption(verdict: "Verdict") -> str:
    ending = verdict.run.ending
    if not ending.line:
        return verdict.sentence + MARKS.get(verdict.outcome, "")
    if ending.kind in STOPPED:
        return f"{verdict.sentence} It was at line {ending.line}."
    return f"Line {ending.line}: {verdict.sentence}"


def ready_caption(scene: Scene, search: UserTrack) -> str:
    """The caption before the first line has run."""
    if not (verdict := search.verdict):
        return f"Running {search.solver}… If it has not ended after {MAX_SECONDS:g} s, it is stopped."
    return verdict_caption(verdict) if scene.is_stepping else f"{search.solver} sets out from S."


def user_search_caption(scene: Scene, search: UserTrack) -> str:
    moment, step = scene.moment, search.step_at(scene.moment)
    if search.verdict and search.has_ended(moment):
        if search.verdict.outcome in ("best", "poor"):
            return f"Your search returns a route, after {some(search.verdict.yours.expanded, 'expansion')}."
        return verdict_caption(search.verdict)
    state = search.state_at(moment)
    if moment.part or not (square := search.square_of(step)):
        return f"Line {state.line} is about to run." if state else "Your search runs."
    is_repeat = search.history.first_step[search.tree.index(square)] < step
    times = len(search.steps_expanding(square, moment)) if is_repeat else 1
    again = f" again, which makes {times:,} times" if times > 1 else ""
    subject = f"Line {state.line}" if state else "Your search"
    return f"{subject} expands {square}{again}: {some(step, 'expansion')} so far."


def expansions_of(scene: Scene, search: UserTrack, square: Position) -> str:
    """How often and when a square has been expanded."""
    steps = search.steps_expanding(square, scene.moment)
    if len(search.run.expansions) < search.run.calls and search.has_ended(scene.moment):
        return f"{square}: {len(steps):,} of the first {search.steps:,} expansions"
    if len(steps) > 1:
        return f"{square}: expanded {len(steps):,} times, first as number {steps[0]:,} and last as {steps[-1]:,}"
    return f"{square}: expansion {steps[0]:,}" if len(steps) else f"{square}: not expanded"


def user_trace_caption(scene: Scene, trace: UserTrace) -> str:
    if scene.moment.step < trace.length:
        return f"This is the route that your search returned: {some(trace.solution.length or 0, 'step')}."
    return verdict_caption(trace.search.history.verdict)
