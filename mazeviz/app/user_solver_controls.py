"""The controls round the user's code in the panel, and the sign that it is still running."""

from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from mazeviz.app.app import App
from mazeviz.app.commands.user_solver import (
    IS_RECORDED,
    ON_FAILING_BOARD,
    broken_promises,
    findings_in_words,
    findings_on_screen,
    open_failure,
    solver_in_use,
)
from mazeviz.usercode.limits import MAX_SECONDS
from mazeviz.view.scene import TaskProgress
from mazeviz.view.widgets.basic import Button, Note, Row, Widget

if TYPE_CHECKING:
    from mazeviz.usercode.check import Findings

FAILURE_LABELS = {"any": "Show a wrong answer", "shortest": "Show a long route", "cheapest": "Show a costly route"}
SLOW_SECONDS = 0.5  # after which the window says that a search is still running

MakeButton = Callable[..., Button]  # `Toolbars.button`


def controls_beside_code(app: App, button: MakeButton) -> Row:
    """Where the code comes from, and the way to its file."""
    if not (solver := app.timeline.boards[app.timeline.chosen].chapter.user_solver) or not app.venue.shows_tool:
        return Row(())
    if not (watch := solver.script.path and app.solver_files.watches.get(solver.script.path)):
        note = Note("a copy from the show, not your file", tooltip="It has not run here: this is a recording.")
        return Row((note,) if IS_RECORDED.holds(app) else (Note("the show’s copy"), button("own.edit", "Use my file…")))
    if watch.trouble:
        note = Note("its file cannot be read", "error", watch.trouble)
    else:
        note = Note("runs when you save it", tooltip=str(watch.path))
    return Row((note, button("own.edit", "Edit…")))


def controls_below_code(app: App, button: MakeButton) -> list[Widget]:
    """What the last check found, or else what to do next."""
    if not (app.chapter.user_solvers and app.player.is_maze_ready):
        return []
    scene = app.scene()
    if scene.is_asking or not scene.shows_user_code:
        return []
    first: Sequence[Widget]
    if IS_RECORDED.holds(app):
        first = [button("own.edit", "Go on with my file…", style="primary"), button("own.run", "Run this copy…")]
    elif "check" in app.io.tasks:
        first = [button("own.stop", "Cancel the check")]
    elif running_progress(app):
        first = [button("own.stop", "Stop it now")]
    elif findings := findings_on_screen(app):
        first = findings_controls(app, findings)
    else:
        first = [button("own.check", style="primary")]
    if ON_FAILING_BOARD.holds(app):
        second = button("own.back", "Go back")
    else:
        second = button("mode.maze", "Alone") if app.chapter.compare else button("compare.solvers", "Race it")
    return [Row((*first, second), "rest", 6)]


def findings_controls(app: App, findings: "Findings") -> list[Widget]:
    """A button for each broken promise, which opens its board. A search that breaks `any` breaks the others too."""
    if not (broken := broken_promises(findings)):
        return [Note(f"✓ Right on all {findings.boards} boards", "text")]
    shown, tooltip = ["any"] if "any" in broken else broken, findings_in_words(solver_in_use(app), findings)
    return [Button(FAILURE_LABELS[promise], partial(open_failure, app, promise), tooltip=tooltip) for promise in shown]


def running_progress(app: App) -> TaskProgress | None:
    now = monotonic()
    seconds = max((now - (each.running_since or now) for each in app.timeline.running_user_code), default=0)
    if seconds <= SLOW_SECONDS:
        return None
    way_out = " Esc stops it." if app.venue.escape_clears_view else ""
    return TaskProgress(f"Your search has run for {round(seconds)} s.{way_out}", seconds / MAX_SECONDS)
